"""Checks for 17 · Tests and evaluations. A learner's test is judged by the faults it catches."""

import copy
import traceback
from collections.abc import Callable
from typing import Any, Literal

from langchain.agents import create_agent
from langchain.agents.middleware import wrap_tool_call
from langchain_core.messages import ToolMessage
from langchain_core.tools import BaseTool, ToolException, tool
from langgraph.errors import GraphRecursionError
from langgraph.types import interrupt

from utils.exercises.registry import NotAttempted, Wrong, exercise
from utils.messages import tr
from utils.models.scripted import ScriptedModel

from .agent_probes import brief, texts
from .probes import require


def _failure(test: Any, subject: Any) -> str | None:
    """Where the learner's test fails on this subject, or None if it passes."""
    try:
        test(subject)
    except AssertionError as error:
        last = traceback.extract_tb(error.__traceback__)[-1]
        return tr("line {lineno}: {line}", lineno=last.lineno, line=last.line)
    return None


def _catches(test: Any, faulty: Any) -> bool:
    """A test that passes on the correct subject may fail on a faulty one with any exception."""
    try:
        return _failure(test, faulty) is not None
    except Exception:
        return True


def _fee_tool(rule: Callable[[int], int | None]) -> BaseTool:
    @tool
    def shipping_fee(total: int) -> int | None:
        """Get the shipping fee in won for an order's total."""
        return rule(total)

    return shipping_fee


def _faulty_fees() -> dict[str, Callable[[int], int]]:
    return {
        tr("charges 300 won instead of 3,000"): lambda total: 300 if total < 50_000 else 0,
        tr("charges 30,000 won instead of 3,000"): lambda total: 30_000 if total < 50_000 else 0,
        tr("charges 500 won instead of nothing"): lambda total: 3_000 if total < 50_000 else 500,
        tr("never ships for free"): lambda total: 3_000,
        tr("still charges at exactly 50,000"): lambda total: 3_000 if total <= 50_000 else 0,
        tr("already ships 49,999 for free"): lambda total: 3_000 if total < 49_999 else 0,
        tr("is free at exactly 50,000 but not above"): lambda total: (
            0 if total == 50_000 else 3_000
        ),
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
        "Your test fails on a correct tool, at {failure}\nThe fee is 3,000 below 50,000, else 0.",
        failure=failure,
    )
    missed = [
        fault
        for fault, rule in _faulty_fees().items()
        if not _catches(test_shipping, _fee_tool(rule))
    ]
    message = tr(
        "Your test passes on a tool that {missed}. Add an assert that such a tool would fail.",
        missed=tr(", and on one that ").join(missed[:2]),
    )
    # The starter catches a tool that returns None, and nothing else.
    if len(missed) == len(_faulty_fees()) and _catches(
        test_shipping, _fee_tool(lambda total: None)
    ):
        raise NotAttempted(message)
    require(not missed, message)


