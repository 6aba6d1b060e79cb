"""Read a proposed call against the conversation: did the model find its values, or invent them?

These are rules of thumb about English. They only ever hold a call back, or have the model look at
its other tools first.
"""

import re
from collections.abc import Iterator
from math import isclose
from typing import Any

from utils.models.embedded.conversation import Call, Conversation
from utils.models.embedded.schemas import parameters_of
from utils.models.exchange import Json

_COUNTING = "zero one two three four five six seven eight nine ten eleven twelve"
_NUMBER_WORDS = {word: float(value) for value, word in enumerate(_COUNTING.split())} | {
    **{"half": 0.5, "twice": 2, "double": 2, "pair": 2, "triple": 3, "dozen": 12, "fifteen": 15},
    **{"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "hundred": 100, "thousand": 1000},
}
_DESTROY = "delete remove erase wipe purge drop destroy clear reset cancel terminate revoke"
_CHANGE = "send pay refund transfer create add set update book buy sell place post write close"
_ASKS_TO_DESTROY = re.compile(
    r"\b(delet|remov|eras|wip|purg|drop|destroy|clear|reset|cancel|terminat|revok|discard|trash|"
    r"scrap|forget|clean|empty|undo|stop|kill|rid of|throw|call off|no longer|any ?more)"
)
_NEGATED = re.compile(r"\b(don['’]?t|do not|never|without|not to)\s+(\w+\s+or\s+)?\w+")
_FAILED = re.compile(
    r"error|invalid|unknown|fail|not found|no such|must be|unsupported|did you mean|"
    r"not a valid|not recogni|does not exist|\btry\b|\bretry|^\W*no \w+",
    re.IGNORECASE,
)
_PASSING_FAULT = re.compile(r"temporar|timed? ?out|busy|unavailable|rate.limit", re.IGNORECASE)


def looks_failed(call: Call) -> bool:
    """OpenAI's format has no flag for a failed call, so its wording is all there is."""
    return bool(_FAILED.search(call.result[:200])) or is_worth_repeating(call)


def is_worth_repeating(call: Call) -> bool:
    return bool(_PASSING_FAULT.search(call.result[:200]))


def is_unasked_destruction(tool: Json, conversation: Conversation) -> bool:
    if not set(_words(tool["name"])) & set(_DESTROY.split()):
        return False
    # A bare "yes" or an order number carries on the turn before.
    turns = [*conversation.earlier[-1:], conversation.now]
    said = " ".join(turn.question for turn in turns).lower()
    in_another_script = any(letter.isalpha() and ord(letter) > 0x24F for letter in said)
    return not in_another_script and not _ASKS_TO_DESTROY.search(_NEGATED.sub("", said))


def unsupported(call: Call, tool: Json, conversation: Conversation) -> dict[str, bool]:
    """The required arguments whose values nobody has mentioned, each with whether the value has
    a new number in it. New words may be a fair rewording (Apple to AAPL); numbers seldom are."""
    text = _everything_said(conversation)
    words, numbers = set(_words(text)), _numbers_in(text)
    schema = parameters_of(tool)
    doubts = {}
    for name in schema.get("required", []):
        if "enum" in schema["properties"].get(name, {}):
            continue
        value = " ".join(_leaves(call.arguments.get(name)))
        if not all(any(_same(n, known) for known in numbers) for n in _numerals(value)):
            doubts[name] = True
        elif not set(_words(value)) <= words or _wrong_kind(name, value):
            doubts[name] = False
    return doubts


def possible_sources(doubts: dict[str, bool], tools: list[Json]) -> list[Json]:
    """The tools that only look things up, and might find one of the doubtful arguments."""

    def might_find(tool: Json, name: str, is_number: bool) -> bool:
        if name in parameters_of(tool).get("required", []):
            return False
        about = _words(f"{tool['name']} {tool.get('description', '')}")
        return is_number or bool({_stem(w) for w in _words(name)[-1:]} & set(map(_stem, about)))

    return [
        tool
        for tool in tools
        if not set(_words(tool["name"])[:1]) & set(f"{_DESTROY} {_CHANGE}".split())
        and not set(_words(tool["name"])) & set(_DESTROY.split())
        and any(might_find(tool, name, is_number) for name, is_number in doubts.items())
    ]


def _wrong_kind(name: str, value: str) -> bool:
    """A person's name where an id or an address belongs."""
    kind = _words(name)[-1:]
    return (kind == ["id"] and not _numerals(value)) or (kind == ["email"] and "@" not in value)


def _everything_said(conversation: Conversation) -> str:
    parts = [conversation.system]
    for turn in [*conversation.earlier, conversation.now]:
        parts += [turn.question, turn.answer, *(call.result for call in turn.calls)]
    return "\n".join(parts)


def _leaves(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _leaves(part)
    elif value is not None and not isinstance(value, bool):
        yield str(value)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower())


def _stem(word: str) -> str:
    return word.removesuffix("s")


def _numerals(text: str) -> list[float]:
    found = re.findall(r"\d+(?:,\d{3}(?!\d))*(?:\.\d+)?(?:e[-+]?\d+)?", text)
    return [float(numeral.replace(",", "")) for numeral in found]


def _numbers_in(text: str) -> list[float]:
    spelled = [_NUMBER_WORDS[word] for word in _words(text) if word in _NUMBER_WORDS]
    return [*_numerals(text), *_numerals(text.replace(",", " ")), *spelled]


def _same(number: float, known: float) -> bool:
    """20% may be written 0.2, and "2 million" in full."""
    return any(isclose(number, known * scale) for scale in (1, 0.01, 1e6, 1e9))
