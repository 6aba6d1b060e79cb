"""The chat page in a real browser."""

import re

import pytest
from fastapi.responses import PlainTextResponse
from langchain.agents.middleware import ModelRetryMiddleware

from tests.app.support import Chat, FlakyModel, answer_with, http, refund_app, refunds, serving
from tests.chromium import find_chromium
from utils import ScriptedModel, create_app, get_model
from utils.app.shop import EXAMPLES
from utils.models.exchange import Reply
from utils.settings import CourseError

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def browser():
    chromium = find_chromium()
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
        expect(tab.locator("#messages .assistant")).to_contain_text("order 1002")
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
    expect(first.locator("strong")).to_have_text("Approved with edits")
    button(second, "Reject").click()
    for _ in ("as it happens", "after a reload"):
        expect(page.locator(".result")).to_contain_text("Refunded 250 won")
        expect(page.locator(".call code")).to_have_text(
            ["refund_order(order_id=1002, amount=250)", "refund_order(order_id=1003, amount=600)"]
        )
        expect(page.locator(".decision")).to_contain_text(
            ["Approved with edits. The model had asked for amount=500.", "Rejected."]
        )
        expect(page.locator(".rejected")).to_contain_text("nothing was done")
        expect(page.locator(".step .label")).to_have_text(
            ["Tool call", "Decision", "Tool result", "Tool call", "Decision", "Model is told"]
        )
        page.reload()
    assert refunds(database) == [(1002, 250)]


def test_an_edit_outlasts_a_failed_send_and_a_reload(page, expect, database):
    send(page, "refund 1003 600\nrefund 1002 500")
    first, second = page.locator(".approval").first, page.locator(".approval").last
    button(first, "Approve").click()
    button(first, "Change").click()
    button(first, "Reject").click()
    button(second, "Edit").click()
    second.get_by_label("amount").fill("250")
    page.route("**/decisions", lambda route: route.abort(), times=1)
    button(second, "Approve edit").click()
    expect(page.locator("#error")).to_contain_text("cannot be reached")
    for _ in ("at once", "after a reload"):
        expect(second.get_by_label("amount")).to_have_value("250")
        expect(first.locator("strong")).to_have_text("Rejected")
        expect(button(page, "Approve")).to_have_count(0)
        page.reload()
    button(second, "Approve edit").click()
    expect(page.locator(".result")).to_contain_text("Refunded 250 won")
    assert refunds(database) == [(1002, 250)]


def test_a_retried_request_replaces_its_false_start(tab, expect, database):
    model, retry = FlakyModel(held=True), ModelRetryMiddleware(initial_delay=0)
    with serving(refund_app(database, model, middleware=[retry])) as url:
        tab.goto(url)
        send(tab, "one")
        try:
            expect(tab.locator("#draft")).to_have_text("Heard:")
        finally:
            model.held = False
        expect(tab.locator("#messages .assistant")).to_have_text("Heard: one")


def test_stop_ends_an_answer_whose_time_is_shown(page, expect, model):
    page.clock.install()
    page.reload()
    model.held = True
    send(page, "one")
    expect(page.locator("#draft")).to_have_text("Heard:")
    page.clock.fast_forward("02:00")
    expect(page.locator("#elapsed")).to_have_text(re.compile(r"[23] min \d+ s"))
    button(page, "Stop").click()
    expect(page.locator(".unfinished")).to_contain_text("Stopped after")
    expect(page.locator("#error")).to_be_hidden()
    expect(page.locator("#text")).to_be_focused()
    button(page, "Try again").click()
    expect(page.locator("#draft")).to_have_text("Heard:")
    page.reload()  # the run no longer streams to this page
    button(page, "Stop").click()
    expect(page.locator(".unfinished")).to_contain_text("Stopped after")
    model.held = False
    send(page, "two")
    expect(page.locator("#messages > *")).to_have_text(["one", "two", "Heard: two"])
    expect(button(page, "Stop")).to_be_hidden()


def test_a_models_thought_is_not_shown_as_its_answer(tab, expect, database, monkeypatch):
    call = {"name": "refund_order", "arguments": '{"order_id": 1002, "amount": 500}'}
    replies = [Reply(tool_calls=[call], thought="I ponder."), Reply("Paid.", thought="I ponder.")]
    answer_with(lambda listener: replies.pop(0), monkeypatch)
    with serving(refund_app(database, get_model())) as url:
        tab.goto(url)
        send(tab, "Refund me.")
        button(tab, "Approve").click()
        for _ in ("as it happens", "after a reload"):
            expect(tab.locator("#messages .assistant")).to_contain_text(["Paid."])
            expect(tab.locator("main")).not_to_contain_text("ponder")
            expect(tab.locator("#error")).to_be_hidden()
            tab.reload()
    assert refunds(database) == [(1002, 500)]


