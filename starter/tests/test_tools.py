import pytest
from langchain_core.tools import ToolException

from helpdesk.database import write
from helpdesk.tools import MAX_ROWS, read_tools, write_tools


@pytest.fixture
def call(database):
    tools = {tool.name: tool for tool in read_tools(database) + write_tools(database)}
    return lambda name, **args: tools[name].invoke(args)


def test_an_unknown_ticket_is_an_error(call):
    with pytest.raises(ToolException, match="no ticket 999"):
        call("close_ticket", ticket_id=999, resolution="Done")


def test_a_name_is_a_value_and_not_sql(call):
    assert "노트북" in call("find_tickets", customer="서연")
    assert "no tickets" in call("find_tickets", customer="' OR '1'='1")


def test_a_long_list_is_cut_and_says_so(call, database):
    for _ in range(MAX_ROWS):
        write(database, "INSERT INTO tickets (customer, problem) VALUES ('Joon', 'Again')")
    *rows, note = call("find_tickets", customer="joon").splitlines()
    assert len(rows) == MAX_ROWS and "more" in note


def test_closing_twice_changes_nothing(call):
    call("close_ticket", ticket_id=101, resolution="First")
    assert "already" in call("close_ticket", ticket_id=101, resolution="Second")
    assert call("get_ticket", ticket_id=101)["resolution"] == "First"
