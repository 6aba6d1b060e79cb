"""COURSE_MODEL=provider:name, through that provider's own LangChain client."""

import os
import re
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

from langchain_core.embeddings import Embeddings
from langchain_core.language_models import BaseChatModel

from utils.messages import tr_error
from utils.settings import CourseError

EMBEDDING_MODEL = "text-embedding-3-small"
# The clients would otherwise wait for ever. A shared or laptop server can need minutes.
TIMEOUT_SECONDS = 300
OLLAMA_CONTEXT = 16_384  # tokens. Ollama's default can be 4,096
OLLAMA_UNCUT = {"truncate": False, "shift": False}  # or it drops what does not fit, in silence


@dataclass(frozen=True)
class Provider:
    name: str
    key_variable: str | None
    address_variables: tuple[str, ...]  # the first that is set wins
    home: str


PROVIDERS = {
    provider.name: provider
    for provider in (
        # LangChain prefers OPENAI_API_BASE, so a forgotten one would override the learner's .env.
        Provider(
            "openai",
            "OPENAI_API_KEY",
            ("OPENAI_BASE_URL", "OPENAI_API_BASE"),
            "https://api.openai.com/v1",
        ),
        Provider(
            "anthropic",
            "ANTHROPIC_API_KEY",
            ("ANTHROPIC_BASE_URL", "ANTHROPIC_API_URL"),
            "https://api.anthropic.com",
        ),
        Provider("ollama", None, ("OLLAMA_HOST",), "http://127.0.0.1:11434"),
        Provider(
            "google_genai",
            "GOOGLE_API_KEY",
            ("GOOGLE_GEMINI_BASE_URL",),
            "https://generativelanguage.googleapis.com",
        ),
    )
}


def provider_chat(spec: str, **kwargs: Any) -> BaseChatModel:
    """The chat model that `spec` names. `kwargs` override the course's own options."""
    provider, name = parse_spec(spec)
    package = f"langchain-{provider.name}".replace("_", "-")
    if find_spec(package.replace("-", "_")) is None:
        raise CourseError(
            f"COURSE_MODEL={provider.name}:... needs the package {package}. "
            f"Run `%pip install {package}` in a cell, then restart the kernel."
        )
    from langchain.chat_models import init_chat_model

    options = _OPTIONS[provider.name](provider, kwargs)
    return init_chat_model(name, model_provider=provider.name, **options)


def provider_embeddings(spec: str) -> Embeddings | None:
    """The provider's embedding model, or None if it has none.

    Anthropic offers none, and Ollama has one only if it was pulled separately.
    """
    provider, _ = parse_spec(spec)
    if provider.name != "openai":
        return None
    address, key = address_of(provider), key_of(provider)
    if address != provider.home and not _gateway_embeds(address, key):
        return None
    return _openai_embeddings(address, key)


def parse_spec(spec: str) -> tuple[Provider, str]:
    """The provider is never guessed from a model's name: a guess could spend a key."""
    prefix, _, name = (part.strip() for part in spec.partition(":"))
    if prefix.lower() not in PROVIDERS or not name:
        # A key pasted on the wrong line of .env must not be echoed into a notebook.
        shown = "what looks like a key" if "sk-" in spec[:4] or "AIza" in spec else repr(spec)
        forms = ", ".join(f"{known}:<model>" for known in PROVIDERS)
        raise tr_error(
            "COURSE_MODEL is {shown}. Set it, in .env, to one of: auto, recorded, local, "
            "local:<file>.gguf, {forms}.",
            shown=shown,
            forms=forms,
        )
    return PROVIDERS[prefix.lower()], name


def reasons_by_default(provider: Provider, name: str) -> bool:
    """From GPT-5.6 on, OpenAI refuses tools on Chat Completions unless reasoning is off."""
    version = re.match(r"gpt-(\d+)(?:\.(\d+))?", name)
    is_recent = version is not None and tuple(map(int, version.groups("0"))) >= (5, 6)
    return is_recent and provider.name == "openai" and address_of(provider) == provider.home


def key_of(provider: Provider) -> str:
    variable = provider.key_variable
    key = os.environ.get(variable or "", "").strip()
    if not key and provider.name == "google_genai":  # Google's own guides use both names
        key = os.environ.get("GEMINI_API_KEY", "").strip()
    if not key:
        raise tr_error(
            "{variable} is not set. Add the line {variable}=<your key> to .env (copy "
            ".env.example), or set COURSE_MODEL=auto to need no key. "
            "For a server that asks for no key, any word will do.",
            variable=variable,
        )
    # The HTTP client's own complaint about such a header would quote the key.
    if not (key.isascii() and key.isprintable()):
        raise CourseError(
            f"{variable} holds a character that no key has. Paste it into .env again."
        )
    return key


