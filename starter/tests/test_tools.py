import unicodedata

import pytest
from langchain.tools import ToolRuntime
from langchain_core.tools import ToolException

from helpdesk.database import write
from helpdesk.tools import MAX_ROWS, Session, read_tools, write_tools


@pytest.fixture
def call(database):
    tools = {tool.name: tool for tool in read_tools(database) + write_tools(database)}
    runtime = ToolRuntime({}, Session("sora"), {}, print, "call_1", None)
    return lambda name, **args: tools[name].invoke(args | {"runtime": runtime})


def test_an_unknown_ticket_is_an_error(call):
    with pytest.raises(ToolException, match="no ticket 999"):
        call("close_ticket", ticket_id=999, resolution="Done")


def test_a_name_is_a_value_and_not_sql(call):
    assert "노트북" in call("find_tickets", customer="서연")
    assert "no tickets" in call("find_tickets", customer="' OR '1'='1")


def test_a_name_is_found_in_any_case_and_form(call, database):
    for name in ("Émile", unicodedata.normalize("NFD", "ÉMILE")):
        write(database, "INSERT INTO tickets (customer, problem) VALUES (?, 'Slow')", name)
    assert call("find_tickets", customer="émile").count("Slow") == 2


def test_a_long_list_is_cut_and_says_so(call, database):
    for _ in range(MAX_ROWS):
        write(database, "INSERT INTO tickets (customer, problem) VALUES ('Joon', 'Again')")
    *rows, note = call("find_tickets", customer="joon").splitlines()
    assert len(rows) == MAX_ROWS and "more" in note


@pytest.mark.parametrize("status", ["open", "Open", "pending", None])
def test_a_ticket_is_closed_once_and_signed(status, call, database):
    write(database, "DROP TABLE tickets")
    write(database, "CREATE TABLE tickets (id, customer, problem, status, resolution)")
    write(database, "INSERT INTO tickets VALUES (7, 'Mina', 'Slow', ?, NULL)", status)
    assert call("close_ticket", ticket_id=7, resolution="First") == "Closed ticket 7."
    assert "already" in call("close_ticket", ticket_id=7, resolution="Second")
    assert call("get_ticket", ticket_id=7)["resolution"] == "First (closed by sora)"
