"""The grader's half that runs inside the learner's kernel."""

import json
from dataclasses import asdict
from typing import Any

import utils
from utils.exercises.judging import judge
from utils.exercises.registry import exercises_of, find_exercise


def prepare(shell: Any, lesson: str) -> None:
    exercises_of(lesson)  # imported now, before any cell can shadow a library with a file
    shell.ask_exit = _do_nothing  # exit() would end the kernel during the next, innocent cell
    # The notebook's own checks would only repeat the grader's, endless loops included.
    vars(utils).update(check=_do_nothing, download_models=_do_nothing)


def verdict(shell: Any, exercise_id: str) -> str:
    exercise = find_exercise(exercise_id)
    if undefined := [name for name in exercise.names if name not in shell.user_ns]:
        message = f"It asks for {' and '.join(undefined)}, which the notebook does not define."
        return json.dumps({"status": "not attempted", "message": message})
    return json.dumps(asdict(judge(exercise, [shell.user_ns[name] for name in exercise.names])))


def _do_nothing(*arguments: Any, **options: Any) -> None:
    pass
