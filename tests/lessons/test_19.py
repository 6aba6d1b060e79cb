"""Each entry of the clinic raises the error in its heading, and its fix raises none."""

import re

import nbformat
import pytest

from tests.lessons.saved import output_of
from utils.settings import SOLUTIONS_DIR

CELLS = nbformat.read(SOLUTIONS_DIR / "19_error_clinic.ipynb", as_version=4).cells
ENTRIES = {
    message: position
    for position, cell in enumerate(CELLS)
    for message in re.findall(r"^### \d+\. `(.+)`$", cell.source, re.MULTILINE)
}


def printed(cell):
    return "".join(out.get("text") or out["data"]["text/plain"] for out in cell.outputs)


def test_the_index_lists_every_entry():
    assert len(ENTRIES) >= 20
    assert re.findall(r"^\| \d+ \| `(.+)` \|", CELLS[0].source, re.MULTILINE) == list(ENTRIES)


@pytest.mark.parametrize("message", ENTRIES)
def test_the_error_is_raised_and_then_fixed(message):
    faulty, fixed, *_ = (cell for cell in CELLS[ENTRIES[message] :] if cell.cell_type == "code")
    words = {"insufficient_quota": "exceeded your current quota"}.get(message, message)
    words = words.replace("limit of N", "limit of 9")
    assert words in printed(faulty)
    assert printed(fixed) and words not in printed(fixed) and "Error" not in printed(fixed)


def test_a_well_formed_conversation_is_answered():
    assert re.search("105,?000", output_of("19", "invoke([question, reply, result])"))
