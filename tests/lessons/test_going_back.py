"""After Run All, a learner can run any cell of a lesson again, in any order."""

import random
import re

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from toolcourse.author.notebook_files import read_notebook
from toolcourse.author.running import run_notebook
from utils.lessons import find_lessons

pytestmark = pytest.mark.slow


def faults_on_going_back(cells, seed):
    forward = [(number, cell) for number, cell in enumerate(cells, 1) if cell.cell_type == "code"]
    passes = {
        "Run All": forward,
        "last to first": forward[::-1],
        "shuffled": random.Random(seed).sample(forward, len(forward)),
    }
    steps = [(name, number, cell) for name, order in passes.items() for number, cell in order]
    notebook = new_notebook(cells=[new_code_cell(cell.source) for _, _, cell in steps])
    run_notebook(notebook, seed, allow_errors=True)

    faults, previous = [], None
    for (name, number, cell), ran in zip(steps, notebook.cells, strict=True):
        if fault := fault_in(ran.outputs, "raises-exception" in cell.metadata.get("tags", [])):
            place = f"cell {number} (id {cell.id}), run after cell {previous}"
            faults.append(f"{name}: {place}: {cell.source.splitlines()[0]}\n    {fault[:300]}")
        previous = number
    return faults


def fault_in(outputs, may_raise):
    for output in outputs:
        if output.output_type == "error" and not may_raise:
            return f"{output.ename}: {output.evalue}"
        # `check` catches what an answer raises, as it does when a name has changed its meaning.
        if re.search(r"^Exercise \d\d\.\d+: not ", output.get("text", ""), re.MULTILINE):
            return output.text
    return None


@pytest.mark.parametrize("lesson", find_lessons(), ids=lambda lesson: lesson.stem)
def test_any_cell_runs_again(lesson):
    if faults := faults_on_going_back(read_notebook(lesson.solution).cells, lesson.stem):
        pytest.fail("\n".join(faults), pytrace=False)


def test_a_reused_name_is_found():
    cells = [new_code_cell(source) for source in ("x = [1]", "x[0]", "x = None", "1 / 0")]
    cells[-1].metadata["tags"] = ["raises-exception"]
    faults = faults_on_going_back(cells, "seed")
    assert faults[0].startswith("last to first: cell 2 ")
    assert all("TypeError" in fault for fault in faults)
