"""The page's examples are answered, rightly, by the recordings alone."""

import pytest

from tests.app.support import APPROVE, REJECT, Chat, errors_of, refunds
from utils import create_app
from utils.app.shop import EXAMPLES

*QUESTIONS, REFUND = EXAMPLES


@pytest.fixture
def client(connect, database):
    return connect(create_app(database=database))


def test_the_questions_are_answered_one_after_another(client):
    assert client.get("/api/about").json()["examples"] == list(EXAMPLES)
    for question, fact in zip(QUESTIONS, ["120,000", "35,000", "7 days"], strict=True):
        chat = Chat(client)
        assert errors_of(chat.say(question)) == []
        _, _, result, *_, answer = chat.read()["messages"]
        assert fact in result["text"] and fact in answer["text"]
        assert "recorded" in answer["model"]


def test_the_refund_works_whichever_way_it_is_decided_and_however_often(client, database):
    for decision, words, paid in [
        (REJECT, "nothing was done", []),
        (APPROVE, "Refunded 35,000 won", [(1002, 35_000)]),
        (APPROVE, "already refunded", [(1002, 35_000)]),
        (REJECT, "nothing was done", [(1002, 35_000)]),
    ]:
        chat = Chat(client)
        assert errors_of(chat.say(REFUND)) == []
        assert errors_of(chat.decide(decision)) == []
        assert words in chat.texts()[2]
        assert chat.read()["status"] == "idle"
        assert refunds(database) == paid


def test_a_question_without_a_recording_gets_the_ways_forward(client):
    (error,) = errors_of(Chat(client).say("Do you sell unicycles?"))
    assert "record" in error.lower()
