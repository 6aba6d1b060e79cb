PRELUDE = """
import sqlite3
from collections import Counter
from contextlib import closing
from sqlite3 import *

from langchain_core.tools import ToolException, tool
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


SAME = """
def same_result(expected, actual, ordered):
    def tidy(rows):
        rows = [tuple({value} for v in row) for row in rows]
        return rows if ordered else {bag}
    return tidy(expected) == tidy(actual)
"""


def same(value="round(v, 2) if type(v) is float else v", bag="Counter(rows)"):
    return SAME.format(value=value, bag=bag)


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
        "handled": False,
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
            (authorizer(refusal="False"), "returned False"),
            (authorizer(refusal="SQLITE_IGNORE"), "or sqlite3.SQLITE_DENY"),
        ],
    },
    "21.2": {
        "right": [same(), same(bag="{row: rows.count(row) for row in rows}")],
        "wrong": [
            (same(bag="set(rows)"), "repeats"),
            (same(bag="sorted(rows)"), "None cannot"),
            (same(bag="sorted(rows, key=str)"), "differ as text"),
            (same(bag="Counter(map(list, rows))"), "must be a tuple"),
            (same(bag="rows"), "only if ordered"),
            (same(value="v"), "2 decimal places"),
            (same(value="str(v)"), "text is not a number"),
        ],
    },
    "21.3": {
        "right": [spending(), spending(handled=True)],
        "wrong": [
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
            (spending(message='"We sell laptop, mouse and keyboard."'), "Name every product"),
        ],
    },
}

EQUIVALENT = {
    "21.3": {
        "product: str -> product": "The exercise gives product no type.",
        "closing(read_only(path)) -> read_only(path)": "The exercise does not ask to close it.",
        "', ' -> ''": "The message still names every product.",
    },
}
