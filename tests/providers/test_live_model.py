"""COURSE_LIVE_MODEL: recordings first, and only what is new goes to the model that it names."""

import asyncio
import threading
import traceback

import openai
import pytest
from langchain.agents import create_agent
from langchain.agents.structured_output import ProviderStrategy
from langchain_core.exceptions import ContextOverflowError
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.tools import tool
from langchain_core.utils.function_calling import convert_to_openai_tool
from langchain_openai import ChatOpenAI
from pydantic import BaseModel

from tests.models.conftest import no_models, stage  # noqa: F401
from tests.models.test_seam import asking, every_way
from tests.stand_ins import KEY, PROSE, OllamaStandIn, OpenAIStandIn, using_tools
from toolcourse.environment import clean_environment
from utils import get_embeddings, get_model, model_server
from utils.models.exchange import ModelMissing
from utils.settings import CourseError

pytestmark = pytest.mark.usefixtures("no_models")
both = pytest.mark.parametrize("kind", [OpenAIStandIn, OllamaStandIn])


@tool
def greet(city: str) -> str:
    """Greet a city."""
    return f"Hello, {city}"


@pytest.fixture
def record(request):
    return request.getfixturevalue("stage")


@both
def test_a_conversation_starts_recorded_and_goes_on_live(kind, connect_live, record):
    call = {"name": "greet", "arguments": '{"city": "서울"}'}
    record(asking("Go.", tools=[convert_to_openai_tool(greet)]), tool_calls=[call])
    stand_in = connect_live(kind(using_tools()))
    _, first, _, last = create_agent(get_model(), [greet]).invoke({"messages": "Go."})["messages"]
    assert first.response_metadata["model_name"] == "made-up (recorded)"
    assert last.response_metadata["model_name"] == "test-model (live)"
    assert last.text == "The tools said: Hello, 서울"
    (sent,) = stand_in.requests
    assert sent.body["messages"][1]["tool_calls"][0]["function"]["name"] == "greet"


@both
def test_text_and_calls_are_the_same_sync_async_and_streamed(kind, connect_live):
    cities = [{"city": "서울"}, {"city": "Busan"}]
    connect_live(kind(using_tools(*cities)))
    assert len([chunk for chunk in get_model().stream("Hi") if chunk.text]) > 3
    for reply in every_way(get_model(), "Hi"):
        assert (reply.text, reply.usage_metadata["total_tokens"]) == (PROSE, 18)
        assert reply.response_metadata["model_name"] == "test-model (live)"
    for reply in every_way(get_model().bind_tools([greet]), "Hi"):
        assert [call["args"] for call in reply.tool_calls] == cities
        assert reply.response_metadata["finish_reason"] == "tool_calls"
    assert not get_model().bind_tools([greet], tool_choice="none").invoke("Hi").tool_calls


@both
def test_a_schema_and_a_limit_reach_the_model(kind, connect_live):
    class Place(BaseModel):
        city: str

    stand_in = connect_live(kind(lambda asked: '{"city": "Busan"}' if asked.schema else PROSE))
    assert get_model(max_tokens=42).with_structured_output(Place).invoke("Hi").city == "Busan"
    body = stand_in.requests[0].body
    if kind is OllamaStandIn:
        assert body["options"] == {"num_ctx": 16_384, "num_predict": 42}
    else:
        assert body["max_completion_tokens"] == 42


@pytest.mark.parametrize(
    ("fault", "error", "words"),
    [
        ("no credit", openai.RateLimitError, "insufficient_quota"),
        ("server error", openai.InternalServerError, "server had an error"),
        ("too long", ContextOverflowError, "Shorten it"),
        ("web page", CourseError, "not a whole, streamed reply"),
        ("hang", CourseError, "ReadTimeout"),
    ],
)
def test_a_failure_has_its_real_cause(fault, error, words, connect_live):
    stand_in = connect_live(OpenAIStandIn(fault=fault))
    stand_in.FAULTS = stand_in.FAULTS | {
        "too long": (400, "Shorten it.", "context_length_exceeded")
    }
    with pytest.raises(error, match=words) as caught:
        get_model(timeout=0.2 if fault == "hang" else None, max_retries=0).invoke("Hi")
    assert "COURSE_LIVE_MODEL" in str(caught.value)


def test_ollama_gets_text_blocks_and_a_broken_call_but_no_image_is_dropped(connect_live):
    connect_live(OllamaStandIn(using_tools()))
    broken = AIMessage("", invalid_tool_calls=[{"name": "greet", "args": "{", "id": "1"}])
    result = ToolMessage([{"type": "text", "text": "Bad JSON"}], tool_call_id="1")
    assert get_model().invoke(["Hi", broken, result]).text == "The tools said: Bad JSON"
    image = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AA=="}}
    with pytest.raises(openai.BadRequestError, match="Only text"):
        get_model().invoke([("user", [image])])


