"""What a lesson and its solution gain and lose on their way into a learner's folder.

Plain JSON, because every start does this and nbformat is slow to import.
"""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from toolcourse.outline import outline
from toolcourse.prose import translated
from toolcourse.speaking import speaking
from toolcourse.stamps import Cell, Notebook, stamp, text_of
from utils.exercises.registry import added_exercises
from utils.layout import REFERENCE, Handout, solution_path
from utils.messages import tr

CLINIC = "19_error_clinic.ipynb"
_LESSON_LINK = re.compile(r"\]\((?=\d\d_\w+\.ipynb)")
_ANY_LESSON_LINK = re.compile(r"\[([^][]*)\]\((?:\.\./)*(\d\d)_\w+\.ipynb[^)]*\)")
_NEXT_LINKS = re.compile(r"(?:\n\n[^\n[]+: \[\d\d · [^]]*\]\(\d\d_\w+\.ipynb\))+\Z")
_WHOLE = Handout()


def learners_copy(blank: Path, language: str = "en", handout: Handout = _WHOLE) -> bytes:
    return as_saved(todays_lesson(blank, language, handout))


def todays_lesson(blank: Path, language: str = "en", handout: Handout = _WHOLE) -> Notebook:
    notebook = _unstamped_copy(blank, language, handout)
    stamp(notebook, english=_unstamped_copy(blank, "en", _WHOLE))
    return notebook


def solution_copy(solution: Path, language: str = "en", handout: Handout = _WHOLE) -> bytes:
    """Its links lead back to the learner's lessons, so that "Next" gives no answers away."""
    notebook = translated(json.loads(solution.read_bytes()), solution.stem, language)
    with speaking(language):
        for cell in _prose(notebook):
            text = _within(handout, text_of(cell), solution.stem, language)
            cell["source"] = _LESSON_LINK.sub("](../../", text)
        note = tr(
            "**This is the solution.** Your own work goes in [your copy](../../{name}).",
            name=solution.name,
        )
    notebook["cells"].insert(0, _cell("markdown", "course-note", note))
    return as_saved(notebook)


def without_dead_links(text: str, handout: Handout) -> str:
    """A link to a lesson that was left out becomes its words."""
    return _ANY_LESSON_LINK.sub(lambda link: link[0] if handout.has(link[2]) else link[1], text)


def as_saved(notebook: Notebook) -> bytes:
    text = json.dumps(notebook, indent=1, ensure_ascii=False)
    return f"{text}\n".encode(errors="backslashreplace")  # half an emoji stays a JSON escape


def _unstamped_copy(blank: Path, language: str, handout: Handout) -> Notebook:
    """Saved outputs would make it look as if it had been run, but the clinic is searched by its."""
    notebook = json.loads(blank.read_bytes())
    cells = notebook["cells"]
    ends = (n for n, cell in enumerate(cells) if text_of(cell).startswith("## Check yourself"))
    end_of_core = next(ends, len(cells))
    notebook = translated(notebook, blank.stem, language)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell["execution_count"] = None
            cell["outputs"] = cell["outputs"] if blank.name == CLINIC else []
    with speaking(language):
        for cell in _prose(notebook):
            cell["source"] = _within(handout, text_of(cell), blank.stem, language)
        notebook["cells"][end_of_core:end_of_core] = _instructors_cells(blank.stem[:2])
        note = _lesson_note(blank.name, handout)
    notebook["cells"].insert(0, _cell("markdown", "course-note", note))
    return notebook


def _within(handout: Handout, text: str, stem: str, language: str) -> str:
    """In a part of the course, "Next" leads to the next lesson of that part."""
    if handout.lessons and _NEXT_LINKS.search(text):
        later = [e for e in outline(language) if e.stem > stem and handout.has(e.number)]
        links = [f"\n\n{tr('Next:')} [{e.heading}]({e.stem}.ipynb)" for e in later[:1]]
        text = _NEXT_LINKS.sub(lambda _: "".join(links), text)
    return without_dead_links(text, handout)


def _instructors_cells(number: str) -> Sequence[Cell]:
    cells = []
    for each in added_exercises():
        if each.id.startswith(f"{number}.") and each.task:
            heading = tr("Exercise {id}: {title}", id=each.id, title=each.title)
            starter = each.starter or "\n".join(f"{name} = ..." for name in each.names)
            call = f'check("{each.id}", {", ".join(each.names)})'
            name = f"added-{each.id.replace('.', '-')}"
            cells += [
                _cell("markdown", f"{name}-task", f"### {heading}\n\n{each.task}"),
                _cell("code", f"{name}-answer", starter),
                _cell("code", f"{name}-check", call),
            ]
    return cells


def _lesson_note(name: str, handout: Handout) -> str:
    links = [
        *([f"[{tr('Solution')}]({solution_path(name)})"] if handout.solutions else []),
        *([f"[{tr('Error clinic')}]({CLINIC})"] if handout.has(CLINIC[:2]) else []),
        f"[{tr('Manual')}]({REFERENCE}/README.md)",
    ]
    return f"{' · '.join(links)}\n\n" + tr(
        "**A lesson opens with nothing run.** {advice} To start further down, click that "
        "cell and choose **Run > Run All Above Selected Cell**.\n\n"
        "`import utils; utils.progress()` in a cell shows what you have passed. For a blank "
        "copy, run `toolcourse reset {number}` in a terminal (**File > New > Terminal**); "
        "this one is kept.",
        number=name[:2],
        advice=tr("The outputs here were saved for you to search.")
        if name == CLINIC
        else tr("Run its cells from the top, with **Shift+Enter**."),
    )


def _prose(notebook: Notebook) -> list[Cell]:
    return [cell for cell in notebook["cells"] if cell["cell_type"] == "markdown"]


def _cell(kind: str, cell_id: str, source: str) -> Cell:
    unrun: dict[str, Any] = {"execution_count": None, "outputs": []} if kind == "code" else {}
    return {"cell_type": kind, "id": cell_id, "metadata": {}, "source": source, **unrun}
