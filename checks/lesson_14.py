"""Checks for 14 · Errors and limits."""

import copy
import math
from numbers import Real
from typing import Any

from langchain.agents import create_agent
from langchain.agents.middleware import AgentMiddleware, ToolErrorMiddleware, ToolRetryMiddleware
from langchain_core.messages import BaseMessage, HumanMessage, ToolMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool, StructuredTool, ToolException

from utils.exercises.registry import NotAttempted, exercise
from utils.messages import tr
from utils.models.scripted import Call, ScriptedModel

from .agent_probes import brief
from .probes import require

_LIMIT: RunnableConfig = {"recursion_limit": 30}


class OutOfStock(ToolException):
    """Tools and libraries raise their own kinds of an exception, which count as that exception."""


class ReadTimeout(TimeoutError):
    """A library's own kind of time-out."""


def _call(product: str, name: str = "check_stock", **more: str) -> Call:
    return {"name": name, "args": {"product": product, **more}}


def _fail(middleware: Any, name: str, error: Exception) -> tuple[str | None, int]:
    """What the model is told of a failing tool (None if the run ends), and the attempts made."""
    attempts = []

    def run(product: str) -> str:
        attempts.append(product)
        raise error

    tools = [StructuredTool.from_function(run, name=name, description="A toy tool.")]
    model = ScriptedModel(turns=[_call("mouse", name), "Done."])
    try:
        agent = create_agent(model, tools, middleware=[middleware])
        agent.invoke({"messages": [HumanMessage("Go.")]}, _LIMIT)
    except Exception as raised:
        # An answer may end the run with an exception of its own. A slip raises none of these.
        if raised.__cause__ is error or type(raised) in (type(error), RuntimeError, Exception):
            return None, len(attempts)
        raise
    return model.requests[1][-1].text, len(attempts)


@exercise(
    "14.1",
    "An error handler that says too much",
    hints=[
        "Use isinstance(error, ...) to treat each kind of exception in its own way.",
        "Returning a string tells the model. Returning None lets the exception end the run.",
        'For a time-out, build your own sentence from request.tool_call["name"], without error.',
    ],
)
def check_on_error(on_error: Any) -> None:
    require(callable(on_error), "on_error should be a function that takes error and request.")
    handler = ToolErrorMiddleware(on_error)
    refusals = [ToolException("No product 'piano'."), ToolException("Order 1003 has shipped.")]
    refusals.append(OutOfStock("The mouse is sold out."))
    refusals.append(ToolException("No 27\" 'screen'. We sell:\n- 모니터\n- laptop"))
    bugs = [ZeroDivisionError("division by zero"), ValueError("bad row"), ConnectionError("lost")]
    timeout = TimeoutError("db-7.internal:5432 shop_admin")
    told = {e: _fail(handler, "check_stock", e)[0] for e in (*refusals, timeout, *bugs)}
    if all(text == str(error) for error, text in told.items()):
        raise NotAttempted(
            "For {timeout!r} you returned the exception's text, as for any other.", timeout=timeout
        )
    for refusal in refusals:
        require(
            str(refusal) in (told[refusal] or ""),
            "For {refusal!r} you returned {told!r}. That message was written for the model, "
            "so return str(error).",
            refusal=refusal,
            told=told[refusal],
        )
    for name in ("check_stock", "find_orders"):
        text, _ = _fail(handler, name, timeout)
        require(text is not None, "A TimeoutError ended the run. Return a sentence for the model.")
        require(
            not any(secret in str(text) for secret in ("db-7", "5432", "shop_admin")),
            "For {timeout!r} you returned {text!r}, which gives away the exception's text.",
            timeout=timeout,
            text=text,
        )
        require(
            name in str(text) and text != name,
            "When {name} timed out you returned {text!r}. Name the tool in a sentence, using "
            'request.tool_call["name"].',
            name=name,
            text=text,
        )
    require(
        _fail(handler, "check_stock", ReadTimeout("slow"))[0] is not None,
        "A library's own kind of TimeoutError ended the run. Test with isinstance, which "
        "accepts subclasses too.",
    )
    for bug in bugs:
        require(
            told[bug] is None,
            "For {bug!r} you returned {told!r}, which hides a bug. Return None for anything "
            "but a ToolException or a TimeoutError, to end the run.",
            bug=bug,
            told=told[bug],
        )


