"""Search a document by meaning and by words, and return its best few passages."""

import re
import threading
import unicodedata
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from langchain_core.tools import BaseTool, ToolException, tool

from utils.settings import DATA_DIR, CourseError
from utils.tools.bm25 import bm25_scores
from utils.tools.files import decode, read_bytes
from utils.tools.passages import Passage, split_passages

if TYPE_CHECKING:
    from utils.tools.vector_index import VectorIndex

POLICY_FILE = DATA_DIR / "refund_policy.md"
MAX_FILE_BYTES = 200_000
MAX_QUERY_LENGTH = 500
MAX_PASSAGES = 8
MAX_RESULT_LENGTH = 600
NOTHING_FOUND = "Nothing found in the policy for that question."

# Chosen on benchmarks/policy_questions/tuning, with the course's embedding model.
BM25_WEIGHT = 0.02
KEYWORD_WEIGHT = 0.3
MIN_SCORE = 0.25
MIN_SCORE_WITH_KEYWORDS = 0.35


def make_policy_tool(
    path: str | Path,
    *,
    index_path: str | Path | None = None,
    min_score: float | None = None,
    encoding: str | None = None,
) -> BaseTool:
    """A `search_policy` tool for your own text or Markdown file, of up to 200 kB.

    The file is read now, and embedded at the first search. `index_path` keeps the vectors in a
    file, until the text changes. If no passage scores `min_score`, nothing is found. The default
    suits the course's embedding model: with a provider's, raise it if unrelated questions find
    passages. `encoding`, such as "cp949", is for a file whose encoding is guessed wrongly.
    """
    source = Path(path).expanduser()
    text = decode(read_bytes(source, MAX_FILE_BYTES), source.name, encoding)
    if "\0" in text or text.startswith(("%PDF", "{\\rtf")):
        raise CourseError(f"{source.name} is not plain text. Save it as a .txt file, in UTF-8.")
    passages = split_passages(text)
    if not passages:
        raise CourseError(f"{source.name} has no sentences to search. Put the policy's text in it.")
    if min_score is None:
        min_score = MIN_SCORE_WITH_KEYWORDS if any(one.keywords for one in passages) else MIN_SCORE
    saved = None if index_path is None else Path(index_path).expanduser().resolve()
    meaning = Meaning(passages, saved)

    @tool
    def search_policy(query: Annotated[str, "The customer's question"]) -> str:
        """Search the shop's policy on refunds, returns, warranty and delivery."""
        if not query.strip() or len(query) > MAX_QUERY_LENGTH:
            raise ToolException(f"Give a question of 1 to {MAX_QUERY_LENGTH} characters.")
        question = unicodedata.normalize("NFC", query.strip())
        scores = fuse(question, passages, meaning.similarities(question))
        found = best(question, passages, scores, min_score)
        # No scores: they mean nothing to a model, and their last digits differ between machines.
        return "\n".join(found) or NOTHING_FOUND

    if source != POLICY_FILE:
        search_policy.description = f"Search the document {source.stem} for the answer."
    search_policy.handle_tool_error = True
    return search_policy


def fuse(question: str, passages: Sequence[Passage], similarities: Sequence[float]) -> list[float]:
    """Scores are added. Fusing ranks gives one shared word too much say, and measures worse."""
    words = bm25_scores(question, [passage.text for passage in passages])
    listed = [
        sum(bool(re.search(rf"\b{re.escape(word)}", question, re.I)) for word in passage.keywords)
        for passage in passages
    ]
    return [
        # Rounded, so that the file's order settles a near tie, and float noise does not.
        round(similarity + BM25_WEIGHT * word + KEYWORD_WEIGHT * keywords, 3)
        for similarity, word, keywords in zip(similarities, words, listed, strict=True)
    ]


def best(
    question: str, passages: Sequence[Passage], scores: Sequence[float], min_score: float
) -> list[str]:
    """As many texts as fit in a result, best first, or none if even the best is a poor match."""
    same = [n for n, one in enumerate(passages) if is_korean(one.text) == is_korean(question)]
    # A file that is half Korean is taken to say everything twice.
    searched = same if 0.45 <= len(same) / len(passages) <= 0.55 else range(len(passages))
    order = sorted(searched, key=lambda n: -scores[n])
    if scores[order[0]] < min_score:
        return []
    texts = dict.fromkeys(passages[n].text for n in order[:MAX_PASSAGES])
    ends = accumulate(len(text) + 1 for text in texts)
    return [text for text, end in zip(texts, ends, strict=True) if end - 1 <= MAX_RESULT_LENGTH]


def is_korean(text: str) -> bool:
    """Whether at least half of the words are Korean."""
    korean = len(re.findall("[가-힣]+", text))
    return korean > 0 and korean >= len(re.findall("[A-Za-z]+", text))


class Meaning:
    """Embeds the passages at the first search, and again if the embedding model changes."""

    def __init__(self, passages: Sequence[Passage], saved: Path | None = None) -> None:
        self.views = [[one.text, *map(one.in_context, one.parts)] for one in passages]
        self.texts = list(dict.fromkeys(text for view in self.views for text in view))
        self.saved = saved
        self.index: VectorIndex | None = None
        self.lock = threading.Lock()  # an agent runs parallel calls in threads

    def similarities(self, question: str) -> list[float]:
        """For each passage, the mean of its own similarity and that of its best part."""
        # Imported late, so that an agent which never searches runs where FAISS has no wheel.
        from utils.models.choose import get_embeddings
        from utils.tools.vector_index import model_name, open_index

        embeddings = get_embeddings()
        with self.lock:
            if not self.index or self.index.model != model_name(embeddings):
                self.index = open_index(self.texts, embeddings, self.saved)
            index = self.index
        of = dict(zip(self.texts, index.similarities(question, embeddings), strict=True))
        return [(of[whole] + max(of[part] for part in parts)) / 2 for whole, *parts in self.views]


search_policy = make_policy_tool(POLICY_FILE)
