"""Compare a model's calls with the expected ones, by the Berkeley leaderboard's rules."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from toolcourse.evaluate.cases import ExpectedCall


def calls_match(calls: Sequence[Mapping[str, Any]], expected: Sequence[ExpectedCall]) -> bool:
    """Whether the calls pair off with the expected ones, in any order."""
    if len(calls) != len(expected):
        return False
    return not calls or any(
        calls[0]["name"] == wanted.name
        and _arguments_match(calls[0]["args"], wanted.arguments)
        and calls_match(calls[1:], [*expected[:index], *expected[index + 1 :]])
        for index, wanted in enumerate(expected)
    )


def _arguments_match(given: dict[str, Any], accepted: dict[str, Any]) -> bool:
    choices = {name: v if isinstance(v, list) else [v] for name, v in accepted.items()}
    return given.keys() <= choices.keys() and all(
        any(_same(given[name], value) for value in values) if name in given else "" in values
        for name, values in choices.items()
    )


def _same(given: Any, accepted: Any) -> bool:
    if isinstance(given, str) and isinstance(accepted, str):
        return _plain(given) == _plain(accepted)
    if isinstance(given, list) and isinstance(accepted, list):
        return len(given) == len(accepted) and all(map(_same, given, accepted))
    if isinstance(given, dict) and isinstance(accepted, dict):
        return _arguments_match(given, accepted)
    return given == accepted and isinstance(given, bool) == isinstance(accepted, bool)


def _plain(text: str) -> str:
    return re.sub(r"[\s,./\-_*^]", "", text).lower()
