"""Checks for 19 · Error clinic."""

import copy
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolMessage
from langchain_core.tools import tool
from langgraph.config import get_config
from langgraph.constants import CONFIG_KEY_CHECKPOINTER
from langgraph.errors import GraphRecursionError
from pydantic import PydanticUserError

from utils.exercises.registry import NotAttempted, Wrong, exercise
from utils.messages import tr

from .agent_probes import BlockModel, brief, count_stock, stock_call, stuck_model, texts
from .probes import require, require_tool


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
            raise NotAttempted(
                "make_till() still raises this: {message}", message=error.message
            ) from None
        raise
    require(
        till.name == "till", "The tool is named {name!r}. Keep the name 'till'.", name=till.name
    )
    totals = [till.invoke({"amount": amount}) for amount in (500, 300, 1200)]
    require(
        totals == [500, 800, 2000],
        "Sales of 500, 300 and 1200 gave {totals}, not [500, 800, 2000]. Keep a running total.",
        totals=totals,
    )
    first = make_till().invoke({"amount": 70})
    require(
        first == 70,
        "A new till gave {first} for a sale of 70. Each needs its own total.",
        first=first,
    )
    later = till.invoke({"amount": 500})
    require(
        later == 2500,
        "A till held 2000, and a second till was made. A sale of 500 on the first then gave "
        "{later}, not 2500. Keep each till's total in a field of its own.",
        later=later,
    )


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
    checkpointers = []

    @tool
    def find_shelf() -> str:
        """Find where the mice are kept."""
        checkpointers.append(get_config()["configurable"].get(CONFIG_KEY_CHECKPOINTER))
        return "shelf B4"

    shelf_call = {"name": "find_shelf"}
    for question, calls, answer in [
        ("Any mice left?", [stock_call()], "Seven."),
        ("마우스 있나요?", [stock_call(), shelf_call, stock_call()], "We have 7."),
    ]:
        model = BlockModel(turns=[*calls, answer])
        try:
            found = ask_agent(model, [count_stock, find_shelf], question)
        except TypeError as error:
            if "unexpected keyword argument 'prompt'" in str(error):
                raise NotAttempted(
                    "Your code still raises TypeError: {error}", error=error
                ) from None
            raise
        except GraphRecursionError:
            raise Wrong(
                "A run with {count} tool calls ran out of steps. Keep recursion_limit at 9.",
                count=len(calls),
            ) from None
        require(model.requests, "The model that was passed in was never asked. Use that one.")
        sent = model.requests[0]
        require(
            texts(sent) == [question],
            "For {question!r} the model was sent {sent}. Send the question from your text "
            'parameter, and nothing else, under "messages".',
            question=question,
            sent=texts(sent),
        )
        require(
            sent[-1].type == "human",
            'The question was sent as a message of type {kind!r}. Give it the role "user".',
            kind=sent[-1].type,
        )
        require(
            (sent[0].type, sent[0].text) == ("system", "Be brief."),
            'The model did not get the system prompt "Be brief.". Pass it as system_prompt.',
        )
        results = [message for message in model.requests[-1] if isinstance(message, ToolMessage)]
        require(
            len(results) == len(calls) and all(result.status != "error" for result in results),
            "A tool call was not run. Give create_agent the tools that are passed in.",
        )
        require(
            not isinstance(found, list),
            "You returned {found}. A reply's content may be a list of blocks, so return its .text.",
            found=brief(found),
        )
        require(
            found == answer,
            "You returned {found}, not {answer!r}. Return the last message's text.",
            found=brief(found),
            answer=answer,
        )
    require(all(checkpointers), "The agent has no checkpointer. Keep it, and give it a thread_id.")
    stuck = stuck_model()
    with suppress(GraphRecursionError):
        ask_agent(stuck, [count_stock], "Any mice left?")
    require(
        len(stuck.requests) <= 5,
        "A stuck model was asked {count} times. Keep recursion_limit at 9, beside "
        '"configurable" in the config, and not inside it.',
        count=len(stuck.requests),
    )


def _calls(*ids: str) -> AIMessage:
    return AIMessage("", tool_calls=[{**stock_call(), "id": call_id} for call_id in ids])


