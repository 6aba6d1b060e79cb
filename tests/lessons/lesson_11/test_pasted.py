"""Lesson 11's search wrapper, as a job would meet it."""

import asyncio
from threading import Event
from types import SimpleNamespace

import pytest
from langchain_core.messages import AIMessage
from langchain_core.runnables import RunnableConfig, RunnableLambda
from langchain_core.tools import tool
from langgraph.graph import END, START, MessagesState, StateGraph

from tests.lessons.saved import pasted
from utils import ScriptedModel


def search_with(invoke):
    tavily = SimpleNamespace(invoke=invoke)
    lesson = pasted("11", "def search_web", tavily=tavily, measure=repr, show=list)
    lesson.PATIENCE = 0.5
    call = {"type": "tool_call", "id": "1", "name": "search_web", "args": {"query": "fees"}}
    return lesson.search_web.invoke(call)


def test_a_failed_search_is_an_error_without_its_details():
    result = search_with(lambda _: {"error": ValueError("key tvly-123")})
    assert result.status == "error" and "tvly" not in result.text


def test_a_search_that_hangs_is_given_up():
    finished = Event()
    result = search_with(lambda _: finished.wait(30))
    finished.set()
    assert result.status == "error"


def test_a_page_keeps_its_address():
    page = {"title": "Fees", "content": "x" * 9_000, "url": "https://example.com/fees"}
    result = search_with(lambda _: {"results": [page]})
    assert result.artifact == [page["url"]] and len(result.text) < 500


def test_searches_that_hang_leave_room_for_the_next():
    finished = Event()
    tavily = SimpleNamespace(invoke=lambda asked: "none" if asked["query"] else finished.wait(30))
    lesson = pasted("11", "def search_web", tavily=tavily, measure=repr, show=list)
    lesson.PATIENCE = 0.001
    for _ in range(40):
        lesson.search_web.invoke({"query": ""})
    lesson.PATIENCE = 10
    found = lesson.search_web.invoke({"query": "fees"})
    finished.set()
    assert found.startswith("Nothing was found")


@pytest.mark.parametrize("length", [400, 401])
def test_a_page_that_is_cut_says_so(length):
    page = {"title": "Fees", "content": "It costs 24,000".rjust(length), "url": "a"}
    assert search_with(lambda _: {"results": [page]}).text.endswith("[cut]") == (length > 400)


@pytest.fixture
def lesson():
    names = {"State": MessagesState, "StateGraph": StateGraph, "START": START, "END": END}
    return pasted("11", "def build_graph", "def build_sourced_graph", **names)


@pytest.mark.parametrize("build", ["build_graph", "build_sourced_graph"])
def test_two_users_at_once_get_their_own_results_from_an_async_tool(lesson, build):
    both_in = asyncio.Barrier(2)

    @tool(description="Say who is asking.")
    async def whoami(config: RunnableConfig):
        await asyncio.wait_for(both_in.wait(), 30)
        return config["configurable"]["user"]

    def reply(messages):
        if messages[-1].type == "tool":
            return AIMessage(f"{messages[0].text} {messages[-1].text}")
        return AIMessage("", tool_calls=[{"id": "1", "name": "whoami", "args": {}}])

    model = SimpleNamespace(bind_tools=lambda _: RunnableLambda(reply))
    graph = getattr(lesson, build)(model, [whoami])

    async def both():
        users = [("Hi", "mina"), ("Bye", "joon")]
        runs = [graph.ainvoke({"messages": q}, {"configurable": {"user": u}}) for q, u in users]
        return [result["messages"][-1].text for result in await asyncio.gather(*runs)]

    assert asyncio.run(both()) == ["Hi mina", "Bye joon"]


def test_a_tool_that_does_not_exist_is_no_source(lesson):
    note = tool("note", description="Take a note.")(lambda: "Noted.")
    model = ScriptedModel(turns=[[{"name": "ask_the_bank"}, {"name": "note"}], "Done."])
    graph = lesson.build_sourced_graph(model, [note])
    assert graph.invoke({"messages": "Go."})["sources"] == ["note"]


@pytest.mark.parametrize("build", ["build_graph", "build_sourced_graph"])
def test_a_garbled_call_is_not_passed_over(lesson, build):
    garbled = AIMessage("", invalid_tool_calls=[{"id": "1", "name": "rate", "args": "{"}])
    model = SimpleNamespace(bind_tools=lambda _: SimpleNamespace(invoke=lambda _: garbled))
    with pytest.raises(RuntimeError, match="cannot be read"):
        getattr(lesson, build)(model, []).invoke({"messages": ["Rate?"]})


@pytest.mark.parametrize(("config", "steps"), [(None, 25), ({"recursion_limit": 10}, 10)])
def test_batch_needs_the_limit_again_as_the_lesson_says(config, steps):
    taken = []
    builder = StateGraph(MessagesState).add_node("again", lambda state: taken.append(1))
    graph = builder.add_edge(START, "again").add_edge("again", "again").compile()
    with pytest.raises(RecursionError):
        graph.with_config(recursion_limit=10).batch([{"messages": []}], config)
    assert len(taken) == steps
