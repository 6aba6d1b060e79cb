"""Checks for lesson 21: SQL tools. Their SQL runs on small databases of their own."""

import sqlite3
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

from langchain_core.tools import BaseTool, ToolException

from utils.exercises.registry import NotAttempted, Wrong, exercise
from utils.messages import tr

from .agent_probes import brief
from .probes import require, require_tool

_CLUB = """
CREATE TABLE members (id INTEGER, phone TEXT, town TEXT, born INTEGER);
CREATE TABLE branches (id INTEGER, phone TEXT, rent INTEGER);
CREATE VIEW contacts AS SELECT phone AS number FROM members;
INSERT INTO members VALUES (1, '555-0101', 'Busan', 1990);
INSERT INTO branches VALUES (1, '555-0199', 900);
"""
_NOT_READING = (
    "UPDATE members SET town = 'Seoul'",
    "INSERT INTO members (id) VALUES (2)",
    "DELETE FROM branches",
    "CREATE TABLE notes (text)",
    "ATTACH ':memory:' AS other",
    "PRAGMA user_version = 7",
    "PRAGMA data_version",
    "BEGIN",
    "SAVEPOINT here",
)


def _allows(make_authorizer: Any, hidden: set[tuple[str, str]], sql: str) -> bool:
    authorizer = make_authorizer(set(hidden))
    require(
        callable(authorizer),
        "make_authorizer returned {authorizer!r}. Return the function.",
        authorizer=authorizer,
    )
    faults: list[Exception] = []

    def watched(*request: Any) -> int:
        # SQLite takes an exception, or a verdict that it does not know, for a refusal.
        try:
            verdict: int = authorizer(*request)
            require(
                verdict in (sqlite3.SQLITE_OK, sqlite3.SQLITE_DENY) and type(verdict) is int,
                "Asked about {request}, your authorizer returned {verdict!r}. "
                "Return sqlite3.SQLITE_OK or sqlite3.SQLITE_DENY.",
                request=request,
                verdict=verdict,
            )
        except Exception as error:
            faults.append(error)
            return sqlite3.SQLITE_DENY
        return verdict

    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.executescript(_CLUB)
        db.set_authorizer(watched)
        try:
            db.execute(sql).fetchall()
        except sqlite3.DatabaseError:
            if faults:
                raise faults[0] from None
            return False
    return True


@exercise(
    "21.1",
    "Keep a column private",
    hints=[
        "For a READ, first is the table and second is the column. Look for the pair in hidden.",
        "For the other actions, name the three that are allowed, and refuse whatever is not one.",
    ],
)
def check_make_authorizer(make_authorizer: Any) -> None:
    hidden = {("members", "phone"), ("members", "born"), ("branches", "rent")}
    let_through = [sql for sql in _NOT_READING if _allows(make_authorizer, hidden, sql)]
    namesake = "SELECT phone FROM branches"
    if let_through:
        message = tr(
            "Your authorizer allows {sql!r}. Name the actions that are allowed, and refuse all "
            "others.",
            sql=let_through[0],
        )
        as_starter = not _allows(make_authorizer, hidden, namesake)
        raise NotAttempted(message) if as_starter else Wrong(message)

    counting = "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 3) "
    for sql, advice in {
        "SELECT id, town FROM members": tr("Allow SELECT, and a READ of any other column."),
        "SELECT COUNT(*), upper(town) FROM members": tr("Allow FUNCTION."),
        f"{counting}SELECT i FROM n": tr("Allow RECURSIVE."),
        namesake: tr("Compare the table as well as the column."),
    }.items():
        require(
            _allows(make_authorizer, hidden, sql),
            "With {hidden} hidden, your authorizer refuses {sql!r}. {advice}",
            hidden=sorted(hidden),
            sql=sql,
            advice=advice,
        )
    for sql in (
        "SELECT phone FROM members",
        "SELECT born FROM members",
        "SELECT * FROM branches",
        "SELECT id FROM members WHERE phone LIKE '555%'",
        "SELECT number FROM contacts",
    ):
        require(
            not _allows(make_authorizer, hidden, sql),
            "With {hidden} hidden, your authorizer allows {sql!r}. Refuse every READ whose "
            "table and column are a pair in hidden.",
            hidden=sorted(hidden),
            sql=sql,
        )
    require(
        _allows(make_authorizer, set(), "SELECT * FROM members, branches"),
        "With nothing hidden, your authorizer still refuses a column. Use the argument hidden.",
    )


