"""The page that an instructor projects or prints."""

import re

import pytest

from tests.chromium import find_chromium
from toolcourse.grade.gradebook import Row
from toolcourse.grade.marking import Mark
from toolcourse.grade.page import write_page
from utils.exercises.registry import exercises_of

MARKUP = '"><img src=x onerror=alert(1)></samp>'


def row(name, first, notes=()):
    marks = {"01.1": first, "01.2": Mark("passed"), "02.1": Mark("not attempted")}
    return Row(name, marks, list(notes))


def test_feedback_that_differs_only_in_its_values_is_counted_as_one(tmp_path):
    rows = [
        row("ahn", Mark("wrong", "It gave no docstring.")),
        row("kim", Mark("wrong", "For 'tea' it gave 10,000.")),
        row("lee", Mark("wrong", "For 'rice' it gave -1.5.")),
        row("park", Mark("passed")),
    ]
    write_page(rows, tmp_path / "class.html")
    text = " ".join(re.sub("<.*?>", "", (tmp_path / "class.html").read_text("utf-8")).split())
    assert re.search(r"3 of 4 stuck For .*10,000\.2 told this.*: kim, lee It gave no .*: ahn", text)
    assert "Not begun by anyone: 02." in text and "02.1" not in text


@pytest.mark.browser
def test_a_learners_text_stays_text_and_the_page_fits_paper(tmp_path):
    chromium = find_chromium()
    from playwright.sync_api import sync_playwright

    keys = [each.id for number in ("01", "02", "03", "04", "05") for each in exercises_of(number)]
    marks = dict.fromkeys(keys, Mark("wrong", MARKUP + "x" * 5000))
    write_page([Row(MARKUP + "y" * 80, marks, [MARKUP])], tmp_path / "class.html")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page, asked = browser.new_page(viewport={"width": 703, "height": 1000}), []  # A4, printed
        page.on("request", lambda request: asked.append(request.url))
        page.emulate_media(media="print")
        page.goto((tmp_path / "class.html").as_uri())
        assert page.locator("img").count() == 0 and len(asked) == 1
        assert not page.locator("#notes li").is_visible()  # the class may be looking on
        page.click("#notes summary")
        for place in ("tbody th", "samp", "#notes li"):
            assert MARKUP in page.locator(place).first.inner_text()
        assert page.locator("td.wrong").count() == len(keys)
        assert page.evaluate("document.documentElement.scrollWidth") <= 703
