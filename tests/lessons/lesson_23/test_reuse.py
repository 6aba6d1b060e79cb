"""Lesson 23's middleware and tools, run from its own cells as a job would use them."""

import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace
from unicodedata import normalize

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import wrap_model_call
from langchain.tools import ToolRuntime
from langchain_core.messages import (
    AIMessage,
    HumanMessage,
    SystemMessage,
    ToolMessage,
    trim_messages,
)
from langchain_core.messages.utils import count_tokens_approximately
from langgraph.checkpoint.memory import InMemorySaver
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
        "def shrink",
        "class Offload",
        "class ClearOnceRead",
        "tidy = ",
        "def search_file",
        "def forget_me",
        "def remind",
        folder=SimpleNamespace(name=tmp_path),
        quiz=lambda middleware: None,
        count_tokens=count_tokens_approximately,
        trim_messages=trim_messages,
        wrap_model_call=wrap_model_call,
    )


@pytest.fixture(params=["in memory", "sqlite"])
def store(request):
    with SqliteStore.from_conn_string(":memory:") as on_disk:
        on_disk.setup()
        yield on_disk if request.param == "sqlite" else InMemoryStore()


def run(agent, context, is_async=False):
    arguments = {"messages": [("user", "Go.")]}, {"configurable": {"thread_id": "1"}}
    if not is_async:
        return agent.invoke(*arguments, context=context)["messages"]
    with ThreadPoolExecutor(1) as pool:
        state = pool.submit(asyncio.run, agent.ainvoke(*arguments, context=context)).result()
    return state["messages"]


def result_of(lesson, user, each, arguments, store=None, is_async=False):
    model = ScriptedModel(turns=[{"name": each.name, "args": arguments}, "Done."])
    agent = create_agent(model, [each], middleware=[] if store else [lesson.offload], store=store)
    return run(agent, lesson.Session(user), is_async)[2]


def download(lesson, content, user="mina", **options):
    fetch = lesson.tool("fetch", description="Download.")(lambda: content)
    message = result_of(lesson, user, fetch, {}, **options)
    return re.search(r"\w+\.txt", message.text)[0], message


def search(lesson, name, text, user="mina", **more):
    return result_of(lesson, user, lesson.search_file, {"file": name, "text": text, **more}).text


def save(lesson, store, topic, fact, user="mina"):
    result_of(lesson, user, lesson.save_memory, {"topic": topic, "fact": fact}, store)


def recall(lesson, store, user="mina"):
    return result_of(lesson, user, lesson.recall_memories, {}, store).text.split("\nLater, ")


@pytest.mark.parametrize("is_async", [False, True])
def test_only_its_owner_can_read_an_offloaded_result(lesson, is_async):
    name, _ = download(lesson, PRICES, is_async=is_async)
    assert search(lesson, name, "P-1").startswith("Matches: 500.")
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
    assert "Matches: 500." in search(lesson, name, "P-1")


def test_a_result_of_long_lines_can_be_read_back(lesson):
    name, _ = download(lesson, (json.dumps({f"P-{n}": n * 7 for n in range(900)}) + "\n") * 9)
    found = search(lesson, name, "P-617")
    assert '"P-617": 4319' in found and "cut from a long line" in found and len(found) < 2000


def test_a_picture_stays_beside_the_note(lesson):
    picture = {"type": "image", "base64": "AAAA", "mime_type": "image/png"}
    _, message = download(lesson, [{"type": "text", "text": PRICES}, picture])
    assert message.content[1:] == [picture] and len(message.text) < 100


def test_offload_passes_a_command_and_a_short_result_through(lesson):
    request = SimpleNamespace(tool=None, runtime=None)
    for result in (Command(goto="model"), ToolMessage("Short.", tool_call_id="1")):
        assert lesson.offload.wrap_tool_call(request, lambda _, result=result: result) is result


def test_no_fact_saved_together_is_left_out_and_none_is_anothers(lesson, store):
    save(lesson, store, "city", "Daegu", user="minho")
    facts = [f"{n:03}" for n in range(201)]
    calls = [{"name": "save_memory", "args": {"topic": "part", "fact": each}} for each in facts]
    model = ScriptedModel(turns=[calls, "Done."])
    run(create_agent(model, [lesson.save_memory], store=store), lesson.Session("min"))
    assert sorted(recall(lesson, store, "min")) == [f"part: {each}" for each in facts]


@pytest.mark.parametrize("past", [[], [("user", PRICES), ("ai", "Noted.")]], ids=len)
def test_trim_sends_a_long_latest_turn_and_no_long_past(lesson, past):
    model, question = ScriptedModel(turns=["Noted."]), HumanMessage(PRICES)
    create_agent(model, middleware=[lesson.trim]).invoke({"messages": [*past, question]})
    assert [message.text for message in model.requests[0]] == [PRICES]


