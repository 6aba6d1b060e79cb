"""Which exercises a learner has passed, and where their answers are. No notebook is run."""

import json
import os
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from IPython.core.getipython import get_ipython

from utils import language
from utils.exercises.registry import added_exercises, load_folders_checks
from utils.layout import (
    DEFAULT_FOLDER,
    PASSED,
    RESET,
    enclosing_folder,
    folder_at_hand,
    handout_in,
    holds_solutions,
    solution_path,
)
from utils.lessons import Lesson, find_lessons
from utils.messages import tr

_STARTED = time.time()  # a lesson's first cell imports this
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
    load_folders_checks(folder)
    handout, added = handout_in(folder), {each.id[:2] for each in added_exercises()}
    rows, done, total = [tr("| Lesson | Passed | Still to do |"), "|:--|:--|:--|"], 0, 0
    for number in sorted({*filter(handout.has, _lessons()), *added}):
        mine, passed = _copy_of(number, folder), passes_in(number, folder)
        headings = _headings_in(mine, number)
        left = [_link(key, mine, heading) for key, heading in headings.items() if key not in passed]
        cells = [_link(mine.stem, mine), ", ".join(passed), ", ".join(left)]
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
        keep_pass(exercise_id, folder)
    except OSError:
        return None  # a full disk must not turn a pass into an error
    return tr(
        "That makes {done} of {total} in this lesson. "
        "To see every lesson: import utils; utils.progress()",
        done=len(passes_in(exercise_id[:2], folder)),
        total=len(_headings(exercise_id[:2])),
    )


def was_reset_since_start(exercise_id: str) -> bool:
    """Then an answer in this kernel may be one that the notebook no longer has."""
    if get_ipython() and (folder := enclosing_folder()) and not holds_solutions(Path.cwd()):
        with suppress(OSError, ValueError):
            return _STARTED < float((folder / RESET / exercise_id[:2]).read_bytes()) <= time.time()
    return False


def show_solution_link(exercise_id: str) -> None:
    lesson, folder = _lessons().get(exercise_id[:2]), enclosing_folder()
    is_added = any(each.id == exercise_id for each in added_exercises())
    if lesson is None or is_added or (folder and not handout_in(folder).solutions):
        print(tr("Still stuck? Ask your instructor."))
    elif folder:
        solution = folder / solution_path(lesson.solution.name)
        heading = _headings_in(solution, exercise_id[:2]).get(exercise_id)
        link = _link(tr("the solution to {id}", id=exercise_id), solution, heading)
        Linked(tr("Still stuck? Read {link}.", link=link)).show()
    else:
        name = lesson.solution.name
        print(tr("Still stuck? The solution is in the course's solutions/{name}.", name=name))


def keep_pass(exercise_id: str, folder: Path) -> None:
    (folder / PASSED).mkdir(parents=True, exist_ok=True)
    (folder / PASSED / exercise_id).touch()  # a file each, so that kernels cannot collide


def _lessons() -> dict[str, Lesson]:
    return {lesson.stem[:2]: lesson for lesson in find_lessons()}


def _copy_of(number: str, folder: Path) -> Path:
    if lesson := _lessons().get(number):
        return folder / lesson.blank.name
    return min(folder.glob(f"{number}_*.ipynb"), default=folder / number)  # an instructor's own


def passes_in(number: str, folder: Path) -> list[str]:
    """Saved outputs count too, for work that was done without `lab` or with an earlier release."""
    saved = []
    with suppress(OSError, ValueError):
        text = _copy_of(number, folder).read_text("utf-8-sig", errors="replace")
        saved = _PASS.findall(json.dumps(json.loads(text), ensure_ascii=False))  # Hangul unescaped
    return [key for key in _headings(number) if key in saved or (folder / PASSED / key).exists()]


def _headings(number: str) -> dict[str, str]:
    """By exercise id. Read from the lesson, since loading every check would take seconds."""
    lesson = _lessons().get(number)
    prose = "\n".join(lesson.sources("markdown") if lesson else [])
    added = {each.id: "" for each in added_exercises() if each.id[:2] == number}
    return {key: heading for heading, key in _HEADING.findall(prose)} | added


def _headings_in(copy: Path, number: str) -> dict[str, str]:
    """As a copy words them, in whichever language, since a link's anchor must match."""
    found = {}
    with suppress(OSError, ValueError, LookupError, TypeError):
        cells = json.loads(copy.read_bytes())["cells"]
        prose = "\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
        found = {key: heading for heading, key in _HEADING.findall(prose)}
    return {key: found.get(key, heading) for key, heading in _headings(number).items()}


def _link(text: str, notebook: Path, heading: str | None = None) -> str:
    try:
        target = quote(Path(os.path.relpath(notebook)).as_posix())
    except ValueError:  # on another of Windows' drives
        return text
    if heading:  # JupyterLab's anchor for it
        target += "#" + quote(heading.strip().replace("`", "").replace(" ", "-"), safe=":?',")
    return f"[{text}]({target})"
