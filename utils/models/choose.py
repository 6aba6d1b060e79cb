"""Turn COURSE_MODEL into a LangChain model."""

from typing import Any

import httpx2
from langchain_core.embeddings import Embeddings
from langchain_core.language_models import BaseChatModel
from langchain_openai import OpenAIEmbeddings

from utils.messages import tr_error
from utils.models import providers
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
    if mode is None and (theirs := providers.provider_embeddings(get_settings().model.strip())):
        return theirs
    # A GGUF chat model says nothing about embeddings, so nothing is fetched unasked for it.
    mode = mode if mode in ("recorded", "local") else "auto"
    return OpenAIEmbeddings(
        model=EMBEDDING.name, check_embedding_ctx_length=False, **_over_the_seam(mode)
    )


def keyless_mode() -> str | None:
    """COURSE_MODEL in its usual spelling, or None if it names a provider."""
    kind, colon, source = _parts_of(get_settings().model, "COURSE_MODEL")
    if kind == "local" and colon:
        return f"local:{source}"
    return kind if kind in ("auto", "recorded", "local") and not colon else None


def live_model() -> str:
    """COURSE_LIVE_MODEL in its usual spelling, or "" if no other model is to be asked."""
    settings = get_settings()
    if keyless_mode() != "auto" or settings.journal:  # only the embedded model is ever recorded
        return ""
    kind, _, name = _parts_of(settings.live_model, "COURSE_LIVE_MODEL")
    if kind in ("", "local") and not name:
        return ""
    if kind not in ("local", "ollama", "openai") or not name:
        raise tr_error(  # without the value, which may be a key that was pasted on the wrong line
            "COURSE_LIVE_MODEL must be local, local:<file>.gguf, ollama:<model> or openai:<model>. "
            "Correct it in .env. Other providers go in COURSE_MODEL."
        )
    return f"{kind}:{name}"


def _parts_of(setting: str, variable: str) -> tuple[str, str, str]:
    kind, colon, source = (part.strip() for part in setting.partition(":"))
    if kind.lower() == "local" and colon and not source.lower().endswith(".gguf"):
        raise CourseError(f"After 'local:', {variable} needs a .gguf file, not {source!r}.")
    return kind.lower(), colon, source


def _provider_model(spec: str, kwargs: dict[str, Any]) -> BaseChatModel:
    if providers.reasons_by_default(*providers.parse_spec(spec)):  # LangChain misses some of these
        kwargs = {"use_responses_api": True} | kwargs
    return providers.provider_chat(spec, **kwargs)


def _over_the_seam(mode: str) -> dict[str, Any]:
    """Every setting that the environment could supply is given, so no real key is picked up."""
    transport = KeylessTransport(mode, live_model())
    return {
        "base_url": "http://keyless.invalid/v1",
        "api_key": "no-key-needed",
        "openai_proxy": None,
        "max_retries": 2 if transport.live else 0,  # for a gateway's passing faults
        "http_client": httpx2.Client(transport=transport),
        "http_async_client": httpx2.AsyncClient(transport=transport),
    }
