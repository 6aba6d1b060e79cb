import pytest
from langchain_core.messages import AIMessage
from langchain_core.tools import ToolException, tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from helpdesk.agent import build_agent
from helpdesk.database import read, write
from helpdesk.guards import RunError
from tests.scripted import ScriptedModel

THREAD = {"configurable": {"thread_id": "1"}}
HELLO = {"messages": [("user", "Hello")]}
APPROVE = Command(resume={"decisions": [{"type": "approve"}]})
PAY = {"name": "pay", "args": {"amount": 5}, "id": "the same every time"}
BROKEN = {"name": "get_ticket", "args": '{"ticket_id": 101,', "id": "1", "error": None}


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (AIMessage("", invalid_tool_calls=[BROKEN]), "not valid JSON"),
        (AIMessage(" "), "empty"),
        (AIMessage("It is", response_metadata={"model_provider": "openai"}), "cut short"),
        *(
            (AIMessage("It is", response_metadata={"normalized_finish_reason": why}), "cut short")
            for why in ("length", "context_exceeded", "content_filter")
        ),
        (AIMessage("It is", response_metadata={"done_reason": "length"}), "cut short"),
    ],
)
def test_a_bad_reply_is_asked_for_again_and_then_named(reply, cause, database):
    model = ScriptedModel(turns=[reply, "Done.", reply, reply])
    agent = build_agent(model, database, InMemorySaver())
    assert [each.text for each in agent.invoke(HELLO, THREAD)["messages"]] == ["Hello", "Done."]
    with pytest.raises(RunError, match=cause):
        agent.invoke(HELLO, THREAD)


@pytest.fixture
def payer(database, monkeypatch):
    """Builds an agent whose one write would do harm if it ran twice."""
    write(database, "CREATE TABLE payments (amount)")

    @tool
    def pay(amount: int) -> str:
        """Pay."""
        write(database, "INSERT INTO payments VALUES (?)", amount)
        if amount > 100:
            raise ToolException("Too much.")
        return "Paid."

    monkeypatch.setattr("helpdesk.agent.write_tools", lambda database: [pay])
    return lambda turns, saver: build_agent(ScriptedModel(turns=turns), database, saver)


class Failing(InMemorySaver):
    """Saves nothing once `left` reaches 0, as if its process had been killed."""

    left = 1000

    def put(self, *args):
        self.count()
        return super().put(*args)

    def put_writes(self, *args, **kwargs):
        self.count()
        return super().put_writes(*args, **kwargs)

    def count(self):
        self.left -= 1
        if self.left < 0:
            raise ConnectionError


@pytest.mark.parametrize("saves", range(14))
def test_an_approved_write_happens_once_wherever_the_run_is_cut(saves, payer, database):
    saver = Failing()
    payer([PAY], saver).invoke(HELLO, THREAD)
    saver.left = saves
    with pytest.raises(ConnectionError):
        payer(["Done."], saver).invoke(APPROVE, THREAD, durability="sync")
    saver.left = 1000
    agent = payer(["Done."], saver)
    result = agent.invoke(APPROVE if agent.get_state(THREAD).interrupts else None, THREAD)
    assert [each.text for each in result["messages"]] == ["Hello", "", "Paid.", "Done."]
    assert len(read(database, "SELECT * FROM payments")) == 1


def test_two_approvals_are_two_writes_even_under_one_call_id(payer, database):
    agent = payer([PAY, "Done.", PAY, "Done."], InMemorySaver())
    for step in (HELLO, APPROVE, HELLO, APPROVE):
        agent.invoke(step, THREAD)
    assert len(read(database, "SELECT * FROM payments")) == 2


def test_a_tool_that_fails_half_way_changes_nothing(payer, database):
    agent = payer([PAY | {"args": {"amount": 500}}, "Sorry."], InMemorySaver())
    agent.invoke(HELLO, THREAD)
    assert agent.invoke(APPROVE, THREAD)["messages"][-2].text == "Too much."
    assert not read(database, "SELECT * FROM payments")
