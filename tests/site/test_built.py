"""The whole site, built once: as files, and in a real browser from a sub-path."""

import re
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from urllib.parse import unquote, urlsplit

import lxml.html
import pytest

from tests.chromium import LABEL_CONTRASTS, READABLE, find_chromium
from toolcourse.prose import PAGES
from utils.exercises.registry import exercises_of, find_exercise
from utils.lessons import find_lessons

pytestmark = pytest.mark.slow

LESSONS = [f"lessons/{lesson.stem}.html" for lesson in find_lessons()]
FIRST = LESSONS[0]
CLINIC = "lessons/19_error_clinic.html"
REPOSITORY = "https://github.com/example/course"
HANGUL = re.compile("[가-힣]")
TEXT_SIZES = """async ([sources, room]) => {
    const mermaid = (await (await import("../mermaid/loader.js")).importMermaid()).default;
    const holder = document.body.appendChild(document.createElement("div"));
    const sizes = [];
    for (const source of sources) {
        holder.innerHTML = (await mermaid.render(`sized-${sizes.length}`, source)).svg;
        const labels = [...holder.querySelectorAll("text, p")].filter((each) => each.textContent);
        const font = Math.min(...labels.map((each) => parseFloat(getComputedStyle(each).fontSize)));
        sizes.push(font * Math.min(1, room / holder.firstChild.viewBox.baseVal.width));
    }
    return sizes;
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("내 서버") / "a" / "course"
    command = [sys.executable, "-m", "toolcourse", "site", folder, "--repository", REPOSITORY]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    assert result.returncode == 0 and not re.search("WARNING|ERROR", result.stderr), result.stderr
    return folder


@pytest.fixture(scope="module")
def pages(site):
    return {
        path.relative_to(site).as_posix(): lxml.html.fromstring(path.read_text(encoding="utf-8"))
        for path in site.rglob("*.html")
    }


@pytest.fixture(scope="module")
def address(site):
    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    handler = partial(Handler, directory=site.parents[1])
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/a/course/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    chromium = find_chromium()
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        yield browser
        browser.close()


@pytest.fixture
def tab(browser, address):
    """Any test fails on a script's error, a missing file, or a request that leaves the site."""
    context, faults = browser.new_context(base_url=address, reduced_motion="reduce"), []
    context.set_default_timeout(120_000)
    context.route(
        lambda url: not url.startswith(address),
        lambda route: (faults.append(route.request.url), route.abort()),
    )
    context.on("response", lambda reply: reply.status < 400 or faults.append(reply.url))
    context.on("weberror", lambda error: faults.append(error.error))
    yield context.new_page()
    context.close()
    assert faults == []


def texts(page, css_class):
    return [each.text_content().strip() for each in page.find_class(css_class)]


def search(tab, query):
    tab.locator("pagefind-modal-trigger button").click()
    tab.locator("pagefind-input input").fill(query)
    tab.locator("a.pf-result-link").first.wait_for()
    return tab.locator(".pf-result")


def wait_for_diagrams(tab, theme="default"):
    undrawn = f".highlight-mermaid:not([data-theme={theme}])"
    tab.wait_for_function("undrawn => !document.querySelector(undrawn)", arg=undrawn)


def test_every_page_is_in_both_languages(pages):
    english = {name for name in pages if not name.startswith("ko/")}
    assert {"index.html", "docs/site.html", *LESSONS} <= english
    assert pages.keys() - english == {f"ko/{name}" for name in english}
    assert all((page.get("lang") == "en") == (name in english) for name, page in pages.items())


def test_every_link_and_anchor_leads_somewhere_and_nothing_loads_from_outside(site, pages):
    ids = {site / name: set(page.xpath("//@id")) for name, page in pages.items()}
    broken = []
    for name, page in pages.items():
        for element, _, link, _ in page.iterlinks():
            url = urlsplit(link)
            if url.scheme == "data" or (url.scheme.startswith("http") and element.tag == "a"):
                continue
            here = site / name
            target = (here.parent / unquote(url.path)).resolve() if url.path else here
            found = not url.netloc and target.is_relative_to(site) and target.is_file()
            if not found or (url.fragment and unquote(url.fragment) not in ids[target]):
                broken.append((name, link))
    assert broken == []


def test_previous_and_next_follow_the_lessons(pages):
    for before, after in pairwise(LESSONS):
        (forward,) = pages[before].xpath("//*[@class='navigation-next']/a/@href")
        (back,) = pages[after].xpath("//*[@class='navigation-prev']/a/@href")
        assert (f"lessons/{back}", f"lessons/{forward}") == (before, after)


