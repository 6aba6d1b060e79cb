"""Two views of a JSON schema: a short one for the model to read, and a grammar to hold it to."""

import json
from collections.abc import Iterable
from typing import Any

from utils.models.exchange import Json

# `type` comes first because, shown `properties` first, the model copies that word into its call.
_SHAPE = (
    *("type", "$ref", "enum", "const", "anyOf", "oneOf", "allOf", "items", "prefixItems"),
    *("properties", "additionalProperties", "required", "$defs", "definitions"),
)
_ADVICE = ("description", "default", "format", "pattern", "minimum", "maximum")
_MAPS_OF_SCHEMAS = ("properties", "$defs", "definitions")
_PLAIN_VALUES = ("enum", "const", "required", "default")
_SPACING = {
    "item_separator": ", ",
    "key_separator": ": ",
    "whitespace_flexible": False,
    "coerce_one_of": True,
}


def for_prompt(schema: Json) -> Json:
    return _keep(schema, _SHAPE + _ADVICE)


def json_grammar(schema: Json, before: str = "", after: str = "") -> str:
    """A grammar for the schema's shape. Ranges and patterns are left to the tool: forcing 150
    under a maximum of 100 would turn it into 15, and nobody would be told."""
    shape = {**_keep(schema, _SHAPE), "x-guidance": _SPACING}
    start = " ".join(
        filter(None, [before and json.dumps(before), "value", after and json.dumps(after)])
    )
    return f"%llguidance {{}}\nstart: {start}\nvalue: %json {json.dumps(shape)}"


def choice_grammar(options: Iterable[str]) -> str:
    return "root ::= " + " | ".join(json.dumps(option) for option in options)


def parameters_of(tool: Json) -> Json:
    return {"type": "object", "properties": {}, **(tool.get("parameters") or {})}


def _keep(schema: Any, words: tuple[str, ...]) -> Any:
    if isinstance(schema, list):
        return [_keep(part, words) for part in schema]
    if not isinstance(schema, dict):
        return schema
    kept: Json = {}
    for word in (word for word in words if word in schema):
        if word in _MAPS_OF_SCHEMAS:
            kept[word] = {name: _keep(part, words) for name, part in schema[word].items()}
        else:
            kept[word] = schema[word] if word in _PLAIN_VALUES else _keep(schema[word], words)
    if words is _SHAPE and "properties" in kept:
        kept.setdefault("additionalProperties", False)
    return kept
