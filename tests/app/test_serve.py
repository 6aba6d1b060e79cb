"""`toolcourse serve`, including a process that is killed while it pays."""

import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest
from filelock import FileLock

from tests.app.support import APPROVE, REJECT, Chat, http, refund_app, refunds, wait_until
from toolcourse.main import main
from utils.settings import ROOT

APP = """
import asyncio, pathlib, sys
sys.path.append({root!r})
from langchain.agents.middleware import wrap_tool_call
from tests.app.support import refund_app

@wrap_tool_call
async def hang_after_paying(request, handler):
    await handler(request)
    await asyncio.sleep(600)

app = refund_app(pathlib.Path({database!r}), middleware=[hang_after_paying] * {hang})
"""


def write_app(folder, database, hang=False):
    file = folder / "my app.py"
    file.write_text(APP.format(root=str(ROOT), database=str(database), hang=hang), encoding="utf-8")
    return str(file)


@contextmanager
def killed_afterwards(*arguments):
    command = [sys.executable, "-X", "utf8", "-m", "toolcourse", "serve", "--port", "0", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            url = process.stdout.readline().split()[-1]
            assert url.startswith("http://127.0.0.1:")
            with http(url) as client:
                yield client
        finally:
            process.kill()


def test_a_server_killed_just_after_paying_pays_once(tmp_path, database, connect):
    with killed_afterwards(write_app(tmp_path, database, hang=True)) as client:
        paying, waiting = Chat(client), Chat(client)
        paying.say("refund 1002 500")
        waiting.say("refund 1003 600")
        approval = paying.read()["approval"]
        body = {"approval_id": approval["id"], "decisions": [APPROVE]}
        with client.stream("POST", f"{paying.path}/decisions", json=body):
            wait_until(lambda: refunds(database))

    paying.client = waiting.client = connect(refund_app(database))
    assert paying.read()["status"] == "unfinished"
    # The decision was saved first, so a refund that was paid cannot now be called rejected.
    assert paying.decide(REJECT, approval=approval).status_code == 409
    paying.retry()
    assert paying.texts()[2] == "Refunded 500 won for order 1002."
    waiting.decide(APPROVE)
    assert refunds(database) == [(1002, 500), (1003, 600)]


def test_a_port_in_use_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 1
    assert "is in use" in capsys.readouterr().err
    assert main(["serve", "--port", "70000"]) == 1
    assert "0 to 65535" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "words"), [("missing.py", "not a Python file"), ("agent.py", "app = create_app")]
)
def test_a_file_without_an_app_is_explained(tmp_path, monkeypatch, capsys, name, words):
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "agent.py").write_text("agent = None", encoding="utf-8")
    assert main(["serve", str(tmp_path / name), "--port", "0"]) == 1
    assert words in capsys.readouterr().err


def test_two_servers_cannot_share_a_file(tmp_path, database, monkeypatch, capsys):
    monkeypatch.setattr(sys, "path", list(sys.path))
    with FileLock(f"{database}.lock"):
        assert main(["serve", write_app(tmp_path, database), "--port", "0"]) == 1
    assert "Another server is using" in capsys.readouterr().err
