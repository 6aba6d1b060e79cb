"""Run an exercise's check on a learner's answer, and say whose fault a failure is."""

import sysconfig
import traceback
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import ValidationError

from utils.exercises.registry import Exercise, NotAttempted, Wrong

_NOT_THE_LEARNERS = (
    Path(__file__).resolve().parents[1],
    *(Path(sysconfig.get_path(kind)).resolve() for kind in ("stdlib", "purelib", "platlib")),
)
# Errors whose own words do not point a beginner to the cure.
_ADVICE = {
    "'coroutine' object": "A coroutine is work that has not run yet: put await before the call.",
    "no attribute 'tool_calls'": 'Only a model\'s messages, of type "ai", have tool_calls.',
    "KeyError: 'data'": 'The parts of a stream have "data" only if you pass version="v2".',
}


@dataclass(frozen=True)
class Verdict:
    status: Literal["passed", "not attempted", "wrong"]
    message: str = ""


def judge(exercise: Exercise, answers: Sequence[Any]) -> Verdict:
    if any(answer is ... for answer in answers):
        return Verdict("not attempted")
    try:
        exercise.check(*answers)
    except NotAttempted:
        return Verdict("not attempted")
    except Wrong as error:
        return Verdict("wrong", str(error))
    except (Exception, SystemExit) as error:
        return _blame(error)
    return Verdict("passed")


def _blame(error: BaseException) -> Verdict:
    for cause in _causes(error):
        frames = [f for f in traceback.extract_tb(cause.__traceback__) if _is_learners(f.filename)]
        if not frames:
            continue
        if isinstance(cause, NotImplementedError) and not cause.args:
            return Verdict("not attempted")
        place = frames[-1]
        return Verdict(
            "wrong",
            f"Your code raised {_describe(cause)}\n"
            f"It happened in {place.name}, on line {place.lineno} of your cell:\n    {place.line}",
        )
    return Verdict(
        "wrong", f"Using your answer as the exercise describes raised {_describe(error)}"
    )


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    """The error, then those that a library wrapped in it."""
    while error is not None:
        yield error
        error = error.exceptions[0] if isinstance(error, BaseExceptionGroup) else error.__cause__


def _is_learners(filename: str) -> bool:
    if filename.startswith(("<frozen", "<string>")):
        return False
    return not any(Path(filename).resolve().is_relative_to(home) for home in _NOT_THE_LEARNERS)


def _describe(error: BaseException) -> str:
    if isinstance(error, ValidationError):
        problems = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        return f"ValidationError: {'; '.join(problems)}"
    said = f"{type(error).__name__}: {error}"
    return "\n".join([said, *(advice for words, advice in _ADVICE.items() if words in said)])
