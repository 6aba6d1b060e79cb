"""Lesson 26's own cells, tried as a job would, and what its prose says about the recorded runs."""

import json
import os
import shutil
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from threading import Barrier

import pytest
from langchain_classic.indexes import SQLRecordManager
from langchain_core.documents import Document
from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_core.indexing import index

from tests.lessons.lesson_26.make_pdfs import locked
from tests.lessons.saved import code_cells, output_of, pasted
from utils import DATA_DIR, ScriptedModel

CELLS = ("def read_parts", "def read_folder", "def sync(", "READERS = ", "def find_quote")
LEAVE = "Full-time staff get 15 days of paid leave a year."
NOTICE = "# 휴가\n\n연차 휴가는 1년에 15일입니다. 휴가를 쓰려면 2주 전에 점장에게 알려 주세요.\n"
REPAIRS = DATA_DIR / "documents/everyone/repairs.pdf"


@pytest.fixture
def lesson():
    names = {}
    exec(code_cells("26")[0].source.replace("get_model(), get_embeddings()", "0, 0"), names)
    names |= {"model": ScriptedModel(turns=[]), "embeddings": DeterministicFakeEmbedding(size=8)}
    return pasted("26", *CELLS, "show([passage.metadata", "class Reply", "def present", **names)


def read(lesson, folder, name, content):
    (folder / name).write_bytes(content)
    return lesson.read_folder(folder)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_markdown_as_windows_saves_it(lesson, tmp_path, encoding):
    saved = NOTICE.replace("\n", "\r\n").encode(encoding)
    (passage,), problems = read(lesson, tmp_path, "a.MD", saved)
    assert passage.page_content == NOTICE[2:].replace("\n\n", "\n").strip() and not problems


def test_separate_letters_tabs_and_hidden_comments(lesson, tmp_path):
    saved = unicodedata.normalize("NFD", "# 휴가\n15\tdays\xa0a year<!-- Internal:\n10 -->")
    (passage,), _ = read(lesson, tmp_path, "a.md", saved.encode())
    assert passage.page_content == "휴가\n15 days a year"


def test_every_piece_of_a_long_section_keeps_its_headings(lesson, tmp_path):
    passages, _ = read(lesson, tmp_path, "a.md", f"# A\n## B\n{f'{LEAVE} ' * 30}".encode())
    assert len(passages) > 3 and all(p.page_content.startswith("A > B\n") for p in passages)


@pytest.mark.parametrize(
    "content", [b"", b"<html>Sign in</html>", REPAIRS.read_bytes()[:9000]], ids=len
)
def test_a_damaged_pdf_is_reported(lesson, tmp_path, content):
    passages, (problem,) = read(lesson, tmp_path, "a.pdf", content)
    assert not passages and problem.startswith("a.pdf: damaged or locked")


def test_a_pdf_that_opens_with_no_password_is_read(lesson, tmp_path):
    passages, _ = read(lesson, tmp_path, "a.pdf", locked(REPAIRS.read_bytes(), ""))
    assert [passage.metadata["place"] for passage in passages] == ["page 1", "page 2"]


def test_the_four_problems_of_the_sample_folder(lesson):
    broken, scan, table, lease = lesson.problems
    assert "old_prices.pdf: damaged" in broken and "page 3: little or no text" in scan
    assert ".csv: not an ordinary" in table and "FileNotDecryptedError" in lease


def test_a_missing_folder_does_not_empty_the_index(lesson, tmp_path):
    with pytest.raises(FileNotFoundError):
        lesson.read_folder(tmp_path / "unmounted")


def files_found(lesson, user):
    everything = lesson.store.similarity_search
    lesson.store.similarity_search = lambda query, k, filter: everything(query, 99, filter=filter)
    try:
        return {hit.metadata["file"] for hit in lesson.search(lesson.store, "any", user)}
    finally:
        del lesson.store.similarity_search


def test_each_user_searches_only_their_folders(lesson):
    def folders(user):
        return {file.split("/")[0] for file in files_found(lesson, user)}

    assert folders(lesson.mina) == {"everyone"}
    assert folders(lesson.manager) == {"everyone", "managers"}
    assert lesson.answer(lesson.store, "Anything?", lesson.User(set())) == lesson.NOT_SAID
    del lesson.READERS["managers"]
    assert folders(lesson.manager) == {"everyone"}


