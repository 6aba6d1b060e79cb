"""Write a reply in OpenAI's chat format, whole or as server-sent events."""

import json
import re
import time
from uuid import uuid4

from utils.models.exchange import Answerer, Json, Reply
from utils.models.recordings import key_of


class ChatWire:
    """The reply to one request. The answerer's label stands in the `model` field."""

    def __init__(self, request: Json, answerer: Answerer) -> None:
        self._legacy = "functions" in request
        # Call ids come from the request, so that a lesson prints the same ones on every run.
        self._call_id = f"call_{key_of(request)[:8]}"
        self._head = {"id": f"chatcmpl-{uuid4().hex}", "created": int(time.time())}
        self._answerer, self._text_sent = answerer, False

    def whole(self, reply: Reply) -> Json:
        message = {"role": "assistant", "content": reply.content}
        message |= _thought(reply) | self._calls(reply)
        choice = {"index": 0, "message": message, "finish_reason": self._finish_reason(reply)}
        return self._envelope("chat.completion", {"choices": [choice], **_usage(reply)})

    def events(self, news: str | Reply) -> list[bytes]:
        """The events for a piece of text, or for the reply that ends the stream."""
        if isinstance(news, str):
            self._text_sent = True
            return [self._delta({"content": news})]
        unsent = "" if self._text_sent else news.content or ""
        events = [self._delta(_thought(news))] if news.thought else []
        events += [self._delta({"content": word}) for word in re.findall(r"\s*\S+|\s+", unsent)]
        if calls := self._calls(news):
            for number, call in enumerate(calls.get("tool_calls", [])):
                call["index"] = number
            events.append(self._delta(calls))
        events.append(self._delta({}, self._finish_reason(news)))
        return [*events, self._event({"choices": [], **_usage(news)}), b"data: [DONE]\n\n"]

    def _calls(self, reply: Reply) -> Json:
        if not reply.tool_calls:
            return {}
        if self._legacy:
            return {"function_call": reply.tool_calls[0]}
        return {
            "tool_calls": [
                {"id": f"{self._call_id}_{number}", "type": "function", "function": call}
                for number, call in enumerate(reply.tool_calls, start=1)
            ]
        }

    def _finish_reason(self, reply: Reply) -> str:
        return "function_call" if self._legacy and reply.tool_calls else reply.finish_reason

    def _delta(self, delta: Json, finish_reason: str | None = None) -> bytes:
        choice = {
            "index": 0,
            "delta": {"role": "assistant", **delta},
            "finish_reason": finish_reason,
        }
        return self._event({"choices": [choice]})

    def _envelope(self, kind: str, body: Json) -> Json:
        return {**self._head, "model": self._answerer.label, "object": kind, **body}

    def _event(self, body: Json) -> bytes:
        chunk = self._envelope("chat.completion.chunk", body)
        return f"data: {json.dumps(chunk)}\n\n".encode("ascii")


def _thought(reply: Reply) -> Json:
    return {"reasoning_content": reply.thought} if reply.thought else {}


def _usage(reply: Reply) -> Json:
    return {
        "usage": {
            "prompt_tokens": reply.prompt_tokens,
            "completion_tokens": reply.completion_tokens,
            "total_tokens": reply.prompt_tokens + reply.completion_tokens,
        }
    }
