"""Checks for 17 · Tests and evaluations. A learner's test is judged by the faults it catches."""

import copy
import traceback
from collections.abc import Callable
from typing import Any, Literal

from langchain.agents import create_agent
from langchain.agents.middleware import wrap_tool_call
from langchain_core.messages import ToolMessage
from langchain_core.tools import BaseTool, tool

from utils.exercises.probes import require
from utils.exercises.registry import NotAttempted, exercise


def _failure(test: Any, subject: Any) -> str | None:
    """Where the learner's test fails on this subject, or None if it passes."""
    try:
        test(subject)
    except AssertionError as error:
        last = traceback.extract_tb(error.__traceback__)[-1]
        return f"line {last.lineno}: {last.line}"
    return None


def _fee_tool(rule: Callable[[int], int | None]) -> BaseTool:
    @tool
    def shipping_fee(total: int) -> int | None:
        """Get the shipping fee in won for an order's total."""
        return rule(total)

    return shipping_fee


_FAULTY_FEES: dict[str, Callable[[int], int]] = {
    "charges 300 won instead of 3,000": lambda total: 300 if total < 50_000 else 0,
    "never ships for free": lambda total: 3_000,
    "still charges at exactly 50,000": lambda total: 3_000 if total <= 50_000 else 0,
    "already ships 49,999 for free": lambda total: 3_000 if total < 49_999 else 0,
    "is free at exactly 50,000 but not above": lambda total: 0 if total == 50_000 else 3_000,
}


@exercise(
    "17.1",
    "A test that cannot fail",
    hints=[
        "Compare each result with the exact fee, using ==.",
        "Try both sides of the boundary, 49,999 and 50,000, and a total well above it.",
    ],
)
def check_test_shipping(test_shipping: Any) -> None:
    failure = _failure(test_shipping, _fee_tool(lambda total: 3_000 if total < 50_000 else 0))
    require(
        failure is None,
        f"Your test fails on a correct tool, at {failure}\nThe fee is 3,000 below 50,000, else 0.",
    )
    missed = [
        fault
        for fault, rule in _FAULTY_FEES.items()
        if _failure(test_shipping, _fee_tool(rule)) is None
    ]
    # The starter catches a tool that returns None, and nothing else.
    if len(missed) == len(_FAULTY_FEES) and _failure(test_shipping, _fee_tool(lambda total: None)):
        raise NotAttempted
    require(
        not missed,
        f"Your test passes on a tool that {', and on one that '.join(missed[:2])}. "
        "Add an assert that such a tool would fail.",
    )


def _builder(text: str, status: Literal["success", "error"]) -> Callable[[Any], Any]:
    """Builds agents that answer an outage with this tool result."""

    @tool
    def check_stock(product: str) -> str:
        """Count the units of a product that are in stock."""
        raise ConnectionError("db-7.internal dropped user shop_admin")

    @wrap_tool_call
    def on_outage(request: Any, handler: Any) -> Any:
        try:
            return handler(request)
        except ConnectionError:
            return ToolMessage(text, tool_call_id=request.tool_call["id"], status=status)

    def build(model: Any) -> Any:
        agent = create_agent(model, [check_stock], middleware=[on_outage])
        return agent.with_config({"recursion_limit": 10})

    return build


@exercise(
    "17.2",
    "Test an outage",
    hints=[
        "Start from test_result_reaches_the_model. Script a call to check_stock with a product.",
        "After the run, scripted.requests[1][-1] is the tool result that the model was sent.",
        "Write two asserts on it: one on .status, and one on .text with `not in`.",
    ],
)
def check_test_outage(test_outage: Any) -> None:
    failure = _failure(test_outage, _builder("The warehouse is down.", "error"))
    require(
        failure is None,
        f"Your test fails on a correct agent, at {failure}\nAssert only the two stated facts, "
        "on the tool result.",
    )
    require(
        _failure(test_outage, _builder("Error: db-7.internal dropped user shop_admin", "error")),
        "Your test passes on an agent that tells the model about shop_admin. Script a call to "
        "check_stock with a product, and assert on the tool result's .text, not the answer's.",
    )
    require(
        _failure(test_outage, _builder("0 units in stock", "success")),
        "Your test passes on an agent that reports the outage as '0 units in stock'. Assert on "
        "the tool result's .status.",
    )


@exercise(
    "17.3",
    "Grade parallel calls",
    hints=[
        'Turn each list into a new list of (call["name"], call["args"]) pairs.',
        "A set would lose repeats, and cannot hold a dict. Compare the lengths, then compare "
        ".count(pair) in the two lists for each pair.",
    ],
)
def check_same_calls(same_calls: Any) -> None:
    mouse = {"name": "lookup_item", "args": {"product": "mouse"}}
    laptop = {"name": "lookup_item", "args": {"product": "laptop"}}
    stock = {"name": "check_item", "args": {"product": "mouse"}}
    basket = {"name": "quote", "args": {"products": ["mouse"], "country": "Japan"}}
    reordered = {"name": "quote", "args": {"country": "Japan", "products": ["mouse"]}}
    cases: list[tuple[list[Any], list[Any], bool, str]] = [
        ([mouse], [mouse], True, 'Compare "name" and "args" only, not "id".'),
        ([mouse, laptop], [laptop, mouse], True, "The order of the calls does not matter."),
        ([], [], True, "No call was expected, and none was made."),
        ([mouse], [laptop], False, "The arguments differ."),
        ([mouse], [stock], False, "The names differ."),
        ([mouse, laptop], [mouse], False, "A call is missing."),
        ([mouse], [mouse, laptop], False, "There is an extra call."),
        ([mouse, mouse, laptop], [mouse, laptop, laptop], False, "Count each call's repeats."),
        ([basket], [reordered], True, "Compare arguments as dicts: key order does not matter."),
    ]
    for expected, made, right, advice in cases:
        actual = [{**call, "id": f"call_{number}"} for number, call in enumerate(made)]
        given = copy.deepcopy((expected, actual))
        answer = same_calls(*given)
        require(
            answer is right,
            f"With expected={expected} and actual={actual} you returned {answer!r}, not {right}. "
            f"{advice}",
        )
        require(given == (expected, actual), "Your function changed its input. Work on a copy.")
