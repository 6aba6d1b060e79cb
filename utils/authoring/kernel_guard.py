"""The lines that open every lesson, and name the cause when the course cannot be imported."""

import re

from nbformat import NotebookNode

from utils.authoring.notebook_files import code_cells

# It asks for the distribution first, since another Python may well have some other `utils`.
GUARD = """\
from importlib.metadata import distributions

if not any(distributions(name="toolcourse")):
    raise ImportError("Wrong kernel. Run `python start.py`, or pick the course's .venv as kernel.")

import utils

if not hasattr(utils, "hint"):
    raise ImportError("Your own utils.py or utils/ hides the course's. Rename it, then restart.")

"""
# By shape and not by wording, so that a lesson built with another wording gets this one instead.
_ANY_GUARD = re.compile(
    r"^from importlib\.metadata import distributions\n\n"
    r"(?:(?:import utils\n\n)?if .*:\n    raise ImportError\(.*\)\n*)+",
    re.MULTILINE,
)


def add_guard(notebook: NotebookNode) -> None:
    for cell in code_cells(notebook)[:1]:
        cell.source = GUARD + _ANY_GUARD.sub("", cell.source)
