"""What a learner finds beside their lessons: the reference copies, and their progress."""

import json
import os
import re
import shutil
from urllib.parse import unquote

import nbformat
import pytest

import utils
from tests.exercises.numbers import lesson_numbers
from toolcourse.grade import command as grade
from toolcourse.grade.learners import find_learners
from toolcourse.grade.plan import blank_cells, is_untouched
from toolcourse.grade.submissions import read_cells
from toolcourse.lab import reference
from toolcourse.lab.copies import CLINIC
from toolcourse.lab.folder import copy_missing_lessons, lesson_to_open
from toolcourse.lab.reference import refresh_reference
from toolcourse.main import main
from utils.exercises.registry import exercises_of, find_exercise
from utils.layout import Handout, solution_path
from utils.settings import NOTEBOOKS_DIR

FIRST, SECOND = "00_start_here.ipynb", "01_first_tool.ipynb"


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fresh")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_DATA_DIR", str(tmp_path_factory.mktemp("jupyter")))
        copy_missing_lessons(folder, "en", Handout())
        refresh_reference(folder, "en", Handout())
    return folder


@pytest.fixture
def folder(fresh, tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    monkeypatch.chdir(shutil.copytree(fresh, tmp_path / "내 공책"))
    return tmp_path / "내 공책"


def links_in(path):
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".ipynb":
        text = "\n".join(cell.source for cell in read_cells(path) if cell.cell_type == "markdown")
    links = re.findall(r"\]\((?!\w+:|#)([^)\s#]+)", re.sub(r"(?s)```.*?```", "", text))
    return {(path.parent / unquote(link)).resolve() for link in links}


def passed(capsys):
    capsys.readouterr()
    utils.progress()
    rows = [line.split("|") for line in capsys.readouterr().out.splitlines()]
    return re.findall(r"\d\d\.\d+", " ".join(row[2] for row in rows if len(row) > 2))


def pass_the_warm_up():
    utils.check("00.1", lambda price, quantity: price * quantity)


def test_every_link_leads_to_a_file_that_jupyterlab_shows(fresh):
    for page in [*fresh.rglob("*.md"), *fresh.rglob("*.ipynb")]:
        for target in links_in(page):
            assert target.exists() and target.is_relative_to(fresh), f"{page}: {target}"
    for lesson in fresh.glob("*.ipynb"):
        assert {fresh / solution_path(lesson.name), fresh / CLINIC} <= links_in(lesson)
    assert fresh / SECOND in links_in(fresh / solution_path(FIRST))
    assert (fresh / ".env.example").is_file() and (fresh / ".course/app/server.py").is_file()


def test_a_fresh_copy_has_not_been_run_and_the_clinic_can_be_searched(fresh):
    for path in fresh.glob("*.ipynb"):
        notebook = nbformat.read(path, as_version=4)
        nbformat.validate(notebook)
        code = [cell for cell in notebook.cells if cell.cell_type == "code"]
        assert {cell.execution_count for cell in code} == {None}
        assert any(cell.outputs for cell in code) == (path.name == CLINIC)
    assert is_untouched(read_cells(fresh / FIRST), blank_cells("00"))


def test_an_update_refreshes_the_reference_and_keeps_edits(tmp_path, monkeypatch):
    def release(**files):
        contents = [(f"{name}.md", text.encode()) for name, text in files.items()]
        monkeypatch.setattr(reference, "_contents", lambda *_: contents)
        refresh_reference(tmp_path, "en", Handout())
        return {path.stem: path.read_text() for path in tmp_path.glob(".course/*.md")}

    release(plain="1", edited="1", same="1", deleted="1", gone="1", gone_edited="1")
    for name in ("edited", "same", "gone_edited"):
        (tmp_path / f".course/{name}.md").write_text("mine")
    (tmp_path / ".course/deleted.md").unlink()
    assert release(plain="2", edited="2", same="1", deleted="1") == {
        **{"plain": "2", "edited": "2", "same": "1", "deleted": "1"},
        **dict.fromkeys(["edited.old-1", "same", "gone_edited"], "mine"),
    }
    (tmp_path / ".course/.copied.json").write_text("[half")
    assert release(same="1")["same.old-1"] == "mine"


def test_a_solution_that_was_only_opened_is_not_kept_as_work(folder):
    solution = folder / solution_path(FIRST)
    opened = nbformat.read(solution, as_version=4)
    opened.metadata.language_info.version = "3.12"
    nbformat.write(opened, solution)
    (folder / ".course/.copied.json").unlink()
    refresh_reference(folder, "en", Handout())
    assert list(folder.rglob("*.old-*")) == []


@pytest.mark.parametrize("where", [".", ".course/solutions"])
def test_grade_never_takes_a_solution_for_work(folder, monkeypatch, where):
    monkeypatch.chdir(where)
    for learner in (
        grade.own_work(grade._own_folder()),
        *find_learners([folder]),
        *find_learners([folder.parent]),
    ):
        assert [each.path for each in learner.notebooks] == sorted(folder.glob("*.ipynb"))


def test_the_lesson_saved_last_is_opened(folder):
    assert lesson_to_open(folder).name == FIRST
    for name, when in ((SECOND, 2000), (CLINIC, 3000)):  # and every fresh copy is newer
        saved = {"metadata": {"language_info": {"version": "3.12"}}}
        (folder / name).write_text(json.dumps(saved), encoding="utf-8")
        os.utime(folder / name, (when, when))
    (folder / FIRST).write_text("corrupt", encoding="utf-8")
    assert lesson_to_open(folder).name == SECOND


def test_a_pass_is_remembered_until_its_lesson_is_reset(folder, capsys, monkeypatch):
    utils.check("00.1", lambda price, quantity: price)
    assert passed(capsys) == []
    pass_the_warm_up()
    assert "1 of 1 in this lesson" in capsys.readouterr().out
    monkeypatch.chdir(".course/docs")  # a terminal opens wherever the file browser is
    assert main(["reset", "01"]) == 0
    assert passed(capsys) == ["00.1"]
    assert main(["reset", "00"]) == 0
    assert passed(capsys) == []


def test_running_a_solution_is_no_progress(folder, capsys, monkeypatch):
    monkeypatch.chdir(".course/solutions")
    pass_the_warm_up()
    assert passed(capsys) == []


def test_passes_saved_in_a_plain_copy_count(tmp_path, capsys, monkeypatch):
    blank = (NOTEBOOKS_DIR / SECOND).read_text(encoding="utf-8")
    done = blank.replace("Exercise 01.2: not attempted.", "Exercise 01.2: passed.")
    (tmp_path / SECOND).write_text(done, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    assert passed(capsys) == ["01.2"]


def test_progress_lists_every_exercise(folder, capsys):
    utils.progress()
    listed = sorted(re.findall(r"\d\d\.\d+", capsys.readouterr().out))
    assert listed == [found.id for number in lesson_numbers() for found in exercises_of(number)]


def test_only_the_last_hint_links_to_the_solution(folder, monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.display", shown.append)
    monkeypatch.setattr("utils.exercises.feedback._hints_given", {"00.1": 0})
    for _ in find_exercise("00.1").hints:
        utils.hint("00.1")
    (link,) = shown
    assert f"(.course/solutions/solution_{FIRST}#Exercise-00.1:-Warm-up)" in link._repr_markdown_()