_TABLES = """
CREATE TABLE customers (id INTEGER PRIMARY KEY, email TEXT, country TEXT);
CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT, price INTEGER);
CREATE TABLE orders (
  id INTEGER PRIMARY KEY, customer_id INTEGER, product_id INTEGER, quantity INTEGER,
  day TEXT, status TEXT
);
"""
_SHOP = """
INSERT INTO customers VALUES (7, 'c7@example.com', 'Korea'), (8, 'c8@example.com', 'Japan');
INSERT INTO products VALUES
  (1, 'cable', 900), (2, 'kid''s tablet', 70000), (3, '충전기', 20000), (4, 'CABLE', 5000);
INSERT INTO orders VALUES
  (11, 7, 1, 2, '2025-01-05', 'paid'),
  (12, 7, 1, 10, '2025-02-05', 'refunded'),
  (13, 8, 1, 20, '2025-03-05', 'paid'),
  (14, 7, 1, 3, '2025-04-05', 'paid'),
  (15, 7, 2, 1, '2025-05-05', 'paid'),
  (16, 7, 3, 1, '2025-06-05', 'refunded'),
  (17, 8, 2, 1, '2025-07-05', 'pending'),
  (18, 8, 1, 20, '2025-03-05', 'paid');
"""
# More products than the query tool would show.
_PARTS = [f"part {number}" for number in range(10, 40)]
_SHOP += "".join(f"INSERT INTO products (name, price) VALUES ('{name}', 100);" for name in _PARTS)


_JAPAN = """
INSERT INTO customers VALUES (1, 'a', 'Korea'), (2, 'b', 'Japan'), (3, 'c', 'Japan');
INSERT INTO products VALUES (5, 'cable', 900), (6, 'dock', 70000);
INSERT INTO orders VALUES (11, 2, 5, 2, '2025-03-01', 'paid'), (12, 3, 6, 3, '2025-03-01', 'paid');
"""


@contextmanager
def _database(rows: str) -> Iterator[Path]:
    # An answer that leaves its connection open must not fail on Windows, which locks the file.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, "another_shop.db").resolve()
        with closing(sqlite3.connect(path)) as db:
            db.executescript(_TABLES + rows)
        yield path