@exercise(
    "14.2",
    "Retry only what is safe",
    hints=[
        "Start from the lesson's retry. You need max_retries, tools, retry_on and on_failure.",
        "max_retries does not count the first attempt. retry_on takes a tuple: (TimeoutError,).",
    ],
)
def check_safe_retry(safe_retry: Any) -> None:
    require(
        isinstance(safe_retry, ToolRetryMiddleware),
        "safe_retry should be ToolRetryMiddleware(...), but it is a {kind}.",
        kind=type(safe_retry).__name__,
    )
    require(
        not isinstance(safe_retry.retry_on, type | list | set),
        "retry_on needs a tuple, even for one exception. Mind the comma: (TimeoutError,).",
    )
    retry = copy.copy(safe_retry)
    retry.initial_delay = 0  # the check need not sit through the learner's waits
    told, attempts = _fail(retry, "check_stock", TimeoutError("slow"))
    require(
        attempts == 4,
        "check_stock kept raising TimeoutError. Attempts made: {attempts}, expected 4. Look "
        "at tools, retry_on and max_retries, which does not count the first attempt.",
        attempts=attempts,
    )
    require(
        told is None,
        "After the last attempt the model was told {told!r}. To raise instead, set on_failure.",
        told=told,
    )
    for other in (ValueError("bad row"), ConnectionError("lost"), ToolException("No pianos.")):
        _, attempts = _fail(retry, "check_stock", other)
        require(
            attempts == 1,
            "check_stock raised {other!r} and was tried {attempts} times. Narrow retry_on.",
            other=other,
            attempts=attempts,
        )
    _, attempts = _fail(retry, "pay_refund", TimeoutError("slow"))
    require(
        attempts == 1,
        "pay_refund timed out and was tried {attempts} times, so it could pay {attempts} "
        "times. Name the safe tool in tools=[...].",
        attempts=attempts,
    )


@exercise(
    "14.3",
    "What would the loop have cost?",
    hints=[
        "The requests have first, first + growth, first + 2 * growth, ... tokens. Add them up.",
        "Sum over range(requests), multiply by price, and divide by 1_000_000.",
    ],
)
def check_loop_cost(loop_cost: Any) -> None:
    cases = [
        ((1, 1_000_000, 0, 2.0), 2.0, tr("The price is for a million tokens.")),
        ((1, 1001, 0, 0.3), 0.0003003, tr("Round neither the tokens nor the dollars.")),
        ((1, 200, 50, 0.5), 0.0001, tr("The first request has not grown yet.")),
        ((3, 200, 50, 2.0), 0.0015, tr("Every request is paid for: 200 + 250 + 300 tokens.")),
        ((4, 1000, 300, 3.0), 0.0174, tr("Use the first, growth and price that are passed in.")),
        ((5000, 200, 50, 0.5), 312.9375, tr("Each request is growth longer than the one before.")),
        ((2, 101, 7, 0.3), 0.0000627, tr("Round neither the tokens nor the dollars.")),
        ((0, 200, 50, 0.5), 0.0, tr("No requests cost nothing.")),
    ]
    for arguments, expected, advice in cases:
        cost = loop_cost(*arguments)
        require(
            isinstance(cost, Real),
            "loop_cost{arguments} gave {cost!r}. Return the dollars as a number.",
            arguments=arguments,
            cost=cost,
        )
        require(
            math.isclose(cost, expected, abs_tol=1e-12),
            "loop_cost{arguments} gave {cost!r}, expected {expected}. {advice}",
            arguments=arguments,
            cost=cost,
            expected=expected,
            advice=advice,
        )


def _converse(
    middleware: Any, questions: list[list[Any]], outages: int
) -> tuple[list[BaseMessage], list[str]]:
    """Play each question's turns in one conversation. Also gives what the tools said."""
    said: list[str] = []

    def toy_tool(name: str) -> BaseTool:
        def run(product: str, colour: str = "") -> str:
            if len(said) < outages or product == "piano":
                said.append("The warehouse is down.")
                raise ToolException(said[-1])
            said.append(text := f"{name} ran for {product}")
            return text

        return StructuredTool.from_function(
            run, name=name, description="A toy tool.", handle_tool_error=True
        )

    model = ScriptedModel(turns=[turn for turns in questions for turn in (*turns, "Done.")])
    tools = [toy_tool(name) for name in ("check_stock", "find_price", "add_stock", "sell")]
    agent = create_agent(model, tools, middleware=[middleware])
    messages: list[Any] = []
    for _ in questions:
        messages = agent.invoke({"messages": [*messages, HumanMessage("Go.")]}, _LIMIT)["messages"]
    return messages, said


