import base64
import hashlib
import json
import random
import re
import unicodedata
import zlib
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import faiss
import numpy as np
import pytest
from langchain.agents import create_agent

from benchmarks import policy_accuracy
from utils import ScriptedModel
from utils.settings import CourseError
from utils.tools import make_policy_tool, policy
from utils.tools.passages import split_passages
from utils.tools.vector_index import open_index

RULES = """# Pets
Dogs are welcome. Cats are welcome.
# Parking
Parking costs 3.5 euros.
"""


class WordCounts:
    """Embeddings for tests: texts are alike when they have words in common."""

    def __init__(self):
        self.model, self.indexed = "word-counts", 0

    def embed_query(self, text):
        vector = [0.0] * 512
        for word in text.lower().split():
            vector[zlib.crc32(word.strip(".:?").encode()) % 512] += 5
        return vector

    def embed_documents(self, texts):
        self.indexed += 1
        return [self.embed_query(text) for text in texts]


@pytest.fixture
def embeddings(monkeypatch):
    fake = WordCounts()
    monkeypatch.setattr("utils.models.choose.get_embeddings", lambda: fake)
    return fake


@pytest.fixture
def rules(tmp_path):
    path = tmp_path / "규칙.md"
    path.write_text(RULES, encoding="utf-8")
    return path


@pytest.mark.parametrize("markdown", [True, False])
@pytest.mark.parametrize(
    "text",
    [
        "The cabin bag limit is 55*40*20 cm.",
        ">30 days: full refund.",
        "Write to first_name_last@shop.example, or <your branch> at C:\\*new* &amp; co.",
        "2026. 3. 1부터 3.5%입니다.",
        "- 5 degrees is the limit",
        "Keywords: swap, trade",
    ],
)
def test_a_passage_has_the_characters_of_the_document(text, markdown):
    assert split_passages(text, markdown) == [text]


@pytest.mark.parametrize(
    ("text", "passages"),
    [
        (
            "# Refunds\nThese cannot be refunded:\n- Gift cards\n- Software",
            ["Refunds: These cannot be refunded: - Gift cards - Software"],
        ),
        (
            "Not allowed:\n- Pets\n  - dogs\n  - cats\n- Fires\n\nEnjoy.",
            ["Not allowed: - Pets - dogs - cats", "Not allowed: - Fires", "Enjoy."],
        ),
        (
            "In euros:\n\n| Plan | Fee |\n|---|---|\n| Day | 5 |\n| Night | |",
            ["In euros: - Plan: Day, Fee: 5 - Plan: Night"],
        ),
        (
            "Terms\n===\nHello.\n## Bags\n### Hold\n23 kg.\n## Pets\nNone.\n## No smoking",
            ["Terms: Hello.", "Bags > Hold: 23 kg.", "Pets: None.", "No smoking"],
        ),
        ("# Bags\n## Fee\n$5\n# Pets\n## Fee\n$9", ["Bags > Fee: $5", "Pets > Fee: $9"]),
        ("#\xa0Pets\n-\xa0Dogs\u3000only", ["Pets: - Dogs only"]),
        (
            "Free. <!-- Internal:\n\n# not for VIPs -->\n\nType `<!-- x -->`.",
            ["Free. Type `<!-- x -->`."],
        ),
        ("Free.\n\n<!-- Internal: never closed", ["Free."]),
    ],
)
def test_a_passage_of_markdown_keeps_its_context(text, passages):
    assert split_passages(text, markdown=True) == passages


