"""OpenAI's own address, which also has https://platform.openai.com/docs/api-reference/responses

Its model reasons, so each reply opens with a reasoning item that belongs with the next item.
"""

import json
from itertools import pairwise
from uuid import uuid4

from tests.stand_ins.behaviours import Asked, text_of
from tests.stand_ins.openai_api import OpenAIStandIn
from tests.stand_ins.server import USAGE, Reply, event_stream, pieces


class ResponsesStandIn(OpenAIStandIn):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self._followers = {}  # the id of each reasoning item, and of the item that came after it

    def routes(self):
        return {**super().routes(), "/v1/responses": self._respond}

    def _respond(self, body):
        items = [{"type": "message", **item} for item in body["input"]]
        tools, choice = body.get("tools", []), body.get("tool_choice")
        wanted = body.get("text", {}).get("format", {})
        self.require(items, "One of 'input' or 'previous_response_id' must be provided.")
        choice = choice.get("name", choice) if type(choice) is dict else choice
        self.check_options(tools, choice, wanted)
        self._check_items(items)
        turns = [
            ("tool", text_of(item["output"]))
            if item["type"] == "function_call_output"
            else (item.get("role"), text_of(item.get("content")))
            for item in items
        ]
        names = [tool["name"] for tool in tools]
        turn = self.turn(Asked.from_turns(turns, names, choice or "auto", wanted.get("schema")))
        said = [_message(turn)] if isinstance(turn, str) else [_call(*call) for call in turn]
        reasoning = {"type": "reasoning", "id": f"rs_{uuid4().hex}", "summary": []}
        self._followers[reasoning["id"]] = said[0]["id"]
        usage = dict(zip(("input_tokens", "output_tokens"), USAGE, strict=True))
        response = {
            "id": f"resp_{uuid4().hex}",
            "object": "response",
            "created_at": 0,
            "model": self.model,
            "status": "completed",
            "output": [reasoning, *said],
            "parallel_tool_calls": True,
            "tool_choice": body.get("tool_choice", "auto"),
            "tools": tools,
            "text": {"format": wanted or {"type": "text"}},
            "usage": {**usage, "total_tokens": sum(USAGE)},
        }
        if not body.get("stream"):
            return Reply(json.dumps(response))
        numbered = enumerate(_events(response))
        return event_stream((kind, {**data, "sequence_number": n}) for n, (kind, data) in numbered)

    def _check_items(self, items):
        called, answered = (
            {item["call_id"] for item in items if item["type"] == kind}
            for kind in ("function_call", "function_call_output")
        )
        self.require(called <= answered, f"No tool output found for call {called - answered}.")
        self.require(answered <= called, "No tool call found for function call output.")
        for before, item in pairwise([{}, *items, {}]):
            if before.get("type") == "reasoning":
                self.require(
                    item.get("id") == self._followers.get(before["id"], "unknown"),
                    "An item of type 'reasoning' was provided without its required following item.",
                )
            else:
                self.require(
                    item.get("id") not in self._followers.values(),
                    "An item was provided without its required 'reasoning' item.",
                )
            if item.get("type") == "message" and isinstance(item["content"], list):
                allowed = "output_text" if item["role"] == "assistant" else "input_text"
                for block in item["content"]:
                    self.require(block["type"] == allowed, f"Invalid value: {block['type']!r}.")


def _message(text):
    content = [{"type": "output_text", "text": text, "annotations": []}]
    head = {"type": "message", "id": f"msg_{uuid4().hex}", "status": "completed"}
    return {**head, "role": "assistant", "content": content}


def _call(name, arguments):
    head = {"type": "function_call", "id": f"fc_{uuid4().hex}", "status": "completed"}
    call = {"call_id": f"call_{uuid4().hex[:24]}", "name": name}
    return {**head, **call, "arguments": json.dumps(arguments)}


def _events(response):
    opening = {**response, "status": "in_progress", "output": [], "usage": None}
    yield "response.created", {"response": opening}
    for index, item in enumerate(response["output"]):
        empty = {"message": {"content": []}, "function_call": {"arguments": ""}}.get(item["type"])
        yield "response.output_item.added", {"output_index": index, "item": item | (empty or {})}
        where = {"output_index": index, "item_id": item["id"]}
        if item["type"] == "function_call":
            for piece in pieces(item["arguments"]):
                yield "response.function_call_arguments.delta", {**where, "delta": piece}
            yield "response.function_call_arguments.done", {**where, "arguments": item["arguments"]}
        elif item["type"] == "message":
            (part,) = item["content"]
            where |= {"content_index": 0, "logprobs": []}
            yield "response.content_part.added", {**where, "part": {**part, "text": ""}}
            for piece in pieces(part["text"]):
                yield "response.output_text.delta", {**where, "delta": piece}
            yield "response.output_text.done", {**where, "text": part["text"]}
            yield "response.content_part.done", {**where, "part": part}
        yield "response.output_item.done", {"output_index": index, "item": item}
    yield "response.completed", {"response": response}
