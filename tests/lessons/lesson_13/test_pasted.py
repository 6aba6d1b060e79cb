"""Lesson 13's front desk and fan-out, as a job would meet them."""

from types import SimpleNamespace
from typing import Literal, TypedDict

import pytest
from langchain_core.exceptions import ModelRateLimitError
from langchain_core.messages import AIMessage
from langchain_core.tools import tool
from langgraph.errors import InvalidUpdateError
from langgraph.graph import END, START, StateGraph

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
        return "Calm."

    graphs = {"StateGraph": StateGraph, "START": START, "END": END}
    market = SimpleNamespace(invoke=ask)
    return pasted("13", "class Briefing", "briefing = ", ask_market=market, **graphs)


def test_one_failed_branch_costs_one_report(fan_out):
    reports = fan_out.briefing.invoke({"symbols": ["AAPL", "IBM", "MSFT"]})["reports"]
    assert reports == ["Calm.", "No report on IBM: ModelRateLimitError.", "Calm."]


def test_without_a_reducer_a_fan_out_raises(fan_out):
    class Plain(TypedDict):
        symbols: list
        reports: list

    builder = StateGraph(Plain).add_node("report", fan_out.report)
    builder.add_conditional_edges(START, lambda state: fan_out.one_each(state))
    with pytest.raises(InvalidUpdateError):
        builder.compile().invoke({"symbols": ["AAPL", "MSFT"]})


def test_a_specialists_garbled_call_is_no_answer():
    garbled = AIMessage("I am refunding that.", invalid_tool_calls=[{"name": "pay", "args": "{"}])
    agent = SimpleNamespace(invoke=lambda _: {"messages": [garbled]})
    ask = pasted("13", "def as_tool", tool=tool).as_tool(agent, "payer", "Pays.")
    assert ask.invoke("Refund it.") == "payer could not finish."
