"""Mark many notebooks at once, and gather the marks by learner."""

import os
import threading
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from pathlib import Path

import psutil
from tqdm import tqdm

from toolcourse.grade.learners import Learner
from toolcourse.grade.marking import Mark, Result, better, mark_notebook
from toolcourse.grade.plan import lesson_files
from toolcourse.grade.submissions import Notebook, printable
from utils.exercises.registry import exercises_of


@dataclass
class Row:
    learner: str
    marks: dict[str, Mark]
    notes: list[str] = field(default_factory=list)

    @property
    def passed(self) -> int:
        return sum(mark.status == "passed" for mark in self.marks.values())


def default_jobs() -> int:
    """A kernel for each core, with a gigabyte for each kernel."""
    return max(1, min(os.cpu_count() or 1, int(psutil.virtual_memory().available // 10**9)))


def grade(
    learners: Sequence[Learner], seconds: float, jobs: int, every_lesson: bool = False
) -> list[Row]:
    """A row for each learner, over the lessons that anyone handed in."""
    notebooks = {notebook.path: notebook for one in learners for notebook in one.notebooks}
    results = _mark_all(notebooks, seconds, jobs)
    handed_in = {result.lesson for result in results.values()}
    lessons = [number for number in lesson_files() if every_lesson or number in handed_in]
    ids = [exercise.id for number in lessons for exercise in exercises_of(number)]
    return [_row(learner, results, ids) for learner in learners]


def _mark_all(notebooks: dict[Path, Notebook], seconds: float, jobs: int) -> dict[Path, Result]:
    stop = threading.Event()
    pool = ThreadPoolExecutor(jobs)
    try:
        running = {pool.submit(mark_notebook, n, seconds, stop): n.path for n in notebooks.values()}
        finished = tqdm(as_completed(running), "Grading", len(running), unit=" notebook")
        return {running[future]: _result_of(future) for future in finished}
    finally:
        stop.set()  # after Ctrl+C, this makes each thread shut its kernel down
        pool.shutdown(cancel_futures=True)


def _result_of(future: Future[Result]) -> Result:
    try:
        return future.result()
    except Exception as error:  # one strange notebook must not cost the class its marks
        return Result(None, notes=[f"not graded: the grader met {type(error).__name__}: {error}"])


def _row(learner: Learner, results: dict[Path, Result], ids: list[str]) -> Row:
    row = Row(learner.name, dict.fromkeys(ids, Mark("missing")), list(learner.notes))
    for notebook in learner.notebooks:
        result = results[notebook.path]
        for key, mark in result.marks.items():
            row.marks[key] = better(row.marks[key], mark)
        row.notes += [printable(f"{notebook.name}: {note}") for note in result.notes]
    copies = Counter(results[notebook.path].lesson for notebook in learner.notebooks)
    if repeated := sorted(lesson for lesson, count in copies.items() if lesson and count > 1):
        row.notes.append(
            f"several copies of lesson {', '.join(repeated)}; the best answer to each exercise "
            "counts (different learners need a folder each)"
        )
    if not learner.notebooks:
        row.notes.append("no notebooks were found")
    return row