@exercise(
    "19.3",
    "Mend a conversation",
    hints=[
        "A call is answered if one of the ToolMessages that follow it has its id as tool_call_id.",
        "Copy the messages one by one. After each AIMessage, go through all of its tool_calls.",
        'For an id that is not answered, append ToolMessage("...", tool_call_id=that_id, '
        'status="error").',
    ],
)
def mend_a_conversation(mend: Callable[[list[BaseMessage]], Any]) -> None:
    ask, again = HumanMessage("Any mice?"), HumanMessage("Hello?")
    seven = ToolMessage("7", tool_call_id="a")
    cases: dict[str, list[BaseMessage]] = {
        tr("a call at the very end"): [ask, _calls("a")],
        tr("a call followed by a question"): [ask, _calls("a"), again],
        tr("three calls, the first one answered"): [ask, _calls("a", "b", "c"), seven, again],
        tr("three calls, the second one answered"): [ask, _calls("b", "a", "c"), seven],
        tr("a call followed by an answer"): [ask, _calls("a"), AIMessage("Sorry."), ask],
        tr("a call followed by a system message"): [ask, _calls("a"), SystemMessage("Be brief.")],
        tr("two replies in a row with one id, the second one answered"): [
            ask,
            _calls("a"),
            _calls("a"),
            seven,
        ],
        tr("a broken turn before a sound one"): [ask, _calls("b"), again, _calls("a"), seven],
        tr("two calls, both answered"): [
            ask,
            _calls("a", "b"),
            seven,
            ToolMessage("8", tool_call_id="b"),
        ],
        tr("no messages"): [],
        tr("two broken turns"): [ask, _calls("a"), again, _calls("b")],
        tr("three broken turns, each with text beside its call"): [
            message
            for call_id in ("call_1", "call_12", "call_2")
            for message in (ask, _calls(call_id).model_copy(update={"content": "Let me see."}))
        ],
        tr("two equal questions and a sound turn before a broken one"): [
            ask,
            _calls("call_12"),
            ToolMessage("Down.", tool_call_id="call_12", status="error"),
            ask,
            _calls("call_1"),
        ],
        tr("one id in three turns, of which only the second has its result"): [
            *(ask, _calls("a")),
            *(again, _calls("a"), seven),
            *(again, _calls("a")),
        ],
        tr("nothing wrong"): [
            SystemMessage("Be brief."),
            ask,
            _calls("a"),
            seven,
            AIMessage("Seven."),
        ],
    }
    for name, messages in cases.items():
        given, case = copy.deepcopy(messages), tr("In a conversation with {name},", name=name)
        found = mend(given)
        require(
            isinstance(found, list) and all(isinstance(item, BaseMessage) for item in found),
            "{case} you returned {found}. Return a list of messages.",
            case=case,
            found=brief(found),
        )
        require(
            given == messages and found is not given,
            "{case} you changed or returned the list that you were given. Build a new one, "
            "and leave the messages as they are.",
            case=case,
        )
        require(
            [item for item in found if item in messages] == messages,
            "{case} a message was lost, changed or moved. Keep them all, in order.",
            case=case,
        )
        require(
            all(item in messages or isinstance(item, ToolMessage) for item in found),
            "{case} you added a message that is not a ToolMessage.",
            case=case,
        )
        _require_pairs(found, case)
        for added in (item for item in found if item not in messages):
            require(
                any(map(str.isalpha, added.text)) and added.text != "None",
                "{case} you added the result {text!r}. Say in words that the tool did not finish.",
                case=case,
                text=str(added.text),
            )
            require(
                added.status == "error",
                '{case} the result that you added counts as a success. Give it status="error".',
                case=case,
            )


def _require_pairs(messages: list[BaseMessage], case: str) -> None:
    waiting: list[str] = []
    for message in [*messages, HumanMessage("The next question")]:
        if isinstance(message, ToolMessage):
            call_id = message.tool_call_id
            require(
                call_id in waiting,
                "{case} call {call_id!r} got a result it did not need.",
                case=case,
                call_id=call_id,
            )
            require(
                message.content,
                "{case} the result of {call_id!r} is empty. Say why.",
                case=case,
                call_id=call_id,
            )
            waiting.remove(call_id)
        elif waiting:
            raise Wrong(
                "{case} call {waiting!r} has no result straight after it.",
                case=case,
                waiting=waiting[0],
            )
        else:
            waiting = [call["id"] for call in getattr(message, "tool_calls", [])]
