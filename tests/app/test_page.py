"""The chat page in a real browser."""

import os
import shutil
from importlib.util import find_spec

import pytest
from fastapi.responses import PlainTextResponse

from tests.app.support import refund_app, refunds, serving
from utils import ScriptedModel, create_app
from utils.app.shop import EXAMPLES
from utils.settings import CourseError

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if not (chromium and find_spec("playwright")):
        stop = pytest.fail if os.environ.get("COURSE_REQUIRE_BROWSER") else pytest.skip
        stop("needs playwright, and chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        yield browser
        browser.close()


@pytest.fixture
def expect(browser):
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    return expect


@pytest.fixture
def tab(browser):
    page, crashes = browser.new_page(), []
    page.on("pageerror", lambda error: crashes.append(error))
    yield page
    page.close()
    assert crashes == []


@pytest.fixture
def page(tab, database, model):
    with serving(refund_app(database, model)) as url:
        tab.goto(url)
        tab.wait_for_selector("#welcome")
        yield tab
        model.held = False


def send(page, text):
    page.wait_for_selector("#send:enabled")
    page.fill("#text", text)
    page.press("#text", "Enter")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_the_shops_refund_is_approved_once_and_found_after_a_restart(tab, expect, database):
    with serving(create_app(database=database)) as url:
        tab.goto(url)
        button(tab, EXAMPLES[0]).click()
        expect(tab.locator("#messages .assistant")).to_contain_text("120,000")
        expect(button(tab, EXAMPLES[-1])).to_be_hidden()
        button(tab, "New thread").click()
        button(tab, EXAMPLES[-1]).click()
        button(tab, "Approve").dblclick()
        expect(tab.locator("#messages .assistant")).to_contain_text("35,000")
        expect(tab.locator("#send")).to_be_enabled()
        expect(tab.locator("#error")).to_be_hidden()
    with serving(create_app(database=database)) as url:
        tab.goto(url)
        tab.get_by_role("link", name=EXAMPLES[-1]).click()
        expect(tab.locator(".call")).to_contain_text("refund_order(order_id=1002, amount=35000)")
        expect(tab.locator(".result")).to_contain_text("Refunded 35,000 won")
    assert refunds(database) == [(1002, 35_000)]


@pytest.mark.live
def test_a_new_refund_on_the_embedded_model_waits_through_a_restart(
    tab, expect, database, monkeypatch
):
    monkeypatch.setenv("COURSE_MODEL", "local")
    request, patiently = "Please refund 90,000 won for order 1003.", 300_000
    with serving(create_app(database=database)) as url:
        tab.goto(url)
        send(tab, request)
        expect(button(tab, "Approve")).to_be_enabled(timeout=patiently)
    assert refunds(database) == []
    with serving(create_app(database=database)) as url:
        tab.goto(url)
        tab.get_by_role("link", name=request).click()
        button(tab, "Approve").click()
        expect(tab.locator("#messages .assistant")).to_contain_text("(live)", timeout=patiently)
        expect(tab.locator(".result")).to_contain_text("Refunded 90,000 won")
        expect(tab.locator("#send")).to_be_enabled()
    assert refunds(database) == [(1003, 90_000)]


def test_one_call_is_edited_and_another_rejected(page, expect, database):
    send(page, "refund 1002 500\nrefund 1003 600")
    first, second = page.locator(".approval").first, page.locator(".approval").last
    button(first, "Edit").dblclick(position={"x": 5, "y": 5})
    first.get_by_label("amount").fill("")
    button(first, "Approve edit").click()
    first.get_by_label("amount").fill("250")
    button(first, "Approve edit").click()
    button(second, "Reject").click()
    expect(page.locator(".result")).to_contain_text("Refunded 250 won")
    expect(page.locator(".failed")).to_contain_text("nothing was done")
    assert refunds(database) == [(1002, 250)]


def test_tokens_show_early_and_a_reload_mid_answer_loses_nothing(page, expect, model):
    model.held = True
    send(page, "hello")
    expect(page.locator("#draft")).to_have_text("Heard:")
    page.reload()
    expect(page.locator(".user")).to_have_text("hello")
    expect(page.locator("#send")).to_be_disabled()
    model.held = False
    expect(page.locator("#messages .assistant")).to_have_text("Heard: hello")


def test_an_answer_stays_out_of_the_thread_opened_after_it(page, expect, model):
    model.held = True
    send(page, "first")
    expect(page.locator("#draft")).to_have_text("Heard:")
    button(page, "New thread").click()
    model.held = False
    send(page, "second")
    expect(page.locator("#messages > *")).to_have_text(["second", "Heard: second"])
    page.get_by_role("link", name="first").click()
    expect(page.locator("#messages > *")).to_have_text(["first", "Heard: first"])
    expect(page.locator("#send")).to_be_enabled()
    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "Delete first").click()
    expect(page.locator("#threads a")).to_have_text(["second"])


