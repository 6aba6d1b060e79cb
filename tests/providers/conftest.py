from contextlib import ExitStack

import pytest

from tests.providers.cells import at_home
from tests.stand_ins import ResponsesStandIn
from utils.models.providers import PROVIDERS


@pytest.fixture
def connect(monkeypatch):
    """Starts a stand-in, and chooses it as a learner would, through the environment."""
    with ExitStack() as stack:

        def start(stand_in):
            for name, value in stack.enter_context(stand_in).environment().items():
                monkeypatch.setenv(name, value)
            if isinstance(stand_in, ResponsesStandIn):
                monkeypatch.setitem(PROVIDERS, "openai", at_home(f"{stand_in.url}/v1"))
            return stand_in

        yield start


@pytest.fixture
def connect_live(connect, monkeypatch):
    """The same, as the model that answers when no recording does."""

    def start(stand_in):
        monkeypatch.setenv("COURSE_LIVE_MODEL", connect(stand_in).environment()["COURSE_MODEL"])
        monkeypatch.setenv("COURSE_MODEL", "auto")
        return stand_in

    return start
