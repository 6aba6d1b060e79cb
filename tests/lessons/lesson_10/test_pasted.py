"""Lesson 10's progress reports, with the ToolStrategy that it recommends for Ollama."""

import pytest
from langchain.agents import create_agent
from langchain.agents.structured_output import ToolStrategy
from pydantic import BaseModel

from tests.lessons.saved import pasted
from utils import ScriptedModel


class Quote(BaseModel):
    price: int


@pytest.fixture
def agent():
    model = ScriptedModel(turns=[{"name": "Quote", "args": {"price": 1}}])
    return create_agent(model, response_format=ToolStrategy(Quote))


def test_tools_called_outlives_a_structured_answer(agent):
    assert list(pasted("10", "def tools_called").tools_called(agent, "Go.")) == ["Quote"]


def test_the_status_line_outlives_a_structured_answer(agent, capsys):
    pasted("10", "for step, update in", agent=agent)
    assert capsys.readouterr().out == "model: ['Quote']\n"