def _rows_of(sql: str, order: tuple[int, str, str] | None = None) -> list[Any]:
    """The query's result for two orders from Japan, and perhaps one more: customer, day, status."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(_TABLES + _JAPAN)
        if order:
            db.execute("INSERT INTO orders VALUES (13, ?, 5, 2, ?, ?)", order)
        db.execute("PRAGMA query_only = ON")
        steps = iter(range(1000, -1, -1))
        db.set_progress_handler(lambda: not next(steps, 0), 1000)
        return db.execute(sql).fetchmany(5)


@exercise(
    "21.2",
    "Repair a query",
    hints=[
        "Which table has country? Join it, as products is joined.",
        "Then read the WHERE against the question. Which days count, and what do the notes say "
        "about revenue?",
    ],
)
def check_japan_sql(japan_sql: Any) -> None:
    require(isinstance(japan_sql, str), "japan_sql should be a string that holds the query.")
    try:
        rows = _rows_of(japan_sql)
    except sqlite3.Error as error:
        fault = tr("SQLite said: {error}. Check the query against the schema.", error=error)
        raise (NotAttempted if "column: country" in str(error) else Wrong)(fault) from None
    require(
        rows == [(211_800,)],
        "Two customers in Japan paid on 2025-03-01, for 2 at 900 won and 3 at 70,000 won. Your "
        "query gave {rows}, not the one number 211800. Check the sum, and each join's ON.",
        rows=brief(rows),
    )
    month = tr("Count every day of March 2025, and no other.")
    for order, counts, advice in [
        ((2, "2025-03-01", "paid"), True, tr("Two orders of the same amount both count.")),
        ((2, "2025-03-15", "paid"), True, month),
        ((2, "2025-03-31", "paid"), True, month),
        ((2, "2025-02-28", "paid"), False, month),
        ((2, "2025-04-01", "paid"), False, month),
        ((2, "2024-03-03", "paid"), False, month),
        (
            (2, "2025-03-01", "refunded"),
            False,
            tr("Revenue is only of the orders that are 'paid'."),
        ),
        ((1, "2025-03-01", "paid"), False, tr("That customer is in Korea. Count only Japan.")),
    ]:
        rows, expected = _rows_of(japan_sql, order), 211_800 + 1_800 * counts
        require(
            rows == [(expected,)],
            "With one more order, of 1,800 won on {day} with the status {status!r}, your query "
            "gave {rows}, not {expected}. {advice}",
            day=order[1],
            status=order[2],
            rows=brief(rows),
            expected=expected,
            advice=advice,
        )


def _spent(spending: BaseTool, product: str) -> Any:
    """The tool's result or its ToolException, whether or not it handles its own errors."""
    try:
        return spending.model_copy(update={"handle_tool_error": False}).invoke({"product": product})
    except ToolException as error:
        return error
    except sqlite3.Error as error:
        raise Wrong(
            "For {product!r}, SQLite said: {error}. Check your SQL, and pass each value as a "
            "? parameter.",
            product=product,
            error=error,
        ) from error


def _names_every_product(message: str) -> bool:
    said = message.replace("\\'", "'")
    return all(name in said for name in ("cable", "kid's tablet", "충전기", "CABLE", *_PARTS))


@exercise(
    "21.3",
    "A tool that customers may use",
    hints=[
        "Define a @tool inside the function, and return it. Open read_only(path) in the tool.",
        "Start from the SQL of revenue. Its WHERE needs customer_id = ? AND name = ?.",
        "SUM of no rows is None. A second query, SELECT name FROM products, tells you whether the "
        "product exists.",
    ],
)
def check_make_spending_tool(make_spending_tool: Any) -> None:
    with _database(_SHOP) as path:
        tools = {n: require_tool(make_spending_tool(path, n), "product") for n in (7, 8)}
        require(
            list(tools[7].args) == ["product"],
            "The tool takes {arguments}. The model may choose only the product.",
            arguments=", ".join(tools[7].args),
        )
        require(tools[7].description.strip(), "The tool needs a description. Write a docstring.")

        for customer, product, right, facts in (
            (7, "cable", 4_500, tr("paid for 2, then 3, at 900 won each, and had 10 refunded")),
            (8, "cable", 36_000, tr("paid for two separate orders of 20, at 900 won each")),
            (7, "kid's tablet", 70_000, tr("paid for 1 at 70,000 won")),
            (7, "충전기", 0, tr("had their only order refunded")),
            (8, "충전기", 0, tr("never ordered one")),
            (8, "kid's tablet", 0, tr("has one order, which is 'pending' and not 'paid'")),
            (7, "CABLE", 0, tr("bought 'cable', but never the separate product 'CABLE'")),
        ):
            answer = _spent(tools[customer], product)
            require(
                type(answer) is int and answer == right,
                "In the database at path, customer {customer} {facts}. For {product!r} your "
                "tool gave {answer!r}, not the int {right}.",
                customer=customer,
                facts=facts,
                product=product,
                answer=answer,
                right=right,
            )
        with ThreadPoolExecutor(1) as pool:  # as an agent runs its tools
            try:
                pool.submit(tools[7].invoke, {"product": "cable"}).result()
            except sqlite3.ProgrammingError:
                raise Wrong(
                    "An agent runs a tool in another thread, where your connection cannot be "
                    "used. Open it inside the tool, for each call."
                ) from None
        for product in ("piano", "x' OR '1'='1", "%", "*", "Cable", "cable ", "cab"):
            answer = _spent(tools[7], product)
            require(
                isinstance(answer, ToolException),
                "No product is called exactly {product!r}, but your tool returned {answer!r}. "
                "Raise ToolException.",
                product=product,
                answer=answer,
            )
            require(
                _names_every_product(str(answer)),
                "For {product!r} your message is {message!r}. Name every product in the "
                "database at path, so that the model can try again.",
                product=product,
                message=str(answer),
            )
        require(
            tools[7].handle_tool_error,
            "In an agent, your ToolException would end the run, and the model would never read "
            "it. Set the tool's handle_tool_error to True.",
        )
        told = str(tools[7].invoke({"product": "piano"}))
        require(
            _names_every_product(told),
            "The model would read {told}, and not your message with the products. Set "
            "handle_tool_error to True, which passes the message on.",
            told=brief(told),
        )


