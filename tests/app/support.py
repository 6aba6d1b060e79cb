"""A model that keeps no script, a real server in a thread, and a client for the API."""

import asyncio
import json
import socket
import sqlite3
import threading
import time
from contextlib import closing, contextmanager

import httpx2
import uvicorn
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.messages import AIMessageChunk
from langchain_core.outputs import ChatGenerationChunk

from utils import ScriptedModel, create_app
from utils.app.shop import make_refund_tool
from utils.models.answering import Answerer

APPROVE, REJECT = {"type": "approve"}, {"type": "reject"}


class EchoModel(ScriptedModel):
    """Streams back the last message, or makes a call for each line such as "refund 1002 500".

    It pauses after its first word, or before its calls, for as long as `held` is set.
    """

    turns: list = []
    held: bool = False

    async def _astream(self, messages, stop=None, run_manager=None, **kwargs):
        self.requests.append(messages)
        text = messages[-1].text
        if messages[-1].type == "human" and text.startswith("refund "):
            await self._released()
            calls = [
                {
                    "name": "refund_order",
                    "id": f"call_{len(messages)}_{number}",
                    "args": _args(line),
                }
                for number, line in enumerate(text.splitlines())
            ]
            yield ChatGenerationChunk(message=AIMessageChunk("", tool_calls=calls))
            return
        for piece in ("Heard: ", text):
            yield ChatGenerationChunk(message=AIMessageChunk(piece))
            await self._released()

    async def _released(self):
        await asyncio.sleep(0)
        while self.held:
            await asyncio.sleep(0.01)


class FlakyModel(EchoModel):
    """Its first request fails after the first words."""

    async def _astream(self, messages, stop=None, run_manager=None, **kwargs):
        if not self.requests:
            self.requests.append(messages)
            yield ChatGenerationChunk(message=AIMessageChunk("A false start"))
            raise ConnectionError
        async for chunk in super()._astream(messages):
            yield chunk


def _args(line):
    return dict(zip(("order_id", "amount"), map(int, line.split()[1:]), strict=True))


def answer_with(engine, monkeypatch):
    """Put a function in the embedded model's place, behind the real client of `get_model()`."""
    answerer = Answerer("stand-in", engine)
    monkeypatch.setattr("utils.models.transport.choose_answerer", lambda *_: answerer)


def refund_app(database, model=None, tools=(), middleware=(), **options):
    agent = create_agent(
        model or EchoModel(),
        [make_refund_tool(database), *tools],
        middleware=[HumanInTheLoopMiddleware({"refund_order": True}), *middleware],
    )
    return create_app(agent, database=database, **options)


def refunds(database):
    with closing(sqlite3.connect(database)) as db:
        if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'refunds'").fetchall():
            return []
        return db.execute("SELECT order_id, amount FROM refunds").fetchall()


@contextmanager
def serving(app, port=0):
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none", lifespan="off"))
    with socket.create_server(("127.0.0.1", port)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join(20)


def http(url):
    return httpx2.Client(base_url=url, trust_env=False, timeout=60)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def events_of(response):
    assert response.status_code == 200, response.text
    return [json.loads(e.removeprefix("data: ")) for e in response.text.split("\n\n") if e]


def errors_of(response):
    return [event["detail"] for event in events_of(response) if event["type"] == "error"]


class Chat:
    """One thread, as a client sees it."""

    def __init__(self, client, thread_id=None):
        self.client = client
        self.id = thread_id or client.post("/api/threads").json()["id"]
        self.path = f"/api/threads/{self.id}"

    def read(self):
        return self.client.get(self.path).json()

    def texts(self):
        return [message["text"] for message in self.read()["messages"]]

    def say(self, text):
        return self.client.post(f"{self.path}/messages", json={"text": text})

    def decide(self, *decisions, approval=None):
        body = {"approval_id": (approval or self.read()["approval"])["id"], "decisions": decisions}
        return self.client.post(f"{self.path}/decisions", json=body)

    def stop(self):
        return self.client.post(f"{self.path}/stop")

    def decisions(self):
        calls = [call for m in self.read()["messages"] for call in m.get("tool_calls", [])]
        return [call["decision"] for call in calls]

    def retry(self):
        return self.client.post(f"{self.path}/retry")