def test_the_keyboard_alone_decides_calls_and_deletes_a_thread(page, expect, database):
    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    first, second = page.locator(".approval").first, page.locator(".approval").last
    send(page, "refund 1002 500\nrefund 1003 600")
    expect(first).to_be_focused()
    press("Enter", "Tab", "Tab", "Tab", "Tab", "Enter")  # a stray Enter, then on to Edit
    expect(first.get_by_label("amount")).to_be_focused()
    press("Tab", "Tab", "Enter")  # Cancel
    expect(button(first, "Edit")).to_be_focused()
    press("Tab", "Enter")  # Reject
    expect(second).to_be_focused()
    press("Tab", "Tab", "Tab", "Enter")  # Approve
    expect(page.locator("#messages .assistant")).to_be_visible()
    expect(page.locator("#text")).to_be_focused()
    assert refunds(database) == [(1003, 600)]

    button(page, "New thread").press("Enter")
    send(page, "hello")
    expect(page.locator("#threads li")).to_have_text(["hello×", re.compile("refund.*600×")])
    page.once("dialog", lambda dialog: dialog.accept())
    page.locator("#threads button").last.press("Enter")
    expect(page.get_by_role("link", name="hello")).to_be_focused()
    press("Enter")
    expect(page.locator("#text")).to_be_focused()


def test_drafts_stay_with_their_threads(page, expect):
    send(page, "first")
    expect(page.locator("#messages .assistant")).to_be_visible()
    page.fill("#text", "for the first")
    button(page, "New thread").click()
    expect(page.locator("#text")).to_have_value("")
    page.fill("#text", "for a new one")
    page.get_by_role("link", name="first").click()
    expect(page.locator("#text")).to_have_value("for the first")
    page.reload()
    expect(page.locator("#text")).to_have_value("for the first")

    sent = []  # a message that fails after the reader has moved on
    page.route("**/messages", lambda route: sent.append(route))
    with page.expect_request("**/messages"):
        send(page, "unlucky")
    button(page, "New thread").click()
    with page.expect_response("**/api/threads/*"):
        sent[0].abort()
    expect(page.locator("#text")).to_have_value("for a new one")
    page.get_by_role("link", name="first").click()
    expect(page.locator("#text")).to_have_value("unlucky")


def test_the_list_marks_a_thread_that_comes_to_wait_out_of_sight(page, expect, model):
    model.held = True
    send(page, "refund 1002 500")
    expect(page.locator("#threads small")).to_have_text("Working")
    button(page, "New thread").click()
    model.held = False
    expect(page.locator("#threads small")).to_have_text("Waiting")
    page.locator("#threads a").click()
    button(page, "Reject").click()
    expect(page.locator("#threads small")).to_have_text("")


def test_errors_are_in_sight_on_a_phone(page, expect, model):
    page.set_viewport_size({"width": 320, "height": 560})
    error = page.locator("#error")
    model.held = True
    send(page, "long " * 300)
    expect(page.locator("#draft")).to_have_text("Heard:")
    page.evaluate("document.getElementById('scroller').scrollTop = 0")
    button(page, "Threads").click()
    expect(page.locator("#threads a")).to_be_focused()
    page.keyboard.press("Escape")
    expect(button(page, "Threads")).to_be_focused()
    page.keyboard.press("Enter")
    page.once("dialog", lambda dialog: dialog.accept())
    page.locator("#threads button").click()
    expect(error).to_contain_text("still answering")
    expect(error).to_be_in_viewport(ratio=1)
    error.click(trial=True)  # fails if anything covers it


def test_hangul_is_drawn_in_the_courses_own_font(page, expect):
    send(page, "노트북")
    expect(page.locator("#threads a")).to_have_text("노트북")
    page.evaluate("document.fonts.ready")
    tools = page.context.new_cdp_session(page)
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    tools.send("DOM.enable")
    tools.send("CSS.enable")
    page.evaluate(
        "document.body.append(Object.assign(document.createElement('samp'), {textContent: '환불'}))"
    )
    for selector in (".user", "samp"):
        expect(page.locator(selector)).to_be_visible()
        node = tools.send("DOM.querySelector", {"nodeId": root, "selector": selector})
        (font,) = tools.send("CSS.getPlatformFontsForNode", node)["fonts"]
        assert font["isCustomFont"] and "Nanum" in font["postScriptName"]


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
        tab.reload()
        expect(tab.locator("#error")).to_have_text("No model yet.")
        button(tab, "Try again").click()
        expect(tab.locator("#messages .assistant")).to_contain_text("Hello.")
        expect(tab.locator("#error")).to_be_hidden()
    send(tab, "anyone there?")
    expect(tab.locator("#error")).to_contain_text("cannot be reached")
    expect(tab.locator("#text")).to_have_value("anyone there?")


