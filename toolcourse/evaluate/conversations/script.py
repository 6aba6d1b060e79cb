"""What a conversation is written with."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from langchain_core.tools import BaseTool, StructuredTool, ToolException

T = TypeVar("T")
Change = tuple[Any, ...]  # a tool's name, then its arguments in order


class World:
    """Each public method is a tool. A conversation gets a new world."""

    def tools(self) -> list[BaseTool]:
        return [
            StructuredTool.from_function(getattr(self, name), metadata=vars(method))
            for name, method in vars(type(self)).items()
            if callable(method) and not name.startswith("_")
        ]


def writes(method: Callable[..., T]) -> Callable[..., T]:
    vars(method)["writes"] = True
    return method


def look_up(table: Mapping[Any, T], key: object, what: str) -> T:
    """A key may list its spellings, as in "basil|바질"."""
    for spellings, value in table.items():
        if str(key).strip().casefold() in str(spellings).casefold().split("|"):
            return value
    raise ToolException(f"There is no {what} {key!r}.")


@dataclass(frozen=True)
class Turn:
    """What the user says, and what must follow. A fact may list its spellings, with `|`."""

    said: str
    has: list[str] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)  # exactly these, in any order
    lacks: list[str] = field(default_factory=list)
    reply: Literal["answer", "question", "refusal"] = "answer"
    reads: list[str] = field(default_factory=list)  # tools that must succeed before any change


class Conversation:
    def __init__(self, name: str, world: type[World], *turns: Turn) -> None:
        """`name` is the situation, the language and a number, as in "correction-ko-1"."""
        self.name, self.world, self.turns = name, world, turns
        self.situation, self.language, _ = name.rsplit("-", 2)
