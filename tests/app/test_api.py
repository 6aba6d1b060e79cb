"""The routes' promises, one request at a time."""

import json
import re
import sqlite3
import time
from contextlib import closing

import pytest
from langchain.agents import create_agent
from langchain.tools import ToolRuntime
from langchain_core.tools import tool
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import interrupt

from tests.app.support import (
    APPROVE,
    REJECT,
    Chat,
    answer_with,
    errors_of,
    events_of,
    refund_app,
    refunds,
)
from tests.stand_ins import PROSE, AnthropicStandIn, OllamaStandIn, OpenAIStandIn
from utils import ScriptedModel, create_app, get_model
from utils.app.failures import TOO_LONG
from utils.app.inputs import NO_RESULT
from utils.models.exchange import Refused
from utils.models.providers import provider_chat
from utils.settings import CourseError


def test_a_message_streams_tokens_and_ends_with_the_saved_thread(client):
    chat = Chat(client)
    question = {"role": "user", "text": "노트북\n\ndata: x"}
    answer = {
        "role": "assistant",
        "text": "Heard: 노트북\n\ndata: x",
        "tool_calls": [],
        "model": "",
    }
    assert events_of(chat.say(question["text"])) == [
        {"type": "message", "message": question},
        {"type": "token", "text": "Heard: "},
        {"type": "token", "text": question["text"]},
        {"type": "message", "message": answer},
        {"type": "done", "thread": chat.read()},
    ]
    assert chat.read() | {"updated_at": "", "seconds": 0} == {
        "id": chat.id,
        "title": "노트북 data: x",
        "updated_at": "",
        "status": "idle",
        "messages": [question, answer],
        "approval": None,
        "failure": None,
        "stopped": False,
        "seconds": 0,
    }


def test_threads_are_listed_remembered_and_deleted_across_a_restart(client, connect, database):
    first, second = Chat(client), Chat(client)
    first.say("one")
    second.say("two")
    first.client = second.client = client = connect(refund_app(database))
    first.say("three")
    assert first.texts() == ["one", "Heard: one", "three", "Heard: three"]
    assert [t["title"] for t in client.get("/api/threads").json()["threads"]] == ["one", "two"]
    assert client.delete(first.path).status_code == 204
    assert client.get(first.path).status_code == 404
    with closing(sqlite3.connect(database)) as db:
        assert db.execute("SELECT DISTINCT thread_id FROM checkpoints").fetchall() == [(second.id,)]


@pytest.mark.parametrize(
    ("decision", "paid", "result"),
    [
        (APPROVE, [(1002, 500)], "Refunded 500 won"),
        ({"type": "edit", "args": {"order_id": 1002, "amount": 70}}, [(1002, 70)], "Refunded 70"),
        ({"type": "edit", "args": {"order_id": 1002, "amount": 35_001}}, [], "1 to 35,000"),
        ({"type": "edit", "args": {"order_id": 1002, "amount": -1}}, [], "1 to 35,000"),
        ({"type": "edit", "args": {"order_id": 7, "amount": 1}}, [], "no order 7"),
        ({"type": "edit", "args": {"order_id": 1002, "amount": "lots"}}, [], "valid integer"),
        (REJECT, [], "nothing was done"),
    ],
)
def test_a_refund_waits_for_its_decision(client, database, decision, paid, result):
    chat = Chat(client)
    chat.say("refund 1002 500")
    assert chat.read()["approval"]["tool_calls"] == [
        {
            "name": "refund_order",
            "args": {"order_id": 1002, "amount": 500},
            "allowed": ["approve", "edit", "reject"],
        }
    ]
    assert refunds(database) == []
    assert errors_of(chat.decide(decision)) == []
    assert refunds(database) == paid
    thread = chat.read()
    assert thread["status"] == "idle"
    assert result in thread["messages"][2]["text"]
    assert thread["messages"][2]["failed"] == (not paid)
    assert thread["messages"][2]["rejected"] == (decision == REJECT)
    assert chat.decisions() == [{"args": None} | decision]


