"""Which file keeps an agent's threads, how it grows, and files from the first release."""

import gzip
import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated, TypedDict

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langgraph.channels import DeltaChannel
from langgraph.graph import START, MessagesState, StateGraph

from tests.app.support import APPROVE, Chat, EchoModel, errors_of, refund_app, refunds
from toolcourse.serve import _load
from utils import create_app
from utils.app import locations
from utils.app.shop import make_refund_tool
from utils.settings import CourseError

RELEASED = Path(__file__).parent / "released"
RELEASED_FILE = gzip.decompress((RELEASED / "chats.sqlite.gz").read_bytes())
RELEASED_THREADS = json.loads((RELEASED / "threads.json").read_text(encoding="utf-8"))

SERVED = """
from langchain.agents import create_agent
from tests.app.support import EchoModel
from utils import create_app

app = create_app(create_agent(EchoModel(), []), title={title!r})
"""


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(locations, "DATA_HOME", tmp_path / "chats")
    locations.DATA_HOME.mkdir()
    return locations.DATA_HOME


@pytest.fixture
def serve(home, tmp_path, connect, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))

    def serve(folder, title=""):
        file = tmp_path / folder / "my_app.py"
        file.parent.mkdir(exist_ok=True)
        file.write_text(SERVED.format(title=title), encoding="utf-8")
        return connect(_load(file))

    return serve


def titles(client):
    return sorted(thread["title"] for thread in client.get("/api/threads").json()["threads"])


def test_each_served_file_has_its_own_threads_whatever_its_title(serve):
    Chat(serve("sums")).say("one")
    Chat(serve("parcels")).say("two")
    assert titles(serve("sums", title="A better title")) == ["one"]
    assert titles(serve("parcels")) == ["two"]


def test_a_file_in_the_course_keeps_its_threads_when_the_course_moves(serve, tmp_path, monkeypatch):
    monkeypatch.setattr(locations, "ROOT", (tmp_path / "course").resolve())
    Chat(serve("course")).say("one")
    monkeypatch.setattr(locations, "ROOT", (tmp_path / "renamed").resolve())
    assert titles(serve("renamed")) == ["one"]


def test_without_serve_an_agent_is_known_by_its_title(home):
    agent = create_agent(EchoModel(), [])
    files = [create_app(agent, title=t).state.database for t in ("a/b", "a:b", "", "a/b")]
    assert len(set(files)) == 3 and files[0] == files[3]
    assert {file.parent for file in files} == {home.resolve()}


def test_agents_that_shared_a_file_keep_its_threads_and_part_from_there(serve, home):
    shared = home / "my-agent.sqlite"
    shared.write_bytes(RELEASED_FILE)
    old = sorted(thread["title"] for thread in RELEASED_THREADS)
    Chat(serve("sums")).say("new")
    assert titles(serve("sums")) == sorted([*old, "new"])
    assert titles(serve("parcels")) == old
    assert shared.read_bytes() == RELEASED_FILE


def test_a_damaged_shared_file_is_named_and_leaves_no_copy(serve, home):
    (home / "my-agent.sqlite").write_text("My notes. " * 50, encoding="utf-8")
    with pytest.raises(CourseError, match="my-agent.sqlite cannot be copied"):
        serve("sums")
    assert [file.name for file in home.iterdir()] == ["my-agent.sqlite"]


def only_like(old, new):
    """`new` without the fields that `old` lacks."""
    if isinstance(old, dict):
        return {key: only_like(old[key], new[key]) for key in old}
    if isinstance(old, list):
        return [only_like(*pair) for pair in zip(old, new, strict=True)]
    return new


def test_a_database_of_the_first_release_opens_whole_and_goes_on(tmp_path, connect):
    database = tmp_path / "chats.sqlite"
    database.write_bytes(RELEASED_FILE)
    client = connect(refund_app(database))
    plain, decided, waiting, failed, _ = chats = [Chat(client, t["id"]) for t in RELEASED_THREADS]
    assert only_like(RELEASED_THREADS, [chat.read() for chat in chats]) == RELEASED_THREADS
    listed = client.get("/api/threads").json()["threads"]
    assert [thread["id"] for thread in listed if thread["waiting"]] == [waiting.id]
    assert [m["rejected"] for m in decided.read()["messages"][2:4]] == [True, False]
    edit = {"type": "edit", "args": {"order_id": 1002, "amount": 70}}
    assert decided.decisions() == [{"type": "reject", "args": None}, edit]
    assert waiting.decisions() == [None]

    for response in (plain.say("again"), waiting.decide(APPROVE), failed.retry()):
        assert errors_of(response) == []
    assert plain.texts() == ["안녕", "안녕하세요.", "Goodbye", "Bye.", "again", "Heard: again"]
    assert failed.texts() == ["Are you there?", "Heard: Are you there?"]
    assert refunds(database) == [(1002, 70), (1003, 500)]
    decided.say("thanks")  # which drops the checkpoints that held the decisions
    decided.client = connect(refund_app(database))
    assert decided.decisions()[1] == edit


def nested_app(database):
    approval = HumanInTheLoopMiddleware({"refund_order": True})
    agent = create_agent(EchoModel(), [make_refund_tool(database)], middleware=[approval])
    builder = StateGraph(MessagesState).add_node("agent", agent).add_edge(START, "agent")
    return create_app(builder.compile(), database=database)


def stored_bytes(database):
    with closing(sqlite3.connect(database)) as db:
        return db.execute(
            "SELECT (SELECT total(length(checkpoint)) FROM checkpoints) "
            "+ (SELECT total(length(value)) FROM writes)"
        ).fetchone()[0]


@pytest.mark.parametrize("make_app", [refund_app, nested_app])
def test_storage_grows_linearly_and_a_long_thread_can_still_wait(connect, database, make_app):
    chat, sizes = Chat(connect(make_app(database))), []
    for _ in range(3):
        for _ in range(4):
            chat.say("hello")
        sizes.append(stored_bytes(database))
    assert sizes[2] - sizes[1] == pytest.approx(sizes[1] - sizes[0], rel=0.1)

    chat.say("refund 1002 500")
    chat.client = connect(make_app(database))
    assert chat.client.get("/api/threads").json()["threads"][0]["waiting"]
    edit = {"type": "edit", "args": {"order_id": 1002, "amount": 70}}
    assert errors_of(chat.decide(edit)) == []
    assert refunds(database) == [(1002, 70)] and chat.decisions() == [edit]
    assert len(chat.texts()) == 28


def extend(state, writes):
    return [*state, *(item for write in writes for item in write)]


def test_a_graph_that_is_rebuilt_from_its_history_keeps_it(connect, database):
    class State(TypedDict):
        messages: Annotated[list, DeltaChannel(extend)]

    builder = StateGraph(State).add_node("ok", lambda state: {"messages": [("ai", "ok")]})
    chat = Chat(connect(create_app(builder.add_edge(START, "ok").compile(), database=database)))
    chat.say("a")
    chat.say("b")
    assert chat.texts() == ["a", "ok", "b", "ok"]


def test_deleting_a_thread_leaves_nothing_of_it(client, database):
    chat = Chat(client)
    chat.say("refund 1002 500")
    chat.decide(APPROVE)
    client.delete(chat.path)
    with closing(sqlite3.connect(database)) as db:
        for table in ("threads", "checkpoints", "writes", "decisions", "endings"):
            assert db.execute(f"SELECT * FROM {table}").fetchall() == []
