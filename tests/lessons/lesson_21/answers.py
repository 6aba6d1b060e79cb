PRELUDE = """
import sqlite3
from contextlib import closing
from sqlite3 import *

from langchain_core.tools import ToolException, tool

from tests.lessons.saved import code_cells

for cell in code_cells("21"):
    if cell.source.startswith("# sql_tools.py"):
        exec(cell.source)
"""

AUTHORIZER = """
def make_authorizer(hidden):
    def authorizer(action, table, column, *rest):
        if {private}:
            return {refusal}
        return SQLITE_OK if action {actions} else SQLITE_DENY
    return authorizer
"""


def authorizer(
    private="action == SQLITE_READ and (table, column) in hidden",
    refusal="SQLITE_DENY",
    actions="in (SQLITE_SELECT, SQLITE_READ, SQLITE_FUNCTION, SQLITE_RECURSIVE)",
):
    return AUTHORIZER.format(private=private, refusal=refusal, actions=actions)


JAPAN = """
japan_sql = '''SELECT SUM(o.quantity * p.price) AS won FROM orders o, products p, customers c
WHERE p.id = o.product_id AND c.id = o.customer_id AND c.country = 'Japan'
AND o.status != 'refunded' AND o.day BETWEEN '2025-03-01' AND '2025-03-31';'''
"""
DAYS = "o.day BETWEEN '2025-03-01' AND '2025-03-31'"

EXPORT = """
def export_rows(path, sql, limit):
    with guarded(path) as db:
        cursor = select(db, sql)
        rows = cursor.fetchmany(limit)
        if cursor.fetchone():
            raise ToolException("Too many rows.")
        return rows
"""

SPENDING = """
def make_spending_tool(path, customer_id):
    @tool
    def spent({arguments}):
        "Get the total spent on a product."
        with closing(sqlite3.connect(path)) as db:
            found = db.execute({lookup}).fetchone()
            if not found:
                raise ToolException({message})
            sql = "SELECT quantity, status FROM orders WHERE customer_id = ? AND product_id = ?"
            rows = db.execute(sql, (customer_id, found[0]))
            return {total}
    spent.handle_tool_error = {handled}
    return spent
"""


def spending(**changes):
    parts = {
        "arguments": "product: str",
        "lookup": '"SELECT id, price FROM products WHERE name = ?", [product]',
        "message": 'str(db.execute("SELECT name FROM products").fetchall())',
        "total": 'sum(n * found[1] for n, status in rows if status == "paid")',
        "handled": True,
    }
    return SPENDING.format(**parts | changes)