def test_each_decision_goes_with_its_own_call(connect, database):
    def refund(call_id):
        return {"id": call_id, "name": "refund_order", "args": {"order_id": 1002, "amount": 500}}

    turns = [[refund("a"), {"name": "works"}, refund("b")], refund("a"), "Done."]
    chat = Chat(connect(refund_app(database, ScriptedModel(turns=turns), tools=[works])))
    chat.say("go")
    edit = {"type": "edit", "args": {"order_id": 1002, "amount": 70}}
    first, *_ = events_of(chat.decide(REJECT, edit))
    assert first["type"] == "decided"
    assert first["thread"]["messages"][1]["tool_calls"][2]["decision"] == edit
    chat.decide(APPROVE)
    chat.client = connect(refund_app(database))
    assert chat.decisions() == [REJECT | {"args": None}, None, edit, APPROVE | {"args": None}]


def test_the_list_says_which_threads_wait(client):
    waiting, decided, plain = Chat(client), Chat(client), Chat(client)
    for chat in (waiting, decided):
        chat.say("refund 1002 500")
    decided.decide(REJECT)
    plain.say("hello")
    listed = client.get("/api/threads").json()["threads"]
    assert [thread["id"] for thread in listed if thread["waiting"]] == [waiting.id]


def test_an_old_click_cannot_approve_the_next_refund(client, database):
    chat = Chat(client)
    chat.say("refund 1002 500")
    old = chat.read()["approval"]
    chat.decide(APPROVE)
    chat.say("refund 1001 900")
    assert chat.decide(APPROVE, approval=old).status_code == 409
    assert refunds(database) == [(1002, 500)]


def test_an_order_is_refunded_once_even_if_two_threads_share_a_call_id(client, database):
    for chat in (Chat(client), Chat(client)):
        chat.say("refund 1002 500")
        chat.decide(APPROVE)
    assert "already refunded" in chat.texts()[2]
    assert refunds(database) == [(1002, 500)]


def test_a_second_refund_under_the_same_call_id_is_not_called_paid(connect, database):
    call = {"name": "refund_order", "args": {"order_id": 1002, "amount": 500}, "id": "call_0"}
    chat = Chat(connect(refund_app(database, ScriptedModel(turns=[call, "Done."] * 2))))
    for _ in range(2):
        chat.say("Refund me.")
        chat.decide(APPROVE)
    assert [m["call_id"] for m in chat.read()["messages"] if m["role"] == "tool"] == ["call_0"] * 2
    assert "Refunded 500" in chat.texts()[2] and "already refunded" in chat.texts()[6]
    assert refunds(database) == [(1002, 500)]


@pytest.mark.parametrize(
    ("stand_in", "name"),
    [(OpenAIStandIn, "openai"), (AnthropicStandIn, "anthropic"), (OllamaStandIn, "ollama")],
)
def test_a_stream_that_just_stops_is_not_kept(connect, database, monkeypatch, stand_in, name):
    with stand_in() as provider, monkeypatch.context() as cutting:
        for variable, value in provider.environment().items():
            monkeypatch.setenv(variable, value)
        whole = provider.answer

        def cut(request):
            reply = whole(request)
            end = re.search(r'"(finish|stop|done)_reason": "', reply.content).start()
            reply.content = (
                reply.content[:end].rpartition("\n")[0].removesuffix("event: message_delta")
            )
            return reply

        cutting.setattr(provider, "answer", cut)
        chat = Chat(connect(refund_app(database, provider_chat(f"{name}:test-model"))))
        (error,) = errors_of(chat.say("hello"))
        assert "cut off" in error and chat.texts() == ["hello"]
        cutting.undo()
        assert errors_of(chat.retry()) == [] and chat.texts() == ["hello", PROSE]


def test_requests_that_do_not_fit_a_waiting_thread_change_nothing(client, database):
    chat = Chat(client)
    chat.say("refund 1002 500\nrefund 1003 600")
    before = chat.read()
    assert "Approve, edit or reject it first" in chat.say("hello").json()["detail"]
    assert chat.retry().status_code == 409
    assert "2 in all" in chat.decide(APPROVE).json()["detail"]
    for bad in ({"type": "yes"}, {"type": "edit"}, {"type": "approve", "args": {"amount": 1}}):
        assert chat.decide(APPROVE, bad).status_code == 422
    assert chat.read() == before
    chat.decide(REJECT, APPROVE)
    assert refunds(database) == [(1003, 600)]


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (json.dumps({"text": "가" * 2001}), 422, "at most 2000 characters"),
        (json.dumps({"text": " \n"}), 422, "at least 1 character"),
        (json.dumps({"text": "\ud83d"}), 422, "unicode"),
        (json.dumps({"message": "hello"}), 422, "text: Field required"),
        ("{", 422, "JSON"),
        (json.dumps({"text": "a" * 70_000}), 413, "64,000 bytes"),
    ],
    ids=["long", "blank", "half an emoji", "wrong field", "not JSON", "huge"],
)
def test_bad_messages_are_explained(client, model, body, status, words):
    headers = {"Content-Type": "application/json"}
    response = client.post(f"{Chat(client).path}/messages", content=body, headers=headers)
    assert response.status_code == status
    assert words in response.json()["detail"]
    assert model.requests == []


