"""A scripted model that answers in content blocks, as Claude and the Responses API do."""

from typing import Any

from langchain_core.outputs import ChatResult

from utils.models.scripted import ScriptedModel

from .agent_probes import brief
from .probes import require


def blocks_of(text: str) -> list[Any]:
    return [{"type": "text", "text": part} for part in (text[:3], text[3:])]


class BlockModel(ScriptedModel):
    def _generate(self, *args: Any, **kwargs: Any) -> ChatResult:
        result = super()._generate(*args, **kwargs)
        message = result.generations[0].message
        if message.content:
            message.content = blocks_of(message.text)
        return result


def require_joined(got: Any, text: str) -> None:
    """`got` was made from a reply that said `text` in blocks."""
    require(
        isinstance(got, str) and text in got,
        "The model answered in content blocks, as some providers do, and you gave {got}. Use "
        "the message's .text, which joins them into one string, and not its .content.",
        got=brief(got),
    )
