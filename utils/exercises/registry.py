"""How an exercise is declared, and found again by its id."""

import inspect
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from utils.exercises import lessons
from utils.settings import CourseError
from utils.translation.messages import tr

Check = Callable[..., None]


class Wrong(Exception):
    """Raised by a check. The message gives the input, what came back, and where to look."""


class NotAttempted(Exception):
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


def lesson_numbers() -> list[str]:
    """The lessons that have exercises, such as "03"."""
    return sorted(module.name[-2:] for module in pkgutil.iter_modules(lessons.__path__))


def exercises_of(number: str) -> list[Exercise]:
    """One lesson's exercises. Only that lesson's checks are imported."""
    if number in lesson_numbers():
        import_module(f"{lessons.__name__}.lesson_{number}")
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
