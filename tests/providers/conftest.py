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
