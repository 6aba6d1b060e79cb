import socket

import pytest

from utils.services import catalogue, server
from utils.tools import web_api


@pytest.fixture(autouse=True)
def sample_mode(monkeypatch):
    monkeypatch.setenv("COURSE_DATA", "sample")
    monkeypatch.setenv("COURSE_DOTENV", "false")


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The pauses between retries, noted and not taken."""
    noted = []
    monkeypatch.setattr(web_api, "sleep", noted.append)
    return noted


@pytest.fixture
def live(monkeypatch):
    """Live mode, with the "real" services played by the stand-ins under another host name."""
    monkeypatch.setenv("COURSE_DATA", "live")
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    address = server.server_url().replace("127.0.0.1", "localhost")
    for name in catalogue.LIVE_URLS:
        monkeypatch.setitem(catalogue.LIVE_URLS, name, f"{address}/{name}")


@pytest.fixture
def dead_address():
    """The address of a server of our own that has stopped."""
    with socket.create_server(("127.0.0.1", 0)) as stopped:
        return f"http://127.0.0.1:{stopped.getsockname()[1]}"


@pytest.fixture
def replace_answer(monkeypatch):
    """Give a stand-in another reply, or a function for one. Returns the requests it receives."""

    def replace(name, reply=None):
        original, seen = server.STAND_INS[name], []

        def answer(request):
            seen.append(request)
            return reply(request) if callable(reply) else reply or original.answer(request)

        changed = type(original)(answer, original.error, original.empty)
        monkeypatch.setitem(server.STAND_INS, name, changed)
        return seen

    return replace
