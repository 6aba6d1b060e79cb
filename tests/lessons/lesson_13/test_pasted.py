"""Lesson 13's front desk and fan-out, as a job would meet them."""

from types import SimpleNamespace
from typing import Literal, TypedDict

import pytest
from langchain.agents import create_agent
from langchain_core.exceptions import ModelRateLimitError
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.tools import tool
from langgraph.errors import InvalidUpdateError
from langgraph.graph import END, START, StateGraph
from langgraph.types import Command, interrupt

from checks.agent_probes import GarblingModel
from tests.lessons.saved import pasted
from utils import ScriptedModel


@pytest.mark.parametrize(
    ("names", "desk"),
    [
        (["ask_shop", "ask_shop"], "shop"),
        (["ask_shop", "ask_market"], "supervisor"),
        (["ask_lawyer"], "supervisor"),
    ],
)
def test_no_part_of_a_question_is_dropped_at_the_front_desk(names, desk):
    model = ScriptedModel(turns=[[{"name": name} for name in names]])
    lesson = pasted("13", "def front_desk", model=model, Literal=Literal, ask_market=0, ask_shop=0)
    assert lesson.front_desk({"messages": "Hello."}).goto == desk


@pytest.fixture
def fan_out():
    def ask(question):
        if "IBM" in question:
            raise ModelRateLimitError("429")
        if "GOOG" in question:
            raise ConnectionError("A tool, or a model with errors of its own.")
        return interrupt("May I?") if "NVDA" in question else "Calm."

    graphs = {"StateGraph": StateGraph, "START": START, "END": END}
    market = SimpleNamespace(invoke=ask)
    return pasted("13", "class Briefing", "briefing = ", ask_market=market, **graphs)


def test_one_failed_branch_costs_one_report(fan_out):
    reports = fan_out.briefing.invoke({"symbols": ["AAPL", "IBM", "MSFT"]})["reports"]
    assert reports == ["AAPL: Calm.", "IBM: No report (ModelRateLimitError).", "MSFT: Calm."]


def test_without_a_reducer_a_fan_out_raises(fan_out):
    class Plain(TypedDict):
        symbols: list
        reports: list

    builder = StateGraph(Plain).add_node("report", fan_out.report)
    builder.add_conditional_edges(START, lambda state: fan_out.one_each(state))
    with pytest.raises(InvalidUpdateError):
        builder.compile().invoke({"symbols": ["AAPL", "MSFT"]})


def test_a_failure_of_any_kind_costs_one_report(fan_out):
    reports = fan_out.briefing.invoke({"symbols": ["GOOG", "MSFT"]})["reports"]
    assert reports == ["GOOG: No report (ConnectionError).", "MSFT: Calm."]


def test_a_pause_is_no_failed_report(fan_out):
    result = fan_out.briefing.invoke({"symbols": ["NVDA", "MSFT"]})
    assert result["__interrupt__"][0].value == "May I?" and result["reports"] == ["MSFT: Calm."]


@tool(return_direct=True)
def track(order: int):
    """Track an order."""
    return f"{order} has left."


TWO_ORDERS = [{"name": "track", "args": {"order": order}} for order in (1, 2)]


@pytest.mark.parametrize(
    ("kind", "turn", "text"),
    [
        (GarblingModel, "I am refunding that.", "I could not finish."),
        (ScriptedModel, "", "I could not finish."),
        (ScriptedModel, TWO_ORDERS, "1 has left.\n2 has left."),
    ],
    ids=["garbled", "empty", "direct"],
)
def test_every_way_of_asking_a_specialist_gives_its_conclusion(fan_out, kind, turn, text):
    agent = create_agent(kind(turns=[turn], repeat=True), [track])
    names = vars(fan_out) | {"tool": tool, "market_agent": agent, "shop_agent": agent}
    lesson = pasted("13", "def conclusion", "def as_tool", "def build_panel", **names)
    for ask in (lesson.ask_market, lesson.ask_shop, lesson.as_tool(agent, "ask", "Ask.")):
        assert ask.invoke("Well?") == text
    assert lesson.build_panel({"a": agent}).invoke({"question": "?"})["answers"] == [f"a: {text}"]


def test_a_hand_off_is_no_failed_report(fan_out):
    @tool(description="Pass this to a person.")
    def escalate():
        return Command(goto="person", graph=Command.PARENT)

    fan_out.ask_market = pasted(
        "13",
        "def conclusion",
        tool=tool,
        market_agent=create_agent(ScriptedModel(turns=[{"name": "escalate"}]), [escalate]),
    ).ask_market
    builder = StateGraph(fan_out.Briefing).add_node("report", fan_out.report)
    builder.add_node("person", lambda state: {"reports": ["A person has it."]})
    builder.add_conditional_edges(START, fan_out.one_each)
    assert builder.compile().invoke({"symbols": ["IBM"]})["reports"] == ["A person has it."]


def test_the_words_before_an_empty_direct_result_are_no_conclusion():
    messages = [AIMessage("Let me look."), ToolMessage("", tool_call_id="1")]
    conclusion = pasted("13", "def conclusion", tool=tool).conclusion
    assert conclusion({"messages": messages}) == "I could not finish."