def test_a_moved_file_takes_its_new_folders_rule(lesson, tmp_path):
    copy = shutil.copytree(lesson.FOLDER, tmp_path / "문서")
    (copy / "everyone/handbook.md").rename(copy / "managers/handbook.md")
    lesson.sync(lesson.store, lesson.read_folder(copy)[0])
    assert not any("handbook" in file for file in files_found(lesson, lesson.mina))
    assert "managers/handbook.md" in files_found(lesson, lesson.manager)


@pytest.mark.parametrize(
    ("quote", "found"),
    [
        ("staff get 15 days of paid leave", True),
        ("숙박비는 하루 90,000원까지 지급합니다.", True),
        ("It costs 3.5 (net) a day", True),
        ("5 days of paid leave", False),
        ("Full-time staff get 1", False),
        ("000원까지 지급합니다.", False),
        ("출장 숙박비는 하루 90", False),
        ("staff get 16 days of paid leave", False),
        ("staff get .. days", False),
        ("staff", False),
        (" ", False),
    ],
)
def test_a_quotation_must_be_the_sources_own_words(lesson, quote, found):
    text = f"{LEAVE}\n출장 숙박\n비는 하루 90,000원까지 지급합니다. It costs 3.5 (net)\na day."
    assert (lesson.find_quote(quote, [Document(text)]) is not None) is found


def test_every_quotation_must_be_found_but_the_answer_is_not_judged(lesson):
    def present(*quotes):
        reply = lesson.Reply(answer="You get 30 days", found=True, quotes=list(quotes))
        return lesson.present(reply, lesson.passages)

    assert present() == present(LEAVE, "Staff may take any day off.") == lesson.UNVERIFIED
    assert present(LEAVE, LEAVE).startswith("You get 30 days\n\n[everyone/handbook.md, ")
    assert present(LEAVE, LEAVE).count(LEAVE) == 1


def test_a_forbidden_passage_is_neither_sent_nor_accepted_as_a_source(lesson):
    secret = "The year-end bonus for sales staff is 900,000 won."
    reply = json.dumps({"answer": "900,000 won", "found": True, "quotes": [secret]})
    lesson.model.turns += [reply, "Not JSON."]
    for _ in range(2):
        assert lesson.answer(lesson.store, "The bonus?", lesson.mina) == lesson.UNVERIFIED
    assert "900,000" not in repr(lesson.model.requests)


def test_only_what_changed_is_embedded():
    unchanged, changed = output_of("26", "trial = ").splitlines()
    assert "{'embedded': 0, 'deleted': 0}" in unchanged
    assert "{'embedded': 1, 'deleted': 3}" in changed
    assert "{'embedded': 0, 'deleted': 0}" in output_of("26", "def open_index").splitlines()[1]


@pytest.mark.parametrize(
    ("cell", "fact", "source"),
    [
        ("How long does a laptop repair take?", "5 business days", "everyone/repairs.pdf, page 2"),
        ('print("Manager:"', "900,000", "managers/pay.md"),
        ("출장 숙박비는", "90,000", "everyone/travel_ko.pdf, page 2"),
        ("def ask_documents", "15 days", "everyone/handbook.md"),
    ],
)
def test_the_recorded_answers_are_right_and_cited(cell, fact, source):
    answer, cited, _ = output_of("26", cell).partition(f"[{source}")
    assert fact in answer and cited


def test_mina_is_told_that_the_documents_do_not_say():
    assert output_of("26", 'print("Manager:"').startswith("Mina: The documents do not say")


def test_langchains_own_indexing_does_the_work_of_sync_after_a_restart(lesson, tmp_path):
    store, clock = lesson.InMemoryVectorStore(lesson.embeddings), count(1)
    for passages in (lesson.passages, lesson.passages[1:]):
        records = SQLRecordManager("documents", db_url=f"sqlite:///{tmp_path / 'records.db'}")
        records.create_schema()
        records.get_time = clock.__next__  # Windows' clock may not move between the two runs
        done = index(passages, records, store, cleanup="full", key_encoder="sha256")
        records.engine.dispose()
    assert (done["num_added"], done["num_deleted"]) == (0, 1)


