"""A lesson as a page: its saved run, with each exercise's hints and solution folded away."""

import re
from collections.abc import Callable, Iterator, Sequence
from html import escape

from nbformat import NotebookNode

from toolcourse.author.kernel_guard import GUARD
from toolcourse.site.markup import box, fence, folded, joined, raw
from toolcourse.site.outputs import output_block
from utils.blanking import BEGIN, END, STARTER, blank_source
from utils.exercises.registry import find_exercise
from utils.messages import tr, translate

_CHECK = re.compile(r"""^check\(\s*["'](\d\d\.\d+)["']""", re.MULTILINE)


def lesson_blocks(cells: Sequence[NotebookNode], relink: Callable[[str], str]) -> Iterator[str]:
    answers: list[NotebookNode] = []  # waiting for their check
    for cell in cells:
        if cell.cell_type == "markdown":
            yield relink(cell.source)
        elif BEGIN in cell.source:
            answers.append(cell)
            yield box("cell starter", fence("ipython3", blank_source(cell.source)))
        elif answers and (check := _CHECK.search(cell.source)):
            yield _help_with(check[1], answers, cell)
            answers = []
        elif cell.cell_type == "code":
            yield cell_block(cell)


def cell_block(cell: NotebookNode) -> str:
    """The code, without the lines that only matter to a kernel or the build, and its outputs."""
    lines = cell.source.removeprefix(GUARD).split("\n")
    code = "\n".join(line for line in lines if not line.lstrip().startswith((BEGIN, END, STARTER)))
    return box("cell", fence("ipython3", code), *map(output_block, cell.outputs))


def _help_with(exercise_id: str, answers: list[NotebookNode], check: NotebookNode) -> str:
    """The check's saved verdict is on the solution, so it is folded away with it."""
    hints = map(translate, find_exercise(exercise_id).hints)
    return box(
        "help",
        *(
            folded("hint", tr("Hint {number}", number=number), raw(_paragraph(hint)))
            for number, hint in enumerate(hints, start=1)
        ),
        folded("solution", tr("Solution"), joined(*map(cell_block, [*answers, check]))),
    )


def _paragraph(hint: str) -> str:
    """A hint is written to be printed, so its asterisks and brackets are not markup."""
    return "<p>" + re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(hint)) + "</p>"