def test_a_stream_that_is_cut_short_is_no_answer(connect_live):
    stand_in = connect_live(OpenAIStandIn())
    whole = stand_in.answer

    def cut(request):
        reply = whole(request)
        reply.content = "\n\n".join(reply.content.split("\n\n")[:3])
        return reply

    stand_in.answer = cut
    with pytest.raises(CourseError, match="not a whole"):
        list(get_model().stream("Hi"))


def test_a_refused_key_is_not_shown(connect_live, monkeypatch):
    connect_live(OpenAIStandIn())
    monkeypatch.setenv("OPENAI_API_KEY", "hunter2")
    with pytest.raises(openai.AuthenticationError, match="Incorrect API key") as caught:
        get_model().invoke("Hi")
    assert "hunter2" not in "".join(traceback.format_exception(caught.value))


@both
def test_recordings_need_no_network(kind, connect_live, record):
    record(asking("Hi"), content="Hello")
    connect_live(kind()).__exit__()
    assert get_model().invoke("Hi").text == "Hello"
    with pytest.raises(CourseError, match="no answer from http://127.0.0.1.*ConnectError"):
        get_model().invoke("New")


def test_cancelling_ends_a_request_that_has_had_no_answer(connect_live):
    stand_in = connect_live(OpenAIStandIn(fault="hang"))

    async def give_up():
        task = asyncio.create_task(get_model().ainvoke("Hi"))
        while not stand_in.requests:
            await asyncio.sleep(0.01)
        workers = [each for each in threading.enumerate() if each.name == "embedded model"]
        task.cancel()
        return workers

    (worker,) = asyncio.run(give_up())
    worker.join(30)
    assert not worker.is_alive()


def test_tests_grading_recording_and_our_server_never_ask_it(connect_live, monkeypatch, tmp_path):
    stand_in = connect_live(OpenAIStandIn())
    monkeypatch.setenv("GOOGLE_GENAI_USE_VERTEXAI", "true")
    assert not {"COURSE_LIVE_MODEL", "GOOGLE_GENAI_USE_VERTEXAI"} & set(clean_environment())
    with pytest.raises(openai.BadRequestError, match="no recording answers it"):
        ChatOpenAI(base_url=model_server(), api_key="any", model="any").invoke("Hi")
    monkeypatch.setenv("COURSE_JOURNAL", str(tmp_path / "journal"))
    with pytest.raises(ModelMissing):
        get_model().invoke("Hi")
    monkeypatch.delenv("COURSE_JOURNAL")
    monkeypatch.setenv("COURSE_MODEL", "recorded")
    with pytest.raises(CourseError, match="(?s)No recording matches.*toolcourse update"):
        get_model().invoke("Hi")
    assert stand_in.requests == []


def test_another_models_vectors_are_never_mixed_with_recorded_ones(connect_live):
    stand_in = connect_live(OpenAIStandIn())
    with pytest.raises(ModelMissing, match="embedding model"):
        get_embeddings().embed_query("private")
    assert "private" not in str(stand_in.requests)


@pytest.mark.parametrize("value", ["qwen3", "ollama:", "anthropic:claude", KEY])
def test_a_misspelt_choice_lists_the_forms(value, monkeypatch):
    monkeypatch.setenv("COURSE_LIVE_MODEL", value)
    with pytest.raises(CourseError, match="COURSE_LIVE_MODEL must be local") as caught:
        get_model()
    assert KEY not in str(caught.value)


def test_a_gguf_file_is_looked_for_only_when_a_request_is_new(monkeypatch, record):
    record(asking("Hi"), content="Hello")
    monkeypatch.setenv("COURSE_LIVE_MODEL", "local:./mine.gguf")
    assert get_model().invoke("Hi").text == "Hello"
    with pytest.raises(CourseError, match="mine.gguf, but there is no such file"):
        get_model().invoke("New")


def test_ollama_calls_its_tools_before_it_fills_in_a_schema(connect_live):
    class Greeting(BaseModel):
        words: str

    def behave(asked):
        return '{"words": "Hello"}' if asked.schema else using_tools({"city": "Busan"})(asked)

    connect_live(OllamaStandIn(behave))
    agent = create_agent(get_model(), [greet], response_format=ProviderStrategy(Greeting))
    question = {"messages": "Go."}
    for result in (agent.invoke(question), asyncio.run(agent.ainvoke(question))):
        assert [each.type for each in result["messages"]] == ["human", "ai", "tool", "ai"]
        assert result["structured_response"].words == "Hello"
