"""Lesson 20's tracer, run from its own cells on what a real agent does."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import SummarizationMiddleware, ToolCallLimitMiddleware
from langchain.tools import ToolRuntime
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import RemoveMessage, ToolMessage
from langchain_core.retrievers import BaseRetriever
from langchain_core.tools import ToolException, tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode
from langgraph.types import Command, Overwrite, interrupt
from opentelemetry.sdk.trace import TracerProvider

from checks.agent_probes import GarblingModel, WatchedModel, count_stock, stock_call
from tests.lessons.saved import output_of, pasted, prose_of
from utils.exercises.registry import find_exercise

QUESTION = {"messages": [("user", "Go.")]}


@pytest.fixture(scope="module")
def lesson():
    marks = ("class ToolLog", "class SpanKeeper", "class Spans(", "def traced", "def hidden_fail")
    return pasted("20", "def unwrap", *marks, BaseCallbackHandler=BaseCallbackHandler)


def calling(each, **options):
    return create_agent(WatchedModel(turns=[{"name": each.name}, "Done."]), [each], **options)


def names(lesson, spans):
    return [span.name for _, span in lesson.walk(spans)]


def test_a_pause_is_no_failure(lesson):
    @tool
    def refund() -> str:
        """Pay, if a person agrees."""
        return interrupt("Pay?")

    agent = calling(refund, checkpointer=InMemorySaver())
    for inputs, result in [(QUESTION, "paused, or handed off"), (Command(resume="Paid"), "Paid")]:
        _, spans = lesson.traced(agent, inputs, {"configurable": {"thread_id": "1"}})
        assert all(span.status.is_ok and span.end_time for span in spans)
        assert [s.attributes["result"] for s in spans if s.name == "refund"] == [result]


def test_a_handled_error_is_a_hidden_failure_and_a_crash_keeps_its_spans(lesson):
    @tool
    def pay() -> str:
        """Pay."""
        raise ToolException("The bank is shut.")

    with pytest.raises(ToolException) as crash:
        lesson.traced(calling(pay), QUESTION)
    assert names(lesson, crash.value.spans)[-1] == "pay"
    pay.handle_tool_error = True
    assert lesson.hidden_failures(lesson.traced(calling(pay), QUESTION)[1]) == ["pay"]


def test_two_customers_at_once_get_a_trace_each(lesson):
    both = Barrier(2, timeout=60)

    @tool
    def who(runtime: ToolRuntime[str]) -> str:
        """Say who is signed in."""
        both.wait()
        return runtime.context

    def results(user):
        _, spans = lesson.traced(calling(who), QUESTION, context=user)
        return [span.attributes["result"] for span in spans if span.name == "who"]

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(results, ["mina", "joon"])) == [["mina"], ["joon"]]


def test_the_tree_is_whole_inside_a_servers_span_and_keeps_the_callers_handler(lesson):
    class Stock(BaseRetriever):
        def _get_relevant_documents(self, query):
            count_stock.invoke(query)
            return []

    @tool
    def search() -> list:
        """Search."""
        return Stock().invoke("mouse")

    other = lesson.Spans()
    with TracerProvider().get_tracer("web").start_as_current_span("request"):
        _, spans = lesson.traced(calling(search), QUESTION, {"callbacks": [other]})
    assert names(lesson, spans)[4:7] == ["search", "Stock", "count_stock"]
    assert names(lesson, other.spans) == names(lesson, spans)


def test_an_async_agent_with_a_providers_tool_is_traced(lesson):
    handler, model = lesson.Spans(), WatchedModel(turns=[stock_call(), "Done."])
    agent = create_agent(model, [count_stock, {"type": "web_search"}])
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, agent.ainvoke(QUESTION, {"callbacks": [handler]})).result()
    assert names(lesson, handler.spans).count("chat") == 2 and not handler.running


def test_only_the_context_pool_is_followed():
    root, child = output_of("20", "def price_twice").splitlines()
    assert "35000 won" in root and child.split()[:2] == ["find_price", "laptop"]
    assert re.search("plain `ThreadPoolExecutor`.*`ContextThreadPoolExecutor`", prose_of("20"))


def test_the_hints_match_spans_by_their_ids():
    """A span's whole context cannot go in a set, since its TraceState is unhashable."""
    assert all("span_id" in hint for hint in find_exercise("20.4").hints)


def test_a_sub_agent_is_traced_with_its_tools_own_config(lesson):
    @tool
    def delegate(runtime: ToolRuntime[None]) -> str:
        """Ask another agent."""
        inner = create_agent(WatchedModel(turns=["Seven."]))
        result, spans = lesson.traced(inner, QUESTION, runtime.config)
        return f"{result['messages'][-1].text} {bool(spans)}"

    assert lesson.traced(calling(delegate), QUESTION)[0]["messages"][2].text == "Seven. True"


