"""Put one slip at a time into each exercise's solution, and list those that its check passes.

    python -m benchmarks.mutate_solutions [04 12.3 ...]

A lesson's cells run once, from recordings, so a mutant sees the globals that a learner's answer
would. A survivor is printed as `old -> new | its line`. Either the check needs another probe, or
the mutant is still a right answer. Declare the second kind in tests/lessons/lesson_NN/answers.py:

    EQUIVALENT = {"04.3": {"some words of the survivor, as printed": "why it is still right"}}

The exit status is 1 if a survivor is undeclared, or a declaration matches no survivor.
"""

import argparse
import ast
import asyncio
import inspect
import io
import os
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from importlib import import_module
from itertools import count
from typing import Any
from unittest.mock import patch

from benchmarks.mutants import mutants_of
from toolcourse.author.notebook_files import code_cells, read_notebook
from toolcourse.environment import clean_environment
from utils.blanking import BEGIN
from utils.exercises.judging import judge
from utils.exercises.registry import Exercise, exercises_of
from utils.lessons import Lesson, find_lessons

MAX_STEPS = 20_000


class Endless(BaseException):
    """Not an Exception, so that neither a mutant nor a library catches it."""


@contextmanager
def quietly() -> Iterator[None]:
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()), warnings.catch_warnings():
        yield


def passes(exercise: Exercise, tree: ast.Module, namespace: dict[str, Any]) -> bool:
    """Steps are counted, not timed, which works in any thread and on a busy computer."""
    steps = count()

    def step() -> None:
        if next(steps) > MAX_STEPS:
            raise Endless

    for node in ast.walk(tree):
        if isinstance(node, ast.For | ast.While | ast.FunctionDef | ast.AsyncFunctionDef):
            has_docstring = isinstance(getattr(node.body[0], "value", None), ast.Constant)
            node.body.insert(int(has_docstring), ast.parse("_step()").body[0])
    try:
        # The lesson's own namespace, which its functions see too, is put back afterwards.
        with quietly(), patch.dict(namespace, _step=step):
            exec(compile(ast.unparse(tree), "<mutant>", "exec"), namespace)
            return judge(exercise, [namespace[name] for name in exercise.names]).status == "passed"
    except (Exception, Endless):
        return False


def try_exercise(exercise: Exercise, cell: str, namespace: dict[str, Any]) -> Counter[str]:
    if not passes(exercise, ast.parse(cell), namespace):
        print(f"{exercise.id}: the solution itself does not pass")
        return Counter(faults=1)
    answers = import_module(f"tests.lessons.lesson_{exercise.id[:2]}.answers")
    declared = getattr(answers, "EQUIVALENT", {}).get(exercise.id, {})
    mutants = list(mutants_of(cell, set(namespace)))
    survivors = [each.change for each in mutants if passes(exercise, each.tree, namespace)]
    undeclared = [change for change in survivors if not any(words in change for words in declared)]
    stale = [words for words in declared if not any(words in change for change in survivors)]
    tally = Counter(
        mutants=len(mutants),
        equivalent=len(survivors) - len(undeclared),
        survived=len(undeclared),
        faults=len(undeclared) + len(stale),
    )
    print(f"{exercise.id}: {summary(tally)}", flush=True)
    for line in undeclared + [f"declared, but matches no survivor: {words}" for words in stale]:
        print(f"    {line}")
    return tally


def try_lesson(lesson: Lesson, wanted: list[Exercise]) -> Counter[str]:
    cells = code_cells(read_notebook(lesson.solution))
    namespace: dict[str, Any] = {"__name__": "__main__", "display": print}
    tally: Counter[str] = Counter()
    waiting = list(wanted)
    with asyncio.Runner() as runner:
        for at, cell in enumerate(cells):
            if not waiting:
                break
            if cell.source.startswith("check("):
                continue
            checks = (later.source for later in cells[at:] if later.source.startswith("check("))
            call = next(checks, "") if BEGIN in cell.source else ""
            for exercise in [each for each in waiting if f'"{each.id}"' in call]:
                tally += try_exercise(exercise, cell.source, namespace)
                waiting.remove(exercise)
            try:
                run_cell(cell.source, namespace, runner)
            except Exception as error:
                if "raises-exception" not in cell.metadata.get("tags", []):
                    print(f"{lesson.stem}, cell {cell.id}: {error!r:.150}")
    for exercise in waiting:
        print(f"{exercise.id}: the lesson has no solution with this check after it")
    return tally + Counter(faults=len(waiting))


def run_cell(source: str, namespace: dict[str, Any], runner: asyncio.Runner) -> None:
    with quietly():
        code = compile(source, "<cell>", "exec", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        if inspect.iscoroutine(unfinished := eval(code, namespace)):
            runner.run(unfinished)


def summary(tally: Counter[str]) -> str:
    caught = tally["mutants"] - tally["equivalent"] - tally["survived"]
    return (
        f"{tally['mutants']} mutants, {caught} caught, "
        f"{tally['equivalent']} declared equivalent, {tally['survived']} survived"
    )


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", help="lessons or exercises (default: all)")
    names = parser.parse_args().names
    environment = clean_environment(MPLBACKEND="agg")
    os.environ.clear()
    os.environ.update(environment)
    tally: Counter[str] = Counter()
    for lesson in find_lessons([name.split(".")[0] for name in names]):
        exercises = exercises_of(lesson.stem[:2])
        tally += try_lesson(lesson, [each for each in exercises if each.id in names] or exercises)
    print(f"In all: {summary(tally)}")
    return 1 if tally["faults"] else 0


if __name__ == "__main__":
    raise SystemExit(main())
