"""Answer an OpenAI chat request with the embedded model. docs/adapter.md tells how."""

from utils.models.embedded import prompts, schemas
from utils.models.embedded.calling import Caller
from utils.models.embedded.conversation import Conversation, modernise, read_conversation
from utils.models.embedded.engine import Engine
from utils.models.embedded.writer import ANSWER, Writer
from utils.models.exchange import Json, Listener, Refused, Reply

DEFAULT_ANSWER_TOKENS = 512
_SAMPLING = ("temperature", "top_p", "seed", "frequency_penalty", "presence_penalty")


def reply_to(request: Json, engine: Engine, listener: Listener) -> Reply:
    request = modernise(request)
    if request.get("n") not in (None, 1):
        raise Refused("The embedded model writes one reply at a time: 'n' must be 1.", "n")
    conversation = read_conversation(request["messages"])
    sampling = {name: request[name] for name in _SAMPLING if request.get(name) is not None}
    writer = Writer(engine, listener.stop, {"temperature": 0, **sampling})
    reply = _call(request, conversation, writer) or _answer(request, conversation, writer, listener)
    reply.prompt_tokens, reply.completion_tokens = writer.prompt_tokens, writer.completion_tokens
    return reply


def _call(request: Json, conversation: Conversation, writer: Writer) -> Reply | None:
    tools = [tool["function"] for tool in request.get("tools") or []]
    if not tools or request.get("tool_choice") == "none":
        return None
    required = request.get("tool_choice") == "required"
    parallel = request.get("parallel_tool_calls") is not False
    calls = Caller(writer, conversation, tools).next_calls(required, parallel)
    if required and not calls:
        raise Refused("A call was required, but the model never finished writing its arguments.")
    written = [{"name": call.name, "arguments": prompts.to_json(call.arguments)} for call in calls]
    return Reply(tool_calls=written, finish_reason="tool_calls") if calls else None


def _answer(request: Json, conversation: Conversation, writer: Writer, listener: Listener) -> Reply:
    schema = _answer_schema(request.get("response_format") or {})
    options: Json = {} if schema is None else {"grammar": schemas.json_grammar(schema)}
    if stop := request.get("stop"):
        options["stop"] = [stop] if isinstance(stop, str) else stop
    limit = request.get("max_completion_tokens") or request.get("max_tokens")
    prompt = prompts.answering_prompt(conversation, schema, has_tools=bool(request.get("tools")))
    text = writer.write(prompt, limit or DEFAULT_ANSWER_TOKENS, ANSWER, listener.on_text, **options)
    return Reply(content=text, finish_reason="length" if writer.ran_out else "stop")


def _answer_schema(response_format: Json) -> Json | None:
    if response_format.get("type") == "json_schema":
        return response_format["json_schema"].get("schema") or {"type": "object"}
    return {"type": "object"} if response_format.get("type") == "json_object" else None