def test_every_exercise_has_its_hints_and_solution(pages):
    for lesson, name in zip(find_lessons(), LESSONS, strict=True):
        exercises = exercises_of(lesson.stem[:2])
        for page in (pages[name], pages[f"ko/{name}"]):
            assert len(page.find_class("hint")) == sum(len(each.hints) for each in exercises)
            passed = re.findall(r"Exercise (\S+): passed", "".join(texts(page, "solution")))
            assert sorted(passed) == [each.id for each in exercises]
            assert "# STARTER" not in page.text_content()


def test_the_first_page_has_a_real_run_and_how_to_start(pages):
    for name, label in [("index.html", "Tool call"), ("ko/index.html", "도구 호출")]:
        (run,) = texts(pages[name], "output")
        assert (
            label in run
            and "(recorded)" in run
            and run in texts(pages[name.replace("index.html", FIRST)], "output")
        )
        assert "python start.py" in pages[name].text_content()


def test_an_untranslated_page_says_so_in_korean(pages):
    assert "app" not in PAGES
    (note,) = texts(pages["ko/docs/app.html"], "page-note")
    assert "영어" in note
    assert texts(pages["docs/app.html"], "page-note") == []


@pytest.mark.browser
@pytest.mark.parametrize(
    ("start", "error", "entry"),
    [
        (
            "./",
            "ImportError: cannot import name 'AgentExecutor' from 'langchain.agents'",
            "agent-executor",
        ),
        (
            "./",
            "ImportError: cannot import name 'AgentExecutor' from 'langchain.agents' "
            r"(C:\Users\Hana Kim\.venv\Lib\site-packages\langchain\agents\__init__.py)",
            "agent-executor",
        ),
        (f"ko/{FIRST}", "Invalid input type <class 'dict'>", "input-type"),
    ],
)
def test_an_errors_text_leads_to_its_entry_in_the_clinic(tab, address, start, error, entry):
    tab.goto(start)
    first = search(tab, error).first.locator("a")
    assert first.inner_text().partition(". ")[2] in error
    first.click()
    tab.wait_for_url(f"{address}{'ko/' * start.startswith('ko/')}{CLINIC}#*")
    assert tab.locator(f":target#{entry}, :target > #{entry}").count() == 1


@pytest.mark.browser
@pytest.mark.parametrize(
    ("start", "word"), [("./", "xqzvw"), ("ko/", "xqzvw"), ("ko/", "도뷁쒧퀡")]
)
def test_a_nonsense_word_finds_nothing(tab, start, word):
    tab.goto(start)
    search(tab, "tool")
    tab.locator("pagefind-input input").fill(word)
    tab.locator("pagefind-summary", has_text=word).get_by_text(re.compile("No res|없")).wait_for()
    assert tab.locator("a.pf-result-link").count() == 0


def test_the_site_says_where_the_course_is(pages):
    assert f"git clone {REPOSITORY}" in pages["ko/index.html"].text_content()
    assert not any("REPOSITORY_URL" in page.text_content() for page in pages.values())
    for lesson, name in zip(find_lessons(), LESSONS, strict=True):
        (colab,) = pages[name].find_class("colab")
        assert colab.xpath(".//a/@href")[0].endswith(
            f"/course/blob/main/notebooks/{lesson.blank.name}"
        )
        assert f"git+{REPOSITORY}" in colab.text_content()


def test_korean_lessons_are_whole_and_their_anchors_are_their_headings(pages):
    for name in LESSONS:
        page = pages[f"ko/{name}"]
        assert "번역되지 않은" not in page.text_content(), name
        assert not [a for a in page.xpath("//a/@href") if re.search(r"#id\d+$", a)], name
    assert "핵심-정리" in pages[f"ko/{FIRST}"].xpath("//section/@id")


@pytest.mark.browser
def test_every_diagram_can_be_read_in_a_small_window(tab, pages):
    """JupyterLab shrinks a diagram to fit. At 1024 px, with its file browser open, that is 600."""
    tab.goto(FIRST)
    sources = {
        each: name for name, page in pages.items() for each in texts(page, "highlight-mermaid")
    }
    sizes = tab.evaluate(TEXT_SIZES, [list(sources), 600])
    too_small = {
        f"{name}: {size:.1f} px: {source[:70]}"
        for (source, name), size in zip(sources.items(), sizes, strict=True)
        if size < 9
    }
    assert len(sources) > len(LESSONS) and too_small == set()


