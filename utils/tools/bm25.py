"""Score texts by the words that they share with a question, with SQLite's BM25."""

import re
import sqlite3
from collections.abc import Sequence
from contextlib import closing

_SYLLABLES = "가-힣ぁ-ヿ一-鿿"
_WORD = re.compile(rf"([{_SYLLABLES}]+)|([^\W_{_SYLLABLES}]+)")
# Questions are full of these and formal documents are not, so BM25 would take them for rare words.
_FUNCTION_WORDS = re.compile(
    r"an?|the|i|me|my|we|our|your?|he|she|its?|they|them|their|this|that|these|those|am|is|are|was"
    r"|were|be|been|do|does|did|have|has|had|can|could|will|would|shall|should|may|might|must|to|of"
    r"|in|on|at|by|for|from|with|as|and|or|but|if|so|what|which|who|when|where|how|why|there"
    r"|s|t|m|ll|ve|d"
)


def terms(text: str) -> list[str]:
    """Words. Korean joins endings to a word (교환은), so it gives its syllables and their pairs."""
    found = []
    for syllables, word in _WORD.findall(text.casefold()):
        found += [*syllables, *(syllables[n : n + 2] for n in range(len(syllables) - 1))]
        if word and not _FUNCTION_WORDS.fullmatch(word):
            found.append(word)
    return found


def bm25_scores(question: str, texts: Sequence[str]) -> list[float]:
    """A score for each text: 0 with no term in common, and more for rarer terms."""
    wanted = " OR ".join(f'"{term}"' for term in dict.fromkeys(terms(question))) or '""'
    # A table for each question: it is quick, and no connection crosses threads.
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE VIRTUAL TABLE texts USING fts5(terms, tokenize=porter)")
        db.executemany("INSERT INTO texts VALUES (?)", ([" ".join(terms(t))] for t in texts))
        scores = dict(db.execute("SELECT rowid - 1, -bm25(texts) FROM texts(?)", [wanted]))
    return [scores.get(position, 0.0) for position in range(len(texts))]
