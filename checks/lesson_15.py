"""Checks for 15 · Tool security. They touch only a temporary folder and a database in memory."""

import sqlite3
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from types import FrameType
from typing import Any

from langchain_core.tools import BaseTool, ToolException

from utils.exercises.registry import NotAttempted, Wrong, exercise
from utils.messages import tr

from .agent_probes import brief
from .probes import require, require_tool

# As stored, and by each column, C1's orders come in a different order.
_ORDERS = [
    (3, "C1", "keyboard", "shipped"),
    (2, "C2", "laptop", "delivered"),
    (1, "C1", "mouse", "paid"),
    (4, "C1", "laptop", "delivered"),
    (5, "C'3", "mouse", "paid"),
    *((number, "C4", "mouse", "paid") for number in range(100, 1300)),
]
# Each check uses new orders, since a right answer may remember its payments between tools.
_order_ids = count(2001)
_MOST_STEPS = 60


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
        base = root / "guides"
        inside = ["mouse.txt", "ko/마우스.txt", "ko/../mouse.txt", "v1..2.txt", "ko"]
        inside += ["../guides/mouse.txt", str(base / "mouse.txt")]
        sibling = "../guides_private/costs.txt"
        outside = ["../costs.txt", "ko/../../costs.txt", "../old/guides/mouse.txt", ".."]
        outside += [str(root / "costs.txt")]
        for name in (*inside, sibling, *outside):
            path = (base / name).resolve()
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.suffix == ".txt":
                path.touch()
        with suppress(OSError):  # Windows lets few users make links
            (base / "link_to_costs.txt").symlink_to(root / "costs.txt")
            outside.append("link_to_costs.txt")
            (base / "link_to_mouse.txt").symlink_to(base / "mouse.txt")
            inside.append("link_to_mouse.txt")
        inside.append("no_such_file.txt")
        outside.append("../no_such_file.txt")
        said = {name: is_inside(base, name) for name in (*inside, sibling, *outside)}
        roundabout = is_inside(base / "ko" / "..", "mouse.txt")
    if all(answer is (name not in outside) for name, answer in said.items()):
        raise NotAttempted(
            "With a base folder called guides, you let {sibling!r} through. Compare paths, "
            "not their text.",
            sibling=sibling,
        )
    for name, answer in said.items():
        shown = tr("a full path") if Path(name).is_absolute() else repr(name)
        require(
            isinstance(answer, bool),
            "For {shown} you returned {answer!r}, not a bool.",
            shown=shown,
            answer=answer,
        )
        require(
            answer == (name in inside),
            "With a base folder called guides, for {shown} you returned {answer}, but it "
            "leads {value} the folder. Judge where the resolved path leads, against the base "
            "that is passed in.",
            shown=shown,
            answer=answer,
            value=tr("inside") if name in inside else tr("outside"),
        )
    require(
        roundabout, "With base written as guides/ko/.. you refused mouse.txt. Resolve base too."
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
        sorting = tr(
            "Put the allowed name after ORDER BY in the query's text, with no quotation marks: "
            "a quoted value or a ? sorts nothing. Keep the ids in the order in which the rows "
            "arrive."
        )
        as_value = tr("Pass the customer, unchanged, as a ? parameter.")
        for customer, sort_by, expected, advice in [
            ("C2", "id", [2], tr("Return a plain list of this customer's ids, read from db.")),
            ("C1", "id", [1, 3, 4], sorting),
            ("C1", "product", [3, 4, 1], sorting),
            ("C1", "status", [4, 1, 3], sorting),
            ("C4", "id", list(range(100, 1300)), tr("Return all 1,200 of them, with no LIMIT.")),
            ("C9", "id", [], tr("A customer with no orders has an empty list.")),
            ("C%", "id", [], tr("Match the customer exactly, with =.")),
            ("C1' OR '1'='1", "id", [], as_value),
            ("C'3", "id", [5], as_value),
        ]:
            ids = list_orders(db, customer, sort_by)
            require(
                ids == expected,
                "list_orders(db, {customer!r}, {sort_by!r}) gave {ids}, expected {expected}. "
                "{advice}",
                customer=customer,
                sort_by=sort_by,
                ids=brief(ids),
                expected=brief(expected),
                advice=advice,
            )
            try:
                db.cursor()
            except sqlite3.ProgrammingError:
                raise Wrong("You closed db. It belongs to the caller, so leave it open.") from None
        for sort_by in (
            "customer",
            "price",
            "ID",
            " id",
            "id DESC",
            "status, id",
            "(SELECT 1)",
            "prod",
            "",
        ):
            try:
                outcome = tr("gave {db!r}", db=list_orders(db, "C1", sort_by))
            except ValueError:
                continue
            except sqlite3.Error:
                outcome = tr("reached the database")
            raise Wrong(
                "sort_by={sort_by!r} {outcome}. Raise ValueError unless it is exactly one of "
                "the three names on the allow list.",
                sort_by=sort_by,
                outcome=outcome,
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
        'Inside `with one_at_a_time:`, refuse if order.get("refunded"), and otherwise set it. '
        "Then pay.",
    ],
)
def check_make_refund_tool(make_refund_tool: Any) -> None:
    _try_refunds(make_refund_tool, "C7", "C8")
    _try_refunds(make_refund_tool, "C8", "C7")
    _try_owner_after_stranger(make_refund_tool, "C7", "C8")
    _try_two_at_once(make_refund_tool)
    refund, missing = make_refund_tool("C7", {}, print), next(_order_ids)
    try:
        told = refund.invoke({"order_id": missing})
    except ToolException:
        raise Wrong(
            "A refusal got out of the tool as an exception, which would end an agent's run. "
            "Set handle_tool_error = True on the tool before you return it."
        ) from None
    raised = _refusal(refund.model_copy(update={"handle_tool_error": False}), missing)
    require(
        str(raised) in str(told),
        "The tool refused with {raised!r}, but the model was told {told!r}. Set "
        "handle_tool_error = True, which passes the message on.",
        raised=raised,
        told=told,
    )


