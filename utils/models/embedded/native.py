"""Any other GGUF model, asked through its own chat template with no adapter."""

from utils.models.embedded.engine import Engine
from utils.models.embedded.legacy import modernise
from utils.models.exchange import Json, Listener, Reply
from utils.settings import CourseError

_MUST_BE_SHOWN = {
    "probe_description": "the tools",
    "probe_argument": "its own earlier calls",
    "probe_result": "the tools' results",
}


def reply_to(request: Json, engine: Engine, listener: Listener) -> Reply:
    body = {"temperature": 0, "parallel_tool_calls": True, **modernise(request)}
    if body.get("tools"):
        _require_tool_template(engine)
    reply = Reply()
    engine.stream(body, lambda chunk: reply.add(chunk, listener), listener)
    return reply


def _require_tool_template(engine: Engine) -> None:
    """llama.cpp drops in silence whatever the template has no place for."""
    tool = {"name": "probe", "description": "probe_description", "parameters": {"type": "object"}}
    function = {"name": "probe", "arguments": '{"text": "probe_argument"}'}
    call = {"id": "probe1234", "type": "function", "function": function}
    messages = [
        {"role": "user", "content": "Hello"},
        {"role": "assistant", "content": "", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": call["id"], "content": "probe_result"},
    ]
    tools = [{"type": "function", "function": tool}]
    prompt = engine.render({"messages": messages, "tools": tools})
    for mark, what in _MUST_BE_SHOWN.items():
        if mark not in prompt:
            raise CourseError(
                f"This GGUF model does not support tools: its chat template leaves out {what}, so "
                "the model would never see them. Choose a model that was trained for tool "
                "calling, or set COURSE_MODEL=local."
            )
