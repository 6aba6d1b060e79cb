"""Lesson 18's routes and reviewer, as a job would meet them."""

import asyncio
import json
from contextlib import suppress

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import ModelCallLimitMiddleware
from langchain_core.tools import tool
from langgraph.types import interrupt

from tests.lessons.saved import pasted
from utils import ScriptedModel


def routes(turns, function, **options):
    made = tool(function, description="A toy tool.", **options)
    model = ScriptedModel(turns=turns)
    cells = ("tiny_app = ", "def take_turn", "def token_events")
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


def test_the_result_of_a_return_direct_tool_is_streamed():
    def track_order():
        return "On its way."

    lesson = routes([{"name": "track_order"}], track_order, return_direct=True)

    async def stream():
        return [event async for event in lesson.token_events(lesson.agent, "Where is it?")]

    assert "On its way." in asyncio.run(stream())[0]


@pytest.mark.parametrize(("limit", "words"), [(1, "limits exceeded"), (2, "Found")])
def test_the_last_word_is_streamed_once_whoever_has_it(limit, words):
    def look_up():
        return "For staff only."

    lesson = routes([{"name": "look_up"}, "Found"], look_up)
    limits = [ModelCallLimitMiddleware(run_limit=limit)]
    agent = create_agent(lesson.model, [lesson.search_products], middleware=limits)

    async def stream():
        return [event async for event in lesson.token_events(agent, "Where is it?")]

    assert "".join(asyncio.run(stream())).count(words) == 1


@pytest.mark.parametrize("args", [{"amount": "35000"}, {"amount": None}, {}])
def test_a_refund_without_a_number_is_rejected(args):
    approval = {"id": "1", "tool_calls": [{"name": "refund_order", "args": args}]}
    assert pasted("18", "def review").review(approval, 20_000)["decisions"] == [{"type": "reject"}]


def test_a_pause_does_not_stream_the_result_of_another_call():
    """Passes on the lesson as it is. It guards the mend for return_direct."""

    def look_up(secret: bool):
        return "For staff only." if secret else interrupt("May I?")

    calls = [{"name": "look_up", "args": {"secret": each}} for each in (True, False)]
    lesson = routes([calls], look_up)

    async def stream():
        return [event async for event in lesson.token_events(lesson.agent, "Go.")]

    assert "staff" not in "".join(asyncio.run(stream()))


def test_two_return_direct_results_are_both_streamed():
    def track_order(number: int):
        return f"Order {number} is on its way."

    calls = [{"name": "track_order", "args": {"number": each}} for each in (1, 2)]
    lesson = routes([calls], track_order, return_direct=True)

    async def stream():
        return [event async for event in lesson.token_events(lesson.agent, "Where are they?")]

    first = asyncio.run(stream())[0]
    assert "Order 1" in first and "Order 2" in first
