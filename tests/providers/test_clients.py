"""Each provider's real client, against a loopback stand-in for its API."""

import asyncio
import functools
import operator

import pytest
from langchain.agents import create_agent
from langchain.agents.structured_output import ProviderStrategy
from langchain_core.exceptions import ModelInvalidRequestError
from langchain_core.messages import AIMessage
from langchain_core.tools import tool
from pydantic import BaseModel

from tests.stand_ins import (
    KEY,
    PROSE,
    AnthropicStandIn,
    GeminiStandIn,
    OllamaStandIn,
    OpenAIStandIn,
    ResponsesStandIn,
    using_tools,
)
from utils import get_model
from utils.models import providers
from utils.models.providers import PROVIDERS, provider_chat, provider_embeddings
from utils.settings import CourseError

every_provider = pytest.mark.parametrize(
    "kind", [OpenAIStandIn, AnthropicStandIn, OllamaStandIn, GeminiStandIn]
)
CITIES = using_tools({"city": "서울"}, {"city": "Busan"})


@tool
def greet(city: str) -> str:
    """Greet a city."""
    return f"Hello, {city}"


@pytest.fixture(autouse=True)
def no_provider_settings(monkeypatch):
    for provider in PROVIDERS.values():
        for variable in filter(None, (provider.key_variable, *provider.address_variables)):
            monkeypatch.delenv(variable, raising=False)
    providers._gateway_embeds.cache_clear()


def spec_of(stand_in):
    return stand_in.environment()["COURSE_MODEL"]


@every_provider
def test_an_agent_calls_tools_and_reads_their_results(kind, connect):
    agent = create_agent(provider_chat(spec_of(connect(kind(CITIES)))), [greet])
    question = {"messages": [("user", "Greet two cities.")]}
    for state in (agent.invoke(question), asyncio.run(agent.ainvoke(question))):
        answer = state["messages"][-1]
        assert answer.text == "The tools said: Hello, 서울, Hello, Busan"
        assert answer.response_metadata["model_name"] == "test-model"


@every_provider
def test_streams_carry_text_calls_and_usage(kind, connect):
    model = provider_chat(spec_of(connect(kind(CITIES))))
    chunks = list(model.stream("Hello"))
    whole = functools.reduce(operator.add, chunks)
    assert len(chunks) > 3 and whole.text == PROSE
    assert whole.usage_metadata["total_tokens"] == 18
    calls = functools.reduce(operator.add, model.bind_tools([greet]).stream("Hello")).tool_calls
    assert [call["args"] for call in calls] == [{"city": "서울"}, {"city": "Busan"}]


@every_provider
def test_a_token_limit_reaches_the_provider(kind, connect):
    stand_in = connect(kind())
    provider_chat(spec_of(stand_in), max_tokens=42).invoke("Hello")
    body = stand_in.requests[0].body
    limits = body.get("max_tokens"), body.get("max_completion_tokens")
    limits += (body.get("generationConfig", {}).get("maxOutputTokens"),)
    assert 42 in (*limits, body.get("options", {}).get("num_predict"))


@every_provider
def test_a_silent_server_times_out(kind, connect, monkeypatch):
    monkeypatch.setattr(providers, "TIMEOUT_SECONDS", 0.2)
    model = provider_chat(spec_of(connect(kind(fault="hang"))), max_retries=0)
    with pytest.raises(Exception, match="timed out"):
        model.invoke("Hello")


@every_provider
def test_a_server_on_this_machine_is_reached_without_the_proxy(kind, connect, monkeypatch, caplog):
    warned_once = "langchain_openai.chat_models._client_utils._proxy_env_warning_emitted"
    monkeypatch.setattr(warned_once, False)
    with OpenAIStandIn() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "example.invalid")
        assert provider_chat(spec_of(connect(kind()))).invoke("Hello").text == PROSE
    assert proxy.requests == []
    assert "proxy" not in caplog.text


@pytest.mark.parametrize("kind", [OpenAIStandIn, AnthropicStandIn])
def test_a_call_left_unanswered_is_refused(kind, connect):
    model = provider_chat(spec_of(connect(kind(CITIES)))).bind_tools([greet])
    with pytest.raises(Exception, match="tool_call_id|tool_result"):
        model.invoke([("user", "Hello"), model.invoke("Hello"), ("user", "Well?")])


