"""Stop frees the thread and the model, at whatever moment it comes."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import aiosqlite
import pytest
from langchain.agents.middleware import wrap_tool_call
from langchain_core.messages import convert_to_openai_messages
from langchain_core.tools import tool

from tests.app.support import APPROVE, Chat, answer_with, errors_of, refund_app, refunds, wait_until
from utils import ScriptedModel, get_model
from utils.app.inputs import NO_RESULT
from utils.app.runs import Run
from utils.app.saver import Saver
from utils.models.exchange import Cancelled
from utils.models.rules import check_request


def stopped(chat, start, when):
    with ThreadPoolExecutor(1) as pool:
        response = pool.submit(start)
        try:
            wait_until(when)
        finally:
            thread = chat.stop().json()
    assert errors_of(response.result()) == []
    return thread


def test_a_stopped_thread_takes_a_retry_or_a_message_and_others_go_on(client, model):
    chat, other, model.held = Chat(client), Chat(client), True
    with ThreadPoolExecutor(1) as pool:
        pool.submit(other.say, "other")
        try:
            thread = stopped(chat, lambda: chat.say("one"), lambda: len(model.requests) == 2)
            running = other.read()
            again = stopped(chat, chat.retry, lambda: len(model.requests) == 3)
        finally:
            model.held = False
    for each in (thread, again):
        assert (each["status"], each["stopped"], each["failure"]) == ("unfinished", True, None)
    assert running["status"] == "running" and running["seconds"] is not None
    assert other.texts() == ["other", "Heard: other"]
    chat.say("two")
    assert chat.texts() == ["one", "two", "Heard: two"] and not chat.read()["stopped"]


@pytest.mark.parametrize("words", [[], ["Once ", "upon "]], ids=["reading", "writing"])
def test_stop_reaches_the_engine_through_the_real_client(connect, database, monkeypatch, words):
    listeners = []

    def stand_in_engine(listener):
        for word in words:
            listener.on_text(word)
        listeners.append(listener)
        listener.stop.wait(120)
        raise Cancelled

    answer_with(stand_in_engine, monkeypatch)
    heard, emit = [], Run.emit
    monkeypatch.setattr(Run, "emit", lambda r, kind, **f: (heard.append(kind), emit(r, kind, **f)))
    chat = Chat(connect(refund_app(database, get_model())))
    stopped(chat, lambda: chat.say("hi"), lambda: listeners and heard.count("token") == len(words))
    assert listeners[0].stop.wait(60)


def test_stop_changes_nothing_where_nothing_runs(client):
    chat = Chat(client)
    chat.say("refund 1002 500")
    before = chat.read()
    assert chat.stop().json() == before == chat.read()


def test_a_refund_stopped_after_paying_is_not_paid_again(connect, database):
    @wrap_tool_call
    async def hang_after_paying(request, handler):
        await handler(request)
        await asyncio.Event().wait()

    chat = Chat(connect(refund_app(database, middleware=[hang_after_paying])))
    chat.say("refund 1002 500")
    thread = stopped(chat, lambda: chat.decide(APPROVE), lambda: refunds(database))
    assert thread["status"] == "unfinished" and chat.decisions()[0]["type"] == "approve"
    chat.client = connect(refund_app(database))
    chat.retry()
    assert chat.texts()[2] == "Refunded 500 won for order 1002."
    assert refunds(database) == [(1002, 500)]


def test_stop_does_not_wait_for_a_tool_that_cannot_be_cancelled(connect, database):
    began, release = threading.Event(), threading.Event()

    @tool
    def slow() -> str:
        """Blocks its thread."""
        began.set()
        return "released" if release.wait(60) else "never released"

    model = ScriptedModel(turns=[{"name": "slow"}, "Hello."])
    chat = Chat(connect(refund_app(database, model, tools=[slow])))
    thread = stopped(chat, lambda: chat.say("go"), began.is_set)
    release.set()
    assert thread["stopped"] and thread["seconds"] < 60
    chat.say("hi")
    assert chat.texts() == ["go", "", NO_RESULT, "hi", "Hello."]


def test_the_earliest_stop_loses_neither_a_message_nor_a_decision(client, model, monkeypatch):
    deciding, asking = Chat(client), Chat(client)
    deciding.say("refund 1002 500")
    cancel_on_stop, model.held = Run.cancel_on_stop, True
    monkeypatch.setattr(
        Run, "cancel_on_stop", lambda run, work: run.stop.set() or cancel_on_stop(run, work)
    )
    asking.say("hello")
    assert asking.read()["stopped"] and asking.texts() == ["hello"]
    deciding.decide(APPROVE)
    assert deciding.read()["stopped"] and deciding.read()["status"] == "unfinished"


def test_a_stop_during_a_write_loses_nothing_and_leaves_no_lock(client, model, monkeypatch):
    commit, committing = aiosqlite.Connection.commit, []

    async def slow_commit(db):
        if db.in_transaction:
            committing.append(True)
            await asyncio.sleep(0.2)
        await commit(db)

    chat, model.held = Chat(client), True
    with monkeypatch.context() as patch:
        patch.setattr("utils.app.storage.WAIT_SECONDS", 5)
        patch.setattr(aiosqlite.Connection, "commit", slow_commit)
        assert stopped(chat, lambda: chat.say("one"), lambda: committing)["stopped"]
        asked = len(model.requests)
        assert stopped(chat, chat.retry, lambda: len(model.requests) > asked)["stopped"]
    model.held = False
    chat.say("two")
    assert chat.texts() == ["one", "two", "Heard: two"]


def test_a_stop_between_a_step_and_its_checkpoint_leaves_a_valid_history(
    client, model, monkeypatch
):
    put, hung = Saver.aput, []

    async def hang_on_the_models_reply(self, config, checkpoint, *rest):
        if len(checkpoint["channel_values"].get("messages", [])) == 2 and not hung:
            hung.append(True)
            await asyncio.Event().wait()
        return await put(self, config, checkpoint, *rest)

    monkeypatch.setattr(Saver, "aput", hang_on_the_models_reply)
    chat = Chat(client)
    stopped(chat, lambda: chat.say("refund 1002 500"), lambda: hung)
    assert errors_of(chat.say("never mind")) == []
    check_request({"messages": convert_to_openai_messages(model.requests[-1])})
    assert [m.type for m in model.requests[-1]] == ["human", "ai", "tool", "human"]
