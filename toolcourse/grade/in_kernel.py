"""The grader's half that runs inside the learner's kernel."""

import importlib
import json
import shutil
from collections import Counter
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

import utils
from toolcourse.grade.plan import exercise_of
from utils.exercises.judging import judge
from utils.exercises.registry import exercises_of, load_checks

INPUTS_PER_CELL = 20


def prepare(lesson: str, helpers: dict[str, str], checks: str) -> None:
    shell: Any = get_ipython()
    if checks:
        load_checks(Path(checks))
    exercises_of(lesson)  # imported now, before any cell can shadow a library with a file
    shell.ask_exit = _do_nothing  # exit() would end the kernel during the next, innocent cell
    # The notebook's own checks would only repeat the grader's, endless loops included.
    vars(utils).update(check=_do_nothing, download_models=_do_nothing)
    _answer_prompts(shell)
    for name, source in helpers.items():
        with suppress(OSError):  # then its import fails, and a note names that cell
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, name)
    importlib.invalidate_caches()


def _answer_prompts(shell: Any) -> None:
    """Type "1", which serves as a name, a number or a key, until the cell seems to be in a loop."""
    asked: Counter[int] = Counter()

    def answer(*arguments: Any, **options: Any) -> str:
        asked[shell.execution_count] += 1
        if asked[shell.execution_count] > INPUTS_PER_CELL:
            raise EOFError("nobody is there to answer input()")
        return "1"

    shell.kernel.raw_input = shell.kernel.getpass = answer


def verdict(exercise_id: str) -> str:
    shell: Any = get_ipython()
    exercise = exercise_of(exercise_id)
    if undefined := [name for name in exercise.names if name not in shell.user_ns]:
        message = f"It asks for {' and '.join(undefined)}, which the notebook does not define."
        return json.dumps({"status": "not attempted", "message": message})
    return json.dumps(asdict(judge(exercise, [shell.user_ns[name] for name in exercise.names])))


def _do_nothing(*arguments: Any, **options: Any) -> None:
    pass
