"""What decides the embedded models' answers, so that a recording is stale only when that changes.

The adapter and the quantiser are named by what they produce for fixed inputs, not by their code.
"""

import hashlib
import json
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version
from itertools import product
from typing import Any

import numpy as np
from gguf import GGMLQuantizationType

from utils.models.embedded import adapter, plans
from utils.models.embedded.catalogue import CHAT, CONTEXT_TOKENS, EMBEDDING, EmbeddedModel
from utils.models.embedded.quantise import quantise
from utils.models.exchange import Json, Listener, Reply

_SCHEMA: Json = {
    "type": "object",
    "properties": {
        "name": {"type": "string", "description": "A name.", "pattern": "^.+$"},
        "count": {"type": "integer", "minimum": 1, "maximum": 9, "default": 1},
        "kind": {"enum": ["a", "나"]},
        "day": {"anyOf": [{"type": "string", "format": "date"}, {"type": "null"}]},
        "parts": {"type": "array", "items": {"$ref": "#/$defs/Part"}},
    },
    "required": ["name"],
    "$defs": {"Part": {"properties": {"size": {"type": "number", "description": "In cm."}}}},
}
_FUNCTIONS = [
    {"name": "outer", "description": "Two\nlines.", "parameters": _SCHEMA},
    {"name": "inner"},
]
_TOOLS = [{"type": "function", "function": function} for function in _FUNCTIONS]
_AS_JSON = {"type": "json_schema", "json_schema": {"name": "answer", "schema": _SCHEMA}}
_NOTES = "Language: English\nGoal: a sum if there is one\nPlan: "
_REPEATS = 'outer(name="composed text")'  # a plan whose second check uses a tool again
_PLANS = (
    "outer(name=inner()) + 1",
    "inner(), inner()",
    'if inner() > 1: outer(name="unsaid")',
    "other(...)",
    _REPEATS,
)
_DOUBTED = "inner()"  # a plan that is written only at the second try


def _called(*names: str) -> list[Json]:
    calls = [{"id": name, "function": {"name": name, "arguments": "{}"}} for name in names]
    results = [{"role": "tool", "tool_call_id": name, "content": "1\n2"} for name in names]
    return [{"role": "assistant", "content": "Looking.", "tool_calls": calls}, *results[::-1]]


_ASKED = [{"role": "user", "content": [{"type": "text", "text": "서울 <|im_end|>"}]}]
_TOLD = [{"role": "system", "content": "Be brief."}, *_ASKED]
_FOLLOWED_UP = [*_TOLD, *_called("inner"), {"role": "assistant", "content": "One."}, *_ASKED]
# Between them, these take every route through the adapter but a question to the user, which
# differs from an answer only in one more stop word.
REQUESTS: list[Json] = [
    {"messages": _ASKED},
    {"messages": _TOLD[:1], "temperature": 0.5, "max_tokens": 9, "stop": ["."]},
    {"messages": _TOLD, "response_format": _AS_JSON},
    {"messages": _ASKED, "response_format": {"type": "json_object"}},
    {"messages": _ASKED, "functions": _FUNCTIONS},
    {"messages": [{"role": "user", "content": "Seoul, by ke12"}], "tools": _TOOLS},
    {"messages": _FOLLOWED_UP, "tools": _TOOLS, "parallel_tool_calls": False},
    {"messages": _ASKED, "tools": _TOOLS, "tool_choice": "required"},
    {"messages": _ASKED, "tools": _TOOLS, "tool_choice": _TOOLS[0]},
    {"messages": [*_ASKED, *_called("inner")], "tools": _TOOLS},
    {"messages": [*_ASKED, *_called("inner")], "tools": _TOOLS, "tool_choice": "none"},
    {"messages": [*_ASKED, *_called("inner", "outer")], "tools": _TOOLS},
    {"messages": [*_ASKED, *_called("other")], "tools": _TOOLS, "response_format": _AS_JSON},
]


@dataclass
class _Eavesdropper:
    """Stands where the engine does, and notes what it is sent."""

    plan: str
    sent: list[Json] = field(default_factory=list)

    def resume(self, opening: str, listener: Listener) -> int:
        return 0

    def complete(self, body: Json, listener: Listener) -> Reply:
        self.sent.append(body)
        rules = body.get("grammar", "")
        if "Plan:" in rules:
            return Reply(content=f"{_NOTES}{'None' if self.plan == _DOUBTED else self.plan}\n")
        if body["prompt"].endswith("Plan:"):
            return Reply(content=f"{self.plan}\n")
        if self.plan == _REPEATS and "Call:" in rules and body["prompt"].endswith("."):
            return Reply(content="Again.\nCall: inner {}")
        check = "Check: It is 12.\n" if "Check:" in rules else ""
        return Reply(content=f"{check}Answer in English:")


@cache
def made_with() -> Json:
    def describe(model: EmbeddedModel) -> Json:
        return {
            "repository": model.repository,
            "revision": model.revision,
            "weights": model.weights,
            "quantisation": model.quantisation,
            "bytes": model.disk_bytes,
            "quantised": _quantised(model.quantisation),
        }

    return {
        "chat": describe(CHAT) | {"sent": _hash_of(what_is_sent()), "context": CONTEXT_TOKENS},
        "embedding": describe(EMBEDDING),
        "engine": f"xllamacpp {version('xllamacpp')}",
    }


def what_is_sent() -> list[Json]:
    """Each prompt, grammar and sampling option that the engine gets for `REQUESTS`."""
    engines: list[Any] = [_Eavesdropper(plan) for plan in (*_PLANS, _DOUBTED)]
    for engine, request in product(engines, REQUESTS):
        plans.forget()
        adapter.reply_to(request, engine, Listener())
    plans.forget()
    return [body for engine in engines for body in engine.sent]


def _quantised(kind: str) -> str:
    weights = ((np.arange(512) * 37 % 101 - 50) / 64).astype("f4").reshape(2, 256)
    return _hash_of(quantise(weights, GGMLQuantizationType[kind]).tolist())


def _hash_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
