"""Mark many notebooks at once, and gather the marks by learner."""

import os
import threading
from collections import Counter
from collections.abc import Collection, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from pathlib import Path

import psutil
from tqdm import tqdm

from toolcourse.grade.handed_in import Learner
from toolcourse.grade.marking import Job, Mark, Result, better, mark_notebook
from toolcourse.grade.opening import open_notebook
from toolcourse.grade.submissions import printable
from utils.exercises.registry import exercises_of


@dataclass
class Row:
    learner: str
    marks: dict[str, Mark]
    notes: list[str] = field(default_factory=list)
    owes: Collection[str] = ()  # the lessons that count even if they were not handed in

    @property
    def passed(self) -> int:
        return sum(mark.status == "passed" for mark in self.marks.values())

    @property
    def out_of(self) -> int:
        """What others handed in never changes it."""
        return sum(
            key[:2] in self.owes if mark.status == "missing" else mark.status != "not given"
            for key, mark in self.marks.items()
        )


def default_jobs() -> int:
    """A kernel for each core, with a gigabyte for each kernel."""
    return max(1, min(os.cpu_count() or 1, int(psutil.virtual_memory().available // 10**9)))


def grade(
    learners: Sequence[Learner],
    seconds: float,
    jobs: int,
    lessons: Sequence[str] = (),
    checks: Path | None = None,
) -> list[Row]:
    """A row for each learner, over these lessons, or else over those that anyone handed in."""
    # All are read first: a class may still be typing, and loading checks is not safe in threads.
    opened = {each.path: open_notebook(each) for learner in learners for each in learner.notebooks}
    work = {
        p: job for p, job in opened.items() if not lessons or job.result.lesson in (*lessons, None)
    }
    results = _mark_all(work, seconds, jobs, checks)
    shown = sorted(set(lessons) or {result.lesson for result in results.values() if result.lesson})
    ids = [each.id for number in shown for each in exercises_of(number)]
    return [_row(learner, results, ids, lessons) for learner in learners]


def _mark_all(
    work: dict[Path, Job], seconds: float, jobs: int, checks: Path | None
) -> dict[Path, Result]:
    stop = threading.Event()
    pool = ThreadPoolExecutor(jobs)
    try:
        running = {
            pool.submit(mark_notebook, job, seconds, stop, checks): p for p, job in work.items()
        }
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


def _row(learner: Learner, results: dict[Path, Result], ids: list[str], owes: Sequence[str]) -> Row:
    row = Row(learner.name, dict.fromkeys(ids, Mark("missing")), list(learner.notes), owes)
    marked = [notebook for notebook in learner.notebooks if notebook.path in results]
    for notebook in marked:
        result = results[notebook.path]
        for key in result.marks.keys() & row.marks.keys():
            row.marks[key] = better(row.marks[key], result.marks[key])
        row.notes += [printable(f"{notebook.name}: {note}") for note in result.notes]
    copies = Counter(results[notebook.path].lesson for notebook in marked)
    if repeated := sorted(lesson for lesson, count in copies.items() if lesson and count > 1):
        row.notes.append(
            f"several copies of lesson {', '.join(repeated)}; the best answer to each exercise "
            "counts"
        )
    return row
