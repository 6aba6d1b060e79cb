"""The starter, with what a learner adds to it: a sub-agent, `ainvoke`, colleagues, documents."""

import asyncio
import io
import re
import sys
import threading
import time
from contextlib import closing, suppress
from importlib import import_module
from types import SimpleNamespace

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware, wrap_model_call
from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_core.tools import ToolException, tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from tests.lessons.saved import code_cells, pasted
from toolcourse.starter_files import STARTER_DIR
from utils import ScriptedModel

THREAD = {"configurable": {"thread_id": "1"}}


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """The starter's modules, with a sample database and a store."""
    monkeypatch.syspath_prepend(STARTER_DIR)
    names = ("agent", "chat", "database", "guards", "runs", "store", "tools")
    desk = SimpleNamespace(**{name: import_module(f"helpdesk.{name}") for name in names})
    desk.tickets = desk.database.create_sample(tmp_path / "tickets.sqlite")
    desk.sora, desk.tom = desk.tools.Session("sora"), desk.tools.Session("tom")
    with closing(desk.store.Store(tmp_path)) as desk.saved:
        yield desk
    for name in [name for name in sys.modules if name.partition(".")[0] == "helpdesk"]:
        del sys.modules[name]


def build(desk, *turns, saver=None):
    model = ScriptedModel(turns=list(turns))
    return desk.agent.build_agent(model, desk.tickets, saver or desk.saved.saver)


def close(ticket_id):
    return {"name": "close_ticket", "args": {"ticket_id": ticket_id, "resolution": "Mended"}}


def pay(amount):
    return {"name": "pay", "args": {"amount": amount}}


def delegating(desk, monkeypatch, fault, first=({"name": "delegate"},)):
    """An agent whose sub-agent pays 1 and then 2. The first payment is made, and then raises."""
    paid = []

    @tool("pay")
    def pay_out(amount: int) -> str:
        """Pay."""
        paid.append(amount)
        if len(paid) == 1:
            raise fault
        return "Paid."

    script = ScriptedModel(turns=[pay(1), pay(2), "Paid."])
    clerk = create_agent(script, [pay_out], middleware=[HumanInTheLoopMiddleware({"pay": True})])

    @tool
    def delegate() -> str:
        """Have the bills paid."""
        return clerk.invoke({"messages": "Pay."})["messages"][-1].text

    monkeypatch.setattr(desk.agent, "read_tools", lambda database: [delegate])
    return build(desk, list(first), {"name": "delegate"}, "Done."), paid


@pytest.mark.parametrize("fault", [ConnectionError, SystemExit], ids=["fails", "is killed"])
def test_a_sub_agents_approval_counts_once_and_the_next_is_taken(desk, monkeypatch, fault):
    agent, paid = delegating(desk, monkeypatch, fault)
    runner = desk.runs.Runner(agent, desk.saved, 60)

    def run(step):
        return list(runner.run(desk.sora, "1", step))[-1]["thread"]

    def click(approval):
        return run(lambda state: desk.runs.decisions(approval["id"], [True], state))

    first = run(lambda state: desk.runs.message("Pay.", "1", state))["approval"]
    with suppress(SystemExit):
        click(first)
    with pytest.raises(desk.store.Refused, match="not waiting"):
        click(first)
    assert paid == [1]
    click(run(lambda state: None)["approval"])  # a retry, and the pause that it comes to
    assert paid[-1] == 2


def test_the_chat_does_not_ask_again_about_a_call_that_has_begun(desk, monkeypatch, capsys):
    agent, _ = delegating(desk, monkeypatch, KeyboardInterrupt)
    monkeypatch.setattr("sys.stdin", io.StringIO("Pay.\ny\n"))
    with pytest.raises(KeyboardInterrupt):
        desk.chat.chat(agent, "1", desk.sora)
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    desk.chat.chat(agent, "1", desk.sora)
    assert re.findall(r"'amount': (\d)", capsys.readouterr().out) == ["1", "2"]


def mailing(desk, monkeypatch, fault):
    """A write to another system, which takes no key. The first is made, and then raises."""
    sent = []

    @tool
    def send_mail() -> str:
        """Send the mail."""
        time.sleep(0.3)  # until any pause beside it is saved
        sent.append("mail")
        if len(sent) == 1:
            raise fault
        return "Sent."

    monkeypatch.setattr(desk.agent, "write_tools", lambda database: [send_mail])
    return sent


def test_the_chat_runs_a_call_that_was_cut_short_again_only_if_told_to(desk, monkeypatch):
    sent = mailing(desk, monkeypatch, KeyboardInterrupt)
    agent = build(desk, {"name": "send_mail"}, "Done.")

    def talk(typed):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        desk.chat.chat(agent, "1", desk.sora)

    with pytest.raises(KeyboardInterrupt):
        talk("Send it.\ny\n")
    talk("")
    with pytest.raises(desk.store.Refused, match="--thread"):
        talk("n\n")
    assert len(sent) == 1
    talk("y\n")
    assert len(sent) == 2


