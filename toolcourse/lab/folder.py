"""The learner's own copies of the lessons. Nothing here ever replaces one of their files."""

import json
import time
from pathlib import Path

from toolcourse.lab.copies import CLINIC, learners_copy
from toolcourse.lab.files import is_missing, keep_as_old, trust
from toolcourse.lab.layout import holds_originals
from utils.atomic import replacing, write_whole
from utils.exercises.registry import load_folders_checks
from utils.layout import PASSED, RESET, Handout, handout_in, holds_solutions
from utils.lessons import Lesson, find_lessons
from utils.settings import ROOT, CourseError


def copy_missing_lessons(folder: Path, language: str, handout: Handout) -> list[Path]:
    copied = []
    for lesson in find_lessons():
        if handout.has(lesson.stem[:2]) and is_missing(target := folder / lesson.blank.name):
            write_whole(target, learners_copy(lesson.blank, language, handout))
            copied.append(target)
    if is_missing(example := folder / ".env.example"):
        write_whole(example, (ROOT / example.name).read_bytes())
    trust(copied)
    return copied


def reset_lesson(lesson: Lesson, folder: Path, language: str = "en") -> Path | None:
    """Put a blank copy in the folder. Returns the new name of the copy that was there."""
    if not folder.is_dir():
        raise CourseError(f"There is no folder {folder}. Name the one that holds your notebooks.")
    if holds_originals(folder) or holds_solutions(folder.resolve()):
        raise CourseError(f"{folder} holds the course's originals. Name your own folder.")
    load_folders_checks(folder)
    target, kept = folder / lesson.blank.name, None
    fresh = learners_copy(lesson.blank, language, handout_in(folder))
    try:
        with replacing(target) as draft:
            draft.write_bytes(fresh)  # first, so that a full disk leaves their copy in place
            if target.is_file() and target.read_bytes() != fresh:
                kept = keep_as_old(target)
        forget_passes(lesson, folder)
    except OSError as error:
        where = kept or target
        raise CourseError(
            f"The reset failed ({error.strerror}). Your work is in {where}."
        ) from None
    trust([target])
    return kept


def lesson_to_open(folder: Path) -> Path | None:
    """The one that the learner saved last, or else the first. The clinic is only looked into."""
    copies = [path for lesson in find_lessons() if (path := folder / lesson.blank.name).is_file()]
    saved = [path for path in copies if path.name != CLINIC and _was_saved(path)]
    return max(saved, key=lambda path: path.stat().st_mtime, default=next(iter(copies), None))


def _was_saved(path: Path) -> bool:
    """An editor notes the kernel's version, which a fresh copy lacks however new its file is."""
    try:
        return "version" in json.loads(path.read_bytes())["metadata"]["language_info"]
    except (OSError, ValueError, LookupError, TypeError):
        return False


def forget_passes(lesson: Lesson, folder: Path) -> None:
    for path in (folder / PASSED).glob(f"{lesson.stem[:2]}.*"):
        path.unlink()
    write_whole(folder / RESET / lesson.stem[:2], str(time.time()).encode())