def test_a_search_ignores_capitals(lesson):
    name, _ = download(lesson, f"{PRICES}Amoxicillin: 40")
    assert search(lesson, name, "amoxicillin") == "Matches: 1.\nAmoxicillin: 40"


@pytest.mark.parametrize("layout", [{}, {"indent": 2, "ensure_ascii": False}], ids=len)
def test_a_record_is_found_with_its_fields_however_the_json_is_written(lesson, layout):
    patients = [{"name": f"김{n}", "fee": n + 0.25} for n in range(200)]
    name, _ = download(lesson, json.dumps(patients, **layout).replace(".25", ".250"))
    assert '"김150", "fee": 150.250' in search(lesson, name, "김150")


@pytest.mark.parametrize("layout", [{}, {"indent": 2}, {"separators": (",", ":")}], ids=str)
@pytest.mark.parametrize(
    ("text", "count"),
    [('"price": 61.5', 1), ('"id":41,', 1), ('{"id": 41, "price":61.5}', 1), ('"price": 61.6', 0)],
)
def test_a_field_is_found_however_it_and_the_json_are_spaced(lesson, layout, text, count):
    name, _ = download(
        lesson, json.dumps([{"id": n, "price": n * 1.5} for n in range(99)], **layout)
    )
    found = search(lesson, name, text)
    assert found.startswith(f"Matches: {count}.") and found.count("61.5") == count


@pytest.mark.parametrize(
    ("written", "text"),
    [
        (normalize("NFD", "김하나,5"), "김하나"),
        ("김하나,5", normalize("NFD", "김하나")),
        (json.dumps(normalize("NFD", "José")), "josé"),
        (json.dumps({"name": "김하나 🙂"}), "김하나 🙂"),
        (r"C:\Users\u20231234\report.xlsx", "u20231234"),
        (json.dumps(r"C:\u20231234"), "u20231234"),
        (json.dumps("김하나"), json.dumps("김하나")),
        (json.dumps('27" monitor'), '27" monitor'),
        (r'"docs\/refunds"', "docs/refunds"),
        (r"C:\users\mina (1).txt", r"C:\users\mina (1)"),
        ("a 41 b\na 141 b", " 41 "),
    ],
)
def test_a_text_is_found_however_its_characters_are_written(lesson, written, text):
    name, _ = download(lesson, PRICES + written)
    assert search(lesson, name, text).startswith("Matches: 1.")


def test_rows_in_separate_blocks_do_not_run_together(lesson):
    name, _ = download(lesson, [{"type": "text", "text": f"{n},P-{n},10"} for n in range(100, 200)])
    assert search(lesson, name, "P-150").endswith("150,P-150,10")


@pytest.mark.parametrize("is_async", [False, True])
def test_a_long_answer_is_whole_for_the_user_and_a_file_for_the_model(lesson, is_async):
    fetch = lesson.tool("fetch", description="Download.", return_direct=True)(lambda: PRICES)
    model, mina = ScriptedModel(turns=[{"name": "fetch"}, "Done."]), lesson.Session("mina")
    agent = create_agent(model, [fetch], middleware=[lesson.offload], checkpointer=InMemorySaver())
    assert run(agent, mina, is_async)[-1].text == PRICES
    assert run(agent, mina, is_async)[2].text == PRICES
    note = model.requests[-1][2].text
    assert len(note) < 100
    assert search(lesson, re.search(r"\w+\.txt", note)[0], "P-1").startswith("Matches: 500.")


def test_a_long_result_in_a_command_is_a_file_for_the_model(lesson):
    @lesson.tool
    def fetch(runtime: ToolRuntime[lesson.Session]) -> Command:
        """Download."""
        result = ToolMessage(PRICES, tool_call_id=runtime.tool_call_id)
        return Command(update={"messages": [result]})

    model = ScriptedModel(turns=[{"name": "fetch"}, "Done."])
    run(create_agent(model, [fetch], middleware=[lesson.offload]), lesson.Session("mina"))
    assert model.requests[-1][-1].text.startswith("Saved as the file")


@pytest.mark.parametrize("between", ["\n", " " * 400])
def test_every_match_can_be_reached(lesson, between):
    name, _ = download(lesson, between.join(f"late #{n} {'.' * 80}" for n in range(15)))
    pages = [search(lesson, name, "late", skip=skip) for skip in (0, 5, 10)]
    assert re.findall(r"#(\d+)", "".join(pages)) == [str(n) for n in range(15)]
    assert [re.findall(r"skip=(\d+)", page) for page in pages] == [["5"], ["10"], []]


