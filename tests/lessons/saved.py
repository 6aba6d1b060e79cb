"""Read what a lesson's cells printed when it was built. nbval proves that they still do."""

import nbformat

from utils.settings import SOLUTIONS_DIR


def code_cells(number, folder=SOLUTIONS_DIR):
    (path,) = folder.glob(f"{number}_*.ipynb")
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]


def output_of(number, code, folder=SOLUTIONS_DIR):
    """The plain-text output of the one cell whose source contains `code`."""
    cells = [cell for cell in code_cells(number, folder) if code in cell.source]
    assert len(cells) == 1, f"{len(cells)} cells of lesson {number} contain {code!r}"
    return "\n".join(
        output.get("text") or output.get("evalue") or output.get("data", {}).get("text/plain", "")
        for output in cells[0].outputs
    )