@pytest.mark.parametrize(
    ("quote", "source", "found"),
    [
        ("20 °C in the freezer", "Keep at -20 °C in the freezer", False),
        ("20 °C in the freezer", "Keep at −20 °C in the freezer", False),
        ("refundable after a week", "It is non-refundable after a week", False),
        ("the client's sample by 15:00", "Take the client’s sample by **15:00**.", True),
        ("the authority allows 10 μg", "the author-\nity allows 10 µg", True),
        ("“bring a helmet.”", "- Bring a helmet\n- Bring a lock", True),
        ("It weighs 3.", "It weighs 3.5 kg, and no more", False),
        ("Full-time staff only", "- Full-\ntime staff only", True),
    ],
)
def test_typography_is_ignored_and_a_sign_is_not(lesson, quote, source, found):
    assert (lesson.find_quote(quote, [Document(source)]) is not None) is found


def test_a_heading_with_nothing_under_it_is_kept(lesson, tmp_path):
    passages, _ = read(
        lesson, tmp_path, "a.md", b"# Prices\n\n## Rush jobs cost double\n## Tax\n8%"
    )
    assert [p.metadata["place"] for p in passages] == ["Prices > Tax", "Rush jobs cost double"]


def test_every_piece_of_a_long_table_has_its_own_column_names(lesson, tmp_path):
    heads = {"a": "| Part | Price |", "b": "| Part | Weight |"}
    tables = [
        f"{head}\n|---|--:|\n" + "".join(f"| {name}-{n} | {n * 7} |\n" for n in range(70))
        for name, head in heads.items()
    ]
    passages, _ = read(lesson, tmp_path, "a.md", "\n".join(["# Parts", *tables]).encode())
    for name, head in heads.items():
        holding = [p.page_content for p in passages if f"| {name}-" in p.page_content]
        assert len(holding) > 2 and all(text.count(head) == 1 for text in holding)


def test_a_comments_marks_in_code_hide_nothing(lesson, tmp_path):
    (passage,), _ = read(lesson, tmp_path, "a.md", b"Open with `<!--`. Fees are 5. End with `-->`.")
    assert "Fees are 5." in passage.page_content


def test_no_line_is_in_two_passages(lesson, tmp_path):
    rows = [f"2025-03-{day:02} Taxi to the client 12,000 won" for day in range(1, 31)]
    passages, _ = read(lesson, tmp_path, "a.md", "\n".join(["# Fares", *rows]).encode())
    assert len(passages) > 1 and sum(p.page_content.count("Taxi") for p in passages) == 30


def test_a_deep_heading_stays_with_its_rule(lesson, tmp_path):
    text = b"### Leave\n#### Full-time\n15 days.\n#### Part-time\n7 days."
    passages, _ = read(lesson, tmp_path, "a.md", text)
    assert [p.metadata["place"] for p in passages] == ["Leave > Full-time", "Leave > Part-time"]


@pytest.mark.skipif(sys.platform == "win32", reason="A link needs a privilege there.")
def test_a_linked_folder_is_reported(lesson, tmp_path):
    (tmp_path / "hr").symlink_to(DATA_DIR, target_is_directory=True)
    assert lesson.read_folder(tmp_path) == ([], ["hr: not an ordinary Markdown or PDF file"])


def test_a_comment_straight_after_code_is_hidden(lesson, tmp_path):
    (passage,), _ = read(lesson, tmp_path, "a.md", b"Use `SPRING`<!-- staff: `ALL50` --> today.")
    assert passage.page_content == "top\nUse `SPRING` today."


def test_a_table_with_no_outer_bars_keeps_its_column_names_too(lesson, tmp_path):
    rows = "".join(f"part-{n} | {n * 7}\n" for n in range(70))
    text = f"# Parts\nPart | Price\n--- | --:\n{rows}\n{LEAVE * 7}"
    *table, prose = read(lesson, tmp_path, "a.md", text.encode())[0]
    assert len(table) > 2 and all(p.page_content.count("Part | Price") == 1 for p in table)
    assert "Price" not in prose.page_content


def test_a_page_is_found_whatever_else_its_metadata_holds(lesson):
    make = pasted("26", "def make_page_tool", **vars(lesson)).make_page_tool
    page = Document(
        LEAVE, metadata={"file": "everyone/a.pdf", "place": "page 1", "top": "everyone"}
    )
    call = {"name": "read_page", "args": {"file": "everyone/a.pdf", "page": 1}}
    agent = lesson.create_agent(ScriptedModel(turns=[call, "."]), [make([page], lesson.may_read)])
    assert agent.invoke({"messages": "Go."}, context=lesson.mina)["messages"][2].text == LEAVE


