"""Bring the files in a learner's folder up to today's lessons. Nothing of theirs is lost."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from toolcourse.lab.copies import as_saved, todays_lesson
from toolcourse.lab.files import is_trusted, trust
from toolcourse.lab.layout import PREVIOUS
from toolcourse.lab.merging import Merged, is_current, merge
from utils.atomic import replacing
from utils.exercises.progress import keep_pass, passes_in
from utils.language import LOCALES
from utils.layout import Handout
from utils.lessons import Lesson, find_lessons
from utils.messages import tr


def update_copies(folder: Path, language: str, handout: Handout) -> Iterator[tuple[bool, str]]:
    """For each copy that was not today's: whether it is now, and a line that says what happened."""
    for lesson in find_lessons():
        if (path := folder / lesson.blank.name).is_file():
            try:
                if merged := _update(path, lesson, language, handout):
                    yield True, f"{lesson.stem}: {_summary(merged)}"
            except OSError as error:
                yield False, _left(lesson, error.strerror or str(error))
            except (ValueError, LookupError, TypeError, AttributeError):
                yield False, _left(lesson, tr("it is not a readable notebook"))


def _update(path: Path, lesson: Lesson, language: str, handout: Handout) -> Merged | None:
    saved, today = path.read_bytes(), todays_lesson(lesson.blank, language, handout)
    copy = json.loads(saved)
    if is_current(copy, today):
        return None
    if path.is_symlink() or not os.access(path, os.W_OK):
        raise OSError(tr("it is a link, or is read-only"))
    others = [todays_lesson(lesson.blank, each, handout) for each in LOCALES if each != language]
    merged = merge(copy, today, lesson.stem, *others)

    # Named for its content, so that a run that was killed and is repeated keeps it only once.
    previous = path.parent / PREVIOUS / f"{path.stem}.{hashlib.sha256(saved).hexdigest()[:8]}.ipynb"
    with replacing(previous) as draft:
        _write_through(draft, saved)
        shutil.copystat(path, draft)
    _keep_saved_passes(lesson, path.parent)
    with replacing(path) as draft:
        _write_through(draft, as_saved(merged.notebook))
        shutil.copystat(path, draft)  # its time says which lesson was worked on last
        if path.read_bytes() != saved:
            raise OSError(tr("another program saved it meanwhile"))
    if is_trusted(saved):
        trust([path])
    return merged


def _write_through(path: Path, content: bytes) -> None:
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())  # a network drive may report a full disk only now


def _summary(merged: Merged) -> str:
    words = [tr("updated.")]
    if merged.kept:
        words.append(tr("Cells of yours kept: {count}.", count=merged.kept))
    if merged.to_compare:
        words.append(tr('Marked "Course update", to look at: {count}.', count=merged.to_compare))
    return " ".join(words)


def _left(lesson: Lesson, reason: str) -> str:
    return tr("{lesson}: left as it was ({reason}).", lesson=lesson.stem, reason=reason)


def _keep_saved_passes(lesson: Lesson, folder: Path) -> None:
    """Before the outputs that show them are replaced."""
    for exercise_id in passes_in(lesson.stem[:2], folder):
        keep_pass(exercise_id, folder)
