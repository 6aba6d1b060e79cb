"""What a lesson and its solution gain and lose on their way into a learner's folder.

Plain JSON, because every start does this and nbformat is slow to import.
"""

import json
import re
from pathlib import Path
from typing import Any

from toolcourse.prose import english_cells, renderings, stamp_of, translated
from utils.language import LOCALES, speaking
from utils.layout import REFERENCE, solution_path
from utils.lessons import Lesson
from utils.messages import tr

CLINIC = "19_error_clinic.ipynb"
_ORIGIN = "toolcourse"  # in a translated cell's metadata: its English, and a hash of what it says
_LESSON_LINK = re.compile(r"\]\((?=\d\d_\w+\.ipynb)")


def learners_copy(blank: Path, language: str = "en") -> bytes:
    """Saved outputs would make it look as if it had been run, but the clinic is searched by its."""
    notebook = json.loads(blank.read_bytes())
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell["execution_count"] = None
            cell["outputs"] = cell["outputs"] if blank.name == CLINIC else []
    _add_note(notebook, _lesson_note(blank.name, "en"))
    if language != "en":
        put_into(notebook, Lesson(blank.stem), language)
    return as_saved(notebook)


def solution_copy(solution: Path, language: str = "en") -> bytes:
    """Its links lead back to the learner's lessons, so that "Next" gives no answers away."""
    notebook = translated(json.loads(solution.read_bytes()), solution.stem, language)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = _LESSON_LINK.sub("](../../", "".join(cell["source"]))
    with speaking(language):
        note = tr(
            "**This is the solution.** Your own work goes in [your copy](../../{name}).",
            name=solution.name,
        )
    _add_note(notebook, note)
    return as_saved(notebook)


def put_into(notebook: dict[str, Any], lesson: Lesson, language: str) -> bool:
    """Change the language of a copy's untouched prose. False if some of the lesson's stays behind.

    A cell is known by its words, so one that the learner wrote or edited is never taken for ours.
    A translated cell keeps its English, so that it can go back after the course has moved on.
    """
    editions = {each: _prose_of(lesson, each) for each in LOCALES}
    english_of = {text: english for prose in editions.values() for english, text in prose.items()}
    lesson_ids, is_whole = english_cells(lesson.solution).keys(), True
    for cell in notebook["cells"]:
        if cell["cell_type"] != "markdown":
            continue
        text, origin = "".join(cell["source"]), cell.get("metadata", {}).get(_ORIGIN, {})
        is_ours = origin.get("stamp") == stamp_of(text)
        if is_ours and origin["language"] == language:
            continue
        english = origin["english"] if is_ours else english_of.get(text)
        wanted = english if language == "en" else editions[language].get(english or "")
        if wanted is None:
            is_english = not origin
            if cell.get("id") in lesson_ids and is_english != (language == "en"):
                is_whole = False
        elif wanted != text:
            in_lines = isinstance(cell["source"], list)
            cell["source"] = wanted.splitlines(keepends=True) if in_lines else wanted
            cell.setdefault("metadata", {}).pop(_ORIGIN, None)
            if language != "en":
                origin = {"english": english, "language": language, "stamp": stamp_of(wanted)}
                cell["metadata"][_ORIGIN] = origin
    return is_whole


def as_saved(notebook: dict[str, Any]) -> bytes:
    text = json.dumps(notebook, indent=1, ensure_ascii=False)
    return f"{text}\n".encode(errors="backslashreplace")  # half an emoji stays a JSON escape


def _prose_of(lesson: Lesson, language: str) -> dict[str, str]:
    """Each passage of today's copy, by its English."""
    name = lesson.blank.name
    note = {_lesson_note(name, "en"): _lesson_note(name, language)}
    return note | renderings(lesson.solution, language)


def _lesson_note(name: str, language: str) -> str:
    with speaking(language):
        return tr(
            "[Solution]({solution}) · [Error clinic]({clinic}) · [Manual]({reference}/README.md)"
            "\n\n**A lesson opens with nothing run.** {advice} To start further down, click that "
            "cell and choose **Run > Run All Above Selected Cell**.\n\n"
            "`import utils; utils.progress()` in a cell shows what you have passed. For a blank "
            "copy, run `toolcourse reset {number}` in a terminal (**File > New > Terminal**); "
            "this one is kept.",
            number=name[:2],
            solution=solution_path(name),
            clinic=CLINIC,
            reference=REFERENCE,
            advice=tr("The outputs here were saved for you to search.")
            if name == CLINIC
            else tr("Run its cells from the top, with **Shift+Enter**."),
        )


def _add_note(notebook: dict[str, Any], note: str) -> None:
    cell = {"cell_type": "markdown", "id": "course-note", "metadata": {}, "source": note}
    notebook["cells"].insert(0, cell)
