"""The learner's own copies of the lessons. Nothing here ever replaces one of their files."""

import json
from pathlib import Path

from toolcourse.lab.copies import learners_copy
from toolcourse.lab.files import is_missing, keep_as_old, trust
from utils.atomic import write_whole
from utils.exercises.progress import forget_passes
from utils.layout import holds_originals, holds_solutions
from utils.lessons import PATTERN, Lesson
from utils.settings import NOTEBOOKS_DIR, ROOT, CourseError


def copy_missing_lessons(folder: Path, language: str = "en") -> list[Path]:
    if folder.exists() and not folder.is_dir():
        raise CourseError(f"{folder} is a file. Name a folder to keep your notebooks in.")
    copied = []
    for blank in sorted(NOTEBOOKS_DIR.glob(PATTERN)):
        if is_missing(target := folder / blank.name):
            write_whole(target, learners_copy(blank, language))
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
    target, fresh, kept = folder / lesson.blank.name, learners_copy(lesson.blank, language), None
    if target.is_file() and target.read_bytes() != fresh:
        kept = keep_as_old(target)
    if is_missing(target):
        write_whole(target, fresh)
        trust([target])
    forget_passes(lesson, folder)
    return kept


def lesson_to_open(folder: Path) -> Path:
    """The one that the learner saved last, or else the first."""
    copies = [folder / blank.name for blank in sorted(NOTEBOOKS_DIR.glob(PATTERN))]
    return max(filter(_was_saved, copies), key=lambda path: path.stat().st_mtime, default=copies[0])


def _was_saved(path: Path) -> bool:
    """An editor notes the kernel's version, which a fresh copy lacks however new its file is."""
    try:
        return "version" in json.loads(path.read_bytes())["metadata"]["language_info"]
    except (OSError, ValueError, LookupError, TypeError):
        return False
