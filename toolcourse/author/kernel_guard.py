"""The line that opens every lesson, and names the cause when the course cannot be imported."""

import re

from nbformat import NotebookNode

from toolcourse.author.notebook_files import code_cells

# A traceback quotes the line that failed, comment and all.
GUARD = (
    "import toolcourse.ready  "
    "# Not found? Pick the course's .venv as kernel; on Colab, see the README.\n\n"
)
_ANY_GUARD = re.compile(r"^import toolcourse\.ready\b.*\n*", re.MULTILINE)


def add_guard(notebook: NotebookNode) -> None:
    for cell in code_cells(notebook)[:1]:
        cell.source = GUARD + _ANY_GUARD.sub("", cell.source)
