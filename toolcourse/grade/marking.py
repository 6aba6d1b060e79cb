"""Run one notebook, and judge its exercises with the course's own checks."""

import json
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from toolcourse.grade.kernel import Kernel, Lost, Raised, Stalled, fresh_kernel
from toolcourse.grade.plan import Step, blank_cells, is_untouched, lesson_files, lesson_of, plan
from toolcourse.grade.submissions import Notebook, Unreadable, read_cells
from utils.exercises.registry import exercises_of

Status = Literal["missing", "not attempted", "error", "wrong", "passed"]

CELLS_PER_NOTEBOOK = 10  # a whole notebook may take as long as this many cells
_START_SECONDS = 180
_START_ATTEMPTS = 3
# Reached without any name that a cell could have redefined by accident.
_IN_KERNEL = "__import__('importlib').import_module('toolcourse.grade.in_kernel')"
# Checks import LangChain, whose circular imports are not safe in two threads at once.
_importing = threading.Lock()


@dataclass(frozen=True)
class Mark:
    status: Status
    message: str = ""


@dataclass
class Result:
    lesson: str | None
    marks: dict[str, Mark] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def mark_notebook(notebook: Notebook, seconds: float, stop: threading.Event) -> Result:
    try:
        cells = read_cells(notebook.path)
    except Unreadable as cause:
        lesson = lesson_of(notebook.name, [])
        return Result(lesson, _all(lesson, Mark("error")), [f"not graded: {cause}"])
    lesson = lesson_of(notebook.name, cells)
    if lesson is None:
        return Result(None, notes=["not graded: it is not one of the course's lessons"])
    result = Result(lesson, _all(lesson, Mark("not attempted")))
    if Path(lesson_files()[lesson]).stem not in notebook.name:
        result.notes.append(f"renamed; graded as {lesson_files()[lesson]}")
    if not is_untouched(cells, blank_cells(lesson)):
        steps = plan(cells, blank_cells(lesson), exercises_of(lesson))
        run = _Run(result, steps, notebook.helpers, seconds, stop)
        run.finish()
        run.note_first_failure()
    return result


def _all(lesson: str | None, mark: Mark) -> dict[str, Mark]:
    with _importing:
        return {exercise.id: mark for exercise in exercises_of(lesson)} if lesson else {}


@dataclass
class _Run:
    """When a kernel is lost, a new one runs the notebook again without the cell that lost it."""

    result: Result
    steps: list[Step]
    helpers: dict[str, str]
    seconds: float
    stop: threading.Event

    def __post_init__(self) -> None:
        self.waiting = [(step.number, key) for step in self.steps for key in step.then_judge]
        self.failures: dict[int, str] = {}
        self.left_out: set[int] = set()
        self.seconds_left = self.seconds * CELLS_PER_NOTEBOOK

    def finish(self) -> None:
        failed_starts = 0
        while self.waiting and self.seconds_left > 0:
            with fresh_kernel(self.stop) as kernel:
                if self._start(kernel):
                    self._run_steps(kernel)
                # On Windows, kernels can race for a port, so one failure proves little.
                elif (failed_starts := failed_starts + 1) == _START_ATTEMPTS:
                    return self._give_up("No kernel would start. Run: toolcourse doctor")
        self._give_up(f"The notebook timed out after {self.seconds * CELLS_PER_NOTEBOOK:g} s.")

    def note_first_failure(self) -> None:
        """An answer that fails often only follows from it, as a NameError does from an import."""
        marks = self.result.marks
        failed = {key for key, mark in marks.items() if mark.status in ("wrong", "error")}
        last = max((s.number for s in self.steps if failed & set(s.then_judge)), default=0)
        first = min(self.failures, default=last + 1)
        said = " ".join([*self.result.notes, *(mark.message for mark in marks.values())])
        if first <= last and self.failures[first] not in said:
            self.result.notes.append(f"the first to fail: {self.failures[first][:300]}")

    def _start(self, kernel: Kernel) -> bool:
        try:
            arguments = f"{self.result.lesson!r}, {self.helpers!a}"
            kernel.run(f"{_IN_KERNEL}.prepare({arguments})", _START_SECONDS)
        except (Raised, Stalled, Lost):
            return False
        return True

    def _run_steps(self, kernel: Kernel) -> None:
        deadline = time.monotonic() + self.seconds_left
        try:
            for step in self.steps:
                if not self.waiting or time.monotonic() > deadline:
                    return
                if step.number not in self.left_out:
                    self._run_cell(kernel, step)
                for key in step.then_judge:
                    if (step.number, key) in self.waiting:
                        self.waiting.remove((step.number, key))
                        self._judge(kernel, step, key)
        except Lost:
            pass
        finally:
            self.seconds_left = deadline - time.monotonic()

    def _run_cell(self, kernel: Kernel, step: Step) -> None:
        try:
            kernel.run(step.source, self.seconds)
        except Raised as cause:
            if step.part_of or not step.is_meant_to_fail:
                self.failures[step.number] = f"cell {step.number} {cause}"
        except (Stalled, Lost) as cause:
            self.failures[step.number] = f"cell {step.number} {cause}"
            self.result.notes.append(self.failures[step.number])
            self.left_out.add(step.number)
            if isinstance(cause, Lost):
                raise

    def _judge(self, kernel: Kernel, step: Step, key: str) -> None:
        try:
            verdict = kernel.evaluate(f"{_IN_KERNEL}.verdict({key!r})", self.seconds)
        except (Raised, Stalled, Lost) as cause:
            self._keep(key, Mark("error", f"When checked, the answer {cause}"))
            if isinstance(cause, Lost):
                raise
            return
        mark = Mark(**json.loads(verdict))
        its_cells = [s.number for s in self.steps if key in s.part_of and s.number <= step.number]
        failures = [self.failures[number] for number in its_cells if number in self.failures]
        if mark.status == "not attempted" and failures:
            mark = Mark("error", f"Its {failures[0]}")
        self._keep(key, mark)

    def _keep(self, key: str, mark: Mark) -> None:
        self.result.marks[key] = better(mark, self.result.marks[key])
        if mark.status == "passed":
            self.waiting = [place for place in self.waiting if place[1] != key]

    def _give_up(self, reason: str) -> None:
        for _, key in self.waiting:
            self._keep(key, Mark("error", reason))


def better(first: Mark, second: Mark) -> Mark:
    """The mark that got further; the first, if they are level."""
    order = ("missing", "not attempted", "error", "wrong", "passed")
    return max(first, second, key=lambda mark: order.index(mark.status))
