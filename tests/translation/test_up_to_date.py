"""The Korean edition against today's English. `toolcourse translate` lists the same."""

import re

import pytest

from tests.translation.unmarked import unmarked
from toolcourse.author.catalogues import catalogues
from toolcourse.author.documents import documents
from utils.settings import CHECKS_DIR, ROOT, TRANSLATIONS_DIR

CHECKS = sorted([*CHECKS_DIR.glob("*.py"), *ROOT.glob("utils/exercises/*.py")])


@pytest.mark.parametrize("document", documents("ko"), ids=lambda each: each.name)
def test_prose_is_current_and_keeps_links_and_code(document):
    assert list(document.problems()) == []


@pytest.mark.parametrize("catalogue", catalogues("ko"), ids=lambda each: each.name)
def test_messages_are_translated_with_the_same_placeholders(catalogue):
    assert list(catalogue.problems()) == []


@pytest.mark.parametrize(
    ("stray", "term"),
    [
        ("Python", "파이썬"),
        ("Jupyter 강의", "강좌"),
        ("정답", "모범 답안"),
        ("기록해 둔", "녹화본"),
        ("에러", "오류"),
        ("핵심 부분", "본문"),
        (r"\d~\d", "–"),
    ],
)
def test_the_readme_keeps_to_the_glossary(stray, term):
    assert term in (TRANSLATIONS_DIR / "ko" / "glossary.md").read_text(encoding="utf-8")
    assert not re.search(stray, (ROOT / "README.ko.md").read_text(encoding="utf-8")), f"Use {term}"


@pytest.mark.parametrize("path", CHECKS, ids=lambda path: path.stem)
def test_all_feedback_is_marked(path):
    found = unmarked(path.read_text(encoding="utf-8"))
    assert [f"line {node.lineno} needs tr(...)" for node in found] == []


@pytest.mark.parametrize("catalogue", catalogues("ko"), ids=lambda each: each.name)
def test_messages_fit_a_cp949_console(catalogue):
    text = catalogue.path.read_text(encoding="utf-8")
    assert {letter for letter in set(text) if not letter.encode("cp949", "ignore")} == set()
