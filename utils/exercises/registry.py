"""How an exercise is declared, and found again by its id."""

import inspect
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from types import ModuleType

from utils.messages import also_use, tr, translate
from utils.settings import CHECKS_DIR, CourseError

Check = Callable[..., None]


class _Feedback(Exception):
    """Its message is put into the learner's language, and then given its `{named}` values."""

    def __init__(self, message: str = "", /, **values: object) -> None:
        super().__init__(translate(message, **values))


class Wrong(_Feedback):
    """Raised by a check. The message gives the input, what came back, and where to look."""


class NotAttempted(_Feedback):
    """Raised by a check when the answer behaves as the starter does.

    A message, naming the starter's fault, is shown only to a learner who has changed the cell.
    """


@dataclass(frozen=True)
class Exercise:
    id: str
    title: str
    hints: tuple[str, ...]
    check: Check

    @property
    def names(self) -> tuple[str, ...]:
        """What the learner defines, in the order that `check(id, ...)` takes it."""
        return tuple(inspect.signature(self.check).parameters)


_declared: dict[str, Exercise] = {}


def exercise(exercise_id: str, title: str, hints: list[str]) -> Callable[[Check], Check]:
    """Declare a check. Its parameters are named after the learner's variables."""

    def declare(check: Check) -> Check:
        _declared[exercise_id] = Exercise(exercise_id, title, tuple(hints), check)
        return check

    return declare


def load_checks(path: Path) -> None:
    """Run a file of checks, once. It may import the files beside it, as `from .name import ...`."""
    folder = str(path.resolve().parent)
    package = f"checks_{sha256(os.fsencode(folder)).hexdigest()[:8]}"
    if package not in sys.modules:
        sys.modules[package] = ModuleType(package)
        sys.modules[package].__path__ = [folder]
    also_use(path.stem)
    import_module(f"{package}.{path.stem}")


def lesson_numbers() -> list[str]:
    """The lessons that have exercises, such as "03"."""
    return sorted(path.stem[-2:] for path in CHECKS_DIR.glob("lesson_[0-9][0-9].py"))


def exercises_of(number: str) -> list[Exercise]:
    """One lesson's exercises. Only that lesson's checks are loaded."""
    if number in lesson_numbers():
        load_checks(CHECKS_DIR / f"lesson_{number}.py")
    return [found for key, found in sorted(_declared.items()) if key.startswith(f"{number}.")]


def find_exercise(exercise_id: str) -> Exercise:
    neighbours = {found.id: found for found in exercises_of(str(exercise_id).split(".")[0])}
    if exercise_id not in neighbours:
        known = (
            tr("That lesson has {ids}.", ids=", ".join(neighbours))
            if neighbours
            else tr('Ids look like "03.1".')
        )
        raise CourseError(tr("There is no exercise {id!r}. {known}", id=exercise_id, known=known))
    return neighbours[exercise_id]
