"""Find a lesson's files from its number or name."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from utils.blanking import blank_source
from utils.settings import ROOT, CourseError

PATTERN = "[0-9][0-9]_*.ipynb"


@dataclass(frozen=True)
class Lesson:
    stem: str
    root: Path = ROOT

    @property
    def solution(self) -> Path:
        return self.root / "solutions" / f"{self.stem}.ipynb"

    @property
    def blank(self) -> Path:
        return self.root / "notebooks" / f"{self.stem}.ipynb"

    @property
    def recording(self) -> Path:
        return self.root / "data" / "recordings" / f"{self.stem}.json"

    def sources(self, cell_type: str) -> list[str]:
        """The solution's cells of one type. Plain JSON, since nbformat takes seconds to import."""
        cells = json.loads(self.solution.read_bytes())["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == cell_type]

    def starters(self) -> list[str]:
        """The blank copy's code, made afresh: some learners do their work in notebooks/ itself."""
        return [blank_source(source) for source in self.sources("code")]


def find_lessons(names: Sequence[str] = (), root: Path = ROOT) -> list[Lesson]:
    """The lessons named as `3`, `03`, `03_base_tool` or by a path; with no names, all of them."""
    lessons = [Lesson(path.stem, root) for path in sorted((root / "solutions").glob(PATTERN))]
    return list(dict.fromkeys(_one_of(lessons, name) for name in names)) or lessons


def _one_of(lessons: list[Lesson], name: str) -> Lesson:
    wanted = Path(name).name.removesuffix(".ipynb")
    for lesson in lessons:
        if wanted and wanted.zfill(2) in (lesson.stem, lesson.stem[:2]):
            return lesson
    known = ", ".join(lesson.stem for lesson in lessons)
    raise CourseError(f"There is no lesson {name!r}. Give the number or name of one of: {known}.")
