"""Read messages and agents' results as the steps of a conversation. Ids are left out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, is_dataclass
from typing import Any, Literal

from langchain_core.messages import (
    AIMessage,
    BaseMessage,
    FunctionMessage,
    HumanMessage,
    SystemMessage,
    ToolMessage,
    convert_to_messages,
)

from utils.display.layout import as_json, as_text
from utils.messages import tr
from utils.settings import CourseError

# Content blocks that `.text` or `.tool_calls` already carries.
_SHOWN_ELSEWHERE = {"text", "tool_use", "tool_call", "tool_call_chunk", "function_call"}


@dataclass(frozen=True)
class Step:
    kind: Literal["note", "thought", "question", "call", "result", "error", "answer", "pause"]
    label: str
    text: str
    model: str = ""


def message_steps(messages: Sequence[Any]) -> list[Step]:
    try:
        converted = convert_to_messages(messages)
    except (ValueError, KeyError, TypeError, NotImplementedError) as error:
        raise CourseError(
            tr(
                "show() could not read these as messages: {reason} "
                'A message looks like ("user", "Hello").',
                reason=str(error).splitlines()[0],
            )
        ) from None
    steps: list[Step] = []
    numbers: dict[str | None, str] = {}  # call id -> the number that pairs it with its result
    for message in converted:
        if isinstance(message, AIMessage):
            steps.extend(_reply_steps(message, numbers))
        elif isinstance(message, ToolMessage):
            which = numbers.get(message.tool_call_id, _named(message))
            if message.status == "error":
                steps.append(Step("error", tr("Tool error") + which, _content(message)))
            else:
                steps.append(Step("result", tr("Tool result") + which, _content(message)))
        elif isinstance(message, FunctionMessage):
            steps.append(Step("result", tr("Tool result"), _content(message)))
        elif isinstance(message, HumanMessage):
            steps.append(Step("question", tr("Question") + _named(message), _content(message)))
        else:
            role = "system" if isinstance(message, SystemMessage) else message.type
            label = getattr(message, "role", role).title()
            steps.append(
                Step("note", tr("System") if label == "System" else label, _content(message))
            )
    return steps


def state_steps(state: Mapping[str, Any]) -> list[Step]:
    messages = state.get("messages", [])
    steps = message_steps(messages if isinstance(messages, list) else [messages])
    if (structured := state.get("structured_response")) is not None:
        fields = vars(structured) if is_dataclass(structured) else structured
        steps.append(Step("result", tr("Structured response"), as_text(fields)))
    for pending in state.get("__interrupt__", ()):
        steps.append(Step("pause", tr("Paused"), _waiting_for(getattr(pending, "value", pending))))
    return steps


def executor_steps(result: Mapping[str, Any]) -> list[Step]:
    """An AgentExecutor keeps neither a tool's status nor the name of the model that answered."""
    steps = message_steps(result.get("chat_history") or [])
    if "input" in result:
        steps.append(Step("question", tr("Question"), as_text(result["input"])))
    last_reply = None
    for action, observation in result.get("intermediate_steps", ()):
        log = getattr(action, "message_log", ())
        if log and log[-1] is not last_reply:  # parallel calls share one reply
            steps.extend(_thought(last_reply := log[-1]))
        call = _call(action.tool, action.tool_input)
        steps.append(Step("call", tr("Tool call"), call, _model(log[-1]) if log else ""))
        steps.append(Step("result", tr("Tool result"), _text_of(observation)))
    return [*steps, Step("answer", tr("Answer"), _text_of(result["output"]))]


def _reply_steps(reply: AIMessage, numbers: dict[str | None, str]) -> Iterator[Step]:
    model, text = _model(reply), _content(reply)
    calls: list[Mapping[str, Any]] = [*reply.tool_calls, *reply.invalid_tool_calls]
    if legacy := reply.additional_kwargs.get("function_call"):
        calls = calls or [{"name": legacy.get("name"), "args": legacy.get("arguments")}]
    yield from _thought(reply)
    if not calls:
        yield Step("answer", tr("Answer") + _named(reply), text, model)
    elif text:
        yield Step("note", tr("Model says") + _named(reply), text, model)
    for position, call in enumerate(calls, start=1):
        number = numbers[call.get("id")] = f" {position}" if len(calls) > 1 else ""
        written = _call(call["name"], call["args"])
        if call.get("type") == "invalid_tool_call":
            yield Step("error", tr("Invalid tool call") + number, written, model)
        else:
            yield Step("call", tr("Tool call") + number, written, model)


def _thought(reply: BaseMessage) -> Iterator[Step]:
    if thought := reply.additional_kwargs.get("reasoning_content"):
        yield Step("thought", tr("Thought"), str(thought))


def _call(name: str | None, arguments: Any) -> str:
    if isinstance(arguments, Mapping):
        arguments = ", ".join(f"{key}={as_json(value)}" for key, value in arguments.items())
    return f"{name or '?'}({arguments or ''})"


def _waiting_for(value: Any) -> str:
    """An interrupt's value. LangChain's approval middleware has a shape of its own."""
    try:
        return "\n".join(
            tr(
                "{call} waits for a decision: {choices}",
                call=_call(action["name"], action["args"]),
                choices=", ".join(review["allowed_decisions"]),
            )
            for action, review in zip(
                value["action_requests"], value["review_configs"], strict=True
            )
        )
    except (KeyError, TypeError, ValueError):
        return as_text(value)


def _content(message: BaseMessage) -> str:
    blocks = [message.content] if isinstance(message.content, str) else message.content
    text = "\n".join(filter(None, map(_block_text, blocks))).strip()
    return text or message.additional_kwargs.get("refusal") or ""


def _text_of(value: Any) -> str:
    """What an AgentExecutor kept: text, a provider's content blocks, or a tool's own value."""
    if isinstance(value, list) and any(
        isinstance(item, dict) and item.get("type") == "text" for item in value
    ):
        return "\n".join(filter(None, map(_block_text, value))).strip()
    return as_text(value).strip()


def _block_text(block: Any) -> str:
    if not (isinstance(block, dict) and "type" in block):
        return as_text(block)
    if block["type"] in _SHOWN_ELSEWHERE:
        return str(block.get("text", ""))
    thought = block.get("thinking") or block.get("reasoning")
    return f"[thinking: {thought}]" if thought else f"[{block['type']}]"


def _named(message: BaseMessage) -> str:
    return f" ({message.name})" if message.name else ""


def _model(message: BaseMessage) -> str:
    metadata = message.response_metadata
    return str(metadata.get("model_name") or metadata.get("model") or "")