def test_enter_during_korean_composition_does_not_send(page, expect):
    keyboard = page.context.new_cdp_session(page)
    page.fill("#text", "노트")
    keyboard.send("Input.imeSetComposition", {"text": "북", "selectionStart": 1, "selectionEnd": 1})
    enter = {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 13}
    keyboard.send("Input.dispatchKeyEvent", enter)
    keyboard.send("Input.insertText", {"text": "북"})
    # Safari's form: the composition has ended, and only the key code tells.
    keyboard.send("Input.dispatchKeyEvent", enter | {"windowsVirtualKeyCode": 229})
    assert page.input_value("#text") == "노트북"
    page.press("#text", "Shift+Enter")
    assert page.input_value("#text") == "노트북\n"
    page.press("#text", "Enter")
    expect(page.locator(".user")).to_have_text(["노트북"])


def test_markup_stays_text_and_long_words_fit_a_phone(tab, expect, database):
    markup = "<img src=x><b id=bold>" + "w" * 120
    call = {"name": "refund_order", "args": {"order_id": markup, markup: 1}}
    model = ScriptedModel(turns=[call, markup])
    app = refund_app(database, model, title=markup, description=markup, examples=[markup])
    fits = """() => [...document.querySelectorAll("html, #scroller")]
        .every((box) => box.scrollWidth <= box.clientWidth)"""
    tab.set_viewport_size({"width": 320, "height": 640})
    with serving(app) as url:
        tab.goto(url)
        button(tab, markup).click()
        expect(button(tab, "Approve")).to_be_visible()
        assert tab.evaluate(fits) and tab.locator("img, #bold").count() == 0
        button(tab, "Approve").click()
        expect(tab.locator("#messages .assistant")).to_contain_text(markup)
        expect(tab.locator(".failed")).to_contain_text(markup)
        expect(tab.locator("#send")).to_be_in_viewport(ratio=1)
        expect(tab.locator("#threads")).to_be_hidden()
        button(tab, "Threads").click()
        expect(tab.locator("#threads a")).to_be_visible()
        assert tab.evaluate(fits) and tab.locator("img, #bold").count() == 0


def test_problems_are_shown_and_the_typed_text_is_kept(tab, expect, database):
    model = ScriptedModel(turns=[CourseError("No model yet."), "Hello."])
    with serving(refund_app(database, model)) as url:
        tab.goto(f"{url}/#gone")
        expect(tab.locator("#error")).to_contain_text("no such thread")
        send(tab, "a" * 2001)
        expect(tab.locator("#error")).to_contain_text("up to 2000 characters")
        send(tab, "hi")
        expect(tab.locator("#error")).to_have_text("No model yet.")
        button(tab, "Try again").click()
        expect(tab.locator("#messages .assistant")).to_contain_text("Hello.")
    send(tab, "anyone there?")
    expect(tab.locator("#error")).to_contain_text("cannot be reached")
    expect(tab.locator("#text")).to_have_value("anyone there?")


def test_a_page_from_another_origin_cannot_make_a_thread(page):
    target = f"{page.url}api/threads"
    with serving(PlainTextResponse("Another site.")) as other_site:
        page.goto(other_site)
        page.evaluate("(url) => fetch(url, {method: 'POST', mode: 'no-cors'})", target)
    assert page.goto(target).json() == {"threads": []}