def test_the_documented_address_beats_a_forgotten_one(connect, monkeypatch):
    with OpenAIStandIn() as forgotten:
        monkeypatch.setenv("OPENAI_API_BASE", f"{forgotten.url}/v1")
        spec = spec_of(connect(OpenAIStandIn()))
        assert provider_chat(spec).invoke("Hello").text == PROSE
        assert provider_embeddings(spec).embed_query("Hello")
    assert forgotten.requests == []


@pytest.mark.parametrize("name", ["gpt-5-codex", "gpt-6-mini", "team/model:7b"])
def test_a_gateway_gets_chat_completions_whatever_the_model_is_called(name, connect):
    connect(OpenAIStandIn(CITIES, model=name))
    model = get_model(reasoning_effort="none")
    assert len(model.bind_tools([greet]).invoke("Hello").tool_calls) == 2


@pytest.mark.parametrize(
    ("name", "route"),
    [("gpt-5.4-mini", "chat/completions"), ("gpt-5.6", "responses"), ("gpt-7-mini", "responses")],
)
def test_openai_is_sent_tools_on_an_api_that_takes_them(name, route, connect):
    stand_in = connect(ResponsesStandIn(CITIES, model=name))
    agent = create_agent(get_model(), [greet])
    for mode in (["values"], ["values", "messages"]):  # the second makes the model stream
        *_, (_, state) = agent.stream({"messages": ["Greet two cities."]}, stream_mode=mode)
        assert state["messages"][-1].text == "The tools said: Hello, 서울, Hello, Busan"
    assert {request.path for request in stand_in.requests} == {f"/v1/{route}"}


@pytest.mark.parametrize(
    ("kind", "name", "choice", "words"),
    [
        (AnthropicStandIn, "claude-haiku-4-5", "none", "'none' not found"),
        (AnthropicStandIn, "claude-opus-5-6", "greet", "not supported for this model"),
        (AnthropicStandIn, "claude-opus-5-6", "any", "not supported for this model"),
        (OpenAIStandIn, "gpt-5.4-mini", {"type": "none"}, "Invalid value for 'tool_choice'"),
        (OpenAIStandIn, "gpt-6-luna", "auto", "use /v1/responses"),
        (ResponsesStandIn, "gpt-6-luna", "wave", "Invalid value for 'tool_choice'"),
    ],
)
def test_a_choice_that_the_provider_refuses_is_refused(kind, name, choice, words, connect):
    connect(kind(CITIES, model=name))
    with pytest.raises(ModelInvalidRequestError, match=words):
        get_model().bind_tools([greet], tool_choice=choice).invoke("Hello")


def test_claude_refuses_its_thought_in_a_changed_conversation(connect):
    connect(AnthropicStandIn(model="claude-opus-5-6"))
    reply = get_model().invoke("Hello")
    assert get_model().invoke(["Hello", reply, "Well?"]).text == PROSE
    with pytest.raises(ModelInvalidRequestError, match="different conversation"):
        get_model().invoke(["Goodbye", reply, "Well?"])


def test_the_responses_api_wants_each_call_answered_and_its_reasoning_kept(connect):
    connect(ResponsesStandIn(CITIES, model="gpt-6-luna"))
    model = get_model().bind_tools([greet])
    reply = model.invoke("Hello")
    with pytest.raises(ModelInvalidRequestError, match="No tool output"):
        model.invoke(["Hello", reply, "Well?"])
    del reply.content[0]
    with pytest.raises(ModelInvalidRequestError, match="required 'reasoning' item"):
        model.invoke(["Hello", reply, *map(greet.invoke, reply.tool_calls)])


def test_gemini_wants_its_thought_signature_back(connect):
    connect(GeminiStandIn(CITIES, model="gemini-3.8-flash"))
    model = get_model().bind_tools([greet])
    for reply in (model.invoke("Hello"), functools.reduce(operator.add, model.stream("Hello"))):
        results = [*map(greet.invoke, reply.tool_calls)]
        assert "Hello, Busan" in model.invoke(["Hello", reply, *results]).text
    with pytest.raises(ModelInvalidRequestError, match="thought_signature"):
        model.invoke(["Hello", AIMessage("", tool_calls=reply.tool_calls), *results])


def test_gemini_takes_either_of_googles_names_for_the_key(connect, monkeypatch):
    connect(GeminiStandIn())
    monkeypatch.delenv("GOOGLE_API_KEY")
    with pytest.raises(CourseError, match="GOOGLE_API_KEY is not set"):
        get_model()
    monkeypatch.setenv("GEMINI_API_KEY", KEY)
    assert get_model().invoke("Hello").text == PROSE


