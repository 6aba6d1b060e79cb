"""A course of a cell or two in a temporary folder, for testing the tools that build courses."""

from nbformat import v4

from toolcourse.author.notebook_files import read_notebook, write_notebook
from utils.lessons import Lesson


def write_lesson(root, stem, *cells):
    """Each cell is code, or a ready-made cell."""
    lesson = Lesson(stem, root)
    made = [v4.new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    write_notebook(v4.new_notebook(cells=made), lesson.solution)
    return lesson


def ran(source, stdout="", stderr="", **fields):
    """A code cell, saved as if it had printed this."""
    streams = {"stdout": stdout, "stderr": stderr}
    outputs = [v4.new_output("stream", name=n, text=text) for n, text in streams.items() if text]
    return v4.new_code_cell(source, execution_count=1, outputs=outputs, **fields)


def edit(path, old, new):
    notebook = read_notebook(path)
    (cell,) = [cell for cell in notebook.cells if old in cell.source]
    cell.source = cell.source.replace(old, new)
    write_notebook(notebook, path)
