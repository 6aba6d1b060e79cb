"""`toolcourse model`, and a class that shares it."""

import base64
import os
import socket
import struct
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx2
import openai
import pytest
from langchain_openai import ChatOpenAI

from tests.models.test_seam import asking
from toolcourse.main import main
from utils import get_embeddings, get_model, model_server
from utils.models import transport
from utils.models.exchange import Answerer, Refused, Reply


@pytest.mark.slow
def test_ten_learners_share_one_server_for_chat_and_embeddings(stage, no_models, monkeypatch):
    for number in range(10):
        stage(asking(f"Question {number}"), content=f"Answer {number}")
    stage({"embed": "환불"}, float32_base64=base64.b64encode(struct.pack("<2f", 1, 0.5)).decode())
    command = [sys.executable, "-m", "toolcourse", "model", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ) as server:
        try:
            monkeypatch.setenv("OPENAI_BASE_URL", server.stdout.readline().split()[2])
            monkeypatch.setenv("COURSE_LIVE_MODEL", "openai:embedded")
            monkeypatch.setenv("COURSE_RECORDINGS", str(no_models / "none of their own"))
            with ThreadPoolExecutor(10) as pool:
                replies = list(pool.map(get_model().invoke, [f"Question {n}" for n in range(10)]))
            assert [reply.text for reply in replies] == [f"Answer {n}" for n in range(10)]
            assert replies[0].response_metadata["model_name"] == "made-up (recorded)"
            assert get_embeddings().embed_query("환불") == [1, 0.5]
        finally:
            server.terminate()


def test_a_port_that_is_taken_or_impossible_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["model", "--port", str(taken.getsockname()[1])]) == 1
    assert main(["model", "--port", "70000"]) == 1
    said = capsys.readouterr().err
    assert "is in use" in said and "0 to 65535" in said


def test_a_client_that_leaves_does_not_hold_up_the_rest(monkeypatch):
    stopped = threading.Event()

    def answer(listener):
        if listener.stop.wait(30):
            stopped.set()
        return Reply("Too late.")

    monkeypatch.setattr(transport, "choose_answerer", lambda *_: Answerer("stand-in", answer))
    url = f"{model_server()}/chat/completions"
    with pytest.raises(httpx2.ReadTimeout):
        httpx2.post(url, json=asking("Hi"), timeout=httpx2.Timeout(30, read=0.3), trust_env=False)
    assert stopped.wait(30)


def test_a_refusal_in_the_middle_of_a_stream_reaches_the_client(monkeypatch):
    def answer(listener):
        listener.on_text("Once upon")
        raise Refused("The prompt is too long.")

    monkeypatch.setattr(transport, "choose_answerer", lambda *_: Answerer("stand-in", answer))
    with pytest.raises(openai.APIError, match="too long"):
        list(ChatOpenAI(base_url=model_server(), api_key="any", model="any").stream("Hi"))
