"""The keyless route through the real ChatOpenAI, on made-up exchanges."""

import asyncio
import json
import subprocess
import sys

import httpx2
import openai
import pytest
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage
from langchain_core.utils.function_calling import convert_to_openai_tool
from langchain_openai import ChatOpenAI

from toolcourse.author.recording import stamp_of
from toolcourse.author.stamp import made_with
from utils import get_embeddings, get_model, model_server
from utils.models import recordings
from utils.settings import RECORDINGS_DIR, CourseError

ADD = {"type": "function", "function": {"name": "add", "parameters": {"type": "object"}}}
CALL = {"name": "add", "arguments": '{"a": 1}'}


def asking(text, **more):
    return {"messages": [{"role": "user", "content": text}], **more}


def every_way(model, question):
    async def streamed():
        return [chunk async for chunk in model.astream(question)]

    for chunks in (list(model.stream(question)), asyncio.run(streamed())):
        yield sum(chunks[1:], chunks[0])
    yield model.invoke(question)
    yield asyncio.run(model.ainvoke(question))


def test_text_is_the_same_sync_async_and_streamed(stage):
    stage(asking("안녕"), content=" Two  words.\n", prompt_tokens=5, completion_tokens=3)
    replies = list(every_way(get_model(), "안녕"))
    for reply in replies:
        assert reply.content == " Two  words.\n"
        assert reply.usage_metadata["total_tokens"] == 8
        assert reply.response_metadata["model_name"] == "made-up (recorded)"
    assert len({reply.id for reply in replies}) == 4  # a graph merges messages that share an id


@pytest.mark.parametrize("said", [{"content": "Hi"}, {"tool_calls": [CALL]}])
def test_a_thought_reaches_the_message_and_is_never_sent_back(stage, said):
    stage(asking("go", tools=[ADD]), thought="Hm.", **said)
    model = get_model()
    assert isinstance(model, ChatOpenAI)
    for reply in every_way(model.bind_tools([ADD]), "go"):
        assert reply.additional_kwargs["reasoning_content"] == "Hm."
        assert reply.content == said.get("content", "")
        assert "Hm." not in str(model._get_request_payload([reply]))


def test_parallel_calls_keep_their_own_stable_ids(stage):
    stage(asking("go", tools=[ADD]), tool_calls=[CALL, CALL], finish_reason="tool_calls")
    first, *others = every_way(get_model().bind_tools([ADD]), "go")
    assert [call["args"] for call in first.tool_calls] == [{"a": 1}, {"a": 1}]
    assert first.tool_calls[0]["id"] != first.tool_calls[1]["id"]
    assert all(reply.tool_calls == first.tool_calls for reply in others)


def test_legacy_functions_get_the_legacy_reply(stage):
    stage(asking("go", functions=[ADD["function"]]), tool_calls=[CALL], finish_reason="tool_calls")
    for reply in every_way(get_model().bind(functions=[ADD["function"]]), "go"):
        assert reply.additional_kwargs["function_call"] == CALL
        assert reply.response_metadata["finish_reason"] == "function_call"


def test_only_ids_and_delivery_are_left_out_of_the_key():
    def key(call_id, result="2", **more):
        messages = [
            {"role": "assistant", "tool_calls": [{"id": call_id, "function": CALL}]},
            {"role": "tool", "tool_call_id": call_id, "content": [{"text": result, "id": call_id}]},
        ]
        return recordings.key_of(recordings.normalise({"messages": messages, **more}))

    assert key("a") == key("b", stream=True)
    assert len({key("a"), key("a", result="3"), key("a", temperature=1), key("a", tools=[])}) == 4


def test_a_miss_shows_the_difference(stage, monkeypatch):
    stage(asking("What is 2 + 2?"), content="4")
    stage(asking("Other", tools=[ADD]), content="no")
    monkeypatch.setenv("COURSE_MODEL", " Recorded ")
    with pytest.raises(CourseError, match=r'(?s)-\s+"content": "What is 2 \+ 2.*\+.*2 \+ 3'):
        get_model().invoke("What is 2 + 3?")


