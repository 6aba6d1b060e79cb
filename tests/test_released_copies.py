"""A notebook copied from any release runs to its end with no model, and its answers still pass."""

import re

import pytest

from utils.authoring.released import released_copies
from utils.authoring.running import run_notebook

COPIES = dict(released_copies())


def test_the_first_release_is_held_whole():
    assert sum(name.startswith("9491fbe/") for name in COPIES) == 40


@pytest.mark.slow
@pytest.mark.parametrize("name", COPIES)
def test_a_released_copy_runs_and_is_marked_as_before(name, tmp_path):
    notebook = COPIES[name]
    offline = {"COURSE_MODEL": "auto", "COURSE_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    run_notebook(notebook, name, **offline)
    verdict = "passed" if "/solutions/" in name else "not attempted"
    for cell in notebook.cells:
        printed = "".join(str(dict(output)) for output in cell.outputs)
        assert "no recording" not in printed.lower(), cell.source  # a cell may have caught it
        for exercise in re.findall(r'^check\("([\d.]+)"', cell.source, re.MULTILINE):
            assert f"{exercise}: {verdict}." in printed
