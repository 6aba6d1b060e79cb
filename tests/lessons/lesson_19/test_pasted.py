"""Lesson 19's fixes, as a job would meet them."""

import time

import pytest
from langchain.agents import create_agent
from langchain_core.messages import AIMessage, HumanMessage, SystemMessage, ToolMessage
from langchain_core.tools import BaseTool, tool
from langgraph.types import interrupt

from checks.agent_probes import GarblingModel
from tests.lessons.saved import pasted
from utils import ScriptedModel

CALL = AIMessage("", tool_calls=[{"name": "pay", "args": {}, "id": "1"}])
PAID = ToolMessage("Paid.", tool_call_id="1")


def test_a_garbled_call_gets_its_result_too():
    garbled = AIMessage("", invalid_tool_calls=[{"name": "add", "args": '{"a":', "id": "1"}])
    mend = pasted("19", "def mend", ToolMessage=ToolMessage).mend
    mended = mend([HumanMessage("Go."), garbled, HumanMessage("Well?")])
    assert [message.type for message in mended] == ["human", "ai", "tool", "human"]


def test_a_call_that_did_not_finish_is_no_success():
    mend = pasted("19", "def mend", ToolMessage=ToolMessage).mend
    mended = mend([CALL, PAID, CALL])
    assert [each.status for each in mended if each.type == "tool"] == ["success", "error"]


class SlowToWrite(BaseTool):
    """Gives another thread its turn between the reading of a field and its writing."""

    def __setattr__(self, name, value):
        time.sleep(0.02)
        super().__setattr__(name, value)


def test_calls_at_once_share_no_number_and_lose_no_sale():
    lesson = pasted("19", "issued: int", "def make_till", BaseTool=SlowToWrite)
    assert sorted(lesson.NextTicket().batch([{}] * 4)) == [1, 2, 3, 4]
    assert sorted(lesson.make_till().batch([{"amount": 5}] * 4)) == [5, 10, 15, 20]


@pytest.mark.parametrize(
    ("kind", "turn"), [(ScriptedModel, {"name": "pay"}), (GarblingModel, "I have paid.")]
)
def test_a_call_that_never_ran_is_no_answer(kind, turn):
    pay = tool("pay", description="Pay, if a person agrees.")(lambda: interrupt("Pay?"))
    ask_agent = pasted("19", "def ask_agent", create_agent=create_agent).ask_agent
    with pytest.raises(RuntimeError, match="no answer"):
        ask_agent(kind(turns=[turn]), [pay], "Pay.")


@pytest.mark.parametrize("rules", [[], [SystemMessage("Be brief.")]])
@pytest.mark.parametrize("earlier", [[], [HumanMessage("Pay."), CALL, PAID, AIMessage("Done.")]])
def test_trimming_keeps_the_system_message_and_a_long_last_turn(rules, earlier):
    latest, sent = [HumanMessage("Pay twice."), CALL, PAID, CALL, PAID], []
    pasted("19", "token_counter=len", history=rules + earlier + latest, show=sent.extend)
    assert [each.text for each in sent] == [each.text for each in rules + latest]


def test_every_direct_result_is_in_the_answer():
    track = tool("track", description="Track.", return_direct=True)(lambda order: f"{order} left.")
    note = tool("note", description="Take a note.")(lambda: "Noted.")
    calls = [{"name": "track", "args": {"order": order}} for order in "AB"]
    ask_agent = pasted("19", "def ask_agent", create_agent=create_agent).ask_agent
    model = ScriptedModel(turns=[{"name": "note"}, calls])
    assert ask_agent(model, [note, track], "Where?") == "A left.\nB left."


@pytest.mark.parametrize(("words", "count"), [(1, 3), (1000, 1)])
def test_trimming_by_an_estimate_keeps_a_question_of_any_length(words, count):
    asked, sent = HumanMessage("Why? " * words), []
    names = {"AIMessage": AIMessage, "HumanMessage": lambda _: asked}
    pasted("19", "=count_tokens_approximately", question=asked, show=sent.extend, **names)
    assert len(sent) == count and sent[-1] == asked
