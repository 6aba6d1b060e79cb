"""Tell an untouched starter from an attempt that only behaves like it, by what the learner ran."""

import ast
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from IPython.core.getipython import get_ipython

from utils.exercises.registry import Exercise
from utils.lessons import find_lessons

_DEFINED = re.compile(r"^(?:(?:async def|def|class) +(\w+)|(\w+) *(?::.*)?=(?!=))", re.MULTILINE)


@dataclass(frozen=True)
class Ran:
    """A cell that was run, and the error that it ended in, if any."""

    source: str
    error: str = ""


@dataclass(frozen=True)
class Attempt:
    error: str
    other_names: list[str]  # what it defined while it left the exercise's own name alone


def cells_run() -> list[Ran]:
    """This kernel's cells, oldest first. There are none outside a notebook."""
    shell = get_ipython()
    if shell is None or shell.history_manager is None:
        return []
    history = shell.history_manager
    raised = getattr(history, "exceptions", {})  # a hosted kernel's IPython may be older
    errors = {n: f"{e['ename']}: {e['evalue']}" for n, e in raised.items()}
    return [Ran(source, errors.get(n, "")) for n, source in enumerate(history.input_hist_parsed)]


def find_attempt(exercise: Exercise, cells: Sequence[Ran]) -> Attempt | None:
    """The learner's latest work on an exercise, unless that is the starter as it was given."""
    lesson = [*_lesson_cells(exercise.id[:2]), *filter(None, [exercise.starter])]
    lesson_names = {name for source in lesson for name in _names(source)}
    is_latest = True
    for cell in reversed(cells if lesson else []):
        names = _names(cell.source)
        others = [name for name in names if name not in lesson_names]
        if any(name in exercise.names for name in names):
            is_starter = _code(cell.source) in map(_code, lesson)
            left_blank = re.search(r"= *\.\.\.\s*$", cell.source, re.MULTILINE)
            return None if is_starter else Attempt(cell.error, others if left_blank else [])
        # Only the work done just before the check can be taken for an answer under another name.
        if others and is_latest:
            return Attempt(cell.error, others)
        is_latest = is_latest and not names
    return None


@cache
def _lesson_cells(number: str) -> list[str]:
    return [code for each in find_lessons() if each.stem[:2] == number for code in each.starters()]


def _names(source: str) -> list[str]:
    """What a cell defines. Read as text, so that a cell that does not parse still counts."""
    return list(dict.fromkeys("".join(groups) for groups in _DEFINED.findall(source)))


def _code(source: str) -> list[str]:
    """A cell without its comments, its layout and the lines that only try something out."""
    try:
        return [ast.dump(line) for line in ast.parse(source).body if not isinstance(line, ast.Expr)]
    except SyntaxError:
        return [source]
