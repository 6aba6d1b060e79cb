"""Which exercises a learner has passed, and where their answers are. No notebook is run."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from utils.authoring.lessons import Lesson, find_lessons
from utils.classroom.layout import (
    DEFAULT_FOLDER,
    PASSED,
    enclosing_folder,
    folder_at_hand,
    holds_solutions,
    solution_path,
)

_HEADING = re.compile(r"^#+ (Exercise (\d\d\.\d+)\b.*)", re.MULTILINE)
_PASS = re.compile(r'"Exercise (\d\d\.\d+): passed\.')  # in a notebook's JSON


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
    rows, done, total = ["| Lesson | Passed | Still to do |", "|:--|:--|:--|"], 0, 0
    for lesson in find_lessons():
        mine, headings = folder / lesson.blank.name, _headings(lesson)
        passed = _passed(lesson, folder)
        left = [_link(key, mine, heading) for key, heading in headings.items() if key not in passed]
        cells = [_link(lesson.stem, mine), ", ".join(passed), ", ".join(left)]
        rows.append(f"| {' | '.join(cells)} |")
        done, total = done + len(passed), total + len(headings)
    summary = f"You have passed {done} of {total} exercises."
    again = "For a blank copy of a lesson, run `toolcourse reset NN` in a terminal. Yours is kept."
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
    return (
        f"That makes {len(_passed(lesson, folder))} of {len(_headings(lesson))} in this lesson. "
        "To see every lesson: import utils; utils.progress()"
    )


def forget_passes(lesson: Lesson, folder: Path) -> None:
    for path in (folder / PASSED).glob(f"{lesson.stem[:2]}.*"):
        path.unlink()


def show_solution_link(exercise_id: str) -> None:
    (lesson,) = find_lessons([exercise_id[:2]])
    if folder := enclosing_folder():
        solution = folder / solution_path(lesson.solution.name)
        link = _link(f"the solution to {exercise_id}", solution, _headings(lesson).get(exercise_id))
        Linked(f"Still stuck? Read {link}.").show()
    else:
        print(f"Still stuck? The solution is in the course's solutions/{lesson.solution.name}.")


def _passed(lesson: Lesson, folder: Path) -> list[str]:
    """Saved outputs count too, for work that was done without `lab` or with an earlier release."""
    saved = []
    with suppress(OSError):
        saved = _PASS.findall((folder / lesson.blank.name).read_text("utf-8", errors="replace"))
    return [key for key in _headings(lesson) if key in saved or (folder / PASSED / key).exists()]


def _headings(lesson: Lesson) -> dict[str, str]:
    """By exercise id. Read from the lesson, since importing every check would take seconds."""
    prose = "\n".join(lesson.sources("markdown"))
    return {key: heading for heading, key in _HEADING.findall(prose)}


def _link(text: str, notebook: Path, heading: str | None = None) -> str:
    try:
        target = quote(Path(os.path.relpath(notebook)).as_posix())
    except ValueError:  # on another of Windows' drives
        return text
    if heading:  # JupyterLab's anchor for it
        target += "#" + quote(heading.strip().replace("`", "").replace(" ", "-"), safe=":?',")
    return f"[{text}]({target})"
