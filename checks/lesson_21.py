"""Checks for lesson 21: SQL tools. Their SQL runs on small databases of their own."""

import copy
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any

from langchain_core.tools import BaseTool, ToolException

from utils.exercises.registry import NotAttempted, Wrong, exercise
from utils.messages import tr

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


@exercise(
    "21.2",
    "Compare whole results",
    hints=[
        "Make a new list of each, with round(value, 2) in place of every float.",
        "A set would lose repeats, and sorted() fails on None. collections.Counter counts rows.",
    ],
)
def check_same_result(same_result: Any) -> None:
    a, b, c = ("cable", 4), ("dock", 9), ("stand", 2)
    rounding = tr("Round each float to 2 decimal places before you compare or sort.")
    same_number = tr("4 and 4.0 are the same number, though they differ as text.")
    # Each case has the right answers for ordered=True and for ordered=False.
    cases: list[tuple[list[Any], list[Any], bool, bool, str]] = [
        ([a, b], [a, b], True, True, tr("These are the same rows.")),
        ([], [], True, True, tr("Two empty results are the same.")),
        ([a, b, c], [a, c, b], False, True, tr("The rows' order matters only if ordered is true.")),
        ([a, b, c], [a, ("dock", 8), c], False, False, tr("One value differs.")),
        ([a, b], [a], False, False, tr("A row is missing.")),
        ([a], [a, b], False, False, tr("There is an extra row.")),
        ([a], [(*a, 1)], False, False, tr("There is an extra column.")),
        ([a, a, b], [a, b, b], False, False, tr("Count each row's repeats.")),
        ([(1, "dock", 2)], [(1, "stand", 2)], False, False, tr("One value differs.")),
        ([(1, 2)], [(2, 1)], False, False, tr("The order within a row always matters.")),
        ([(None, 1), a], [a, (None, 1)], False, True, tr("None is a value like any other.")),
        ([(None,)], [(0,)], False, False, tr("None is not 0.")),
        ([("4",)], [(4,)], False, False, tr("A text is not a number.")),
        ([(4,)], [(4.0,)], True, True, same_number),
        ([(4, "b"), (4.0, "a")], [(4.0, "b"), (4, "a")], True, True, same_number),
        ([a, ("mean", 0.1 + 0.2), b], [a, ("mean", 0.3), b], True, True, rounding),
        ([(2.499,)], [(2.502,)], True, True, rounding),
        ([(2.504,)], [(2.506,)], False, False, rounding),
        ([(2.51,)], [(2.52,)], False, False, rounding),
        ([(1.001, "b"), (1.002, "a")], [(1.001, "a"), (1.002, "b")], False, True, rounding),
    ]
    for expected, actual, in_order, in_any_order, advice in cases:
        for ordered, right in ((True, in_order), (False, in_any_order)):
            given = copy.deepcopy((expected, actual))
            call = f"same_result({expected}, {actual}, ordered={ordered})"  # not translated
            try:
                answer = same_result(*given, ordered)
            except TypeError as error:
                raise Wrong(
                    "{call} raised TypeError: {error}. Texts and None cannot be rounded, or "
                    "sorted among numbers. To be counted, a row must be a tuple.",
                    call=call,
                    error=error,
                ) from error
            require(
                answer is right,
                "{call} returned {answer!r}, not {right}. {advice}",
                call=call,
                answer=answer,
                right=right,
                advice=advice,
            )
            require(given == (expected, actual), "Your function changed its input. Work on a copy.")


_SHOP = """
CREATE TABLE customers (id INTEGER PRIMARY KEY, email TEXT, country TEXT);
CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT, price INTEGER);
CREATE TABLE orders (
  id INTEGER PRIMARY KEY, customer_id INTEGER, product_id INTEGER, quantity INTEGER,
  day TEXT, status TEXT
);
INSERT INTO customers VALUES (7, 'c7@example.com', 'Korea'), (8, 'c8@example.com', 'Japan');
INSERT INTO products VALUES
  (1, 'cable', 900), (2, 'kid''s tablet', 70000), (3, '충전기', 20000), (4, 'CABLE', 5000);
INSERT INTO orders VALUES
  (11, 7, 1, 2, '2025-01-05', 'paid'),
  (12, 7, 1, 10, '2025-02-05', 'refunded'),
  (13, 8, 1, 40, '2025-03-05', 'paid'),
  (14, 7, 1, 3, '2025-04-05', 'paid'),
  (15, 7, 2, 1, '2025-05-05', 'paid'),
  (16, 7, 3, 1, '2025-06-05', 'refunded');
"""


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
    # An answer that leaves its connection open must not fail on Windows, which locks the file.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, "another_shop.db").resolve()
        with closing(sqlite3.connect(path)) as db:
            db.executescript(_SHOP)
        tools = {n: require_tool(make_spending_tool(path, n), "product") for n in (7, 8)}
        require(
            list(tools[7].args) == ["product"],
            "The tool takes {arguments}. The model may choose only the product.",
            arguments=", ".join(tools[7].args),
        )
        require(tools[7].description.strip(), "The tool needs a description. Write a docstring.")

        for customer, product, right, facts in (
            (7, "cable", 4_500, tr("paid for 2, then 3, at 900 won each, and had 10 refunded")),
            (8, "cable", 36_000, tr("paid for 40 at 900 won each")),
            (7, "kid's tablet", 70_000, tr("paid for 1 at 70,000 won")),
            (7, "충전기", 0, tr("had their only order refunded")),
            (8, "충전기", 0, tr("never ordered one")),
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
        for product in ("piano", "x' OR '1'='1", "%", "*", "Cable"):
            answer = _spent(tools[7], product)
            require(
                isinstance(answer, ToolException),
                "No product is called exactly {product!r}, but your tool returned {answer!r}. "
                "Raise ToolException.",
                product=product,
                answer=answer,
            )
            said = str(answer).replace("\\'", "'")
            require(
                all(name in said for name in ("cable", "kid's tablet", "충전기", "CABLE")),
                "For {product!r} your message is {message!r}. Name every product in the "
                "database at path, so that the model can try again.",
                product=product,
                message=str(answer),
            )
