"""`helpdesk serve` on SQLite with two workers, a real client for its model, and its page."""

import os
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.chromium import find_chromium
from tests.stand_ins import KEY, OpenAIStandIn
from tests.starter.cluster import free_port
from tests.starter.driving import until
from toolcourse.starter_files import write_starter

pytestmark = pytest.mark.browser
MARKUP = "<img src=x onerror=\"document.title='run'\"> 교환"


def behave(asked):
    if asked.results:
        return f"The tool said: {asked.results[0]}"
    return [("close_ticket", {"ticket_id": n, "resolution": MARKUP}) for n in (101, 103)]


@pytest.fixture
def service(tmp_path):
    """Its address, and a token."""
    write_starter(tmp_path)
    port, command = free_port(), [sys.executable, "-m", "helpdesk"]

    def is_up():
        try:
            return build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/api/health")
        except OSError:
            assert server.poll() is None

    with OpenAIStandIn(behave) as api:
        model = {"MODEL": f"openai:{api.model}", "OPENAI_BASE_URL": f"{api.url}/v1"}
        variables = model | {"OPENAI_API_KEY": KEY, "NO_PROXY": "127.0.0.1", "DATABASE": ""}
        options = {"cwd": tmp_path, "env": os.environ | variables}
        server = subprocess.Popen([*command, "serve", f"--port={port}", "--workers=2"], **options)
        try:
            token = subprocess.check_output([*command, "user", "add", "sora"], text=True, **options)
            until(is_up).close()
            yield f"http://127.0.0.1:{port}", token.strip()
        finally:
            server.terminate()
            server.wait()


def test_signing_in_asking_and_approving(service, tmp_path):
    chromium, (address, token) = find_chromium(), service
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        errors = []
        page.on("pageerror", errors.append)
        page.goto(address)
        page.get_by_label("Your token").fill("틀린 토큰")
        page.get_by_role("button", name="Sign in").click()
        expect(page.get_by_role("alert")).to_contain_text("valid token")
        page.get_by_label("Your token").fill(token)
        page.get_by_role("button", name="Sign in").click()
        page.get_by_label("Message").fill(f"Close Mina's tickets. {MARKUP}")
        page.get_by_role("button", name="Send").click()
        expect(page.get_by_role("button", name="Approve")).to_have_count(2)
        page.reload()
        page.get_by_role("button", name="Approve").first.click()
        page.screenshot(path=tmp_path / "page.png")
        page.get_by_role("button", name="Reject").last.click()
        expect(page.get_by_role("log")).to_contain_text("Closed ticket 101.")
        expect(page.get_by_role("log")).to_contain_text("Nothing was changed")
        expect(page.get_by_role("log")).to_contain_text(MARKUP)
        assert page.locator("img").count() == 0 and not errors
        page.get_by_role("button", name="Sign out").click()
        expect(page.get_by_label("Your token")).to_be_visible()
        assert "Mina" not in page.content()
