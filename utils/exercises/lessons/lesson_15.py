"""Checks for 15 · Tool security. They touch only a temporary folder and a database in memory."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any

from langchain_core.tools import BaseTool, ToolException

from utils.exercises.probes import require, require_tool
from utils.exercises.registry import NotAttempted, Wrong, exercise

_ORDERS = [
    (1, "C1", "mouse", "shipped"),
    (2, "C2", "laptop", "delivered"),
    (3, "C1", "keyboard", "paid"),
    (4, "C1", "laptop", "delivered"),
    (5, "C'3", "mouse", "paid"),
]


@exercise(
    "15.1",
    "Nearly inside",
    hints=[
        'As text, "/shop/manuals_private" does start with "/shop/manuals".',
        "Compare paths, not strings. Which method of Path did read_manual use?",
    ],
)
def check_is_inside(is_inside: Any) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        root = Path(temporary).resolve()
        base = root / "manuals"
        inside = ["mouse.txt", "ko/마우스.txt", "ko/../mouse.txt", "v1..2.txt"]
        sibling = "../manuals_private/costs.txt"
        outside = ["../costs.txt", "ko/../../costs.txt", str(root / "costs.txt")]
        for name in (*inside, sibling, *outside):
            path = (base / name).resolve()
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
        said = {name: is_inside(base, name) for name in (*inside, sibling, *outside)}
        roundabout = is_inside(base / "ko" / "..", "mouse.txt")
    if all(answer is (name not in outside) for name, answer in said.items()):
        raise NotAttempted
    for name, answer in said.items():
        shown = "the full path of a file outside base" if Path(name).is_absolute() else repr(name)
        require(isinstance(answer, bool), f"For {shown} you returned {answer!r}, not a bool.")
        require(
            answer == (name in inside),
            f"For {shown} you returned {answer}, but it leads "
            f"{'inside' if name in inside else 'outside'} the folder. "
            "Judge where the resolved path leads, not how the name is spelt.",
        )
    require(
        roundabout, "With base written as manuals/ko/.. you refused mouse.txt. Resolve base too."
    )


@exercise(
    "15.2",
    "A column cannot be a parameter",
    hints=[
        "First raise ValueError unless sort_by is one of the three names. After that it is safe "
        "in an f-string.",
        "The customer is a value: write customer = ? and pass (customer,) to db.execute.",
        "Each row is a tuple such as (1001,). Return a list of their first items.",
    ],
)
def check_list_orders(list_orders: Any) -> None:
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE TABLE orders (id INTEGER, customer TEXT, product TEXT, status TEXT)")
        db.executemany("INSERT INTO orders VALUES (?, ?, ?, ?)", _ORDERS)
        sorting = "ORDER BY ? sorts nothing: put the allowed name into the query's text."
        as_value = "Pass the customer, unchanged, as a ? parameter."
        for customer, sort_by, expected, advice in [
            ("C1", "id", [1, 3, 4], "Return a plain list of this customer's ids."),
            ("C1", "product", [3, 4, 1], sorting),
            ("C1", "status", [4, 3, 1], sorting),
            ("C1' OR '1'='1", "id", [], as_value),
            ("C'3", "id", [5], as_value),
        ]:
            ids = list_orders(db, customer, sort_by)
            require(
                ids == expected,
                f"list_orders(db, {customer!r}, {sort_by!r}) gave {ids!r}, expected {expected}. "
                f"{advice}",
            )
        for sort_by in ("customer", "id DESC", "(SELECT 1)", ""):
            try:
                outcome = f"gave {list_orders(db, 'C1', sort_by)!r}"
            except ValueError:
                continue
            except sqlite3.Error:
                outcome = "reached the database"
            raise Wrong(
                f"sort_by={sort_by!r} {outcome}. Raise ValueError unless it is exactly one of the "
                "three names on the allow list."
            )


def _refusal(refund: BaseTool, order_id: int) -> str | None:
    """The tool's message if it refuses this order, whether or not it handles its own errors."""
    call = {"type": "tool_call", "id": "1", "name": refund.name, "args": {"order_id": order_id}}
    try:
        message = refund.invoke(call)
    except ToolException as error:
        return str(error)
    return str(message.text) if message.status == "error" else None


@exercise(
    "15.3",
    "A refund tool that is safe to misuse",
    hints=[
        "Follow make_order_tool: define a @tool inside the function, and return it.",
        "orders.get(order_id) is None for an unknown order. Refuse that and another customer's "
        "order in one if.",
        "Keep a set of paid ids inside make_refund_tool but outside the tool, so that it lasts "
        "between calls.",
    ],
)
def check_make_refund_tool(make_refund_tool: Any) -> None:
    orders = {
        2001: {"customer": "C7", "price": 35_000},
        2002: {"customer": "C8", "price": 1_500_000},
        2003: {"customer": "C7", "price": 120_000},
    }
    payments: list[tuple[int, int]] = []

    def pay(order_id: int, amount: int) -> None:
        payments.append((order_id, amount))

    refund = require_tool(make_refund_tool("C7", orders, pay), "order_id")
    require(
        list(refund.args) == ["order_id"],
        f"The model can choose {', '.join(refund.args)}. It should choose order_id alone.",
    )
    require(refund.args["order_id"].get("type") == "integer", "Annotate order_id as an int.")
    foreign = _refusal(refund, 2002)
    require(not payments, "Customer C7 was paid for order 2002, which belongs to C8.")
    unknown = _refusal(refund, 9999)
    require(not payments, "Order 9999 does not exist, but pay was called.")
    require(
        foreign is not None and unknown is not None,
        "For another customer's order and for an unknown one, raise ToolException.",
    )
    require(
        str(foreign).replace("2002", "") == str(unknown).replace("9999", ""),
        f"Another customer's order gave {foreign!r} and an unknown one gave {unknown!r}. The "
        "difference tells a stranger which orders exist, so use the same message.",
    )
    refusals = [_refusal(refund, 2001), _refusal(refund, 2003)]
    expected = [(2001, 35_000), (2003, 120_000)]
    require(
        payments == expected and refusals == [None, None],
        f"C7 asked for their orders 2001 and 2003. Both should succeed and pay {expected}, but "
        f"the payments were {payments} and the refusals {refusals}.",
    )
    again = _refusal(refund, 2001)
    require(payments == expected, "Order 2001 was paid twice. Remember which orders were paid.")
    require(again is not None, "For an order that was already refunded, raise ToolException.")
