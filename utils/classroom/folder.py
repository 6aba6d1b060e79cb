"""The learner's own copies of the lessons. Nothing here ever replaces one of their files."""

import shutil
from itertools import count
from pathlib import Path

from utils.authoring.lessons import PATTERN, Lesson
from utils.settings import NOTEBOOKS_DIR, ROOT, CourseError

IN_CHECKOUT = (ROOT / "start.py").is_file()
DEFAULT_FOLDER = (ROOT if IN_CHECKOUT else Path()) / "my-notebooks"


def copy_missing_lessons(folder: Path) -> list[Path]:
    if folder.exists() and not folder.is_dir():
        raise CourseError(f"{folder} is a file. Name a folder to keep your notebooks in.")
    folder.mkdir(parents=True, exist_ok=True)
    copied = [
        folder / lesson.name
        for lesson in sorted(NOTEBOOKS_DIR.glob(PATTERN))
        if _copy_if_missing(lesson, folder / lesson.name)
    ]
    if not IN_CHECKOUT:  # messages point to this file, and nobody would find it in the package
        _copy_if_missing(ROOT / ".env.example", folder / ".env.example")
    _trust(copied)
    return copied


def reset_lesson(lesson: Lesson, folder: Path) -> Path | None:
    """Put a blank copy in the folder. Returns the new name of the copy that was there."""
    if not folder.is_dir():
        raise CourseError(f"There is no folder {folder}. Name the one that holds your notebooks.")
    if folder.resolve() in (lesson.blank.parent.resolve(), lesson.solution.parent.resolve()):
        raise CourseError(f"{folder} holds the course's originals. Name your own folder.")
    target, kept = folder / lesson.blank.name, None
    if target.is_file() and target.read_bytes() != lesson.blank.read_bytes():
        names = (folder / f"{lesson.stem}.old-{number}.ipynb" for number in count(1))
        kept = target.rename(next(name for name in names if not name.exists()))
    if _copy_if_missing(lesson.blank, target):
        _trust([target])
    return kept


def _copy_if_missing(source: Path, target: Path) -> bool:
    if target.exists() or target.is_symlink():
        return False
    # Half a notebook, left by a full disk, would pass for the learner's work ever after.
    partial = target.with_name(f".{target.name}.partial")
    shutil.copyfile(source, partial)
    partial.rename(target)
    return True


def _trust(copies: list[Path]) -> None:
    """JupyterLab strips the styles from a notebook's saved outputs until it is signed."""
    if not copies:
        return
    import nbformat  # slow to import, and most starts copy nothing
    from nbformat.sign import NotebookNotary

    notary = NotebookNotary()
    try:
        for path in copies:
            notary.sign(nbformat.read(path, as_version=4))
    finally:
        notary.store.close()