def test_the_keyboard_scrolls_the_conversation(page, expect):
    send(page, "line\n" * 80)
    expect(page.locator("#messages .assistant")).to_be_visible()
    expect(page.locator("#send")).to_be_enabled()
    scroller = page.locator("#scroller")
    end = scroller.evaluate("(box) => box.scrollTop")
    page.press("#text", "PageUp")
    assert 0 < scroller.evaluate("(box) => box.scrollTop") < end
    page.keyboard.press("Shift+Tab")
    expect(scroller).to_be_focused()
    page.keyboard.press("Home")
    expect(scroller).to_have_js_property("scrollTop", 0)


def test_a_thread_that_failed_to_load_says_so_and_loads_when_asked_again(tab, expect, database):
    with serving(refund_app(database, examples=["An example"])) as url:
        tab.goto(url)
        send(tab, "first")
        expect(tab.locator("#messages .assistant")).to_be_visible()
        for again in (tab.get_by_role("link", name="first"), button(tab, "Try again")):
            tab.route("**/api/threads/*", lambda route: route.abort(), times=1)
            tab.reload()
            expect(tab.locator(".unfinished")).to_contain_text("could not be loaded")
            expect(button(tab, "An example")).to_be_hidden()
            expect(tab.locator("#send")).to_be_disabled()
            again.click()
            expect(tab.locator("#messages > *")).to_have_text(["first", "Heard: first"])
            expect(tab.locator("#error")).to_be_hidden()


def test_enter_approves_an_edit_that_changes_no_other_argument(tab, expect, database):
    big = 12345678901234567891
    args = {"order_id": big, "amount": 500, "rate": 2.0, "ids": [big], "note": "a\r\nb"}
    model = ScriptedModel(turns=[{"name": "refund_order", "args": args}, "Done."])
    with serving(refund_app(database, model)) as url, http(url) as client:
        tab.goto(url)
        send(tab, "Refund me.")
        expect(tab.get_by_label("order_id")).to_have_value(str(big))
        button(tab, "Edit").click()
        tab.get_by_label("amount").fill(str(big + 1))
        tab.reload()
        tab.get_by_label("amount").press("Enter")
        expect(tab.locator(".failed")).to_contain_text(f"no order {big}")
        expect(tab.locator(".call")).to_contain_text(f"order_id={big}, amount={big + 1}")
        (decision,) = Chat(client, tab.url.split("#")[1]).decisions()
    assert repr(decision["args"]) == repr(args | {"amount": big + 1})


def test_a_tab_catches_up_with_what_another_client_did(page, expect, model):
    send(page, "one")
    expect(page.locator("#messages .assistant")).to_be_visible()
    expect(page.locator("#send")).to_be_enabled()
    url, thread_id = page.url.split("#")
    with http(url) as client:
        other = Chat(client, thread_id)
        other.say("two")
        page.get_by_role("link", name="one").click()
        expect(page.locator(".user")).to_have_text(["one", "two"])
        model.held = True
        with client.stream("POST", f"{other.path}/messages", json={"text": "three"}):
            send(page, "four")
            expect(page.locator("#error")).to_contain_text("still answering")
            model.held = False
    expect(page.locator("#messages .assistant").last).to_have_text("Heard: three")
    expect(page.locator("#error")).to_be_hidden()
    expect(page.locator("#text")).to_have_value("four")


def test_an_answer_at_the_length_limit_is_marked(tab, expect, database, monkeypatch):
    answer_with(lambda listener: Reply("It costs 35,", finish_reason="length"), monkeypatch)
    with serving(refund_app(database, get_model())) as url:
        tab.goto(url)
        send(tab, "How much?")
        expect(tab.locator("#messages .assistant")).to_contain_text("length limit")


def test_a_page_from_another_origin_cannot_make_a_thread(page):
    target = f"{page.url}api/threads"
    with serving(PlainTextResponse("Another site.")) as other_site:
        page.goto(other_site)
        page.evaluate("(url) => fetch(url, {method: 'POST', mode: 'no-cors'})", target)
    assert page.goto(target).json() == {"threads": []}