def test_an_empty_text_reads_a_long_line_in_order(lesson):
    name, _ = download(lesson, line := "".join(map(str, range(400))))
    _, *pieces = search(lesson, name, "").splitlines()
    assert "".join(piece.split()[0] for piece in pieces) == line


@pytest.mark.parametrize("layer", ["clear", "tidy"])
def test_a_result_is_cleared_only_once_it_has_been_read(lesson, layer):
    fetch = lesson.tool("fetch", description="Download.")(lambda: PRICES)
    model = ScriptedModel(turns=[[{"name": "fetch"}] * 4] * 2 + ["Done."])
    run(create_agent(model, [fetch], middleware=[getattr(lesson, layer)]), None)
    whole = [[m.text == PRICES for m in sent if m.type == "tool"] for sent in model.requests]
    assert whole == [[], [True] * 4, [False] * 4 + [True] * 4]


def test_a_second_fact_or_a_correction_follows_the_first(lesson, store):
    facts = ["peanuts", "shellfish", "not peanuts after all"]
    for fact in facts:
        save(lesson, store, "allergy", fact)
    assert recall(lesson, store) == [f"allergy: {fact}" for fact in facts]
    model = ScriptedModel(turns=["Noted."])
    run(create_agent(model, middleware=[lesson.remind], store=store), lesson.Session("mina"))
    assert model.requests[0][0].text.splitlines()[-3:] == recall(lesson, store)


def test_a_fact_that_was_put_in_the_store_by_hand_is_recalled(lesson, store):
    store.put(("memories", "mina"), "city", {"fact": "Busan"})
    save(lesson, store, "city", "Seoul")
    assert recall(lesson, store) == ["city: Busan", "city: Seoul"]


def test_a_fact_that_is_saved_again_is_kept_once_as_the_latest(lesson, store):
    for topic, fact in [("city", "Busan"), ("home", "Seoul"), ("city", "Daegu"), ("city", "Busan")]:
        save(lesson, store, topic, fact)
    assert recall(lesson, store) == ["home: Seoul", "city: Daegu", "city: Busan"]


def test_ids_that_differ_by_a_full_stop_have_memories_of_their_own(lesson, store):
    users = ["a.b@example.com", "a_b@example.com", "ab@example.com", "a%2Eb@example.com", "a"]
    for user in users:
        save(lesson, store, "id", user, user)
    assert [recall(lesson, store, user) for user in users] == [[f"id: {user}"] for user in users]


def test_forget_me_says_what_it_deletes_and_what_it_keeps(lesson, store):
    user = "mina@example.com"
    save(lesson, store, "city", "Busan", user)
    name, _ = download(lesson, PRICES, user)
    reply = result_of(lesson, user, lesson.forget_me, {}, store).text
    assert recall(lesson, store, user) == ["Nothing is saved about this customer."]
    assert search(lesson, name, "P-1", user).startswith("Matches: 500.")
    assert all("chats and files are kept" in said for said in (reply, lesson.forget_me.description))


@pytest.mark.parametrize("rules", [["No refunds."], [PRICES], ["Be kind.", "No refunds."]], ids=len)
@pytest.mark.parametrize("past", [[], [("user", PRICES), ("ai", "Noted.")]], ids=len)
def test_trim_keeps_the_system_messages_that_open_the_thread(lesson, rules, past):
    model = ScriptedModel(turns=["No."])
    thread = [*map(SystemMessage, rules), *past, ("user", "Hi."), ("ai", "Hi."), ("user", "May I?")]
    create_agent(model, middleware=[lesson.trim]).invoke({"messages": thread})
    assert [message.text for message in model.requests[0]] == [*rules, "Hi.", "Hi.", "May I?"]


@pytest.mark.parametrize("in_blocks", [False, True])
def test_a_name_is_found_in_json_that_has_a_record_to_a_line(lesson, in_blocks):
    lines = [json.dumps({"name": f"김{n}", "fee": n}) for n in range(200)]
    blocks = [{"type": "text", "text": line} for line in lines]
    name, _ = download(lesson, blocks if in_blocks else "\n".join(lines))
    assert search(lesson, name, "김150") == 'Matches: 1.\n{"name": "김150", "fee": 150}'


@pytest.mark.parametrize("rules", [["No refunds."], [PRICES], ["Be kind.", "No refunds."]], ids=len)
@pytest.mark.parametrize(("budget", "sent"), [(10**6, 3), (100, 1), (0, 1)])
def test_recent_keeps_the_system_messages_that_open_the_thread(rules, budget, sent):
    names = {"trim_messages": trim_messages, "count_tokens": count_tokens_approximately}
    front = [SystemMessage(text) for text in rules]
    turns = [HumanMessage(PRICES), AIMessage("Noted."), HumanMessage("May I?")]
    kept = pasted("23", "def recent", **names).recent(front + turns, budget)
    assert kept == front + turns[-sent:]
