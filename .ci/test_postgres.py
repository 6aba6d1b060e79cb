"""The starter's service as two worker processes on a real Postgres. Only .ci/run runs these."""

import json
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from importlib import import_module

import pytest

from benchmarks.service_load import served
from tests.lessons.saved import output_of, pasted
from tests.starter.cluster import running_postgres
from tests.starter.driving import User, Worker, add_tables, environment, query, until
from utils.settings import ROOT

# Importing the benchmark has put the starter on the path.
PostgresStore = import_module("helpdesk.postgres").PostgresStore


@pytest.fixture(scope="module")
def cluster():
    with running_postgres() as running:
        yield running


@pytest.fixture(scope="module")
def address(cluster):
    add_tables(made := cluster.new_database())
    return made


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("workers")


@pytest.fixture(scope="module")
def both(address, folder):
    with closing(Worker(address, folder)) as first, closing(Worker(address, folder)) as second:
        yield first, second


@pytest.fixture
def workers(both):
    for worker in both:
        if worker.process.poll() is not None:
            worker.start()
        until(worker.is_ready)
    return both


@pytest.fixture
def user(address, workers, request):
    with closing(PostgresStore(address)) as store:
        return User(store.add_user(request.node.name), workers)


@pytest.fixture
def held(folder):
    """The message "hold" waits in the model until this file is removed."""
    (folder / "holding").unlink(missing_ok=True)
    (folder / "hold").touch()
    yield folder / "hold"
    (folder / "hold").unlink(missing_ok=True)


def roles(thread):
    return " ".join(message["role"] for message in thread["messages"])


def test_workers_can_set_up_an_empty_database_together(cluster):
    empty = cluster.new_database()
    with ThreadPoolExecutor(4) as pool:
        for store in list(pool.map(PostgresStore, [empty] * 4)):
            store.close()


def test_many_locks_take_one_connection(address):
    with closing(PostgresStore(address)) as store, ExitStack() as stack:
        for number in range(150):  # more than Postgres has connections
            stack.enter_context(store.hold(f"thread {number}"))
        sql = "SELECT count(*), count(DISTINCT pid) FROM pg_locks WHERE locktype = 'advisory'"
        assert query(address, sql) == [(150, 1)]


def test_a_running_thread_is_refused_by_both_workers(user, workers, held, folder):
    with ThreadPoolExecutor() as pool:
        first = pool.submit(user.post, workers[0], "messages", text="hold")
        until((folder / "holding").exists)
        statuses = [user.post(worker, "messages", text="Me too")[0] for worker in workers]
        held.unlink()
    assert statuses == [409, 409] and first.result()[1]["thread"] == user.read(workers[1])
    assert roles(user.exchange("Next")) == "human ai tool ai human ai tool ai"


def test_another_user_is_refused(user, workers, address):
    with closing(PostgresStore(address)) as store:
        token = store.add_user("stranger")
    for path in (user.path, "/api/threads/none", "/api/threads/%00"):
        assert workers[1].request(token, "GET", path) == (
            404,
            {"detail": "There is no such thread."},
        )


def test_a_run_is_finished_after_its_client_has_left(user, workers, held, folder):
    body = json.dumps({"text": "hold"})
    head = f"POST {user.path}/messages HTTP/1.1\r\nHost: desk\r\nContent-Length: {len(body)}\r\n"
    head += f"Authorization: Bearer {user.token}\r\nContent-Type: application/json\r\n\r\n"
    with socket.create_connection(("127.0.0.1", workers[0].port)) as client:
        client.sendall((head + body).encode())
        until((folder / "holding").exists)
    held.unlink()
    until(lambda: user.read(workers[1])["status"] == "idle")
    assert roles(user.read(workers[1])) == "human ai tool ai"


