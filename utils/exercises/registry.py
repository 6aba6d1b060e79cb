"""How an exercise is declared, and found again by its id."""

import inspect
import os
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from importlib.util import module_from_spec, spec_from_file_location
from inspect import cleandoc
from pathlib import Path
from textwrap import dedent
from traceback import extract_tb
from types import ModuleType

from utils.layout import CHECKS, enclosing_folder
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
    task: str = ""
    starter: str = ""

    @property
    def names(self) -> tuple[str, ...]:
        """What the learner defines, in the order that `check(id, ...)` takes it."""
        return tuple(inspect.signature(self.check).parameters)

    @property
    def file(self) -> Path:
        return Path(inspect.getfile(inspect.unwrap(self.check))).resolve()


_declared: dict[str, Exercise] = {}


def exercise(
    exercise_id: str, title: str, hints: Sequence[str] = (), *, task: str = "", starter: str = ""
) -> Callable[[Check], Check]:
    """Declare a check. Its parameters are named after the learner's variables.

    An instructor's may have a `task` and a `starter`, which `lab` writes into the lesson.
    """
    if not (isinstance(exercise_id, str) and re.fullmatch(r"\d\d\.[1-9]\d*", exercise_id)):
        raise CourseError(f'{exercise_id!r} is no id. Give the lesson and a number, as "04.10".')
    steps = (hints,) if isinstance(hints, str) else tuple(hints)

    def declare(check: Check) -> Check:
        new = Exercise(exercise_id, title, steps, check, cleandoc(task), dedent(starter).strip())
        if not _is_the_courses(new):
            exercises_of(exercise_id[:2])
            if (old := _declared.get(exercise_id)) and _is_the_courses(old):
                raise CourseError(
                    f"The course has an exercise {exercise_id}. Number yours from 10."
                )
        _declared[exercise_id] = new
        return check

    return declare


def load_checks(path: Path) -> None:
    """Run a file of checks, once. It may import the files beside it, as `from .name import ...`."""
    path = path.resolve()
    package = f"checks_{sha256(os.fsencode(path.parent)).hexdigest()[:8]}"
    if package not in sys.modules:
        sys.modules[package] = ModuleType(package)
        sys.modules[package].__path__ = [str(path.parent)]
    also_use(path.stem)
    if (name := f"{package}.{path.stem.replace('.', '_')}") in sys.modules:
        return
    spec = spec_from_file_location(name, path)
    if not (path.is_file() and spec and spec.loader):
        raise CourseError(f"{path} is not a Python file of checks. Check the name and the folder.")
    sys.modules[name] = module_from_spec(spec)
    try:
        spec.loader.exec_module(sys.modules[name])
    except Exception as error:
        del sys.modules[name]
        lines = [f.lineno for f in extract_tb(error.__traceback__) if f.filename == str(path)]
        where = f"{path}, line {lines[-1]}" if lines else path
        raise CourseError(f"{where}: {type(error).__name__}: {error}") from error


def load_folders_checks(folder: Path | None) -> None:
    if folder and (folder / CHECKS).is_file():
        load_checks(folder / CHECKS)


def added_exercises() -> list[Exercise]:
    """An instructor's, from the files loaded so far."""
    return [each for each in _in_order() if not _is_the_courses(each)]


def exercises_of(number: str) -> list[Exercise]:
    """One lesson's exercises. Of the course's checks, only that lesson's are loaded."""
    if number.isdecimal() and (ours := CHECKS_DIR / f"lesson_{number}.py").is_file():
        load_checks(ours)
    return [each for each in _in_order() if each.id.startswith(f"{number}.")]


def _in_order() -> list[Exercise]:
    return sorted(_declared.values(), key=lambda each: (each.id[:2], int(each.id[3:])))


def _is_the_courses(each: Exercise) -> bool:
    return each.file.parent == CHECKS_DIR


def find_exercise(exercise_id: str) -> Exercise:
    load_folders_checks(enclosing_folder())
    neighbours = {found.id: found for found in exercises_of(str(exercise_id).split(".")[0])}
    if exercise_id not in neighbours:
        known = (
            tr("That lesson has {ids}.", ids=", ".join(neighbours))
            if neighbours
            else tr('Ids look like "03.1".')
        )
        raise CourseError(tr("There is no exercise {id!r}. {known}", id=exercise_id, known=known))
    return neighbours[exercise_id]