def test_an_edited_question_runs_with_its_users_context():
    @tool
    def whoami(runtime: ToolRuntime[str]) -> str:
        """Name the user."""
        return runtime.context

    model = WatchedModel(turns=["Hello.", {"name": "whoami"}, "Done."])
    agent = create_agent(model, [whoami], checkpointer=InMemorySaver())
    agent.invoke(QUESTION, thread := {"configurable": {"thread_id": "1"}}, context="mina")
    pasted("20", "def edit_question").edit_question(agent, thread, "Who?", context="mina")
    assert agent.get_state(thread).values["messages"][-2].text == "mina"


def test_the_question_to_edit_is_one_that_is_still_in_the_thread():
    model, thread = WatchedModel(turns=["Yes."], repeat=True), {"configurable": {"thread_id": "1"}}
    agent = create_agent(model, checkpointer=InMemorySaver())
    agent.invoke({"messages": "First?"}, thread)
    withdrawn = agent.invoke({"messages": "Second?"}, thread)["messages"][2:]
    agent.update_state(thread, {"messages": [RemoveMessage(each.id) for each in withdrawn]})
    pasted("20", "def edit_question").edit_question(agent, thread, "Edited?")
    assert [each.text for each in model.requests[-1]] == ["Edited?"]


def test_an_edit_brings_back_nothing_that_was_withdrawn_or_masked():
    model, thread = WatchedModel(turns=["Yes."], repeat=True), {"configurable": {"thread_id": "1"}}
    agent = create_agent(model, checkpointer=InMemorySaver())
    for text in ("My PIN is 1234.", "My card is 4111.", "Third?"):
        pin, reply, *later = agent.invoke({"messages": text}, thread)["messages"]
    masked = later[0].model_copy(update={"content": "My card is ****."})
    changes = [RemoveMessage(pin.id), RemoveMessage(reply.id), masked]
    agent.update_state(thread, {"messages": changes})
    pasted("20", "def edit_question").edit_question(agent, thread, "Edited?")
    assert [each.text for each in model.requests[-1]] == ["My card is ****.", "Yes.", "Edited?"]


@pytest.mark.parametrize(
    ("days", "answer"),
    [(["Mon", "Tue"], "Mon is free.\nTue is free."), (["Mon", "Sun"], "Waiting for approval.")],
)
def test_an_edit_gives_the_whole_answer_or_tells_of_a_pause(days, answer):
    @tool(description="Find a free day.", return_direct=True)
    def find_day(day: str):
        return interrupt("May I?") if day == "Sun" else f"{day} is free."

    model = WatchedModel(turns=["Hello.", [{"name": "find_day", "args": {"day": d}} for d in days]])
    agent = create_agent(model, [find_day], checkpointer=InMemorySaver())
    agent.invoke(QUESTION, thread := {"configurable": {"thread_id": "1"}})
    assert pasted("20", "def edit_question").edit_question(agent, thread, "When?") == answer


def test_the_log_tells_a_handled_error_from_a_pause_and_a_success(lesson):
    @tool
    def pay() -> str:
        """Pay."""
        raise ToolException("The bank is shut.")

    pay.handle_tool_error = True
    ask = tool("ask", description="Ask.")(lambda: interrupt("Pay?"))
    log = lesson.ToolLog()
    model = WatchedModel(turns=[[{"name": "pay"}, {"name": "ask"}, stock_call()]])
    create_agent(model, [pay, ask, count_stock]).invoke(QUESTION, {"callbacks": [log]})
    assert dict(log.outcomes) == {"pay": "failed", "ask": "paused", "count_stock": "ok"}


@pytest.mark.parametrize(
    ("result", "kept"),
    [
        (["4", "12"], "4\n12"),
        ([{"type": "image", "base64": "AAAA", "mime_type": "image/png"}], "[image]"),
    ],
)
def test_the_parts_of_a_result_stay_apart(lesson, result, kept):
    _, spans = lesson.traced(calling(tool("look", description="Look.")(lambda: result)), QUESTION)
    assert [span.attributes["result"] for span in spans if span.name == "look"] == [kept]


@pytest.mark.parametrize("listed", [False, True])
@pytest.mark.parametrize(("status", "outcome"), [("error", "failed"), ("success", "ok")])
def test_a_result_inside_a_command_keeps_its_status(lesson, status, outcome, listed):
    @tool
    def book(runtime: ToolRuntime[None]):
        """Book a room, and pass on an earlier failure too, as a hand-off does."""
        earlier = ToolMessage("No car.", tool_call_id="earlier", status="error")
        result = ToolMessage("Room 4.", tool_call_id=runtime.tool_call_id, status=status)
        command = Command(update={"messages": [earlier, result]})
        return [command, Command()] if listed else command

    log = lesson.ToolLog()
    _, spans = lesson.traced(calling(book), QUESTION, {"callbacks": [log]})
    (span,) = [span for span in spans if span.name == "book"]
    assert log.outcomes == [("book", outcome)] and span.status.is_ok == (outcome == "ok")
    assert (span.status.description or span.attributes["result"]) == "Room 4."


