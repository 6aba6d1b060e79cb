"""Anthropic's Messages API: https://docs.anthropic.com/en/api/messages"""

import hashlib
import json
import re
from uuid import uuid4

from tests.stand_ins.behaviours import Asked, text_of
from tests.stand_ins.server import KEY, USAGE, Refusal, Reply, StandIn, event_stream, pieces

# These refuse a forced call, and sign each thought together with all that came before it.
_ALWAYS_THINKING = re.compile(r"claude-(fable-5-[12]|mythos-5-2|(opus|sonnet)-5-[56])")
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
        self.require(
            "anthropic-version" in request.headers, "anthropic-version: header is required"
        )
        self._check_options(body)
        self._check_messages(body)
        turn = self.turn(_read(body))
        if isinstance(turn, str):
            content = [{"type": "text", "text": turn}]
        else:  # Claude often says something before it calls, so content is a list of blocks.
            content = [{"type": "text", "text": "Let me check."}] + [
                {"type": "tool_use", "id": f"toolu_{uuid4().hex}", "name": name, "input": arguments}
                for name, arguments in turn
            ]
        if _ALWAYS_THINKING.match(self.model):
            signature = _signature(body, len(body["messages"]))
            content.insert(0, {"type": "thinking", "thinking": "", "signature": signature})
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
        return event_stream(_events(message)) if body.get("stream") else Reply(json.dumps(message))

    def _check_options(self, body):
        names = [tool["name"] for tool in body.get("tools", [])]
        choice = body.get("tool_choice", {"type": "auto"})
        self.require("max_tokens" in body, "max_tokens: Field required")
        self.require(len(set(names)) == len(names), "tools: Tool names must be unique.")
        self.require(
            all(re.fullmatch(r"[a-zA-Z0-9_-]{1,128}", name) for name in names),
            "tools.name: String should match pattern '^[a-zA-Z0-9_-]{1,128}$'",
        )
        self.require(
            choice["type"] in ("auto", "any", "tool", "none"),
            "tool_choice.type: should be 'auto', 'any', 'tool' or 'none'",
        )
        self.require(
            choice["type"] != "tool" or choice["name"] in names,
            f"Tool {choice.get('name')!r} not found in provided tools",
        )
        self.require(
            choice["type"] in ("auto", "none") or not _ALWAYS_THINKING.match(self.model),
            'tool_choice: type "tool" and "any" are not supported for this model.',
        )

    def _check_messages(self, body):
        self.require(body["messages"], "messages: at least one message is required")
        self.require(
            body["messages"][-1]["role"] == "user", "The conversation must end with a user message."
        )
        waiting = set()
        for number, message in enumerate(body["messages"]):
            blocks, where = _blocks(message), f"messages.{number}"
            self.require(message["role"] in ("user", "assistant"), f"{where}: Unexpected role")
            self.require(
                blocks and all(block.get("text", "no text").strip() for block in blocks),
                f"{where}: all messages and text content blocks must be non-empty",
            )
            self.require(
                {block.get("tool_use_id") for block in blocks[: len(waiting)]} == waiting,
                f"{where}: `tool_use` ids were found without `tool_result` blocks straight after",
            )
            for block in blocks[len(waiting) :]:
                self.require(
                    block["type"] != "tool_result",
                    f"{where}: unexpected `tool_use_id` found in `tool_result` blocks",
                )
                self.require(
                    block["type"] != "thinking" or block["signature"] == _signature(body, number),
                    f"{where}: Invalid `signature` in `thinking` block. The block is bound to a "
                    "different conversation.",
                )
            waiting = {block["id"] for block in blocks if block["type"] == "tool_use"}


def _read(body):
    turns = [
        ("tool", text_of(block["content"]))
        if block["type"] == "tool_result"
        else (message["role"], block.get("text"))
        for message in body["messages"]
        for block in _blocks(message)
    ]
    choice = body.get("tool_choice", {"type": "auto"})
    choice = choice.get("name") or choice["type"].replace("any", "required")
    schema = body.get("output_config", {}).get("format", {}).get("schema")
    return Asked.from_turns(turns, [tool["name"] for tool in body.get("tools", [])], choice, schema)


def _signature(body, position):
    earlier = [
        [block for block in _blocks(message) if block["type"] != "thinking"]
        for message in body["messages"][:position]
    ]
    before = json.dumps([body.get("system"), body.get("tools"), earlier], sort_keys=True)
    return hashlib.sha256(before.encode()).hexdigest()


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
        elif block["type"] == "thinking":
            empty = {**block, "signature": ""}
            deltas = [{"type": "signature_delta", "signature": block["signature"]}]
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
