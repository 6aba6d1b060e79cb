"""Copy the starter project into a folder of the learner's, whole or not at all."""

import os
from contextlib import ExitStack, suppress
from pathlib import Path

from utils.settings import ROOT, CourseError

STARTER_DIR = ROOT / "starter"
# By pattern, so that a .env, database or cache left by trying the starter is not handed on.
_FILES = (
    *("README.md", "pyproject.toml", ".env.example", ".gitignore", ".github/workflows/*.yml"),
    *("Dockerfile", ".dockerignore", "compose.yaml"),
    *("helpdesk/*.py", "helpdesk/*.sql", "helpdesk/page/[!.]*", "tests/*.py", "evals/*.jsonl"),
)


def write_starter(folder: Path) -> None:
    _require_unused(folder)
    with ExitStack() as undo:
        for source in starter_files():
            target = folder / source.relative_to(STARTER_DIR)
            for parent in reversed(target.parents):
                if not parent.is_dir():
                    parent.mkdir()
                    undo.callback(_remove, parent)
            with target.open("xb") as file:
                undo.callback(_remove, target)
                file.write(source.read_bytes())
        undo.pop_all()


def starter_files() -> list[Path]:
    found = {pattern: sorted(STARTER_DIR.glob(pattern)) for pattern in _FILES}
    if missing := [pattern for pattern, paths in found.items() if not paths]:
        raise CourseError(f"{STARTER_DIR} has no {missing[0]}. Install the course again.")
    return [path for paths in found.values() for path in paths]


def _require_unused(folder: Path) -> None:
    nearest = next((path for path in (folder, *folder.parents) if os.path.lexists(path)), None)
    if nearest and not nearest.is_dir():
        raise CourseError(f"{nearest} is a file. Name a folder that is new or empty.")
    if nearest == folder and (names := sorted(path.name for path in folder.iterdir())):
        raise CourseError(
            f"{folder} is not empty: it holds {names[0]}. Name a folder that is new or empty."
        )


def _remove(path: Path) -> None:
    with suppress(OSError):  # the error worth reporting is the one that stopped the copy
        if path.is_dir():
            path.rmdir()
        else:
            path.unlink()
