"""Lesson 10's progress reports and readers of an answer, as a job would meet them."""

import pytest
from langchain.agents import create_agent
from langchain.agents.structured_output import ToolStrategy
from langchain_core.tools import tool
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


@pytest.mark.parametrize(
    ("numbers", "text"),
    [
        ([1, 2, 3], "There is no order 1.\nThere is no order 2.\nThere is no order 3."),
        (["mine", 2], "Sorry, a request failed.\nThere is no order 2."),
        ([], "Done."),
    ],
)
def test_an_answer_has_every_direct_result_and_no_other(numbers, text):
    names = {"create_agent": create_agent, "ScriptedModel": ScriptedModel, "tool": tool}
    marks = ("def track_order", "def final_text", "def final_answer", "def answer(")
    lesson = pasted("10", *marks, **names)
    calls = [{"name": "track_order", "args": {"order_number": n}} for n in numbers]
    note = tool("note", description="Take a note.")(lambda: "Noted.")
    turns, tools = [{"name": "note"}, calls or "Done."], [note, lesson.track_order]
    assert lesson.answer(ScriptedModel(turns=turns), tools, [], "Where?") == text
    assert lesson.final_answer(create_agent(ScriptedModel(turns=turns), tools), "Where?") == text


@pytest.mark.parametrize(("notes", "text"), [(2, "There is no order 1."), (3, "Stopped.")])
def test_a_direct_result_of_the_last_request_allowed_is_the_answer(notes, text):
    names = {"create_agent": create_agent, "ScriptedModel": ScriptedModel, "tool": tool}
    lesson = pasted("10", "def track_order", "def final_text", "def answer(", **names)
    note = tool("note", description="Take a note.")(lambda: "Noted.")
    track = {"name": "track_order", "args": {"order_number": 1}}
    model = ScriptedModel(turns=[*[{"name": "note"}] * notes, track])
    assert lesson.answer(model, [note, lesson.track_order], [], "Where?") == text
    assert len(model.requests) == 3
