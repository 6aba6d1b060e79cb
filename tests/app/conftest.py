from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient

from tests.app.support import EchoModel, refund_app


@pytest.fixture
def database(tmp_path):
    return tmp_path / "대화 기록" / "threads.sqlite"


@pytest.fixture
def model():
    model = EchoModel()
    yield model
    model.held = False


@pytest.fixture
def connect():
    with ExitStack() as stack:
        yield lambda app: stack.enter_context(TestClient(app, base_url="http://127.0.0.1:8000"))


@pytest.fixture
def client(connect, database, model):
    return connect(refund_app(database, model))
