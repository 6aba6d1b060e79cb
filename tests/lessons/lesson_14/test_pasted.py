"""Lesson 14's middleware, as a job would meet it."""

import httpx
import pytest
import requests
from langchain.agents import create_agent
from langchain.agents.middleware import ModelCallLimitMiddleware, wrap_tool_call
from langchain.tools import ToolRuntime
from langchain_core.messages import ToolMessage
from langchain_core.tools import ToolException, tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.errors import GraphRecursionError
from langgraph.types import Command, interrupt

from checks.agent_probes import count_stock, stock_call
from tests.lessons.saved import pasted
from utils import ScriptedModel


@pytest.fixture
def run():
    cells = ("def explain", "\nretry = ToolRetryMiddleware(", "def cut", "def shorten")
    lesson = pasted("14", *cells, ToolException=ToolException, try_call=lambda *_: None)

    def run(function):
        made = tool(function, description="A toy tool.")
        model = ScriptedModel(turns=[{"name": made.name}, "Done."])
        layers = [lesson.shorten, lesson.errors, lesson.retry]
        agent = create_agent(model, [made], middleware=layers, checkpointer=InMemorySaver())
        return agent.invoke({"messages": "Go."}, {"configurable": {"thread_id": "1"}})

    return run


def test_a_command_passes_through(run):
    def check_stock(runtime: ToolRuntime[None]):
        return Command(update={"messages": [ToolMessage("7", tool_call_id=runtime.tool_call_id)]})

    assert run(check_stock)["messages"][2].text == "7"


def test_a_pause_passes_through(run):
    def check_stock():
        return interrupt("May I?")

    assert run(check_stock)["__interrupt__"][0].value == "May I?"


def test_a_long_result_in_blocks_is_cut_and_says_so(run):
    def check_stock():
        return [{"type": "text", "text": "x" * 1_000}] * 2

    assert run(check_stock)["messages"][2].text.endswith("[cut: 2,001 characters in all]")


def test_a_payment_is_not_retried(run):
    payments = []

    def pay_refund():
        payments.append(1)
        raise ConnectionError("dropped")

    result = run(pay_refund)["messages"][2]
    assert result.status == "error" and payments == [1]
    assert "do not repeat" in result.text and "warehouse" not in result.text


def test_web_libraries_have_connection_errors_of_their_own():
    assert issubclass(httpx.ConnectError, httpx.TransportError)
    assert not issubclass(httpx.ConnectError, ConnectionError)
    assert not issubclass(requests.ConnectionError, ConnectionError)


def test_ten_steps_run_out_in_the_third_round():
    stuck = ScriptedModel(turns=[stock_call()], repeat=True)
    agent = create_agent(stuck, [count_stock], middleware=[ModelCallLimitMiddleware(run_limit=5)])
    with pytest.raises(GraphRecursionError):
        agent.invoke({"messages": "Go."}, {"recursion_limit": 10})
    assert len(stuck.requests) == 3


def test_a_picture_outlives_the_cut(run):
    picture = {"type": "image", "base64": "AAAA", "mime_type": "image/png"}

    def check_stock():
        return [{"type": "text", "text": "x" * 70}, picture]

    assert run(check_stock)["messages"][2].content[1:] == [picture]


HUGE = "x" * 100_000


@pytest.mark.parametrize(
    "blocks",
    [
        [{"type": "json", "json": {"rows": HUGE}}],
        [{"type": "search_result", "title": "A", "content": [{"type": "text", "text": HUGE}]}],
        [{"type": "document", "source": {"type": "text", "data": HUGE}}],
        [{"type": "file", "base64": HUGE, "mime_type": "application/pdf"}],
        [{"type": "image_url", "image_url": {"url": f"data:image/png;base64,{HUGE}"}}],
        [{"type": "image", "base64": "AAAA", "mime_type": "image/png"}] * 2_000,
    ],
    ids=lambda blocks: blocks[0]["type"],
)
def test_no_kind_of_block_carries_a_huge_result_past_the_cut(run, blocks):
    def check_stock():
        return [{"type": "text", "text": "Found."}, *blocks]

    result = run(check_stock)["messages"][2]
    assert len(str(result.content)) < 200 and result.text.startswith("Found.")
    assert "[cut: " in result.text or "left out" in result.text


def test_small_blocks_pass_as_they_are(run):
    blocks = [{"type": "json", "json": {"mice": 7}}, {"type": "image", "url": "a.png"}]

    def check_stock():
        return blocks

    assert run(check_stock)["messages"][2].content == blocks


def test_a_long_result_in_a_command_is_cut(run):
    def check_stock(runtime: ToolRuntime[None]):
        return Command(update={"messages": [ToolMessage(HUGE, tool_call_id=runtime.tool_call_id)]})

    assert run(check_stock)["messages"][2].text.endswith("[cut: 100,000 characters in all]")


def test_a_count_made_beside_a_delivery_may_be_made_again():
    names = {"wrap_tool_call": wrap_tool_call, "ToolMessage": ToolMessage}
    lesson = pasted("14", "def no_loops", **names)
    lesson.READ_ONLY.add(count_stock.name)
    deliver = tool("add_stock", description="Deliver.")(lambda: "Added.")
    model = ScriptedModel(turns=[[{"name": "add_stock"}, stock_call()], stock_call(), "Done."])
    agent = create_agent(model, [deliver, count_stock], middleware=[lesson.no_loops])
    assert agent.invoke({"messages": "Go."})["messages"][-2].status == "success"


def test_a_tool_that_the_guard_never_heard_of_may_repeat_and_puts_a_count_out_of_date():
    names = {"wrap_tool_call": wrap_tool_call, "ToolMessage": ToolMessage}
    guard = pasted("14", "def no_loops", **names).no_loops
    shelf = ["laptop"] * 4
    count = tool("check_stock", description="Count.")(lambda: len(shelf))
    ship = tool("ship_one", description="Ship.")(lambda: shelf.pop())
    calls = [{"name": each.name} for each in (count, ship, ship, count, count)]
    agent = create_agent(ScriptedModel(turns=[*calls, "Done."]), [count, ship], middleware=[guard])
    *ran, repeat = agent.invoke({"messages": "Go."})["messages"][2::2]
    assert [result.text for result in ran] == ["4", "laptop", "laptop", "2"]
    assert repeat.status == "error"


def test_figures_in_blocks_of_their_own_stay_apart_when_cut(run):
    def check_stock():
        return [{"type": "text", "text": str(units)} for units in range(4, 400, 8)]

    assert run(check_stock)["messages"][2].text.split()[:3] == ["4", "12", "20"]


@pytest.mark.parametrize("in_command", [True, False])
def test_a_long_result_in_a_list_of_commands_is_cut(run, in_command):
    def check_stock(runtime: ToolRuntime[None]):
        result = ToolMessage(HUGE, tool_call_id=runtime.tool_call_id)
        return [Command(), Command(update={"messages": [result]}) if in_command else result]

    assert run(check_stock)["messages"][2].text.endswith("[cut: 100,000 characters in all]")
