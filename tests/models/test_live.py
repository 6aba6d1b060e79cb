"""The real embedded model, on questions and tools that appear in no lesson."""

import asyncio
import json
import re
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Literal

import gguf
import openai
import psutil
import pytest
from jupyter_client.manager import start_new_kernel
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_classic.agents import AgentExecutor, create_tool_calling_agent
from langchain_core.exceptions import ContextOverflowError
from langchain_core.prompts import ChatPromptTemplate
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from langgraph.types import Command
from pydantic import BaseModel

from toolcourse.evaluate.conversations import wording
from utils import get_embeddings, get_model
from utils.models import recordings
from utils.models.answering import choose_answerer
from utils.models.embedded.catalogue import CHAT, CONTEXT_TOKENS
from utils.models.embedded.download import ensure_on_disk
from utils.models.embedded.keeper import CHAT_ENGINE
from utils.models.embedded.prompt import EXAMPLES
from utils.models.exchange import Listener
from utils.settings import RECORDINGS_DIR, CourseError

pytestmark = pytest.mark.live
QUESTION = "How many goats live on Birch farm?"


@tool
def count_goats(farm: str) -> int:
    """Count the goats on a farm."""
    return 4173 if "birch" in farm.lower() else 86


@tool
def get_farm(owner: str) -> str:
    """Get the name of the farm that a person owns."""
    return "Birch"


@pytest.fixture
def model(monkeypatch):
    monkeypatch.setenv("COURSE_MODEL", "local")
    return get_model()


def has_the_count(text):
    return "4173" in text.replace(",", "")


@pytest.mark.parametrize(
    ("question", "korean"),
    [
        ("How many goats are on the farm that Odile owns?", False),
        ("Odile이 가진 농장에는 염소가 몇 마리 있어요?", True),
    ],
)
def test_an_agent_chains_two_calls_and_answers_in_the_same_language(model, question, korean):
    agent = create_agent(model, [count_goats, get_farm])
    messages = agent.invoke({"messages": question}, {"recursion_limit": 10})["messages"]
    assert [m.name for m in messages if m.type == "tool"] == ["get_farm", "count_goats"]
    assert has_the_count(messages[-1].text)
    assert bool(re.search("[가-힣]", messages[-1].text)) == korean
    assert "get_farm" in messages[1].additional_kwargs["reasoning_content"]
    assert messages[-1].response_metadata["model_name"] == f"{CHAT.name} (live)"


@pytest.mark.parametrize(
    ("said", "given"),
    [("Sell my goat.", "Its tag is G-417."), ("제 염소를 팔아 주세요.", "G-417이에요.")],
)
def test_a_write_that_lacks_its_id_is_asked_about_and_then_made(model, said, given):
    sold = []

    @tool
    def sell_goat(tag: str) -> str:
        """Sell the goat that has this ear tag."""
        sold.append(tag)
        return "Sold."

    agent = create_agent(model, [sell_goat]).with_config(recursion_limit=6)
    asked, question = agent.invoke({"messages": said})["messages"]
    assert wording.asks(question.text) and not sold
    answer = agent.invoke({"messages": [asked, question, given]})["messages"][-1]
    assert sold == ["G-417"]
    assert {wording.language_of(m.text) for m in (question, answer)} == {wording.language_of(said)}


def test_the_examples_leave_6000_tokens(model):
    with CHAT_ENGINE.using(ensure_on_disk(CHAT), Listener()) as engine:
        assert CONTEXT_TOKENS - engine.resume(EXAMPLES, Listener()) >= 6000


def test_an_edited_payment_is_reported_as_it_ran(model):
    @tool
    def refund(order_id: int, amount: int) -> str:
        """Pay a refund for an order. The amount is in won."""
        return f"Refunded {amount:,} won for order {order_id}."

    review = HumanInTheLoopMiddleware({"refund": True})
    agent = create_agent(model, [refund], middleware=[review], checkpointer=InMemorySaver())
    thread = {"configurable": {"thread_id": "1"}}
    agent.invoke({"messages": "Refund 35,000 won for order 7."}, thread)
    edited = {"name": "refund", "args": {"order_id": 7, "amount": 20_000}}
    decisions = [{"type": "edit", "edited_action": edited}]
    answer = agent.invoke(Command(resume={"decisions": decisions}), thread)["messages"][-1].text
    assert "20000" in answer.replace(",", "")


