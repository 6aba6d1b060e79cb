"""The whole agent, driven through the chat by a scripted model."""

import io

import pytest
from langgraph.checkpoint.sqlite import SqliteSaver

from helpdesk.agent import MAX_MODEL_CALLS, build_agent
from helpdesk.chat import chat
from helpdesk.tools import Session
from tests.scripted import ScriptedModel
from tests.subject import LOOK, close, is_open


@pytest.fixture
def talk(database, tmp_path, monkeypatch):
    """Each call is one run of the program. It returns what the model was sent."""

    def run(typed, turns):
        model = ScriptedModel(turns=turns)
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(typed)))
        with SqliteSaver.from_conn_string(str(tmp_path / "threads.sqlite")) as saver:
            chat(build_agent(model, database, saver), "test", Session("sora"))
        return model.requests

    return run


def test_a_result_reaches_the_model_and_is_remembered(talk):
    talk(["Ticket 101?"], [LOOK, "Done."])
    (request,) = talk(["Whose is it?"], ["Done."])
    assert "Mina" in request[-3].text


def test_a_write_waits_for_approval_even_over_a_restart(talk, database):
    talk(["Close 101."], [close(101), "Done."])
    assert is_open(database, 101), "the ticket was closed before anyone approved"
    talk(["Hello?", "y"], ["Done."])
    assert not is_open(database, 101)


def test_each_write_gets_its_own_decision(talk, database):
    talk(["Close both.", "n", "y"], [[close(101), close(103)], "Done."])
    assert is_open(database, 101) and not is_open(database, 103)


def test_a_turn_that_was_cut_short_is_finished(talk):
    with pytest.raises(KeyboardInterrupt):
        talk(["Ticket 101?"], [LOOK, KeyboardInterrupt()])
    (request,) = talk([], ["Done."])
    assert "mouse" in request[-1].text


def test_a_loop_is_stopped(talk):
    assert len(talk(["Ticket 101?"], [LOOK] * 50)) == MAX_MODEL_CALLS


def test_a_crash_in_a_tool_is_reported_without_its_details(talk, database):
    database.unlink()
    result = talk(["Ticket 101?"], [LOOK, "Sorry."])[-1][-1]
    assert result.status == "error" and "database" not in result.text
    assert "The tool failed" in result.text  # a call to an unknown tool is an error too
