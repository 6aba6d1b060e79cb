"""Grading an instructor's own exercises, and hand-ins from an earlier release."""

import json
import subprocess
import sys

import pytest

from tests.grade.handing_in import NAME, SETUP, hand_in, vat
from tests.grade.test_command import sheet
from toolcourse.grade.gradebook import grade
from toolcourse.grade.learners import find_learners
from toolcourse.lab.copies import todays_lesson
from toolcourse.stamps import KEY, stamp, text_of
from utils.exercises.registry import exercises_of
from utils.settings import NOTEBOOKS_DIR

pytestmark = pytest.mark.slow
CHECKS = """
from utils import Wrong, exercise

@exercise("01.10", "Double", task="Write double.")
def doubles(double):
    if double(4) != 8:
        raise Wrong("Four was not doubled.")

@exercise("90.1", "Homework")
def homework(answer):
    if answer != 42:
        raise Wrong("That is not the answer.")
"""


def toolcourse(folder, *arguments):
    """In a process of its own, since checks that are loaded stay loaded."""
    command = [sys.executable, "-m", "toolcourse", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_an_instructors_checks_decide_and_a_learners_copy_of_them_does_not(tmp_path):
    (tmp_path / "mine.py").write_text(CHECKS, encoding="utf-8")
    kim = tmp_path / "homes" / "kim"
    toolcourse(tmp_path, "update", str(kim), "--lessons", "01", "--checks", "mine.py")
    text = (kim / NAME).read_text("utf-8").replace("double = ...", "double = lambda n: n + 2")
    (kim / NAME).write_text(text, encoding="utf-8")
    (kim / ".course/checks.py").write_text(CHECKS.replace("!= 8", "!= 6"), encoding="utf-8")
    hand_in(tmp_path / "homes/lee/90_homework.ipynb", "answer = 42", 'check("90.1", answer)')
    total = len(exercises_of("01")) + 2

    options = ["--checks", "../../mine.py", "--lessons", "01,90", "--html", "../../class.html"]
    toolcourse(kim, "grade", "..", *options, "--csv", "../../marks.csv")

    marks = {
        name: (row["ex 01.10"], row["ex 90.1"], int(row["out of"]), row["notes"])
        for name, row in sheet(tmp_path / "marks.csv").items()
    }
    assert marks == {
        "kim": ("wrong", "missing", total, ""),
        "lee": ("missing", "passed", total, ""),
    }
    assert "Four was not doubled." in (tmp_path / "class.html").read_text("utf-8")
    assert f"You have passed 1 of {total} exercises" in toolcourse(kim, "grade")


def test_an_instructor_is_told_of_their_exercises_that_the_lessons_leave_out(tmp_path):
    (tmp_path / "mine.py").write_text(CHECKS, encoding="utf-8")
    toolcourse(tmp_path, "update", "kim", "--lessons", "01", "--checks", "mine.py")
    command = ["grade", "kim", "--checks", "mine.py", "--lessons"]
    assert "--lessons leaves unmarked: 90.1\n" in toolcourse(tmp_path, *command, "01")
    assert "unmarked" not in toolcourse(tmp_path, *command, "01,90")


def test_an_earlier_release_is_marked_on_what_it_set(tmp_path):
    """Its set-up cell no longer runs, one starter has changed since, and it had no 01.3."""
    old = todays_lesson(NOTEBOOKS_DIR / NAME)
    old["cells"] = [cell for cell in old["cells"] if 'check("01.3"' not in text_of(cell)]
    code = [cell for cell in old["cells"] if cell["cell_type"] == "code"]
    answer = code[next(n for n, c in enumerate(code) if 'check("01.1"' in text_of(c)) - 1]
    code[0]["source"], answer["source"] = f"import utils.gone\n{SETUP}", "add_vat = ..."
    stamp(old)
    old["metadata"][KEY]["built"], answer["source"] = "earlier", vat()
    (tmp_path / NAME).write_text(json.dumps(old), encoding="utf-8")

    (row,) = grade(find_learners([tmp_path]), 120, 1)

    assert (row.marks["01.1"].status, row.marks["01.3"].status) == ("passed", "not given")
    assert (row.passed, row.out_of) == (1, len(exercises_of("01")) - 1)
    assert "it never had today's 01.3, which is not counted" in row.notes[0]
