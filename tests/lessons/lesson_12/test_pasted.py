"""Lesson 12's refund tools and guards, as a job would meet them."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from tests.lessons.saved import pasted

CELLS = ("def new_thread", "def pay_once", "def look_up_order", "def pay_refund")
CELLS += ("has started", "def staged", "def plain_refund", "def decide", "def ask_unless_paused")


@pytest.fixture
def lesson(tmp_path):
    names = {"InMemorySaver": InMemorySaver, "request": "Refund it."}
    names |= {"folder": SimpleNamespace(name=tmp_path)}
    set_up = pasted("12", "import toolcourse.ready", folder=None)
    session = pasted("12", "class Session")
    names |= vars(session) | {"mina": session.Session("mina"), "show": repr}
    return pasted("12", *CELLS, **vars(set_up) | names)


def refund(order_id, amount):
    return {"name": "refund_order", "args": {"order_id": order_id, "amount": amount}}


@pytest.mark.parametrize(
    ("call", "answer"),
    [
        (refund(1001, 1_000), {"type": "approve"}),
        (refund(1002, 35_001), {"type": "approve"}),
        (refund(1002, -5), {"type": "approve"}),
        (refund(1002, 35_000), {"type": "edit", "amount": 350_000}),
        (refund(1002, 35_000), {"type": "aprove"}),
    ],
)
def test_no_decision_pays_what_is_never_right(lesson, call, answer):
    agent = lesson.staged([call], lesson.refund_order)
    thread = lesson.start_refund(agent)
    lesson.decide(agent, thread, answer)
    assert lesson.payments == [] and not agent.get_state(thread).next


def test_an_approval_pays_the_amount_that_was_shown(lesson):
    agent = lesson.staged([refund(1002, 100)], lesson.refund_order)
    lesson.decide(agent, lesson.start_refund(agent), {"type": "approve", "amount": 35_000})
    assert lesson.payments == [(1002, 100)]


def test_two_pauses_refuse_one_answer(lesson):
    agent = lesson.staged([lesson.mouse, lesson.keyboard], lesson.refund_order)
    with pytest.raises(RuntimeError, match="multiple pending interrupts"):
        lesson.decide(agent, lesson.start_refund(agent), {"type": "approve"})


def test_context_is_gone_on_resuming_and_a_crashed_thread_takes_no_message(lesson):
    agent = lesson.staged([lesson.mouse], lesson.plain_refund, [lesson.approval])
    thread = lesson.start_refund(agent)
    with pytest.raises(AttributeError, match="NoneType"):
        agent.invoke(Command(resume={"decisions": [{"type": "approve"}]}), thread)
    assert "still open" in lesson.ask_unless_paused(agent, "Hello?", thread)


def test_payments_at_the_same_moment_agree_on_one_amount(lesson):
    with ThreadPoolExecutor(4) as pool:
        results = set(pool.map(lesson.pay_once, [1003] * 4, [1, 2, 3, 4]))
    ((paid,),) = lesson.run_sql("SELECT amount FROM refunds WHERE order_id = 1003")
    assert results == {f"Order 1003 has had its one refund, of {paid} won."}


def test_a_decision_resumes_as_the_threads_own_customer(lesson):
    agent = lesson.staged([lesson.mouse], lesson.plain_refund, [lesson.approval])
    thread, joon = lesson.new_thread(), lesson.Session("joon")
    assert lesson.ask_unless_paused(agent, "Go.", thread, context=joon) == "Waiting for approval."
    lesson.decide(agent, thread, {"decisions": [{"type": "approve"}]}, joon)
    assert lesson.payments == [] and not agent.get_state(thread).next


def test_a_double_click_does_not_approve_the_next_refund(lesson):
    script = lesson.ScriptedModel(turns=[refund(1002, 35_000), refund(1003, 120_000)])
    options = {"middleware": [lesson.approval], "checkpointer": InMemorySaver()}
    agent = lesson.create_agent(script, [lesson.plain_refund], **options)
    thread = lesson.start_refund(agent)
    (pause,) = agent.get_state(thread).interrupts
    for _ in range(2):
        lesson.decide(agent, thread, {pause.id: {"decisions": [{"type": "approve"}]}})
    assert lesson.payments == [(1002, 35_000)]
