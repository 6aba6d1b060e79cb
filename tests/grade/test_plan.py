"""Which lesson a notebook is, and when each exercise is judged. No kernel runs here."""

import pytest

from tests.exercises.numbers import lesson_numbers
from toolcourse.grade.plan import (
    blank_cells,
    is_untouched,
    lesson_files,
    lesson_of,
    plan,
    solved_for_them,
)
from toolcourse.grade.submissions import Cell, read_cells
from toolcourse.lab.copies import learners_copy, solution_copy
from utils.exercises.registry import Exercise, exercises_of
from utils.settings import NOTEBOOKS_DIR, SOLUTIONS_DIR

EXERCISE = Exercise("01.1", "Title", (), lambda agent: None)
HEADING, CHECK = "### Exercise 01.1: Title", 'check("01.1", agent)'
EARLIER, LATER = "agent = earlier_example()", "agent = later_example()"


def cells(*sources):
    return [Cell(cell_type="markdown" if s.startswith("##") else "code", source=s) for s in sources]


BLANK = cells(EARLIER, HEADING, "agent = ...", CHECK, LATER)


@pytest.mark.parametrize(
    ("middle", "judged_after"),
    [
        ([HEADING, "agent = 1", CHECK], [CHECK]),
        ([HEADING, "agent = 1"], ["agent = 1"]),
        ([HEADING, "agent = 1", "print('passed')"], ["agent = 1"]),
        ([HEADING, "agent = 1", 'check("01.2", other)'], ["agent = 1"]),
        ([HEADING, CHECK, "agent = 1"], [CHECK, "agent = 1"]),
        ([HEADING, "agent = 1", CHECK, "## More", "agent = 2"], [CHECK]),
        ([HEADING, "agent = 1", "## Try again", f"agent = 2\n{CHECK}"], ["agent = 1", "agent = 2"]),
        (["agent = 1", CHECK, "agent = 2"], [CHECK]),
        (["agent = 1"], ["agent = 1"]),
        (["### Exercise 01.2: Another", "agent = 1"], []),
        ([HEADING], []),
    ],
)
def test_the_learners_cells_are_judged_and_never_the_lessons(middle, judged_after):
    steps = plan(cells(EARLIER, *middle, LATER), BLANK, [EXERCISE])
    assert [step.source.split("\n")[0] for step in steps if step.then_judge] == judged_after
    assert LATER not in [step.source for step in steps]


@pytest.mark.parametrize("number", lesson_numbers())
def test_every_lesson_is_recognised_and_judged_once_an_exercise(number):
    solved = read_cells(SOLUTIONS_DIR / lesson_files()[number])
    assert lesson_of("19_misleading.ipynb", solved) == number
    assert is_untouched(read_cells(NOTEBOOKS_DIR / lesson_files()[number]), blank_cells(number))
    assert not is_untouched(solved, blank_cells(number))

    ids = [exercise.id for exercise in exercises_of(number)]
    steps = plan(solved, blank_cells(number), exercises_of(number))
    judged = [(key, step.source) for step in steps for key in step.then_judge]
    assert sorted(key for key, _ in judged) == sorted(ids)
    assert all(source.startswith(f'check("{key}"') for key, source in judged)

    without_checks = [cell for cell in solved if not cell.source.startswith("check(")]
    steps = plan(without_checks, blank_cells(number), exercises_of(number))
    judged = [(key, step.source) for step in steps for key in step.then_judge]
    assert sorted(key for key, _ in judged) == sorted(ids)
    assert all("### BEGIN SOLUTION" in source for _, source in judged)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_solution_file_is_told_from_a_learners_copy(language, tmp_path):
    name = lesson_files()["01"]
    (tmp_path / "a").write_bytes(solution_copy(SOLUTIONS_DIR / name, language))
    (tmp_path / "b").write_bytes(learners_copy(NOTEBOOKS_DIR / name, language))
    solved, own = read_cells(tmp_path / "a"), read_cells(tmp_path / "b")
    assert solved_for_them(solved) == "this is the course's solution file"
    assert solved_for_them(own) == ""
    pasted = next(cell for cell in solved if cell.is_solution)
    assert solved_for_them([pasted, *own]) == "copied from the course's solution file: cell 1"
