import os
import sys
from contextlib import ExitStack
from urllib.error import HTTPError

import psutil
import pytest

from tests.lab_process import running_lab
from toolcourse.lab import command as lab_command
from toolcourse.lab import model_offer
from toolcourse.lab.copies import learners_copy
from toolcourse.lab.folder import copy_missing_lessons
from toolcourse.lab.model_offer import wants_download
from toolcourse.main import COMMANDS, main
from utils.layout import Handout
from utils.lessons import find_lessons
from utils.models.embedded.catalogue import CHAT, EMBEDDING
from utils.settings import NOTEBOOKS_DIR


@pytest.fixture(autouse=True)
def private_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    monkeypatch.setenv("COURSE_HOME", str(tmp_path / "models"))


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "내 공책"


@pytest.mark.slow
def test_lab_opens_lesson_00_on_loopback_behind_a_token(folder, tmp_path):
    with running_lab([sys.executable, "-m", "toolcourse", "lab", str(folder)], tmp_path) as lab:
        with lab.open() as page:
            assert page.url.endswith("/lab/tree/00_start_here.ipynb")
        news = lab.get("lab/api/settings/@jupyterlab/apputils-extension:notification")
        assert news["schema"]["properties"]["fetchNews"]["default"] == "false"
        solution = lab.get("api/contents/.course/solutions/solution_00_start_here.ipynb")
        cells = solution["content"]["cells"]
        assert all(cell["metadata"]["trusted"] for cell in cells if cell["cell_type"] == "code")
        server = psutil.Process(lab.process.pid)
        sockets = [s for p in (server, *server.children()) for s in p.net_connections()]
        assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}
        with pytest.raises(HTTPError, match="403"):
            lab.open("api/contents", token="another")
    assert lab.url("lab/tree/00_start_here.ipynb").encode() in (tmp_path / "lab.log").read_bytes()


def test_only_missing_lessons_are_copied(folder):
    first, second, *others = copy_missing_lessons(folder, "en", Handout())
    assert len(others) + 2 == len(list(NOTEBOOKS_DIR.glob("*.ipynb")))
    first.write_text("my work", encoding="utf-8")
    second.unlink()
    assert copy_missing_lessons(folder, "en", Handout()) == [second]
    assert first.read_text(encoding="utf-8") == "my work"


def test_an_author_gets_nothing_added_to_the_originals(monkeypatch):
    monkeypatch.setattr(lab_command, "_serve", lambda *_, **__: None)
    monkeypatch.setattr(lab_command, "prepare", pytest.fail)
    assert main(["lab", str(NOTEBOOKS_DIR)]) == 0


def test_reset_keeps_every_old_copy(folder):
    lesson = find_lessons()[0]
    mine = folder / lesson.blank.name
    folder.mkdir()
    for work in ("first try", "second try"):
        mine.write_text(work, encoding="utf-8")
        assert main(["reset", lesson.stem[:2], str(folder)]) == 0
    assert main(["reset", lesson.stem, str(folder)]) == 0  # already blank: nothing to keep
    assert mine.read_bytes() == learners_copy(lesson.blank)
    kept = [path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.old-*"))]
    assert kept == ["first try", "second try"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["lab", __file__], "is a file"),
        (["reset", "99"], "no lesson '99'"),
        (["reset", "0", "no such folder"], "no folder"),
        (["reset", "0", str(NOTEBOOKS_DIR)], "originals"),
        (["download", "--for", "linux"], "goes with --to"),
    ],
)
def test_a_mistake_gets_one_message(arguments, words, capsys):
    assert main(arguments) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert words in line


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert f"usage: toolcourse {command}" in capsys.readouterr().out


@pytest.mark.parametrize(("line", "complaint"), [("SHOP_KEY=x", ""), ("COURSE_DATA=no", "'no'")])
def test_env_is_left_for_the_kernels_to_read(tmp_path, monkeypatch, capsys, line, complaint):
    (tmp_path / ".env").write_text(line, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("COURSE_DOTENV")
    monkeypatch.delenv("COURSE_DATA")
    lab_command._see_to_models(ExitStack())
    assert line.split("=")[0] not in os.environ
    assert complaint in capsys.readouterr().err


@pytest.fixture
def answer(monkeypatch):
    """Sit at a terminal and give these answers. One question more is an error."""

    def give(*answers):
        remaining = list(answers)
        monkeypatch.setenv("COURSE_MODEL", "auto")
        monkeypatch.setattr(model_offer, "find_spec", lambda name: True)
        monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        monkeypatch.setattr("builtins.input", lambda prompt: remaining.pop(0))

    return give


@pytest.mark.parametrize(("typed", "agreed"), [("y", True), (" YES", True), ("", False)])
def test_the_offer_names_the_size_and_is_made_once(capsys, answer, typed, agreed):
    answer(typed)
    assert [wants_download(), wants_download()] == [agreed, agreed]
    assert f"{CHAT.download_gb + EMBEDDING.download_gb:.1f} GB" in capsys.readouterr().out


@pytest.mark.parametrize("reason", ["no terminal", "a provider", "on disk"])
def test_no_offer_is_made(answer, monkeypatch, reason):
    answer()
    if reason == "no terminal":
        monkeypatch.setattr(sys.stdin, "isatty", lambda: False)
    elif reason == "a provider":
        monkeypatch.setenv("COURSE_MODEL", "ollama:any")
    else:
        monkeypatch.setattr(type(CHAT), "on_disk", lambda model: True)
    assert wants_download() is False