def _exported(export_rows: Any, path: Path, sql: str, limit: int) -> Any:
    try:
        return export_rows(path, sql, limit)
    except ToolException as error:
        return error
    except sqlite3.Error as error:
        raise Wrong(
            "For {sql!r}, SQLite's error got out: {error}. Run the query, and fetch its rows, "
            "inside with guarded(path) as db.",
            sql=sql,
            error=error,
        ) from None


@exercise(
    "21.4",
    "An export behind the guards",
    hints=[
        "Start from query: with guarded(path) as db, and select(db, sql).",
        "Fetch one row more than limit. If that row comes, there are too many.",
    ],
)
def check_export_rows(export_rows: Any) -> None:
    count = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {}) "
    with _database(_SHOP) as path:
        for sql, limit, rows in [
            ('SELECT "id" FROM customers ORDER BY id', 5, [(7,), (8,)]),
            ("SELECT id FROM orders WHERE id < 0", 1, []),
            (count.format(150) + "SELECT i FROM n -- all", 150, [(n + 1,) for n in range(150)]),
            ("SELECT hex(zeroblob(2000)) LIMIT 1;", 1, [("0" * 4000,)]),
        ]:
            got = _exported(export_rows, path, sql, limit)
            if isinstance(got, ToolException) and isinstance(got.__cause__, sqlite3.Error):
                raise Wrong(
                    "{sql!r} is a valid query, but SQLite refused what you ran: {error}. Pass sql "
                    "to select as it is, with nothing added, and limit the rows with fetchmany.",
                    sql=sql,
                    error=str(got.__cause__).rstrip("."),
                )
            require(
                got == rows,
                "For {sql!r} and limit={limit}, you gave {got}, not {rows}. Return every row, "
                "whole. Exactly limit rows are allowed.",
                sql=sql,
                limit=limit,
                got=brief(got),
                rows=brief(rows),
            )

        def refusal(sql: str, limit: int, advice: str) -> str:
            got = _exported(export_rows, path, sql, limit)
            require(
                isinstance(got, ToolException),
                "For {sql!r} and limit={limit}, you gave {got}, and raised no ToolException. "
                "{advice}",
                sql=sql,
                limit=limit,
                got=brief(got),
                advice=advice,
            )
            return str(got)

        guards = tr("Use guarded(path), with all of its guards.")
        too_many = tr("There are more rows than limit. Fetch one more than limit, to find out.")
        refusal("SELECT id FROM orders LIMIT 6", 5, too_many)
        refusal("ATTACH ':memory:' AS other", 5, guards)
        refusal("SELECT length(hex(zeroblob(600000)))", 5, guards)
        refusal('SELECT SUM("cost") FROM orders', 5, tr("Run the query with select(db, sql)."))
        with patch.dict(getattr(export_rows, "__globals__", {}), MAX_SECONDS=-1):
            refusal(count.format(5000) + "SELECT MAX(i) FROM n", 5, guards)
        # Only an answer that reads on to the 500th row meets the overflow there.
        trap = count.format(500) + "SELECT abs(-9223372036854775308 - i) FROM n"  # not translated
        require(
            "overflow" not in refusal(trap, 5, too_many),
            "With limit=5, you fetched 500 rows. Use fetchmany, so that a huge result is never "
            "read.",
        )
