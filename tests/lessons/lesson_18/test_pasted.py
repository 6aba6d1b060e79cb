"""Lesson 18's routes and reviewer, as a job would meet them."""

import asyncio
import json
from contextlib import suppress

import pytest
from fastapi.testclient import TestClient
from langchain.agents import create_agent
from langchain.agents.middleware import ModelCallLimitMiddleware, ModelRetryMiddleware
from langchain_core.messages import AIMessageChunk
from langchain_core.outputs import ChatGenerationChunk
from langchain_core.tools import ToolException, tool
from langgraph.types import interrupt

from checks.agent_probes import GarblingModel
from tests.lessons.saved import pasted
from utils import ScriptedModel, create_app


def routes(turns, function, **options):
    made = tool(function, description="A toy tool.", **options)
    model = ScriptedModel(turns=turns)
    cells = ("def final_text", "tiny_app = ", "def take_turn", "def token_events")
    names = {"create_agent": create_agent, "json": json, "search_products": made}
    return pasted("18", *cells, model=model, **names)


def test_a_thread_outlives_a_tool_that_raises():
    def look_up():
        raise ConnectionError("dropped")

    lesson = routes([{"name": "look_up"}, "Sorry.", "Hello."], look_up)
    with suppress(ConnectionError):
        asyncio.run(lesson.take_turn("1", "How much is the mouse?"))
    asyncio.run(lesson.take_turn("1", "Hello?"))
    assert [each.type for each in lesson.model.requests[-1][:3]] == ["human", "ai", "tool"]


@pytest.mark.parametrize("args", [{"amount": "35000"}, {"amount": None}, {}])
def test_a_refund_without_a_number_is_rejected(args):
    approval = {"id": "1", "tool_calls": [{"name": "refund_order", "args": args}]}
    assert pasted("18", "def review").review(approval, 20_000)["decisions"] == [{"type": "reject"}]


def events(lesson, agent=None):
    async def stream():
        return [each async for each in lesson.token_events(agent or lesson.agent, "Go.")]

    return [json.loads(each.removeprefix("data: ")) for each in asyncio.run(stream())]


@pytest.mark.parametrize(("limit", "words"), [(1, "Model call limits exceeded"), (2, "Found")])
def test_the_answer_is_the_last_word_whoever_has_it(limit, words):
    def look_up():
        return "For staff only."

    lesson = routes([{"name": "look_up"}, "Found"], look_up)
    limits = [ModelCallLimitMiddleware(run_limit=limit)]
    sent = events(lesson, create_agent(lesson.model, [lesson.search_products], middleware=limits))
    assert sent[-1]["answer"].startswith(words) and "staff" not in str(sent)


def test_a_pause_is_told_and_does_not_stream_the_result_of_another_call():
    def look_up(secret: bool):
        return "For staff only." if secret else interrupt("May I?")

    calls = [{"name": "look_up", "args": {"secret": each}} for each in (True, False)]
    assert events(routes([calls], look_up)) == [{"type": "done", "paused": True, "answer": ""}]


@pytest.mark.parametrize("numbers", [[1], [1, 2]])
def test_every_return_direct_result_is_in_the_answer(numbers):
    def track_order(number: int):
        return f"Order {number}"

    calls = [{"name": "track_order", "args": {"number": each}} for each in numbers]
    (done,) = events(routes([calls], track_order, return_direct=True))
    assert done["answer"].split("\n") == [f"Order {each}" for each in numbers]


def test_the_words_of_a_failed_attempt_are_not_in_the_answer():
    class Dropping(ScriptedModel):
        async def _astream(self, messages, *args, **kwargs):
            self.requests.append(messages)
            yield ChatGenerationChunk(message=AIMessageChunk("It costs 35"))
            if len(self.requests) == 1:
                raise ConnectionError
            yield ChatGenerationChunk(message=AIMessageChunk(",000 won."))

    agent = create_agent(Dropping(turns=[]), middleware=[ModelRetryMiddleware(initial_delay=0)])
    *draft, done = events(routes([], lambda: None), agent)
    assert len(draft) == 3
    assert done == {"type": "done", "paused": False, "answer": "It costs 35,000 won."}


def test_a_garbled_call_is_not_answered_with_the_models_promise():
    agent = create_agent(GarblingModel(turns=["I have booked it."]))
    assert events(routes([], lambda: None), agent)[-1]["answer"] == "Sorry, a request failed."


def test_every_route_gives_each_direct_result_and_keeps_an_error_from_the_customer():
    def book(day: str):
        if day == "Sunday":
            raise ToolException("Do not offer the emergency rota.")
        return f"Booked for {day}."

    calls = [{"name": "book", "args": {"day": day}} for day in ("Monday", "Sunday")]
    lesson = routes([calls] * 3, book, return_direct=True)
    lesson.search_products.handle_tool_error = True
    replies = [
        asyncio.run(lesson.chat(lesson.Message(text="Go."))),
        asyncio.run(lesson.take_turn("1", "Go.")),
        events(lesson)[-1],
    ]
    assert {each["answer"] for each in replies} == {"Booked for Monday.\nSorry, a request failed."}


@pytest.mark.parametrize(("tags", "sent"), [([], "Suspicious.Hello."), (["nostream"], "Hello.")])
def test_the_tag_keeps_a_middlewares_own_request_from_the_customer(tags, sent, tmp_path):
    build = pasted("18", "def screened_agent", create_agent=create_agent).screened_agent
    draft = events(routes([], lambda: None), build(tags))
    assert "".join(each.get("text", "") for each in draft) == sent

    app = create_app(build(tags), database=tmp_path / "threads.sqlite")
    with TestClient(app, base_url="http://127.0.0.1") as client:
        thread = client.post("/api/threads").json()
        stream = client.post(f"/api/threads/{thread['id']}/messages", json={"text": "Hi"}).text
    assert "Hello." in stream and "Suspicious" not in stream
