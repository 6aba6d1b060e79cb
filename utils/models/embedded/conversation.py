"""A chat request, sorted into the parts that a small model is shown."""

import json
from dataclasses import dataclass, field
from typing import Any

from utils.models.exchange import Json, Refused


@dataclass
class Call:
    name: str
    arguments: Any
    result: str = field(default="", compare=False)


@dataclass
class Turn:
    """One message from the user, the calls that it led to, and the answer if there is one."""

    question: str
    calls: list[Call] = field(default_factory=list)
    answer: str = ""


@dataclass
class Conversation:
    system: str
    earlier: list[Turn]
    now: Turn


def modernise(request: Json) -> Json:
    """The request with legacy `functions` as tools, and a named tool as the only, required one."""
    modern = dict(request)
    if "functions" in modern:
        modern["tools"] = [{"type": "function", "function": f} for f in modern.pop("functions")]
        choice = modern.pop("function_call", "auto")
        modern["tool_choice"] = {"function": choice} if isinstance(choice, dict) else choice
        modern["parallel_tool_calls"] = False
    if isinstance(choice := modern.get("tool_choice"), dict):
        name = choice["function"]["name"]
        modern["tools"] = [tool for tool in modern["tools"] if tool["function"]["name"] == name]
        modern |= {"tool_choice": "required", "parallel_tool_calls": False}
    modern["messages"] = [_modern_message(message) for message in modern["messages"]]
    return modern


def read_conversation(messages: list[Json]) -> Conversation:
    system: list[str] = []
    turns: list[Turn] = []
    calls: dict[str, Call] = {}
    for message in messages:
        role, text = message["role"], _text(message.get("content"))
        if role in ("system", "developer"):
            system.append(text)
        elif role == "user":
            turns.append(Turn(text))
        elif role == "tool":
            calls.get(message["tool_call_id"], Call("", {})).result = text
        else:
            turns = turns or [Turn("")]
            for call in message.get("tool_calls") or []:
                calls[call["id"]] = Call(call["function"]["name"], _arguments(call["function"]))
                turns[-1].calls.append(calls[call["id"]])
            turns[-1].answer = "\n".join(filter(None, [turns[-1].answer, text]))
    if not turns:  # a prompt that is all system message is itself the question
        return Conversation("", [], Turn("\n".join(system)))
    return Conversation("\n".join(system), turns[:-1], turns[-1])


def _modern_message(message: Json) -> Json:
    if call := message.get("function_call"):
        tool_call = {"id": call["name"], "type": "function", "function": call}
        return {"role": "assistant", "content": message.get("content"), "tool_calls": [tool_call]}
    if message["role"] == "function":
        return {"role": "tool", "tool_call_id": message["name"], "content": message["content"]}
    return message


def _text(content: str | list[Any] | None) -> str:
    if not isinstance(content, list):
        return content or ""
    if any(isinstance(block, dict) and "text" not in block for block in content):
        raise Refused("The embedded model reads only text, not images, sound or files.")
    return "\n".join(block["text"] if isinstance(block, dict) else block for block in content)


def _arguments(function: Json) -> Any:
    try:
        return json.loads(function["arguments"])
    except ValueError:
        return function["arguments"]