@pytest.mark.parametrize("markdown", [True, False])
@pytest.mark.parametrize(
    ("text", "passages"),
    [
        (
            "**Refunds**\n\nRefunds are given in these cases.\n\n1. The service closes\n\n"
            "2. You were charged twice.",
            [
                "**Refunds**: Refunds are given in these cases. 1. The service closes "
                "2. You were charged twice."
            ],
        ),
        (
            "제5조 (정지)\n\n① 다음의 경우 정지합니다.\n\n1. 미납\n\n2. 도용\n\n② 미리 알립니다.",
            [
                "제5조 (정지): ① 다음의 경우 정지합니다. 1. 미납 2. 도용",
                "제5조 (정지): ② 미리 알립니다.",
            ],
        ),
        (
            "1. Pets\n\nDogs only.\n\n2. Parking\n\nIt is\nfree.",
            ["1. Pets: Dogs only.", "2. Parking: It is free."],
        ),
        (
            "Wifi abc123\r\n\r\nPets \r\n\r\n    Dogs only.\r\n\r\n제2조 (주차)\r\n무료입니다.",
            ["Wifi abc123", "Pets: Dogs only.", "제2조 (주차): 무료입니다."],
        ),
        (
            "■ 환불\n※ 7일 이내입니다.\n\n■ 배송\n▶ 3일 걸립니다.",
            ["■ 환불: ※ 7일 이내입니다.", "■ 배송: ▶ 3일 걸립니다."],
        ),
        (
            "A. Pets\n\n1. Dogs only.\n\nB. Parking\n\n2.1 Free.",
            ["A. Pets: 1. Dogs only.", "B. Parking: 2.1 Free."],
        ),
        *(
            (
                f"{a}Staff\n\n{below}Leave\n\nTen days.\n\n{b}Guests\n\n{below}Leave\n\nNone.",
                [f"{a}Staff > {below}Leave: Ten days.", f"{b}Guests > {below}Leave: None."],
            )
            for a, b, below in [
                ("A. ", "B. ", "1. "),
                ("3.1 ", "3.2 ", "(a) "),
                ("1)", "2)", "가. "),
            ]
        ),
        ("Q. How long?\nA. Thirty days.", ["Q. How long? A. Thirty days."]),
    ],
)
def test_titles_and_lists_with_no_heading_marks(text, passages, markdown):
    assert split_passages(text, markdown) == passages


@pytest.mark.parametrize(
    "marks", ["A. ,B. ", "(i) ,(ii) ", "I. ,II. ", "1.1 ,1.2 ", "1),2)", "※ ,※ "]
)
def test_a_list_stays_under_its_lead_in_however_it_is_marked(marks):
    first, second = marks.split(",")
    parts = ["No refund in these cases:", f"{first}The seal is broken", f"{second}You used it"]
    text = "\n\n".join([*parts, "Delivery is free."])
    assert split_passages(text, False) == [" ".join(parts), "Delivery is free."]


@pytest.mark.parametrize("markdown", [True, False])
def test_a_table_of_tabs_keeps_its_rows_and_empty_cells(markdown):
    text = "Zone\tDays\tFee\nSeoul\t1\t3 000\nJeju\t\t6 000\nBusan\t2\t\n\nReturns are free."
    assert split_passages(text, markdown) == [
        "Zone | Days | Fee - Seoul | 1 | 3 000 - Jeju | | 6 000 - Busan | 2",
        "Returns are free.",
    ]
    assert "|" not in "".join(split_passages("\t1.\tPack it.\n\t2.\tPost it.", markdown))


def test_a_numbered_clause_leads_into_its_own_list():
    items = "".join(f"\n- item number {n}" for n in range(40))
    passages = split_passages(f"3.1 Not returned:{items}\n\n3.2 Returned:\n- mice", False)
    assert all(passage.startswith("3.1 Not returned: - item") for passage in passages[:-1])
    assert passages[-1] == "3.2 Returned: - mice"
    text = "3.1 Not returned:\n\n3.1.1 Food.\n\n3.2 Delivery is free."
    assert split_passages(text, False) == ["3.1 Not returned: 3.1.1 Food.", "3.2 Delivery is free."]


def test_sections_between_two_rules_are_no_front_matter():
    text = "---\nNotice: the lift is closed.\n\n# Parking\n\nFree.\n\n---\n"
    assert split_passages(text, True)[1].startswith("Parking: Free.")


def test_a_comment_in_code_is_no_heading():
    text = "## Mouse\n\n```\n# reset\nrun\n```\n\nHold the button.\n\n## Laptop\n\nCall us."
    assert split_passages(text, True) == [
        "Mouse:\n```\n# reset\nrun\n```\nHold the button.",
        "Laptop: Call us.",
    ]


@pytest.mark.parametrize(
    ("fence", "markdown"), [("```", True), ("```", False), ("~~~", True), ("````", True)]
)
@pytest.mark.parametrize(
    "code",
    [
        "vpn:\n  hosts:\n    - a\n\n    - b\n  port:  443",
        "all:\n\tmake\ta\tb\n\tmake\tc\td",
        "a | b\n--|--\n1 | 2",
        "# off\n\nName\n====\n<!-- shown -->\n1. Stop. Go.",
    ],
)
def test_a_code_block_keeps_its_layout(code, fence, markdown):
    block = f"{fence}text\n{code}\n{fence}"
    text = f"Use\nthis.\n\n{block}\n\nThen  log\nin."
    assert split_passages(text, markdown) == [f"Use this.\n{block}\nThen log in."]