def _require_outcomes(
    middleware: Any, questions: list[list[Any]], expected: str, advice: str, outages: int = 0
) -> None:
    """`expected` says "ran" or "refused" of each call, in order."""
    messages, said = _converse(middleware, questions, outages)
    asked = [
        [call for turn in turns for call in (turn if isinstance(turn, list) else [turn])]
        for turns in questions
    ]
    story = tr("; a new question; ").join(
        ", ".join(f"{call['name']}({', '.join(call['args'].values())})" for call in calls)
        for calls in asked
    )
    story = tr("The calls were {story}.", story=story) + (
        tr(" The first one failed.") if outages else ""
    )
    ids = [call["id"] for message in messages for call in getattr(message, "tool_calls", [])]
    results = [message for message in messages if isinstance(message, ToolMessage)]
    require(
        len(ids) == sum(map(len, asked)),
        '{story} A message went missing from the conversation. Read request.state["messages"] '
        "without changing it.",
        story=story,
    )
    require(
        [result.tool_call_id for result in results] == ids,
        "{story} One got no result of its own. Return handler(request), or a ToolMessage with "
        'tool_call_id=request.tool_call["id"].',
        story=story,
    )
    words = {"ran": tr("ran"), "refused": tr("refused")}
    wanted = ", ".join(words[each] for each in expected.split(", "))
    outcomes = ", ".join(words["ran" if result.text in said else "refused"] for result in results)
    require(
        outcomes == wanted,
        "{story} Expected: {wanted}. Yours: {outcomes}. {advice}",
        story=story,
        wanted=wanted,
        outcomes=outcomes,
        advice=advice,
    )
    require(
        len(said) == expected.count("ran"),
        "{story} The tools ran {count} times, not {count2}. Call handler once for a call that "
        "you let through, and not at all for one that you refuse.",
        story=story,
        count=len(said),
        count2=expected.count("ran"),
    )
    for refusal in (result for result in results if result.text not in said):
        require(
            refusal.status == "error" and refusal.text.strip(),
            'The refusal has status {status!r} and text {text}. Give it status="error" and a '
            "sentence for the model.",
            status=refusal.status,
            text=brief(refusal.text),
        )


_MOUSE, _LAPTOP, _KEYBOARD = map(_call, ("mouse", "laptop", "keyboard"))


def _require_repeats_refused(middleware: Any, name: str, everywhere: str) -> None:
    """What 14.4 and 14.5 have in common: one question, and tools that work."""
    require(
        isinstance(middleware, AgentMiddleware),
        "{name} is not middleware. Is @wrap_tool_call on the line above def?",
        name=name,
    )
    first = tr("Return handler(request), and leave the last message, with this call, unsearched.")
    own_list = tr(
        'Only another conversation had made this call. Read request.state["messages"] instead of '
        "keeping a list of your own."
    )
    price = _call("mouse", "find_price")
    red = _call("mouse", colour="red")
    reordered = {**red, "args": dict(reversed(red["args"].items()))}
    cases: list[tuple[list[Any], str, str]] = [
        ([_MOUSE], "ran", first),
        ([_MOUSE], "ran", own_list),
        ([_MOUSE, _LAPTOP, red], "ran, ran, ran", tr('Compare the whole of "args" too.')),
        ([red, _MOUSE], "ran, ran", tr('Compare the whole of "args" too.')),
        ([_MOUSE, price], "ran, ran", tr('Compare "name" too.')),
        ([_LAPTOP, price, _MOUSE], "ran, ran, ran", tr("One earlier call must match in both.")),
        ([_MOUSE, _MOUSE, _MOUSE], "ran, refused, refused", everywhere),
        ([_LAPTOP, price, _KEYBOARD, price], "ran, ran, ran, refused", everywhere),
        (
            [[_LAPTOP, _MOUSE, _KEYBOARD], _MOUSE],
            "ran, ran, ran, refused",
            tr("The first three were in one message. Search all of a message's tool_calls."),
        ),
        (
            [_MOUSE | {"id": "call_1"}, _LAPTOP | {"id": "call_1"}, _MOUSE | {"id": "call_1"}],
            "ran, ran, refused",
            tr("Every call had the id call_1. An id is unique only in its reply."),
        ),
        (
            [[_MOUSE, _MOUSE]],
            "ran, ran",
            tr("Both were in one message, so neither has a result yet. Search earlier ones only."),
        ),
        (
            [_MOUSE, [_LAPTOP, _MOUSE, _KEYBOARD]],
            "ran, ran, refused, ran",
            tr("The last three were in one message. Judge request.tool_call alone."),
        ),
        ([red, reordered], "ran, refused", tr("Compare arguments as dicts, whatever their order.")),
    ]
    for turns, expected, advice in cases:
        _require_outcomes(middleware, [turns], expected, advice)
    told, _ = _fail(middleware, "check_stock", ZeroDivisionError("division by zero"))
    require(
        told is None,
        "The tool raised ZeroDivisionError, and you turned it into {told!r}. Let a call "
        "through as it is, with no try round handler.",
        told=told,
    )