def test_ollama_is_given_room_for_a_lesson(connect):
    stand_in = connect(OllamaStandIn())
    get_model().invoke("Hello")
    get_model(num_ctx=2048).invoke("Hello")
    assert [each.body["options"]["num_ctx"] for each in stand_in.requests] == [16_384, 2048]


@pytest.mark.parametrize("ask", [lambda m, q: m.invoke(q), lambda m, q: asyncio.run(m.ainvoke(q))])
def test_what_outgrows_ollamas_context_is_refused_and_not_cut(connect, ask):
    connect(OllamaStandIn())
    with pytest.raises(Exception, match="exceeds the context length"):
        ask(get_model(num_ctx=256), "My name is Odile. " * 100)


@pytest.mark.parametrize(
    ("host", "address"),
    [("localhost", "http://localhost:11434"), ("127.0.0.1:9", "http://127.0.0.1:9")],
)
def test_ollamas_host_may_be_bare(host, address, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", host)
    assert providers.address_of(PROVIDERS["ollama"]) == address


def test_an_empty_address_means_the_provider_itself(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("OPENAI_BASE_URL", "")
    assert provider_chat(" OpenAI: some-model ").root_client.base_url.host == "api.openai.com"


@pytest.mark.parametrize("spec", ["gpt-4o", "opnai:gpt-4o", "openai", "openai: ", "locall", KEY])
def test_a_misspelt_choice_lists_the_forms_and_spends_nothing(spec, connect):
    stand_in = connect(OpenAIStandIn())
    for choose in (provider_chat, provider_embeddings):
        with pytest.raises(CourseError, match="auto, recorded, local, .*openai:<model>") as error:
            choose(spec)
        assert KEY not in str(error.value)
    assert stand_in.requests == []


@pytest.mark.parametrize("name", ["openai", "anthropic"])
@pytest.mark.parametrize("key", [None, "", "  ", "“sk-quoted”", "sk-two\nlines"])
def test_a_missing_or_mangled_key_names_the_variable(name, key, monkeypatch):
    variable = f"{name.upper()}_API_KEY"
    if key is not None:
        monkeypatch.setenv(variable, key)
    with pytest.raises(CourseError, match=rf"{variable} .*\.env") as error:
        provider_chat(f"{name}:some-model")
    assert "sk-" not in str(error.value)


@pytest.mark.parametrize("address", ["localhost:4000", "http://", "http://host:port/v1", "ftp://x"])
def test_a_malformed_address_names_the_variable(address, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("OPENAI_BASE_URL", address)
    with pytest.raises(CourseError, match="OPENAI_BASE_URL is not a web address"):
        provider_chat("openai:some-model")


def test_a_missing_extra_says_what_to_install(monkeypatch):
    monkeypatch.setattr(providers, "find_spec", lambda name: None)
    with pytest.raises(CourseError, match="install langchain-ollama"):
        provider_chat("ollama:qwen3")


def test_a_gateway_that_embeds_is_sent_plain_text(connect):
    stand_in = connect(OpenAIStandIn())
    vectors = provider_embeddings(spec_of(stand_in)).embed_documents(["환불 policy", "delivery"])
    assert stand_in.requests[-1].body["input"] == ["환불 policy", "delivery"]
    assert len(vectors) == 2 and vectors[0] != vectors[1]


def test_embeddings_stay_local_when_the_provider_has_none(connect):
    gateway = connect(OpenAIStandIn(embeds=False))
    for spec in (spec_of(gateway), spec_of(gateway), "anthropic:some-model", "ollama:qwen3"):
        assert provider_embeddings(spec) is None
    assert len(gateway.requests) == 1


def test_a_passing_fault_does_not_switch_embedding_models(connect):
    gateway = connect(OpenAIStandIn(fault="server error"))
    with pytest.raises(Exception, match="server had an error"):
        provider_embeddings(spec_of(gateway))
    gateway.fault = None
    assert provider_embeddings(spec_of(gateway)) is not None


def test_ollama_calls_its_tools_before_it_fills_in_a_schema(connect):
    class Greeting(BaseModel):
        words: str

    def behave(asked):
        return '{"words": "Hello"}' if asked.schema else using_tools({"city": "Busan"})(asked)

    connect(OllamaStandIn(behave))
    agent = create_agent(get_model(), [greet], response_format=ProviderStrategy(Greeting))
    question = {"messages": "Go."}
    for result in (agent.invoke(question), asyncio.run(agent.ainvoke(question))):
        assert [each.type for each in result["messages"]] == ["human", "ai", "tool", "ai"]
        assert result["structured_response"].words == "Hello"
