"""The parts of a learner's folder that only commands use. utils/layout.py has the others."""

from pathlib import Path

from utils.settings import NOTEBOOKS_DIR, REFERENCE, SOLUTIONS_DIR

LANGUAGE = f"{REFERENCE}/language"
PREVIOUS = f"{REFERENCE}/previous"
LOCK = f"{REFERENCE}/.lock"


def holds_originals(folder: Path) -> bool:
    return folder.resolve() in (NOTEBOOKS_DIR.resolve(), SOLUTIONS_DIR.resolve())