@pytest.mark.parametrize("moment", ["before the commit", "after the commit", "before the answer"])
def test_a_write_happens_once_whenever_its_worker_is_killed(moment, user, workers, folder, address):
    text, (victim, survivor) = f"note {moment}", workers
    approval = user.post(survivor, "messages", text=text)[1]["thread"]["approval"]["id"]
    (folder / moment).touch()
    assert "thread" not in user.post(victim, "decisions", approval=approval, approve=[True])[1]
    assert victim.process.wait() == -9
    until(lambda: not query(address, "SELECT 1 FROM pg_locks WHERE locktype = 'advisory'"))
    assert user.post(survivor, "decisions", approval=approval, approve=[True])[0] == 409
    if "commit" in moment:
        assert "Retry" in user.post(survivor, "messages", text="Hello")[1]["detail"]
    thread = user.post(survivor, "retry")[1]["thread"]
    assert roles(thread) == "human ai tool ai" and thread["messages"][2]["text"] == "Added."
    assert len(query(address, f"SELECT 1 FROM notes WHERE text = '{text}'")) == 1


def test_a_worker_that_lost_its_lock_cannot_save(user, workers, held, folder, cluster):
    with ThreadPoolExecutor() as pool:
        stale = pool.submit(user.post, workers[0], "messages", text="hold")
        until((folder / "holding").exists)
        cluster.control("restart")
        until(workers[1].is_ready)
        taken = user.post(workers[1], "messages", text="Taken over")[1]["thread"]
        held.unlink()
    assert stale.result()[1]["type"] == "error"
    assert user.read(workers[1]) == taken and taken["status"] == "idle"
    assert user.post(workers[0], "messages", text="And it is back")[1]["thread"]["status"] == "idle"


def test_the_starters_own_tools_work_there(cluster, tmp_path):
    from helpdesk.agent import build_agent
    from helpdesk.tools import Session
    from langgraph.types import Command

    from utils import ScriptedModel

    empty, thread = cluster.new_database(), {"configurable": {"thread_id": "1"}}
    command = [sys.executable, "-m", "helpdesk", "sample"]
    subprocess.run(command, env=environment(empty), cwd=tmp_path, check=True)
    find = {"name": "find_tickets", "args": {"customer": "MINA"}}
    close = {"name": "close_ticket", "args": {"ticket_id": 104, "resolution": "100%?"}}
    with closing(PostgresStore(empty)) as store:
        agent = build_agent(
            ScriptedModel(turns=[find, close, "Done."]), store.database, store.saver
        )
        assert "103 (open)" in agent.invoke({"messages": "Go"}, thread)["messages"][2].text
        approve = Command(resume={"decisions": [{"type": "approve"}]})
        agent.invoke(approve, thread, context=Session("소라"))
        store.session.prune(["1"])  # as lesson 29 advises
        assert len(list(store.saver.list(thread))) == 1
        assert len(agent.get_state(thread).values["messages"]) == 6
    assert query(empty, "SELECT resolution FROM tickets WHERE id = 104") == [
        ("100%? (closed by 소라)",)
    ]


def test_nothing_is_lost_when_a_busy_worker_is_killed(cluster):
    add_tables(address := cluster.new_database())
    result = served(address, [f"user{n}" for n in range(12)], 5, kill=True)
    assert result["requests repeated"] and result["writes"] == 12
    assert result["lost"] == result["doubled"] == result["mixed"] == 0


def test_lesson_29_runs_there(cluster, monkeypatch, capsys):
    monkeypatch.setenv("LESSON_POSTGRES", address := cluster.new_database())
    monkeypatch.setenv("COURSE_MODEL", "recorded")
    marks = ("get_model()", "def start_worker", "def new_thread", "LESSON_POSTGRES", "open_store")
    pasted("29", *marks).folder.cleanup()
    output = capsys.readouterr().out
    assert "one: True\nthe other: False\none again: True" in output
    assert output.endswith(output_of("29", "def open_store"))
    assert len(query(address, "SELECT DISTINCT thread_id FROM checkpoints")) == 1


def test_lesson_21s_advice_holds_there(cluster):
    """Those tests skip without a server, as in a plain run."""
    command = [sys.executable, "-m", "pytest", "-q", "tests/lessons/lesson_21/test_postgres.py"]
    variables = os.environ | {"TEST_POSTGRES_URL": cluster.new_database()}
    subprocess.run(command, cwd=ROOT, env=variables, check=True)
