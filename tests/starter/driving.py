"""Worker processes of the starter's service, and a client that carries on when one dies."""

import json
import os
import subprocess
import sys
import time
from contextlib import closing
from http.client import HTTPConnection, HTTPException

import psycopg

from tests.starter.cluster import free_port
from toolcourse.starter_files import STARTER_DIR
from utils.settings import ROOT

PATIENCE = 120  # seconds


def environment(address):
    paths = os.pathsep.join([str(ROOT), str(STARTER_DIR)])
    return os.environ | {"PYTHONPATH": paths, "DATABASE": address}


def add_tables(address):
    with psycopg.connect(address) as connection:
        connection.execute((STARTER_DIR / "helpdesk" / "sample.sql").read_text(encoding="utf-8"))
        connection.execute("CREATE TABLE notes (author TEXT, text TEXT)")


def query(address, sql):
    with psycopg.connect(address) as connection:
        return connection.execute(sql).fetchall()


def until(attempt):
    """The first true result."""
    deadline = time.monotonic() + PATIENCE
    while not (result := attempt()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.1)
    return result


class Worker:
    def __init__(self, address, folder):
        self.address, self.folder, self.port = address, folder, free_port()
        self.start()

    def start(self):
        command = [sys.executable, "-m", "tests.starter.worker", "serve", "--port", str(self.port)]
        with (self.folder / "log").open("ab") as log:
            options = {"cwd": self.folder, "stdout": log, "stderr": log}
            self.process = subprocess.Popen(command, env=environment(self.address), **options)

    def is_ready(self):
        assert self.process.poll() is None, (self.folder / "log").read_text(encoding="utf-8")
        return self.request("", "GET", "/api/health")[0] == 200

    def close(self):
        self.process.kill()
        self.process.wait()

    def request(self, token, method, path, body=None):
        """The status, and the JSON or the stream's last event. A lost connection is status 0."""
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        try:
            with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
                connection.request(
                    method, path, None if body is None else json.dumps(body), headers
                )
                response = connection.getresponse()
                last = response.read().strip().rpartition(b"\n")[2]
                return response.status, json.loads(last.removeprefix(b"data: "))
        except (OSError, HTTPException, ValueError):
            return 0, {}


class User:
    def __init__(self, token, workers):
        self.token, self.workers, self.repeats = token, list(workers), 0
        made = self.workers[0].request(token, "POST", "/api/threads", {})[1]
        self.path = f"/api/threads/{made['id']}"

    def post(self, worker, route, **body):
        return worker.request(self.token, "POST", f"{self.path}/{route}", body)

    def read(self, worker):
        return worker.request(self.token, "GET", self.path)[1]

    def exchange(self, text):
        """Say this, approve what it asks, and return the thread once it is acknowledged.

        Workers take turns. A request whose connection is lost goes to the next. After any other
        failure, the message is sent again under the same id.
        """
        message = {"route": "messages", "text": text, "id": text}
        request, deadline = message, time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            self.workers.append(self.workers.pop(0))
            status, reply = self.post(self.workers[0], **request)
            thread = reply.get("thread", {})
            if thread.get("status") == "idle":
                return thread
            if approval := thread.get("approval"):
                request = {"route": "decisions", "approval": approval["id"], "approve": [True]}
            else:
                request, self.repeats = message if status else request, self.repeats + 1
                time.sleep(0.05)
        raise TimeoutError(f"{text!r} was never acknowledged.")
