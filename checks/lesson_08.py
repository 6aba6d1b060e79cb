"""Checks for 08 · A retrieval tool."""

from contextlib import suppress
from typing import Any

from langchain_core.documents import Document
from langchain_core.retrievers import BaseRetriever

from utils.exercises.registry import NotAttempted, Wrong, exercise
from utils.messages import tr

from .probes import require, require_tool


def _document(text: str) -> Document:
    return Document(text, metadata={"heading": f"About {text}"})


def _texts(documents: Any) -> list[str]:
    require(
        isinstance(documents, list) and all(isinstance(item, Document) for item in documents),
        "Your function returned {documents!r}. Return a list of the documents alone.",
        documents=documents,
    )
    require(
        all(document.metadata for document in documents),
        "The documents came back without their metadata. Return those that you were given.",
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

    cases = [
        ("ABC", [0.6, 0.8, -0.1], 5, "BAC"),
        ("ABC", [0.6, 0.8, -0.1], 2, "BA"),
        ("ABC", [0.6, 0.8, -0.1], 3, "BAC"),
        ("ABCDE", [0.1, 0.5, 0.0, 0.3, 0.8], 4, "EBDA"),
        ("ABCDE", [0.1, 0.5, 0.0, 0.3, 0.8], 6, "EBDAC"),
        ("ABA", [0.8, 0.1, 0.6], 9, "AAB"),  # a policy may say the same thing in two places
    ]
    for stored, question, k, expected in cases:
        index = faiss.IndexFlatIP(len(stored))
        index.add(np.eye(len(stored), dtype="float32"))
        documents = [_document(text) for text in stored]
        got = _texts(nearest(index, documents, np.array([question], dtype="float32"), k))
        fault = tr(
            "With the documents {stored} and k={k}, you returned {got}, ",
            stored=list(stored),
            k=k,
            got=got,
        )
        fault += tr("not {expected}.", expected=list(expected))
        if got == list("BACCC"):
            raise NotAttempted(
                "{fault} FAISS fills the places that are left over with -1.", fault=fault
            )
        require(
            not len(stored) < len(got) <= k,
            "{fault} FAISS fills the places that are left over with -1, and documents[-1] is the "
            "last document. Leave out every such place.",
            fault=fault,
        )
        require(
            got == list(expected),
            "{fault} Keep FAISS's order and every real position, 0 included, whatever its score.",
            fault=fault,
        )
        require(
            documents == [_document(text) for text in stored],
            "Your function changed the list of documents, so it no longer matches the index.",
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
        ({"A": 0.9, "B": 0.4}, 0.5, "A", tr("Drop what scores under the threshold passed in.")),
        ({"A": 0.4, "B": 0.9, "C": 0.6}, 0.3, "BCA", tr("Put the highest score first.")),
        ({"A": 0.8, "B": 0.7, "C": 0.6, "D": 0.5}, 0.3, "ABC", tr("Keep only the best three.")),
        ({"A": 0.5, "B": 0.6, "C": 0.7, "D": 0.8}, 0.3, "DCB", tr("Sort before you take three.")),
        (
            {"A": 0.49, "B": -0.9, "C": 1.2},
            0.5,
            "C",
            tr("Compare each score as it is, to the end."),
        ),
        ({"A": 0.0, "B": 0.2, "C": -0.1}, 0.0, "BA", tr("Use the threshold passed in, even 0.")),
        ({"A": 0.5}, 0.5, "A", tr("A score equal to the threshold counts.")),
        ({"A": 0.1}, 0.5, "", tr("When nothing is relevant, return an empty list.")),
        ({}, 0.5, "", tr("With no results, return an empty list.")),
    ]
    for scores, threshold, expected, advice in cases:
        results = [(score, _document(text)) for text, score in scores.items()]
        got = _texts(keep_relevant(results, threshold))
        require(
            got == list(expected),
            "With the scores {scores} and a threshold of {threshold}, you returned {got}, not "
            "{expected}. {advice}",
            scores=scores,
            threshold=threshold,
            got=got,
            expected=list(expected),
            advice=advice,
        )
        require(
            len(results) == len(scores),
            "results held {count} pairs before your function ran, and {count2} after it. That "
            "list is the caller's: build a new one.",
            count=len(scores),
            count2=len(results),
        )
    try:
        tied = _texts(keep_relevant([(0.5, _document("A")), (0.5, _document("B"))], 0.3))
    except TypeError:
        raise Wrong(
            "With two equal scores, both documents should come back. Sort by the score alone, "
            "with key=, or Python goes on to compare the documents and fails."
        ) from None
    require(
        sorted(tied) == ["A", "B"],
        "A and B have equal scores, and you returned {got}. Keep both: a score does not tell "
        "documents apart.",
        got=tied,
    )


class _FixedRetriever(BaseRetriever):
    results: dict[str, list[Document]]

    def _get_relevant_documents(self, query: str, *, run_manager: Any) -> list[Document]:
        if query == "outage":
            raise ConnectionError("The index cannot be reached.")
        return self.results.get(query, [])


@exercise(
    "08.3",
    "A tool that cites its source",
    hints=[
        "Define a function under @tool(name, description=description), and return it uncalled.",
        'retriever.invoke(query) gives documents. Each has page_content and metadata["heading"].',
        'Join the lines with "\\n". An empty string is false, so `text or "Nothing found."` works.',
    ],
)
def _make_search_tool(make_search_tool: Any) -> None:
    lines = [
        ("Pets", "Dogs are welcome."),
        ("Noise", "No barking."),
        ("Yard", "Shut the gate."),
        ("Pets", "Keep them on a lead."),
    ]
    rules = [Document(text, metadata={"floor": 1, "heading": heading}) for heading, text in lines]
    cited = [f"[{heading}] {text}" for heading, text in lines]
    retriever = _FixedRetriever(results={"barking": rules[1:2], "Are dogs allowed?": rules})
    for name in ("house_rules", "yard_rules"):
        description = f"Search the {name}."  # not translated
        tool = require_tool(make_search_tool(retriever, name, description), "query")
        require(
            (tool.name, tool.description) == (name, description),
            "The tool's name and description are {got}, not {expected}. Pass both on to @tool.",
            got=(tool.name, tool.description),
            expected=(name, description),
        )
    require(
        list(tool.args) == ["query"],
        "The tool's arguments are {args}. It should have only query.",
        args=", ".join(tool.args),
    )
    cases = [
        ("barking", cited[1], tr("Search the retriever passed in, and cite the heading.")),
        (
            "Are dogs allowed?",
            "\n".join(cited),
            tr(
                "Pass the query on as it is, and give each document a line, in the retriever's "
                "order."
            ),
        ),
        ("cats", "Nothing found.", tr("Say so in words when there are no documents.")),
    ]
    for query, expected, advice in cases:
        got = tool.invoke({"query": query})
        require(
            isinstance(got, str) and got.strip() == expected,
            "With a retriever of house rules and the query {query!r}, the tool returned "
            "{got!r}, not {expected!r}. {advice}",
            query=query,
            got=got,
            expected=expected,
            advice=advice,
        )
    make_search_tool(_FixedRetriever(results={}), "shop_rules", description)
    require(
        tool.invoke({"query": "barking"}).strip() == cited[1],
        "Making a second tool changed what the first one finds. Each must keep its own retriever.",
    )
    with suppress(ConnectionError):
        require(
            tool.invoke({"query": "outage"}) != "Nothing found.",
            "The retriever raised ConnectionError, and the tool returned 'Nothing found.' The "
            "model would take that as a fact. Say it only when there are no documents.",
        )


@exercise(
    "08.4",
    "Rows that stand alone",
    hints=[
        'table.splitlines() gives the lines, and line.split("|") the cells of one. Strip each.',
        "zip(names, cells) pairs each cell with its column's name. Drop the empty ones after that.",
    ],
)
def _table_rows(table_rows: Any) -> None:
    cases = [
        (
            "| Plan | Fee |\n|---|---|\n| Day pass | 5 |",
            ["Plan: Day pass, Fee: 5"],
            tr("The first two lines are not data. Strip the spaces round each name and cell."),
        ),
        (
            "| Room | Beds | View |\n| :-- | --: | --- |\n| C | 1 | sea |\n|A|0|-|\n| B | 2 | 2 |",
            [
                "Room: C, Beds: 1, View: sea",
                "Room: A, Beds: 0, View: -",
                "Room: B, Beds: 2, View: 2",
            ],
            tr(
                "Keep every row and column in order, however they are spaced. The rule is line two."
            ),
        ),
        (
            "| Item | Size | Price |\n|---|---|---|\n| Cap |  | 1,500 |",
            ["Item: Cap, Price: 1,500"],
            tr("Leave out an empty cell with its name, so that the next keeps its own column."),
        ),
        (
            "| Item | Size | Price |\n|---|---|---|\n|| S | 9 |",
            ["Size: S, Price: 9"],
            tr("The first cell can be empty too. Take only one | off each end of a line."),
        ),
        (
            "| Add-on | Note |\n|-|-|\n| USB-C hub | In: 2 -- 3 days |\n| --- | --- |",
            ["Add-on: USB-C hub, Note: In: 2 -- 3 days", "Add-on: ---, Note: ---"],
            tr("Only line two is the rule. In any other line, a dash or a colon is plain text."),
        ),
        (
            "| Plan | Fee |\n|---|---|\n| Day | 5 |\n| Day | 5 |\n| Plan | Fee |",
            ["Plan: Day, Fee: 5", "Plan: Day, Fee: 5", "Plan: Plan, Fee: Fee"],
            tr("Keep a row even if an earlier line is the same."),
        ),
        (
            "| From | Time | To | Time |\n|-|-|-|-|\n| Seoul | 9 | Busan | 12 |",
            ["From: Seoul, Time: 9, To: Busan, Time: 12"],
            tr("Keep every cell, even if two columns have the same name."),
        ),
        ("| Plan | Fee |\n|---|---|", [], tr("A table with no data has no rows.")),
    ]
    for table, expected, advice in cases:
        got = table_rows(table)
        require(
            got == expected,
            "For {table!r} you returned {got!r}, not {expected}. {advice}",
            table=table,
            got=got,
            expected=expected,
            advice=advice,
        )


@exercise(
    "08.5",
    "Fuse two rankings",
    hints=[
        "Keep a dict of points for each heading. enumerate(ranking, start=1) gives the ranks.",
        "Add with points.get(heading, 0), then sort the dict with key=points.get and reverse=True.",
    ],
)
def _fuse_ranks(fuse_ranks: Any) -> None:
    cases = [
        (["CAB"], 60, "CAB", tr("One ranking keeps its order: the most points come first.")),
        (
            ["AB", "CB", "C"],
            60,
            "CBA",
            tr("Add up, unrounded, each list that has the heading, even if only one does."),
        ),
        (["A", "BC", "BDEFC"], 60, "BCADEF", tr("Each place earns 1 / (k + rank).")),
        (["CAB"], 2, "CAB", tr("Return every heading. Here k sets the points, not how many.")),
        (["ABC", "BC"], 60, "BCA", tr("Use the k passed in.")),
        (["ABC", "BC"], 0, "BAC", tr("Use the k passed in, and count ranks from 1.")),
        (["AB", "BA", "BA"], 60, "BA", tr("Every list counts, even if two are the same.")),
        (["AB", "", "C", "C"], 60, "CAB", tr("Every list counts, even after an empty one.")),
        ([], 60, "", tr("With no rankings, return an empty list.")),
    ]
    for letters, k, expected, advice in cases:
        rankings = [list(ranking) for ranking in letters]
        given = tr("With the rankings {rankings} and k={k}", rankings=rankings, k=k)
        try:
            got = fuse_ranks(rankings, k)
        except ZeroDivisionError:
            raise Wrong(
                "{given}, your function divided by zero. Count ranks from 1.", given=given
            ) from None
        require(
            got == list(expected),
            "{given}, you returned {got!r}, not {expected}. {advice}",
            given=given,
            got=got,
            expected=list(expected),
            advice=advice,
        )
        require(
            rankings == [list(ranking) for ranking in letters],
            "Your function changed the rankings, which are the caller's. Build a new list.",
        )
