"""Where things are in a learner's folder, and which folder that is. docs/install.md has a table."""

from pathlib import Path

from utils.settings import NOTEBOOKS_DIR, ROOT, SOLUTIONS_DIR

IN_CHECKOUT = (ROOT / "start.py").is_file()
DEFAULT_FOLDER = (ROOT if IN_CHECKOUT else Path()) / "my-notebooks"
# `grade` passes over names that start with a dot, so it never takes a solution for an answer.
REFERENCE = ".course"
SOLUTIONS = f"{REFERENCE}/solutions"
PASSED = f"{REFERENCE}/passed"
LANGUAGE = f"{REFERENCE}/language"


def solution_path(lesson_file: str) -> str:
    """Named apart, or its tab would look like the learner's own and they might work on in it."""
    return f"{SOLUTIONS}/solution_{lesson_file}"


def enclosing_folder() -> Path | None:
    """The learner's folder that this kernel or terminal is in, if `lab` has opened it."""
    here = Path.cwd()
    return next((path for path in (here, *here.parents) if (path / SOLUTIONS).is_dir()), None)


def folder_at_hand() -> Path | None:
    """The folder that a command means when it is given none."""
    below = Path.cwd() / DEFAULT_FOLDER.name
    return below if below.is_dir() else enclosing_folder()


def holds_originals(folder: Path) -> bool:
    return folder.resolve() in (NOTEBOOKS_DIR.resolve(), SOLUTIONS_DIR.resolve())


def holds_solutions(folder: Path) -> bool:
    return REFERENCE in folder.parts or folder.resolve() == SOLUTIONS_DIR.resolve()
