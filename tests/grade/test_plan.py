"""Which lesson a notebook is, and when each exercise is judged. No kernel runs here."""

import pytest

from toolcourse.grade.plan import blank_cells, is_untouched, lesson_files, lesson_of, plan
from toolcourse.grade.submissions import Cell, read_cells
from utils.exercises.registry import Exercise, exercises_of, lesson_numbers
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
