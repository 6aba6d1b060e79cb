"""Compare a model's calls with the expected ones."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from toolcourse.evaluate.cases import ExpectedCall

Plain = Callable[[str], str]


def calls_match(
    calls: Sequence[Mapping[str, Any]], expected: Sequence[ExpectedCall], bfcl: bool = False
) -> bool:
    """Whether the calls pair off with the expected ones, in any order."""
    if len(calls) != len(expected):
        return False
    return not calls or any(
        calls[0]["name"] == wanted.name
        and _arguments_match(calls[0]["args"], wanted.arguments, _as_bfcl if bfcl else _plain)
        and calls_match(calls[1:], [*expected[:index], *expected[index + 1 :]], bfcl)
        for index, wanted in enumerate(expected)
    )


def _arguments_match(given: dict[str, Any], accepted: dict[str, Any], plain: Plain) -> bool:
    choices = {name: v if isinstance(v, list) else [v] for name, v in accepted.items()}
    return given.keys() <= choices.keys() and all(
        any(_same(given[name], value, plain) for value in values) if name in given else "" in values
        for name, values in choices.items()
    )


def _same(given: Any, accepted: Any, plain: Plain) -> bool:
    if isinstance(given, str) and isinstance(accepted, str):
        return plain(given) == plain(accepted)
    if isinstance(given, list) and isinstance(accepted, list):
        pairs = zip(given, accepted, strict=False)
        return len(given) == len(accepted) and all(_same(*pair, plain) for pair in pairs)
    if isinstance(given, dict) and isinstance(accepted, dict):
        return _arguments_match(given, accepted, plain)
    return given == accepted and isinstance(given, bool) == isinstance(accepted, bool)


def _plain(text: str) -> str:
    """Only case and spacing are let pass: any mark may change a number, a sum or an address."""
    return " ".join(re.findall(r"\w+|\S", text.casefold()))


def _as_bfcl(text: str) -> str:
    return re.sub(r"[\s,./\-_*^]", "", text).lower()