@exercise(
    "14.4",
    "Refuse a repeated call",
    hints=[
        'Collect the tool_calls of each message in request.state["messages"][:-1] whose '
        'type is "ai".',
        'Compare "name" and "args" only. The "id" is different on every call.',
        'For a repeat, return ToolMessage("...", tool_call_id=request.tool_call["id"], '
        'status="error"). Otherwise return handler(request).',
    ],
)
def check_no_repeats(no_repeats: Any) -> None:
    advice = tr('Search all earlier calls, and ignore their "id".')
    _require_repeats_refused(no_repeats, "no_repeats", advice)


@exercise(
    "14.5",
    "When a repeat is right",
    hints=[
        "Walk through the conversation in order, and keep a list of the calls that worked. Empty "
        'it at a message of type "human", and at a reply that calls a tool outside READ_ONLY.',
        'At each "ai" message, make a dict from its calls\' ids to their names and arguments. '
        "Leave it empty if one of them is not in READ_ONLY.",
        'At each "tool" message that is not an error, add the call with its tool_call_id to the '
        "list. Refuse this call if it is in the list.",
    ],
)
def check_no_loops(no_loops: Any) -> None:
    every_success = tr(
        "Compare the name and arguments with every call that has worked since the question, "
        "even if a refusal came after it. A call's result is the ToolMessage whose tool_call_id "
        "is that call's id."
    )
    _require_repeats_refused(no_loops, "no_loops", every_success)
    latest = tr("Count all the calls since the customer's latest message, and no others.")
    by_id = tr("Count a call only if the ToolMessage with that call's id is not an error.")
    reused = tr("Every call had the id call_1. Match a result only with the reply just before it.")
    stale = tr("At any tool outside READ_ONLY, forget the calls so far. Never refuse such a tool.")
    beside = tr(
        "The delivery shared a reply with a count, so they ran at the same time. When a reply "
        "calls a tool outside READ_ONLY, refuse none of its calls, and remember none."
    )
    mouse, laptop = ({**call, "id": "call_1"} for call in (_MOUSE, _LAPTOP))
    one_failed = tr(
        "The first two were in one message, and only the piano failed. Judge each call by the "
        "ToolMessage with its id."
    )
    delivery, price, piano = (
        _call("mouse", "add_stock"),
        _call("mouse", "find_price"),
        _call("piano"),
    )
    sale = _call("mouse", "sell")
    cases: list[tuple[list[list[Any]], int, str, str]] = [
        ([[_MOUSE], [_MOUSE]], 0, "ran, ran", latest),
        ([[_LAPTOP], [_MOUSE], [_MOUSE, _MOUSE]], 0, "ran, ran, ran, refused", latest),
        ([[_MOUSE, _MOUSE, _MOUSE]], 1, "ran, ran, refused", by_id),
        ([[_MOUSE, _LAPTOP, _MOUSE]], 1, "ran, ran, ran", by_id),
        ([[_LAPTOP, _MOUSE, _MOUSE]], 1, "ran, ran, refused", by_id),
        ([[mouse, laptop, mouse, mouse]], 1, "ran, ran, ran, refused", reused),
        ([[[piano, _MOUSE], piano, _MOUSE]], 0, "ran, ran, ran, refused", one_failed),
        ([[[_MOUSE, piano], piano, _MOUSE]], 0, "ran, ran, ran, refused", one_failed),
        ([[price, delivery, price]], 0, "ran, ran, ran", stale),
        ([[_MOUSE, delivery, _MOUSE, _MOUSE]], 0, "ran, ran, ran, refused", stale),
        ([[_LAPTOP, delivery, delivery, _LAPTOP]], 0, "ran, ran, ran, ran", stale),
        ([[_MOUSE, sale, sale, _MOUSE]], 0, "ran, ran, ran, ran", stale),
        ([[[delivery, _MOUSE], _MOUSE, _MOUSE]], 0, "ran, ran, ran, refused", beside),
        ([[[_MOUSE, delivery, _LAPTOP], _MOUSE, _LAPTOP]], 0, "ran, ran, ran, ran, ran", beside),
        ([[_MOUSE, [_MOUSE, delivery]]], 0, "ran, ran, ran", beside),
    ]
    for questions, outages, expected, advice in cases:
        _require_outcomes(no_loops, questions, expected, advice, outages)
