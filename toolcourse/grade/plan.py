"""Decide which lesson a notebook is, and after which cells each exercise is judged.

Judging at the end would be wrong, since later cells reuse names. Judging only at check cells
would lose the work of someone who deleted or edited one.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from toolcourse.grade.submissions import Cell, Unreadable, read_cells
from utils.exercises.registry import Exercise, added_exercises, exercises_of
from utils.language import EXERCISE
from utils.lessons import find_lessons

_HEADING = re.compile(rf"^#+ (?:{EXERCISE} (\d\d\.\d+))?", re.MULTILINE)
_CHECK = re.compile(r"""\bcheck\(\s*["'](\d\d\.\d+)["']""")
_TITLE = re.compile(r"^# (\d\d) ·")


@dataclass(frozen=True)
class Step:
    """A code cell. `number` counts every cell from the top, as JupyterLab's status bar does."""

    number: int
    source: str
    part_of: tuple[str, ...]  # exercises whose answer this cell may hold
    then_judge: tuple[str, ...]
    is_meant_to_fail: bool


@cache
def lesson_files() -> dict[str, str]:
    return {lesson.stem[:2]: lesson.solution.name for lesson in find_lessons()}


def own_lessons() -> list[str]:
    """The numbers of the notebooks that an instructor has added to the course."""
    return sorted({each.id[:2] for each in added_exercises()} - lesson_files().keys())


def exercise_of(key: str) -> Exercise:
    """Unlike `find_exercise`, it never loads the checks in a learner's folder."""
    return next(each for each in exercises_of(key[:2]) if each.id == key)


@cache
def blank_cells(lesson: str) -> list[Cell]:
    starters = find_lessons([lesson])[0].starters() if lesson in lesson_files() else []
    return [Cell(cell_type="code", source=code) for code in starters]


def lesson_of(file_name: str, cells: Sequence[Cell]) -> str | None:
    """What is in a notebook counts for more than what it is called."""
    clues = Counter(
        clue[:2]
        for cell in cells
        for pattern in ((_CHECK,) if cell.cell_type == "code" else (_HEADING, _TITLE))
        for clue in pattern.findall(cell.source)
    )
    by_name = [number for number, file in lesson_files().items() if Path(file).stem in file_name]
    by_name += re.findall(r"(?<!\d)(?<!\d-)(\d\d)_[a-z]", file_name)  # not a time's seconds
    guesses = [*(number for number, _ in clues.most_common()), *by_name]
    return next((n for n in guesses if n in lesson_files() or n in own_lessons()), None)


def lesson_at(path: Path, file_name: str) -> str | None:
    try:
        return lesson_of(file_name, read_cells(path))
    except Unreadable:
        return lesson_of(file_name, [])


def without_lesson(file_name: str) -> str:
    """With slashes in place of a lesson's name, whose digits could pass for someone's id."""
    stems = [file.removesuffix(".ipynb") for file in lesson_files().values()]
    stems += [rf"(?<!\d){number}_[^\W\d_]+" for number in own_lessons()]
    return re.sub("|".join(stems), lambda stem: "/" * len(stem[0]), file_name, flags=re.IGNORECASE)


def checked_in(cells: Sequence[Cell]) -> set[str]:
    return {key for source in _code_of(cells) for key in _CHECK.findall(source)}


def solved_for_them(cells: Sequence[Cell]) -> str:
    """A note, if the course's own answers are here. Every release marks them alike."""
    copied = [cell for cell in cells if cell.is_solution]
    if not copied:
        return ""
    if len(copied) >= len(checked_in(cells)):
        return "this is the course's solution file"
    numbers = ", ".join(str(n) for n, cell in enumerate(cells, start=1) if cell.is_solution)
    return f"copied from the course's solution file: cell {numbers}"


def is_untouched(cells: Sequence[Cell], blank: Sequence[Cell]) -> bool:
    added = {
        each.starter or "\n".join(f"{n} = ..." for n in each.names) for each in added_exercises()
    }

    def work(notebook: Sequence[Cell]) -> list[str]:
        return [code for code in _code_of(notebook) if code not in added and not _bare_check(code)]

    return work(cells) == work(blank)


def plan(cells: Sequence[Cell], blank: Sequence[Cell], exercises: Sequence[Exercise]) -> list[Step]:
    """The cells to run, up to the last one after which something is judged."""
    code = [n for n, cell in enumerate(cells) if cell.cell_type == "code" and cell.source.strip()]
    places = {exercise.id: _places(exercise, cells, blank) for exercise in exercises}
    steps = []
    for index, following in zip(code, [*code[1:], None], strict=False):
        part_of = tuple(key for key, found in places.items() if index in found)
        # A bare check changes nothing, so judging on both sides of one would judge twice.
        waiting = _bare_check(cells[following].source) if following is not None else None
        then_judge = tuple(key for key in part_of if key != waiting)
        cell = cells[index]
        steps.append(Step(index + 1, cell.source, part_of, then_judge, cell.is_meant_to_fail))
    while steps and not steps[-1].then_judge:
        steps.pop()
    return steps


def _places(exercise: Exercise, cells: Sequence[Cell], blank: Sequence[Cell]) -> set[int]:
    """The cells that call its check, and those under its heading that use its names.

    Of the second kind, the lesson's own cells are left out: they must not answer for the learner.
    """
    uses_a_name = re.compile(rf"\b({'|'.join(exercise.names)})\b")
    its_own = _with_starter(exercise, blank)
    lessons = {source for source in _code_of(blank) if source not in its_own}
    headings = _headings_over(cells)
    checks, by_heading = set(), {}
    for index, (cell, heading) in enumerate(zip(cells, headings, strict=True)):
        if cell.cell_type != "code":
            continue
        if exercise.id in _CHECK.findall(cell.source):
            checks.add(index)
        elif uses_a_name.search(cell.source) and cell.source.strip() not in lessons:
            by_heading[index] = heading
    if exercise.id in headings:
        return checks | {index for index, heading in by_heading.items() if heading == exercise.id}
    # With its heading gone, the answer is just above the check; with that gone too, anywhere.
    if checks:
        return checks | {index - 1 for index in checks if index - 1 in by_heading}
    return {index for index, heading in by_heading.items() if not heading}


def _with_starter(exercise: Exercise, blank: Sequence[Cell]) -> set[str]:
    """The exercise's check cell in the blank lesson, and the cell above it."""
    code = _code_of(blank)
    checks = [n for n, source in enumerate(code) if exercise.id in _CHECK.findall(source)]
    return {source for n in checks for source in code[max(n - 1, 0) : n + 1]}


def _headings_over(cells: Sequence[Cell]) -> list[str]:
    """For each cell, the exercise whose heading it is under, or an empty string."""
    headings, current = [], ""
    for cell in cells:
        if cell.cell_type == "markdown":
            prose = re.sub(r"```.*?```", "", cell.source, flags=re.DOTALL)  # comments start with #
            current = [current, *_HEADING.findall(prose)][-1]
        headings.append(current)
    return headings


def _bare_check(source: str) -> str | None:
    match = re.fullmatch(rf"{_CHECK.pattern}[\w\s,]*\)", source.strip())
    return match[1] if match else None


def _code_of(cells: Sequence[Cell]) -> list[str]:
    return [c.source.strip() for c in cells if c.cell_type == "code" and c.source.strip()]
