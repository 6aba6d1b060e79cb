"""The lines that open every lesson and say so when it runs in the wrong kernel."""

from nbformat import NotebookNode

from utils.authoring.notebook_files import code_cells

# It asks for the distribution, since another Python may well have some other `utils`.
GUARD = """\
from importlib.metadata import distributions

if not any(distributions(name="toolcourse")):
    raise ImportError("Wrong kernel. Run `python start.py`, or pick the course's .venv as kernel.")

"""


def add_guard(notebook: NotebookNode) -> None:
    for cell in code_cells(notebook)[:1]:
        if GUARD.strip() not in cell.source:
            cell.source = GUARD + cell.source
