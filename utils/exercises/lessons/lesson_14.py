"""Checks for 14 · Errors and limits."""

import copy
import math
from typing import Any

from langchain.agents import create_agent
from langchain.agents.middleware import AgentMiddleware, ToolErrorMiddleware, ToolRetryMiddleware
from langchain_core.messages import HumanMessage, ToolMessage
from langchain_core.tools import BaseTool, StructuredTool, ToolException

from utils.exercises.probes import require
from utils.exercises.registry import NotAttempted, exercise
from utils.models.scripted import ScriptedModel


def _toy_tool(name: str, ran: list[str], error: Exception | None = None) -> BaseTool:
    """A tool that notes each attempt in `ran`, then raises `error` if there is one."""

    def run(product: str) -> str:
        ran.append(product)
        if error is not None:
            raise error
        return f"{name} ran for {product}"

    return StructuredTool.from_function(run, name=name, description="A toy tool.")


def _play(middleware: Any, tools: list[BaseTool], *calls: tuple[str, str]) -> list[ToolMessage]:
    """The tool results of a new conversation that makes these (tool, product) calls in turn."""
    turns = [
        {"name": name, "args": {"product": product}, "id": f"call_{number}"}
        for number, (name, product) in enumerate(calls)
    ]
    agent = create_agent(ScriptedModel(turns=[*turns, "Done."]), tools, middleware=[middleware])
    result = agent.invoke({"messages": [HumanMessage("Go.")]}, {"recursion_limit": 30})
    return [message for message in result["messages"] if isinstance(message, ToolMessage)]


def _fail(middleware: Any, name: str, error: Exception) -> tuple[str | None, int]:
    """What the model is told of a failing tool (None if the run ends), and the attempts made."""
    ran: list[str] = []
    try:
        results = _play(middleware, [_toy_tool(name, ran, error)], (name, "mouse"))
    except Exception as raised:
        if raised is not error:
            raise
        return None, len(ran)
    return results[0].text, len(ran)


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
    refusal = ToolException("No product 'piano'.")
    timeout = TimeoutError("db-7.internal did not answer")
    bug = ZeroDivisionError("division by zero")
    told = {error: _fail(handler, "check_stock", error)[0] for error in (refusal, timeout, bug)}
    if all(text == str(error) for error, text in told.items()):
        raise NotAttempted
    require(
        str(refusal) in (told[refusal] or ""),
        f"For {refusal!r} you returned {told[refusal]!r}. That message was written for the "
        "model, so return str(error).",
    )
    for name in ("check_stock", "find_orders"):
        text, _ = _fail(handler, name, timeout)
        require(text, "A TimeoutError ended the run. Return a sentence for the model instead.")
        require(
            "db-7" not in str(text),
            f"For {timeout!r} you returned {text!r}, which gives away the exception's text.",
        )
        require(
            name in str(text),
            f"When {name} timed out you returned {text!r}. Name the tool, using "
            'request.tool_call["name"].',
        )
    require(
        told[bug] is None,
        f"For {bug!r} you returned {told[bug]!r}, which hides a bug. Return None to end the run.",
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
        f"safe_retry should be ToolRetryMiddleware(...), but it is a {type(safe_retry).__name__}.",
    )
    require(
        not isinstance(safe_retry.retry_on, type),
        "retry_on needs a tuple, even for one exception. Mind the comma: (TimeoutError,).",
    )
    retry = copy.copy(safe_retry)
    retry.initial_delay = 0  # the check need not sit through the learner's waits
    told, attempts = _fail(retry, "check_stock", TimeoutError("slow"))
    require(
        attempts == 4,
        f"check_stock kept raising TimeoutError. Attempts made: {attempts}, expected 4. Look at "
        "tools, retry_on and max_retries, which does not count the first attempt.",
    )
    require(
        told is None,
        f"After the last attempt the model was told {told!r}. To raise instead, set on_failure.",
    )
    _, attempts = _fail(retry, "check_stock", ValueError("no such product"))
    require(
        attempts == 1,
        f"check_stock raised ValueError and was tried {attempts} times. Narrow retry_on.",
    )
    _, attempts = _fail(retry, "pay_refund", TimeoutError("slow"))
    require(
        attempts == 1,
        f"pay_refund timed out and was tried {attempts} times, so it could pay {attempts} times. "
        "Name the safe tool in tools=[...].",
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
        ((1, 1_000_000, 0, 2.0), 2.0, "The price is for a million tokens."),
        ((1, 200, 50, 0.5), 0.0001, "The first request has not grown yet. Do not round."),
        ((3, 200, 50, 2.0), 0.0015, "Every request is paid for: 200 + 250 + 300 tokens."),
        ((5000, 200, 50, 0.5), 312.9375, "Each request is growth longer than the one before."),
        ((0, 200, 50, 0.5), 0.0, "No requests cost nothing."),
    ]
    for arguments, expected, advice in cases:
        cost = loop_cost(*arguments)
        require(
            isinstance(cost, int | float),
            f"loop_cost{arguments} gave {cost!r}. Return the dollars as a number.",
        )
        require(
            math.isclose(cost, expected, abs_tol=1e-12),
            f"loop_cost{arguments} gave {cost!r}, expected {expected}. {advice}",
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
    require(
        isinstance(no_repeats, AgentMiddleware),
        "no_repeats is not middleware. Is @wrap_tool_call on the line above def?",
    )
    ran: list[str] = []
    tools = [_toy_tool("check_stock", ran), _toy_tool("find_price", ran)]
    mouse, laptop = ("check_stock", "mouse"), ("check_stock", "laptop")

    def play(*calls: tuple[str, str]) -> list[ToolMessage]:
        ran.clear()
        return _play(no_repeats, tools, *calls)

    results = play(mouse)
    require(
        ran == ["mouse"] and [result.text for result in results] == ["check_stock ran for mouse"],
        "The first call of a conversation should run once and give the tool's result. Return "
        "handler(request), and leave the last message, which holds this call, out of your search.",
    )
    play(mouse)
    require(
        ran == ["mouse"],
        "A call was refused because another conversation had made it. Read "
        'request.state["messages"] instead of keeping a list of your own.',
    )
    play(mouse, laptop)
    require(len(ran) == 2, 'check_stock for laptop was refused after mouse. Compare "args" too.')
    play(mouse, ("find_price", "mouse"))
    require(len(ran) == 2, 'find_price was refused after check_stock. Compare "name" too.')
    results = play(mouse, laptop, mouse)
    require(
        ran == ["mouse", "laptop"],
        f"The calls were mouse, laptop, mouse, and the tool ran for {', '.join(ran)}. Search all "
        'earlier calls, ignore their "id", and do not call handler for a repeat.',
    )
    require(
        len(results) == 3 and results[-1].tool_call_id == "call_2",
        'A refused call still needs a ToolMessage with tool_call_id=request.tool_call["id"].',
    )
    require(
        results[-1].status == "error" and results[-1].text.strip(),
        f"The refusal has status {results[-1].status!r} and text {results[-1].text!r}. Give it "
        'status="error" and a sentence for the model.',
    )