def test_with_no_model_a_new_question_gets_a_short_message(no_models):
    for ask, offer in (
        (get_model().invoke, r"6\.7 GB.*download_models\(\)"),
        (lambda q: list(get_model().stream(q)), r"6\.7 GB.*download_models\(\)"),
        (get_embeddings().embed_query, r"0\.5 GB.*download_models\(chat=False\)"),
    ):
        with pytest.raises(CourseError, match=f"(?s){offer}.*toolcourse update") as caught:
            ask("new")
        assert len("\n".join(caught.value._render_traceback_()).splitlines()) <= 5
    assert not (no_models / "모델 home").exists()


def test_a_key_or_proxy_in_the_environment_is_not_used(stage, monkeypatch):
    for name in ("OPENAI_BASE_URL", "OPENAI_API_BASE", "OPENAI_PROXY", "HTTP_PROXY"):
        monkeypatch.setenv(name, "http://127.0.0.1:9")
    monkeypatch.setenv("OPENAI_API_KEY", "sk-real")
    stage(asking("hi"), content="hello")
    model = get_model()
    assert model.invoke("hi").content == "hello"
    assert model.root_client.api_key != "sk-real"


def locate(point: tuple[float, float] | None):
    """Name a place."""


CALLING = AIMessage("", tool_calls=[{"name": "add", "args": {}, "id": "c1"}])
RESULT = ToolMessage("2", tool_call_id="c1")


@pytest.mark.parametrize(
    ("messages", "options", "words"),
    [
        ([HumanMessage("q"), CALLING], {}, "must be followed by tool messages"),
        ([CALLING, HumanMessage("q"), RESULT], {}, "must be followed by tool messages"),
        ([HumanMessage("q"), RESULT], {}, "must be a response to a preceeding"),
        ([CALLING, RESULT, RESULT], {}, "must be a response to a preceeding"),
        ("q", {"tools": [{"type": "function", "function": {"name": "날씨"}}]}, "match pattern"),
        ("q", {"tools": [ADD], "tool_choice": {"function": {"name": "x"}}}, "must name one"),
        ("q", {"tool_choice": "required"}, "only allowed when"),
        ("q", {"tools": [ADD] * 129}, "maximum length 128"),
        ("q", {"tools": [convert_to_openai_tool(locate)]}, "'locate': array schema missing items"),
    ],
)
def test_it_refuses_what_openai_refuses(no_models, messages, options, words):
    with pytest.raises(openai.BadRequestError, match=words):
        get_model().invoke(messages, **options)


@pytest.mark.parametrize(
    ("value", "words"), [("local:model.bin", "needs a .gguf"), ("local:./x.gguf", "no such file")]
)
def test_a_bad_local_model_is_named(no_models, monkeypatch, value, words):
    monkeypatch.setenv("COURSE_MODEL", value)
    with pytest.raises(CourseError, match=words):
        get_model().invoke("q")


@pytest.mark.parametrize(
    ("text", "words"), [("{", "not a recording"), ('{"format": 9}', "format 9")]
)
def test_an_unreadable_recording_is_named(no_models, text, words):
    (no_models / "mine.json").write_text(text, encoding="utf-8")
    with pytest.raises(CourseError, match=f"mine.json.*{words}"):
        get_model().invoke("q")


def test_the_loopback_server_answers_programs_and_not_web_pages(stage):
    stage(asking("hi"), content="hello there")
    with httpx2.Client(trust_env=False) as client:
        model = ChatOpenAI(base_url=model_server(), api_key="any", model="any", http_client=client)
        assert model.invoke("hi").content == "hello there"
        assert "".join(chunk.content for chunk in model.stream("hi")) == "hello there"
        url = f"{model_server()}/chat/completions"
        assert client.post(url, content=b"{").status_code == 400
        from_a_page = client.post(url, json=asking("hi"), headers={"Origin": "http://127.0.0.1:9"})
        assert "not web pages" in from_a_page.text


def test_the_lessons_recordings_are_current_and_agree():
    pytest.importorskip("xllamacpp", reason="the stamp names the engine, which has no build here")
    answers = {}
    for path in RECORDINGS_DIR.glob("*.json"):
        assert stamp_of(path) == made_with(), f"{path.name}: run toolcourse record"
        for exchange in recordings.load(path):
            answer = json.dumps(exchange.response)
            assert answers.setdefault(exchange.key, answer) == answer, exchange.request
    assert answers


def test_importing_utils_loads_nothing_heavy():
    code = "import sys, utils, utils.tools; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert not {b"langchain_core", b"pydantic", b"numpy"} & set(loaded.split())
