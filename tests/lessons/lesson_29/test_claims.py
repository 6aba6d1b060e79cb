"""What lesson 29's prose says about its outputs, and its own cells under a job's conditions."""

import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from hashlib import sha256
from pathlib import Path
from threading import Barrier, BrokenBarrierError
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from filelock import FileLock
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain.tools import ToolRuntime, tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.types import interrupt

from tests.app.support import wait_until
from tests.lessons.saved import code_cells, output_of, pasted, prose_of
from utils import ScriptedModel

THREAD = {"configurable": {"thread_id": "1"}}


def test_an_answered_exchange_is_lost_and_then_refused():
    lost, locked = output_of("29", "def two_tabs"), output_of("29", "def send_alone")
    assert "Second tab: Noted." in lost and "First tab:  Noted." in lost and "Joon" not in lost
    assert "Second tab: Busy" in locked and "['Mina rang.', 'Noted.']" in locked


def test_the_lock_takes_any_id_and_is_let_go_after_an_error(tmp_path):
    names = {"Path": Path, "folder": SimpleNamespace(name=tmp_path), "two_tabs": lambda _: None}
    send_alone = pasted("29", "def send(", "def send_alone", **names).send_alone
    model = ScriptedModel(turns=[ConnectionError(), "Back."])
    agent = create_agent(model, checkpointer=InMemorySaver())
    with pytest.raises(ConnectionError):
        send_alone(agent, "팀/1: " * 100, "Hello")
    assert send_alone(agent, "팀/1: " * 100, "Hello") == "Back."


@pytest.mark.parametrize(
    ("asks", "answer"), [(False, "Booked Mon.\nBooked Tue."), (True, "Waiting for approval.")]
)
def test_the_route_gives_every_direct_result_and_tells_of_a_pause(asks, answer):
    @tool(return_direct=True)
    def book(day: str) -> str:
        """Book a day."""
        return f"Booked {day}."

    script = ScriptedModel(turns=[[{"name": "book", "args": {"day": d}} for d in ("Mon", "Tue")]])
    layers = [HumanInTheLoopMiddleware({"book": asks})]
    agent = create_agent(script, [book], middleware=layers, checkpointer=InMemorySaver())
    assert pasted("29", "def send(").send(agent, "1", "Go.") == answer


def test_the_answer_comes_in_pieces_and_then_done():
    output = output_of("29", "def new_thread")
    assert "' mouse'" in output and output.rstrip().endswith("'done']")


def test_anothers_thread_looks_like_none():
    own, nobody, theirs, none = (line[22:] for line in output_of("29", "a made-up id").splitlines())
    assert (own[:3], nobody[:3], theirs[:3]) == ("200", "401", "404") and theirs == none


def test_the_approval_outlives_a_restart_and_counts_once():
    assert output_of("29", "wish = ").startswith("waiting [{'name': 'close_ticket'")
    output = output_of("29", "restarted = ")
    assert "Click 1: 200" in output and "Click 2: 409" in output and "(closed by sora)" in output


def test_the_built_in_detector_misses_an_address_before_a_particle():
    output = output_of("29", "listener = ")
    assert "mina@" not in output and "joon@example.com으로" in output


def test_the_address_is_kept_from_the_model_the_checkpoints_and_the_log():
    first, scrubbed = output_of("29", "def ask_privately"), output_of("29", "def scrub")
    assert first.startswith("The address is in a checkpoint: True")
    assert scrubbed.startswith("The address is in a checkpoint: False")
    assert "mina@" not in first and "mouse" in first.split("Answer")[-1] and "mouse" in scrubbed
    assert "address [REDACTED_EMAIL]" in output_of("29", "class Scrubbed")


def test_a_second_worker_refuses_a_held_thread_and_then_carries_it_on():
    refusal, *_, last = output_of("29", "def open_store").splitlines()
    assert "in use" in refusal and last.startswith("B:") and "서연" in last


@pytest.fixture
def approve(tmp_path):
    names = {"FileLock": FileLock, "Path": Path, "sha256": sha256}
    return pasted("29", "def approve(", folder=SimpleNamespace(name=tmp_path), **names).approve


def test_two_clicks_at_once_pay_once_and_as_the_user(approve):
    paid, both_have_looked = [], Barrier(2)

    @tool
    def pay(runtime: ToolRuntime[str]) -> str:
        """Pay."""
        paid.append(runtime.context)
        return "Paid."

    def look(config):
        state = agent.get_state(config)
        with suppress(BrokenBarrierError):  # as it is, when one waits for the lock
            both_have_looked.wait(0.5)
        return state

    model, guard = ScriptedModel(turns=[{"name": "pay"}, "Done."]), {"pay": True}
    layers = [HumanInTheLoopMiddleware(guard)]
    agent = create_agent(model, [pay], middleware=layers, checkpointer=InMemorySaver())
    (pause,) = agent.invoke({"messages": "Go."}, {"thread_id": "1"})["__interrupt__"]
    racing = SimpleNamespace(get_state=look, invoke=agent.invoke, checkpointer=agent.checkpointer)
    with ThreadPoolExecutor(2) as pool:
        clicks = pool.map(lambda _: approve(racing, "1", pause.id, context="mina"), range(2))
    assert sorted(clicks) == [False, True] and paid == ["mina"]


@pytest.fixture(params=["in memory", "SQLite"])
def saver(request):
    with closing(sqlite3.connect(":memory:", check_same_thread=False)) as connection:
        yield SqliteSaver(connection) if request.param == "SQLite" else InMemorySaver()


