"""Faults in a saved lesson that running it would not show."""

import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token
from nbformat import NotebookNode

from toolcourse.author.notebook_files import read_notebook

_UNCHECKED = re.compile(r"(nbval|pytest.validate).(skip|ignore)|skip-execution", re.IGNORECASE)
_LOCAL_PATH = re.compile(
    r"site-packages|ipykernel_\d+|(?<![\w./])/(?:home|root|Users|tmp|work|var/folders)/\w"
    r"|\b[A-Z]:\\+Users\\"
)


def problems_in(path: Path) -> list[str]:
    problems = []
    for number, cell in enumerate(read_notebook(path).cells, start=1):
        found = _in_code(cell) if cell.cell_type == "code" else _in_prose(cell, path.parent)
        problems += [f"{path.parent.name}/{path.name}, cell {number}: {each}" for each in found]
    return problems


def _in_code(cell: NotebookNode) -> Iterator[str]:
    if cell.execution_count is None:
        yield "it was never run"
    if _UNCHECKED.search(" ".join([cell.source, *cell.metadata.get("tags", [])])):
        yield "it is marked to go unchecked"
    for output in cell.outputs:
        if output.get("name") == "stderr":
            yield f"it wrote to stderr: {output.text[:200]}"
        shown = [output.get("text"), output.get("evalue"), output.get("data", {}).get("text/plain")]
        if path := _LOCAL_PATH.search("\n".join(filter(None, shown))):
            yield f"its output shows a local path: {path.string[path.start() :][:60]}"


def _in_prose(cell: NotebookNode, folder: Path) -> Iterator[str]:
    for block in MarkdownIt().enable("table").parse(cell.source):
        if block.info.strip() == "mermaid" and "accDescr" not in block.content:
            yield "a diagram has no accDescr, which is its alt text"
        for token in block.children or []:
            yield from _in_inline(token, folder)


def _in_inline(token: Token, folder: Path) -> Iterator[str]:
    if token.type == "image" and not token.content:
        yield "a picture has no alt text"
    target = urlsplit(str(token.attrs.get("href") or token.attrs.get("src") or ""))
    # A learner's copy may be anywhere, so only the lessons beside it are sure to be there.
    lessons = [path.name for path in folder.glob("*.ipynb")] if target.path else []
    if target.path and not target.scheme and unquote(target.path) not in lessons:
        yield f"the link to {target.path} leads to no lesson"
