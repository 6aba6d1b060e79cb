"""A learner's folder, opened in one language and then the other."""

import json
import os

import nbformat
import pytest

import utils
from toolcourse.grade.plan import blank_cells, plan
from toolcourse.grade.submissions import read_cells
from toolcourse.lab import command as lab
from toolcourse.lab.copies import learners_copy
from toolcourse.lab.files import is_trusted
from toolcourse.main import main
from utils.exercises.registry import exercises_of
from utils.layout import solution_path
from utils.lessons import find_lessons

(LESSON,) = find_lessons(["01"])


@pytest.fixture
def mine(tmp_path, monkeypatch, stand_in_prose):
    """The learner's copy of lesson 01, in a course cut down to that lesson."""
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    for module in ("folder", "reference", "updating"):
        monkeypatch.setattr(f"toolcourse.lab.{module}.find_lessons", lambda: [LESSON])
    monkeypatch.setattr(lab, "_serve", lambda *_, **__: None)
    return tmp_path / "내 공책" / LESSON.blank.name


def start(mine, *options):
    assert main(["lab", str(mine.parent), *options]) == 0
    return nbformat.read(mine, as_version=4)


def prose(notebook):
    return [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]


def test_a_korean_folder_stays_korean_and_goes_back_exactly(mine):
    notebook = start(mine, "--lang", "ko")
    nbformat.validate(notebook)
    note, *rest = prose(notebook)
    assert "[모범 답안]" in note and all("번역" in text for text in rest)
    assert "번역" in (mine.parent / solution_path(mine.name)).read_text(encoding="utf-8")
    assert start(mine) == notebook
    start(mine, "--lang", "en")
    assert mine.read_bytes() == learners_copy(LESSON.blank) and is_trusted(mine.read_bytes())
    assert list(mine.parent.rglob("*.old-*")) == [] and "COURSE_LANG" not in os.environ


@pytest.mark.parametrize(("first", "second"), [("en", "ko"), ("ko", "en")])
def test_work_survives_a_switch(mine, capsys, first, second):
    notebook = start(mine, "--lang", first)
    edited, code, untouched = notebook.cells[1:4]
    edited.source += "\n내 메모"
    code.source, code.outputs = "print(1)", [nbformat.v4.new_output("stream", text="1\n")]
    notebook.cells.append(nbformat.v4.new_markdown_cell("My own {notes}"))
    nbformat.write(notebook, mine)
    os.utime(mine, (1000, 1000))
    switched = start(mine, "--lang", second)
    assert (switched.cells[1].source, switched.cells[2]) == (edited.source, code)
    assert switched.cells[-1] == notebook.cells[-1]
    assert switched.cells[3].source != untouched.source
    assert f"{LESSON.stem}: " in capsys.readouterr().out
    assert mine.stat().st_mtime == 1000 and not is_trusted(mine.read_bytes())
    assert start(mine, "--lang", first) == notebook


def test_an_earlier_translation_still_goes_back_to_its_english(mine, stand_in_prose):
    start(mine, "--lang", "ko")
    stand_in_prose.unlink()
    start(mine, "--lang", "en")
    assert mine.read_bytes() == learners_copy(LESSON.blank)


def test_a_copy_stripped_of_its_metadata_goes_back(mine):
    notebook = start(mine, "--lang", "ko")
    for cell in notebook.cells:
        cell.metadata = {}
    nbformat.write(notebook, mine)
    assert "번역" not in "".join(prose(start(mine, "--lang", "en")))


@pytest.mark.parametrize("content", ["my work", "[]", '{"cells": [1]}'])
def test_what_is_not_a_notebook_is_left_alone(mine, content):
    mine.parent.mkdir()
    mine.write_text(content, encoding="utf-8")
    assert main(["lab", str(mine.parent), "--lang", "ko"]) == 0
    assert mine.read_text(encoding="utf-8") == content


def test_the_folders_env_file_chooses_too(mine, monkeypatch):
    monkeypatch.delenv("COURSE_DOTENV")
    monkeypatch.setenv("COURSE_MODEL", "recorded")
    mine.parent.mkdir()
    (mine.parent / ".env").write_text("COURSE_LANG=KO", encoding="utf-8")
    assert "번역" in prose(start(mine))[1]


def test_a_bad_language_changes_nothing(mine, monkeypatch, capsys):
    monkeypatch.setenv("COURSE_LANG", "kr")
    assert main(["lab", str(mine.parent)]) == 1
    assert "COURSE_LANG is 'kr'. Set it to en or ko." in capsys.readouterr().err
    assert not mine.parent.exists()


def test_reset_keeps_the_folders_language(mine):
    fresh = start(mine, "--lang", "ko")
    assert main(["reset", "01", str(mine.parent)]) == 0
    assert list(mine.parent.glob("*.old-*")) == []
    mine.write_text("my work", encoding="utf-8")
    assert main(["reset", "01", str(mine.parent)]) == 0
    assert nbformat.read(mine, as_version=4) == fresh


def test_the_grader_finds_answers_under_either_heading(mine):
    def steps(language):
        start(mine, "--lang", language)
        cells = [cell for cell in read_cells(mine) if not cell.source.startswith("check(")]
        return plan(cells, blank_cells("01"), exercises_of("01"))

    assert steps("ko") == steps("en") != []


def test_progress_counts_a_saved_korean_pass_and_links_to_the_heading(mine, monkeypatch):
    notebook = start(mine, "--lang", "ko")
    notebook.cells[2].outputs = [nbformat.v4.new_output("stream", text="연습 문제 01.2: 통과.\n")]
    mine.write_text(json.dumps(notebook), encoding="utf-8")
    shown = []
    monkeypatch.setattr("IPython.display.display", shown.append)
    monkeypatch.chdir(mine.parent)
    utils.progress()
    assert f"| 01.2 | [01.1]({mine.name}#%EC%97%B0%EC%8A%B5-" in shown[0].markdown
