"""Which exercises a learner has passed, and where their answers are. No notebook is run."""

import json
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from utils import language
from utils.layout import (
    DEFAULT_FOLDER,
    PASSED,
    enclosing_folder,
    folder_at_hand,
    holds_solutions,
    solution_path,
)
from utils.lessons import Lesson, find_lessons
from utils.messages import tr

_HEADING = re.compile(rf"^#+ ({language.EXERCISE} (\d\d\.\d+)\b.*)", re.MULTILINE)
_PASS = re.compile(
    rf'"{language.EXERCISE} (\d\d\.\d+): {language.PASSED}\.'
)  # in a notebook's JSON


@dataclass(frozen=True, repr=False)
class Linked:
    """Markdown in a notebook, and the same without its links anywhere else."""

    markdown: str

    def _repr_markdown_(self) -> str:
        return self.markdown

    def __repr__(self) -> str:
        return re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", self.markdown)

    def show(self) -> None:
        from IPython.display import display

        display(self)


def progress() -> None:
    """Show which exercises you have passed, by lesson."""
    folder = folder_at_hand() or (DEFAULT_FOLDER if holds_solutions(Path.cwd()) else Path.cwd())
    rows, done, total = [tr("| Lesson | Passed | Still to do |"), "|:--|:--|:--|"], 0, 0
    for lesson in find_lessons():
        mine = folder / lesson.blank.name
        headings = _headings_in(mine, lesson)
        passed = _passed(lesson, folder)
        left = [_link(key, mine, heading) for key, heading in headings.items() if key not in passed]
        cells = [_link(lesson.stem, mine), ", ".join(passed), ", ".join(left)]
        rows.append(f"| {' | '.join(cells)} |")
        done, total = done + len(passed), total + len(headings)
    summary = tr("You have passed {done} of {total} exercises.", done=done, total=total)
    again = tr(
        "For a blank copy of a lesson, run `toolcourse reset NN` in a terminal. Yours is kept."
    )
    Linked("\n\n".join([summary, "\n".join(rows), again])).show()


def note_pass(exercise_id: str) -> str | None:
    """Remember a pass in a folder that `lab` has opened, and say how its lesson stands."""
    folder = enclosing_folder()
    if folder is None or holds_solutions(Path.cwd()):
        return None
    try:
        (folder / PASSED).mkdir(exist_ok=True)
        (folder / PASSED / exercise_id).touch()  # a file each, so that kernels cannot collide
    except OSError:
        return None  # a full disk must not turn a pass into an error
    (lesson,) = find_lessons([exercise_id[:2]])
    return tr(
        "That makes {done} of {total} in this lesson. "
        "To see every lesson: import utils; utils.progress()",
        done=len(_passed(lesson, folder)),
        total=len(_headings(lesson)),
    )


def forget_passes(lesson: Lesson, folder: Path) -> None:
    for path in (folder / PASSED).glob(f"{lesson.stem[:2]}.*"):
        path.unlink()


def show_solution_link(exercise_id: str) -> None:
    (lesson,) = find_lessons([exercise_id[:2]])
    if folder := enclosing_folder():
        solution = folder / solution_path(lesson.solution.name)
        heading = _headings_in(solution, lesson).get(exercise_id)
        link = _link(tr("the solution to {id}", id=exercise_id), solution, heading)
        Linked(tr("Still stuck? Read {link}.", link=link)).show()
    else:
        print(
            tr(
                "Still stuck? The solution is in the course's solutions/{name}.",
                name=lesson.solution.name,
            )
        )


def _passed(lesson: Lesson, folder: Path) -> list[str]:
    """Saved outputs count too, for work that was done without `lab` or with an earlier release."""
    saved = []
    with suppress(OSError, ValueError):
        text = (folder / lesson.blank.name).read_text("utf-8-sig", errors="replace")
        saved = _PASS.findall(json.dumps(json.loads(text), ensure_ascii=False))  # Hangul unescaped
    return [key for key in _headings(lesson) if key in saved or (folder / PASSED / key).exists()]


def _headings(lesson: Lesson) -> dict[str, str]:
    """By exercise id. Read from the lesson, since importing every check would take seconds."""
    prose = "\n".join(lesson.sources("markdown"))
    return {key: heading for heading, key in _HEADING.findall(prose)}


def _headings_in(copy: Path, lesson: Lesson) -> dict[str, str]:
    """As a copy words them, in whichever language, since a link's anchor must match."""
    found = {}
    with suppress(OSError, ValueError, LookupError, TypeError):
        cells = json.loads(copy.read_bytes())["cells"]
        prose = "\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
        found = {key: heading for heading, key in _HEADING.findall(prose)}
    return {key: found.get(key, heading) for key, heading in _headings(lesson).items()}


def _link(text: str, notebook: Path, heading: str | None = None) -> str:
    try:
        target = quote(Path(os.path.relpath(notebook)).as_posix())
    except ValueError:  # on another of Windows' drives
        return text
    if heading:  # JupyterLab's anchor for it
        target += "#" + quote(heading.strip().replace("`", "").replace(" ", "-"), safe=":?',")
    return f"[{text}]({target})"