@pytest.mark.browser
@pytest.mark.parametrize("lesson", ["04_bind_tools", "11_langgraph"])
def test_a_diagram_that_a_phone_cuts_off_says_that_it_scrolls(tab, lesson):
    tab.set_viewport_size({"width": 320, "height": 740})
    tab.goto(f"lessons/{lesson}.html")
    wait_for_diagrams(tab)
    tab.locator(".highlight-mermaid.scrolls").first.wait_for()
    says = "(b) => [b.scrollWidth > b.clientWidth, getComputedStyle(b, '::before').content]"
    for block in tab.locator(".highlight-mermaid").all():
        is_cut, sign = block.evaluate(says)
        assert is_cut == ("Scroll" in sign)


@pytest.mark.browser
def test_a_korean_word_is_found_with_its_particle(tab):
    tab.goto("ko/")
    in_lessons = search(tab, "환불").filter(has=tab.locator("a[href*='ko/lessons/']"))
    in_lessons.locator("mark", has_text=re.compile("환불[을은이]")).first.wait_for()


@pytest.mark.browser
def test_hints_unfold_and_the_language_switch_keeps_the_page(tab, address):
    tab.goto(FIRST)
    hint = tab.locator(".hint p").first
    answer = tab.locator(".solution pre", has_text="price * quantity")
    assert "price + quantity" in tab.locator(".starter").inner_text()
    assert hint.is_hidden() and answer.is_hidden()
    tab.get_by_text("Hint 1", exact=True).click()
    assert hint.inner_text() == find_exercise("00.1").hints[0] and answer.is_hidden()
    tab.get_by_text("Solution", exact=True).click()
    assert answer.is_visible()

    tab.get_by_role("link", name="한국어", exact=True).click()
    tab.wait_for_url(f"{address}ko/{FIRST}")
    assert HANGUL.search(tab.locator("h1").inner_text()) and HANGUL.search(hint.text_content())
    tab.get_by_role("link", name="English", exact=True).click()
    tab.wait_for_url(address + FIRST)


@pytest.mark.browser
def test_diagrams_are_drawn_and_follow_the_theme(tab, pages):
    tab.goto("lessons/11_langgraph.html")
    node = tab.locator(".cell .highlight-mermaid svg .node", has_text="chatbot").first
    colours = """(node) => [
        getComputedStyle(node.querySelector("rect")).fill, getComputedStyle(document.body).color
    ]"""
    wait_for_diagrams(tab)
    light = node.evaluate(colours)
    for _ in ("light", "dark"):  # from "as the system is"
        tab.locator(".js-theme").click()
    wait_for_diagrams(tab, "dark")
    assert not set(light) & set(node.evaluate(colours))

    sources = {each for page in pages.values() for each in texts(page, "highlight-mermaid")}
    unreadable = """async (sources) => {
        const mermaid = (await (await import("../mermaid/loader.js")).importMermaid()).default;
        const parsed = sources.map((source) => mermaid.parse(source).then(() => [], () => source));
        return (await Promise.all(parsed)).flat();
    }"""
    assert tab.evaluate(unreadable, [*sources, "flowchart LR\n a -->"]) == ["flowchart LR\n a -->"]


@pytest.mark.browser
@pytest.mark.parametrize(("scheme", "theme"), [("light", "default"), ("dark", "dark")])
def test_the_labels_of_a_diagrams_edges_can_be_read_in_either_theme(tab, scheme, theme):
    tab.emulate_media(color_scheme=scheme)
    tab.goto("lessons/20_tracing.html")
    wait_for_diagrams(tab, theme)
    contrasts = tab.locator("body").evaluate(LABEL_CONTRASTS)
    assert contrasts and min(contrasts) >= READABLE


@pytest.mark.browser
def test_a_laptop_shows_a_wide_diagram_whole(tab):
    tab.set_viewport_size({"width": 1280, "height": 800})
    tab.goto("lessons/20_tracing.html")
    wait_for_diagrams(tab)
    hidden = "(blocks) => blocks.map((block) => block.scrollWidth - block.clientWidth)"
    assert set(tab.locator(".highlight-mermaid").evaluate_all(hidden)) == {0}


def test_a_phone_does_not_scroll_sideways(tab):
    tab.set_viewport_size({"width": 360, "height": 740})
    for name in ("ko/index.html", "docs/figures.html", "lessons/07_data_tools.html", CLINIC):
        tab.goto(name)
        wait_for_diagrams(tab)
        tab.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360, name
    assert search(tab, "NameError").first.is_visible()
