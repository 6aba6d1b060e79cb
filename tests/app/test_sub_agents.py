"""Approvals that an agent asks for from inside a tool, or inside a graph's node."""

import asyncio

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.tools import tool
from langgraph.graph import START, MessagesState, StateGraph

from tests.app.support import APPROVE, REJECT, Chat, errors_of
from tests.app.test_stop import stopped
from utils import ScriptedModel, create_app


def payer(paid, amounts, trouble="fail"):
    """An agent that asks to pay each amount in turn. The very first payment ends in trouble."""

    @tool
    async def pay(amount: int) -> str:
        """Pay an amount."""
        paid.append(amount)
        if len(paid) == 1 and trouble == "fail":
            raise RuntimeError("The receipt was lost.")
        if len(paid) == 1 and trouble == "hang":
            await asyncio.Event().wait()
        return "Paid."

    turns = [*({"name": "pay", "args": {"amount": amount}} for amount in amounts), "Done."]
    approval = HumanInTheLoopMiddleware({"pay": True})
    return create_agent(ScriptedModel(turns=turns), [pay], middleware=[approval])


def in_tools(*agents):
    @tool
    async def ask(number: int) -> str:
        """Ask a specialist."""
        return (await agents[number].ainvoke({"messages": [("user", "Pay.")]}))["messages"][-1].text

    calls = [{"name": "ask", "args": {"number": number}} for number in range(len(agents))]
    return create_agent(ScriptedModel(turns=[calls, "Done."]), [ask])


def in_a_node(agent):
    return StateGraph(MessagesState).add_node("agent", agent).add_edge(START, "agent").compile()


def waiting_amount(chat):
    return chat.read()["approval"]["tool_calls"][0]["args"]["amount"]


@pytest.mark.parametrize("trouble", ["fail", "hang"])
@pytest.mark.parametrize(
    "nest", [in_tools, in_a_node, lambda a: in_a_node(in_tools(a))], ids=["tool", "node", "both"]
)
@pytest.mark.parametrize("then", ["retry", "message"])
def test_an_approval_is_used_once_however_its_tool_ends(connect, database, nest, trouble, then):
    paid = []
    agent = nest(payer(paid, [5], trouble))
    chat = Chat(connect(create_app(agent, database=database)))
    chat.say("go")
    approval = chat.read()["approval"]
    if trouble == "hang":
        stopped(chat, lambda: chat.decide(APPROVE), lambda: paid)
    else:
        assert "receipt" in errors_of(chat.decide(APPROVE))[0]

    chat.client = connect(create_app(agent, database=database))
    assert (chat.read()["status"], chat.read()["approval"]) == ("unfinished", None)
    assert not chat.client.get("/api/threads").json()["threads"][0]["waiting"]
    for decision in (APPROVE, REJECT):
        assert chat.decide(decision, approval=approval).status_code == 409
    assert paid == [5]
    assert errors_of(chat.retry() if then == "retry" else chat.say("Leave it.")) == []
    assert chat.texts()[-1] == "Done." and paid == ([5, 5] if then == "retry" else [5])


def test_a_decision_on_one_agent_does_not_rerun_the_failed_tool_of_another(connect, database):
    paid = []
    chat = Chat(
        connect(create_app(in_tools(payer(paid, [1]), payer(paid, [2])), database=database))
    )
    chat.say("go")
    chat.decide(APPROVE)
    assert chat.read()["status"] == "unfinished" and paid == [1]
    chat.retry()
    assert waiting_amount(chat) == 2
    chat.decide(REJECT)
    assert chat.read()["status"] == "idle" and paid == [1, 1]


@pytest.mark.parametrize("trouble", ["fail", "hang", None])
@pytest.mark.parametrize("nest", [lambda a: a, in_a_node, in_tools], ids=["top", "node", "tool"])
def test_a_decision_does_not_rerun_a_tool_beside_the_pause(connect, database, nest, trouble):
    sent, clerk = [], payer([], [1], trouble=None)

    @tool
    async def ask() -> str:
        """Ask a specialist."""
        return (await clerk.ainvoke({"messages": [("user", "Pay.")]}))["messages"][-1].text

    @tool
    async def send_mail() -> str:
        """Needs no approval."""
        await asyncio.sleep(0.5)  # until the pause is saved
        sent.append("mail")
        if len(sent) == 1 and trouble == "fail":
            raise RuntimeError("The receipt was lost.")
        if len(sent) == 1 and trouble == "hang":
            await asyncio.Event().wait()
        return "Sent."

    script = ScriptedModel(turns=[[{"name": "ask"}, {"name": "send_mail"}], "Done."])
    chat = Chat(
        connect(create_app(nest(create_agent(script, [ask, send_mail])), database=database))
    )
    if trouble == "hang":
        stopped(chat, lambda: chat.say("go"), lambda: sent)
    else:
        chat.say("go")
    if trouble:
        assert chat.read()["status"] == "unfinished" and sent == ["mail"]
        chat.retry()
    chat.decide(REJECT)
    assert chat.read()["status"] == "idle" and len(sent) == (2 if trouble else 1)


def test_a_node_that_ends_with_no_update_does_not_hide_the_pause_beside_it(connect, database):
    graph = StateGraph(MessagesState).add_node("agent", payer([], [1], trouble=None))
    graph.add_node("log", lambda state: None).add_edge(START, "agent").add_edge(START, "log")
    chat = Chat(connect(create_app(graph.compile(), database=database)))
    chat.say("go")
    assert waiting_amount(chat) == 1


def test_every_later_pause_is_still_asked(connect, database):
    paid, asked = [], []
    agent = in_tools(payer(paid, [1, 2], trouble=None), payer(paid, [3, 4], trouble=None))
    chat = Chat(connect(create_app(agent, database=database)))
    chat.say("go")
    for _ in range(4):
        asked.append(waiting_amount(chat))
        chat.decide(APPROVE)
    assert paid == asked and sorted(paid) == [1, 2, 3, 4] and chat.read()["status"] == "idle"
