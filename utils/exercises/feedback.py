"""`check` and `hint`, as a learner calls them."""

from collections import Counter
from typing import Any

from utils.classroom.progress import note_pass, show_solution_link
from utils.exercises.judging import judge
from utils.exercises.registry import find_exercise
from utils.settings import CourseError

_hints_given: Counter[str] = Counter()


def check(exercise_id: str, *answers: Any) -> None:
    """Try your answer, and print whether it passed or what is wrong."""
    exercise = find_exercise(exercise_id)
    if len(answers) != len(exercise.names):
        raise CourseError(f'Call it as check("{exercise.id}", {", ".join(exercise.names)}).')
    verdict = judge(exercise, answers)
    nudge = f'hint("{exercise.id}")'
    if verdict.status == "passed":
        print(f"Exercise {exercise.id}: passed.")
        if standing := note_pass(exercise.id):
            print(standing)
    elif verdict.status == "not attempted":
        print(
            f"Exercise {exercise.id}: not attempted. Edit and run the cell above, or try {nudge}."
        )
    else:
        print(f"Exercise {exercise.id}: not yet.\n{verdict.message}\nFor a nudge, run {nudge}.")


def hint(exercise_id: str) -> None:
    """Print one more hint than last time. The last comes with a link to the solution."""
    hints = find_exercise(exercise_id).hints
    _hints_given[exercise_id] += 1
    for number, text in enumerate(hints[: _hints_given[exercise_id]], start=1):
        print(f"Hint {number} of {len(hints)}: {text}")
    if _hints_given[exercise_id] < len(hints):
        print("Run this again for the next hint.")
    else:
        show_solution_link(exercise_id)
