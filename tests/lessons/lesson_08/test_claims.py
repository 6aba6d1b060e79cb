import re
from ast import literal_eval

from langchain_core.documents import Document
from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_core.vectorstores import InMemoryVectorStore

from tests.lessons.saved import output_of, pasted
from utils import DATA_DIR


def test_cutting_by_size_loses_what_cutting_by_heading_keeps():
    by_size = literal_eval(output_of("08", "chunk_size=50, chunk_overlap=0).split"))
    (items,) = [piece for piece in by_size if "gift cards" in piece]
    assert "cannot" not in items and "Destination" not in by_size[-1]
    section = output_of("08", "by_heading.split_text(excerpt)").split("\n\n")[0]
    assert "cannot be refunded" in section and "gift cards" in section


def test_each_section_is_one_passage():
    policy = (DATA_DIR / "shop_policy.md").read_text(encoding="utf-8")
    assert int(output_of("08", "chunk_size=300")) == policy.count("\n## ") == 2 * 15


def test_like_meanings_are_closer_than_the_rain():
    lines = output_of("08", "It is raining.").splitlines()
    _, reworded, korean, rain = (float(line.split()[0]) for line in lines)
    assert min(reworded, korean) > 0.6 and abs(rain) < 0.1


def test_a_rare_word_weighs_more():
    rarity = literal_eval(output_of("08", "def rarity"))
    assert rarity["software"] > rarity["refund"]


def test_a_saved_store_gives_the_same_results():
    assert output_of("08", "store.dump(").startswith("Same results: True")


def test_the_finished_tool_keeps_a_list_with_its_lead_in():
    assert "be refunded: - software - gift" in output_of("08", "my_search =").splitlines()[0]


def test_each_step_improves_the_search():
    steps = ["report(by_meaning, plain_store)", "report(by_meaning, store)", "report(hybrid_search"]
    plain, headed, hybrid = (int(output_of("08", step).split()[0]) for step in steps)
    assert (plain, headed, hybrid) == (4, 5, 6)
    assert "택배비는 누가 내나요? -> 환불 신청 방법" in output_of("08", steps[0])
    assert "money back? ->" in output_of("08", steps[1])
    misses = output_of("08", "report(hybrid_search")
    assert "voucher" in misses and "money back" not in misses


def test_the_exchange_rule_comes_top_in_both_languages():
    top = "".join(output_of("08", "scores, positions = index.search(embed(").splitlines()[:2])
    assert "exchange" in top and "교환" in top


def test_the_threshold_parts_relevant_from_unrelated():
    lines = output_of("08", "Do you ship to Japan?").splitlines()
    assert [float(line.split()[0]) >= 0.25 for line in lines] == [True, True, False]
    direct = output_of("08", "def search_policy").splitlines()
    assert "1-year warranty" in direct[0] and "Nothing found" in direct[-1]


def test_the_retriever_gives_the_korean_deadline_first():
    assert "7일" in output_of("08", "class PolicyRetriever").split(",")[0]


def test_the_model_answers_from_the_policy():
    before, _, answer = output_of("08", "show(ask(").partition("\nAnswer")
    assert 'search_policy(query="How many days do I have to ask for a refund?")' in before
    for fact in ("within 7 days", "your order number", "3 business days"):
        assert fact in before and fact in answer


def test_a_cut_between_sentences_keeps_a_decimal_whole():
    first, second = literal_eval(output_of("08", "by_sentence.split_text"))
    assert "3.5%" in first and first.endswith(".") and second.startswith("It")


def test_only_a_passage_marked_with_the_other_language_goes_unsearched():
    marked = Document("배송은 2일", metadata={"language": "ko"})
    others = [Document(f"교환 규정 {n}") for n in range(40)]
    embeddings = DeterministicFakeEmbedding(size=8)
    lesson = pasted(
        "08",
        "def by_meaning",
        language_of=lambda text: "ko" if re.search("[가-힣]", text) else "en",
        documents=[Document("Refunds")],
        embeddings=embeddings,
        Document=Document,
        InMemoryVectorStore=InMemoryVectorStore,
    )
    store = InMemoryVectorStore.from_documents([marked, *others], embeddings)
    found = [document.page_content for _, document in lesson.by_meaning("delivery", store)]
    assert sorted(found) == sorted(document.page_content for document in others)
    assert len(store.similarity_search("Who wrote Hamlet?", k=3)) == 3
