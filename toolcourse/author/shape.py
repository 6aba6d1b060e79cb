"""How long a lesson takes, and whether it has the shape that a learner's hour needs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from nbformat import NotebookNode

from toolcourse.author.notebook_files import read_notebook
from toolcourse.outline import outline
from utils.blanking import BEGIN, blank_source
from utils.lessons import Lesson

WORDS_A_MINUTE = 150
CODE_LINES_A_MINUTE = 7
MINUTES_AN_EXERCISE = 5
LONGEST_CORE = 45
REFERENCE = "19"  # looked things up in, and not worked through
QUESTIONS, KEY_POINTS, FURTHER = "## Check yourself", "## Key points", "## Going further"
_DIAGRAM = re.compile(r"```mermaid.*?```", re.DOTALL)
_LESSON = re.compile(r"\]\((\d\d)_\w+\.ipynb|[Ll]essons? (\d\d)\b")
_UNNAMED_LESSON = re.compile(r"\b(?:last|previous|next) lesson", re.IGNORECASE)


@dataclass(frozen=True)
class Times:
    """In minutes, to the nearest five."""

    core: int
    further: int

    def __str__(self) -> str:
        more = f', and {self.further} more for "Going further"' if self.further else ""
        return f"**Time:** about {self.core} minutes{more}."


def times_of(lesson: Lesson) -> Times:
    core, further = _split(read_notebook(lesson.solution).cells)
    return Times(_minutes(core), _minutes(further))


def shape_problems(lesson: Lesson) -> Iterator[str]:
    cells = read_notebook(lesson.solution).cells
    core, number = _prose(_split(cells)[0]), lesson.stem[:2]
    exercises = [int(n) for n in re.findall(r"(?m)^#+ Exercise \d\d\.(\d+)", _prose(cells))]
    if exercises != sorted(exercises):
        yield f"its exercises are out of order: {exercises}"
    if number == REFERENCE:
        return
    times = times_of(lesson)
    if times.core > LONGEST_CORE:
        yield f'its core takes {times.core} minutes. Move some of it under "{FURTHER}"'
    if str(times) not in cells[0].source:
        yield f"its first cell should say: {times}"
    if re.findall(r"(?m)^## .*", core)[-2:] != [QUESTIONS, KEY_POINTS]:
        yield f'its core should end with "{QUESTIONS}" and then "{KEY_POINTS}"'
    elif core.partition(QUESTIONS)[2].count("<details>") not in (2, 3):
        yield f'"{QUESTIONS}" needs two or three questions, each with its answer in <details>'
    yield from _off_the_path(number, core, lesson)


def _off_the_path(number: str, core: str, lesson: Lesson) -> Iterator[str]:
    """A core on the short path may look ahead to any lesson, but back only along that path."""
    path = [entry.number for entry in outline(root=lesson.root) if entry.short_path]
    if number not in path:
        return
    for other in sorted({"".join(found) for found in _LESSON.findall(core)}):
        if other < number and other not in path:
            yield f"its core refers back to lesson {other}, which the short path skips"
    if found := _UNNAMED_LESSON.search(core):
        yield f"{found[0]!r} is another lesson on the short path. Give its number"


def _split(cells: Sequence[NotebookNode]) -> tuple[list[NotebookNode], list[NotebookNode]]:
    end = next((n for n, cell in enumerate(cells) if cell.source.startswith(FURTHER)), len(cells))
    return list(cells[:end]), list(cells[end:])


def _prose(cells: Sequence[NotebookNode]) -> str:
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def _minutes(cells: Sequence[NotebookNode]) -> int:
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    words = len(_DIAGRAM.sub("", _prose(cells)).split())
    lines = sum(bool(line.strip()) for source in code for line in blank_source(source).split("\n"))
    exercises = sum(BEGIN in source for source in code)
    exact = words / WORDS_A_MINUTE + lines / CODE_LINES_A_MINUTE + exercises * MINUTES_AN_EXERCISE
    return max(round(exact / 5), 1) * 5 if cells else 0
