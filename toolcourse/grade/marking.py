"""Run one notebook, and judge its exercises with the course's own checks."""

import json
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, get_args

from toolcourse.grade.kernel import Kernel, Lost, Raised, Stalled, fresh_kernel
from toolcourse.grade.plan import Step

Status = Literal["missing", "not given", "not attempted", "error", "wrong", "passed"]  # worst first
FAILED = ("wrong", "error")

CELLS_PER_NOTEBOOK = 10  # a whole notebook may take as long as this many cells
_START_SECONDS = 180
_START_ATTEMPTS = 3
# Reached without any name that a cell could have redefined by accident.
_IN_KERNEL = "__import__('importlib').import_module('toolcourse.grade.in_kernel')"


@dataclass(frozen=True)
class Mark:
    status: Status
    message: str = ""

    @property
    def was_tried(self) -> bool:
        return self.status in (*FAILED, "passed")


@dataclass
class Result:
    lesson: str | None
    marks: dict[str, Mark] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Job:
    """A notebook's marks before it is run, and what is to be run."""

    result: Result
    steps: Sequence[Step] = ()
    helpers: Mapping[str, str] = field(default_factory=dict)


def mark_notebook(
    job: Job, seconds: float, stop: threading.Event, checks: Path | None = None
) -> Result:
    run = _Run(
        job.result, job.steps, job.helpers, seconds, stop, str(checks.resolve()) if checks else ""
    )
    run.finish()
    run.note_first_failure()
    return job.result


@dataclass
class _Run:
    """When a kernel is lost, a new one runs the notebook again without the cell that lost it."""

    result: Result
    steps: Sequence[Step]
    helpers: Mapping[str, str]
    seconds: float
    stop: threading.Event
    checks: str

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
        failed = {key for key, mark in marks.items() if mark.status in FAILED}
        last = max((s.number for s in self.steps if failed & set(s.then_judge)), default=0)
        first = min(self.failures, default=last + 1)
        said = " ".join([*self.result.notes, *(mark.message for mark in marks.values())])
        if first <= last and self.failures[first] not in said:
            self.result.notes.append(f"the first to fail: {self.failures[first][:300]}")

    def _start(self, kernel: Kernel) -> bool:
        try:
            arguments = f"{self.result.lesson!r}, {self.helpers!a}, {self.checks!a}"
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
    return max(first, second, key=lambda mark: get_args(Status).index(mark.status))