ANSWERS = {
    "21.1": {
        "right": [authorizer(), authorizer(private="(table, column) in hidden")],
        "wrong": [
            (
                authorizer(actions="not in (SQLITE_INSERT, SQLITE_UPDATE, SQLITE_DELETE)"),
                'allows "ATTACH',
            ),
            (authorizer(private="column in [c for t, c in hidden]"), "table as well"),
            (authorizer(private="column and dict(hidden).get(table) == column"), "pair in hidden"),
            (authorizer(private="table in dict(hidden)"), "any other column"),
            (authorizer(private="column == 'email'"), "pair in hidden"),
            (authorizer(actions="in (SQLITE_SELECT, SQLITE_READ)"), "Allow FUNCTION"),
            (
                authorizer(
                    actions="in (SQLITE_SELECT, SQLITE_READ, SQLITE_FUNCTION, SQLITE_RECURSIVE)"
                    " or table == 'data_version'"
                ),
                "allows 'PRAGMA data_version'",
            ),
            (
                authorizer(
                    actions="not in (SQLITE_INSERT, SQLITE_UPDATE, SQLITE_DELETE, SQLITE_ATTACH,"
                    " SQLITE_PRAGMA, SQLITE_TRANSACTION)"
                ),
                "allows 'SAVEPOINT",
            ),
            (authorizer(refusal="False"), "returned False"),
            (authorizer(refusal="SQLITE_IGNORE"), "or sqlite3.SQLITE_DENY"),
        ],
    },
    "21.2": {
        "right": [JAPAN, JAPAN.replace(DAYS, "strftime('%Y-%m', day) = '2025-03'")],
        "wrong": [
            (JAPAN.replace(DAYS, "day = '2025-03-01'"), "every day of March"),
            (JAPAN.replace(DAYS, "day LIKE '%-03-%'"), "2024-03-03"),
            (JAPAN.replace("03-31", "04-01"), "2025-04-01"),
            (JAPAN.replace("03-31", "03-30"), "2025-03-31"),
            (JAPAN.replace("AND o.status != 'refunded'", ""), "that are 'paid'"),
            (JAPAN.replace("AND c.id = o.customer_id", ""), "each join's ON"),
            (JAPAN.replace("AND c.country = 'Japan'", ""), "only Japan"),
            (JAPAN.replace("SUM(", "SUM(DISTINCT "), "not 213600"),
            (JAPAN.replace("o.quantity", "qty"), "no such column: qty"),
            ("japan_sql = 'SELECT 211800'", "not 213600"),
            (
                """
japan_sql = '''SELECT SUM(DISTINCT o.quantity * p.price) FROM orders o, products p, customers c
WHERE p.id = o.product_id AND c.id = o.customer_id AND c.country = 'Japan' AND o.status = 'paid'
AND o.day BETWEEN '2025-03-01' AND '2025-03-31';'''
""",
                "same amount",
            ),
        ],
    },
    "21.4": {
        "right": EXPORT,
        "wrong": [
            (EXPORT.replace("cursor.fetchone()", "False"), "more rows than limit"),
            (EXPORT.replace("cursor.fetchone()", "len(rows) == limit"), "Exactly limit"),
            (EXPORT.replace("fetchone", "fetchall"), "fetched 500 rows"),
            (EXPORT.replace("db, sql", 'db, f"{sql} LIMIT {limit + 1}"'), "with nothing added"),
            (
                EXPORT.replace("db, sql", 'db, f"SELECT * FROM ({sql}) LIMIT {limit + 1}"'),
                "with nothing added",
            ),
            (EXPORT.replace("select(db, sql)", "db.execute(sql)"), "with select"),
            (EXPORT.replace("guarded(path)", "closing(read_only(path))"), "all of its guards"),
            (EXPORT.replace("(path)", "(path, [limit_actions, limit_size])"), "all of its guards"),
            (EXPORT.replace("(path)", "(path, [limit_actions, limit_time])"), "all of its guards"),
        ],
    },
    "21.3": {
        "right": [spending(), spending(handled="str"), spending(handled="lambda e: f'Error: {e}'")],
        "wrong": [
            (spending(handled=False), "would end the run"),
            (spending(handled="'No such product.'"), "would read 'No such product.'"),
            (spending(handled="lambda error: type(error).__name__"), "not your message"),
            (
                spending()
                .replace("    @tool", "    kept = sqlite3.connect(path)\n    @tool")
                .replace("closing(sqlite3.connect(path))", "kept"),
                "another thread",
            ),
            (spending(arguments="product: str, customer_id: int = 7"), "only the product"),
            (spending(total="sum(n * found[1] for n, status in rows)"), "10 refunded"),
            (
                spending(lookup="f\"SELECT id, price FROM products WHERE name = '{product}'\""),
                "? parameter",
            ),
            (
                spending(lookup='"SELECT id, price FROM products WHERE name LIKE ?", [product]'),
                "separate product 'CABLE'",
            ),
            (
                spending(lookup='"SELECT id, price FROM products WHERE name GLOB ?", [product]'),
                "exactly '*'",
            ),
            (spending().replace("SELECT quantity", "SELECT DISTINCT quantity"), "two separate"),
            (spending().replace('== "paid"', '!= "refunded"'), "'pending' and not 'paid'"),
            (spending().replace("[product]", "[product.strip()]"), "exactly 'cable '"),
            (
                spending(message='as_text(db.execute("SELECT name FROM products"))'),
                "Name every product",
            ),
            (spending(message='"We sell laptop, mouse and keyboard."'), "Name every product"),
        ],
    },
}

EQUIVALENT = {
    "21.4": {
        "1 -> 2": "One more row is still not the whole of a huge result.",
        "-> '' | raise ToolException": "The exercise asks for no particular words.",
        "without {limit}": "The exercise asks for no particular words.",
    },
    "21.3": {
        "product: str -> product": "The exercise gives product no type.",
        "closing(read_only(path)) -> read_only(path)": "The exercise does not ask to close it.",
        "', ' -> ''": "The message still names every product.",
    },
}
