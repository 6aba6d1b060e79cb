"""Lesson 28's own cells, used as a job would use them."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import TodoListMiddleware, dynamic_prompt

import utils
from checks.agent_probes import BlockModel
from tests.lessons.saved import pasted
from utils import ScriptedModel

CELLS = (
    *("def ask(", "def read_reviews(", "def work_on(", "def do_step(", "def load_skill("),
    *("class Staff", "def briefing(", "def delegate(", "def make_deep_agent(", "def make_job("),
)
COUNT = {"name": "check_stock", "args": {"product": "laptop"}}
DELEGATE = {"name": "delegate", "args": {"task": "Count the laptops."}}


@pytest.fixture
def lesson_with(monkeypatch):
    def build(model):
        monkeypatch.setattr(utils, "get_model", lambda: model)
        return pasted("28", *CELLS, plan=[], TodoListMiddleware=TodoListMiddleware)

    return build


def test_a_sub_agent_gets_only_the_task_and_returns_only_text(lesson_with):
    model = BlockModel(turns=[DELEGATE, COUNT, "There are 4.", "Four."])
    lesson = lesson_with(model)
    messages = lesson.ask(lesson.lead, "A secret.", lesson.Staff("Mina"))["messages"]
    assert [m.text for m in model.requests[1]] == [lesson.WORKER_PROMPT, "Count the laptops."]
    assert [m.content for m in messages if m.type == "tool"] == ["There are 4."]


def test_a_stuck_sub_agent_is_a_failure_and_no_report(lesson_with):
    lesson = lesson_with(ScriptedModel(turns=[DELEGATE, *[COUNT] * 4, "Sorry.", *[COUNT] * 4]))
    assert lesson.ask(lesson.lead, "Go.", lesson.Staff("Mina"))["messages"][2].status == "error"
    assert "not finished" in lesson.do_step({"content": "Count."})["report"]


def test_users_at_once_get_their_own_prompt_and_model(lesson_with):
    model = ScriptedModel(turns=["Hello."], repeat=True)
    lesson = lesson_with(model)
    lesson.larger.requests.clear()
    staff = [lesson.Staff(f"user-{n}", ["clerk", "manager"][n % 2]) for n in range(6)]
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(lambda who: lesson.ask(lesson.lead, who.name, who), staff))
    for answerer, users in ((model, staff[::2]), (lesson.larger, staff[1::2])):
        assert sorted(asked.text for _, asked in answerer.requests) == [u.name for u in users]
        assert all(asked.text in prompt.text for prompt, asked in answerer.requests)


def test_the_briefing_keeps_other_instructions_and_a_bare_dynamic_prompt_does_not(lesson_with):
    lesson, model = lesson_with(ScriptedModel(turns=[])), ScriptedModel(turns=["."], repeat=True)
    brief = dynamic_prompt(lambda request: "Be brief.")
    for layers in ([TodoListMiddleware(system_prompt="Plan."), lesson.briefing], [brief]):
        agent = create_agent(model, system_prompt="No refunds.", middleware=layers)
        lesson.ask(agent, "Hello.", lesson.Staff("Mina"))
    kept, replaced = (request[0].text for request in model.requests)
    assert all(words in kept for words in ("No refunds.", "Plan.", "Mina"))
    assert replaced == "Be brief."


def test_nothing_checks_a_tick_on_the_list():
    todos = [{"content": "Count the laptops", "status": "completed"}]
    model = ScriptedModel(turns=[{"name": "write_todos", "args": {"todos": todos}}, "Done."])
    agent = create_agent(model, middleware=[TodoListMiddleware()])
    assert agent.invoke({"messages": ["Go."]})["todos"] == todos


def test_the_deep_agent_has_one_sub_agent_and_stops_at_its_limit(lesson_with):
    lesson = lesson_with(ScriptedModel(turns=[]))
    call = {"name": "task", "args": {"subagent_type": "general-purpose", "description": "Go."}}
    lead, helper = ScriptedModel(turns=[call], repeat=True), ScriptedModel(turns=["."], repeat=True)
    agent = lesson.make_deep_agent(lead, create_agent(helper))
    agent.invoke({"messages": ["Go."]}, {"recursion_limit": 60})
    assert len(lead.requests) == len(helper.requests) == 8


def test_a_stuck_sub_agent_does_not_end_the_deep_agents_run(lesson_with):
    lesson = lesson_with(ScriptedModel(turns=[COUNT], repeat=True))
    call = {"name": "task", "args": {"subagent_type": "general-purpose", "description": "Go."}}
    agent = lesson.make_deep_agent(ScriptedModel(turns=[call, "Sorry."]), lesson.worker)
    assert agent.invoke({"messages": ["Go."]})["messages"][2].status == "error"


@pytest.mark.parametrize("steps", [0, 1, 30])
def test_a_job_of_any_length_does_each_step_once(lesson_with, steps):
    job = lesson_with(ScriptedModel(turns=[])).make_job(str)
    config = {"configurable": {"thread_id": "one"}, "recursion_limit": steps + 2}
    done = job.invoke({"plan": list(range(steps)), "done": []}, config)["done"]
    assert done == [str(n) for n in range(steps)]
