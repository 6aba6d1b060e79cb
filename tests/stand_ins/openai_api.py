"""OpenAI's Chat Completions and Embeddings: https://platform.openai.com/docs/api-reference"""

import base64
import json
import math
import re
import struct
import zlib
from uuid import uuid4

from tests.stand_ins.server import KEY, USAGE, Refusal, Reply, StandIn, pieces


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
        name = request.body["model"]
        if request.path == "/v1/chat/completions" and name == self.model:
            return self._chat(request.body)
        if request.path == "/v1/embeddings" and self.embeds:
            return _embeddings(request.body)
        if request.path in ("/v1/chat/completions", "/v1/embeddings"):
            raise self.refusal(404, f"The model `{name}` does not exist.", "model_not_found")
        raise self.refusal(404, f"Invalid URL (POST {request.path})")

    def _chat(self, body):
        tools = [tool["function"]["name"] for tool in body.get("tools", [])]
        self._validate(tools, body["messages"])
        results = [m["content"] for m in body["messages"] if m["role"] == "tool"]
        turn = self.behaviour(tools, results)
        calls = [] if isinstance(turn, str) else [_call(*call) for call in turn]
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

    def _validate(self, tools, messages):
        if not messages:
            raise self.refusal(400, "Invalid 'messages': empty array.", "empty_array")
        if not all(re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", name) for name in tools):
            raise self.refusal(400, "Invalid 'tools': string does not match pattern.")
        waiting = set()
        for message in [*messages, {"role": "end"}]:
            if message["role"] == "tool":
                if message["tool_call_id"] not in waiting:
                    raise self.refusal(
                        400,
                        "Messages with role 'tool' must be a response to a preceeding message "
                        "with 'tool_calls'.",
                    )
                waiting.remove(message["tool_call_id"])
            elif waiting:
                raise self.refusal(
                    400,
                    "An assistant message with 'tool_calls' must be followed by tool messages "
                    "responding to each 'tool_call_id'.",
                )
            else:
                waiting = {call["id"] for call in message.get("tool_calls") or []}


def _call(name, arguments):
    function = {"name": name, "arguments": json.dumps(arguments)}
    return {"id": f"call_{uuid4().hex[:24]}", "type": "function", "function": function}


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
