"""Read and write notebooks, so that the same lesson is always the same bytes."""

import hashlib
import json
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from utils.atomic import write_whole
from utils.settings import CourseError

_METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def read_notebook(path: Path) -> NotebookNode:
    try:
        notebook: NotebookNode = nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError) as error:
        raise CourseError(f"{path} is not a readable notebook: {str(error)[:200]}") from None
    return notebook


def write_notebook(notebook: NotebookNode, path: Path) -> None:
    write_whole(path, f"{nbformat.writes(notebook)}\n".encode())


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def digest(notebook: NotebookNode) -> str:
    """Names what was typed into a notebook. Running it changes nothing here."""
    typed = [
        (cell.cell_type, cell.source, cell.metadata.get("tags", []), cell.get("attachments", {}))
        for cell in notebook.cells
    ]
    return hashlib.sha256(json.dumps(typed, sort_keys=True).encode()).hexdigest()[:16]


def tidy(notebook: NotebookNode) -> None:
    """Drop what differs between runs and computers: versions, timings, paths, how output broke."""
    notebook.metadata = nbformat.from_dict(_METADATA)
    for cell in notebook.cells:
        tags = cell.metadata.get("tags")
        cell.metadata = nbformat.from_dict({"tags": tags} if tags else {})
    for cell in code_cells(notebook):
        cell.outputs = _join_streams(cell.outputs)
        for output in cell.outputs:
            if output.output_type == "error":
                output.traceback = [f"{output.ename}: {output.evalue}"]


def _join_streams(outputs: list[NotebookNode]) -> list[NotebookNode]:
    # nbclient's own option also joins text across a table or picture, which reorders the output.
    joined: list[NotebookNode] = []
    for output in outputs:
        if output.output_type == "stream" and joined and joined[-1].get("name") == output.name:
            joined[-1].text += output.text
        else:
            joined.append(output)
    return joined
