"""Lesson 09's assistant and its conversation, as a job would meet them."""

import pytest
from langchain_classic.agents import AgentExecutor, create_tool_calling_agent
from langchain_core.messages import AIMessage

from checks.agent_probes import count_stock, stock_call, stuck_model
from tests.lessons.saved import pasted
from utils import ScriptedModel


@pytest.fixture
def lesson():
    names = {"AgentExecutor": AgentExecutor, "create_tool_calling_agent": create_tool_calling_agent}
    cells = ("import ChatPromptTemplate", "def chat", "def make_assistant")
    return pasted("09", *cells, AIMessage=AIMessage, **names)


def test_a_stop_notice_is_neither_shown_nor_remembered(lesson):
    executor, history = lesson.make_assistant(stuck_model(), [count_stock.model_copy()], ""), []
    assert lesson.chat(executor, history, "Mice?") == "Sorry, I could not finish."
    assert history == [("human", "Mice?"), ("ai", "Sorry, I could not finish.")]


@pytest.mark.parametrize(("own_words", "told"), [(False, "Field required"), ("Which?", "Which?")])
def test_the_model_can_mend_a_bad_argument(lesson, own_words, told):
    model = ScriptedModel(turns=[{"name": "count_stock"}, stock_call(), "Seven."])
    tools = [count_stock.model_copy(update={"handle_validation_error": own_words})]
    assert lesson.chat(lesson.make_assistant(model, tools, ""), [], "Mice?") == "Seven."
    assert told in model.requests[1][-1].text
