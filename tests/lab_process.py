"""Start JupyterLab as a learner would, and talk to it."""

import json
import os
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from urllib.request import ProxyHandler, Request, build_opener

import psutil

TOKEN = "for-this-test"


@dataclass
class Lab:
    port: int
    process: subprocess.Popen

    def url(self, path=""):
        return f"http://127.0.0.1:{self.port}/{path}"

    def open(self, path="", token=TOKEN):
        request = Request(self.url(path), headers={"Authorization": f"token {token}"})
        return build_opener(ProxyHandler({})).open(request, timeout=60)

    def get(self, path):
        with self.open(path) as reply:
            return json.load(reply)


@contextmanager
def running_lab(command, scratch, cwd=None, seconds=600, **variables):
    """`scratch` takes the place of the user's Jupyter folders, and gets the log."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    private = {f"JUPYTER_{name}_DIR": str(scratch / name) for name in ("CONFIG", "DATA", "RUNTIME")}
    with (scratch / "lab.log").open("wb") as log:
        process = subprocess.Popen(
            [*command, "--no-browser", f"--port={port}"],
            cwd=cwd,
            env={**os.environ, **private, "JUPYTER_TOKEN": TOKEN, **variables},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
    lab, deadline = Lab(port, process), time.monotonic() + seconds
    try:
        while not _answers(lab):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError((scratch / "lab.log").read_text("utf-8", errors="replace"))
            time.sleep(0.02)
        yield lab
    finally:
        with suppress(psutil.NoSuchProcess):
            for child in psutil.Process(process.pid).children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    child.kill()
        process.kill()
        process.wait()


def _answers(lab):
    try:
        return "started" in lab.get("api/status")
    except OSError:
        return False
