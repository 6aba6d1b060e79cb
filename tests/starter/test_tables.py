"""The starter in a job with several tables: booking rooms."""

import sqlite3
import threading
import time
from importlib import import_module

import pytest
from langchain_core.tools import tool
from langgraph.types import Command

from tests.starter.test_reuse import THREAD, build, desk  # noqa: F401

TABLES = (
    "CREATE TABLE rooms (id INTEGER PRIMARY KEY, name TEXT)",
    "CREATE TABLE bookings (room INTEGER REFERENCES rooms ON DELETE CASCADE, name TEXT)",
    "INSERT INTO rooms VALUES (1, 'Oak')",
)


@pytest.fixture
def office(desk):  # noqa: F811
    for sql in TABLES:
        desk.database.write(desk.tickets, sql)
    desk.read = lambda *query: desk.database.read(desk.tickets, *query)
    desk.write = lambda *statement: desk.database.write(desk.tickets, *statement)
    return desk


def at_once(office, monkeypatch, some_tool):
    """The results of two approved calls in one reply."""
    monkeypatch.setattr(office.agent, "write_tools", lambda database: [some_tool])
    calls = [{"name": some_tool.name, "args": {"name": name}} for name in ("Bo", "Al")]
    agent = build(office, calls, "Done.")
    agent.invoke({"messages": "Go."}, THREAD)
    result = agent.invoke(Command(resume={"decisions": [{"type": "approve"}] * 2}), THREAD)
    return sorted(each.text for each in result["messages"] if each.type == "tool")


def test_a_room_that_was_seen_to_be_free_is_booked_once(office, monkeypatch):
    @tool
    def book(name: str) -> str:
        """Book the room."""
        if office.read("SELECT * FROM bookings"):
            return "Taken."
        time.sleep(0.3)
        office.write("INSERT INTO bookings VALUES (1, ?)", name)
        return "Booked."

    assert at_once(office, monkeypatch, book) == ["Booked.", "Taken."]


def test_writes_to_another_system_do_not_wait_for_each_other(office, monkeypatch):
    both = threading.Barrier(2, timeout=10)

    @tool
    def invite(name: str) -> str:
        """Send an invitation."""
        both.wait()
        return "Sent."

    assert at_once(office, monkeypatch, invite) == ["Sent.", "Sent."]


def test_a_booking_needs_its_room(office):
    with pytest.raises(sqlite3.IntegrityError):
        office.write("INSERT INTO bookings VALUES (99, 'Bo')")
    office.write("INSERT INTO bookings VALUES (1, 'Bo')")
    office.write("DELETE FROM rooms")
    assert not office.read("SELECT * FROM bookings")


def test_a_join_loses_no_column(office):
    office.write("INSERT INTO bookings VALUES (1, 'Bo')")
    sql = "SELECT bookings.name, rooms.name {} FROM bookings JOIN rooms ON id = room"
    with pytest.raises(ValueError, match="Two columns are called name"):
        office.read(sql.format(""))
    assert office.read(sql.format("AS place")) == [{"name": "Bo", "place": "Oak"}]


def test_a_case_compares_numbers_as_numbers(office):
    fits = import_module("helpdesk.cases").fits
    assert fits(12.0, 12) and fits(1, True) and not fits(12.5, 12) and not fits(0, True)
