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
    r"not a valid|not recogni|does not exist|\btry\b|\bretry|could not|\. use |^\W*no \w+",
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
    return not in_another_script(said) and not _ASKS_TO_DESTROY.search(_NEGATED.sub("", said))


def in_another_script(text: str) -> bool:
    return any(letter.isalpha() and ord(letter) > 0x24F for letter in text)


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
        numerals = _numerals(value)
        if len(numerals) > 1:  # a formula has constants of its own
            numerals = [number for number in numerals if number not in (0, 1, 100)]
        placeholder = "?" in value and not _words(value)
        if placeholder or not all(any(_same(n, known) for known in numbers) for n in numerals):
            doubts[name] = True
        elif not set(_words(value)) <= words or _wrong_kind(name, value):
            doubts[name] = False
    return doubts


def asks_nothing_new(call: Call, made: list[Call]) -> bool:
    """Whether a call only joins up words that its tool has already been asked about."""
    value = " ".join(_leaves(call.arguments))
    earlier = [c for c in made if c.name == call.name and not looks_failed(c)]
    asked = " ".join(leaf for c in earlier for leaf in _leaves(c.arguments))
    one_value = len(list(_leaves(call.arguments))) == 1 and not _numerals(value)
    return bool(earlier) and one_value and set(_words(value)) - {"and"} <= set(_words(asked))


def wanders(call: Call, tool: Json, conversation: Conversation) -> bool:
    """Whether a tool is being asked again, about something that nobody mentioned. New words are
    fair when it refused the last ones, or when the earlier calls were rewordings too."""
    earlier = [made for made in conversation.now.calls if made.name == call.name]
    if not earlier or not unsupported(call, tool, conversation):
        return False
    last = earlier[-1]
    if looks_failed(last):
        return is_worth_repeating(last) or "later" in _words(last.result)
    asked = set(_words(" ".join(_leaves(earlier[0].arguments))))
    return asked <= set(_words(conversation.now.question))


def uses_a_result(call: Call, made: list[Call]) -> bool:
    results = " ".join(earlier.result for earlier in made)
    return any(
        number in _numerals(results) for number in _numerals(" ".join(_leaves(call.arguments)))
    )


def possible_sources(doubts: dict[str, bool], tools: list[Json]) -> list[Json]:
    """The tools that only look things up, and might find one of the doubtful arguments."""

    def might_find(tool: Json, name: str, is_number: bool) -> bool:
        if name in parameters_of(tool).get("required", []):
            return False
        about = _words(f"{tool['name']} {tool.get('description', '')}")
        return is_number or bool({_stem(w) for w in _words(name)[-1:]} & set(map(_stem, about)))

    return [
        tool
        for tool in filter(only_looks, tools)
        if any(might_find(tool, name, is_number) for name, is_number in doubts.items())
    ]


def owners(call: Call, tools: list[Json], question: str) -> list[Json]:
    """The look-up tools to which a code in this call really belongs. In "when will order 88 come?",
    88 is for the tool that is named after orders, and is no tracking code."""
    own_words = set(map(_stem, _words(" ".join([call.name, *call.arguments]))))
    codes = [re.escape(value) for value in _leaves(call.arguments) if _numerals(value)]
    labels = " ".join(
        label for code in codes for label in re.findall(rf"(\w+\W+\w+)\W+{code}\b", f"_ {question}")
    )
    foreign = " ".join(word for word in _words(labels) if _stem(word) not in own_words)
    return [tool for tool in tools if only_looks(tool) and is_named_in(foreign, tool)]


def is_asked_for(question: str, tool: Json) -> bool:
    """Whether the question uses the verb that the tool's name starts with."""
    return bool(set(_words(tool["name"])[:1]) & set(_words(question)))


def only_looks(tool: Json) -> bool:
    """Whether the tool's name is free of verbs that change something."""
    words = _words(tool["name"])
    return not set(words[:1]) & set(_CHANGE.split()) and not set(words) & set(_DESTROY.split())


def is_named_in(question: str, tool: Json) -> bool:
    """Whether the question has all the nouns of the tool's name, as "email" for `get_email`."""
    nouns = set(map(_stem, _words(tool["name"])[1:]))
    return bool(nouns) and nouns <= set(map(_stem, _words(question)))


def _wrong_kind(name: str, value: str) -> bool:
    """A person's name where an id or an address belongs."""
    kind = _words(name)[-1:]
    return (kind == ["id"] and not _numerals(value)) or (kind == ["email"] and "@" not in value)


def _everything_said(conversation: Conversation) -> str:
    parts = [conversation.system]
    for turn in [*conversation.earlier, conversation.now]:
        # What an error suggested has served its purpose once that tool has worked.
        mended = {call.name for call in turn.calls if not looks_failed(call)}
        standing = [c for c in turn.calls if not (c.name in mended and looks_failed(c))]
        parts += [turn.question, turn.answer, *(call.result for call in standing)]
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
    """20% may be written 0.2, 0.8 or 1.2, and "2 million" in full."""
    forms = (known, known / 100, 1 - known / 100, 1 + known / 100, known * 1e6, known * 1e9)
    return any(isclose(number, form) for form in forms)