def test_a_sample_of_the_recordings_is_what_the_model_does_today():
    """Processors round differently, so words may differ. The calls should not."""
    sample = [
        next(e for e in recordings.load(path) if e.response.get("tool_calls"))
        for number in ("00", "06", "10", "16")
        for path in RECORDINGS_DIR.glob(f"{number}_*.json")
    ]
    today = [choose_answerer(e.request, "local").answer(Listener()).tool_calls for e in sample]
    assert today == [e.response["tool_calls"] for e in sample] and len(sample) == 4


def test_agent_executor_async(model):
    prompt = ChatPromptTemplate([("human", "{input}"), ("placeholder", "{agent_scratchpad}")])
    agent = create_tool_calling_agent(model, [count_goats], prompt)
    executor = AgentExecutor(agent=agent, tools=[count_goats], max_iterations=3)
    assert has_the_count(asyncio.run(executor.ainvoke({"input": QUESTION}))["output"])


def test_a_hand_built_graph_streams_tokens(model):
    bound = model.bind_tools([count_goats])
    graph = StateGraph(MessagesState)
    graph.add_node("model", lambda state: {"messages": bound.invoke(state["messages"])})
    graph.add_node("tools", ToolNode([count_goats]))
    graph.add_edge(START, "model").add_edge("tools", "model")
    graph.add_conditional_edges("model", tools_condition)
    parts = graph.compile().stream(
        {"messages": QUESTION}, {"recursion_limit": 6}, stream_mode="messages", version="v2"
    )
    tokens = [p["data"][0].text for p in parts if p["data"][0].type == "AIMessageChunk"]
    assert len([token for token in tokens if token]) > 3
    assert has_the_count("".join(tokens))


def test_tool_choice_parallel_calls_and_legacy_functions(model):
    both = "Count the goats on Birch farm and on Alder farm."
    assert len(model.bind_tools([count_goats]).invoke(both).tool_calls) == 2
    assert (
        len(model.bind_tools([count_goats], parallel_tool_calls=False).invoke(both).tool_calls) == 1
    )
    assert not model.bind_tools([count_goats]).invoke("Thank you, goodbye!").tool_calls
    assert model.bind_tools([count_goats], tool_choice="any").invoke("Goodbye!").tool_calls
    functions = [model.bind_tools([count_goats]).kwargs["tools"][0]["function"]]
    legacy = model.invoke(QUESTION, functions=functions).additional_kwargs["function_call"]
    assert "birch" in json.loads(legacy["arguments"])["farm"].lower()


class Animal(BaseModel):
    kind: Literal["goat", "hen"]
    age: int
    name: str | None = None


class Herd(BaseModel):
    """The animals that are mentioned."""

    animals: list[Animal]


@pytest.mark.parametrize("method", ["json_schema", "function_calling"])
def test_nested_structured_output(model, method):
    herd = model.with_structured_output(Herd, method=method).invoke("A goat aged 3, a hen aged 2.")
    assert [(animal.kind, animal.age) for animal in herd.animals] == [("goat", 3), ("hen", 2)]


def test_stop_words_limits_and_usage(model):
    counting = "Continue with digits only, up to 9: 1, 2, 3,"
    stopped = model.invoke(counting, stop=["7"], max_tokens=40)
    assert "6" in stopped.text and "7" not in stopped.text
    cut = model.invoke(counting, max_tokens=3)
    assert cut.response_metadata["finish_reason"] == "length"
    assert cut.usage_metadata["output_tokens"] == 3 < cut.usage_metadata["input_tokens"]


def test_too_long_a_conversation_is_refused(model):
    with pytest.raises(ContextOverflowError, match=f"maximum context length is {CONTEXT_TOKENS}"):
        model.invoke("goat " * CONTEXT_TOKENS)


