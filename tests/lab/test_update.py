"""`toolcourse update`, on folders that were worked in under each earlier release."""

import errno
import json
import os
import re
import shutil
from pathlib import Path

import nbformat
import pytest

from tests.lab.earlier_releases import EDITIONS, worked_folder
from toolcourse.author.running import run_notebook
from toolcourse.lab.copies import todays_lesson
from toolcourse.lab.preparing import claiming
from toolcourse.main import main
from toolcourse.stamps import marks_of, text_of
from utils.lessons import Lesson, find_lessons

FOURTH = "04_bind_tools.ipynb"


@pytest.fixture(autouse=True)
def private_jupyter(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    monkeypatch.setattr("toolcourse.lab.preparing.refresh_reference", lambda *_: None)


@pytest.fixture(scope="module")
def worked(tmp_path_factory):
    return {each: worked_folder(*each, tmp_path_factory.mktemp("old")) for each in EDITIONS}


@pytest.fixture
def one(worked, tmp_path):
    """A folder with only lesson 04 in it, from the first release."""
    (tmp_path / "mine").mkdir()
    return Path(shutil.copy(worked[EDITIONS[0]] / FOURTH, tmp_path / "mine"))


def update(folder, *options):
    return main(["update", str(folder), *options])


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def theirs(saved):
    sources = map(text_of, json.loads(saved)["cells"])
    return sorted(text for text in sources if text.endswith(("# my answer", "my note")))


@pytest.mark.parametrize("edition", EDITIONS, ids=" ".join)
def test_a_worked_folder_becomes_todays_course(worked, edition, tmp_path, capsys):
    folder, language = shutil.copytree(worked[edition], tmp_path / "mine"), edition[1]
    before = files_in(folder)
    assert update(folder, f"--lang={language}") == 0
    said = capsys.readouterr().out
    assert len(list(folder.glob("*.ipynb"))) == len(find_lessons())
    for path, old in before.items():
        if path.suffix != ".ipynb":
            continue
        assert said.count(f"{path.stem}: ") == 1
        assert theirs(path.read_bytes()) == theirs(old) != []
        assert [p.read_bytes() for p in folder.glob(f".course/previous/{path.stem}.*")] == [old]
        for passed in re.findall(rb"Exercise (\d\d\.\d): passed", old):
            assert (folder / ".course/passed" / passed.decode()).exists()

        notebook = nbformat.read(path, as_version=4)
        nbformat.validate(notebook)
        today = {c["id"]: c for c in todays_lesson(Lesson(path.stem).blank, language)["cells"]}
        assert [cell.id for cell in notebook.cells if marks_of(cell)] == list(today)
        for cell in notebook.cells:  # and none of the old course is left
            is_theirs = cell.source.endswith(("# my answer", "my note"))
            assert is_theirs or cell.source[:4] == "> **" or cell.source == text_of(today[cell.id])

    after = files_in(folder)
    assert update(folder) == 0
    assert files_in(folder) == after and len(capsys.readouterr().out.splitlines()) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edition", "number"), list(zip(EDITIONS, ["04", "12", "21"], strict=True))
)
def test_an_updated_lesson_runs_offline(worked, edition, number, tmp_path):
    path = Path(shutil.copy(next(worked[edition].glob(f"{number}_*")), tmp_path))
    assert update(tmp_path, f"--lessons={number}") == 0
    notebook = nbformat.read(path, as_version=4)
    run_notebook(notebook, path.name)
    assert f"Exercise {number}.1: passed." in json.dumps(notebook)


@pytest.mark.parametrize("stop", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
@pytest.mark.parametrize("writes_allowed", [0, 1])
def test_a_full_disk_or_a_kill_loses_nothing(one, monkeypatch, capsys, stop, writes_allowed):
    old, writes = one.read_bytes(), iter(range(writes_allowed))

    def fsync(descriptor):
        if next(writes, None) is None:
            raise stop

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        assert update(one.parent, "--lessons=04") != 0
    assert one.read_bytes() == old and list(one.parent.rglob("*.partial")) == []
    assert re.search("No space left|Stopped", capsys.readouterr().err)
    assert update(one.parent, "--lessons=04") == 0
    assert [path.read_bytes() for path in one.parent.glob(".course/previous/*")] == [old]


def test_a_folder_that_lab_has_open_is_left_alone(one, capsys):
    old = one.read_bytes()
    with claiming(one.parent):
        assert update(one.parent) == 1
    assert "open in JupyterLab" in capsys.readouterr().err and one.read_bytes() == old


@pytest.mark.parametrize(("pid", "status"), [(os.getpid(), 1), (2**22 + 1, 0)], ids=["up", "gone"])
def test_so_is_one_that_an_earlier_releases_lab_has_open(one, tmp_path, monkeypatch, pid, status):
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path))
    server = json.dumps({"pid": pid, "root_dir": str(one.parent)})
    (tmp_path / "jpserver-1.json").write_text(server, encoding="utf-8")
    assert update(one.parent, "--lessons=04") == status


def test_a_broken_file_is_named_and_the_rest_are_updated(one, capsys):
    broken = one.with_name("00_start_here.ipynb")
    broken.write_text('{"cells": [', encoding="utf-8")
    assert update(one.parent, "--lessons=00,04") == 1
    said = capsys.readouterr()
    assert "00_start_here: left as it was (it is not a readable notebook)" in said.err
    assert "04_bind_tools: updated" in said.out and broken.read_bytes() == b'{"cells": ['


def test_reset_on_a_full_disk_leaves_the_lesson_where_it_was(one, monkeypatch, capsys):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left")

    old = one.read_bytes()
    monkeypatch.setattr(Path, "write_bytes", full)
    assert main(["reset", "04", str(one.parent)]) == 1
    assert f"Your work is in {one}" in capsys.readouterr().err and one.read_bytes() == old
    monkeypatch.setattr("toolcourse.lab.command._serve", lambda *_, **__: print("served"))
    assert main(["lab", str(one.parent)]) == 0 and "served" in capsys.readouterr().out
