"""What the model may write, in llguidance's notation. Every tool is treated alike."""

import json
import re
from typing import Any

from utils.models.exchange import Json

# Ranges and patterns are left to the tool: forcing 150 under a maximum of 100 would turn it into
# 15, and nobody would be told.
_VALUES = ("type", "$ref", "enum", "const", "required")
_SCHEMAS = ("anyOf", "oneOf", "allOf", "items", "prefixItems", "additionalProperties")
_MAPS_OF_SCHEMAS = ("properties", "$defs", "definitions")
_SPACING = {"item_separator": ", ", "key_separator": ": ", "whitespace_flexible": False}
_LINE = '/ [^\\n]{1,500}/ "\\n"'
_LANGUAGE = "/ [A-Z][a-z]{2,15}/"


def for_plan(tools: list[Json], required: bool) -> str:
    """A language, a goal, and a line of Python in which only the tools can be called."""
    call = "|".join(_opening(tool) for tool in tools)
    piece = rf'{call}|"([^"\\\n]|\\.)*"|[a-zA-Z_0-9]+[^a-zA-Z_0-9("\n]|[0-9]|[^a-zA-Z_0-9"\n]'
    calls = f"({call})({piece})*"
    code = "None" if not tools else calls if required else f"None|{calls}"
    lines = f'"Language:" {_LANGUAGE} "\\nGiven:" {_LINE} "Goal:" {_LINE} "Plan:" / ({code})/ "\\n"'
    return f"%llguidance {{}}\nstart: {lines}"


def _opening(tool: Json) -> str:
    """A pattern for the start of a planned call, which names one of the tool's own arguments."""
    schema = tool.get("parameters") or {}
    firsts = [re.sub(r"\W", ".", name) + "=" for name in schema.get("properties", {})]
    firsts += [] if firsts and schema.get("required") else ["[)]"]
    return rf"{tool['name']}\(({'|'.join(firsts)})"


def for_step(tools: list[Json], required: bool, parallel: bool, check: bool) -> str:
    """If there are results to `check`, a line on them. Then calls, or the opening of an answer."""
    calls = '"Call: " call ("\\nCall: " call)*' if parallel else '"Call: " call'
    answer = f'"Answer in" {_LANGUAGE} ":"'
    choices = answer if not tools else calls if required else f"{calls} | {answer}"
    rules = [f'start: "Check:" {_LINE} ({choices})' if check else f"start: {choices}"]
    if tools:
        names = (f"{json.dumps(tool['name'] + ' ')} args{n}" for n, tool in enumerate(tools))
        rules.append(f"call: {' | '.join(names)}")
    for n, tool in enumerate(tools):
        schema = {"type": "object", "properties": {}, **(tool.get("parameters") or {})}
        rules.append(f"args{n}: {_json(schema)}")
    return "\n".join(["%llguidance {}", *rules])


def for_json(schema: Json) -> str:
    return f'%llguidance {{}}\nstart: " "? value\nvalue: {_json(schema)}'


def _json(schema: Json) -> str:
    options = {**_SPACING, "coerce_one_of": True}
    return f"%json {json.dumps({**_shape(schema), 'x-guidance': options})}"


def _shape(schema: Any) -> Any:
    if isinstance(schema, list):
        return [_shape(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    kept = {word: schema[word] for word in _VALUES if word in schema}
    kept |= {word: _shape(schema[word]) for word in _SCHEMAS if word in schema}
    for word in (word for word in _MAPS_OF_SCHEMAS if word in schema):
        kept[word] = {name: _shape(part) for name, part in schema[word].items()}
    if "properties" in kept:
        kept.setdefault("additionalProperties", False)
    return kept
