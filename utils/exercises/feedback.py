"""`check` and `hint`, as a learner calls them."""

from collections import Counter
from typing import Any

from utils.exercises.judging import judge
from utils.exercises.progress import note_pass, show_solution_link, was_reset_since_start
from utils.exercises.registry import find_exercise
from utils.messages import tr, translate
from utils.settings import CourseError

_hints_given: Counter[str] = Counter()


def check(exercise_id: str, *answers: Any) -> None:
    """Try your answer, and print whether it passed or what is wrong."""
    exercise = find_exercise(exercise_id)
    if len(answers) != len(exercise.names):
        raise CourseError(
            tr(
                'Call it as check("{id}", {names}).',
                id=exercise.id,
                names=", ".join(exercise.names),
            )
        )
    if was_reset_since_start(exercise.id):
        raise CourseError(
            tr(
                "This lesson has been reset, but the kernel still holds your old answers. Choose "
                "Kernel > Restart Kernel, and run the lesson from the top."
            )
        )
    verdict = judge(exercise, answers)
    nudge = f'hint("{exercise.id}")'
    if verdict.status == "passed":
        print(tr("Exercise {id}: passed.", id=exercise.id))
        if standing := note_pass(exercise.id):
            print(standing)
    elif verdict.status == "not attempted":
        print(
            tr(
                "Exercise {id}: not attempted. Edit and run the cell above, or try {nudge}.",
                id=exercise.id,
                nudge=nudge,
            )
        )
    else:
        print(
            tr(
                "Exercise {id}: not yet.\n{message}\nFor a nudge, run {nudge}.",
                id=exercise.id,
                message=verdict.message,
                nudge=nudge,
            )
        )


def hint(exercise_id: str) -> None:
    """Print one more hint than last time. The last comes with a link to the solution."""
    hints = list(map(translate, find_exercise(exercise_id).hints))
    _hints_given[exercise_id] += 1
    for number, text in enumerate(hints[: _hints_given[exercise_id]], start=1):
        print(tr("Hint {number} of {total}: {text}", number=number, total=len(hints), text=text))
    if _hints_given[exercise_id] < len(hints):
        print(tr("Run this again for the next hint."))
    else:
        show_solution_link(exercise_id)
