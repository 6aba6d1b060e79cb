"""Where things are in a learner's folder, and which folder that is. docs/install.md has a table."""

import json
from dataclasses import dataclass
from pathlib import Path

from utils.settings import (
    REFERENCE,
    ROOT,
    SOLUTIONS_DIR,
    CourseError,
    learners_folder,
)

IN_CHECKOUT = (ROOT / "start.py").is_file()
DEFAULT_FOLDER = (ROOT if IN_CHECKOUT else Path()) / "my-notebooks"
SOLUTIONS = f"{REFERENCE}/solutions"
PASSED = f"{REFERENCE}/passed"
HANDOUT = f"{REFERENCE}/handout.json"
CHECKS = f"{REFERENCE}/checks.py"
RESET = f"{REFERENCE}/reset"


@dataclass(frozen=True)
class Handout:
    """The part of the course that a folder has. No lessons named means all of them."""

    lessons: tuple[str, ...] = ()
    solutions: bool = True

    def has(self, number: str) -> bool:
        return not self.lessons or number in self.lessons


def handout_in(folder: Path) -> Handout:
    try:
        noted = json.loads((folder / HANDOUT).read_bytes())
        return Handout(tuple(noted["lessons"]), noted["solutions"])
    except (FileNotFoundError, NotADirectoryError):
        return Handout()
    except (ValueError, LookupError, TypeError):
        raise CourseError(
            f"{folder / HANDOUT} is damaged. Delete it for the whole course."
        ) from None


def solution_path(lesson_file: str) -> str:
    """Named apart, or its tab would look like the learner's own and they might work on in it."""
    return f"{SOLUTIONS}/solution_{lesson_file}"


def enclosing_folder() -> Path | None:
    """The learner's folder that this kernel or terminal is in, if `lab` has opened it."""
    return learners_folder(Path.cwd())


def folder_at_hand() -> Path | None:
    """The folder that a command means when it is given none."""
    below = Path.cwd() / DEFAULT_FOLDER.name
    return below if below.is_dir() else enclosing_folder()


def holds_solutions(folder: Path) -> bool:
    return REFERENCE in folder.parts or folder.resolve() == SOLUTIONS_DIR.resolve()