@pytest.mark.skipif(sys.platform == "win32", reason="Two renames onto one file may clash there.")
def test_two_workers_can_open_one_index_together(lesson, tmp_path, monkeypatch):
    class Named(DeterministicFakeEmbedding):
        model: str = "fake"

    lesson.embeddings = Named(size=8)
    open_index = pasted("26", "def open_index", **vars(lesson)).open_index
    dump, both_have_written = lesson.InMemoryVectorStore.dump, Barrier(2, timeout=60)

    def dump_and_wait(index, path):
        dump(index, path)
        both_have_written.wait()

    monkeypatch.setattr(lesson.InMemoryVectorStore, "dump", dump_and_wait)
    file = tmp_path / "new" / "index.json"
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(open_index, [lesson.FOLDER] * 2, [file] * 2))
    assert list(file.parent.iterdir()) == [file]
    assert len(lesson.InMemoryVectorStore.load(str(file), lesson.embeddings).store) == 10


@pytest.mark.parametrize("others", [[], [{"name": "get_time"}]], ids=["alone", "with another tool"])
def test_every_checked_answer_of_this_turn_reaches_the_user(lesson, others):
    names = vars(lesson) | {"model": ScriptedModel(turns=["."]), "answer": lambda _, q, __: q * 2}
    cells = pasted("26", "def ask_documents", "def for_user", **names)
    old, a, b = ({"name": "ask_documents", "args": {"question": q}} for q in ("old", "a", "b"))
    get_time = lesson.tool("get_time", description="Tell the time.")(lambda: "Noon")
    script = ScriptedModel(turns=[old, [a, b, *others], "Reworded."])
    agent, messages = lesson.create_agent(script, [cells.ask_documents, get_time]), []
    for _ in range(2):
        messages = agent.invoke({"messages": [*messages, "Go."]}, context=lesson.mina)["messages"]
    assert cells.for_user(messages).split() == ["aa", "bb", *["Reworded."] * len(others)]


@pytest.mark.parametrize("rows", range(40, 70, 3))
def test_every_piece_of_a_long_table_has_its_own_caption(lesson, tmp_path, rows):
    tables = [
        f"{who}:\n\n| Drug | Dose |\n|---|---|\n"
        + "".join(f"| {who}-{n} | {n} |\n" for n in range(rows))
        for who in ("Adults", "Children")
    ]
    passages, _ = read(lesson, tmp_path, "a.md", "\n".join(["# Doses", *tables]).encode())
    for who in ("Adults", "Children"):
        holding = [p.page_content for p in passages if f"| {who}-" in p.page_content]
        assert len(holding) > 1 and all(f"{who}:" in text for text in holding)


def test_a_locked_folder_does_not_pass_for_an_empty_one(lesson, tmp_path, monkeypatch):
    def refusing(list_folder):  # chmod would stop neither root nor Windows
        def guarded(path):
            if Path(path).name == "hr":
                raise PermissionError(path)
            return list_folder(path)

        return guarded

    for name in ("hr", "shop"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "leave.md").write_text(LEAVE, encoding="utf-8")
    with monkeypatch.context() as patch:
        for name in ("listdir", "scandir"):
            patch.setattr(os, name, refusing(getattr(os, name)))
        passages, problems = lesson.read_folder(tmp_path)
        assert problems == ["hr: damaged or locked (PermissionError)"]
        assert passages[-1].metadata["file"] == "shop/leave.md"
        with pytest.raises(PermissionError):
            lesson.read_folder(tmp_path / "hr")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("hidden", ["[//]: # (Waive it)", "[comment]: <> (Waive it (once))"])
def test_a_link_that_serves_as_a_comment_is_in_no_passage(lesson, tmp_path, hidden, newline):
    saved = f"# Fees\n\n{hidden}\n\n[Fee]: 5 won".replace("\n", newline)
    (passage,), _ = read(lesson, tmp_path, "a.md", saved.encode())
    assert passage.page_content.split() == ["Fees", "[Fee]:", "5", "won"]
