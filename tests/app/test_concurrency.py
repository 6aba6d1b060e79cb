"""Clients that overlap or leave, against a real server."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.app.support import (
    APPROVE,
    Chat,
    events_of,
    http,
    refund_app,
    refunds,
    serving,
    wait_until,
)


@pytest.fixture
def client(database, model):
    with serving(refund_app(database, model)) as url, http(url) as client:
        yield client
        model.held = False


def test_a_client_that_leaves_mid_answer_finds_the_answer_later(client, model):
    chat, model.held = Chat(client), True
    with client.stream("POST", f"{chat.path}/messages", json={"text": "one"}) as response:
        assert any('"token"' in line for line in response.iter_lines())
    assert chat.read()["status"] == "running"
    assert client.delete(chat.path).status_code == 409
    model.held = False
    wait_until(lambda: chat.read()["status"] == "idle")
    chat.say("two")
    assert chat.texts() == ["one", "Heard: one", "two", "Heard: two"]


def test_of_two_messages_at_once_one_is_answered_and_one_refused(client, model):
    chat, model.held = Chat(client), True
    with ThreadPoolExecutor(2) as pool:
        sent = [pool.submit(chat.say, text) for text in ("same", "same")]
        wait_until(lambda: any(future.done() for future in sent))
        model.held = False
    assert sorted(future.result().status_code for future in sent) == [200, 409]
    chat.say("next")
    assert chat.texts() == ["same", "Heard: same", "next", "Heard: next"]


def test_many_clicks_on_approve_pay_once(client, database):
    chat = Chat(client)
    chat.say("refund 1002 500")
    approval = chat.read()["approval"]
    with ThreadPoolExecutor(5) as pool:
        clicks = list(pool.map(lambda _: chat.decide(APPROVE, approval=approval), range(5)))
    assert sorted(click.status_code for click in clicks) == [200, 409, 409, 409, 409]
    assert refunds(database) == [(1002, 500)]
    assert len(chat.texts()) == 4


def test_thirty_conversations_lose_and_mix_up_nothing(client, model, database):
    def converse(number):
        chat = Chat(client)
        events = events_of(chat.say(f"I am {number}"))
        chat.say(f"refund 1001 {number}")
        chat.decide(APPROVE)
        return "".join(e["text"] for e in events if e["type"] == "token"), chat.texts()

    model.held = True
    with ThreadPoolExecutor(30) as pool:
        conversations = pool.map(converse, range(1, 31))
        try:
            wait_until(lambda: len(model.requests) == 30)  # all are mid-answer together
        finally:
            model.held = False
    ((_, winner),) = refunds(database)
    for number, (streamed, texts) in enumerate(conversations, start=1):
        result = "Order 1001 was already refunded, so it was not paid again."
        if number == winner:
            result = f"Refunded {number} won for order 1001."
        assert streamed == f"Heard: I am {number}"
        asked = [f"I am {number}", streamed, f"refund 1001 {number}", ""]
        assert texts == [*asked, result, f"Heard: {result}"]
