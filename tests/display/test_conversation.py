from dataclasses import dataclass

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.agents import AgentActionMessageLog
from langchain_core.messages import AIMessage, FunctionMessage, HumanMessage, ToolMessage
from langchain_core.prompts import ChatPromptTemplate
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Interrupt
from pydantic import BaseModel

from utils import ScriptedModel
from utils.display.dispatch import views_of


def lines(thing):
    """The plain form, with its padding taken out."""
    (view,) = views_of(thing)
    return [" ".join(line.split()) for line in view["text/plain"].splitlines()]


def said_by(model, text="", **fields):
    return AIMessage(text, response_metadata={"model_name": model}, **fields)


def call(call_id, product):
    return {"name": "count_stock", "args": {"product": product}, "id": call_id}


@tool
def count_stock(product: str) -> str:
    """Count the stock."""
    return f"{product}: 4\nin Seoul"


def test_a_run_shows_every_step_and_the_model_but_no_ids():
    agent = create_agent(ScriptedModel(turns=[call("id-7", "노트북"), "Four."]), [count_stock])
    (view,) = views_of(agent.invoke({"messages": [("system", "Be brief."), "How many?"]}))
    assert view["text/plain"] == (
        "System       Be brief.\n"
        "Question     How many?\n"
        'Tool call    count_stock(product="노트북")\n'
        "Tool result  노트북: 4\n"
        "             in Seoul\n"
        "Answer       Four.\n"
        "Model        scripted model"
    )
    assert "노트북: 4<br>in Seoul" in view["text/html"]
    assert "id-7" not in view["text/html"]


def test_parallel_results_are_paired_by_id_and_errors_are_marked():
    assert lines(
        [
            AIMessage("", tool_calls=[call("a", "mouse"), call("b", "piano")]),
            ToolMessage("No piano.", tool_call_id="b", status="error"),
            ToolMessage("37", tool_call_id="a"),
        ]
    )[2:] == ["Tool error 2 No piano.", "Tool result 1 37"]


def test_each_reply_names_its_model_when_they_differ():
    assert lines([said_by("m (recorded)", "Hi"), said_by("m (live)", "Bye")]) == [
        "Answer Hi",
        "[m (recorded)]",
        "Answer Bye",
        "[m (live)]",
    ]


class Quote(BaseModel):
    won: int


@dataclass
class PlainQuote:
    won: int


BLOCKS = [
    {"type": "thinking", "thinking": "Hmm.", "signature": "s"},
    {"type": "text", "text": "Let me look."},
    {"type": "tool_use", "id": "a", "name": "count_stock", "input": {"product": "mouse"}},
]
LEGACY = {"function_call": {"name": "f", "arguments": '{"a": 1}'}}


@pytest.mark.parametrize(
    ("thing", "expected"),
    [
        (("user", "Hi"), ["Question Hi"]),
        ({"role": "assistant", "content": "Hi"}, ["Answer Hi"]),
        ([{"role": "user", "content": "Hi"}, ("ai", "Yes?")], ["Question Hi", "Answer Yes?"]),
        (ChatPromptTemplate([("system", "{x}")]).invoke({"x": "Hi"}), ["System Hi"]),
        ([], ["Nothing to show."]),
        (AIMessage(" \n"), ["Answer (empty)"]),
        (AIMessage("", additional_kwargs={"refusal": "No."}), ["Answer No."]),
        (AIMessage("Hi", name="shop"), ["Answer (shop) Hi"]),
        (HumanMessage([{"type": "image", "base64": "AAAA"}]), ["Question [image]"]),
        (ToolMessage("4", tool_call_id="a", name="count"), ["Tool result (count) 4"]),
        (
            ToolMessage([{"type": "text", "text": "4", "id": "lc_1"}], tool_call_id="a"),
            ["Tool result 4"],
        ),
        (
            AIMessage(BLOCKS, tool_calls=[call("a", "mouse")]),
            [
                "Model says [thinking: Hmm.]",
                "Let me look.",
                'Tool call count_stock(product="mouse")',
            ],
        ),
        (
            AIMessage("", invalid_tool_calls=[{"name": "f", "args": '{"a":', "id": "a"}]),
            ['Invalid tool call f({"a":)'],
        ),
        (
            [AIMessage("", additional_kwargs=LEGACY), FunctionMessage("2", name="f")],
            ['Tool call f({"a": 1})', "Tool result 2"],
        ),
        ({"messages": [], "structured_response": Quote(won=5)}, ['Structured response {"won": 5}']),
        (
            {"messages": [], "structured_response": PlainQuote(5)},
            ['Structured response {"won": 5}'],
        ),
        ({"__interrupt__": [Interrupt({"ask": "환불?"}, id="x")]}, ['Paused {"ask": "환불?"}']),
        ({"input": "Hi", "output": "Hello"}, ["Question Hi", "Answer Hello"]),
        ({"output": [{"type": "text", "text": "Hello", "index": 0}]}, ["Answer Hello"]),
    ],
)
def test_other_shapes(thing, expected):
    assert lines(thing) == expected


def test_executor_result_with_history_and_steps():
    action = AgentActionMessageLog(
        tool="find", tool_input={"query": "mouse"}, log="", message_log=[said_by("m")]
    )
    result = {
        "input": "Price?",
        "chat_history": [("user", "Hi")],
        "intermediate_steps": [(action, [{"won": 35000}])],
        "output": "35,000 won.",
    }
    assert lines(result) == [
        "Question Hi",
        "Question Price?",
        'Tool call find(query="mouse")',
        'Tool result [{"won": 35000}]',
        "Answer 35,000 won.",
        "Model m",
    ]


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_a_pause_shows_in_the_result_and_in_the_saved_state(version):
    review = HumanInTheLoopMiddleware({"count_stock": {"allowed_decisions": ["approve", "reject"]}})
    model = ScriptedModel(turns=[call("a", "mouse")])
    agent = create_agent(model, [count_stock], middleware=[review], checkpointer=InMemorySaver())
    thread = {"configurable": {"thread_id": "1"}}
    shown = lines(agent.invoke({"messages": ["How many?"]}, thread, version=version))
    assert 'Paused count_stock(product="mouse") waits for a decision: approve, reject' in shown
    assert lines(agent.get_state(thread)) == shown


def test_long_text_is_cut_and_says_so():
    assert lines(AIMessage("x" * 6000))[-1] == "[2,000 more characters]"
