"""Read a notebook that was handed in."""

import json
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import BaseModel, field_validator

from utils.blanking import BEGIN

MAX_MEGABYTES = 50
_CORRUPT = "the file is corrupt, or is not a notebook"


@dataclass(frozen=True)
class Notebook:
    path: Path
    name: str  # as it was handed in, which in a zip is not the name of `path`
    helpers: dict[str, str] = field(default_factory=dict)  # {"helpers.py": where that file is}


class Cell(BaseModel):
    cell_type: str
    source: str
    metadata: Any = None

    @property
    def is_meant_to_fail(self) -> bool:
        return "raises-exception" in str(self.metadata)

    @property
    def is_solution(self) -> bool:
        return self.cell_type == "code" and BEGIN in self.source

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
    return cells_of(read_notebook(path))


def read_notebook(path: Path) -> Any:
    try:
        return _read(path)
    except Unreadable:
        # Jupyter saves in place, and keeps the last whole version beside it while it does.
        with suppress(Unreadable):
            return _read(path.with_name(f".~{path.name}"))
        return _read(path)


def cells_of(notebook: Any) -> list[Cell]:
    try:
        return _Notebook.model_validate(notebook).cells
    except ValueError:
        raise Unreadable(_CORRUPT) from None


def _read(path: Path) -> Any:
    try:
        if path.stat().st_size > MAX_MEGABYTES * 10**6:
            raise Unreadable(f"it is over {MAX_MEGABYTES} MB; clear its outputs and save it again")
        return json.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise Unreadable(f"it could not be opened ({error.strerror})") from None
    except (ValueError, RecursionError):
        raise Unreadable(_CORRUPT) from None


def printable(text: str) -> str:
    """One line that cannot steer a terminal, with Hangul joined up (macOS stores it in parts)."""
    line = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(letter if letter.isprintable() else "?" for letter in line)
