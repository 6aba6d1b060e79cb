"""llama.cpp inside this process: quiet, private, and quick to stop."""

import json
import os
import secrets
import threading
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import httpx2
import psutil

from utils.models.embedded.catalogue import CONTEXT_TOKENS
from utils.models.exchange import Cancelled, Json, Refused
from utils.settings import CourseError

EMBEDDING_TOKENS = 512


def require_llama_cpp() -> Any:
    try:
        return import_module("xllamacpp")
    except (ImportError, OSError) as error:
        raise CourseError(
            f"The embedded model cannot run here, because llama.cpp did not load ({error}).\n"
            "Linux needs the libgomp1 package, and Windows the Visual C++ Redistributable. There "
            "is no build for Windows on Arm or macOS before 13.\n"
            "The lessons still run from recordings, and COURSE_MODEL can name a provider."
        ) from None


class Engine:
    """One loaded model. Hold `lock` for a whole reply, so that its steps find their cache."""

    def __init__(self, path: Path, embedding: bool = False) -> None:
        llama = require_llama_cpp()
        self.lock = threading.Lock()
        self._key = secrets.token_hex()
        params = llama.CommonParams()
        params.model.path = str(path)
        params.verbosity = -1
        params.warmup = False
        params.cpuparams.n_threads = params.cpuparams_batch.n_threads = _threads()
        # It always listens, so keep it to this machine and to callers who know the key.
        params.hostnames = ["127.0.0.1"]
        params.api_keys = [self._key]
        params.ui = False
        params.cache_ram_mib = 0
        params.embedding = embedding
        if embedding:
            params.n_parallel = 1
            params.n_ctx = params.n_batch = params.n_ubatch = EMBEDDING_TOKENS
        else:
            params.n_ctx = CONTEXT_TOKENS
            params.n_batch = params.n_ubatch = 64  # an interrupt is noticed between batches
            # The adapter's four prompts each keep a cache, in one shared memory.
            params.n_parallel = 4
            params.kv_unified = True
            params.cache_idle_slots = False
        try:
            self._server = llama.Server(params)
        except RuntimeError as error:
            raise CourseError(
                f"llama.cpp could not load {path} ({error}). Either the file is not a whole GGUF "
                "model, or there is too little free memory."
            ) from None

    def stream(self, body: Json, on_chunk: Callable[[Json], None], stop: threading.Event) -> None:
        """Run a completion, or a chat completion, until it ends or `stop` is set."""
        errors: list[Json] = []

        def receive(chunks: Json | list[Json]) -> bool:
            for chunk in chunks if isinstance(chunks, list) else [chunks]:
                if chunk and "choices" in chunk:
                    on_chunk(chunk)
                elif chunk:
                    errors.append(chunk.get("error", chunk))
            return stop.is_set()

        server = self._server
        handle = server.handle_chat_completions if "messages" in body else server.handle_completions
        streaming = {"stream": True, "return_progress": True}
        if not stop.is_set():
            handle({**body, **streaming, "stream_options": {"include_usage": True}}, receive)
        if stop.is_set():
            raise Cancelled
        if errors:
            raise _refusal(errors[0])

    def embed(self, text: str) -> list[float]:
        result = self._server.handle_embeddings({"input": text})
        if "data" not in result:
            raise Refused(
                f"The embedding model reads at most {EMBEDDING_TOKENS} tokens at a time. Split "
                f"the text into shorter pieces. ({result.get('error', result)['message']})"
            )
        return result["data"][0]["embedding"]

    def render(self, body: Json) -> str:
        """The prompt that the model's own chat template makes of a request."""
        response = httpx2.post(
            f"{self._server.listening_address}/apply-template",
            json=body,
            headers={"Authorization": f"Bearer {self._key}"},
            trust_env=False,
        )
        if response.is_error:
            raise _refusal(response.json()["error"])
        return response.json()["prompt"]


_engines: dict[Path, Engine] = {}
_loading = threading.Lock()


def load_engine(path: Path, embedding: bool = False) -> Engine:
    with _loading:
        if path not in _engines:
            _engines[path] = Engine(path, embedding)
        return _engines[path]


def too_long(needed: object) -> Refused:
    return Refused(
        f"This conversation and its tools need {needed} tokens, and the local model's maximum "
        f"context length is {CONTEXT_TOKENS}. Start a new conversation, bind fewer tools, or "
        "make their results shorter.",
        code="context_length_exceeded",
    )


def _refusal(error: Json) -> Refused:
    if error.get("type") == "exceed_context_size_error":
        return too_long(error.get("n_prompt_tokens", "more"))
    return Refused(f"llama.cpp refused the request: {error.get('message', json.dumps(error))}")


def _threads() -> int:
    """One a physical core: more than that, or than we are allowed, makes llama.cpp crawl."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 8
    return min(psutil.cpu_count(logical=False) or 2, allowed, 8)