def address_of(provider: Provider) -> str:
    for variable in provider.address_variables:
        address = os.environ.get(variable, "").strip().rstrip("/")
        if not address:
            continue
        if provider.name == "ollama" and "://" not in address:  # as Ollama itself reads a bare host
            address = f"http://{address}" + ("" if re.search(r":\d+(/|$)", address) else ":11434")
        if not _host_of(address):
            raise CourseError(
                f"{variable} is not a web address. Correct it in .env: it should look like "
                f"{provider.home}"
            )
        return address
    return provider.home


def _host_of(address: str) -> str | None:
    try:
        parts = urlsplit(address)
        return parts.hostname if parts.scheme in ("http", "https") and parts.port != 0 else None
    except ValueError:
        return None


def is_on_this_machine(address: str) -> bool:
    """If so, it must be reached directly: a configured proxy would look on its own machine."""
    return _host_of(address) in ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def _connection(address: str, key: str) -> dict[str, Any]:
    options: dict[str, Any] = {"base_url": address, "api_key": key, "timeout": TIMEOUT_SECONDS}
    if is_on_this_machine(address):
        import httpx2

        options["http_client"] = httpx2.Client(trust_env=False)
        options["http_async_client"] = httpx2.AsyncClient(trust_env=False)
    return options


def _openai_options(provider: Provider, kwargs: dict[str, Any]) -> dict[str, Any]:
    address = address_of(provider)
    options = {**_connection(address, key_of(provider)), "stream_usage": True}
    if "http_client" in options:
        options["http_socket_options"] = ()  # unused by our client, and a warning if a proxy is set
    if address != provider.home:
        # Some model names move LangChain to the Responses API, which many gateways lack.
        options["use_responses_api"] = False
    return options | kwargs


def _anthropic_options(provider: Provider, kwargs: dict[str, Any]) -> dict[str, Any]:
    return _connection(address_of(provider), key_of(provider)) | kwargs


def _ollama_options(provider: Provider, kwargs: dict[str, Any]) -> dict[str, Any]:
    """ChatOllama ignores `timeout` and `max_tokens` in silence, so give it its own words."""
    from utils.models.ollama import Requests  # httpx comes with Ollama's client

    address, rest = address_of(provider), dict(kwargs)
    client = {
        "timeout": rest.pop("timeout", TIMEOUT_SECONDS),
        "trust_env": not is_on_this_machine(address),
        "auth": Requests(),
    }
    limits = {"num_predict": rest.pop("max_tokens", None), "num_ctx": OLLAMA_CONTEXT}
    return {"base_url": address, "client_kwargs": client, **limits} | rest


def _google_options(provider: Provider, kwargs: dict[str, Any]) -> dict[str, Any]:
    address = address_of(provider)
    options = {"base_url": address, "api_key": key_of(provider), "timeout": TIMEOUT_SECONDS}
    options |= {"vertexai": False, "client_args": {"trust_env": not is_on_this_machine(address)}}
    # Its `max_retries` counts attempts, and takes 0 for "the default".
    return options | kwargs | {"max_retries": kwargs.get("max_retries", 2) + 1}


_OPTIONS = {
    "openai": _openai_options,
    "anthropic": _anthropic_options,
    "ollama": _ollama_options,
    "google_genai": _google_options,
}


def _openai_embeddings(address: str, key: str) -> Embeddings:
    from langchain_openai import OpenAIEmbeddings

    # The length check would download tiktoken's data, and send token ids that gateways refuse.
    return OpenAIEmbeddings(
        model=EMBEDDING_MODEL, check_embedding_ctx_length=False, **_connection(address, key)
    )


@cache
def _gateway_embeds(address: str, key: str) -> bool:
    """Many gateways serve a chat model alone, and only asking tells.

    A passing fault is raised, not taken for a no: that would switch models under a saved index.
    """
    from openai import APIStatusError

    try:
        _openai_embeddings(address, key).embed_query("test")
    except APIStatusError as error:
        if error.status_code in (400, 401, 403, 404, 405, 422, 501):
            return False
        raise
    return True