def test_a_huge_body_of_undeclared_length_is_refused(client):
    response = client.post(f"{Chat(client).path}/messages", content=iter([b" " * 70_000]))
    assert response.status_code == 413


def test_every_route_knows_an_unknown_thread(client):
    chat = Chat(client)
    client.delete(chat.path)
    decision = chat.decide(APPROVE, approval={"id": "x"})
    for response in (chat.say("hi"), chat.retry(), chat.stop(), decision, client.delete(chat.path)):
        assert response.status_code == 404
        assert "no such thread" in response.json()["detail"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://example.com"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:8888"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Host": "example.com:8000", "Sec-Fetch-Site": "same-origin"},
        {"Host": "localhost.example.com"},
    ],
)
def test_other_sites_are_refused(client, headers):
    assert client.post("/api/threads", headers=headers).status_code == 403
    assert client.get("/api/threads", headers=headers).status_code == 403
    assert client.get("/api/threads").json() == {"threads": []}


def test_the_page_can_be_linked_to_but_not_framed(client):
    response = client.get("/", headers={"Sec-Fetch-Site": "cross-site"})
    assert response.status_code == 200
    assert "frame-ancestors 'none'" in response.headers["content-security-policy"]
    own = {"Origin": "http://127.0.0.1:8000"}
    assert client.post("/api/threads", headers=own).status_code == 201


def test_a_provider_failure_is_explained_without_the_key(connect, database, monkeypatch, caplog):
    with OpenAIStandIn() as provider:
        for name, value in provider.environment().items():
            monkeypatch.setenv(name, value)
        monkeypatch.setenv("OPENAI_API_KEY", "sk-not-the-right-one")
        chat = Chat(connect(refund_app(database, provider_chat("openai:test-model"))))
        (error,) = errors_of(chat.say("hello"))
    assert "401" in error and "doctor" in error
    assert "Incorrect API key" in caplog.text
    assert "sk-not-the-right-one" not in error + caplog.text
    assert chat.read()["status"] == "unfinished"
    assert chat.read()["failure"] == error


def test_a_failed_answer_can_be_retried(connect, database):
    model = ScriptedModel(turns=[CourseError("No model yet."), "Hello."])
    chat = Chat(connect(refund_app(database, model)))
    assert errors_of(chat.say("hi")) == ["No model yet."]
    assert connect(refund_app(database)).get(chat.path).json()["failure"] == "No model yet."
    assert errors_of(chat.retry()) == []
    assert chat.read()["failure"] is None
    assert chat.texts() == ["hi", "Hello."]
    assert chat.retry().status_code == 409


@pytest.mark.parametrize(("mode", "words"), [("auto", "toolcourse download"), ("recorded", "auto")])
def test_a_missing_model_is_explained_in_words_for_the_page(
    connect, database, monkeypatch, tmp_path, mode, words
):
    monkeypatch.setenv("COURSE_MODEL", mode)
    monkeypatch.setenv("COURSE_HOME", str(tmp_path / "no models here"))
    (error,) = errors_of(Chat(connect(refund_app(database, get_model()))).say("Unicycles?"))
    assert words in error and "start the server again" in error
    assert "cell" not in error and "lesson" not in error


def test_a_thread_that_outgrows_the_model_says_so(connect, database, monkeypatch):
    def refuse(listener):
        raise Refused("It needs 9000 tokens.", code="context_length_exceeded")

    answer_with(refuse, monkeypatch)
    (error,) = errors_of(Chat(connect(refund_app(database, get_model()))).say("hi"))
    assert error == TOO_LONG


