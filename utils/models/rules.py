"""Refuse what OpenAI refuses, so that code that works here works there.

The messages keep the phrases that learners will search for, OpenAI's spelling included.
"""

import re

from utils.models.exchange import Json, Refused

_NAME = "^[a-zA-Z0-9_-]{1,64}$"
MAX_TOOLS = 128


def check_request(request: Json) -> None:
    if not request.get("messages"):
        raise Refused(
            "Invalid 'messages': empty array. An agent's input is {'messages': [...]}.",
            "messages",
            "empty_array",
        )
    _check_tools(request)
    _check_pairing(request["messages"])


def _check_tools(request: Json) -> None:
    tools = request.get("tools") or []
    if any("function" not in tool for tool in tools):
        raise Refused("Only tools of type 'function' are supported.", "tools")
    if len(tools) > MAX_TOOLS:
        raise Refused(
            f"Invalid 'tools': array too long. Expected an array with maximum length {MAX_TOOLS}, "
            f"but got an array with length {len(tools)} instead.",
            "tools",
            "array_above_max_length",
        )
    names = [tool["function"].get("name", "") for tool in tools]
    for number, name in enumerate(names):
        if not re.fullmatch(_NAME, name):
            param = f"tools[{number}].function.name"
            raise Refused(
                f"Invalid '{param}': string does not match pattern '{_NAME}': {name!r}.",
                param,
                "invalid_value",
            )
        if _has_array_without_items(tools[number]["function"].get("parameters")):
            raise Refused(
                f"Invalid schema for function {name!r}: array schema missing items. A tuple "
                "argument gives such a schema: use a list, or an argument for each part.",
                f"tools[{number}].function.parameters",
                "invalid_function_parameters",
            )
    choice = request.get("tool_choice")
    if choice and not tools:
        raise Refused("'tool_choice' is only allowed when 'tools' are specified.", "tool_choice")
    if isinstance(choice, dict):
        if choice.get("function", {}).get("name") not in names:
            raise Refused(f"'tool_choice' must name one of the tools: {names}.", "tool_choice")
    elif choice not in (None, "none", "auto", "required"):
        raise Refused(
            f"Invalid 'tool_choice': {choice!r}. Use 'none', 'auto', 'required' or a tool's name.",
            "tool_choice",
        )


def _has_array_without_items(schema: object) -> bool:
    if not isinstance(schema, dict):
        return isinstance(schema, list) and any(map(_has_array_without_items, schema))
    bare = schema.get("type") == "array" and "items" not in schema
    return bare or any(map(_has_array_without_items, schema.values()))


def _check_pairing(messages: list[Json]) -> None:
    waiting: list[str] = []
    for message in [*messages, {"role": "end"}]:
        if message["role"] == "tool":
            if message.get("tool_call_id") not in waiting:
                raise Refused(
                    "A message with role 'tool' must be a response to a preceeding message with "
                    "'tool_calls', and carry the id of one of those calls.",
                    "messages",
                )
            waiting.remove(message["tool_call_id"])
        elif waiting:
            raise Refused(
                "An assistant message with 'tool_calls' must be followed by tool messages, one "
                f"for each 'tool_call_id'. These have none: {', '.join(map(str, waiting))}.",
                "messages",
            )
        else:
            waiting = [call["id"] for call in message.get("tool_calls") or []]
