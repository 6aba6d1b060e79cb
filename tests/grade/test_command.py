"""`toolcourse grade` on folders as they really arrive."""

import csv
import shutil
import unicodedata

import pytest

from tests.grade.handing_in import CHECK_VAT, NAME, SETUP, hand_in, vat
from toolcourse.grade import submissions
from toolcourse.grade.gradebook import Row
from toolcourse.grade.learners import find_learners
from toolcourse.grade.marking import Mark
from toolcourse.grade.report import class_report, write_csv
from toolcourse.grade.submissions import Unreadable, printable, read_cells
from toolcourse.main import main
from utils.exercises.registry import exercises_of
from utils.settings import NOTEBOOKS_DIR, SOLUTIONS_DIR, CourseError


def copy(source, target):
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target)


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def sheet(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["learner"]: row for row in csv.DictReader(file)}


def found(*paths):
    return {one.name: [path.name for path in one.notebooks] for one in find_learners(paths)}


@pytest.mark.slow
def test_a_class_is_graded_and_left_as_it_was(tmp_path, capsys):
    room, solution, blank = tmp_path / "class", SOLUTIONS_DIR / NAME, NOTEBOOKS_DIR / NAME
    copy(solution, room / unicodedata.normalize("NFD", "김민지") / "week 1" / "숙제.ipynb")
    for junk in (".ipynb_checkpoints", "__MACOSX", "solutions"):
        copy(solution, room / "=blank" / junk / NAME)
    copy(blank, room / "=blank" / NAME)
    copy(blank, room / "copies" / NAME)
    hand_in(room / "copies" / "01_first_tool-Copy1.ipynb", SETUP, vat("return 0"), CHECK_VAT)
    hand_in(room / "corrupt" / "Untitled.ipynb", "print('scratch')")
    (room / "corrupt" / NAME).write_bytes(solution.read_bytes()[:500])
    (room / "absent").mkdir()
    before = contents(room)

    assert main(["grade", str(room), "--csv", str(tmp_path / "marks.csv")]) == 0

    assert contents(room) == before
    rows = sheet(tmp_path / "marks.csv")
    assert {name: (row["passed"], row["ex 01.1"]) for name, row in rows.items()} == {
        "김민지": ("3", "passed"),
        "'=blank": ("0", "not attempted"),
        "copies": ("0", "wrong"),
        "corrupt": ("0", "error"),
        "absent": ("0", "missing"),
    }
    assert f"숙제.ipynb: renamed; graded as {NAME}" in rows["김민지"]["notes"]
    assert "this is the course's solution file" in rows["김민지"]["notes"]
    assert "several copies of lesson 01" in rows["copies"]["notes"]
    shown = capsys.readouterr()
    assert "김민지   3/3     ok    ok    ok" in shown.out
    assert "01.1 The silent tool: 2 of 5 failed, 2 did not attempt it" in shown.out
    assert f"corrupt: {NAME}: not graded: the file is corrupt" in shown.out
    assert "Untitled.ipynb: not graded: it is not one of the course's lessons" in shown.out
    assert "runs the code" in shown.err and "6/6" in shown.err


@pytest.mark.slow
def test_a_zipped_download_gives_each_learner_their_own_marks(tmp_path):
    room = tmp_path / "class"
    asks = "import getpass\nage = int(input('Age? '))\nkey = getpass.getpass()\n"
    answer = vat("return helpers.with_vat(price)")
    hand_in(
        room / f"김하나_LATE_11_501_{NAME}", f"{asks}import helpers\n{SETUP}", answer, CHECK_VAT
    )
    helper = "def with_vat(price): return round(price * 1.1)"
    (room / "김하나_LATE_11_502_helpers.py").write_text(helper, encoding="utf-8")
    (room / "김하나_LATE_11_503_utils.py").write_text("", encoding="utf-8")
    hand_in(room / f"lee_12_504_{NAME}", f"import helpers\n{SETUP}", "### Exercise 01.1", answer)
    download = shutil.make_archive(str(tmp_path / "submissions"), "zip", room)

    assert main(["grade", download, "--csv", str(tmp_path / "marks.csv")]) == 0

    kim, lee = map(sheet(tmp_path / "marks.csv").get, ["김하나 (11)", "lee (12)"])
    assert (kim["ex 01.1"], kim["notes"], lee["ex 01.1"]) == ("passed", "marked late", "error")
    assert "first to fail: cell 1 raised ModuleNotFoundError" in lee["notes"]


@pytest.mark.slow
def test_with_no_path_a_learner_sees_their_progress(tmp_path, monkeypatch, capsys):
    hand_in(tmp_path / "my-notebooks" / NAME, SETUP, vat(), CHECK_VAT)
    monkeypatch.chdir(tmp_path)
    assert main(["grade"]) == 0
    shown = " ".join(capsys.readouterr().out.split())
    assert "01_first_tool 01.1 ok 01.2 - 01.3 - 02_input_schemas 02.1 ." in shown
    assert "You have passed 1 of" in shown