def delegating(saver, tasks=1, keyed=False):
    """A paused agent whose sub-agents ask to pay 1 and 2. The first payment is made, and raises."""
    paid, keys = [], set()

    @tool
    def pay(amount: int, runtime: ToolRuntime) -> str:
        """Pay."""
        if keyed and runtime.execution_info.task_id in keys:  # the key that write_once uses
            return "Paid."
        keys.add(runtime.execution_info.task_id)
        paid.append(amount)
        if len(paid) == 1:
            raise ConnectionError
        return "Paid."

    calls = [{"name": "pay", "args": {"amount": amount}} for amount in (1, 2)]
    script = ScriptedModel(turns=[*calls, "Paid.", "Paid."])
    clerk = create_agent(script, [pay], middleware=[HumanInTheLoopMiddleware({"pay": True})])

    @tool
    def delegate() -> str:
        """Have the bills paid."""
        return clerk.invoke({"messages": "Pay."})["messages"][-1].text

    lead = ScriptedModel(turns=[[{"name": "delegate"}] * tasks, "Done."])
    agent = create_agent(lead, [delegate], checkpointer=saver)
    return agent, agent.invoke({"messages": "Go."}, THREAD)["__interrupt__"], paid


def test_a_second_click_does_not_run_a_sub_agents_failed_tool_again(approve, saver):
    agent, (first,), paid = delegating(saver)
    with pytest.raises(ConnectionError):
        approve(agent, "1", first.id)
    assert approve(agent, "1", first.id) is False and paid == [1]

    (later,) = agent.invoke(None, THREAD)["__interrupt__"]  # a retry, which does run it again
    assert [approve(agent, "1", pause.id) for pause in (first, later, later)] == [
        False,
        True,
        False,
    ]
    assert paid == [1, 1, 2]


@pytest.mark.parametrize(("keyed", "payments"), [(False, 2), (True, 1)])
def test_only_a_retry_reruns_a_failed_tool_and_then_a_key_stops_it(approve, saver, keyed, payments):
    agent, (one, other), paid = delegating(saver, tasks=2, keyed=keyed)
    with pytest.raises(ConnectionError):
        approve(agent, "1", one.id)
    assert approve(agent, "1", other.id) is False and len(paid) == 1
    agent.invoke(None, THREAD)
    assert len(paid) == payments
    assert approve(agent, "1", other.id) is True and set(paid) == {1, 2}


def test_an_approval_does_not_rerun_a_failed_tool_that_needed_none(approve, saver):
    sent = []

    @tool
    def act(asks: bool) -> str:
        """Ask for approval, or send a mail and fail."""
        if asks:
            return interrupt({"action_requests": [{}]})
        wait_until(lambda: agent.get_state(THREAD).interrupts)
        sent.append("mail")
        raise ConnectionError

    calls = [{"name": "act", "args": {"asks": each}} for each in (True, False)]
    agent = create_agent(ScriptedModel(turns=[calls]), [act], checkpointer=saver)
    with pytest.raises(ConnectionError):
        agent.invoke({"messages": "Go."}, THREAD)
    (pause,) = agent.get_state(THREAD).interrupts
    assert approve(agent, "1", pause.id) is False and sent == ["mail"]


def test_a_click_that_started_nothing_can_be_made_again(approve, saver):
    agent, (pause,), paid = delegating(saver)
    with patch.object(agent, "invoke", side_effect=TimeoutError), pytest.raises(TimeoutError):
        approve(agent, "1", pause.id)
    with pytest.raises(ConnectionError):
        approve(agent, "1", pause.id)
    assert paid == [1]


def test_a_message_is_not_put_between_a_waiting_call_and_its_result(tmp_path):
    names = {"Path": Path, "folder": SimpleNamespace(name=tmp_path), "two_tabs": lambda _: None}
    send_alone = pasted("29", "def send(", "def send_alone", **names).send_alone
    agent, pauses, _ = delegating(InMemorySaver())
    assert "waiting" in send_alone(agent, "1", "Hello?")
    assert list(agent.get_state(THREAD).interrupts) == pauses


def test_a_message_after_a_tool_raised_loses_no_result(tmp_path, saver):
    names = {"Path": Path, "folder": SimpleNamespace(name=tmp_path), "two_tabs": lambda _: None}
    send_alone = pasted("29", "def send(", "def send_alone", **names).send_alone
    faults = [ConnectionError()]

    @tool
    def act(step: str) -> str:
        """Pay, or send a mail, which fails once."""
        if step == "mail" and faults:
            raise faults.pop()
        return step

    calls = [{"name": "act", "args": {"step": step}} for step in ("pay", "mail")]
    model = ScriptedModel(turns=[calls, "Done.", "Hello."])
    agent = create_agent(model, [act], checkpointer=saver)
    with pytest.raises(ConnectionError):
        send_alone(agent, "1", "Go.")
    assert "cut short" in send_alone(agent, "1", "Hello?")
    agent.invoke(None, THREAD)
    assert send_alone(agent, "1", "Hello?") == "Hello."
    assert [m.text for m in model.requests[-1] if m.type == "tool"] == ["pay", "mail"]


def test_the_servers_own_log_is_scrubbed_when_set_up_as_the_prose_says():
    (scrubbed,) = (cell.source for cell in code_cells("29") if "class Scrubbed" in cell.source)
    program = f"""
import sys, uvicorn
def scrub(text): return text.replace("mina@", "")
{scrubbed}
logging.basicConfig(handlers=[handler])
uvicorn.Config("app", log_config=None)
logging.getLogger("uvicorn.error").error("In the server", exc_info=ValueError("mina@"))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, encoding="utf-8")
    assert "log_config=None" in prose_of("29")
    assert "In the server" in done.stdout and "mina@" not in done.stdout + done.stderr
