"""Read a notebook that was handed in."""

import json
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import BaseModel, field_validator

MAX_MEGABYTES = 50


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


def printable(text: str) -> str:
    """One line that cannot steer a terminal, with Hangul joined up (macOS stores it in parts)."""
    line = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(letter if letter.isprintable() else "?" for letter in line)
