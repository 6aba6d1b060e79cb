"""Bring the older spellings of a chat request to one form."""

from utils.models.exchange import Json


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
    if isinstance(modern.get("stop"), str):
        modern["stop"] = [modern["stop"]]
    modern["messages"] = [_modern_message(message) for message in modern["messages"]]
    return modern


def _modern_message(message: Json) -> Json:
    if call := message.get("function_call"):
        tool_call = {"id": call["name"], "type": "function", "function": call}
        return {"role": "assistant", "content": message.get("content"), "tool_calls": [tool_call]}
    if message["role"] == "function":
        return {"role": "tool", "tool_call_id": message["name"], "content": message["content"]}
    return message
