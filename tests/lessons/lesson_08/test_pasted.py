"""Lesson 08's splitting and ranking, on a job's own documents."""

import math
import re
from collections import Counter
from itertools import pairwise
from unittest.mock import Mock

import pytest
from langchain.agents import create_agent
from langchain_core.documents import Document
from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.tools import tool
from langchain_core.vectorstores import InMemoryVectorStore
from langchain_text_splitters import MarkdownHeaderTextSplitter, RecursiveCharacterTextSplitter

from tests.lessons.saved import pasted
from utils import ScriptedModel

CALL = {"id": "1", "name": "search_policy"}


def loaded(policy, *more):
    classes = (Document, InMemoryVectorStore, Counter)
    classes += (MarkdownHeaderTextSplitter, RecursiveCharacterTextSplitter)
    names = {each.__name__: each for each in (re, math, pairwise, *classes)}
    names |= {"embeddings": DeterministicFakeEmbedding(size=8), "report": Mock(), "store": None}
    cells = ("by_heading = ", "def join_items", "sections = ", "def language_of", "def by_meaning")
    cells += more
    return pasted("08", *cells, policy=policy, excerpt="", passages=[], **names)


def headings_of(policy):
    return [document.metadata["heading"] for document in loaded(policy).documents]


def test_a_section_under_a_top_heading_keeps_that_heading():
    policy = "Welcome.\n# Refundable\nLaptops\n# Not refundable\nGift cards"
    assert headings_of(policy) == ["General", "Refundable", "Not refundable"]


def test_like_headings_under_two_titles_are_told_apart():
    policy = "# Laptop\n## Warranty\nTwo years.\n# Mouse\n## Warranty\nSix months."
    assert headings_of(policy) == ["Laptop, Warranty", "Mouse, Warranty"]


def test_a_heading_earns_points_once_from_each_list():
    ranking = ["Warranty", "Delivery", "Delivery"]  # a long section is cut into two passages
    fused = pasted("08", "def fuse_ranks").fuse_ranks([ranking, ranking], 60)
    assert fused == ["Warranty", "Delivery"]


def test_an_escaped_bar_stays_in_its_cell():
    table = "| Item | Ports |\n|---|---|\n| Hub | USB \\| HDMI |"
    (row,) = pasted("08", "def table_rows", re=re).table_rows(table)
    assert row.startswith("Item: Hub, Ports: USB") and row.endswith("| HDMI")


def test_every_piece_of_a_subsection_keeps_its_headings():
    policy = f"# Shop\n## Warranty\n### Laptop\n{'Two years. ' * 40}\n### Mouse\nSix months."
    assert headings_of(policy) == ["Warranty, Laptop"] * 2 + ["Warranty, Mouse"]


@pytest.mark.parametrize("question", ["How long is delivery?", "환불은 언제까지?"])
def test_all_of_another_shops_policy_is_searched_in_either_language(question):
    lesson = loaded("# Rules\n## Refunds\nWithin 7 days.\n## 배송\n2일 걸립니다.")
    assert len(lesson.by_meaning(question, lesson.plain_store)) == 2


def test_a_passage_says_what_a_reader_of_the_page_sees():
    policy = "## Fees\nCable\t2\t500 within\xa07\xa0days<!-- Staff:\nwaive it -->. Ask<!-- x -->."
    (document,) = loaded(policy).documents
    assert document.page_content == "Cable 2 500 within 7 days. Ask."


def test_a_word_is_rare_or_common_in_the_store_that_is_searched():
    lesson = loaded("## Refunds\nWithin 7 days.", "def terms", "def bm25", "def hybrid_search")
    texts = ["printer printer printer", "toner for sale", *["printer for sale"] * 20]
    lesson.by_meaning = lambda question, store: [(0.5, Document(text)) for text in store]
    assert lesson.hybrid_search("printer toner", texts)[0][1].page_content == "toner for sale"
    assert lesson.hybrid_search("printer toner", []) == []


@pytest.mark.parametrize(
    ("turn", "error", "words"),
    [
        ({"tool_calls": [CALL | {"args": {"query": "x"}}]}, RuntimeError, "three rounds"),
        ({"invalid_tool_calls": [CALL | {"args": "{"}]}, RuntimeError, "cannot be read"),
        ({"tool_calls": [CALL | {"name": "refund", "args": {}}]}, KeyError, "refund"),
    ],
)
def test_a_loop_that_ends_without_an_answer_says_so(turn, error, words):
    model = Mock(**{"bind_tools.return_value.invoke.return_value": AIMessage("", **turn)})
    names = {"HumanMessage": HumanMessage, "get_model": lambda: model, "search_policy": Mock()}
    with pytest.raises(error, match=words):
        pasted("08", "def ask(", **names).ask("Refunds?")


