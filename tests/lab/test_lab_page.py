"""A new learner's first minutes in JupyterLab, in a real browser."""

import os
import sys
import time

import pytest

from tests.chromium import LABEL_CONTRASTS, READABLE, find_chromium
from tests.lab_process import TOKEN, running_lab
from toolcourse.lab.folder import forget_passes, lesson_to_open
from toolcourse.main import main
from utils.lessons import find_lessons

pytestmark = pytest.mark.browser
# The file is written at once, and the page hears so three seconds later, as on a busy computer.
SLOW_SAVES = """() => {
    const json = Response.prototype.json;
    Response.prototype.json = async function () {
        const body = await json.call(this);
        if (this.url.includes(".ipynb") && body.type && !body.hash) {
            await new Promise((resolve) => setTimeout(resolve, 3000));
        }
        return body;
    };
}"""
# JupyterLab shows a diagram as an image, whose parts have no styles to ask about.
OUT_OF_ITS_PICTURE = """(image) => {
    const holder = document.body.appendChild(document.createElement("div"));
    const drawing = holder.attachShadow({ mode: "open" });
    drawing.innerHTML = decodeURIComponent(image.src.slice(image.src.indexOf(",") + 1));
    return drawing;
}"""


@pytest.fixture
def page(tmp_path, request):
    chromium = find_chromium()
    from playwright.sync_api import sync_playwright

    command = [sys.executable, "-m", "toolcourse", "lab", str(tmp_path / "내 공책")]
    command += getattr(request, "param", [])
    variables = {"PATH": os.defpath, "LC_ALL": "en_US.UTF-8"}
    with running_lab(command, tmp_path, **variables) as lab, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.set_default_timeout(90_000)
        page.goto(lab.url(f"lab/tree/00_start_here.ipynb?token={TOKEN}"))
        yield page
        browser.close()


def shown(page, text):
    found = page.get_by_text(text).locator("visible=true").first
    found.wait_for()
    return found


def run_cell(page, containing, source=None):
    editor = page.locator(".jp-CodeCell .cm-content", has_text=containing).first
    editor.click()
    if source:
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.insert_text(source)
    page.keyboard.press("ControlOrMeta+Enter")


def choose(page, *menus):
    page.locator(".lm-MenuBar-itemLabel").get_by_text(menus[0], exact=True).click()
    for label in menus[1:]:
        page.locator(".lm-Menu-itemLabel").get_by_text(label, exact=True).click()


def eventually(condition):
    deadline = time.monotonic() + 60  # and Jupyter's own autosave takes two minutes
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.2)


def test_a_learner_who_jumps_to_an_exercise_finds_every_help(page, tmp_path):
    folder = tmp_path / "내 공책"
    shown(page, "A lesson opens with nothing run")
    shown(page, "| Idle")

    run_cell(page, 'check("00.1"')
    shown(page, "This kernel has not run a cell that defines `check`")
    choose(page, "Run", "Run All Above Selected Cell")
    run_cell(page, "def order_total", "def order_total(p, q): return p * q  # mine")
    run_cell(page, 'check("00.1"')
    shown(page, "That makes 1 of 1 in this lesson")
    lesson = folder / "00_start_here.ipynb"
    eventually(lambda: "# mine" in lesson.read_text(encoding="utf-8"))
    assert "version" in lesson.read_text(encoding="utf-8") and lesson_to_open(folder) == lesson

    run_cell(page, 'hint("00.1")', 'hint("00.1"); hint("00.1"); import utils; utils.progress()')
    shown(page, "You have passed 1 of")
    shown(page, "the solution to 00.1").click()
    shown(page, "return price * quantity")

    page.get_by_role("link", name="your copy").click()
    page.get_by_role("link", name="Manual", exact=True).click()
    page.get_by_role("link", name="Installing and everyday commands").click()
    page.get_by_role("heading", name="Your folder").wait_for()

    second = folder / "01_first_tool.ipynb"
    second.write_text("my work", encoding="utf-8")
    choose(page, "File", "New", "Terminal")
    page.locator(".xterm-screen").click()
    page.keyboard.type("toolcourse reset 01\n", delay=50)
    eventually(second.with_stem("01_first_tool.old-1").exists)


@pytest.mark.parametrize("page", [["--lang=ko", "--lessons=00"]], indirect=True)
def test_korean_menus_slow_saves_and_a_reset(page, tmp_path):
    folder = tmp_path / "내 공책"
    lesson = folder / "00_start_here.ipynb"
    page.locator(".jp-CodeCell .cm-content").first.wait_for()
    page.locator(".lm-MenuBar-itemLabel").get_by_text("파일", exact=True).click()
    page.locator(".lm-Menu-itemLabel").get_by_text("디스크에서").first.wait_for()
    page.keyboard.press("Escape")
    assert main(["update", str(folder)]) == 1  # it is open

    page.evaluate(SLOW_SAVES)
    page.locator(".jp-CodeCell .cm-content").first.click()
    for number in range(4):
        page.keyboard.insert_text(f"  # edit {number}")
        page.keyboard.press("ControlOrMeta+s") if number == 2 else page.wait_for_timeout(2500)
    eventually(lambda: "# edit 3" in lesson.read_text(encoding="utf-8"))
    assert page.locator(".jp-Dialog").count() == 0

    passing = 'from utils import check; check("00.1", lambda price, quantity: price * quantity)'
    run_cell(page, "# edit 3", passing)
    eventually((folder / ".course/passed/00.1").exists)
    forget_passes(find_lessons(["00"])[0], folder)
    run_cell(page, "from utils import check; check")
    shown(page, "커널에는 이전 답이 남아 있습니다")
    assert not (folder / ".course/passed/00.1").exists()


# A page for each theme. A tab that is closed just after its kernel starts asks about saving.
@pytest.mark.parametrize("theme", ["JupyterLab Dark", "JupyterLab Light"])
@pytest.mark.parametrize("page", [["--lessons=00,20"]], indirect=True)
def test_the_labels_of_a_diagrams_edges_can_be_read_in_either_theme(page, theme):
    shown(page, "A lesson opens with nothing run")
    choose(page, "Settings", "Theme", theme)
    page.locator(f"body[data-jp-theme-name='{theme}']").wait_for(state="attached")
    page.get_by_title("Name: 20_tracing.ipynb").dblclick()
    picture = page.locator(".jp-RenderedMermaid img[alt^='A replay and a fork']")
    picture.wait_for(state="attached")
    drawing = picture.evaluate_handle(OUT_OF_ITS_PICTURE)
    contrasts = drawing.evaluate(LABEL_CONTRASTS)
    assert len(contrasts) == 2 and min(contrasts) >= READABLE
