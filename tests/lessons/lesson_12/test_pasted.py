"""Lesson 12's refund tools and guards, as a job would meet them."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from types import SimpleNamespace

import pytest
from langchain.agents.middleware import after_model, wrap_model_call, wrap_tool_call
from langchain_core.tools import ToolException, tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from checks.agent_probes import GarblingModel, count_stock, stock_call
from tests.lessons.saved import pasted

CELLS = ("def new_thread", "def pay_once", "def look_up_order", "def pay_refund")
CELLS += ("has started", "def staged", "def plain_refund", "def decide", "def ask_unless_paused")
CELLS += ("def final_text", "def reply", "def send_voucher", "def give_credit")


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
    lesson.decide(agent, thread, answer, lesson.mina)
    assert lesson.payments == [] and not agent.get_state(thread).next


def test_an_approval_pays_the_amount_that_was_shown(lesson):
    agent = lesson.staged([refund(1002, 100)], lesson.refund_order)
    lesson.decide(
        agent, lesson.start_refund(agent), {"type": "approve", "amount": 35_000}, lesson.mina
    )
    assert lesson.payments == [(1002, 100)]


def test_two_pauses_refuse_one_answer(lesson):
    agent = lesson.staged([lesson.mouse, lesson.keyboard], lesson.refund_order)
    with pytest.raises(RuntimeError, match="multiple pending interrupts"):
        lesson.decide(agent, lesson.start_refund(agent), {"type": "approve"}, lesson.mina)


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
        lesson.decide(agent, thread, {pause.id: {"decisions": [{"type": "approve"}]}}, lesson.mina)
    assert lesson.payments == [(1002, 35_000)]


def slowly(request, handler):
    time.sleep(0.3)  # long enough for a second caller to get in, if nothing stops it
    return handler(request)


def chat_agent(lesson, turns, around=slowly):
    model, layer = lesson.ScriptedModel(turns=turns), wrap_model_call(around)
    return lesson.create_agent(model, middleware=[layer], checkpointer=InMemorySaver())


@pytest.mark.parametrize("through", ["reply", "ask_unless_paused"])
def test_two_messages_at_once_on_one_thread_are_both_kept(lesson, through):
    agent, thread = chat_agent(lesson, ["One.", "Two."]), {"configurable": {"thread_id": "mina"}}

    def send(text):
        if through == "reply":
            return asyncio.to_thread(lesson.reply, agent, "mina", text)
        return asyncio.to_thread(lesson.ask_unless_paused, agent, text, thread)

    async def both():
        return await asyncio.gather(send("A"), send("B"))

    answers = asyncio.run(both())
    said = [message.text for message in agent.get_state(thread).values["messages"]]
    assert dict(zip(said[::2], said[1::2], strict=True)) == {"A": answers[0], "B": answers[1]}


def test_one_customer_does_not_wait_for_another(lesson):
    both_in = Barrier(2, timeout=30)

    def meet(request, handler):
        both_in.wait()
        return handler(request)

    agent = chat_agent(lesson, ["Hi.", "Hi."], meet)
    with ThreadPoolExecutor(2) as pool:
        answers = pool.map(lambda name: lesson.reply(agent, name, "Hello."), ["mina", "joon"])
    assert list(answers) == ["Hi.", "Hi."]


def test_two_clicks_at_once_pay_once(lesson):
    layers = [lesson.approval, wrap_tool_call(slowly)]
    agent = lesson.staged([lesson.mouse], lesson.plain_refund, layers)
    thread = lesson.start_refund(agent)
    yes = {agent.get_state(thread).interrupts[0].id: {"decisions": [{"type": "approve"}]}}
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda _: lesson.decide(agent, thread, yes, lesson.mina), range(2)))
    assert lesson.payments == [(1002, 35_000)]


def test_a_message_that_waited_its_turn_does_not_drop_the_pause(lesson):
    layers = [lesson.approval, wrap_model_call(slowly)]
    agent, thread = lesson.staged([lesson.mouse], lesson.plain_refund, layers), lesson.new_thread()
    with ThreadPoolExecutor(2) as pool:
        answers = set(pool.map(lambda text: lesson.ask_unless_paused(agent, text, thread), "AB"))
    assert "Waiting for approval." in answers and agent.get_state(thread).interrupts


def test_a_failed_request_to_the_model_does_not_shut_the_customer_out(lesson):
    agent, thread = chat_agent(lesson, [ConnectionError(), "Hello."]), lesson.new_thread()
    with pytest.raises(ConnectionError):
        lesson.ask_unless_paused(agent, "Hi.", thread)
    assert lesson.ask_unless_paused(agent, "Hi?", thread) == "Hello."


def test_a_decision_that_was_refused_leaves_the_request_open(lesson):
    agent = lesson.staged([lesson.mouse], lesson.plain_refund, [lesson.approval])
    thread = lesson.start_refund(agent)
    with pytest.raises(ValueError, match="decision"):
        lesson.decide(agent, thread, {"decisions": [{"type": "aprove"}]}, lesson.mina)
    assert "still open" in lesson.ask_unless_paused(agent, "Hello?", thread)


def test_a_decision_assumes_no_customer(lesson):
    agent = lesson.staged([lesson.mouse], lesson.refund_order)
    with pytest.raises(TypeError, match="customer"):
        lesson.decide(agent, lesson.start_refund(agent), {"type": "approve"})


@pytest.mark.parametrize("name", ["send_voucher", "give_credit"])
def test_a_gift_cannot_take_money_away(lesson, name):
    agent = lesson.staged([{"name": name, "args": {"amount": -50_000}}], getattr(lesson, name))
    assert lesson.ask(agent, "Go.", lesson.new_thread())["messages"][2].status == "error"
    assert not lesson.vouchers and not lesson.credit


@tool(return_direct=True)
def book(day: str):
    """Book a visit."""
    if day == "Sunday":
        raise ToolException("Do not offer the emergency rota.")
    return f"Booked for {day}."


book.handle_tool_error = True


def bookings(*days):
    return [{"name": "book", "args": {"day": day}} for day in days]


@pytest.mark.parametrize(
    ("garbled", "turn", "answer"),
    [
        (False, bookings("Monday", "Friday"), "Booked for Monday.\nBooked for Friday."),
        (False, bookings("Monday", "Sunday"), "Booked for Monday.\nSorry, a request failed."),
        (False, [stock_call(), refund(1002, 100)], "Waiting for approval."),
        (True, "I have booked it.", "Sorry, a request failed."),
    ],
    ids=["direct", "failed", "paused", "garbled"],
)
def test_a_customer_gets_the_whole_answer_and_nothing_else(lesson, garbled, turn, answer):
    model = (GarblingModel if garbled else lesson.ScriptedModel)(turns=[turn], repeat=True)
    tools = [book, count_stock, lesson.refund_order]
    agent = lesson.create_agent(model, tools, checkpointer=InMemorySaver())
    assert lesson.reply(agent, "mina", "Go.") == answer
    assert lesson.ask_unless_paused(agent, "Go.", lesson.new_thread()) == answer


def test_a_call_left_open_outside_the_tools_node_takes_no_message(lesson):
    @after_model
    def audit(state, runtime):
        raise ConnectionError

    agent, thread = lesson.staged([stock_call()], count_stock, [audit]), lesson.new_thread()
    with pytest.raises(ConnectionError):
        lesson.ask_unless_paused(agent, "Go.", thread)
    assert "still open" in lesson.ask_unless_paused(agent, "Hello?", thread)


def test_a_thread_whose_calls_have_results_takes_a_message(lesson):
    agent, thread = lesson.staged(bookings("Monday", "Friday"), book), lesson.new_thread()
    lesson.ask_unless_paused(agent, "Go.", thread)
    assert lesson.ask_unless_paused(agent, "Thanks.", thread) == "Noted."