def test_an_edit_keeps_a_summary_that_was_made_while_the_question_was_answered():
    writer = WatchedModel(turns=["Lives in Busan."])
    summarise = SummarizationMiddleware(writer, trigger=("messages", 7), keep=("messages", 3))
    model = WatchedModel(turns=["Noted.", "Yes.", stock_call(), "Four.", "Seven."])
    agent = create_agent(model, [count_stock], middleware=[summarise], checkpointer=InMemorySaver())
    thread = {"configurable": {"thread_id": "1"}}
    for text in ("I live in Busan.", "Are you open?", "Any laptops?"):
        agent.invoke({"messages": text}, thread)
    pasted("20", "def edit_question").edit_question(agent, thread, "Any mice?")
    sent = [each.text.splitlines()[-1] for each in model.requests[-1]]
    assert sent == ["Lives in Busan.", "Any mice?"]


def test_a_node_that_overwrites_the_messages_ends_its_span(lesson):
    graph = StateGraph(MessagesState).add_node("clear", lambda state: {"messages": Overwrite([])})
    _, spans = lesson.traced(graph.add_edge(START, "clear").compile(), QUESTION)
    assert len(spans) == 2 and all(span.end_time for span in spans)


def by_hand(model, tools):
    return with_node(model, ToolNode(tools))


def with_node(model, node):
    graph = StateGraph(MessagesState).add_node("tools", node)
    graph.add_node("model", lambda state: {"messages": model.invoke(state["messages"])})
    return graph.add_edge(START, "model").add_edge("model", "tools").compile()


@pytest.mark.parametrize("build", [create_agent, by_hand])
@pytest.mark.parametrize(
    ("name", "words"), [("refund", "not a valid tool"), ("count_stock", "Field required")]
)
def test_a_call_that_cannot_run_has_one_failed_span(lesson, build, name, words):
    calls = [stock_call(), {"name": name, "args": {"n": 1}}, stock_call()]
    _, spans = lesson.traced(build(WatchedModel(turns=[calls, "Done."]), [count_stock]), QUESTION)
    (failed,) = [span for span in spans if not span.status.is_ok]
    assert lesson.hidden_failures(spans) == [name] and all(span.end_time for span in spans)
    assert words in failed.status.description and failed.attributes["arguments"] == "{'n': 1}"
    assert [depth for depth, span in lesson.walk(spans) if span is failed] == [2]


def test_a_call_that_is_refused_fails_in_its_own_turn_and_in_no_later_one(lesson):
    model = WatchedModel(turns=[[stock_call()] * 2, "Done.", "Goodbye."])
    agent = create_agent(model, [count_stock], middleware=[ToolCallLimitMiddleware(run_limit=1)])
    result, spans = lesson.traced(agent, QUESTION)
    assert lesson.hidden_failures(spans) == ["count_stock"]
    _, spans = lesson.traced(agent, {"messages": [*result["messages"], "Thanks."]})
    assert lesson.hidden_failures(spans) == []


def test_a_garbled_call_fails_its_request(lesson):
    agent = create_agent(GarblingModel(turns=["Let me look."]), [count_stock])
    assert lesson.hidden_failures(lesson.traced(agent, QUESTION)[1]) == ["chat"]


@pytest.mark.parametrize("days", [[9], [9, 9], [0, 9], [9, 0, 2]])
def test_a_node_that_passes_only_the_arguments_has_one_span_for_each_failure(lesson, days):
    @tool
    def refund(days: int) -> str:
        """Refund."""
        if days > 7:
            raise ValueError("Too late.")
        return "Refunded."

    def result_of(call):
        with suppress(ValueError):
            if call["args"]["days"]:  # the node refuses 0 without running the tool
                return ToolMessage(refund.invoke(call["args"]), tool_call_id=call["id"])
        return ToolMessage("No.", tool_call_id=call["id"], status="error")

    def node(state):
        return {"messages": [result_of(call) for call in state["messages"][-1].tool_calls]}

    model = WatchedModel(turns=[[{"name": "refund", "args": {"days": n}} for n in days]])
    _, spans = lesson.traced(with_node(model, node), QUESTION)
    failed = [span.attributes["arguments"] for span in spans if not span.status.is_ok]
    assert sorted(failed) == sorted(str({"days": n}) for n in days if n != 2)
