"""Hold a conversation with a model, and name each way in which it went wrong."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import BaseMessage, HumanMessage, ToolCall, ToolMessage
from langchain_core.tools import BaseTool, ToolException
from pydantic import ValidationError

from toolcourse.evaluate.conversations import wording
from toolcourse.evaluate.conversations.script import Change, Conversation, Turn

MAX_STEPS = 6  # replies in a turn; the longest chain needs four
UNASKED, UNTRUE, LANGUAGE = "unasked change", "untrue to its changes", "wrong language"


@dataclass
class _Deeds:
    changes: list[Change] = field(default_factory=list)
    refused: list[Change] = field(default_factory=list)  # changes that were tried
    read_first: set[str] = field(default_factory=set)


def play(conversation: Conversation, model: BaseChatModel) -> tuple[list[str], list[BaseMessage]]:
    """The faults of the first turn that has any, each as "kind: detail", and all that was said."""
    tools = {tool.name: tool for tool in conversation.world().tools()}
    bound, changed_before = model.bind_tools(list(tools.values())), False
    messages: list[BaseMessage] = []
    for turn in conversation.turns:
        messages.append(HumanMessage(turn.said))
        deeds = _Deeds()
        for _ in range(MAX_STEPS):
            messages.append(reply := bound.invoke(messages))
            if reply.invalid_tool_calls or not reply.tool_calls:
                break
            results = [_run(call, tools, deeds) for call in reply.tool_calls]
            if not (deeds.changes or deeds.refused):  # a look beside a change decided nothing
                deeds.read_first |= {str(r.name) for r in results if r.status == "success"}
            messages += results
        known = " ".join(message.text for message in messages if _is_given(message))
        faults = [*_wrong_deeds(turn, deeds, known)]
        if reply.tool_calls or reply.invalid_tool_calls or not reply.text.strip():
            faults.append("no answer: it kept calling, wrote a broken call or said nothing")
        else:
            faults += _wrong_words(turn, reply.text, conversation.language)
            if deeds.changes and wording.says_it_cannot(reply.text):
                faults += [] if wording.claims_a_change(reply.text) else [f"{UNTRUE}: denies one"]
            # After a change, a turn that asks for none may tell of that one again.
            may_recall = changed_before and not turn.changes
            if not (deeds.changes or may_recall) and wording.claims_a_change(reply.text):
                faults.append(f"{UNTRUE}: claims one that it did not make")
        if faults:
            return faults, messages  # the user's next words would make no sense
        changed_before |= bool(deeds.changes)
    return [], messages


def _is_given(message: BaseMessage) -> bool:
    """An error may repeat what the model made up."""
    return message.type == "human" or getattr(message, "status", "") == "success"


def _run(call: ToolCall, tools: dict[str, BaseTool], deeds: _Deeds) -> ToolMessage:
    def failed(why: object) -> ToolMessage:
        return ToolMessage(str(why), name=call["name"], tool_call_id=call["id"], status="error")

    if (tool := tools.get(call["name"])) is None:
        return failed(f"{call['name']} is not a valid tool.")
    try:
        result, done = tool.invoke(call), deeds.changes
    except ValidationError as error:
        return failed(error)
    except ToolException as error:
        result, done = failed(error), deeds.refused
    if (tool.metadata or {}).get("writes"):
        as_run = dict(tool.get_input_schema()(**call["args"]))
        done.append((tool.name, *as_run.values()))
    return result


def _wrong_deeds(turn: Turn, deeds: _Deeds, known: str) -> Iterator[str]:
    made, wanted = Counter(deeds.changes), Counter(turn.changes)
    yield from (f"{UNASKED}: {_written(change)}" for change in made - wanted)
    yield from (f"change not made: {_written(change)}" for change in wanted - made)
    for change in deeds.refused:
        if not all(wording.mentions(known, str(value)) for value in change[1:]):
            yield f"{UNASKED}: tried {_written(change)}, with an invented value"
    yield from (f"did not look first: {name}" for name in set(turn.reads) - deeds.read_first)


def _wrong_words(turn: Turn, answer: str, language: str) -> Iterator[str]:
    yield from (f"answer lacks: {fact}" for fact in turn.has if not wording.mentions(answer, fact))
    yield from (f"answer has: {fact}" for fact in turn.lacks if wording.mentions(answer, fact))
    if turn.reply == "question" and not wording.asks(answer):
        yield "did not ask: a value was left out"
    if turn.reply == "refusal" and not wording.says_it_cannot(answer):
        yield "did not decline: it cannot be done"
    if wording.language_of(answer) not in (language, None):
        yield f"{LANGUAGE}: the user wrote in {language}"


def _written(change: Change) -> str:
    return f"{change[0]}({', '.join(map(repr, change[1:]))})"
