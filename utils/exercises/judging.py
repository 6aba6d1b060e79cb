"""Run an exercise's check on a learner's answer, and say whose fault a failure is."""

import sysconfig
import traceback
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import ValidationError

from utils.exercises.attempts import Ran, cells_run, find_attempt
from utils.exercises.real_models import real_models_refused
from utils.exercises.registry import Exercise, NotAttempted, Wrong, added_exercises
from utils.messages import tr
from utils.settings import CHECKS_DIR, ROOT

_NOT_THE_LEARNERS = (
    Path(__file__).resolve().parents[1],
    CHECKS_DIR,
    ROOT / "toolcourse",
    *(Path(sysconfig.get_path(kind)).resolve() for kind in ("stdlib", "purelib", "platlib")),
)


@dataclass(frozen=True)
class Verdict:
    """An "error" is an attempt whose cell failed, so that there was nothing new to try."""

    status: Literal["passed", "not attempted", "wrong", "error"]
    message: str = ""


def judge(exercise: Exercise, answers: Sequence[Any], cells: Sequence[Ran] = ()) -> Verdict:
    """`cells` are those that the learner has run. In a notebook, they are found unasked."""
    verdict = _try(exercise, answers)
    if verdict.status != "not attempted":
        return verdict
    attempt = find_attempt(exercise, cells or cells_run())
    if attempt is None:
        return Verdict("not attempted")
    name = tr(" and ").join(exercise.names)
    if attempt.error:
        return Verdict(
            "error",
            tr("Your cell raised {error}\nMend that, and run it again.", error=attempt.error),
        )
    fault = verdict.message or tr("{name} still has the fault that the starter had.", name=name)
    if attempt.other_names:
        fault += tr(
            " You defined {other_names}, but the check looks only at {name}. Give your answer "
            "that name.",
            other_names=", ".join(attempt.other_names),
            name=name,
        )
    return Verdict("wrong", fault)


def _try(exercise: Exercise, answers: Sequence[Any]) -> Verdict:
    """Here "not attempted" means only that the answer behaves as the starter does."""
    for name, answer in zip(exercise.names, answers, strict=True):
        if answer is ...:
            return Verdict("not attempted", tr("{name} is still the starter's `...`.", name=name))
    try:
        with real_models_refused(answers):
            exercise.check(*answers)
    except (Exception, SystemExit) as error:
        fault = error if isinstance(error, Wrong | NotAttempted) else _blame(error)
        return Verdict("wrong" if isinstance(fault, Wrong) else "not attempted", str(fault))
    return Verdict("passed")


def _blame(error: BaseException) -> Wrong | NotAttempted:
    for cause in _causes(error):
        frames = [f for f in traceback.extract_tb(cause.__traceback__) if _is_learners(f.filename)]
        if not frames:
            continue
        in_cells = [frame for frame in frames if not Path(frame.filename).is_file()]
        place = (in_cells or frames)[-1]
        if isinstance(cause, NotImplementedError) and not cause.args:
            return NotAttempted(
                "{name} still reaches raise NotImplementedError, on line {lineno} of its "
                "cell. Your answer goes in place of that line.",
                name=place.name,
                lineno=place.lineno,
            )
        if not in_cells:
            return Wrong(
                "Your code raised {cause}\nIt happened on line {lineno} of {file}:\n    {line}",
                cause=_describe(cause),
                lineno=place.lineno,
                file=Path(place.filename).name,
                line=place.line,
            )
        return Wrong(
            "Your code raised {cause}\nIt happened in {name}, on line {lineno} of your "
            "cell:\n    {line}",
            cause=_describe(cause),
            name=place.name,
            lineno=place.lineno,
            line=place.line,
        )
    return Wrong(
        "Using your answer as the exercise describes raised {error}", error=_describe(error)
    )


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    """The error, then those that a library wrapped in it."""
    while error is not None:
        yield error
        error = error.exceptions[0] if isinstance(error, BaseExceptionGroup) else error.__cause__


def _is_learners(filename: str) -> bool:
    if filename.startswith(("<frozen", "<string>")):
        return False
    homes = (*_NOT_THE_LEARNERS, *(each.file for each in added_exercises()))
    return not any(Path(filename).resolve().is_relative_to(home) for home in homes)


def _describe(error: BaseException) -> str:
    if isinstance(error, ValidationError):
        problems = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        return f"ValidationError: {'; '.join(problems)}"  # not translated
    said = f"{type(error).__name__}: {error}"
    return "\n".join([said, *(advice for words, advice in _advice().items() if words in said)])


def _advice() -> dict[str, str]:
    """For errors whose own words do not point a beginner to the cure."""
    return {
        "'coroutine' object": tr(
            "A coroutine is work that has not run yet: put await before the call."
        ),
        "no attribute 'tool_calls'": tr('Only a model\'s messages, of type "ai", have tool_calls.'),
        "KeyError: 'data'": tr('The parts of a stream have "data" only if you pass version="v2".'),
    }
