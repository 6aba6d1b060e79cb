"""Checks for 08 · A retrieval tool."""

from typing import Any

from langchain_core.documents import Document
from langchain_core.retrievers import BaseRetriever

from utils.exercises.probes import require, require_tool
from utils.exercises.registry import NotAttempted, exercise


def _texts(documents: Any) -> list[str]:
    require(
        isinstance(documents, list) and all(isinstance(item, Document) for item in documents),
        f"Your function returned {documents!r}. Return a list of the documents alone.",
    )
    return [document.page_content for document in documents]


@exercise(
    "08.1",
    "A result that is not there",
    hints=[
        "FAISS always returns k positions. What does it put there when it runs out of vectors?",
        "It pads with -1, and documents[-1] is the last document. Leave those positions out.",
    ],
)
def _nearest(nearest: Any) -> None:
    # Here, so that the lesson's exercises can be listed where FAISS has no wheel.
    import faiss
    import numpy as np

    index = faiss.IndexFlatIP(3)
    index.add(np.eye(3, dtype="float32"))
    documents = [Document(text) for text in "ABC"]
    question = np.array([[0.6, 0.8, -0.1]], dtype="float32")
    for k in (5, 2, 3):
        got, expected = _texts(nearest(index, documents, question, k)), list("BAC")[:k]
        if k == 5 and got == list("BACCC"):
            raise NotAttempted
        require(
            got == expected,
            f"With the documents A, B and C and k={k}, you returned {got}, not {expected}. "
            "Keep FAISS's order and every real position, 0 included, whatever its score.",
        )


@exercise(
    "08.2",
    "Keep the relevant ones",
    hints=[
        "There are three steps: sort by score, keep the first three, drop the low scores.",
        "Documents cannot be compared, so sort with key=lambda pair: pair[0] and reverse=True.",
    ],
)
def _keep_relevant(keep_relevant: Any) -> None:
    cases = [
        ({"A": 0.9, "B": 0.4}, 0.5, "A", "Drop what scores under the threshold passed in."),
        ({"A": 0.4, "B": 0.9, "C": 0.6}, 0.3, "BCA", "Put the highest score first."),
        ({"A": 0.5, "B": 0.6, "C": 0.7, "D": 0.8}, 0.3, "DCB", "Keep only the best three."),
        ({"A": 0.5}, 0.5, "A", "A score equal to the threshold counts."),
        ({"A": 0.1}, 0.5, "", "When nothing is relevant, return an empty list."),
    ]
    for scores, threshold, expected, advice in cases:
        results = [(score, Document(text)) for text, score in scores.items()]
        got = _texts(keep_relevant(results, threshold))
        require(
            got == list(expected),
            f"With the scores {scores} and a threshold of {threshold}, you returned {got}, "
            f"not {list(expected)}. {advice}",
        )
    try:
        tied = _texts(keep_relevant([(0.5, Document("A")), (0.5, Document("B"))], 0.3))
    except TypeError:
        tied = []
    require(
        sorted(tied) == ["A", "B"],
        "With two equal scores, both documents should come back. Sort by the score alone, "
        "with key=, or Python goes on to compare the documents and fails.",
    )


class _FixedRetriever(BaseRetriever):
    results: dict[str, list[Document]]

    def _get_relevant_documents(self, query: str, *, run_manager: Any) -> list[Document]:
        return self.results.get(query, [])


@exercise(
    "08.3",
    "A tool that cites its source",
    hints=[
        "Define a function with @tool inside make_search_tool, and return it without calling it.",
        'retriever.invoke(query) gives documents. Each has page_content and metadata["heading"].',
        'Join the lines with "\\n". An empty string is false, so `text or "Nothing found."` works.',
    ],
)
def _make_search_tool(make_search_tool: Any) -> None:
    pets = Document("Dogs are welcome.", metadata={"heading": "Pets"})
    noise = Document("No barking.", metadata={"heading": "Noise"})
    retriever = _FixedRetriever(results={"barking": [noise], "dogs": [pets, noise]})
    tool = require_tool(make_search_tool(retriever), "query")
    cases = [
        ("barking", "[Noise] No barking.", "Search the retriever passed in, and cite the heading."),
        ("dogs", "[Pets] Dogs are welcome.\n[Noise] No barking.", "Give each document a line."),
        ("cats", "Nothing found.", "Say so in words when there are no documents."),
    ]
    for query, expected, advice in cases:
        got = tool.invoke({"query": query})
        require(
            isinstance(got, str) and got.strip() == expected,
            f"With a retriever of house rules and the query {query!r}, the tool returned {got!r}, "
            f"not {expected!r}. {advice}",
        )
