"""Checks for 19 · Error clinic."""

from collections.abc import Callable
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolMessage
from langgraph.errors import GraphRecursionError
from pydantic import PydanticUserError

from utils.exercises.agent_probes import brief, count_stock, stock_call, stuck_model, texts
from utils.exercises.probes import require, require_tool
from utils.exercises.registry import NotAttempted, Wrong, exercise
from utils.models.scripted import ScriptedModel


@exercise(
    "19.1",
    "One error behind another",
    hints=[
        "Search this page for the words of each error. Both are in this section.",
        "name and description each need a type: name: str = ...",
        "Declare takings as a field as well, with a type and a default of 0.",
    ],
)
def one_behind_another(make_till: Callable[[], Any]) -> None:
    try:
        till = require_tool(make_till(), "amount")
    except PydanticUserError as error:
        if "Field 'name'" in str(error):
            raise NotAttempted from None
        raise
    require(till.name == "till", f"The tool is named {till.name!r}. Keep the name 'till'.")
    totals = [till.invoke({"amount": amount}) for amount in (500, 300, 1200)]
    require(
        totals == [500, 800, 2000],
        f"Sales of 500, 300 and 1200 gave {totals}, not [500, 800, 2000]. Keep a running total.",
    )
    first = make_till().invoke({"amount": 70})
    require(first == 70, f"A new till gave {first} for a sale of 70. Each needs its own total.")


@exercise(
    "19.2",
    "Code from an old tutorial",
    hints=[
        "Two faults are in this section: the prompt's keyword, and the thread.",
        'create_agent takes {"messages": [...]}, and returns the same shape.',
        'The answer is the .text of the last item of result["messages"].',
    ],
)
def old_tutorial(ask_agent: Callable[..., Any]) -> None:
    for question, answer in [("Any mice left?", "Seven."), ("마우스 있나요?", "We have 7.")]:
        model = ScriptedModel(turns=[stock_call(), answer])
        try:
            found = ask_agent(model, [count_stock], question)
        except TypeError as error:
            if "unexpected keyword argument 'prompt'" in str(error):
                raise NotAttempted from None
            raise
        require(model.requests, "The model that was passed in was never asked. Use that one.")
        sent = model.requests[0]
        require(
            texts(sent) == [question],
            f'For {question!r} the model was sent {texts(sent)}. Pass it under "messages".',
        )
        require(
            (sent[0].type, sent[0].text) == ("system", "Be brief."),
            'The model did not get the system prompt "Be brief.". Pass it as system_prompt.',
        )
        require(
            "7 in stock" in model.requests[-1][-1].text,
            "The model's tool call was not run. Give the tools to create_agent.",
        )
        require(
            found == answer,
            f"You returned {brief(found)}, not {answer!r}. Return the last message's text.",
        )
    try:
        ask_agent(stuck := stuck_model(), [count_stock], "Any mice left?")
    except GraphRecursionError:
        return
    require(len(stuck.requests) < 20, "A stuck model was asked 20 times. Keep recursion_limit.")


def _calls(*ids: str) -> AIMessage:
    return AIMessage("", tool_calls=[{**stock_call(), "id": call_id} for call_id in ids])


@exercise(
    "19.3",
    "Mend a conversation",
    hints=[
        "First collect the tool_call_id of every ToolMessage: those calls are answered.",
        "Copy the messages one by one. After each AIMessage, go through all of its tool_calls.",
        'For an id that is not answered, append ToolMessage("...", tool_call_id=that_id).',
    ],
)
def mend_a_conversation(mend: Callable[[list[BaseMessage]], Any]) -> None:
    ask, again = HumanMessage("Any mice?"), HumanMessage("Hello?")
    seven = ToolMessage("7", tool_call_id="a")
    cases: dict[str, list[BaseMessage]] = {
        "a call at the very end": [ask, _calls("a")],
        "a call followed by a question": [ask, _calls("a"), again],
        "three calls, the first one answered": [ask, _calls("a", "b", "c"), seven, again],
        "two broken turns": [ask, _calls("a"), again, _calls("b")],
        "nothing wrong": [ask, _calls("a"), seven, AIMessage("Seven.")],
    }
    for name, messages in cases.items():
        given, case = list(messages), f"In a conversation with {name},"
        found = mend(given)
        require(
            isinstance(found, list) and all(isinstance(item, BaseMessage) for item in found),
            f"{case} you returned {brief(found)}. Return a list of messages.",
        )
        require(given == messages, f"{case} the list you were given changed. Build a new one.")
        require(
            [item for item in found if item in messages] == messages,
            f"{case} a message was lost, changed or moved. Keep them all, in order.",
        )
        _require_pairs(found, case)


def _require_pairs(messages: list[BaseMessage], case: str) -> None:
    waiting: list[str] = []
    for message in [*messages, HumanMessage("The next question")]:
        if isinstance(message, ToolMessage):
            call_id = message.tool_call_id
            require(call_id in waiting, f"{case} call {call_id!r} got a result it did not need.")
            require(message.content, f"{case} the result of {call_id!r} is empty. Say why.")
            waiting.remove(call_id)
        elif waiting:
            raise Wrong(f"{case} call {waiting[0]!r} has no result straight after it.")
        else:
            waiting = [call["id"] for call in getattr(message, "tool_calls", [])]
