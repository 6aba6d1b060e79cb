"""The few things that every part of the keyless route passes round."""

from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Event
from typing import Any

from utils.settings import CourseError

Json = dict[str, Any]


@dataclass
class Reply:
    """What a model said. Each tool call is `{"name": ..., "arguments": <JSON text>}`."""

    content: str | None = None
    tool_calls: list[Json] = field(default_factory=list)
    finish_reason: str = "stop"
    prompt_tokens: int = 0
    completion_tokens: int = 0
    thought: str | None = None


@dataclass
class Listener:
    """Whoever waits for a reply: is given text as it comes, and sets `stop` on giving up."""

    on_text: Callable[[str], None] = lambda text: None
    stop: Event = field(default_factory=Event)
    on_activity: Callable[[str], None] = lambda activity: None  # such as "reading the request"

    def without_text(self) -> "Listener":
        return Listener(stop=self.stop, on_activity=self.on_activity)


class Refused(Exception):
    """A request that gets HTTP 400, as it would from OpenAI."""

    def __init__(self, message: str, param: str | None = None, code: str | None = None) -> None:
        super().__init__(message)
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
