"""What a learner sees while a slow model works, with a stand-in for the model."""

import asyncio
import sys
import time

import pytest
from jupyter_client.manager import start_new_kernel

from utils import get_model
from utils.models import transport
from utils.models.answering import Answerer
from utils.models.exchange import Reply

SLOW_MODEL = """
from langchain.agents import create_agent
from utils import get_model
from utils.models import transport
from utils.models.answering import Answerer
from utils.models.exchange import Reply

def answer(listener):
    listener.on_activity("writing")
    stopped.append(listener.stop.wait(seconds))
    return Reply("Hello.")

transport.choose_answerer = lambda *_: Answerer("stand-in", answer)
model, stopped, seconds = get_model(), [], 0.3
"""


@pytest.fixture
def slow_model(monkeypatch):
    def answer(listener):
        listener.on_activity("reading the request")
        time.sleep(0.2)
        listener.on_text("Hello")
        time.sleep(0.3)
        return Reply("Hello")

    monkeypatch.setattr(transport, "choose_answerer", lambda *_: Answerer("stand-in", answer))


def test_a_terminal_gets_a_line_that_is_wiped_and_a_log_gets_none(slow_model, capsys, monkeypatch):
    get_model().invoke("Hi")
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    get_model().invoke("Hi")
    *_, line, wipe, rest = capsys.readouterr().err.split("\r")
    assert line.startswith("The model is reading the request: ") and "Ctrl+C" in line
    assert (wipe, rest) == (" " * len(line), "")


def test_a_long_silence_is_no_error(slow_model, monkeypatch):
    monkeypatch.setenv("LANGCHAIN_OPENAI_STREAM_CHUNK_TIMEOUT_S", "0.01")

    async def streamed():
        return "".join([chunk.text async for chunk in get_model().astream("Hi")])

    assert asyncio.run(streamed()) == "Hello"


@pytest.mark.slow
def test_a_notebook_gets_a_line_that_goes_and_an_interrupt_is_one_line():
    manager, client = start_new_kernel()

    def run(code, interrupt=False):
        heard = []

        def hear(message):
            heard.append((message["msg_type"], message["content"]))
            if interrupt and "is writing" in str(heard[-1]) and str(heard).count("is writing") == 1:
                manager.interrupt_kernel()

        client.execute_interactive(code, output_hook=hear, timeout=120, stop_on_error=False)
        shown = [content["data"]["text/plain"] for kind, content in heard if "display" in kind]
        return shown, [content["traceback"] for kind, content in heard if kind == "error"]

    try:
        assert run(SLOW_MODEL) == ([], [])
        shown, errors = run("reply = model.invoke('Hi')")
        assert shown[-2].startswith("The model is writing: ") and "Interrupt" in shown[-2]
        assert (shown[-1], errors) == ("", [])
        run("seconds = 100")
        for code in (
            "model.invoke('Hi')",
            "await create_agent(model).ainvoke({'messages': 'Hi'})",
            "list(create_agent(model).stream({'messages': 'Hi'}, stream_mode='messages'))",
        ):
            shown, errors = run(code, interrupt=True)
            assert (shown[-1], errors) == ("", [["Interrupted. The model has stopped."]]), code
        assert run("assert stopped == [False, True, True, True]") == ([], [])
        _, (traceback,) = run("raise KeyboardInterrupt")
        assert len(traceback) > 1  # a cell that asked no model keeps its own
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
