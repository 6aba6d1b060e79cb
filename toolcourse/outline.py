"""The course's parts and lessons, in each language, from solutions/lessons.toml."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from utils.settings import ROOT

OUTLINE = "solutions/lessons.toml"


@dataclass(frozen=True)
class Entry:
    stem: str
    part: str
    title: str
    learn: str
    short_path: bool

    @property
    def number(self) -> str:
        return self.stem[:2]

    @property
    def heading(self) -> str:
        return f"{self.number} · {self.title}"


def outline(language: str = "en", root: Path = ROOT) -> list[Entry]:
    """The lessons in order. One that is planned but not yet written is left out."""
    path = root / OUTLINE
    parts = tomllib.loads(path.read_text(encoding="utf-8"))["parts"] if path.exists() else []
    return [
        Entry(
            lesson["stem"],
            part["title"][language],
            lesson["title"][language],
            lesson["learn"][language],
            lesson.get("short_path", False),
        )
        for part in parts
        for lesson in part["lessons"]
        if (root / "solutions" / f"{lesson['stem']}.ipynb").exists()
    ]