def test_concurrent_calls_get_their_own_answers(model):
    bound = model.bind_tools([count_goats])
    farms = ["Alder", "Birch", "Cedar", "Maple"]
    questions = [f"Count the goats on {farm} farm." for farm in farms]
    with ThreadPoolExecutor(2) as pool:
        threaded = pool.map(bound.invoke, questions[:2])
        awaited = asyncio.run(bound.abatch(questions[2:]))
    for farm, reply in zip(farms, [*threaded, *awaited], strict=True):
        assert farm in reply.tool_calls[0]["args"]["farm"]


def test_a_gguf_whose_template_omits_earlier_calls_says_so(monkeypatch):
    monkeypatch.setenv("COURSE_MODEL", f"local:{ensure_on_disk(CHAT)}")
    with pytest.raises(CourseError, match="does not support tools"):
        get_model().bind_tools([count_goats]).invoke(QUESTION)


def test_a_gguf_with_a_whole_template_calls_a_tool_and_reads_its_result(monkeypatch, tmp_path):
    """The embedded model's weights, in a file whose template is one that tool models use."""
    path = tmp_path / "other.gguf"
    template = Path(__file__).with_name("tool_template.jinja").read_bytes()
    try:
        shutil.copy(ensure_on_disk(CHAT), path)
        field = gguf.GGUFReader(path, "r+").fields["tokenizer.chat_template"]
        stored = field.parts[field.data[0]]
        stored[:] = list(template.rstrip().removesuffix(b"#}").ljust(len(stored) - 2) + b"#}")
        monkeypatch.setenv("COURSE_MODEL", "auto")
        monkeypatch.setenv("COURSE_LIVE_MODEL", f"local:{path}")
        agent = create_agent(get_model(max_tokens=80), [count_goats])
        messages = agent.invoke({"messages": QUESTION}, {"recursion_limit": 6})["messages"]
    finally:
        with suppress(OSError):  # Windows cannot remove a file that is in use
            path.unlink()
    assert [m.name for m in messages if m.type == "tool"] == ["count_goats"]
    assert has_the_count(messages[-1].text)


def test_embeddings_match_meaning_across_languages(model):
    goat, translated, other = get_embeddings().embed_documents(
        ["a goat", "염소 한 마리", "tax law"]
    )

    def similarity(vector):
        return sum(a * b for a, b in zip(goat, vector, strict=True))

    assert similarity(translated) > similarity(other) + 0.2
    with pytest.raises(openai.BadRequestError, match="at most 512 tokens"):
        get_embeddings().embed_query("goat " * 900)


def test_a_kernel_is_quiet_small_and_can_be_interrupted(model):
    ensure_on_disk(CHAT)
    manager, client = start_new_kernel()
    heard = []

    def run(code):
        reply = client.execute_interactive(code, output_hook=heard.append, timeout=120)
        return reply["content"]["status"]

    endless = "'Write a very long story. ' * 600"  # minutes of work, if it were not stopped
    try:
        setup = "from utils import get_model; from langchain.agents import create_agent\n"
        assert run(setup + "model = get_model(); reply = model.invoke('Hi', max_tokens=2)") == "ok"
        for code in (
            f"model.invoke({endless})",
            f"await model.ainvoke({endless})",
            f"list(create_agent(model).stream({{'messages': {endless}}}, stream_mode='messages'))",
        ):
            client.execute(code, stop_on_error=False)
            time.sleep(3)
            manager.interrupt_kernel()
            assert client.get_shell_msg(timeout=30)["content"]["status"] == "error"
            assert run("reply = model.invoke('Hi', max_tokens=2)") == "ok"
        assert not [message for message in heard if message["msg_type"] == "stream"]
        idle = "from utils.models.embedded import keeper; keeper.IDLE_SECONDS = 0"
        kernel = psutil.Process(manager.provisioner.pid)
        loaded = kernel.memory_info()
        assert run(f"{idle}\nwhile keeper.CHAT_ENGINE._turn.is_locked: pass") == "ok"
        if hasattr(loaded, "shared"):  # Linux tells the weights, which notebooks share, apart
            busy, resting = (each.rss - each.shared for each in (loaded, kernel.memory_info()))
            assert busy < 0.95e9
            assert resting < 0.21e9  # the model's working memory has been given back
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
