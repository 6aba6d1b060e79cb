"""Score clauses by the words that they share with a question, in English or Korean."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from utils.tools.clauses import Clause

_COMMON = re.compile(
    r"\b(?:an?|the|i|my|me|your?|we|it|is|are|was|be|do|does|did|can|will|would|to|of|in|on|for"
    r"|at|and|or|if|that|this|with|from|have|has|what|s|get|there)\b"
)


def is_korean(text: str) -> bool:
    """Whether at least half of the words are Korean."""
    korean = len(re.findall("[가-힣]+", text))
    return korean > 0 and korean >= len(re.findall("[A-Za-z]+", text))


def shared_words(question: str, clauses: Sequence[Clause]) -> list[float]:
    """For each clause, the words that it shares. A word that is in n clauses counts 1/n."""
    asked = _roots(question)
    shared = [asked & _roots(clause.text) for clause in clauses]
    spread = Counter(word for words in shared for word in words)
    return [sum(1 / spread[word] for word in sorted(words)) for words in shared]


def listed_keywords(question: str, clauses: Sequence[Clause]) -> list[int]:
    """For each clause, how many of its section's keywords the question has."""
    asked = f" {' '.join(_words(question))} "
    return [
        sum(bool(pattern.search(asked)) for pattern in set(map(_pattern, clause.keywords)))
        for clause in clauses
    ]


@lru_cache(maxsize=4096)
def _pattern(keyword: str) -> re.Pattern[str]:
    words = _words(keyword)
    if not is_korean(keyword):
        return re.compile(f" {' '.join(words)} " if words else "(?!)")
    # Korean joins endings to a word (교환은), and its spacing varies (환불 기간, 환불기간).
    return re.compile(" " + " ?".join(words))


def _roots(text: str) -> set[str]:
    """The words that carry meaning. Most Korean nouns are a word's first two syllables."""
    words = _words(_COMMON.sub(" ", text.casefold()))
    return {word[:2] if is_korean(word) else word for word in words if len(word) > 1}


def _words(text: str) -> list[str]:
    return [_stem(word) for word in re.findall(r"[가-힣]+|[^\W\d_가-힣]+", text.casefold())]


def _stem(word: str) -> str:
    """Enough to make drop, drops and dropped one word."""
    return re.sub(r"([a-z])\1$", r"\1", re.sub(r"(?<=..)(?:ing|ed|es|s|e)$", "", word))
