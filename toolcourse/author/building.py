"""Build a lesson in both folders, and tell when they have drifted apart."""

import copy
import subprocess
from pathlib import Path

from nbformat import NotebookNode

from toolcourse.author.contents import link_lesson
from toolcourse.author.kernel_guard import add_guard
from toolcourse.author.notebook_files import code_cells, digest, read_notebook, tidy, write_notebook
from toolcourse.author.running import run_notebook
from toolcourse.stamps import stamp
from utils.blanking import blank_source
from utils.lessons import Lesson, find_lessons
from utils.settings import ROOT, CourseError

STAMP_FORMAT = 1


def build_lesson(lesson: Lesson) -> None:
    """Run the solution and its blank copy on the recordings, and save both if both succeed."""
    as_read = lesson.solution.read_bytes()
    solution = read_notebook(lesson.solution)
    _complete(solution, lesson)
    blank = _blank_of(solution, lesson)
    _refuse_to_discard_edits(lesson, blank)

    for notebook, path in ((solution, lesson.solution), (blank, lesson.blank)):
        run_notebook(notebook, _short(path), COURSE_RECORDINGS=str(lesson.recording.parent))
        tidy(notebook)
    blank.metadata["toolcourse"] = {"format": STAMP_FORMAT, "built": digest(blank)}
    stamp(blank)

    # Running takes a while, and an editor may have saved either file meanwhile.
    _refuse_to_discard_edits(lesson, blank)
    if lesson.solution.read_bytes() != as_read:
        raise CourseError(f"{_short(lesson.solution)} changed while it ran. Build it again.")
    write_notebook(solution, lesson.solution)
    write_notebook(blank, lesson.blank)


def out_of_step(lesson: Lesson) -> list[str]:
    """Why the lesson needs building, judged without running it."""
    advice = f"Run: toolcourse build {lesson.stem[:2]}"
    if not lesson.blank.exists():
        return [f"{_short(lesson.blank)} is missing. {advice}"]
    solution, blank = read_notebook(lesson.solution), read_notebook(lesson.blank)
    problems = [
        f"{_short(path)} has a cell that was never run. {advice}"
        for notebook, path in ((solution, lesson.solution), (blank, lesson.blank))
        if any(cell.execution_count is None for cell in code_cells(notebook))
    ]
    _complete(solution, lesson)
    if digest(blank) != digest(_blank_of(solution, lesson)):
        problems.append(f"{_short(lesson.blank)} is out of step with its solution. {advice}")
    return problems


def strays(root: Path = ROOT) -> list[str]:
    """Generated files whose lesson is gone."""
    stems = {lesson.stem for lesson in find_lessons(root=root)}
    generated = [*root.glob("notebooks/*.ipynb"), *root.glob("data/recordings/*.json")]
    return [
        f"{_short(path)} has no lesson in solutions/. Move or remove it."
        for path in sorted(generated)
        if path.stem not in stems
    ]


def _complete(solution: NotebookNode, lesson: Lesson) -> None:
    """Add the parts that an author does not write."""
    add_guard(solution)
    link_lesson(solution, lesson.stem, root=lesson.root)


def _blank_of(solution: NotebookNode, lesson: Lesson) -> NotebookNode:
    blank = copy.deepcopy(solution)
    for cell in code_cells(blank):
        try:
            cell.source = blank_source(cell.source)
        except CourseError as error:
            raise CourseError(f"{_short(lesson.solution)}: {error}") from None
        cell.outputs, cell.execution_count = [], None
    return blank


def _refuse_to_discard_edits(lesson: Lesson, new: NotebookNode) -> None:
    if not lesson.blank.exists() or _is_committed(lesson.blank):
        return
    old = read_notebook(lesson.blank)
    if digest(old) not in (digest(new), old.metadata.get("toolcourse", {}).get("built")):
        raise CourseError(
            f"{_short(lesson.blank)} has edits that building would discard, so it was left alone. "
            "Make them in solutions/ or move the file elsewhere, then build again."
        )


def _is_committed(path: Path) -> bool:
    def git(*arguments: str) -> bool:
        command = ["git", *arguments, "--", path.name]
        return subprocess.run(command, cwd=path.parent, capture_output=True).returncode == 0

    try:
        return git("ls-files", "--error-unmatch") and git("diff", "--quiet", "HEAD")
    except FileNotFoundError:
        return False


def _short(path: Path) -> str:
    return f"{path.parent.name}/{path.name}"