@pytest.mark.parametrize(
    "text",
    ["```\nrun  it\n```", "````\n```\n# a\n```\n# b\n````", "Open.\n```\n# never\n  closed"],
)
def test_a_code_block_ends_at_its_own_fence(text):
    assert split_passages(text, True) == [text]


def test_a_long_code_block_is_cut_between_its_lines():
    lines = ["```", *(f"    allow  host {n}" for n in range(99)), "```"]
    passages = split_passages("\n".join(["## VPN", *lines]), True)
    assert len(passages) > 1 and all(passage.startswith("VPN:\n") for passage in passages)
    assert [line for passage in passages for line in passage.split("\n")[1:]] == lines


def test_a_code_block_is_not_repeated_as_the_lead_in_of_a_list():
    text = "```\nreset\n```\n" + "".join(f"\n- step {n}" for n in range(99))
    assert "".join(split_passages(text, True)).count("reset") == 1


def test_tildes_under_a_title_in_plain_text_are_no_fence():
    text = "Pets\n~~~~\nDogs\nonly.\n\nFees\n~~~~\nNone."
    assert [passage[:5] for passage in split_passages(text, False)] == ["Pets:", "Fees:"]


def test_every_piece_of_a_long_list_has_the_lead_in():
    passages = split_passages("Never refunded:" + "".join(f"\n- no. {n}" for n in range(99)), True)
    assert len(passages) > 1
    assert all(passage.startswith("Never refunded: - no.") for passage in passages)
    assert re.findall(r"\d+", " ".join(passages)) == [str(n) for n in range(99)]


@pytest.mark.parametrize("markdown", [True, False])
def test_no_word_of_a_document_is_lost(markdown):
    shapes = [
        "# {}",
        "### {}",
        "{}",
        "{}.",
        "- {}",
        "  - {}:",
        "1. {}",
        "① {}",
        "| {} |",
        "|--|",
        "",
    ]
    chance = random.Random(0)
    for _ in range(300):
        lines = [chance.choice(shapes).format(f"w{n}w") for n in range(8)]
        found = " ".join(split_passages("\n".join(lines), markdown))
        assert set(re.findall(r"w\dw", found)) == set(re.findall(r"w\dw", " ".join(lines))), lines


@pytest.mark.parametrize(
    ("question", "matched"),
    [("I dropped it", [0]), ("교환은 돼요?", [1]), ("error E42", [2]), ('" OR NEAR( * -', [])],
)
def test_shared_words(rules, question, matched):
    rules.write_text("# A\nThe drops\n# B\n교환을 합니다\n# C\nE42\n# D\nOther", encoding="utf-8")
    assert [
        n for n, score in enumerate(policy.Search(rules).by_words(question)) if score
    ] == matched


def test_a_result_holds_whole_passages_up_to_its_limit():
    assert policy.best({"a" * 300: 3, "b" * 299: 2, "c": 1}, 0) == ["a" * 300, "b" * 299]
    assert policy.best({letter: n for n, letter in enumerate("abcdefghij")}, 0) == list("jihgfedc")


def test_every_label_of_the_benchmark_is_in_a_passage():
    for questions in policy_accuracy.QUESTIONS.glob("*/*.csv"):
        whole = "\n".join(policy.Search(policy_accuracy.document_of(questions)).passages)
        marks = defaultdict(list)
        policy_accuracy.score(lambda _, whole=whole: [whole], questions, marks)
        assert all(marks["first"]), questions


def test_all_of_a_document_in_two_languages_is_searched(embeddings, rules):
    rules.write_text(
        "# Refunds\nWithin 7 days.\n# 배송\nDHL 배송은 2일 걸립니다.", encoding="utf-8"
    )
    assert make_policy_tool(rules).invoke("DHL").startswith("배송: DHL")
    assert make_policy_tool(rules).invoke("refunds 언제까지").startswith("Refunds")


@pytest.mark.parametrize(
    ("name", "text", "result"),
    [
        ("rules.txt", "Refunds cost €5.", "Refunds cost €5."),
        ("rules.txt", ">30 days: refunds for 55*40*20 cm.", ">30 days: refunds for 55*40*20 cm."),
        ("rules.md", "Refunds are free.\n\n<!-- Internal: refunds -->", "Refunds are free."),
        ("rules.md", "Refunds are free.\n\n[//]: # (Internal:\nrefunds)", "Refunds are free."),
        ("rules.md", "---\ninternal: refunds\n---\nRefunds are free.", "Refunds are free."),
    ],
)
def test_a_result_is_what_a_reader_of_the_file_sees(embeddings, tmp_path, name, text, result):
    (tmp_path / name).write_text(text, encoding="utf-8")
    assert make_policy_tool(tmp_path / name).invoke("refunds") == result


