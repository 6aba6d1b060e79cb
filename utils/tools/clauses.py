"""Split a policy into clauses: one sentence each, under its heading."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, replace

# The embedding model reads 512 tokens at most, and a character can be a token.
MAX_SENTENCE_LENGTH = 400
MAX_HEADING_LENGTH = 80

_HEADING = re.compile(r"#{1,6}\s+(.*)")
_KEYWORDS = re.compile(r"keywords:(.*)", re.IGNORECASE)
_BULLET = re.compile(r"(?:[-*•]|\d{1,2}[.)])\s+")
# A full stop ends a sentence only before a space, so 3.5% stays whole.
_SENTENCE_END = re.compile(
    r"(?<=[.!?。])(?<!\b[A-Za-z]\.[A-Za-z]\.)(?<!\b(?:Mr|Ms|Dr|No|St|Co)\.)(?<!\bMrs\.)"
    r"\s+(?![a-z])(?!(?<=\d\. )\d)"
)


@dataclass(frozen=True)
class Clause:
    heading: str
    sentence: str
    keywords: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return f"{self.heading}: {self.sentence}" if self.heading else self.sentence


def split_clauses(text: str) -> list[Clause]:
    """`# Heading` starts a section. `Keywords: a, b` gives search words to the clauses above it."""
    clauses: list[Clause] = []
    heading, start = "", 0
    for line in _unwrapped(text):
        if found := _HEADING.fullmatch(line):
            heading, start = found[1][:MAX_HEADING_LENGTH].rstrip("#: "), len(clauses)
        elif found := _KEYWORDS.fullmatch(line):
            words = tuple(word.strip() for word in found[1].split(",") if word.strip())
            clauses[start:] = [replace(c, keywords=c.keywords + words) for c in clauses[start:]]
        else:
            clauses += [Clause(heading, sentence) for sentence in _sentences(line)]
    return clauses


def _unwrapped(text: str) -> list[str]:
    """The lines, with those that an editor wrapped in mid-sentence joined again."""
    lines = [[""]]
    for line in (" ".join(raw.split()) for raw in text.splitlines()):
        last = lines[-1][-1]
        unfinished = last and last[-1] not in ".!?。" and not _HEADING.match(last)
        starts_afresh = any(mark.match(line) for mark in (_HEADING, _KEYWORDS, _BULLET))
        runs_on = line[:1].islower() or len(last.encode()) >= 60
        if line and unfinished and runs_on and not starts_afresh:
            lines[-1].append(line)
        else:
            lines.append([line])
    return [" ".join(parts) for parts in lines]


def _sentences(line: str) -> Iterator[str]:
    bullet = _BULLET.match(line)
    for sentence in _SENTENCE_END.split(line[bullet.end() if bullet else 0 :]):
        if any(character.isalnum() for character in sentence):
            yield from textwrap.wrap(sentence, MAX_SENTENCE_LENGTH)