@pytest.mark.parametrize("beside", ["delegate", "send_mail"])
def test_a_decision_does_not_rerun_a_killed_write_beside_its_pause(desk, monkeypatch, beside):
    sent = mailing(desk, monkeypatch, SystemExit)
    fault = SystemExit if beside == "delegate" else ConnectionError
    agent, paid = delegating(desk, monkeypatch, fault, [{"name": "delegate"}, {"name": beside}])
    runner = desk.runs.Runner(agent, desk.saved, 60)

    def run(step):
        return list(runner.run(desk.sora, "1", step))[-1]["thread"]

    def click(approval_id, yes):
        return run(lambda state: desk.runs.decisions(approval_id, [yes], state))

    first = run(lambda state: desk.runs.message("Go.", "1", state))["approval"]["id"]
    with pytest.raises(SystemExit):
        click(first, True)
    (other,) = {pause.id for pause in agent.get_state(THREAD).interrupts} - {first}
    with pytest.raises(desk.store.Refused, match="not waiting"):
        click(other, False)
    assert len(sent + paid) == 1
    assert run(lambda state: None)["approval"]["id"] == other  # a retry brings it back
    click(other, False)


@pytest.mark.parametrize("place", [0, 99], ids=["first", "last"])
def test_the_service_streams_no_request_of_a_middleware_or_a_tool(desk, monkeypatch, place):
    private = ScriptedModel(turns=["Suspicious."], repeat=True)

    @wrap_model_call
    def screen(request, handler):
        private.invoke("Is this fraud?")
        return handler(request)

    @tool
    def look_up() -> str:
        """Asks a model of its own."""
        return str(len(private.invoke("Is this fraud?").text))

    def with_screen(*args, middleware, **options):
        *listed, mark = middleware
        listed.insert(place, screen)
        return create_agent(*args, middleware=[*listed, mark], **options)

    monkeypatch.setattr(desk.agent, "create_agent", with_screen)
    monkeypatch.setattr(desk.agent, "read_tools", lambda database: [look_up])
    runner = desk.runs.Runner(build(desk, {"name": "look_up"}, "Hello."), desk.saved, 60)
    events = runner.run(desk.sora, "1", lambda state: desk.runs.message("Hi", "1", state))
    assert "".join(event.get("text", "") for event in events) == "Hello."


def test_a_chat_is_its_own_users(desk, monkeypatch):
    agent = build(desk, close(101), "Done.")

    def talk(session, typed):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        desk.chat.chat(agent, "main", session)

    for typed in ("Close 101.", "y"):
        talk(desk.sora, typed)
        with pytest.raises(desk.store.Refused, match="--thread"):
            talk(desk.tom, "y")
    assert desk.database.read(desk.tickets, "SELECT * FROM tickets WHERE resolution LIKE '%sora)'")


def test_two_users_at_once_with_ainvoke_each_sign_their_own_writes(desk):
    async def work(session, calls):
        agent = build(desk, " ", calls, "Done.", saver=InMemorySaver())
        await agent.ainvoke({"messages": "Close."}, THREAD, context=session)
        yes = Command(resume={"decisions": [{"type": "approve"}] * len(calls)})
        await agent.ainvoke(yes, THREAD, context=session)

    async def both():
        await asyncio.gather(
            work(desk.sora, [close(101), close(103)]), work(desk.tom, [close(104)])
        )

    asyncio.run(both())
    rows = desk.database.read(desk.tickets, "SELECT resolution FROM tickets WHERE id != 102")
    assert [row["resolution"].split()[-1] for row in rows] == ["sora)", "sora)", "tom)"]


def test_with_ainvoke_a_write_is_whole_and_made_once(desk):
    desk.database.write(desk.tickets, "CREATE TABLE payments (amount)")

    @tool("pay")
    def pay_out(amount: int) -> str:
        """Pay."""
        desk.database.write(desk.tickets, "INSERT INTO payments VALUES (?)", amount)
        if amount > 100:
            raise ToolException("Too much.")
        return "Paid."

    class Twice(desk.agent.AgentMiddleware):
        async def awrap_tool_call(self, request, handler):
            await handler(request)
            return await handler(request)

    pay_out.handle_tool_error = True
    layers = [Twice(), desk.guards.write_once(desk.tickets, [pay_out])]
    script = ScriptedModel(turns=[[pay(500), *map(pay, range(12))], "Done."])
    asyncio.run(create_agent(script, [pay_out], middleware=layers).ainvoke({"messages": "Pay."}))
    rows = desk.database.read(desk.tickets, "SELECT amount FROM payments ORDER BY amount")
    assert [row["amount"] for row in rows] == list(range(12))


def test_the_readmes_index_follows_the_folder(tmp_path):
    names = {}
    exec(code_cells("26")[0].source.replace("get_model(), get_embeddings()", "0, 0"), names)
    names["embeddings"] = DeterministicFakeEmbedding(size=8)
    cells = ("def read_parts", "def read_folder", "def sync(", "READERS = ")
    documents = pasted("26", *cells, passages=[], **names | {"FOLDER": tmp_path})
    readme = (STARTER_DIR / "README.md").read_text(encoding="utf-8")
    for block in re.findall(r"(?s)```python\n(.*?)```", readme):
        if "def current_store" in block:
            exec("from functools import lru_cache\nfrom threading import Lock", vars(documents))
            exec(block, vars(documents))

    def found():
        hits = documents.search(documents.current_store(), "Pay?", documents.mina)
        return [hit.page_content.split()[-1] for hit in hits]

    (note := tmp_path / "everyone/pay.md").parent.mkdir()
    for figure in ("900", "1,000"):
        note.write_text(f"# Pay\nThe bonus is {figure}", encoding="utf-8")
        assert found() == [figure]
    note.parent.rename(tmp_path / "managers")
    assert found() == []


def test_the_store_is_not_closed_under_a_save(desk):
    closer = threading.Thread(target=desk.saved.close)
    with desk.saved.saver.cursor():
        closer.start()
        closer.join(0.3)
        assert closer.is_alive()
    closer.join()
