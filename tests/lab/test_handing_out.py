"""A part of the course, with no solutions, and an instructor's own exercise."""

import re

import nbformat
import pytest
from langchain_core.tools import tool

import utils
from tests.lab.test_learners_folder import links_in
from toolcourse.main import main
from utils.exercises import registry
from utils.settings import ROOT

GUIDE = (ROOT / "docs" / "handing-out.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"(?s)```python\n(.*?)```", GUIDE)[1]


@pytest.fixture(autouse=True)
def private(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    yield
    for each in registry.added_exercises():
        del registry._declared[each.id]


def hand_out(tmp_path, *options, checks=None):
    if checks is not None:
        (tmp_path / "my checks.py").write_text(checks, encoding="utf-8")
        options += ("--checks", str(tmp_path / "my checks.py"))
    return main(["update", str(tmp_path / "class"), *options])


@pytest.mark.parametrize("language", ["en", "ko"])
def test_three_lessons_with_no_solutions_and_no_dead_link(tmp_path, language):
    folder = tmp_path / "class"
    assert hand_out(tmp_path, "--lessons=0,01, 4", "--no-solutions", f"--lang={language}") == 0
    assert hand_out(tmp_path) == 0 and main(["reset", "01", str(folder)]) == 0  # it remembers
    notebooks = sorted(folder.rglob("*.ipynb"))
    assert [path.name[:2] for path in notebooks] == ["00", "01", "04"]
    assert not any(b"BEGIN SOLUTION" in path.read_bytes() for path in notebooks)
    for page in [*folder.rglob("*.md"), *notebooks]:
        assert all(target.exists() for target in links_in(page)), page
    assert notebooks[2] in links_in(notebooks[1])


def test_the_rest_can_follow_later(tmp_path):
    hand_out(tmp_path, "--lessons=00", "--no-solutions")
    assert hand_out(tmp_path, "--lessons=00,02", "--solutions") == 0
    assert len(list(tmp_path.glob("class/.course/solutions/*"))) == 2
    assert tmp_path / "class/02_input_schemas.ipynb" in links_in(next(tmp_path.glob("class/00*")))


def test_the_guides_own_exercise_is_honoured(tmp_path, monkeypatch, capsys):
    assert hand_out(tmp_path, "--lessons=01", "--no-solutions", checks=EXAMPLE) == 0
    (tmp_path / "my checks.py").unlink()
    del registry._declared["01.10"]  # as in a learner's kernel
    monkeypatch.chdir(tmp_path / "class")
    cells = [cell.source for cell in nbformat.read("01_first_tool.ipynb", as_version=4).cells]
    place = cells.index('check("01.10", late_fee)')
    assert cells[place - 2].startswith("### Exercise 01.10") and "def late_fee" in cells[place - 1]

    @tool
    def uncapped(days: int) -> int:
        """The fee."""
        return days * 500

    utils.check("01.10", uncapped)
    assert "not yet.\nFor 30 days it gave 15000" in capsys.readouterr().out
    for _ in range(2):
        utils.hint("01.10")
    assert "Ask your instructor" in capsys.readouterr().out
    utils.check("01.10", uncapped.model_copy(update={"func": lambda days: min(days * 500, 5000)}))
    utils.progress()
    said = capsys.readouterr().out
    assert "01.10: passed" in said and "| 01.10 |" in said and "02.1" not in said


def test_an_exercise_may_be_in_a_notebook_of_the_instructors(tmp_path, monkeypatch, capsys):
    checks = 'from utils import exercise\n@exercise("90.1", "Ours")\ndef ours(x):\n    assert x'
    hand_out(tmp_path, "--lessons=00", checks=checks)
    monkeypatch.chdir(tmp_path / "class")
    utils.check("90.1", True)
    utils.progress()
    assert "You have passed 1 of 2" in capsys.readouterr().out


@pytest.mark.parametrize(("lessons", "copied"), [("00,90", ["00"]), ("90", [])])
def test_the_list_may_name_the_instructors_notebook_as_it_does_for_grade(tmp_path, lessons, copied):
    assert hand_out(tmp_path, f"--lessons={lessons}", checks=EXAMPLE.replace("01.10", "90.1")) == 0
    assert [path.name[:2] for path in tmp_path.glob("class/*.ipynb")] == copied


@pytest.mark.parametrize(
    ("key", "lessons", "is_told"),
    [("01.10", "00", True), ("90.1", "00,90", True), ("01.10", "01", False)],
)
def test_a_task_that_reaches_no_notebook_is_named(tmp_path, capsys, key, lessons, is_told):
    hand_out(tmp_path, f"--lessons={lessons}", checks=EXAMPLE.replace("01.10", key))
    assert (f"No cells were added for {key}." in capsys.readouterr().out) == is_told


@pytest.mark.parametrize(
    ("checks", "words"),
    [
        ("", "has no exercise"),
        ("x = 1\nimport nothing_here", "line 2: ModuleNotFoundError"),
        ("def (", "SyntaxError"),
        (EXAMPLE.replace('"01.10"', '"01.1"'), "The course has an exercise 01.1"),
        (EXAMPLE.replace('"01.10"', "1.10"), "is no id"),
    ],
    ids=["empty", "import", "syntax", "taken", "number"],
)
def test_a_faulty_file_of_checks_is_named_and_nothing_is_made(tmp_path, capsys, checks, words):
    assert hand_out(tmp_path, checks=checks) == 1
    assert words in capsys.readouterr().err and not (tmp_path / "class").exists()
