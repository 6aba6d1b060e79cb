"""Turn COURSE_MODEL into a LangChain model."""

import re
from typing import Any

import httpx2
from langchain_core.embeddings import Embeddings
from langchain_core.language_models import BaseChatModel
from langchain_openai import OpenAIEmbeddings

from utils.models.embedded.catalogue import CHAT, EMBEDDING
from utils.models.thinking import ChatOpenAI
from utils.models.transport import KeylessTransport
from utils.settings import CourseError, get_settings


def get_model(**kwargs: Any) -> BaseChatModel:
    """The chat model that COURSE_MODEL names. Keyword arguments go to its constructor."""
    mode = keyless_mode()
    if mode is None:
        return _provider_model(get_settings().model.strip(), kwargs)
    options = {"model": CHAT.name, "use_responses_api": False, "stream_usage": True}
    options["http_socket_options"] = ()  # unused by our client, and a warning if a proxy is set
    options["stream_chunk_timeout"] = None  # on a slow computer, a long silence is no fault
    return ChatOpenAI(**{**_over_the_seam(mode), **options, **kwargs})


def get_embeddings() -> Embeddings:
    """The provider's embedding model if it has one, and otherwise the embedded one."""
    mode = keyless_mode()
    if mode is None:
        from utils.models.providers import provider_embeddings

        if theirs := provider_embeddings(get_settings().model.strip()):
            return theirs
    # A GGUF chat model says nothing about embeddings, so nothing is fetched unasked for it.
    mode = mode if mode in ("recorded", "local") else "auto"
    return OpenAIEmbeddings(
        model=EMBEDDING.name, check_embedding_ctx_length=False, **_over_the_seam(mode)
    )


def keyless_mode() -> str | None:
    """COURSE_MODEL in its usual spelling, or None if it names a provider."""
    kind, colon, source = (part.strip() for part in get_settings().model.partition(":"))
    kind = kind.lower()
    if kind == "local" and colon:
        if not source.lower().endswith(".gguf"):
            raise CourseError(f"After 'local:', COURSE_MODEL needs a .gguf file, not {source!r}.")
        return f"local:{source}"
    return kind if kind in ("auto", "recorded", "local") and not colon else None


def _provider_model(spec: str, kwargs: dict[str, Any]) -> BaseChatModel:
    from utils.models.providers import address_of, parse_spec, provider_chat

    provider, name = parse_spec(spec)
    # From GPT-5.6 on, OpenAI takes tools only on its Responses API, and LangChain misses some.
    version = re.match(r"gpt-(\d+)(?:\.(\d+))?", name)
    is_recent = version is not None and tuple(map(int, version.groups("0"))) >= (5, 6)
    if provider.name == "openai" and is_recent and address_of(provider) == provider.home:
        kwargs = {"use_responses_api": True} | kwargs
    return provider_chat(spec, **kwargs)


def _over_the_seam(mode: str) -> dict[str, Any]:
    """Every setting that the environment could supply is given, so no real key is picked up."""
    transport = KeylessTransport(mode)
    return {
        "base_url": "http://keyless.invalid/v1",
        "api_key": "no-key-needed",
        "openai_proxy": None,
        "max_retries": 0,
        "http_client": httpx2.Client(transport=transport),
        "http_async_client": httpx2.AsyncClient(transport=transport),
    }
