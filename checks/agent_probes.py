"""A model and a tool for trying the agents that learners build."""

from collections.abc import Sequence
from typing import Any

from langchain_core.messages import BaseMessage
from langchain_core.outputs import ChatResult
from langchain_core.tools import tool
from pydantic import Field

from utils.messages import translate
from utils.models.scripted import ScriptedModel

from .probes import require


@tool
def count_stock(product: str) -> str:
    """Count how many of a product are in stock."""
    return f"{product}: 7 in stock"


def stock_call(product: str = "mouse") -> dict[str, Any]:
    return {"name": "count_stock", "args": {"product": product}}


class WatchedModel(ScriptedModel):
    """A scripted model that also keeps the tools and options that each turn was sent."""

    options: list[dict[str, Any]] = Field(default_factory=list)

    def bind_tools(self, tools: Sequence[Any], **kwargs: Any) -> Any:
        return self.bind(tools=list(tools), **kwargs)

    def _generate(
        self, messages: list[BaseMessage], stop: Any = None, run_manager: Any = None, **kwargs: Any
    ) -> ChatResult:
        self.options.append(kwargs)
        return super()._generate(messages, stop, run_manager, **kwargs)


class BlockModel(ScriptedModel):
    """A scripted model whose text comes as a list of blocks, as some providers send it."""

    def _generate(
        self, messages: list[BaseMessage], stop: Any = None, run_manager: Any = None, **kwargs: Any
    ) -> ChatResult:
        result = super()._generate(messages, stop, run_manager, **kwargs)
        reply = result.generations[0].message
        if text := str(reply.text):
            reply.content = [{"type": "text", "text": part} for part in (text[:2], text[2:])]
        return result


def stuck_model() -> WatchedModel:
    """Asks for the same tool again and again. It does end, so a missing limit cannot hang."""
    return WatchedModel(turns=[*[stock_call()] * 20, "I give up."])


def require_tools_offered(model: WatchedModel, advice: str) -> None:
    require(model.requests, "The model that was passed in was never asked. Use that one.")
    require(
        model.options[0].get("tools"),
        "The model was not told about any tools. {advice}",
        advice=translate(advice),
    )


def texts(messages: Sequence[BaseMessage]) -> list[str]:
    """What was said, leaving out the system prompt."""
    return [str(message.text) for message in messages if message.type != "system"]


def brief(value: Any) -> str:
    """A value as a message quotes it. A whole state would fill the screen."""
    text = repr(value)
    return text if len(text) <= 120 else f"{text[:117]}..."


class GarblingModel(ScriptedModel):
    """Each turn of text comes with a call whose JSON is cut short."""

    def _generate(self, *args: Any, **kwargs: Any) -> Any:
        result: Any = super()._generate(*args, **kwargs)
        if (reply := result.generations[0].message).text:
            call = {"type": "invalid_tool_call", "id": "1", "name": "count_stock", "args": "{"}
            reply.invalid_tool_calls = [call]
        return result
