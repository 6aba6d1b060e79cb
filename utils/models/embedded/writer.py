"""The model as the adapter uses it: continue this text, or say what would come next."""

from collections.abc import Callable
from math import exp
from threading import Event
from typing import Any

from utils.models.embedded.catalogue import CONTEXT_TOKENS
from utils.models.embedded.engine import Engine, too_long
from utils.models.exchange import Json

LIST, FIT, LOG, ANSWER = range(4)  # llama.cpp's slots, each with a cached prompt of its own


class Writer:
    """Serves one request, and counts its tokens."""

    def __init__(self, engine: Engine, stop: Event, sampling: Json) -> None:
        self._engine, self._stop, self._sampling = engine, stop, sampling
        self.prompt_tokens = self.completion_tokens = 0
        self.ran_out = False  # whether the last text was cut off by its limit

    def write(
        self,
        prompt: str,
        limit: int,
        slot: int,
        on_text: Callable[[str], None] = lambda text: None,
        **options: Any,
    ) -> str:
        body = {"prompt": prompt, "n_predict": limit, "id_slot": slot, **options}
        return "".join(choice["text"] for choice in self._run(body, on_text))

    def chances(self, prompt: str, slot: int) -> dict[str, float]:
        """The likeliest next tokens, with their probabilities."""
        body = {"prompt": prompt, "n_predict": 1, "id_slot": slot, "n_probs": 10}
        return {
            option["token"]: exp(option["logprob"])
            for choice in self._run(body, lambda text: None)
            for token in (choice.get("logprobs") or {}).get("content", [])
            for option in token["top_logprobs"]
        }

    def _run(self, body: Json, on_text: Callable[[str], None]) -> list[Json]:
        choices: list[Json] = []
        usage: Json = {}

        def collect(chunk: Json) -> None:
            usage.update(chunk.get("usage") or {})
            for choice in chunk["choices"]:
                choices.append(choice)
                if choice["text"]:
                    on_text(choice["text"])

        self._engine.stream({**self._sampling, **body}, collect, self._stop)
        self.ran_out = choices[-1]["finish_reason"] == "length"
        if self.ran_out and usage["total_tokens"] >= CONTEXT_TOKENS:
            raise too_long("more")
        self.prompt_tokens = max(self.prompt_tokens, usage["prompt_tokens"])
        self.completion_tokens += usage["completion_tokens"]
        return choices
