"""Checks for 04 · Letting a model call tools."""

from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, ToolMessage
from langchain_core.tools import tool
from pydantic import ValidationError

from utils.exercises.agent_probes import (
    WatchedModel,
    brief,
    count_stock,
    require_tools_offered,
    stock_call,
)
from utils.exercises.probes import require
from utils.exercises.registry import NotAttempted, Wrong, exercise


@tool
def double(number: int) -> int:
    """Double a whole number."""
    return number * 2


@exercise(
    "04.1",
    "Return to sender",
    hints=[
        "Two calls in one reply can have the same name. What tells them apart?",
        "Look at the keys of a call in the output of reply.tool_calls.",
    ],
)
def return_to_sender(answer_call: Any) -> None:
    for some_tool, call, result in [
        (count_stock, _call("count_stock", "call_a1", product="mouse"), "mouse: 7 in stock"),
        (double, _call("double", "call_b2", number=21), "42"),
    ]:
        message = answer_call(call, some_tool)
        if isinstance(message, ToolMessage) and message.tool_call_id == call["name"]:
            raise NotAttempted
        _require_result(message, call, result)


@exercise(
    "04.2",
    "When the model gets it wrong",
    hints=[
        "Build tools_by_name as run_agent does, and test whether the call's name is in it.",
        'A failure is ToolMessage("what went wrong", tool_call_id=call["id"], status="error").',
        "Put the invoke inside try, and use except ValidationError as error with str(error).",
    ],
)
def when_the_model_gets_it_wrong(run_safely: Any) -> None:
    tools = [count_stock, double]
    for call, result in [
        (_call("count_stock", "call_a1", product="mouse"), "mouse: 7 in stock"),
        (_call("double", "call_b2", number=21), "42"),
    ]:
        _require_result(run_safely(call, tools), call, result)
    for call, words, advice in [
        (
            _call("triple", "call_c3", number=2),
            ["count_stock", "double"],
            "List the names of the tools that exist, so that the model can pick one.",
        ),
        (
            _call("double", "call_d4", number="many"),
            ["valid integer"],
            "Pass on str(error), so that the model can see what to change.",
        ),
    ]:
        try:
            message = run_safely(call, tools)
        except ValidationError:
            raise Wrong(f"For {call} the ValidationError escaped. Catch it with except.") from None
        _require_answers(message, call)
        require(message.status == "error", f'The message for {call} needs status="error".')
        require(
            all(word in message.text for word in words),
            f"The message for {call} says {brief(message.content)}. {advice}",
        )


@exercise(
    "04.3",
    "Always end with an answer",
    hints=[
        "Start from run_agent, with for _ in range(rounds). Return reply.text, not the messages.",
        "In each round, add the reply to the list first, then one ToolMessage for each call.",
        'After the loop, invoke model.bind_tools(tools, tool_choice="none") on the whole list.',
    ],
)
def always_end_with_an_answer(answer_within: Any) -> None:
    doubling = {"name": "double", "args": {"number": 21}}
    for calls, rounds, story in [
        ([], 2, "the model answered at once"),
        ([[stock_call(), doubling]], 3, "the model made two calls in one reply, then answered"),
        ([[stock_call()], [doubling]], 2, "the model made a call in both rounds"),
        ([[doubling]], 1, "the model made a call in the only round"),
    ]:
        when = f"With rounds={rounds}, {story}"
        model = WatchedModel(turns=[*calls, "Seven are left.", *["That was one too many."] * 5])
        got = answer_within(model, [count_stock, double], "How many are left?", rounds)
        require_tools_offered(model, "Use bind_tools, and keep what it returns.")
        for earlier, request in enumerate(model.requests[: len(calls) + 1]):
            _require_conversation(request, earlier, when)
        require(
            len(model.requests) == len(calls) + 1,
            f"{when}. That takes {len(calls) + 1} request(s), and you sent {len(model.requests)}. "
            "Stop at the first reply with no calls, or ask once more after the last round.",
        )
        for number, options in enumerate(model.options, start=1):
            forbidden = options.get("tool_choice") == "none" or not options.get("tools")
            require(
                forbidden == (number > rounds),
                f"{when}. Request {number} {'forbade' if forbidden else 'allowed'} tool calls. "
                'Use tool_choice="none" for the request after the last round, and only then.',
            )
        require(
            got == "Seven are left.",
            f"{when}. You returned {brief(got)}. Return the text of the last reply.",
        )


def _call(name: str, call_id: str, **arguments: Any) -> dict[str, Any]:
    return {"name": name, "args": arguments, "id": call_id, "type": "tool_call"}


def _require_answers(message: Any, call: dict[str, Any]) -> None:
    require(
        isinstance(message, ToolMessage),
        f"For {call} you returned {brief(message)}, which is not a ToolMessage.",
    )
    require(
        message.tool_call_id == call["id"],
        f"For {call} the tool_call_id is {message.tool_call_id!r}. Take it from the call's id.",
    )


def _require_result(message: Any, call: dict[str, Any], result: str) -> None:
    _require_answers(message, call)
    require(
        message.content == result,
        f"For {call} the message holds {brief(message.content)}, not the tool's result {result!r}. "
        "Run the tool that the call names, on the call's args.",
    )
    require(message.status == "success", f"{call} is a good call, so do not mark it as an error.")


def _require_conversation(request: list[BaseMessage], earlier_replies: int, when: str) -> None:
    """A request must hold the question, then each earlier reply with its results behind it."""
    where = f"{when}. Request {earlier_replies + 1}"
    require(
        any(message.text == "How many are left?" for message in request),
        f"{where} does not hold the question. Send the whole conversation every time.",
    )
    replies = [(at, each) for at, each in enumerate(request) if isinstance(each, AIMessage)]
    require(
        len(replies) == earlier_replies,
        f"{where} holds {len(replies)} of the model's replies, not {earlier_replies}. "
        "Add each reply to the list once, before its results.",
    )
    for at, reply in replies:
        behind = request[at + 1 :][: len(reply.tool_calls)]
        results = {each.tool_call_id: each.text for each in behind if isinstance(each, ToolMessage)}
        for call in reply.tool_calls:
            expected = "42" if call["name"] == "double" else "mouse: 7 in stock"
            require(
                results.get(call["id"] or "") == expected,
                f"{where} has no result for the call to {call['name']}. Straight after a reply, "
                "add a ToolMessage for every one of its calls, with that call's id and result.",
            )
