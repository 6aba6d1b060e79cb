"""What a client is told when a run is more than one request and one answer."""

import asyncio

import pytest
from langchain.agents.middleware import (
    ModelRetryMiddleware,
    PIIMiddleware,
    SummarizationMiddleware,
    after_model,
    before_model,
    wrap_model_call,
)
from langchain_core.language_models.fake_chat_models import FakeMessagesListChatModel
from langchain_core.messages import AIMessage
from langchain_core.tools import tool
from langgraph.graph import START, MessagesState, StateGraph

from tests.app.support import Chat, EchoModel, FlakyModel, errors_of, events_of, refund_app
from utils import ScriptedModel, create_app
from utils.app.failures import GARBLED
from utils.app.inputs import UNREADABLE


class Replies(FakeMessagesListChatModel):
    def bind_tools(self, tools, **kwargs):
        return self


@tool
async def look_up() -> list:
    """Asks a model of its own, and gives content blocks, as an MCP tool does."""
    await EchoModel().ainvoke("private notes")
    image = {"type": "image", "base64": "AAAA", "mime_type": "image/png"}
    return [{"type": "text", "text": "12"}, {"type": "text", "text": "34"}, image]


def words_of(response):
    return [(event["type"], event["text"]) for event in events_of(response) if "text" in event]


def messages_of(response):
    return [event["message"]["text"] for event in events_of(response) if "message" in event]


def test_a_retried_request_replaces_the_draft(connect, database):
    retry = ModelRetryMiddleware(initial_delay=0)
    chat = Chat(connect(refund_app(database, FlakyModel(), middleware=[retry])))
    expected = [("token", "A false start"), ("draft", "Heard: "), ("token", "hi")]
    assert words_of(chat.say("hi")) == expected


def test_a_tool_shows_each_block_of_its_result_and_none_of_its_models_words(connect, database):
    model = ScriptedModel(turns=[{"name": "look_up"}, "Done."])
    chat = Chat(connect(refund_app(database, model, tools=[look_up])))
    assert words_of(chat.say("go")) == [("token", "Done.")]
    assert chat.texts()[2] == "12\n34\n[image]"


async def ask_in_private(state, runtime):
    await EchoModel().ainvoke("private notes")


async def ask_first(request, handler):
    await request.model.ainvoke([*request.messages, ("user", "private notes")])
    return await handler(request)


async def ask_meanwhile(request, handler):
    return (await asyncio.gather(handler(request), EchoModel().ainvoke("private notes")))[0]


@pytest.mark.parametrize(
    "guard",
    [
        before_model(ask_in_private),
        after_model(ask_in_private),
        wrap_model_call(ask_first),
        wrap_model_call(ask_meanwhile),
    ],
    ids=["before", "after", "first", "meanwhile"],
)
def test_a_middlewares_own_request_is_not_streamed(connect, database, guard):
    response = Chat(connect(refund_app(database, middleware=[guard]))).say("hi")
    assert words_of(response) == [("token", "Heard: "), ("token", "hi")]
    assert "private" not in response.text


def test_a_graphs_own_node_streams_only_the_request_that_it_marks(connect, database):
    async def reply(state):
        await EchoModel().ainvoke("private notes")
        answering = EchoModel().with_config(metadata={"answer": True})
        return {"messages": [await answering.ainvoke(state["messages"])]}

    graph = StateGraph(MessagesState).add_node(reply).add_edge(START, "reply").compile()
    chat = Chat(connect(create_app(graph, database=database)))
    assert words_of(chat.say("hi")) == [("token", "Heard: "), ("token", "hi")]


def test_an_answer_is_sent_after_a_summary_shortens_the_thread(connect, database):
    summary = SummarizationMiddleware(
        ScriptedModel(turns=["Greetings."]), trigger=("messages", 4), keep=("messages", 1)
    )
    chat = Chat(connect(refund_app(database, middleware=[summary])))
    for text in ("one", "two", "three"):
        sent = messages_of(chat.say(text))
        assert (sent[0], sent[-1]) == (text, f"Heard: {text}")
    assert len(chat.texts()) == 3 and chat.read()["title"] == "one"


def test_a_summary_in_the_first_run_is_not_its_title(connect, database):
    summary = SummarizationMiddleware(
        ScriptedModel(turns=["A search."]), trigger=("messages", 3), keep=("messages", 2)
    )
    model = ScriptedModel(turns=[{"name": "look_up"}, "Done."])
    chat = Chat(connect(refund_app(database, model, tools=[look_up], middleware=[summary])))
    chat.say("go")
    assert "A search." in chat.texts()[0] and chat.read()["title"] == "go"


GARBLED_CALL = {"name": "look_up", "args": '{"a', "id": "bad", "error": None}


@pytest.mark.parametrize("text", ["", "I have looked it up."])
def test_a_garbled_call_does_not_pass_for_an_answer(connect, database, text):
    replies = [AIMessage(text, invalid_tool_calls=[GARBLED_CALL]), AIMessage("Sorry.")]
    chat = Chat(connect(refund_app(database, Replies(responses=replies))))
    assert errors_of(chat.say("go")) == [GARBLED] and chat.read()["failure"] == GARBLED
    assert errors_of(chat.say("again")) == []
    assert chat.texts() == ["go", text, UNREADABLE, "again", "Sorry."]


def test_each_message_is_sent_once_when_the_agent_answers_a_garbled_call(connect, database):
    good = {"name": "look_up", "args": {}, "id": "good"}
    both = AIMessage("", tool_calls=[good], invalid_tool_calls=[GARBLED_CALL])
    model = Replies(responses=[both, AIMessage("Done.")])
    chat = Chat(connect(refund_app(database, model, tools=[look_up])))
    response = chat.say("go")
    assert sorted(messages_of(response)) == sorted(chat.texts()) and errors_of(response) == []


@pytest.mark.parametrize(
    ("text", "title"),
    [("I am mina@example.com", "I am [REDACTED_EMAIL]"), ("9" * 61, "9" * 59 + "…")],
    ids=["redacted", "cut"],
)
def test_a_title_is_the_first_message_as_the_agent_keeps_it(connect, database, text, title):
    chat = Chat(connect(refund_app(database, middleware=[PIIMiddleware("email")])))
    assert events_of(chat.say(text))[-1]["thread"]["title"] == title
    chat.say("More.")
    assert chat.read()["title"] == title
