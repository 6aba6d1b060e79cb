"""OpenAI's Chat Completions and Embeddings: https://platform.openai.com/docs/api-reference

This is what a gateway offers. `ResponsesStandIn` adds what only OpenAI's own address has.
"""

import base64
import json
import math
import re
import struct
import zlib
from uuid import uuid4

from tests.stand_ins.behaviours import Asked, text_of
from tests.stand_ins.server import KEY, USAGE, Refusal, Reply, StandIn, pieces

_REASONS_BY_DEFAULT = ("gpt-5.6", "gpt-6")
_CONTENT_TYPES = ("text", "image_url", "input_audio", "refusal", "audio", "file")


class OpenAIStandIn(StandIn):
    FAULTS = {
        "no credit": (429, "You exceeded your current quota.", "insufficient_quota"),
        "rate limit": (429, "Rate limit reached for requests", "rate_limit_exceeded"),
        "server error": (500, "The server had an error while processing your request."),
    }

    def __init__(self, *arguments, embeds=True, **options):
        super().__init__(*arguments, **options)
        self.embeds = embeds

    def environment(self):
        return {
            "COURSE_MODEL": f"openai:{self.model}",
            "OPENAI_BASE_URL": f"{self.url}/v1",
            "OPENAI_API_KEY": KEY,
        }

    def refusal(self, status, message, code=None):
        kind = code if status == 429 else "invalid_request_error"
        error = {"message": message, "type": kind, "param": None, "code": code}
        return Refusal(status, {"error": error})

    def answer(self, request):
        key = request.headers.get("authorization", "").removeprefix("Bearer ")
        if key != KEY:
            # OpenAI masks the middle of the key. Some gateways do not, so neither does this.
            raise self.refusal(401, f"Incorrect API key provided: {key}.", "invalid_api_key")
        name, route = request.body["model"], self.routes().get(request.path)
        if route is None:
            raise self.refusal(404, f"Invalid URL (POST {request.path})")
        if not (self.embeds if route is _embeddings else name == self.model):
            raise self.refusal(404, f"The model `{name}` does not exist.", "model_not_found")
        return route(request.body)

    def routes(self):
        return {"/v1/chat/completions": self._chat, "/v1/embeddings": _embeddings}

    def call(self, name, arguments):
        function = {"name": name, "arguments": json.dumps(arguments)}
        return {"id": f"call_{uuid4().hex[:24]}", "type": "function", "function": function}

    def _chat(self, body):
        self.check_chat(body)
        turn = self.turn(read_chat(body))
        calls = [] if isinstance(turn, str) else [self.call(*call) for call in turn]
        head = {"id": f"chatcmpl-{uuid4().hex}", "created": 0, "model": self.model}
        finish = "tool_calls" if calls else "stop"
        usage = dict(zip(("prompt_tokens", "completion_tokens"), USAGE, strict=True))
        usage["total_tokens"] = sum(USAGE)
        if not body.get("stream"):
            said = {"content": None, "tool_calls": calls} if calls else {"content": turn}
            choice = {"index": 0, "message": {"role": "assistant", **said}, "finish_reason": finish}
            whole = {**head, "object": "chat.completion", "choices": [choice], "usage": usage}
            return Reply(json.dumps(whole))
        head["object"] = "chat.completion.chunk"
        deltas = _call_deltas(calls) if calls else ({"content": piece} for piece in pieces(turn))
        steps = [({"role": "assistant"}, None), *((delta, None) for delta in deltas), ({}, finish)]
        chunks = [
            {**head, "choices": [{"index": 0, "delta": delta, "finish_reason": reason}]}
            for delta, reason in steps
        ]
        if body.get("stream_options", {}).get("include_usage"):
            chunks.append({**head, "choices": [], "usage": usage})
        events = [*map(json.dumps, chunks), "[DONE]"]
        return Reply("".join(f"data: {event}\n\n" for event in events), "text/event-stream")

    def check_options(self, functions, choice, answer_format):
        """What both of OpenAI's APIs ask of tools, `tool_choice` and the answer's schema."""
        names = [function["name"] for function in functions]
        self.require(
            all(re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", name) for name in names),
            "Invalid 'tools': string does not match pattern.",
        )
        self.require(
            names or not choice, "'tool_choice' is only allowed when 'tools' are specified."
        )
        self.require(
            choice in (None, "none", "auto", "required", *names),
            f"Invalid value for 'tool_choice': {choice!r}.",
        )
        for each in (*functions, answer_format):
            self.require(
                not each.get("strict") or _is_closed(each.get("parameters") or each["schema"]),
                f"Invalid schema for {each.get('name')!r}: 'additionalProperties' must be false, "
                "and 'required' must hold every key in properties.",
            )

    def check_chat(self, body):
        functions = [tool["function"] for tool in body.get("tools", [])]
        self.require(body["messages"], "Invalid 'messages': empty array.")
        self.check_options(functions, _choice_in(body), _format_in(body))
        if functions and self.model.startswith(_REASONS_BY_DEFAULT):
            self.require(
                body.get("reasoning_effort") == "none",
                f"Function tools with reasoning_effort are not supported for {self.model} in "
                "/v1/chat/completions. To use function tools, use /v1/responses or set "
                "reasoning_effort to 'none'.",
            )
        waiting = set()
        for message in [*body["messages"], {"role": "end"}]:
            for block in message["content"] if isinstance(message.get("content"), list) else []:
                kind = isinstance(block, dict) and block.get("type")
                self.require(kind in _CONTENT_TYPES, f"Invalid content type: {kind!r}.")
            if message["role"] == "tool":
                self.require(
                    message["tool_call_id"] in waiting,
                    "Messages with role 'tool' must be a response to a preceeding message "
                    "with 'tool_calls'.",
                )
                waiting.remove(message["tool_call_id"])
            else:
                self.require(
                    not waiting,
                    "An assistant message with 'tool_calls' must be followed by tool messages "
                    "responding to each 'tool_call_id'.",
                )
                waiting = {call["id"] for call in message.get("tool_calls") or []}


def read_chat(body):
    turns = [(message["role"], text_of(message.get("content"))) for message in body["messages"]]
    tools = [tool["function"]["name"] for tool in body.get("tools") or []]
    return Asked.from_turns(
        turns, tools, _choice_in(body) or "auto", _format_in(body).get("schema")
    )


def _choice_in(body):
    choice = body.get("tool_choice")
    return choice.get("function", {}).get("name", choice) if type(choice) is dict else choice


def _format_in(body):
    return body.get("response_format", {}).get("json_schema", {})


def _is_closed(schema):
    """Whether every object in a schema requires all of its properties and allows no other."""
    if isinstance(schema, list):
        return all(map(_is_closed, schema))
    if not isinstance(schema, dict):
        return True
    if schema.get("type") == "object" and (
        schema.get("additionalProperties") is not False
        or set(schema.get("required", [])) != set(schema.get("properties", {}))
    ):
        return False
    return all(map(_is_closed, schema.values()))


def _call_deltas(calls):
    for index, call in enumerate(calls):
        opening = {**call, "index": index, "function": {**call["function"], "arguments": ""}}
        yield {"tool_calls": [opening]}
        for piece in pieces(call["function"]["arguments"]):
            yield {"tool_calls": [{"index": index, "function": {"arguments": piece}}]}


def _embeddings(body):
    texts = [body["input"]] if isinstance(body["input"], str) else body["input"]
    data = []
    for index, text in enumerate(texts):
        vector = _word_counts(text)
        if body.get("encoding_format") == "base64":
            vector = base64.b64encode(struct.pack(f"<{len(vector)}f", *vector)).decode()
        data.append({"object": "embedding", "index": index, "embedding": vector})
    usage = {"prompt_tokens": len(texts), "total_tokens": len(texts)}
    return Reply(
        json.dumps({"object": "list", "data": data, "model": body["model"], "usage": usage})
    )


def _word_counts(text, size=1536):
    """A unit vector that is near those of texts with the same words."""
    counts = [0.0] * size
    for word in re.findall(r"\w+", text.lower()) or [""]:
        counts[zlib.crc32(word.encode()) % size] += 1
    length = math.hypot(*counts)
    return [count / length for count in counts]