@pytest.mark.parametrize(
    ("option", "lessons"),
    [
        ([], {"kim": ["01"], "lee": ["01", "02"], "park": ["02"]}),
        (["--lessons", "1"], dict.fromkeys(["kim", "lee", "park"], ("01",))),
        (["--lessons", "01,04"], dict.fromkeys(["kim", "lee", "park"], ("01", "04"))),
    ],
)
def test_a_total_never_depends_on_what_others_handed_in(option, lessons, tmp_path, capsys):
    second = "02_input_schemas.ipynb"
    for who, name in [("kim", NAME), ("lee", NAME), ("lee", second), ("park", second)]:
        copy(NOTEBOOKS_DIR / name, tmp_path / "class" / who / name)
    marks = tmp_path / "marks.csv"
    assert main(["grade", str(tmp_path / "class"), "--csv", str(marks), *option]) == 0
    assert {name: int(row["out of"]) for name, row in sheet(marks).items()} == {
        name: sum(len(exercises_of(number)) for number in own) for name, own in lessons.items()
    }
    assert (
        ("ex 02.1" in sheet(marks)["lee"])
        == ("--lessons" in capsys.readouterr().out)
        != bool(option)
    )


def test_a_notebook_is_read_whole_while_jupyter_saves_it(tmp_path):
    hand_in(tmp_path / f".~{NAME}", CHECK_VAT)
    (tmp_path / NAME).write_bytes(b'{"cells": [')
    assert [cell.source for cell in read_cells(tmp_path / NAME)] == [CHECK_VAT]


def test_whose_notebooks_are_whose(tmp_path):
    for name in ("a/kim/x.ipynb", "a/kim/._x.ipynb", "a/lee/old/y.ipynb.txt", "b/kim/z.IPYNB"):
        hand_in(tmp_path / name)
    a, b = tmp_path / "a", tmp_path / "b"
    assert found(a) == {"kim": ["x.ipynb"], "lee": ["y.ipynb.txt"]}
    assert found(a / "kim", a / "kim" / "x.ipynb") == {"kim": ["x.ipynb"]}
    assert found(a, b)["b/kim"] == ["z.IPYNB"]
    hand_in(a / "stray.ipynb")
    with pytest.raises(CourseError, match=r"Whose is stray\.ipynb"):
        found(a)


@pytest.mark.parametrize(
    "content",
    [b"", b"[]", b'{"cells": 3}', b'{"cells": [{}]}', b"\xff\xfe", b"[" * 100_000],
    ids=["empty", "list", "no cells", "bad cell", "not text", "deep"],
)
def test_a_corrupt_file_is_named_as_such(content, tmp_path):
    (tmp_path / NAME).write_bytes(content)
    with pytest.raises(Unreadable, match="corrupt"):
        read_cells(tmp_path / NAME)


def test_an_oversized_notebook_is_refused(monkeypatch):
    monkeypatch.setattr(submissions, "MAX_MEGABYTES", 0.001)
    with pytest.raises(Unreadable, match="clear its outputs"):
        read_cells(SOLUTIONS_DIR / NAME)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["nowhere"], "There is no file or folder"),
        (["empty"], "No notebooks were found"),
        ([NAME, "--csv", NAME], "would overwrite"),
        ([NAME, "--html", NAME], "would overwrite"),
        ([NAME, "--lessons", "01,99"], "There is no lesson '99'"),
        ([NAME, "--csv", "nowhere/marks.csv"], "cannot be written"),
    ],
)
def test_bad_arguments_are_refused_before_anything_runs(
    arguments, words, tmp_path, monkeypatch, capsys
):
    hand_in(tmp_path / NAME, CHECK_VAT)
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path)
    before = contents(tmp_path)
    assert main(["grade", *arguments]) == 1
    error = capsys.readouterr().err
    assert words in error and "Grading" not in error and contents(tmp_path) == before


def test_no_field_of_the_sheet_is_a_formula(tmp_path):
    names = {"=1+1": "'=1+1", "+a": "'+a", "-a": "'-a", "@a": "'@a", "a;=1": "a;'=1", "a-b": "a-b"}
    write_csv([Row(name, {}, ["=note"]) for name in names], tmp_path / "marks.csv")
    rows = sheet(tmp_path / "marks.csv")
    assert list(rows) == list(names.values()) and rows["a-b"]["notes"] == "'=note"
    assert (tmp_path / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbf")


def test_the_sheet_keeps_names_that_excel_would_rewrite(tmp_path):
    kept, plain = ["007", "3-1", "1e5", "1.10", "202612345678"], ["20231234", "3 Kim"]
    write_csv([Row(name, {}) for name in kept + plain], tmp_path / "marks.csv")
    assert list(sheet(tmp_path / "marks.csv")) == [f"'{name}" for name in kept] + plain


def test_a_learners_text_cannot_steer_the_terminal():
    assert printable("\t=a\r\nb\udcff") == "=a b?"
    assert "\x1b" not in class_report([Row("kim", {"01.1": Mark("error", "\x1b[2J")})])


def test_a_wide_table_is_split_to_fit(monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    marks = {f"{lesson:02}.{n}": Mark("passed") for lesson in range(1, 6) for n in (1, 2, 3)}
    table = [line for line in class_report([Row("kim", marks)]).splitlines() if "kim" in line]
    assert all(len(line) < 60 for line in table) and "".join(table).count("ok") == 15
