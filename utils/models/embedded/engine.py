"""llama.cpp inside this process: quiet, private, and quick to stop."""

import hashlib
import json
import os
import secrets
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import httpx2
import psutil

from utils.models.embedded.catalogue import CONTEXT_TOKENS
from utils.models.exchange import Cancelled, Json, Listener, Refused, Reply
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
    """One loaded model. `keeper` lends it out."""

    def __init__(self, path: Path, embedding: bool = False) -> None:
        llama = require_llama_cpp()
        self.path, self._key = path, secrets.token_hex()
        self._version = llama.__version__
        self._opening, self._opening_tokens = "", 0  # what the model's memory now begins with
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
        params.n_parallel = 1
        if embedding:
            params.n_ctx = params.n_batch = params.n_ubatch = EMBEDDING_TOKENS
        else:
            params.n_ctx = CONTEXT_TOKENS
            params.n_batch = params.n_ubatch = 64  # an interrupt is noticed between batches
            params.no_extra_bufts = True  # or each notebook repacks the weights into its own memory
            params.cache_type_k = llama.ggml_type.GGML_TYPE_Q8_0  # a quarter less memory
            params.flash_attn_type = llama.llama_flash_attn_type(0)  # off: slower on a processor
            params.slot_save_path = f"{path.parent}{os.sep}"
        try:
            self._server = llama.Server(params)
        except RuntimeError as error:
            raise CourseError(
                f"llama.cpp could not load {path} ({error}). Either the file is not a whole GGUF "
                "model, or there is too little free memory."
            ) from None

    def close(self) -> None:
        """Frees its memory, even if a traceback still refers to this engine."""
        del self._server

    def resume(self, opening: str, listener: Listener) -> int:
        """Have `opening` read, from a file if any process has read it. Counts its tokens."""
        if opening == self._opening:
            return self._opening_tokens
        digest = hashlib.sha256(f"{self._version}{opening}".encode()).hexdigest()
        saved = self.path.with_suffix(f".{digest[:12]}.state")
        restored = self._post("/slots/0?action=restore", {"filename": saved.name})
        tokens = restored.json().get("n_restored")
        if not tokens:  # there is none yet, or it is damaged
            body = {"prompt": opening, "n_predict": 1, "id_slot": 0}
            tokens = self.complete(
                body, listener.without_text(), "its examples, once"
            ).prompt_tokens
            draft = saved.with_suffix(f".{os.getpid()}.partial")
            if self._post("/slots/0?action=save", {"filename": draft.name}).is_success:
                draft.replace(saved)
        self._opening, self._opening_tokens = opening, tokens
        return tokens

    def complete(self, body: Json, listener: Listener, what: str = "the request") -> Reply:
        """Continue `body["prompt"]`. Space before the first word is left out."""
        reply = Reply(content="")

        def collect(chunk: Json) -> None:
            if usage := chunk.get("usage"):
                reply.prompt_tokens = usage["prompt_tokens"]
                reply.completion_tokens = usage["completion_tokens"]
            for choice in chunk["choices"]:
                reply.finish_reason = choice["finish_reason"] or reply.finish_reason
                if text := choice["text"] if reply.content else choice["text"].lstrip():
                    reply.content = f"{reply.content}{text}"
                    listener.on_text(text)

        self.stream(body, collect, listener, what)
        total = reply.prompt_tokens + reply.completion_tokens
        if reply.finish_reason == "length" and total >= CONTEXT_TOKENS:
            raise self._too_long(total + 1)
        return reply

    def stream(
        self,
        body: Json,
        on_chunk: Callable[[Json], None],
        listener: Listener,
        what: str = "the request",
    ) -> None:
        """Run a completion, or a chat completion, until it ends or the listener gives up."""
        errors: list[Json] = []
        stop = listener.stop
        if not body.get("prompt", "").startswith(self._opening):
            self._opening, self._opening_tokens = "", 0

        def receive(chunks: Json | list[Json]) -> bool:
            for chunk in chunks if isinstance(chunks, list) else [chunks]:
                if chunk and "choices" in chunk:
                    reading = "prompt_progress" in chunk
                    listener.on_activity(f"reading {what}" if reading else "writing")
                    on_chunk(chunk)
                elif chunk:
                    errors.append(chunk.get("error", chunk))
            return stop.is_set()

        handler = "handle_chat_completions" if "messages" in body else "handle_completions"
        usage = {"stream_options": {"include_usage": True}}
        if not stop.is_set():
            streaming = {**body, "stream": True, "return_progress": True, **usage}
            getattr(self._server, handler)(streaming, receive)
        if stop.is_set():
            raise Cancelled
        if errors:
            raise self._refusal(errors[0])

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
        response = self._post("/apply-template", body)
        if response.is_error:
            raise self._refusal(response.json()["error"])
        return response.json()["prompt"]

    def _post(self, route: str, body: Json) -> httpx2.Response:
        return httpx2.post(
            self._server.listening_address + route,
            json=body,
            headers={"Authorization": f"Bearer {self._key}"},
            timeout=None,
            trust_env=False,
        )

    def _refusal(self, error: Json) -> Refused:
        if error.get("type") == "exceed_context_size_error":
            return self._too_long(error["n_prompt_tokens"])
        return Refused(f"llama.cpp refused the request: {error.get('message', json.dumps(error))}")

    def _too_long(self, needed: int) -> Refused:
        return Refused(
            # LangChain raises ContextOverflowError on seeing these first words.
            "The prompt is too long. This conversation and its tools need at least "
            f"{needed - self._opening_tokens} tokens, and the local model's maximum context length "
            f"is {CONTEXT_TOKENS - self._opening_tokens}. Start a new conversation, bind fewer "
            "tools, or make their results shorter.",
            code="context_length_exceeded",
        )


def _threads() -> int:
    """One a physical core: more than that, or than we are allowed, makes llama.cpp crawl."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 8
    return min(psutil.cpu_count(logical=False) or 2, allowed, 8)
