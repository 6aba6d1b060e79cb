"""Lesson 23's middleware and tools, run from its own cells as a job would use them."""

import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import wrap_model_call
from langchain_core.messages import HumanMessage, ToolMessage, trim_messages
from langchain_core.messages.utils import count_tokens_approximately
from langgraph.store.memory import InMemoryStore
from langgraph.store.sqlite import SqliteStore
from langgraph.types import Command

from tests.lessons.saved import pasted
from utils import ScriptedModel

PRICES = "Part P-1: 100 won\n" * 500


@pytest.fixture
def lesson(tmp_path):
    marks = ("import toolcourse.ready", "def trim(", "def memories_of", "def save_once")
    return pasted(
        "23",
        *marks,
        "class Offload",
        "def search_file",
        folder=SimpleNamespace(name=tmp_path),
        quiz=lambda middleware: None,
        count_tokens=count_tokens_approximately,
        trim_messages=trim_messages,
        wrap_model_call=wrap_model_call,
    )


def result_of(lesson, user, each, arguments, store=None, is_async=False):
    model = ScriptedModel(turns=[{"name": each.name, "args": arguments}, "Done."])
    layers = [] if store else [lesson.offload]
    agent = create_agent(model, [each], middleware=layers, store=store)
    inputs, context = {"messages": [("user", "Go.")]}, lesson.Session(user)
    if is_async:
        with ThreadPoolExecutor(1) as pool:
            state = pool.submit(asyncio.run, agent.ainvoke(inputs, context=context)).result()
    else:
        state = agent.invoke(inputs, context=context)
    return state["messages"][2]


def download(lesson, content, user="mina", **options):
    fetch = lesson.tool("fetch", description="Download.")(lambda: content)
    message = result_of(lesson, user, fetch, {}, **options)
    return re.search(r"\w+\.txt", message.text)[0], message


def search(lesson, name, text, user="mina"):
    return result_of(lesson, user, lesson.search_file, {"file": name, "text": text}).text


@pytest.mark.parametrize("is_async", [False, True])
def test_only_its_owner_can_read_an_offloaded_result(lesson, is_async):
    name, _ = download(lesson, PRICES, is_async=is_async)
    assert search(lesson, name, "P-1").startswith("Matching lines: 500.")
    assert search(lesson, name, "P-1", user="joon").startswith("No such file")


def test_two_results_with_one_short_hash_are_both_kept(lesson):
    seen, start = {}, lesson.sha256(PRICES.encode())
    for number in range(10**6):
        whole = start.copy()
        whole.update(f"#{number}#".encode())
        if (other := seen.setdefault(whole.hexdigest()[:8], number)) != number:
            break
    names = {n: download(lesson, f"{PRICES}#{n}#")[0] for n in (other, number)}
    assert names[other][:8] == names[number][:8]
    assert all(search(lesson, name, "#").endswith(f"#{n}#") for n, name in names.items())


def test_a_search_during_a_save_finds_the_whole_file_or_none(lesson, monkeypatch):
    name, seen = lesson.sha256(PRICES.encode()).hexdigest()[:8] + ".txt", []
    write_bytes = Path.write_bytes

    def searched_halfway(path, data):
        write_bytes(path, b"")
        seen.append(search(lesson, name, "P-1"))
        return write_bytes(path, data)

    monkeypatch.setattr(Path, "write_bytes", searched_halfway)
    assert [download(lesson, PRICES)[0] for _ in range(2)] == [name, name]
    assert [reply[:12] for reply in seen] == ["No such file"]
    assert "Matching lines: 500." in search(lesson, name, "P-1")


def test_a_result_of_long_lines_can_be_read_back(lesson):
    name, _ = download(lesson, (json.dumps({f"P-{n}": n * 7 for n in range(900)}) + "\n") * 9)
    found = search(lesson, name, "P-617")
    assert '"P-617": 4319' in found and "cut from a long line" in found and len(found) < 2000


def test_a_picture_stays_beside_the_note(lesson):
    picture = {"type": "image", "base64": "AAAA", "mime_type": "image/png"}
    _, message = download(lesson, [{"type": "text", "text": PRICES}, picture])
    assert message.content[1:] == [picture] and len(message.text) < 100


def test_offload_passes_a_command_and_a_short_result_through(lesson):
    for result in (Command(goto="model"), ToolMessage("Short.", tool_call_id="1")):
        assert lesson.offload.wrap_tool_call(None, lambda _, result=result: result) is result


def test_no_memory_is_left_out_and_none_is_anothers(lesson):
    with SqliteStore.from_conn_string(":memory:") as on_disk:
        on_disk.setup()
        for store in (InMemoryStore(), on_disk):
            store.put(("memories", "minho"), "city", {"fact": "Daegu"})
            for n in range(201):
                store.put(("memories", "min"), f"{n:03}", {"fact": "yes"})
            recalled = result_of(lesson, "min", lesson.recall_memories, {}, store).text
            assert recalled.splitlines() == [f"{n:03}: yes" for n in range(201)]


def test_trim_never_sends_an_empty_conversation(lesson):
    model, question = ScriptedModel(turns=["Noted."]), HumanMessage(PRICES)
    create_agent(model, middleware=[lesson.trim]).invoke({"messages": [question]})
    assert [message.text for message in model.requests[0]] == [PRICES]


def test_rows_in_separate_blocks_do_not_run_together(lesson):
    name, _ = download(lesson, [{"type": "text", "text": f"{n},P-{n},10"} for n in range(100, 200)])
    assert search(lesson, name, "P-150").endswith("150,P-150,10")


def test_a_long_result_that_is_the_answer_stays_whole(lesson):
    fetch = lesson.tool("fetch", description="Download.", return_direct=True)(lambda: PRICES)
    assert result_of(lesson, "mina", fetch, {}).text == PRICES
