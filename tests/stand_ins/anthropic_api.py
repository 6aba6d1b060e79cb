"""Anthropic's Messages API: https://docs.anthropic.com/en/api/messages"""

import json
from uuid import uuid4

from tests.stand_ins.server import KEY, USAGE, Refusal, Reply, StandIn, pieces

_ERROR_TYPES = {
    400: "invalid_request_error",
    401: "authentication_error",
    404: "not_found_error",
    429: "rate_limit_error",
    529: "overloaded_error",
}


class AnthropicStandIn(StandIn):
    FAULTS = {
        "no credit": (400, "Your credit balance is too low to access the Anthropic API."),
        "rate limit": (429, "This request would exceed the rate limit for your organization."),
        "server error": (529, "Overloaded"),
    }

    def environment(self):
        return {
            "COURSE_MODEL": f"anthropic:{self.model}",
            "ANTHROPIC_BASE_URL": self.url,
            "ANTHROPIC_API_KEY": KEY,
        }

    def refusal(self, status, message):
        error = {"type": _ERROR_TYPES[status], "message": message}
        return Refusal(status, {"type": "error", "error": error})

    def answer(self, request):
        body = request.body
        if request.path != "/v1/messages":
            raise self.refusal(404, "Not found")
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if request.headers.get("x-api-key", bearer) != KEY:
            raise self.refusal(401, "invalid x-api-key")
        if body["model"] != self.model:
            raise self.refusal(404, f"model: {body['model']}")
        self._validate(request)
        tools = [tool["name"] for tool in body.get("tools", [])]
        results = [
            str(block["content"])
            for message in body["messages"]
            for block in _blocks(message)
            if block["type"] == "tool_result"
        ]
        turn = self.behaviour(tools, results)
        if isinstance(turn, str):
            content = [{"type": "text", "text": turn}]
        else:  # Claude often says something before it calls, so content is a list of blocks.
            content = [{"type": "text", "text": "Let me check."}] + [
                {"type": "tool_use", "id": f"toolu_{uuid4().hex}", "name": name, "input": arguments}
                for name, arguments in turn
            ]
        message = {
            "id": f"msg_{uuid4().hex}",
            "type": "message",
            "role": "assistant",
            "model": self.model,
            "content": content,
            "stop_reason": "end_turn" if isinstance(turn, str) else "tool_use",
            "stop_sequence": None,
            "usage": dict(zip(("input_tokens", "output_tokens"), USAGE, strict=True)),
        }
        if not body.get("stream"):
            return Reply(json.dumps(message))
        events = (
            f"event: {kind}\ndata: {json.dumps({'type': kind, **data})}\n\n"
            for kind, data in _events(message)
        )
        return Reply("".join(events), "text/event-stream")

    def _validate(self, request):
        body = request.body
        if "anthropic-version" not in request.headers or "max_tokens" not in body:
            raise self.refusal(400, "anthropic-version and max_tokens are required")
        if body.get("tool_choice", {"type": "auto"})["type"] not in ("auto", "any", "tool", "none"):
            raise self.refusal(400, "tool_choice.type: should be 'auto', 'any', 'tool' or 'none'")
        waiting = set()
        for message in [*body["messages"], {"role": "user", "content": []}]:
            blocks = _blocks(message)
            answered = {block.get("tool_use_id") for block in blocks[: len(waiting)]}
            if message["role"] not in ("user", "assistant") or answered != waiting:
                raise self.refusal(
                    400, "`tool_use` ids were found without `tool_result` blocks immediately after"
                )
            waiting = {block["id"] for block in blocks if block["type"] == "tool_use"}


def _blocks(message):
    content = message["content"]
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def _events(message):
    usage = {**message["usage"], "output_tokens": 1}
    opening = {**message, "content": [], "stop_reason": None, "usage": usage}
    yield "message_start", {"message": opening}
    yield "ping", {}
    for index, block in enumerate(message["content"]):
        if block["type"] == "text":
            empty = {**block, "text": ""}
            deltas = [{"type": "text_delta", "text": piece} for piece in pieces(block["text"])]
        else:
            empty = {**block, "input": {}}
            parts = pieces(json.dumps(block["input"]))
            deltas = [{"type": "input_json_delta", "partial_json": part} for part in parts]
        yield "content_block_start", {"index": index, "content_block": empty}
        for delta in deltas:
            yield "content_block_delta", {"index": index, "delta": delta}
        yield "content_block_stop", {"index": index}
    ending = {"stop_reason": message["stop_reason"], "stop_sequence": None}
    yield "message_delta", {"delta": ending, "usage": message["usage"]}
    yield "message_stop", {}