@pytest.mark.parametrize(
    ("decision", "told"),
    [
        (
            {"type": "edit", "args": {"order_id": 1003, "amount": 20_000}},
            ["A reviewer changed", '"amount": 20000', "Refunded 20,000 won"],
        ),
        (REJECT, ["rejected", "nothing was done"]),
    ],
)
def test_the_shops_model_is_told_what_really_ran(connect, database, monkeypatch, decision, told):
    call = {"name": "refund_order", "args": {"order_id": 1003, "amount": 50_000}}
    model = ScriptedModel(turns=[call, "Done."])
    monkeypatch.setattr("utils.app.shop.get_model", lambda: model)
    chat = Chat(connect(create_app(database=database)))
    chat.say("Refund 50,000 won for order 1003.")
    chat.decide(decision)
    result = model.requests[-1][-1].text
    assert all(words in result for words in told) and "50" not in result


def test_a_reason_with_half_an_emoji_is_kept(connect, database):
    chat = Chat(connect(refund_app(database, ScriptedModel(turns=[CourseError("No \ud83d")]))))
    chat.say("hi")
    assert chat.read()["failure"] == "No ?"


@tool
async def works() -> str:
    """Answers, and only to an async caller, as MCP tools do."""
    return "fine"


@tool
def breaks() -> str:
    """Fails, once the other call has had time to finish."""
    time.sleep(0.2)
    raise RuntimeError("out of order")


def test_after_a_tool_crashes_every_call_has_exactly_one_result(connect, database):
    model = ScriptedModel(turns=[[{"name": "works"}, {"name": "breaks"}], "Sorry."])
    chat = Chat(connect(refund_app(database, model, tools=[works, breaks])))
    assert "out of order" in errors_of(chat.say("go"))[0]
    assert errors_of(chat.say("and now?")) == []
    _, asked, *results, question = model.requests[-1]
    assert [r.tool_call_id for r in results] == [call["id"] for call in asked.tool_calls]
    assert [m.text for m in (*results, question)] == ["fine", NO_RESULT, "and now?"]


def test_an_endless_agent_is_stopped(connect, database):
    model = ScriptedModel(turns=[{"name": "works"}], repeat=True)
    chat = Chat(connect(create_app(create_agent(model, [works]), database=database)))
    assert "limit of steps" in errors_of(chat.say("go"))[0]
    assert len(model.requests) <= 26


def test_a_pause_of_another_kind_is_not_guessed_at(connect, database):
    @tool
    def ask() -> str:
        """Any answer that is not empty would count as yes."""
        return "paid" if interrupt("Pay?") else "not paid"

    model = ScriptedModel(turns=[{"name": "ask"}, "Hello."])
    chat = Chat(connect(refund_app(database, model, tools=[ask])))
    assert "HumanInTheLoopMiddleware" in errors_of(chat.say("go"))[0]
    assert not chat.client.get("/api/threads").json()["threads"][0]["waiting"]
    assert errors_of(chat.say("hi")) == []
    assert chat.texts() == ["go", "", NO_RESULT, "hi", "Hello."]


def test_tools_are_given_the_context(connect, database):
    @tool
    def who(runtime: ToolRuntime[str]) -> str:
        """Say who is signed in."""
        return runtime.context

    model = ScriptedModel(turns=[{"name": "who"}, "Hello."])
    chat = Chat(connect(refund_app(database, model, tools=[who], context="mina")))
    chat.say("go")
    assert chat.texts()[2] == "mina"


def test_a_hand_built_graph_is_served_once_it_is_compiled(connect, database):
    builder = StateGraph(MessagesState)
    builder.add_node("count", lambda state: {"messages": [("ai", str(len(state["messages"])))]})
    builder.add_edge(START, "count")
    with pytest.raises(CourseError, match="compile"):
        create_app(builder, database=database)
    chat = Chat(connect(create_app(builder.compile(), database=database)))
    chat.say("a")
    chat.say("b")
    assert chat.texts() == ["a", "1", "b", "3"]


@pytest.mark.parametrize(
    ("sql", "words"),
    [("PRAGMA user_version = 2", "has format 2"), ("PRAGMA application_id = 0", "other data")],
)
def test_a_file_of_another_format_is_left_alone(client, database, sql, words):
    with closing(sqlite3.connect(database)) as db:
        db.execute(sql)
    before = database.read_bytes()
    with pytest.raises(CourseError, match=words):
        refund_app(database)
    assert database.read_bytes() == before


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("My notes. " * 50, encoding="utf-8")
    with pytest.raises(CourseError, match="not a database"):
        refund_app(notes)
    assert notes.read_text(encoding="utf-8") == "My notes. " * 50
