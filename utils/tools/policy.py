"""The search that lesson 08 builds: passages scored by meaning and by words, the best few kept."""

import re
import sqlite3
import threading
import unicodedata
import zlib
from contextlib import closing
from itertools import accumulate
from pathlib import Path
from typing import Annotated, Any

from langchain_core.tools import BaseTool, ToolException, tool

from utils.settings import DATA_DIR, CourseError
from utils.tools.files import decode, read_bytes
from utils.tools.passages import split_passages

NOTHING_FOUND = "Nothing found in the policy for that question."
# Both chosen on benchmarks/policy_questions/tuning, with the course's embedding model.
BM25_WEIGHT = 0.02
MIN_SCORE = 0.25


def make_policy_tool(
    path: str | Path,
    *,
    index_path: str | Path | None = None,
    min_score: float = MIN_SCORE,
    encoding: str | None = None,
) -> BaseTool:
    """A tool like `search_policy` for your own text or Markdown file, of up to 200 kB.

    The file is read now, and embedded at the first search. `index_path` keeps the vectors in a
    file, until the text changes. If no passage scores `min_score`, nothing is found.
    The tool is named and described after its document, so that one agent can have several.
    """
    saved = None if index_path is None else Path(index_path).expanduser().resolve()
    document = Search(Path(path).expanduser(), encoding, saved)
    search = _as_tool(document, min_score)
    search.name, search.description = _introduce(Path(path), document.passages)
    return search


def _introduce(path: Path, passages: list[str]) -> tuple[str, str]:
    """A name and a description that tell this document from others.

    An agent keeps one tool of each name, and providers take only 64 ASCII characters. Files in
    two folders can share a name, and a Korean one leaves no letters, so a checksum ends it.
    That is of the text: one of the path would change the requests from machine to machine.
    """
    words = re.findall("[a-z0-9]+", path.stem.lower()[:40])
    checksum = zlib.crc32("\n".join(passages).encode("utf-8"))
    place = "/".join(filter(None, [path.parent.name, path.name]))
    return (
        "_".join(["search", *words, f"{checksum:08x}"]),
        f'Search the document {place} for the answer. It begins: "{passages[0][:80]}"',
    )


class Search:
    def __init__(self, path: Path, encoding: str | None = None, saved: Path | None = None) -> None:
        text = decode(read_bytes(path, 200_000), path.name, encoding)
        self.passages = split_passages(text, path.suffix.lower() in (".md", ".markdown"))
        if not self.passages or text.startswith(("%PDF", "{\\rtf")):
            raise CourseError(f"{path.name} has no plain text to search. Save it as a .txt file.")
        self.saved, self.lock = saved, threading.Lock()  # an agent runs parallel calls in threads
        self.indexes: dict[str, Any] = {}  # by embedding model

    def by_meaning(self, question: str) -> list[float]:
        # Imported late, so that an agent which never searches runs where FAISS has no wheel.
        from utils.models.choose import get_embeddings
        from utils.tools.vector_index import open_index, unit_rows

        embeddings = get_embeddings()
        model = str(getattr(embeddings, "model", type(embeddings).__name__))
        with self.lock:
            if model not in self.indexes:
                self.indexes[model] = open_index(self.passages, embeddings, model, self.saved)
        row = unit_rows([embeddings.embed_query(question)])
        if row.shape[1] != self.indexes[model].d:
            raise CourseError(f"{model} now gives vectors of another size. Index again.")
        scores, positions = self.indexes[model].search(row, len(self.passages))
        return scores[0][positions[0].argsort()].tolist()

    def by_words(self, question: str) -> list[float]:
        """SQLite's BM25. A table for each question is quick, and no connection crosses threads."""
        wanted = " OR ".join(f'"{term}"' for term in dict.fromkeys(terms(question))) or '""'
        with closing(sqlite3.connect(":memory:")) as db:
            db.execute("CREATE VIRTUAL TABLE t USING fts5(terms, tokenize=porter)")
            db.executemany(
                "INSERT INTO t VALUES (?)", ([" ".join(terms(p))] for p in self.passages)
            )
            scores = dict(db.execute("SELECT rowid - 1, -bm25(t) FROM t(?)", [wanted]))
        return [scores.get(position, 0.0) for position in range(len(self.passages))]

    def hybrid(self, question: str) -> dict[str, float]:
        """Rounded, so that the file's order settles a near tie, and float noise does not."""
        both = zip(self.passages, self.by_meaning(question), self.by_words(question), strict=True)
        return {text: round(meaning + BM25_WEIGHT * words, 3) for text, meaning, words in both}


def terms(text: str) -> list[str]:
    """Words. Korean joins endings to a word (교환은), so it gives its pairs of syllables."""
    return re.findall(r"[^\W_가-힣]+", text.casefold()) + re.findall("(?=([가-힣]{2}))", text)


def best(scores: dict[str, float], min_score: float) -> list[str]:
    """Up to eight passages in 600 characters, best first, or none if even the best is poor."""
    ranked = sorted(scores, key=lambda text: -scores[text])[:8]
    fitting = sum(end <= 601 for end in accumulate(len(text) + 1 for text in ranked))
    return ranked[: fitting or 1] if scores[ranked[0]] >= min_score else []


def _as_tool(search: Search, min_score: float, says_all_twice: bool = False) -> BaseTool:
    @tool
    def search_policy(query: Annotated[str, "The customer's question"]) -> str:
        """Search the shop's policy on refunds, returns, warranty and delivery."""
        if not query.strip() or len(query) > 500:
            raise ToolException("Give a question of 1 to 500 characters.")
        question = unicodedata.normalize("NFC", query.strip())
        scores = search.hybrid(question)
        if says_all_twice:
            scores = {text: scores[text] for text in scores if korean(text) == korean(question)}
        return "\n".join(best(scores, min_score)) or NOTHING_FOUND

    search_policy.handle_tool_error = True
    return search_policy


def korean(text: str) -> bool:
    return bool(re.search("[가-힣]", text))


# The shop's policy has every rule in English and again in Korean, so one language has it all.
search_policy = _as_tool(Search(DATA_DIR / "shop_policy.md"), MIN_SCORE, says_all_twice=True)