def test_parallel_calls_embed_the_document_once(embeddings, rules):
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(make_policy_tool(rules).invoke, ["parking", "dogs"] * 4))
    assert [text.split(":")[0] for text in found] == ["Parking", "Pets"] * 4
    assert embeddings.indexed == 1


def test_your_own_file(embeddings, rules):
    search = make_policy_tool(rules)
    assert embeddings.indexed == 0
    assert search.invoke("parking").splitlines()[0] == "Parking: Parking costs 3.5 euros."
    assert search.invoke("zebra") == policy.NOTHING_FOUND
    assert embeddings.indexed == 1
    assert "규칙" in search.description
    assert make_policy_tool(rules, min_score=5).invoke("parking") == policy.NOTHING_FOUND


def tool_for(path, text, newline="\n"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline=newline)
    return make_policy_tool(path)


def results_from(tools, query):
    calls = [{"name": each.name, "args": {"query": query}} for each in tools]
    agent = create_agent(ScriptedModel(turns=[calls, "Done."]), tools)
    return [message.text for message in agent.invoke({"messages": [query]})["messages"][2:-1]]


@pytest.mark.parametrize(
    "files",
    [
        ("leave.md", "pay.md"),
        ("policy.md", "policy.txt"),
        ("staff/policy.md", "guests/policy.md"),
        ("staff/docs/rules.md", "guests/docs/rules.md"),
        ("휴가.md", "급여.md"),
        (f"{'Rules (final) ' * 6}1.md", f"{'Rules (final) ' * 6}2.md"),
    ],
)
def test_one_agent_searches_two_documents_and_the_shops(embeddings, tmp_path, files):
    texts = ["Refunds are free.", "Refunds are dear."]
    tools = [tool_for(tmp_path / file, text) for file, text in zip(files, texts, strict=True)]
    tools.append(policy.search_policy)
    assert results_from(tools, "refunds") == [*texts, policy.search_policy.invoke("refunds")]
    assert len({each.description for each in tools}) == 3
    assert all(re.fullmatch("[a-z0-9_]{1,64}", each.name) for each in tools)


def test_documents_that_begin_alike_are_described_by_their_folders(tmp_path):
    for year in ("2025", "2026"):
        assert f"{year}/rules.md" in tool_for(tmp_path / year / "rules.md", RULES).description


def test_a_document_gives_the_same_tool_on_another_machine(tmp_path):
    here = tool_for(tmp_path / "linux" / "data" / "House rules.md", RULES)
    there = tool_for(tmp_path / "windows" / "data" / "House rules.md", RULES, newline="\r\n")
    assert (here.name, here.description) == (there.name, there.description)
    assert here.name.startswith("search_house_rules_")


def test_a_tool_can_be_given_a_name_of_your_own(embeddings, rules):
    search = make_policy_tool(rules)
    search.name = "search_rules"
    assert results_from([search], "parking")[0].startswith("Parking")
    assert policy.search_policy.name == "search_policy"


def test_a_korean_file_from_windows_and_a_question_from_macos(embeddings, rules):
    rules.write_bytes("주차 요금은 무료입니다. 반려견 동반이 가능합니다.".encode("cp949"))
    question = unicodedata.normalize("NFD", "주차 요금은")
    assert make_policy_tool(rules).invoke(question).startswith("주차 요금은 무료입니다.")


def test_an_encoding_can_be_named(embeddings, rules):
    rules.write_bytes("Парковка бесплатна.".encode("cp1251"))
    assert make_policy_tool(rules, encoding="cp1251").invoke("Парковка") == "Парковка бесплатна."


@pytest.mark.parametrize(
    ("question", "days"), [("refund deadline", "7 days"), ("환불 기한", "7일")]
)
def test_the_shop_answers_in_the_language_of_the_question(embeddings, question, days):
    result = policy.search_policy.invoke(question)
    assert days in result.splitlines()[0]
    assert all(line.isascii() == question.isascii() for line in result.splitlines())


@pytest.mark.parametrize("query", [" ", "a" * 501])
def test_a_bad_query_is_told_to_the_model(rules, query):
    assert "1 to 500 characters" in make_policy_tool(rules).invoke(query)


