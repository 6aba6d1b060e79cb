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


@pytest.mark.parametrize(
    ("stored", "asked", "line"),
    [
        ("O’Brien", "o'brien", "105 (open): Slow"),
        ("Émile", "Emile", "105 (open, customer Émile): Slow"),
        ("Jose", "José", "105 (open, customer Jose): Slow"),
        ("İpek Yılmaz", "ipek  YILMAZ", "105 (open, customer İpek Yılmaz): Slow"),
        ("Søren", "Soren", "105 (open, customer Søren): Slow"),
        ("Min-jun", "Minjun", "105 (open, customer Min-jun): Slow"),
        ("김 민수", "김민수", "105 (open, customer 김 민수): Slow"),
    ],
)
def test_another_spelling_is_found_and_shown(stored, asked, line, call, database):
    write(database, "INSERT INTO tickets (customer, problem) VALUES (?, 'Slow')", stored)
    assert call("find_tickets", customer=asked) == line


@pytest.mark.parametrize(("stored", "asked"), [("민준", "민주"), ("ゴウ", "コウ"), ("रमा", "राम")])
def test_another_name_is_not_found(stored, asked, call, database):
    write(database, "INSERT INTO tickets (customer, problem) VALUES (?, 'Slow')", stored)
    assert "no tickets" in call("find_tickets", customer=asked)


def test_a_long_list_is_cut_and_says_so(call, database):
    for _ in range(MAX_ROWS):
        write(database, "INSERT INTO tickets (customer, problem) VALUES ('Joon', 'Again')")
    *rows, note = call("find_tickets", customer="joon").splitlines()
    assert len(rows) == MAX_ROWS and "more" in note


def only_ticket(database, status, resolution):
    """Ticket 7, in a table that takes any status."""
    write(database, "DROP TABLE tickets")
    write(database, "CREATE TABLE tickets (id, customer, problem, status, resolution)")
    write(database, "INSERT INTO tickets VALUES (7, 'Mina', 'Slow', ?, ?)", status, resolution)


@pytest.mark.parametrize("blank", [None, ""])
@pytest.mark.parametrize("status", ["open", "Open", "pending", "처리 중", None])
def test_a_ticket_is_closed_once_and_signed(status, blank, call, database):
    only_ticket(database, status, blank)
    assert call("close_ticket", ticket_id=7, resolution="First") == "Closed ticket 7."
    assert "already" in call("close_ticket", ticket_id=7, resolution="Second")
    assert call("get_ticket", ticket_id=7)["resolution"] == "First (closed by sora)"


@pytest.mark.parametrize(
    ("status", "earlier"),
    [("resolved", "Old"), ("종료", "Old"), (None, "Old"), ("closed ", "Old"), (" Closed", None)],
)
def test_a_finished_ticket_is_left_as_it_is(status, earlier, call, database):
    only_ticket(database, status, earlier)
    before = call("get_ticket", ticket_id=7)
    said = call("close_ticket", ticket_id=7, resolution="New")
    assert repr(status) in said and "Nothing was changed" in said
    assert call("get_ticket", ticket_id=7) == before


@pytest.mark.parametrize("status", ["Open", "pending"])
def test_a_reopened_ticket_keeps_its_earlier_resolution(status, call, database):
    only_ticket(database, status, "Old")
    assert call("close_ticket", ticket_id=7, resolution="New") == "Closed ticket 7."
    assert call("get_ticket", ticket_id=7)["resolution"] == "Old / New (closed by sora)"
