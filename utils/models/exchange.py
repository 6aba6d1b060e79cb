"""The few things that every part of the keyless route passes round."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from threading import Event
from typing import Any, TypeVar

from utils.settings import CourseError

Json = dict[str, Any]
T = TypeVar("T")


@dataclass
class Reply:
    """What a model said. Each tool call is `{"name": ..., "arguments": <JSON text>}`."""

    content: str | None = None
    tool_calls: list[Json] = field(default_factory=list)
    finish_reason: str = "stop"
    prompt_tokens: int = 0
    completion_tokens: int = 0
    thought: str | None = None

    def add(self, chunk: Json, listener: "Listener") -> None:
        """Take in one piece of a streamed chat completion."""
        if usage := chunk.get("usage"):
            self.prompt_tokens = usage.get("prompt_tokens") or 0
            self.completion_tokens = usage.get("completion_tokens") or 0
        for choice in chunk.get("choices") or []:
            self.finish_reason = choice.get("finish_reason") or self.finish_reason
            delta = choice.get("delta") or {}
            if thought := delta.get("reasoning_content"):
                self.thought = (self.thought or "") + thought
            if text := delta.get("content") or delta.get("refusal"):
                self.content = (self.content or "") + text
                listener.on_text(text)
            for piece in delta.get("tool_calls") or []:
                if (index := piece.get("index", len(self.tool_calls))) >= len(self.tool_calls):
                    self.tool_calls.append({"name": "", "arguments": ""})
                call = self.tool_calls[min(index, len(self.tool_calls) - 1)]
                for part in call:
                    call[part] += (piece.get("function") or {}).get(part) or ""


@dataclass
class Listener:
    """Whoever waits for a reply: is given text as it comes, and sets `stop` on giving up."""

    on_text: Callable[[str], None] = lambda text: None
    stop: Event = field(default_factory=Event)
    on_activity: Callable[[str], None] = lambda activity: None  # such as "reading the request"

    def without_text(self) -> "Listener":
        return Listener(stop=self.stop, on_activity=self.on_activity)


@dataclass
class Answerer:
    """Who will answer a chat request. A recording has no need to `wait` in another thread."""

    label: str
    answer: Callable[[Listener], Reply]
    wait: bool = True
    timeout: float | None = None  # the client's, for an answer that comes over a network


class Refused(Exception):
    """A request that gets an HTTP error, as it would from OpenAI."""

    def __init__(
        self, message: str, param: str | None = None, code: str | None = None, status: int = 400
    ) -> None:
        super().__init__(message)
        self.status = status
        self.body = {
            "error": {
                "message": message,
                "type": "invalid_request_error",
                "param": param,
                "code": code,
            }
        }


class Cancelled(Exception):
    """The listener gave up."""


class ModelMissing(CourseError):
    """No recording answers the request, and the embedded model is not on this computer."""


def run_until(given_up: Callable[[], bool], work: Coroutine[Any, Any, T]) -> T:
    """Run `work`, and cancel it, even while it waits on a connection, once nobody wants it."""

    async def watch() -> T:
        task = asyncio.create_task(work)
        while not (await asyncio.wait([task], timeout=0.05))[0]:
            if given_up():
                raise Cancelled
        return task.result()

    return asyncio.run(watch())
