"""Ten learners at once on a real JupyterHub, with hub/jupyterhub_config.py as it is shipped.

Run it as root on a machine that you can throw away: it adds accounts, and then removes them. Give
it the environment that docs/no-install.md makes, and have Chromium and playwright in this one.
"""

import argparse
import json
import os
import secrets
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

import httpx2
import psutil
from playwright.sync_api import sync_playwright
from websocket import create_connection

from utils.settings import ROOT

HUB = "127.0.0.1:8000"
FIRST = "00_start_here.ipynb"
TEACHER = "trial-teacher"
ANSWER = "def order_total(price, quantity):\n    return price * quantity"


def run(*command: Any, **options: Any) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


@contextmanager
def accounts(learners: list[str], password: str) -> Iterator[None]:
    with ExitStack() as undo:
        for group, names in {"learners": learners, "teachers": [TEACHER]}.items():
            run("groupadd", group)
            undo.callback(run, "groupdel", group)
            for name in names:
                run("useradd", "--create-home", "--groups", group, name)
                undo.callback(run, "userdel", "--force", "--remove", name)
                run("chpasswd", input=f"{name}:{password}")
        yield


@contextmanager
def running_hub(environment: Path, scratch: Path) -> Iterator[psutil.Process]:
    path = f"{environment / 'bin'}{os.pathsep}{os.environ['PATH']}"
    with (scratch / "hub.log").open("wb") as log:
        hub = psutil.Popen(
            [environment / "bin" / "jupyterhub", "-f", ROOT / "hub" / "jupyterhub_config.py"],
            cwd=scratch,
            env={**os.environ, "PATH": path, "CLASS_FOLDER": str(scratch / "class")},
            stdout=log,
            stderr=log,
        )
    try:
        wait_for(httpx2.Client(base_url=f"http://{HUB}", trust_env=False), "/hub/health")
        yield hub
    except BaseException:
        lines = (scratch / "hub.log").read_text(encoding="utf-8").splitlines()
        print(*(line for line in lines if not line.startswith("[I")), sep="\n")
        raise
    finally:
        for process in [*hub.children(recursive=True), hub]:
            with suppress(psutil.NoSuchProcess):
                process.kill()


def wait_for(client: httpx2.Client, path: str) -> None:
    for _ in range(300):
        with suppress(httpx2.TransportError):
            reply = client.get(path)
            if reply.status_code == 424:
                raise RuntimeError(f"The hub did not start {path}")
            if reply.status_code == 200 and reply.url.path.startswith(path):
                return
        time.sleep(1)
    raise TimeoutError(path)


def work(name: str, password: str, solves: bool, asks: bool) -> str:
    """Sign in, run lesson 00 in a kernel as JupyterLab would, and save it."""
    client = httpx2.Client(
        base_url=f"http://{HUB}", follow_redirects=True, trust_env=False, timeout=300
    )
    client.get("/hub/login")
    form = {"username": name, "password": password, "_xsrf": client.cookies["_xsrf"]}
    client.post("/hub/login", data=form)
    wait_for(client, home := f"/user/{name}/lab")
    home = home.removesuffix("lab")
    client.headers["X-XSRFToken"] = client.cookies.get("_xsrf", path=home) or ""
    notebook = client.get(f"{home}api/contents/{FIRST}").json()["content"]
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    for cell in code:
        if solves and cell["source"].count("def order_total"):
            cell["source"] = ANSWER
    saving = {"type": "notebook", "content": notebook}
    client.put(f"{home}api/contents/{FIRST}", json=saving).raise_for_status()

    kernel = client.post(f"{home}api/kernels", json={}).json()["id"]
    cookies = "; ".join(f"{c.name}={c.value}" for c in client.cookies.jar if c.path == home)
    address = f"ws://{HUB}{home}api/kernels/{kernel}/channels"
    socket = create_connection(address, cookie=cookies, timeout=900, http_no_proxy=["*"])
    question = "print(model.invoke('Name one planet.').response_metadata['model_name'])"
    said = [execute(socket, cell["source"]) for cell in code]
    passed = "00.1: passed" in "".join(said)
    return f"{name}: passed={passed} {execute(socket, question).strip() if asks else ''}"


def execute(socket: Any, code: str) -> str:
    header = {"msg_id": uuid4().hex, "msg_type": "execute_request", "version": "5.3"}
    request = {"header": header, "parent_header": {}, "metadata": {}, "channel": "shell"}
    socket.send(json.dumps(request | {"content": {"code": code, "silent": False}}))
    printed = ""
    while True:
        message = json.loads(socket.recv())
        if message["parent_header"].get("msg_id") == header["msg_id"]:
            if message["msg_type"] == "error":
                raise RuntimeError(message["content"]["evalue"])
            printed += message["content"].get("text", "")
            if message["content"].get("execution_state") == "idle":
                return printed


def in_a_browser(name: str, password: str, picture: Path) -> str:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()
        page.set_default_timeout(300_000)
        page.goto(f"http://{HUB}")
        page.fill("[name=username]", name)
        page.fill("[name=password]", password)
        page.keyboard.press("Enter")
        page.wait_for_url("**/lab**")
        page.get_by_text("| Idle").wait_for(timeout=150_000)
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.press("Control+End")
        page.keyboard.insert_text("\nimport utils; utils.progress()")
        page.keyboard.press("Control+Enter")
        standing = page.get_by_text("You have passed 0 of").inner_text()
        with page.expect_response(
            lambda reply: FIRST in reply.url and reply.request.method == "PUT", timeout=30_000
        ):
            page.keyboard.insert_text("  # saved within seconds")
        page.screenshot(path=picture)
        return f"{name}, in Chromium: {standing}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("environment", type=Path, help="one that every account can read")
    parser.add_argument("--learners", type=int, default=10)
    parser.add_argument("--asking", type=int, default=10, help="how many ask a new question")
    parser.add_argument("--picture", type=Path, default=Path(tempfile.gettempdir(), "hub.png"))
    args = parser.parse_args()
    names, password = [f"trial{n:02}" for n in range(args.learners)], secrets.token_hex()
    with tempfile.TemporaryDirectory() as folder, accounts(names, password):
        (scratch := Path(folder)).chmod(0o755)
        with running_hub(args.environment, scratch) as hub, ThreadPoolExecutor(len(names)) as pool:
            jobs = [pool.submit(in_a_browser, names[0], password, args.picture)]
            for number, name in enumerate(names[1:]):
                jobs.append(
                    pool.submit(work, name, password, number % 2 == 0, number < args.asking)
                )
            print(*(job.result() for job in jobs), sep="\n")

            processes = [hub, *hub.children(recursive=True)]
            theirs = sum(p.memory_full_info().pss for p in processes if p.username() in names)
            shared = sum(p.memory_full_info().pss for p in processes if p.username() not in names)
            print(f"{theirs / len(names) / 1e9:.2f} GB a learner, and {shared / 1e9:.2f} GB shared")
            peek = ["runuser", "-u", names[0], "--", "ls", scratch / "class" / names[1]]
            is_private = subprocess.run(peek, capture_output=True).returncode != 0
            print(f"One learner's folder is closed to another: {is_private}")
            grade = [args.environment / "bin" / "toolcourse", "grade", scratch / "class"]
            home = Path(f"~{TEACHER}").expanduser()
            print(run("runuser", "-u", TEACHER, "--", *grade, "--lessons", "00", cwd=home))


if __name__ == "__main__":
    main()
