"""A new learner's first minutes in JupyterLab, in a real browser."""

import os
import sys
import time

import pytest

from tests.chromium import find_chromium
from tests.lab_process import TOKEN, running_lab
from toolcourse.lab.folder import lesson_to_open

pytestmark = pytest.mark.browser


@pytest.fixture
def page(tmp_path):
    chromium = find_chromium()
    from playwright.sync_api import sync_playwright

    command = [sys.executable, "-m", "toolcourse", "lab", str(tmp_path / "내 공책")]
    with running_lab(command, tmp_path, PATH=os.defpath) as lab, sync_playwright() as playwright:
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