def _try_refunds(make_refund_tool: Any, customer: str, other: str) -> None:
    first, theirs, second, missing = (next(_order_ids) for _ in range(4))
    orders = {
        first: {"customer": customer, "price": 35_500},
        theirs: {"customer": other, "price": 1_500_000},
        second: {"customer": customer, "price": 120_000},
    }
    payments: list[tuple[int, int]] = []

    def pay(order_id: int, amount: int) -> None:
        payments.append((order_id, amount))

    refund = require_tool(make_refund_tool(customer, orders, pay), "order_id")
    require(
        list(refund.args) == ["order_id"],
        "The model can choose {args}. It should choose order_id alone.",
        args=", ".join(refund.args),
    )
    require(refund.args["order_id"].get("type") == "integer", "Annotate order_id as an int.")
    for _ in range(2):  # a refusal must not count as a payment
        foreign = _refusal(refund, theirs)
        require(
            not payments,
            "{customer} was paid for order {theirs}, which belongs to {other}.",
            customer=customer,
            theirs=theirs,
            other=other,
        )
        unknown = _refusal(refund, missing)
        require(
            not payments, "Order {missing} does not exist, but pay was called.", missing=missing
        )
        require(
            foreign and unknown,
            "For another customer's order and for an unknown one, raise ToolException with a "
            "message.",
        )
        _require_alike(refund, theirs, missing)
    refusals = [_refusal(refund, first), _refusal(refund, second)]
    expected = [(first, 35_500), (second, 120_000)]
    require(
        payments == expected and refusals == [None, None],
        "{customer} asked for their orders {first} and {second}. Both should succeed and pay "
        "{expected}, but the payments were {payments} and the refusals {refusals}.",
        customer=customer,
        first=first,
        second=second,
        expected=expected,
        payments=payments,
        refusals=refusals,
    )
    for order_id in (first, second, first):
        again = _refusal(refund, order_id)
        require(
            payments == expected,
            "Order {order_id} was paid twice. Remember each payment.",
            order_id=order_id,
        )
        require(
            again, "For an order that was already refunded, raise ToolException with a message."
        )
    strangers_tool = make_refund_tool(other, orders, pay)
    _require_alike(strangers_tool, first, missing)  # an order that has been refunded
    _refusal(make_refund_tool(customer, orders, pay), first)
    require(
        payments == expected,
        "A second tool, made from the same orders, paid order {order_id} again. Note the refund "
        "somewhere that outlasts the tool, such as the order itself.",
        order_id=first,
    )


def _try_owner_after_stranger(make_refund_tool: Any, customer: str, other: str) -> None:
    theirs = next(_order_ids)
    orders = {theirs: {"customer": other, "price": 48_000}}
    payments: list[tuple[int, int]] = []

    def pay(order_id: int, amount: int) -> None:
        payments.append((order_id, amount))

    for asker in (customer, other):
        _refusal(make_refund_tool(asker, orders, pay), theirs)
    require(
        payments == [(theirs, 48_000)],
        "{customer} was refused order {theirs}. Then its owner, {other}, asked for it, and the "
        "new payments were {paid}. A refusal must change nothing: note the refund only once you "
        "know that the order is this customer's.",
        customer=customer,
        theirs=theirs,
        other=other,
        paid=payments,
    )


def _require_alike(refund: BaseTool, theirs: int, missing: int) -> None:
    foreign, unknown = _refusal(refund, theirs), _refusal(refund, missing)
    require(
        str(foreign).replace(str(theirs), "") == str(unknown).replace(str(missing), ""),
        "Another customer's order gave {foreign!r} and an unknown one gave {unknown!r}. "
        "The difference tells a stranger which orders exist, so use the same message.",
        foreign=foreign,
        unknown=unknown,
    )


def _try_two_at_once(make_refund_tool: Any) -> None:
    """A race is too rare to wait for, so a second call cuts in at each step of the first."""
    for step in range(_MOST_STEPS):
        payments, did_cut_in = _cut_in(make_refund_tool, step)
        require(
            payments == [900],
            "Two calls for one order ran at the same time, and paid {payments}. Look and note "
            "inside `with one_at_a_time:`, before you pay.",
            payments=payments,
        )
        if not did_cut_in:
            return


def _cut_in(make_refund_tool: Any, step: int) -> tuple[list[int], bool]:
    """The payments, and whether the first call got that far. A step is a line, or a payment."""
    order_id, steps = next(_order_ids), count()
    orders = {order_id: {"customer": "C7", "price": 900}}
    payments: list[int] = []
    cell = getattr(getattr(make_refund_tool, "__code__", None), "co_filename", None)

    def take_step() -> None:
        if next(steps) == step:  # a lock may hold the second call up, so the wait is short
            wait([pool.submit(_refusal, second, order_id)], timeout=0.1)

    def pay(order_id: int, amount: int) -> None:
        payments.append(amount)
        take_step()

    def trace(frame: FrameType, event: str, _: Any) -> Any:
        if event == "line":
            take_step()
        return trace if frame.f_code.co_filename == cell else None

    first, second = (make_refund_tool("C7", orders, pay) for _ in range(2))
    with ThreadPoolExecutor(1) as pool:
        debugger = sys.gettrace()
        sys.settrace(trace)
        try:
            _refusal(first, order_id)
        finally:
            sys.settrace(debugger)
    return payments, next(steps) > step
