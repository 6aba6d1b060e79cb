from contextlib import ExitStack

import pytest


@pytest.fixture
def connect(monkeypatch):
    """Starts a stand-in, and chooses it as a learner would, through the environment."""
    with ExitStack() as stack:

        def start(stand_in):
            for name, value in stack.enter_context(stand_in).environment().items():
                monkeypatch.setenv(name, value)
            return stand_in

        yield start
