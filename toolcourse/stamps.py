"""Marks in a lesson's metadata, from which a later release tells what the learner has changed.

A cell carries its id, a hash of its text as it was given, and a hash of its English. The notebook
carries a hash of all its cells, and its exercises' `check` lines.
"""

import json
import re
from typing import Any

from toolcourse.prose import stamp_of

Cell = dict[str, Any]
Notebook = dict[str, Any]

KEY = "toolcourse"
_CHECK = re.compile(r'check\("(\d\d\.\d+)"[\w, ]*\)')


def stamp(notebook: Notebook, english: Notebook | None = None) -> None:
    """`english` has the same cells, untranslated."""
    for cell, original in zip(notebook["cells"], (english or notebook)["cells"], strict=True):
        marks = {"cell": cell["id"], "stamp": hash_of(cell), "base": hash_of(original)}
        cell["metadata"][KEY] = marks
    given = [(cell["metadata"][KEY], cell["metadata"].get("tags")) for cell in notebook["cells"]]
    notebook["metadata"].setdefault(KEY, {}).update(
        edition=stamp_of(json.dumps(given, sort_keys=True)),
        checks=[text_of(cell).strip() for cell in notebook["cells"] if exercise_checked(cell)],
    )


def marks_of(cell_or_notebook: dict[str, Any]) -> dict[str, Any]:
    marks = cell_or_notebook.get("metadata", {}).get(KEY)
    return marks if isinstance(marks, dict) else {}


def exercise_checked(cell: Cell) -> str | None:
    found = cell["cell_type"] == "code" and _CHECK.fullmatch(text_of(cell).strip())
    return found[1] if found else None


def text_of(cell: Cell) -> str:
    return "".join(cell["source"])


def hash_of(cell: Cell) -> str:
    return stamp_of(text_of(cell).replace("\r\n", "\n"))
