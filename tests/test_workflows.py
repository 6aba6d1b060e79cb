"""GitHub's workflows, the course's and the starter's, which nothing here can run."""

import re

import pytest

from utils.settings import ROOT

WORKFLOWS = [*ROOT.glob(".github/workflows/*.yml"), *ROOT.glob("starter/.github/workflows/*.yml")]
FIRST_ON_NODE_24 = {
    "actions/cache": 5,
    "actions/checkout": 5,
    "actions/deploy-pages": 5,
    "actions/setup-python": 6,
    "actions/upload-pages-artifact": 5,
}


@pytest.mark.parametrize("path", sorted(WORKFLOWS), ids=lambda p: p.relative_to(ROOT).as_posix())
def test_no_action_runs_on_a_deprecated_node(path):
    used = re.findall(r"uses: (\S+)@v(\d+)", path.read_text(encoding="utf-8"))
    assert used and [name for name, major in used if int(major) < FIRST_ON_NODE_24[name]] == []
