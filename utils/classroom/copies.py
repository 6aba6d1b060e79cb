"""What a lesson and its solution gain and lose on their way into a learner's folder.

Plain JSON, because every start does this and nbformat is slow to import.
"""

import json
import re
from pathlib import Path
from typing import Any

from utils.classroom.layout import REFERENCE, solution_path

CLINIC = "19_error_clinic.ipynb"
_LESSON_LINK = re.compile(r"\]\((?=\d\d_\w+\.ipynb)")
_LESSON_NOTE = """\
[Solution]({solution}) · [Error clinic]({clinic}) · [Manual]({reference}/README.md)

**A lesson opens with nothing run.** {advice} To start further down, click that cell and choose \
**Run > Run All Above Selected Cell**.

`import utils; utils.progress()` in a cell shows what you have passed. For a blank copy, run \
`toolcourse reset {number}` in a terminal (**File > New > Terminal**); this one is kept."""
_SOLUTION_NOTE = "**This is the solution.** Your own work goes in [your copy](../../{name})."


def learners_copy(blank: Path) -> bytes:
    """Saved outputs would make it look as if it had been run, but the clinic is searched by its."""
    notebook = json.loads(blank.read_bytes())
    searched = blank.name == CLINIC
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell["execution_count"] = None
            cell["outputs"] = cell["outputs"] if searched else []
    note = _LESSON_NOTE.format(
        number=blank.name[:2],
        solution=solution_path(blank.name),
        clinic=CLINIC,
        reference=REFERENCE,
        advice="The outputs here were saved for you to search."
        if searched
        else "Run its cells from the top, with **Shift+Enter**.",
    )
    return _with_note(notebook, note)


def solution_copy(solution: Path) -> bytes:
    """Its links lead back to the learner's lessons, so that "Next" gives no answers away."""
    notebook = json.loads(solution.read_bytes())
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = _LESSON_LINK.sub("](../../", "".join(cell["source"]))
    return _with_note(notebook, _SOLUTION_NOTE.format(name=solution.name))


def _with_note(notebook: dict[str, Any], note: str) -> bytes:
    cell = {"cell_type": "markdown", "id": "course-note", "metadata": {}, "source": note}
    notebook["cells"].insert(0, cell)
    return f"{json.dumps(notebook, indent=1, ensure_ascii=False)}\n".encode()
