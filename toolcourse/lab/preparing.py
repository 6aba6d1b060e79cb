"""Make a folder today's course, unless it is open in JupyterLab, which would save over that."""

import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
from filelock import FileLock, Timeout
from jupyter_core.paths import jupyter_runtime_dir

from toolcourse.lab.choices import remember
from toolcourse.lab.folder import copy_missing_lessons
from toolcourse.lab.layout import LOCK, PREVIOUS
from toolcourse.lab.reference import refresh_reference
from toolcourse.lab.updating import update_copies
from utils.exercises.registry import added_exercises
from utils.layout import Handout
from utils.lessons import find_lessons
from utils.messages import tr
from utils.settings import CourseError


@contextmanager
def claiming(folder: Path) -> Iterator[bool]:
    """Whether nothing else has the folder open. If so, it is ours until the block ends."""
    if folder.exists() and not folder.is_dir():
        raise CourseError(f"{folder} is a file. Name a folder to keep your notebooks in.")
    with ExitStack() as held:
        is_free = not _is_served(folder)
        try:
            held.enter_context(FileLock(folder / LOCK, timeout=0))
        except Timeout:
            is_free = False
        except (OSError, NotImplementedError):  # a full disk, or a drive that has no locks
            pass
        yield is_free


def prepare(folder: Path, language: str, handout: Handout, checks: Path | None = None) -> bool:
    """Says what it does, a line a lesson. False if something could not be done."""
    outcomes = []
    for is_done, line in update_copies(folder, language, handout):
        print(line, file=sys.stdout if is_done else sys.stderr)
        outcomes.append(is_done)
    if any(outcomes):
        print(tr("The files as they were are in {folder}.", folder=folder / PREVIOUS))
    try:
        remember(folder, language, handout, checks)
        if copied := copy_missing_lessons(folder, language, handout):
            print(tr("New lessons: {lessons}.", lessons=", ".join(p.name[:2] for p in copied)))
        refresh_reference(folder, language, handout)
    except OSError as error:
        print(tr("Some files could not be copied: {error}", error=error), file=sys.stderr)
        return False
    if not handout.solutions:
        print(tr("This folder has no solutions. The course's repository and package have them."))
    if checks and (unplaced := _tasks_with_no_lesson(handout)):
        print(
            tr(
                "No cells were added for {exercises}. A task goes only into one of the "
                "course's lessons that this folder has.",
                exercises=", ".join(unplaced),
            )
        )
    return all(outcomes)


def _tasks_with_no_lesson(handout: Handout) -> list[str]:
    numbers = set(filter(handout.has, (lesson.stem[:2] for lesson in find_lessons())))
    return [each.id for each in added_exercises() if each.task and each.id[:2] not in numbers]


def _is_served(folder: Path) -> bool:
    """By a Jupyter server that holds no lock of ours, such as a plain `jupyter lab`."""
    for path in Path(jupyter_runtime_dir()).glob("jpserver-*.json"):
        with suppress(OSError, ValueError, LookupError, psutil.Error):
            server = json.loads(path.read_bytes())
            # After a crash the file stays, and a later process may get the same number.
            is_running = psutil.Process(server["pid"]).create_time() <= path.stat().st_mtime + 1
            if is_running and folder.samefile(server["root_dir"]):
                return True
    return False
