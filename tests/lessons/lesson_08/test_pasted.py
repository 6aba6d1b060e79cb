"""Lesson 08's splitting and ranking, on a job's own documents."""

import re

from langchain_text_splitters import MarkdownHeaderTextSplitter, RecursiveCharacterTextSplitter

from tests.lessons.saved import pasted


def headings_of(policy):
    lesson = pasted(
        "08",
        "def language_of",
        re=re,
        RecursiveCharacterTextSplitter=RecursiveCharacterTextSplitter,
        by_heading=MarkdownHeaderTextSplitter([("#", "title"), ("##", "heading")]),
        policy=policy,
    )
    return [document.metadata["heading"] for document in lesson.documents]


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
