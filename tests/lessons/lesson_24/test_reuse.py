"""Lesson 24's own cells, used as a job would use them."""

import asyncio
import runpy
import subprocess
import sys

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from tests.lessons.saved import code_cells, pasted
from toolcourse.starter_files import STARTER_DIR
from utils import ScriptedModel

CELLS = ("def make_counter", "    ToolErrorMiddleware,\n", "def my_agent")
APPROVE = Command(resume={"decisions": [{"type": "approve"}]})


@pytest.fixture
def lesson():
    project = runpy.run_path(str(STARTER_DIR / "helpdesk" / "database.py"))
    names = {name: project[name] for name in ("create_sample", "fold", "read", "write")}
    return pasted("24", *CELLS, explain=lambda error, request: str(error), **names)


async def borrow(lesson, database, member, title="Emma"):
    call = {"name": "lend_book", "args": {"title": title, "member": member}}
    agent = lesson.my_agent(ScriptedModel(turns=[call, "Done."]), database, InMemorySaver())
    await agent.ainvoke({"messages": "Lend it."}, {"thread_id": member})
    return (await agent.ainvoke(APPROVE, {"thread_id": member}))["messages"][2].text


def test_a_name_is_counted_whatever_its_capitals(lesson, tmp_path):
    counter = lesson.make_counter(lesson.create_sample(tmp_path / "tickets.sqlite"))
    assert [counter.invoke(name) for name in ("Mina", "mina", "서연", "Joon")] == [2, 2, 1, 0]


def test_one_of_two_members_gets_the_book_and_a_rerun_tells_each_the_same(lesson, tmp_path):
    lesson.my_sample(database := tmp_path / "books.sqlite")

    async def both():
        return await asyncio.gather(*(borrow(lesson, database, name) for name in ("Bo", "Al")))

    told = asyncio.run(both())
    assert told.count("Lent.") == 1 and asyncio.run(both()) == told


def test_capitals_are_ignored_in_any_alphabet(lesson, tmp_path):
    database = lesson.create_sample(tmp_path / "tickets.sqlite")
    for number, name in [(101, "Émile"), (103, "ÉMILE"), (104, "Ольга")]:
        lesson.write(database, "UPDATE tickets SET customer = ? WHERE id = ?", name, number)
    counter = lesson.make_counter(database)
    assert [counter.invoke(name) for name in ("émile", "Émile", "ольга", "Emil")] == [2, 2, 1, 0]


def test_a_book_is_lent_and_found_whatever_its_capitals(lesson, tmp_path):
    lesson.my_sample(database := tmp_path / "books.sqlite")
    assert "no book called 'Em'" in asyncio.run(borrow(lesson, database, "Bo", "Em"))
    assert asyncio.run(borrow(lesson, database, "Bo", "emma")) == "Lent."
    model = ScriptedModel(turns=[{"name": "find_book", "args": {"title": "EMMA"}}, "Done."])
    assert (
        "Bo" in lesson.my_agent(model, database, None).invoke({"messages": "?"})["messages"][2].text
    )


@pytest.mark.parametrize("obeys", [True, False])
def test_the_rejection_test_can_fail_on_the_projects_own_agent(tmp_path, obeys):
    (cell,) = (cell.source for cell in code_cells("24") if "def test_rejection" in cell.source)
    program = f"""
from pathlib import Path
from helpdesk.agent import build_agent
from helpdesk.database import create_sample, read
from langgraph.checkpoint.memory import InMemorySaver
from tests.scripted import ScriptedModel
{cell}
if not {obeys}:
    yes = {APPROVE!r}
    Command = lambda resume: yes
thread, database = dict(configurable=dict(thread_id="1")), create_sample(Path(input()))
test_rejection(
    lambda model: build_agent(model, database, InMemorySaver()),
    lambda number: read(database, "SELECT * FROM tickets WHERE id = ?", number)[0]["status"],
)
"""
    options = {"cwd": STARTER_DIR, "input": str(tmp_path / "tickets.sqlite"), "encoding": "utf-8"}
    done = subprocess.run([sys.executable, "-B", "-c", program], capture_output=True, **options)
    assert done.stderr.splitlines()[-1:] == ([] if obeys else ["AssertionError"])
