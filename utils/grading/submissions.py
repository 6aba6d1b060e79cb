"""Find whose notebooks are whose, and read them."""

import json
import os
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, field_validator

from utils.settings import CourseError

MAX_MEGABYTES = 50


@dataclass(frozen=True)
class Learner:
    name: str
    notebooks: list[Path]


class Cell(BaseModel):
    cell_type: str
    source: str

    @field_validator("source", mode="before")
    @classmethod
    def _join_lines(cls, source: object) -> object:
        return "".join(map(str, source)) if isinstance(source, list) else source


class _Notebook(BaseModel):
    """Less strict than nbformat: saved outputs are never used, so they may be in any state."""

    cells: list[Cell]


class Unreadable(Exception):
    pass


def read_cells(path: Path) -> list[Cell]:
    try:
        if path.stat().st_size > MAX_MEGABYTES * 10**6:
            raise Unreadable(f"it is over {MAX_MEGABYTES} MB; clear its outputs and save it again")
        return _Notebook.model_validate(json.loads(path.read_text(encoding="utf-8-sig"))).cells
    except OSError as error:
        raise Unreadable(f"it could not be opened ({error.strerror})") from None
    except (ValueError, RecursionError):
        raise Unreadable("the file is corrupt, or is not a notebook") from None


def find_learners(paths: Sequence[Path]) -> list[Learner]:
    """A notebook belongs to the folder it was given in, or to the subfolder it was found under."""
    folders: dict[Path, list[Path]] = {}
    for path in (Path(os.path.abspath(given)) for given in paths):  # noqa: PTH100 (keeps links)
        if path.is_file():
            folders.setdefault(path.parent, []).append(path)
        elif path.is_dir():
            for folder, notebooks in _split(path).items():
                folders.setdefault(folder, []).extend(notebooks)
        else:
            raise CourseError(f"There is no file or folder {path}.")
    if not any(folders.values()):
        raise CourseError(
            f"No notebooks were found in {', '.join(map(str, paths))}. Give .ipynb files, or a "
            "folder with one subfolder for each learner. Unpack any archive first."
        )
    names = _names_of(list(folders))
    learners = [Learner(names[f], sorted(set(notebooks))) for f, notebooks in folders.items()]
    return sorted(learners, key=lambda learner: learner.name.casefold())


def notebooks_under(folder: Path) -> list[Path]:
    found = []
    for parent, subfolders, files in os.walk(folder):
        subfolders[:] = [name for name in subfolders if _is_work(Path(parent, name))]
        found += [Path(parent, name) for name in files if _is_notebook(Path(parent, name))]
    # Someone who hands in their whole clone hands in the course's solutions with it.
    own = [path for path in found if "solutions" not in path.relative_to(folder).parts]
    return sorted(own or found)


def _split(folder: Path) -> dict[Path, list[Path]]:
    loose = [path for path in folder.iterdir() if _is_notebook(path)]
    nested = {p: notebooks_under(p) for p in folder.iterdir() if p.is_dir() and _is_work(p)}
    if not any(nested.values()):
        return {folder: loose}
    # Loose notebooks get a row of their own, so that one stray file cannot merge a whole class.
    return nested | ({folder: loose} if loose else {})


def _is_notebook(path: Path) -> bool:
    # Browsers and mail programs add endings, as in 01_first_tool.ipynb.txt.
    named = path.name.lower().endswith((".ipynb", ".ipynb.txt", ".ipynb.json"))
    return named and not path.name.startswith(".") and not path.is_dir()


def _is_work(folder: Path) -> bool:
    made_by_tools = folder.name.startswith((".", "__MACOSX", "__pycache__"))
    # Unlike Path.exists, this does not raise in a folder that may not be read.
    return not made_by_tools and not os.path.exists(folder / "pyvenv.cfg")  # noqa: PTH110


def _names_of(folders: list[Path]) -> dict[Path, str]:
    """Each folder's name, with as many of its parents as it takes to tell it from the others."""
    depths = dict.fromkeys(folders, 1)
    while True:
        names = {f: printable("/".join(f.parts[-depth:])) for f, depth in depths.items()}
        uses = Counter(names.values())
        alike = [f for f in folders if uses[names[f]] > 1 and depths[f] < len(f.parts)]
        if not alike:
            return names
        for folder in alike:
            depths[folder] += 1


def printable(text: str) -> str:
    """One line that cannot steer a terminal, with Hangul joined up (macOS stores it in parts)."""
    line = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(letter if letter.isprintable() else "?" for letter in line)
