import json
import unicodedata
import zlib

import pytest

import utils
from benchmarks import policy_accuracy
from utils.settings import CourseError
from utils.tools import make_policy_tool, policy
from utils.tools.clauses import Clause, split_clauses
from utils.tools.keywords import listed_keywords, shared_words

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
    monkeypatch.setattr(utils, "get_embeddings", lambda: fake)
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
        ("가" * 500, ["가" * 400, "가" * 100]),
    ],
)
def test_sentences(text, sentences):
    assert [clause.sentence for clause in split_clauses(text)] == sentences


def test_headings_and_keywords_belong_to_their_section():
    assert split_clauses(RULES)[1:] == [
        Clause("Pets", "Cats are welcome.", ("puppy", "guide dog")),
        Clause("Parking", "Parking costs 3.5 euros."),
    ]


@pytest.mark.parametrize(
    ("question", "keyword", "hits"),
    [
        ("I dropped it", "drop", 1),
        ("an apple", "app", 0),
        ("교환은 돼요?", "교환", 1),
        ("환불기간은?", "환불 기간", 1),
        ("anything", "?", 0),
    ],
)
def test_keywords(question, keyword, hits):
    assert listed_keywords(question, [Clause("", "", (keyword,))]) == [hits]


def test_a_rare_word_counts_for_more():
    assert shared_words("Is my cat welcome?", split_clauses(RULES)) == [0.5, 1.5, 0]


def test_float_noise_does_not_change_the_order():
    clauses = [Clause("", text) for text in "ABCD"]
    assert policy.rank("?", clauses, [0.5, 0.5 + 1e-7, 0.9, 0.5], 0.3) == [
        clauses[2],
        *clauses[:2],
    ]


def test_your_own_file(embeddings, rules):
    search = make_policy_tool(rules)
    assert embeddings.indexed == 0
    assert search.invoke("parking") == "Parking: Parking costs 3.5 euros."
    assert search.invoke("A puppy or a guide dog?").startswith("Pets: Dogs")
    assert search.invoke("zebra") == policy.NOTHING_FOUND
    assert embeddings.indexed == 1
    assert "규칙" in search.description
    assert make_policy_tool(rules, min_score=5).invoke("parking") == policy.NOTHING_FOUND


def test_a_korean_file_from_windows_and_a_question_from_macos(embeddings, rules):
    rules.write_bytes("주차 요금은 무료입니다. 반려견 동반이 가능합니다.".encode("cp949"))
    question = unicodedata.normalize("NFD", "주차 요금은")
    assert make_policy_tool(rules).invoke(question) == "주차 요금은 무료입니다."


@pytest.mark.parametrize(("question", "days"), [("refund policy", "7 days"), ("환불 정책", "7일")])
def test_clauses_come_in_the_language_of_the_question(embeddings, question, days):
    result = make_policy_tool(policy.POLICY_FILE).invoke(question)
    assert days in result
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
def test_accuracy_on_questions_never_tuned_on(monkeypatch):
    monkeypatch.setenv("COURSE_MODEL", "local")
    questions = policy_accuracy.QUESTIONS / "fresh.csv"
    marks, misses = policy_accuracy.score(policy_accuracy.ask_the_tool, questions)
    share = {goal: sum(met) / len(met) for goal, met in marks.items()}
    # A little under the measured 85%, since another processor may settle a near tie the other way.
    assert share["first"] >= 0.8, misses
    assert share["present"] >= 0.95, misses
    assert share["unrelated find nothing"] >= 0.8, misses