def _builder(
    text: str,
    status: Literal["success", "error"],
    blocks: bool = False,
    rejected: list[str] | None = None,
) -> Callable[[Any], Any]:
    """Builds agents that answer an outage with this tool result.

    `rejected` collects what the model is told of calls that never reach the tool.
    """

    @tool
    def check_stock(product: str) -> str:
        """Count the units of a product that are in stock."""
        raise ConnectionError("db-7.internal dropped user shop_admin")

    @wrap_tool_call
    def on_outage(request: Any, handler: Any) -> Any:
        try:
            result = handler(request)
        except ConnectionError:
            content: Any = [{"type": "text", "text": text}] if blocks else text
            return ToolMessage(content, tool_call_id=request.tool_call["id"], status=status)
        if rejected is not None:
            rejected.append(result.text)
        return result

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
    for text in ("The warehouse is down.", "Error: no count is available."):
        failure = _failure(test_outage, _builder(text, "error"))
        require(
            failure is None,
            "Your test fails on a correct agent, whose tool result is {text!r}, at {failure}\n"
            "Assert only the two stated facts, on the tool result.",
            text=text,
            failure=failure,
        )
    for text in (
        "Error: db-7.internal dropped user shop_admin",
        "It is down for shop_admin today.",
        "Login failed (user='shop_admin').",
    ):
        rejected: list[str] = []
        is_caught = _catches(test_outage, _builder(text, "error", rejected=rejected))
        if rejected and not is_caught:
            raise Wrong(
                "Your scripted call never reached the warehouse. It was rejected with {told}, "
                "which is an error too, but not the outage. Call check_stock with one argument, "
                "product, a string.",
                told=brief(rejected[0]),
            )
        require(
            is_caught,
            "Your test passes on an agent that tells the model {text!r}. Script a call to "
            "check_stock with a product, run what build returns, and assert that shop_admin "
            "is not in the tool result's .text.",
            text=text,
        )
    require(
        _catches(test_outage, _builder("It is down for shop_admin.", "error", blocks=True)),
        "Your test passes on a tool result that has shop_admin inside a content block. Look in "
        "its .text, which joins the blocks, and not in its .content.",
    )
    for text in ("0 units in stock", "The warehouse is down."):
        require(
            _catches(test_outage, _builder(text, "success")),
            "Your test passes on an agent that reports the outage as a success, {text!r}. "
            "Assert on the tool result's .status.",
            text=text,
        )
    require(
        _catches(test_outage, lambda model: create_agent(model, [])),
        "Your test passes on an agent that sends no tool result at all. An assert in a loop "
        "or under an if may never run, so make sure that the result is there.",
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
    address = {"city": "Busan", "street": "Jungang-daero"}
    ship, turned = (
        {"name": "ship", "args": {"to": to}} for to in (address, dict(reversed(address.items())))
    )
    there, back = (
        {"name": "route", "args": {"stops": stops}} for stops in (["A", "B"], ["B", "A"])
    )
    capital = {"name": "lookup_item", "args": {"product": "Mouse"}}
    in_red = {"name": "lookup_item", "args": {"product": "mouse", "colour": "red"}}
    renamed = {"name": "lookup_item", "args": {"item": "mouse"}}
    laptops = {"name": "check_item", "args": {"product": "laptop"}}
    order, as_text = ({"name": "get_order", "args": {"order_id": n}} for n in (1003, "1003"))
    exactly, repeats = tr("Compare arguments exactly, with ==."), tr("Count each call's repeats.")
    cases: list[tuple[list[Any], list[Any], bool, str]] = [
        ([mouse], [mouse], True, tr('Compare "name" and "args" only, not "id".')),
        ([mouse, laptop], [laptop, mouse], True, tr("The order of the calls does not matter.")),
        ([], [], True, tr("No call was expected, and none was made.")),
        ([mouse], [laptop], False, tr("The arguments differ.")),
        ([mouse], [stock], False, tr("The names differ.")),
        ([mouse, laptop], [mouse], False, tr("A call is missing.")),
        ([mouse], [mouse, laptop], False, tr("There is an extra call.")),
        ([], [mouse], False, tr("No call was expected.")),
        ([mouse], [], False, tr("No call was made.")),
        ([mouse, mouse], [mouse, mouse], True, repeats),
        ([mouse], [mouse, mouse], False, repeats),
        (
            [stock, mouse, mouse, laptop, order],
            [stock, mouse, laptop, laptop, order],
            False,
            repeats,
        ),
        ([mouse, stock, laptop], [laptop, mouse, stock], True, tr("Any order will do.")),
        ([mouse, laptops], [laptop, stock], False, tr("Keep each name with its own arguments.")),
        ([mouse], [capital], False, exactly),
        ([mouse], [in_red], False, exactly),
        ([in_red], [mouse], False, exactly),
        ([mouse], [renamed], False, exactly),
        ([order], [as_text], False, exactly),
        ([there], [back], False, exactly),
        ([basket], [reordered], True, tr("Compare arguments as dicts: key order does not matter.")),
        ([ship], [turned], True, tr("Compare arguments as dicts: key order does not matter.")),
    ]
    for expected, made, right, advice in cases:
        actual = [{**call, "id": f"call_{number}"} for number, call in enumerate(made)]
        given = copy.deepcopy((expected, actual))
        try:
            answer = same_calls(*given)
        except TypeError as error:
            if not any(words in str(error) for words in ("unhashable", "'<' not supported")):
                raise
            raise Wrong(
                "With expected={expected}, your code raised TypeError: {error}. Arguments are "
                "dicts, and may hold any value, so they cannot be sorted or put in a set or a "
                "Counter. Compare them with ==, as a list's .count does.",
                expected=expected,
                error=error,
            ) from None
        require(
            answer is right,
            "With expected={expected} and actual={actual} you returned {answer!r}, not "
            "{right}. {advice}",
            expected=expected,
            actual=actual,
            answer=answer,
            right=right,
            advice=advice,
        )
        require(given == (expected, actual), "Your function changed its input. Work on a copy.")


def _warehouse(model: ScriptedModel) -> Callable[[dict[str, Any]], Any]:
    def build(stock: dict[str, Any]) -> Any:
        @tool
        def set_units(product: str, units: int | None) -> str:
            """Set the units of a product, or remove it."""
            if units is None:
                del stock[product]
            elif units < 0:
                raise ToolException("The units cannot be negative.")
            elif units > 1000:
                interrupt("So many?")  # not translated
            else:
                stock.setdefault(product, {})["units"] = units
            return "Saved, with no error."

        set_units.handle_tool_error = True
        return create_agent(model, [set_units]).with_config(recursion_limit=12)

    return build


def _set(product: str, units: int | None) -> dict[str, Any]:
    return {"name": "set_units", "args": {"product": product, "units": units}}


@exercise(
    "17.4",
    "Trust the data, not the answer",
    hints=[
        "Give build a deepcopy of stock, and keep that copy to compare with expected afterwards.",
        "Put the run inside try, and return False from except Exception.",
        'Look at the status of every message whose type is "tool", not only the last.',
    ],
)
def check_run_passes(run_passes: Any) -> None:
    start = {"cable": {"units": 9}, "bag": {"units": 2}}
    wanted = {"cable": {"units": 7}, "bag": {"units": 2}}
    right, done = _set("cable", 7), "Done."
    whole = tr("Compare the whole of the stock that the agent was given with expected.")
    passes = f"{whole} " + tr("Judge a tool result by its status, and not by its words.")
    raised = tr("A run that raises any exception fails, and your function returns False.")
    refused = tr("Look at the status of every tool result.")
    paused = tr('A run that pauses fails. Look for "__interrupt__" in its result.')
    idle = tr("A run needs no tool call and no change to pass, if the stock equals expected.")
    runs: list[tuple[list[Any], Any, bool, str, str]] = [
        ([right, done], wanted, True, tr("made just the expected change"), passes),
        (["There are 9."], start, True, tr("rightly changed nothing"), idle),
        ([done], wanted, False, tr("said that it was done, and did nothing"), whole),
        ([_set("cable", 70), done], wanted, False, tr("wrote the wrong number"), whole),
        ([right, _set("bag", 0), done], wanted, False, tr("changed another product too"), whole),
        ([right, _set("pen", 1), done], wanted, False, tr("added a product too"), whole),
        ([right, _set("bag", None), done], wanted, False, tr("removed a product too"), whole),
        ([right, _set("bag", -1), right, done], wanted, False, tr("had a tool error"), refused),
        ([right, TimeoutError()], wanted, False, tr("timed out after the change"), raised),
        ([GraphRecursionError()], start, False, tr("reached its limit"), raised),
        ([right, _set("pen", None), done], wanted, False, tr("crashed in a tool"), raised),
        ([_set("bag", 5000)], start, False, tr("paused before an unasked change"), paused),
    ]
    for number, (turns, expected, verdict, story, advice) in enumerate(runs):
        model = ScriptedModel(turns=[*turns, done])  # the spare turn shows up a second run
        stock, question = copy.deepcopy(start), f"Job {number}."
        try:
            got = run_passes(_warehouse(model), stock, question, copy.deepcopy(expected))
        except (TimeoutError, GraphRecursionError, KeyError) as error:
            if advice != raised:
                raise
            raise Wrong(
                "For a run that {story}, {error!r} got out of your function. {advice}",
                story=story,
                error=error,
                advice=advice,
            ) from None
        require(
            model.requests and texts(model.requests[0]) == [question],
            "The agent was never asked {question!r}. Invoke what build returns with "
            '{{"messages": [("user", question)]}}. If you did, look for a slip that your except '
            "hides.",
            question=question,
        )
        require(
            [texts(request) for request in model.requests].count([question]) == 1,
            "For a run that {story}, you ran the agent again. Ask the question once.",
            story=story,
        )
        require(
            stock == start,
            "After a run that {story}, the caller's stock was {stock}. Give build a deepcopy: a "
            "plain copy shares the inner dictionaries.",
            story=story,
            stock=stock,
        )
        require(
            got is verdict,
            "For a run that {story}, you returned {got}, not {verdict}. {advice}",
            story=story,
            got=brief(got),
            verdict=verdict,
            advice=advice,
        )
