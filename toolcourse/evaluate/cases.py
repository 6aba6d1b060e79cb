"""Read a file of cases: one JSON object a line. docs/adapter.md gives the format."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from utils.settings import CourseError

MAX_BYTES = 50_000_000


class ExpectedCall(BaseModel):
    name: str
    arguments: dict[str, list[Any]]  # the accepted values; "" means that it may be left out


class Case(BaseModel):
    id: str | int
    category: str
    messages: list[dict[str, Any]] = Field(min_length=1)
    tools: list[dict[str, Any]]
    expected: list[ExpectedCall]


def read_cases(path: Path) -> list[Case]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise CourseError(f"{path} is over the limit of {MAX_BYTES // 10**6} MB. Split it.")
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except OSError as error:
        raise CourseError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise CourseError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    cases = [_parse(line, path, n) for n, line in enumerate(lines, start=1) if line.strip()]
    if not cases:
        raise CourseError(f"{path} has no cases.")
    return cases


def _parse(line: str, path: Path, number: int) -> Case:
    try:
        return Case.model_validate_json(line)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "each line must be one whole JSON object"
        raise CourseError(f"{path}, line {number}: {first['msg']} ({where}).") from None
