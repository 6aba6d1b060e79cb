"""Two keepers share their lock files, and so behave as two notebooks do. The engine is made up."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from utils.models.embedded import keeper
from utils.models.embedded.keeper import Keeper
from utils.models.exchange import Cancelled, Listener
from utils.settings import CourseError

MODEL = Path("model.gguf")


@pytest.fixture(autouse=True)
def loaded(monkeypatch, tmp_path):
    engines = []

    class Engine:
        def __init__(self, path, embedding):
            if path.name == "broken.gguf":
                raise CourseError("It could not load.")
            self.path, self.closed = path, threading.Event()
            engines.append(self)

        def close(self):
            engines.remove(self)
            self.closed.set()

    monkeypatch.setattr(keeper, "Engine", Engine)
    monkeypatch.setattr(keeper, "_POLL_SECONDS", 0.005)
    monkeypatch.setattr(keeper, "PAUSE_SECONDS", 0.01)
    monkeypatch.setattr(keeper.tempfile, "gettempdir", lambda: str(tmp_path))
    yield engines
    monkeypatch.setattr(keeper, "IDLE_SECONDS", 0)
    assert all(engine.closed.wait(30) for engine in list(engines))


def ask(notebook, path=MODEL, listener=None):
    with notebook.using(path, listener or Listener()) as engine:
        return engine


def test_a_model_is_kept_between_requests_and_let_go_when_idle(monkeypatch):
    notebook = Keeper("chat")
    first = ask(notebook)
    with notebook.using(MODEL, Listener()) as engine:
        monkeypatch.setattr(keeper, "IDLE_SECONDS", 0)
        assert engine is first and not first.closed.wait(0.1)  # never during a request
    assert first.closed.wait(30)
    assert ask(notebook) is not first


def test_ten_notebooks_that_ask_at_once_load_one_model_at_a_time(loaded):
    def seen(notebook):
        with notebook.using(MODEL, Listener()) as engine:
            time.sleep(0.005)
            return loaded == [engine]

    with ThreadPoolExecutor(20) as pool:
        assert all(pool.map(seen, [Keeper("chat") for _ in range(10)] * 2))


def test_a_notebook_that_never_pauses_still_gives_way(monkeypatch):
    monkeypatch.setattr(keeper, "PAUSE_SECONDS", 1000)
    monkeypatch.setattr(keeper, "TURN_SECONDS", 0.05)
    busy = Keeper("chat")
    first = ask(busy)
    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(ask, Keeper("chat"))
        while not other.done():
            ask(busy)
    assert first.closed.is_set()


def test_waiting_can_be_cancelled_and_a_failed_load_frees_the_turn():
    with pytest.raises(CourseError):
        ask(Keeper("chat"), Path("broken.gguf"))
    listener = Listener()
    with Keeper("chat").using(MODEL, Listener()):
        threading.Timer(0.05, listener.stop.set).start()
        with pytest.raises(Cancelled):
            ask(Keeper("chat"), listener=listener)
        assert ask(Keeper("embedding"))  # which does not wait for a chat
    assert ask(Keeper("chat"))
