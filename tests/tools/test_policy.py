import json
import unicodedata
import zlib
from collections import defaultdict

import pytest

from benchmarks import policy_accuracy
from utils.settings import DATA_DIR, CourseError
from utils.tools import make_policy_tool, policy
from utils.tools.bm25 import bm25_scores
from utils.tools.passages import Passage, split_passages
from utils.tools.vector_index import VectorIndex

RULES = """# Pets
Dogs are welcome. Cats are welcome.
Keywords: puppy, guide dog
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
    path = tmp_path / "규칙.txt"
    path.write_text(RULES, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("A 3.5% fee applies. It is final.", ["A 3.5% fee applies.", "It is final."]),
        ("수수료는 3.5%입니다. 됩니까? 네.", ["수수료는 3.5%입니다.", "됩니까?", "네."]),
        ("Ask Dr. Kim, e.g. In person.", ["Ask Dr. Kim, e.g. In person."]),
        ("2026. 3. 1부터 적용됩니다.", ["2026. 3. 1부터 적용됩니다."]),
        ("Returns are\r\nfree. Ask us.", ["Returns are free.", "Ask us."]),
        ("1. No pets\n2. No fires\n- quiet\n\n---", ["No pets", "No fires", "quiet"]),
        ("가" * 500, ["가" * 300, "가" * 200]),
    ],
)
def test_sentences(text, sentences):
    assert [part for passage in split_passages(text) for part in passage.parts] == sentences


@pytest.mark.parametrize(
    ("text", "passages"),
    [
        (
            "# Refunds\nThe following cannot be refunded:\n- Gift cards\n- Software",
            ["Refunds: The following cannot be refunded: Gift cards; Software"],
        ),
        (
            "환영합니다. 다음은 금지합니다.\n• 흡연\n• 취사",
            ["환영합니다.", "다음은 금지합니다. 흡연; 취사"],
        ),
        (
            "Not allowed:\n- Pets\n  - dogs\n  - cats\n- Fires\n\nEnjoy.",
            ["Not allowed: Pets: dogs; cats", "Not allowed: Fires", "Enjoy."],
        ),
        (
            "In euros:\n\n| Plan | Fee |\n|---|---|\n| **Day** | 5 |\n| Night | |",
            ["In euros: Plan: Day, Fee: 5", "In euros: Plan: Night"],
        ),
        (
            "# Terms\nHello.\n## Bags\n### Hold\n23 kg.\n## Pets\nNone.",
            ["Terms: Hello.", "Bags > Hold: 23 kg.", "Pets: None."],
        ),
        (
            "# Bags\n## Fee\n$5\n# Pets\n## Fee\n$9",
            ["Bags > Fee: $5", "Pets > Fee: $9"],
        ),
        (
            "Wifi abc123\r\n\r\nPets \r\n\r\n    Dogs only.\r\n\r\n제2조 (주차)\r\n무료입니다.",
            ["Wifi abc123", "Pets: Dogs only.", "제2조 (주차): 무료입니다."],
        ),
        ("#\xa0Pets\n-\xa0Dogs\u3000only", ["Pets: Dogs only"]),
        ("Pets\nNone.\n\nFees\nAsk us. Call 114", ["Pets: None.", "Fees: Ask us. Call 114"]),
        (
            "> Use [the form](https://a.example/f), or <your name>.",
            ["Use the form (https://a.example/f), or <your name>."],
        ),
    ],
)
def test_a_passage_keeps_its_context(text, passages):
    assert [passage.text for passage in split_passages(text)] == passages


def test_every_piece_of_a_long_list_has_the_lead_in():
    items = [f"item number {n}" for n in range(60)]
    passages = split_passages("Never refunded:\n- " + "\n- ".join(items))
    assert len(passages) > 1
    assert all(passage.text.startswith("Never refunded: item") for passage in passages)
    assert [part for passage in passages for part in passage.parts] == items


def test_the_longest_passage_fits_the_embedding_model_and_a_result():
    text = "".join(f"{'#' * n} {'가' * 70}\n" for n in (1, 2, 3)) + f"{'나' * 999}\n- {'다' * 999}"
    assert 400 < max(len(passage.text) for passage in split_passages(text)) < 510


@pytest.mark.parametrize(
    ("question", "matched"),
    [
        ("I dropped it", [0]),
        ("교환은 돼요?", [1]),
        ("error E42", [2]),
        ("What is the", []),
        ('" OR NEAR( * -', []),
    ],
)
def test_shared_words(question, matched):
    scores = bm25_scores(question, ["The drops", "교환을 합니다", "E42 is a fault", "Other"])
    assert [n for n, score in enumerate(scores) if score] == matched


def test_a_rare_word_counts_for_more():
    scores = bm25_scores("red cat", ["red hat", "red cap", "big cat", "a", "b", "c"])
    assert scores[2] > scores[0] == scores[1] > 0


def test_a_shared_word_settles_a_close_call_and_float_noise_does_not():
    passages = [Passage("", (text,)) for text in ("ant", "bee", "cow", "dog")]
    scores = policy.fuse("dog", passages, [0.5, 0.5 + 1e-7, 0.9, 0.5])
    assert policy.best("dog", passages, scores, 0.3) == ["cow", "dog", "ant", "bee"]


def test_a_result_holds_whole_passages_up_to_its_limit():
    passages = [
        Passage("", (letter * size,)) for letter, size in [("a", 300), ("b", 299), ("c", 1)]
    ]
    assert policy.best("?", passages, [3, 2, 1], 0) == ["a" * 300, "b" * 299]
    short = [Passage("", (letter,)) for letter in "abcdefghij"]
    assert policy.best("?", short, range(10), 0) == list("jihgfedc")


def test_every_label_of_the_benchmark_is_in_a_passage():
    for questions in policy_accuracy.QUESTIONS.glob("*/*.csv"):
        passages = split_passages(policy_accuracy.document_of(questions).read_text("utf-8"))
        whole = "\n".join(passage.text for passage in passages)
        marks = defaultdict(list)
        policy_accuracy.score(lambda _, whole=whole: [whole], questions, marks)
        assert all(marks["first"]), questions


def test_your_own_file(embeddings, rules):
    search = make_policy_tool(rules)
    assert embeddings.indexed == 0
    assert search.invoke("parking").splitlines()[0] == "Parking: Parking costs 3.5 euros."
    assert search.invoke("A puppy or a guide dog?").startswith("Pets: Dogs")
    assert "puppy" not in search.invoke("puppy")
    assert search.invoke("zebra") == policy.NOTHING_FOUND
    assert embeddings.indexed == 1
    assert "규칙" in search.description
    assert make_policy_tool(rules, min_score=5).invoke("parking") == policy.NOTHING_FOUND


def test_a_korean_file_from_windows_and_a_question_from_macos(embeddings, rules):
    rules.write_bytes("주차 요금은 무료입니다. 반려견 동반이 가능합니다.".encode("cp949"))
    question = unicodedata.normalize("NFD", "주차 요금은")
    assert make_policy_tool(rules).invoke(question).startswith("주차 요금은 무료입니다.")


def test_an_encoding_can_be_named(embeddings, rules):
    rules.write_bytes("Парковка бесплатна.".encode("cp1251"))
    assert make_policy_tool(rules, encoding="cp1251").invoke("Парковка") == "Парковка бесплатна."


@pytest.mark.parametrize("name", ["shop_policy.md", "refund_policy.md"])
@pytest.mark.parametrize(
    ("question", "days"), [("refund deadline", "7 days"), ("환불 기한", "7일")]
)
def test_passages_come_in_the_language_of_the_question(embeddings, name, question, days):
    result = make_policy_tool(DATA_DIR / name).invoke(question)
    assert days in result.splitlines()[0]
    assert all(line.isascii() == question.isascii() for line in result.splitlines())


@pytest.mark.parametrize("query", [" ", "a" * 501])
def test_a_bad_query_is_told_to_the_model(rules, query):
    assert "1 to 500 characters" in make_policy_tool(rules).invoke(query)


@pytest.mark.parametrize(
    ("content", "words"),
    [(b"# Title", "no sentences"), (b"%PDF-1.7", "not plain text"), (b"a" * 200_001, "limit")],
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


def test_an_index_of_single_sentences_from_the_first_release_is_renewed(embeddings, rules):
    saved = rules.with_suffix(".json")
    texts = [
        "Pets: Dogs are welcome.",
        "Pets: Cats are welcome.",
        "Parking: Parking costs 3.5 euros.",
    ]
    VectorIndex.build(texts, embeddings).save(saved)
    assert make_policy_tool(rules, index_path=saved).invoke("parking").startswith(texts[2])
    assert json.loads(saved.read_bytes())["version"] == 1


def test_another_model_indexes_again_but_refuses_a_saved_index(embeddings, rules):
    saved = rules.with_suffix(".json")
    in_memory = make_policy_tool(rules)
    in_memory.invoke("parking")
    make_policy_tool(rules, index_path=saved).invoke("parking")
    embeddings.model = "another"
    in_memory.invoke("parking")
    assert embeddings.indexed == 3
    with pytest.raises(CourseError, match="made with word-counts.*now another"):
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
    assert share["first"] >= 0.48, misses
    assert share["in 600 characters"] >= 0.86, misses
    assert share["unrelated find nothing"] >= 0.45, misses
