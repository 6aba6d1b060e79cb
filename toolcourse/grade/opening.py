"""Read a hand-in as today's lesson, and note what can be said of it before it is run."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from toolcourse.grade import plan
from toolcourse.grade.marking import Job, Mark, Result
from toolcourse.grade.submissions import Cell, Notebook, Unreadable, cells_of, read_notebook
from toolcourse.lab.hand_ins import as_today
from utils.exercises.registry import exercises_of
from utils.lessons import find_lessons


def open_notebook(notebook: Notebook) -> Job:
    try:
        content = read_notebook(notebook.path)
        cells = cells_of(content)
    except Unreadable as cause:
        lesson = plan.lesson_of(notebook.name, [])
        return Job(Result(lesson, _all(lesson, Mark("error")), [f"not graded: {cause}"]))
    lesson = plan.lesson_of(notebook.name, cells)
    if lesson is None:
        return Job(Result(None, notes=["not graded: it is not one of the course's lessons"]))
    result = Result(lesson, _all(lesson, Mark("not attempted")))
    if note := plan.solved_for_them(cells):
        result.notes.append(note)
    if file := plan.lesson_files().get(lesson):
        if Path(file).stem not in notebook.name:
            result.notes.append(f"renamed; graded as {file}")
        cells = _as_today(content, lesson, result) or cells
    if unknown := sorted(
        k for k in plan.checked_in(cells) - result.marks.keys() if k[:2] == lesson
    ):
        result.notes.append(f"{', '.join(unknown)} not graded: give its file with --checks")
    blank = plan.blank_cells(lesson)
    if plan.is_untouched(cells, blank):
        return Job(result)
    given = [each for each in exercises_of(lesson) if result.marks[each.id].status != "not given"]
    return Job(result, plan.plan(cells, blank, given), notebook.helpers)


def _as_today(content: Any, lesson: str, result: Result) -> list[Cell]:
    """No cells, if it is today's already or too odd to update: it is then graded as it stands."""
    with suppress(ValueError, LookupError, TypeError, AttributeError, Unreadable):
        today, lacking = as_today(content, find_lessons([lesson])[0])
        if today is not content:
            cells = cells_of(today)
            result.marks |= dict.fromkeys(lacking, Mark("not given"))
            left_out = f"; it never had today's {', '.join(sorted(lacking))}, which is not counted"
            note = "from an earlier release, and graded as `toolcourse update` would leave it"
            result.notes.append(note + (left_out if lacking else ""))
            return cells
    return []


def _all(lesson: str | None, mark: Mark) -> dict[str, Mark]:
    return {exercise.id: mark for exercise in exercises_of(lesson)} if lesson else {}
