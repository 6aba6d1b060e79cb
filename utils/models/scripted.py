"""A stand-in for a model that plays turns written in advance."""

from collections.abc import Sequence
from typing import Any
from uuid import uuid4

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from pydantic import Field

from utils.settings import CourseError

Call = dict[str, Any]


class ScriptedModel(BaseChatModel):
    """Plays `turns` in order, whatever it is asked. For tests, and to stage a fault.

    A turn is text, a call such as `{"name": "add", "args": {"a": 1}}`, a list of such calls,
    or an exception to raise. With `repeat=True` the script starts again when it ends.
    `requests` keeps the messages that each turn was sent.
    """

    turns: list[Any]
    repeat: bool = False
    requests: list[list[BaseMessage]] = Field(default_factory=list)

    @property
    def _llm_type(self) -> str:
        return "scripted"

    def bind_tools(self, tools: Sequence[Any], **kwargs: Any) -> "ScriptedModel":
        return self

    def _generate(
        self, messages: list[BaseMessage], stop: Any = None, run_manager: Any = None, **kwargs: Any
    ) -> ChatResult:
        played = len(self.requests)
        if played >= len(self.turns) and not (self.repeat and self.turns):
            raise CourseError(
                f"The script has {len(self.turns)} turns, and the model was asked for one more."
            )
        self.requests.append(list(messages))
        turn = self.turns[played % len(self.turns)]
        if isinstance(turn, Exception):
            raise turn
        return ChatResult(generations=[ChatGeneration(message=_message(turn))])


def _message(turn: str | Call | list[Call]) -> AIMessage:
    label = {"model_name": "scripted model"}
    if isinstance(turn, str):
        return AIMessage(turn, response_metadata=label)
    calls = [turn] if isinstance(turn, dict) else turn
    with_ids = [{"id": f"call_{uuid4().hex[:8]}", "args": {}, **call} for call in calls]
    return AIMessage("", tool_calls=with_ids, response_metadata=label)
