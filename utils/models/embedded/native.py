"""Any other GGUF model, asked through its own chat template with no adapter."""

from utils.models.embedded.conversation import modernise
from utils.models.embedded.engine import Engine
from utils.models.exchange import Json, Listener, Reply
from utils.settings import CourseError


def reply_to(request: Json, engine: Engine, listener: Listener) -> Reply:
    body = {"temperature": 0, "parallel_tool_calls": True, **modernise(request)}
    if body.get("tools"):
        _require_tool_template(engine)
    reply = Reply()

    def collect(chunk: Json) -> None:
        if usage := chunk.get("usage"):
            reply.prompt_tokens = usage["prompt_tokens"]
            reply.completion_tokens = usage["completion_tokens"]
        for choice in chunk["choices"]:
            reply.finish_reason = choice["finish_reason"] or reply.finish_reason
            if text := choice["delta"].get("content"):
                reply.content = (reply.content or "") + text
                listener.on_text(text)
            for piece in choice["delta"].get("tool_calls", []):
                if piece["index"] == len(reply.tool_calls):
                    reply.tool_calls.append({"name": "", "arguments": ""})
                for part, more in piece["function"].items():
                    reply.tool_calls[piece["index"]][part] += more

    engine.stream(body, collect, listener.stop)
    return reply


def _require_tool_template(engine: Engine) -> None:
    """llama.cpp drops tools in silence when the template has no place for them."""
    probe = {"name": "template_probe", "description": "", "parameters": {"type": "object"}}
    prompt = engine.render(
        {
            "messages": [{"role": "user", "content": "Hello"}],
            "tools": [{"type": "function", "function": probe}],
        }
    )
    if "template_probe" not in prompt:
        raise CourseError(
            "This GGUF model does not support tools: its chat template ignores them, so the model "
            "would never see yours. Choose a model that was trained for tool calling, or set "
            "COURSE_MODEL=local."
        )
