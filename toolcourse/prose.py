"""Translated prose: a file of passages, each marked with a hash of the English that it renders."""

import copy
import hashlib
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from utils.settings import ROOT, TRANSLATIONS_DIR, CourseError

Notebook = TypeVar("Notebook", bound=dict[str, Any])

PAGES = ("instructors",)  # the pages of the manual that are translated
WHOLE_PAGE = "page"  # the id of a page's only passage
TO_MANUAL = "../../../docs/"  # a translated page's links work from where it is kept
MARKER = re.compile(r"^<!-- cell ([\w-]+)(?: (\w+))? -->$", re.MULTILINE)


@dataclass(frozen=True)
class Passage:
    stamp: str
    text: str


def stamp_of(english: str) -> str:
    return hashlib.sha256(english.strip().encode()).hexdigest()[:8]


def marker(cell_id: str, english: str) -> str:
    return f"<!-- cell {cell_id} {stamp_of(english)} -->"


def lesson_path(stem: str, language: str) -> Path:
    return TRANSLATIONS_DIR / language / f"{stem[:2]}.md"


def page_path(name: str, language: str) -> Path:
    return TRANSLATIONS_DIR / language / "docs" / f"{name}.md"


def read_passages(path: Path) -> dict[str, Passage]:
    """A file's passages by cell id. What stands before the first marker is a translator's note."""
    parts = MARKER.split(path.read_text(encoding="utf-8-sig") if path.is_file() else "")
    passages: dict[str, Passage] = {}
    for cell_id, stamp, text in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        if cell_id in passages:
            raise CourseError(f"{path} has cell {cell_id} twice. Remove one.")
        passages[cell_id] = Passage(stamp or "", text.strip())
    return passages


def english_cells(solution: Path) -> dict[str, str]:
    cells = json.loads(solution.read_bytes())["cells"]
    return {
        cell["id"]: "".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown"
    }


def english_page(name: str) -> str:
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def translated(notebook: Notebook, stem: str, language: str) -> Notebook:
    """A copy of a lesson with its prose in `language`. A stale or missing cell stays English."""
    notebook = copy.deepcopy(notebook)
    passages = read_passages(lesson_path(stem, language))
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            english = "".join(cell["source"])
            cell["source"] = _current(passages.get(cell.get("id", "")), english)
    return notebook


def is_translated(solution: Path, language: str) -> bool:
    """Whether every cell has a current passage, which may be the same as its English."""
    passages = read_passages(lesson_path(solution.stem, language))
    return all(
        key in passages and passages[key].text and passages[key].stamp == stamp_of(english)
        for key, english in english_cells(solution).items()
    )


def translated_page(name: str, language: str) -> str:
    """`docs/NAME.md` in `language`, or in English if need be, with links that work from docs/."""
    passage = read_passages(page_path(name, language)).get(WHOLE_PAGE)
    return _current(passage, english_page(name)).replace(f"]({TO_MANUAL}", "](")


def _current(passage: Passage | None, english: str) -> str:
    is_current = passage and passage.text and passage.stamp == stamp_of(english)
    return passage.text if passage and is_current else english
