"""The service, through its routes, with a scripted model."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from fastapi.testclient import TestClient
from langchain_core.callbacks import BaseCallbackHandler

from helpdesk import runs, service
from helpdesk.agent import build_agent
from helpdesk.service import MAX_BODY, create_app
from helpdesk.store import Store
from tests.scripted import ScriptedModel
from tests.subject import LOOK, close, is_open


class Gate(BaseCallbackHandler):
    """Keeps the model from answering until it is opened."""

    def __init__(self):
        self.reached, self.opened = threading.Event(), threading.Event()

    def on_chat_model_start(self, *args, **kwargs):
        self.reached.set()
        self.opened.wait(60)


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as made:
        yield made


@pytest.fixture
def serve(database, store):
    """Each call starts a worker, and returns a client that is signed in to it."""
    token = store.add_user("sora")
    with ExitStack() as stack:

        def start(*turns, gate=None, seconds=300):
            model = ScriptedModel(turns=list(turns), callbacks=[gate] if gate else None)
            app = create_app(build_agent(model, database, store.saver), store, seconds)
            headers = {"Authorization": f"Bearer {token}"}
            return stack.enter_context(TestClient(app, headers=headers))

        yield start


@pytest.fixture
def thread(store):
    return f"/api/threads/{store.add_thread('sora', 'A thread')}"


def events(response):
    lines = response.raise_for_status().text.splitlines()
    return [json.loads(line.removeprefix("data: ")) for line in lines if line]


def say(client, thread, text="Hello", **more):
    return client.post(f"{thread}/messages", json={"text": text, **more})


def saved(response):
    return events(response)[-1]["thread"]


def texts(state):
    return [message["text"] for message in state["messages"]]


def test_an_answer_is_streamed_and_saved(serve):
    client = serve(LOOK, "A mouse.")
    made = client.post("/api/threads", json={"title": "First"}).json()["id"]
    token, done = events(say(client, f"/api/threads/{made}"))
    assert token == {"type": "token", "text": "A mouse."}
    assert done["thread"] == serve().get(f"/api/threads/{made}").json()
    assert [each["title"] for each in client.get("/api/threads").json()["threads"]] == ["First"]


def test_a_token_is_needed_kept_hashed_and_can_be_withdrawn(serve, store, tmp_path):
    client, token = serve(), store.add_user("tom")
    assert not any(token.encode() in path.read_bytes() for path in tmp_path.glob("*.sqlite*"))
    for header, status in [(f"Bearer {token}", 200), ("Bearer ", 401), (token, 401), ("", 401)]:
        assert client.get("/api/threads", headers={"Authorization": header}).status_code == status
    store.remove_user("sora")
    assert client.get("/api/threads").status_code == 401


def test_anothers_thread_looks_like_none(serve, store, thread, database):
    client = serve(close(101))
    approval = saved(say(client, thread))["approval"]["id"]
    client.headers["Authorization"] = f"Bearer {store.add_user('tom')}"
    assert client.get("/api/threads").json()["threads"] == []
    for method, route, body in [
        ("GET", "", None),
        ("DELETE", "", None),
        ("POST", "/messages", {"text": "Hello"}),
        ("POST", "/decisions", {"approval": approval, "approve": [True]}),
        ("POST", "/retry", None),
    ]:
        theirs, none = (
            client.request(method, at + route, json=body) for at in (thread, thread + "0")
        )
        assert (theirs.status_code, theirs.text) == (404, none.text)
    assert is_open(database, 101)


def test_an_approval_outlives_a_restart_and_answers_one_request(serve, thread, database):
    first = saved(say(serve(close(101)), thread))["approval"]["id"]
    client = serve(close(103), "Done.")
    assert say(client, thread).status_code == 409
    assert saved(client.post(f"{thread}/retry"))["status"] == "waiting"

    def decide(approval, *approve):
        return client.post(f"{thread}/decisions", json={"approval": approval, "approve": approve})

    assert decide(first, True, True).status_code == 422
    second = saved(decide(first, True))["approval"]["id"]
    assert decide(first, True).status_code == 409
    assert saved(decide(second, False))["status"] == "idle"
    assert not is_open(database, 101) and is_open(database, 103)


def test_a_busy_thread_user_or_worker_refuses(serve, store, thread, monkeypatch):
    client = serve("First.", gate=(gate := Gate()))
    other = f"/api/threads/{store.add_thread('sora', 'Another')}"
    with ThreadPoolExecutor() as pool:
        first = pool.submit(say, client, thread)
        gate.reached.wait(60)
        statuses = [say(serve(), thread).status_code, client.delete(thread).status_code]
        for limit in ("MAX_RUNS", "MAX_RUNS_EACH"):
            monkeypatch.setattr(runs, limit, 1)
            statuses.append(say(client, other).status_code)
        gate.opened.set()
    assert statuses == [409, 409, 503, 429]
    assert texts(saved(first.result())) == ["Hello", "First."]


def test_a_message_sent_again_is_added_once(serve, thread):
    client = serve(ConnectionError("sk-secret"), "Back.", "Also.")
    failed = say(client, thread, id="1")
    assert events(failed)[0]["type"] == "error" and "sk-secret" not in failed.text
    assert saved(failed)["status"] == "unfinished"
    for _ in range(2):
        assert texts(saved(say(client, thread, id="1"))) == ["Hello", "Back."]
    assert texts(saved(say(client, thread, "Other words", id="1")))[2:] == ["Other words", "Also."]


def test_a_late_run_is_stopped_and_keeps_its_lock_until_it_has(serve, thread):
    client = serve(LOOK, "Too late.", gate=(gate := Gate()), seconds=1)
    assert events(say(client, thread)) == [{"type": "error", "detail": runs.TOO_SLOW}]
    assert say(client, thread).status_code == 409
    gate.opened.set()
    fresh = serve("In time.")
    while (response := fresh.post(f"{thread}/retry")).status_code == 409:
        time.sleep(0.05)
    assert texts(saved(response))[-1] == "In time."


def test_a_silent_run_shows_a_proxy_that_it_is_alive(serve, thread, monkeypatch):
    monkeypatch.setattr(service, "PULSE", 0.05)
    gate = Gate()
    *before, last = events(say(serve("Late.", gate=gate, seconds=0.5), thread))
    gate.opened.set()
    assert {event["type"] for event in before} == {"alive"} and last["type"] == "error"


@pytest.mark.parametrize(
    ("text", "status"),
    [(" ", 422), ("a\0", 422), ("\ud800", 422), ("a" * 4001, 422), ("a" * MAX_BODY, 413)],
    ids=["blank", "null", "half a character", "long", "huge"],
)
def test_a_bad_message_is_refused(text, status, serve, thread):
    body, headers = json.dumps({"text": text}), {"Content-Type": "application/json"}
    assert serve().post(f"{thread}/messages", content=body, headers=headers).status_code == status


def test_a_deleted_thread_leaves_no_checkpoint(serve, store, thread):
    client = serve("Done.")
    say(client, thread)
    assert client.delete(thread).status_code == 204
    assert client.get(thread).status_code == 404 and not list(store.saver.list(None))
