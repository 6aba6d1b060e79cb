"""Read what a lesson's cells printed when it was built. nbval proves that they still do."""

from types import ModuleType

import nbformat

from utils.settings import SOLUTIONS_DIR


def code_cells(number, folder=SOLUTIONS_DIR):
    (path,) = folder.glob(f"{number}_*.ipynb")
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]


def prose_of(number):
    (path,) = SOLUTIONS_DIR.glob(f"{number}_*.ipynb")
    cells = nbformat.read(path, as_version=4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def output_of(number, code, folder=SOLUTIONS_DIR):
    """The plain-text output of the one cell whose source contains `code`."""
    cells = [cell for cell in code_cells(number, folder) if code in cell.source]
    assert len(cells) == 1, f"{len(cells)} cells of lesson {number} contain {code!r}"
    return "\n".join(
        output.get("text") or output.get("evalue") or output.get("data", {}).get("text/plain", "")
        for output in cells[0].outputs
    )


def pasted(number, *marks, **names):
    """A module made of the lesson's own cells that contain any of `marks`, given `names`."""
    module = ModuleType(f"lesson_{number}")
    vars(module).update(names)
    for cell in code_cells(number):
        if any(mark in cell.source for mark in marks):
            exec(cell.source, vars(module))
    return module
