"""Search a policy by meaning and by keyword, and return up to three of its clauses."""

import threading
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from langchain_core.embeddings import Embeddings
from langchain_core.tools import BaseTool, ToolException, tool

import utils
from utils.settings import DATA_DIR, CourseError
from utils.tools.clauses import Clause, split_clauses
from utils.tools.files import decode, read_bytes
from utils.tools.keywords import is_korean, listed_keywords, shared_words

if TYPE_CHECKING:
    from utils.tools.vector_index import VectorIndex

POLICY_FILE = DATA_DIR / "refund_policy.md"
MAX_FILE_BYTES = 200_000
MAX_QUERY_LENGTH = 500
MAX_RESULTS = 3
NOTHING_FOUND = "Nothing found in the policy for that question."

# Chosen on benchmarks/policy_questions/tuning.csv, with the course's embedding model.
SHARED_WORD_WEIGHT = 0.1
KEYWORD_WEIGHT = 0.3
MIN_SCORE = 0.35
MIN_SCORE_WITHOUT_KEYWORDS = 0.3


def make_policy_tool(
    path: str | Path, *, index_path: str | Path | None = None, min_score: float | None = None
) -> BaseTool:
    """A `search_policy` tool for your own text or Markdown file, of up to 200 kB.

    Each sentence is a clause. `# Headings` help the search, and so does a line such as
    `Keywords: swap, trade` at the end of a section. The file is read now, and embedded at the
    first search. `index_path` keeps the vectors in a file, until the text changes.
    A clause that scores under `min_score` is left out. The default suits the course's embedding
    model: with a provider's, raise it if unrelated questions find clauses.
    """
    source = Path(path).expanduser()
    text = decode(read_bytes(source, MAX_FILE_BYTES), source.name)
    if "\0" in text or text.startswith(("%PDF", "{\\rtf")):
        raise CourseError(f"{source.name} is not plain text. Save it as a .txt file, in UTF-8.")
    clauses = split_clauses(text)
    if not clauses:
        raise CourseError(f"{source.name} has no sentences to search. Put the policy's text in it.")
    if min_score is None:
        min_score = MIN_SCORE if any(c.keywords for c in clauses) else MIN_SCORE_WITHOUT_KEYWORDS
    saved = None if index_path is None else Path(index_path).expanduser().resolve()
    search = _Search(clauses, saved, min_score)

    @tool
    def search_policy(query: Annotated[str, "The customer's question"]) -> str:
        """Search the shop's policy on refunds, returns, warranty and delivery."""
        if not query.strip() or len(query) > MAX_QUERY_LENGTH:
            raise ToolException(f"Give a question of 1 to {MAX_QUERY_LENGTH} characters.")
        found = search.best(unicodedata.normalize("NFC", query.strip()))
        # No scores: they mean nothing to a model, and their last digits differ between machines.
        return "\n".join(clause.text for clause in found) or NOTHING_FOUND

    if source != POLICY_FILE:
        search_policy.description = f"Search the document {source.stem} for the answer."
    search_policy.handle_tool_error = True
    return search_policy


def rank(
    question: str, clauses: Sequence[Clause], similarities: Sequence[float], min_score: float
) -> list[Clause]:
    """The best clauses first, by similarity plus a little for each word in common."""
    words, keywords = shared_words(question, clauses), listed_keywords(question, clauses)
    scores = [
        # Rounded, so that the file's order settles a near tie, and float noise does not.
        round(similarity + SHARED_WORD_WEIGHT * word + KEYWORD_WEIGHT * keyword, 3)
        for similarity, word, keyword in zip(similarities, words, keywords, strict=True)
    ]
    good = [n for n in in_language_of(question, clauses) if scores[n] >= min_score]
    best = sorted(good, key=lambda n: -scores[n])
    return list(dict.fromkeys(clauses[n] for n in best))[:MAX_RESULTS]


def in_language_of(question: str, clauses: Sequence[Clause]) -> list[int]:
    """The positions to search. A file that is half Korean is taken to say everything twice."""
    same = [n for n, c in enumerate(clauses) if is_korean(c.text) == is_korean(question)]
    return same if 0.45 <= len(same) / len(clauses) <= 0.55 else list(range(len(clauses)))


class _Search:
    """Indexes the clauses at the first search, and again if the embedding model changes."""

    def __init__(self, clauses: list[Clause], saved: Path | None, min_score: float) -> None:
        self.clauses, self.saved, self.min_score = clauses, saved, min_score
        self.index: VectorIndex | None = None
        self.lock = threading.Lock()  # an agent runs parallel calls in threads

    def best(self, question: str) -> list[Clause]:
        embeddings = utils.get_embeddings()
        with self.lock:
            index = self.index = self._index_for(embeddings)
        similarities = index.similarities(question, embeddings)
        return rank(question, self.clauses, similarities, self.min_score)

    def _index_for(self, embeddings: Embeddings) -> "VectorIndex":
        # Imported late, so that an agent which never searches runs where FAISS has no wheel.
        from utils.tools.vector_index import VectorIndex, model_name

        if self.index and self.index.model == model_name(embeddings):
            return self.index
        texts = [clause.text for clause in self.clauses]
        if self.saved and self.saved.exists():
            index = VectorIndex.load(self.saved, embeddings)
            if index.texts == texts:
                return index
        index = VectorIndex.build(texts, embeddings)
        if self.saved:
            index.save(self.saved)
        return index


search_policy = make_policy_tool(POLICY_FILE)