@pytest.mark.parametrize("mark", ["-", "*", "12."])
def test_every_piece_of_a_long_list_says_what_it_is_a_list_of(mark):
    items = [f"{mark} treatment number {n}" for n in range(40)]
    lines = ["## Dental", "Ask us first.", "", "We do not cover:", "", *items, "## Eyes", "- Tests"]
    *dental, eyes = [each.page_content for each in loaded("\n".join(lines)).documents]
    assert len(dental) > 2 and all(text.count("We do not cover:") == 1 for text in dental)
    assert [line for text in dental for line in text.splitlines() if line in items] == items
    assert eyes == "- Tests"


@pytest.mark.parametrize(
    ("question", "heading"), [("Where do I pay?", "Fees"), ("전화는?", "전화")]
)
def test_a_borrowed_word_or_a_bare_number_does_not_hide_a_passage(question, heading):
    sections = "## Fees\nPay at the desk (원무과).\n## 전화\n02-555-0100"
    lesson = loaded(f"# Shop policy · 쇼핑몰 정책\n{sections}")
    found = lesson.by_meaning(question, lesson.plain_store)
    assert heading in [document.metadata["heading"] for _, document in found]


def test_one_agent_can_search_two_documents():
    make = pasted("08", "def make_search_tool", tool=tool, BaseRetriever=Mock).make_search_tool
    tools = []
    for name in ("leave", "pay"):
        found = [Document("A rule.", metadata={"heading": name})]
        tools.append(make(Mock(**{"invoke.return_value": found}), name, "Search."))
    model = ScriptedModel(turns=[{"name": "leave", "args": {"query": "days"}}, "Done."])
    result = create_agent(model, tools).invoke({"messages": ["Leave?"]})
    assert result["messages"][2].text == "[leave] A rule."


def test_a_heading_with_nothing_under_it_is_a_passage():
    policy = (
        "# Staff\n\n## Leave is not paid out\n\n## Hours\n### Summer\nNine to four.\n## No pets\n"
    )
    texts = [document.page_content for document in loaded(policy).documents]
    assert texts == ["Nine to four.", "Leave is not paid out", "No pets"]  # bare headings last


@pytest.mark.parametrize("mark", ["-", "12."])
def test_a_list_whose_items_are_wrapped_keeps_its_lead_in(mark):
    items = [
        f"{mark} treatment {n}, at a clinic that is not\n    on the\n    list" for n in range(20)
    ]
    policy = "\n".join(["## Dental", "We do not cover these.", "", *items])
    pieces = [each.page_content.splitlines() for each in loaded(policy).documents]
    assert len(pieces) > 2 and {lines[0].strip() for lines in pieces} == {"We do not cover these."}
    assert [line for lines in pieces for line in lines[1:]] == [" ".join(i.split()) for i in items]


def test_a_comment_in_a_code_block_is_not_taken_for_a_bare_heading():
    code = "```ini\n# verify = false\n# port = 80\nport = 443\n```"
    documents = loaded(f"## VPN\nUse this:\n{code}\n## No sharing\n").documents
    assert [each.page_content for each in documents] == [f"Use this:\n{code}", "No sharing"]


def test_only_the_headings_at_the_top_of_a_section_are_taken_off():
    policy = "# Staff\n## Calls\n#1 rule: be kind.\n## Pets\n### No dogs\n### Cats\nAsk."
    texts = [document.page_content for document in loaded(policy).documents]
    assert texts == ["#1 rule: be kind.", "Ask.", "No dogs"]


def test_a_nested_item_and_a_list_in_code_keep_their_lines():
    policy = "## Hosts\n- ours\n  - mail\n    and web\n```\n- name: a\n  port: 1\n```"
    (document,) = loaded(policy).documents
    lines = [line.strip() for line in document.page_content.splitlines()]
    assert lines == ["- ours", "- mail and web", "```", "- name: a", "port: 1", "```"]


@pytest.mark.parametrize("last", ["#it-help", "#1 rule: ask first."])
@pytest.mark.parametrize("under", ["Ask your manager.", ""])
def test_a_line_that_only_looks_like_a_heading_stays_in_its_section(last, under):
    documents = loaded(f"## Help\nWrite to:\n{last}\n### Laptops\n{under}").documents
    assert {each.metadata["heading"]: each.page_content for each in documents} == {
        "Help": f"Write to:\n{last}",
        "Help, Laptops": under or "Laptops",
    }