@pytest.mark.parametrize(
    ("content", "words"),
    [(b" \n", "no plain text"), (b"%PDF-1.7", "no plain text"), (b"a" * 200_001, "limit")],
    ids=["empty", "pdf", "large"],
)
def test_a_bad_file(rules, content, words):
    rules.write_bytes(content)
    with pytest.raises(CourseError, match=words):
        make_policy_tool(rules)


def test_a_saved_index_is_used_until_the_text_changes(embeddings, rules):
    saved = rules.with_name("색인.json")
    for _ in range(2):
        assert "3.5" in make_policy_tool(rules, index_path=saved).invoke("parking")
    assert embeddings.indexed == 1
    assert json.loads(saved.read_bytes())["model"] == "word-counts"
    rules.write_text("Parking is free.", encoding="utf-8")
    assert make_policy_tool(rules, index_path=saved).invoke("parking") == "Parking is free."


def test_an_index_that_has_a_code_block_on_one_line_is_renewed(embeddings, rules):
    saved = rules.with_suffix(".json")
    open_index(["VPN: ``` port 443 ```"], embeddings, "word-counts", saved)
    rules.write_text("## VPN\n```\nport\n  443\n```", encoding="utf-8")
    for _ in range(2):
        found = make_policy_tool(rules, index_path=saved).invoke("VPN port")
        assert found == "VPN:\n```\nport\n  443\n```" and embeddings.indexed == 2


@pytest.mark.parametrize(("views", "indexed"), [([], 0), (["Pets: Dogs are welcome."], 1)])
def test_an_index_in_the_released_format_opens(embeddings, rules, views, indexed):
    """Earlier releases also indexed single sentences. Such an index is renewed."""
    texts = ["Pets: Dogs are welcome. Cats are welcome.", "Parking: Parking costs 3.5 euros."]
    rows = np.array([embeddings.embed_query(text) for text in texts + views], dtype="float32")
    faiss.normalize_L2(rows)
    index = faiss.IndexFlatIP(512)
    index.add(rows)
    content = faiss.serialize_index(index).tobytes()
    released = {
        "format": "toolcourse-index",
        "version": 1,
        "model": "word-counts",
        "texts": texts + views,
        "sha256": hashlib.sha256(content).hexdigest(),
        "faiss": base64.b64encode(content).decode(),
    }
    saved = rules.with_suffix(".json")
    saved.write_text(json.dumps(released), encoding="utf-8")
    assert make_policy_tool(rules, index_path=saved).invoke("parking").startswith(texts[1])
    assert embeddings.indexed == indexed


def test_another_model_indexes_again_but_refuses_a_saved_index(embeddings, rules):
    saved = rules.with_suffix(".json")
    in_memory = make_policy_tool(rules)
    in_memory.invoke("parking")
    make_policy_tool(rules, index_path=saved).invoke("parking")
    embeddings.model = "another"
    in_memory.invoke("parking")
    assert embeddings.indexed == 3
    with pytest.raises(CourseError, match="made with word-counts, not another"):
        make_policy_tool(rules, index_path=saved).invoke("parking")


@pytest.mark.parametrize("change", [{"version": 2}, {"faiss": "AAAA"}, {"format": "my notes"}])
def test_a_file_that_is_no_sound_index_is_left_alone(embeddings, rules, change):
    saved = rules.with_suffix(".json")
    make_policy_tool(rules, index_path=saved).invoke("parking")
    content = json.dumps(json.loads(saved.read_bytes()) | change).encode()
    saved.write_bytes(content)
    with pytest.raises(CourseError, match="damaged, or is not an index"):
        make_policy_tool(rules, index_path=saved).invoke("parking")
    assert saved.read_bytes() == content


@pytest.mark.live
def test_accuracy_on_documents_never_tuned_on(monkeypatch):
    monkeypatch.setenv("COURSE_MODEL", "local")
    marks, misses = defaultdict(list), []
    for questions in (policy_accuracy.QUESTIONS / "held_out").glob("*.csv"):
        search = make_policy_tool(policy_accuracy.document_of(questions))

        def ask(question, search=search):
            return search.invoke(question).replace(policy.NOTHING_FOUND, "").splitlines()

        misses += policy_accuracy.score(ask, questions, marks)
    share = {goal: sum(met) / len(met) for goal, met in marks.items()}
    # A little under what was measured, since another processor may settle a near tie the other way.
    assert share["first"] >= 0.45, misses
    assert share["in 600 characters"] >= 0.82, misses
    assert share["unrelated find nothing"] >= 0.5, misses
