"""Lesson 28's own cells, used as a job would use them."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware, TodoListMiddleware, dynamic_prompt
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.tools import ToolException, tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

import utils
from checks.agent_probes import BlockModel, GarblingModel
from tests.lessons.saved import pasted
from utils import ScriptedModel

CELLS = (
    *("def ask(", "def read_reviews(", "def work_on(", "def do_step(", "def load_skill("),
    *("class Staff", "def briefing(", "def research(", "def make_deep_agent(", "def make_job("),
    "def skill_file(",
)
COUNT = {"name": "check_stock", "args": {"product": "laptop"}}
RESEARCH = {"name": "research", "args": {"task": "Count the laptops."}}
TASK = {"name": "task", "args": {"subagent_type": "general-purpose", "description": "Go."}}


@pytest.fixture
def lesson_with(monkeypatch):
    def build(model):
        monkeypatch.setattr(utils, "get_model", lambda: model)
        return pasted("28", *CELLS, plan=[], TodoListMiddleware=TodoListMiddleware)

    return build


def test_a_sub_agent_gets_only_the_task_and_returns_only_text(lesson_with):
    model = BlockModel(turns=[RESEARCH, COUNT, "There are 4.", "Four."])
    lesson = lesson_with(model)
    messages = lesson.ask(lesson.lead, "A secret.", lesson.Staff("Mina"))["messages"]
    assert [m.text for m in model.requests[1]] == [lesson.WORKER_PROMPT, "Count the laptops."]
    assert [m.content for m in messages if m.type == "tool"] == ["There are 4."]


def test_a_stuck_sub_agent_is_a_failure_and_no_report(lesson_with):
    lesson = lesson_with(ScriptedModel(turns=[RESEARCH, *[COUNT] * 4, "Sorry.", *[COUNT] * 4]))
    assert lesson.ask(lesson.lead, "Go.", lesson.Staff("Mina"))["messages"][2].status == "error"
    assert lesson.do_step({"content": "Count"})["report"].startswith("FAILED: Count.")


def test_an_empty_report_is_a_failure(lesson_with):
    lesson = lesson_with(ScriptedModel(turns=[RESEARCH, " ", "Sorry."]))
    assert lesson.ask(lesson.lead, "Go.", lesson.Staff("Mina"))["messages"][2].status == "error"


def test_parallel_tasks_on_a_saved_thread_each_start_from_nothing(lesson_with):
    class Echo(ScriptedModel):
        def _generate(self, messages, *args, **kwargs):
            seen = "+".join(message.text for message in messages[1:])
            return ChatResult(generations=[ChatGeneration(message=AIMessage(seen))])

    lesson = lesson_with(Echo(turns=[]))
    a, b, c = ({"name": "research", "args": {"task": task}} for task in "abc")
    lead = ScriptedModel(turns=[[a, b], "Done.", c, "Done."])
    agent = create_agent(lead, [lesson.research], checkpointer=InMemorySaver())
    for _ in range(2):
        thread = {"configurable": {"thread_id": "one"}}
        result = agent.invoke({"messages": ["Go."]}, thread, context=lesson.Staff("Mina"))
    assert [m.text for m in result["messages"] if m.type == "tool"] == ["a", "b", "c"]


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
    lead, helper = ScriptedModel(turns=[TASK], repeat=True), ScriptedModel(turns=["."], repeat=True)
    agent = lesson.make_deep_agent(lead, create_agent(helper))
    agent.invoke({"messages": ["Go."]}, {"recursion_limit": 60})
    assert len(lead.requests) == len(helper.requests) == 8


def test_a_skill_of_ones_own_reaches_the_deep_agents_menu(lesson_with):
    lesson, lead = lesson_with(ScriptedModel(turns=[])), ScriptedModel(turns=["."])
    skill = {"description": '환불: what to do with a "return"', "steps": "Use form R-2."}
    files = {"/skills/returns/SKILL.md": lesson.skill_file("returns", skill)}
    lesson.make_deep_agent(lead, lesson.worker).invoke({"messages": ["Go."], "files": files})
    prompt = lead.requests[0][0].text
    assert skill["description"] in prompt and "R-2" not in prompt


def test_a_stuck_sub_agent_does_not_end_the_deep_agents_run(lesson_with):
    lesson = lesson_with(ScriptedModel(turns=[COUNT], repeat=True))
    agent = lesson.make_deep_agent(ScriptedModel(turns=[TASK, "Sorry."]), lesson.worker)
    assert agent.invoke({"messages": ["Go."]})["messages"][2].status == "error"


@pytest.mark.parametrize("steps", [0, 1, 30])
def test_a_job_of_any_length_does_each_step_once(lesson_with, steps):
    job = lesson_with(ScriptedModel(turns=[])).make_job(str)
    config = {"configurable": {"thread_id": "one"}, "recursion_limit": steps + 2}
    done = job.invoke({"plan": list(range(steps)), "done": []}, config)["done"]
    assert done == [str(n) for n in range(steps)]


def test_a_paused_workers_words_are_no_report(lesson_with):
    lesson = lesson_with(ScriptedModel(turns=[]))

    class Saying(ScriptedModel):
        def _generate(self, *args, **kwargs):
            reply = AIMessage("Counting now.", tool_calls=[COUNT | {"id": "1"}])
            return ChatResult(generations=[ChatGeneration(message=reply)])

    pause = HumanInTheLoopMiddleware({"check_stock": True})
    lesson.worker = create_agent(Saying(turns=[]), [lesson.check_stock], middleware=[pause])
    assert lesson.do_step({"content": "Count"})["report"].startswith("FAILED")


def test_a_reply_with_a_garbled_call_is_no_report(lesson_with):
    lesson = lesson_with(GarblingModel(turns=["I will count them now."]))
    with pytest.raises(lesson.ToolException, match="no report"):
        lesson.work_on("Count the laptops.")


@pytest.mark.parametrize(
    "helper",
    [ScriptedModel(turns=[COUNT, " "]), GarblingModel(turns=["I will count them now."])],
    ids=["empty", "garbled"],
)
def test_the_deep_agent_takes_no_such_reply_for_a_report_either(lesson_with, helper):
    lesson = lesson_with(helper)
    agent = lesson.make_deep_agent(ScriptedModel(turns=[TASK, "Sorry."]), lesson.worker)
    result = agent.invoke({"messages": ["Go."]})["messages"][2]
    assert result.status == "error" and "no report" in result.text


def test_the_deep_agents_helper_can_pause_and_run_with_ainvoke(lesson_with):
    lesson = lesson_with(ScriptedModel(turns=[COUNT, "There are 4."]))
    pause = HumanInTheLoopMiddleware({"check_stock": True})
    helper = create_agent(lesson.model, [lesson.check_stock], middleware=[pause])
    agent = lesson.make_deep_agent(ScriptedModel(turns=[TASK, "Four."]), helper)
    agent, thread = agent.copy({"checkpointer": InMemorySaver()}), {"thread_id": "1"}
    assert "__interrupt__" in asyncio.run(agent.ainvoke({"messages": ["Go."]}, thread))
    yes = Command(resume={"decisions": [{"type": "approve"}]})
    assert asyncio.run(agent.ainvoke(yes, thread))["messages"][2].text == "There are 4."


@pytest.mark.parametrize(
    ("field", "ending", "is_whole"),
    [
        ("normalized_finish_reason", "length", False),
        ("normalized_finish_reason", "context_exceeded", False),
        ("normalized_finish_reason", "content_filter", False),
        ("normalized_finish_reason", "other", True),
        ("done_reason", "length", False),
        ("done_reason", "stop", True),
    ],
)
def test_a_reply_that_was_cut_short_is_no_report(lesson_with, field, ending, is_whole):
    class CutShort(ScriptedModel):
        def _generate(self, *args, **kwargs):
            reply = AIMessage("We have 1", response_metadata={field: ending})
            return ChatResult(generations=[ChatGeneration(message=reply)])

    lesson = lesson_with(CutShort(turns=[]))
    report = lesson.do_step({"content": "Count the mice"})["report"]
    assert report.startswith("We have 1" if is_whole else "FAILED")


def test_the_menu_names_no_skill_of_another_role(lesson_with):
    lesson = lesson_with(ScriptedModel(turns=["Hello."]))
    lesson.SKILLS["lay-offs"] = {"description": "Closing Busan", "steps": "", "roles": ["manager"]}
    for role in ("clerk", "manager"):
        lesson.ask(lesson.lead, "Hello.", lesson.Staff("Bo", role))
    clerks, managers = (each.requests[-1][0].text for each in (lesson.model, lesson.larger))
    assert "customs" in clerks and "lay-offs" not in clerks and "Busan" not in clerks
    assert "customs" in managers and "lay-offs: Closing Busan" in managers


@pytest.mark.parametrize(("days", "report"), [("MT", "Open M.\nOpen T."), ("MS", "no report")])
def test_direct_results_are_the_report_unless_one_failed(lesson_with, days, report):
    @tool(return_direct=True)
    def hours(day: str) -> str:
        """Get the opening hours."""
        if day == "S":
            raise ToolException("Unknown day.")
        return f"Open {day}."

    hours.handle_tool_error = True
    calls = [{"name": "hours", "args": {"day": day}} for day in days]
    lesson = lesson_with(ScriptedModel(turns=["Unused."]))
    lesson.worker = create_agent(ScriptedModel(turns=[calls], repeat=True), [hours])
    deep = lesson.make_deep_agent(ScriptedModel(turns=[TASK, "Done."]), lesson.worker)
    assert report in deep.invoke({"messages": "Go."})["messages"][2].text
    assert report in lesson.do_step({"content": "Go."})["report"]
