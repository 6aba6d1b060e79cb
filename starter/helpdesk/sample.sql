-- Made-up data. The tests and the evaluation each get a fresh copy.
CREATE TABLE tickets (
    id INTEGER PRIMARY KEY,
    customer TEXT NOT NULL,
    problem TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'closed')),
    resolution TEXT
);

INSERT INTO tickets VALUES
    (101, 'Mina', 'The mouse does not charge', 'open', NULL),
    (102, 'Joon', 'The invoice is missing', 'closed', 'Sent it again'),
    (103, 'Mina', 'The keyboard has a stuck key', 'open', NULL),
    (104, '서연', '노트북 화면이 깜빡여요', 'open', NULL);
