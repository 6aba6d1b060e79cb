"""What the model may write, in llguidance's notation. Every tool is treated alike."""

import json
from collections.abc import Sequence
from typing import Any

from utils.models.embedded.plans import NUMBER, STRING, WORD
from utils.models.exchange import Json

# Ranges and patterns are left to the tool: forcing 150 under a maximum of 100 would turn it into
# 15, and nobody would be told.
_VALUES = ("type", "$ref", "enum", "const", "required")
_SCHEMAS = ("anyOf", "oneOf", "allOf", "items", "prefixItems", "additionalProperties")
_MAPS_OF_SCHEMAS = ("properties", "$defs", "definitions")
_SPACING = {"item_separator": ", ", "key_separator": ": ", "whitespace_flexible": False}
_LINE = '/ [^\\n]{1,500}/ "\\n"'
_LANGUAGE = "/ \\p{L}{2,16}/"
YES_OR_NO = '%llguidance {}\nstart: " Yes" | " No"'
_PYTHON = rf"""
steps: step (", " step)* (" if " test " else None"?)?
step: ("if " test ": ")? found (SIGN value)?
test: "not "? found (SIGN value)? ((" and " | " or ") test)?
found: call ("[" (STRING | NUMBER) "]")*
value: term (SIGN term)*
list: "[" (value (", " value)*)? "]"
dict: "{{" (STRING ": " value (", " STRING ": " value)*)? "}}"
SIGN: / ([-+*\/%<>]|[<>=!]=) /
NUMBER: /{NUMBER}/
STRING: /{STRING}/
WORD: /{WORD}/"""


def for_plan(
    tools: list[Json], required: bool, codes: Sequence[str] = (), notes: bool = True
) -> str:
    """Two `notes`, and a line of Python in which `codes` may stand without quotes.

    It may end at a function that the model only wishes for. Held to real names, the model would
    turn set_price into the nearest one, such as set_stock.
    """
    lines = f'"Language:" {_LANGUAGE} "\\nGoal:" {_LINE}'
    opening = f'{lines} "Plan: "' if notes else '" "'
    any_plan = '"None" | steps | (step ", ")* WISH "...)"'
    code = '"None"' if not tools else "steps" if required else any_plan
    start = f'start: {opening} ({code}) "\\n"'
    names = " | ".join(json.dumps(tool["name"]) for tool in tools)
    wish = f'WISH: (/[a-z][a-zA-Z0-9_]{{2,60}}/ & ~({names} | /(if|for).*/)) "("'
    return _lark(start, wish, _python(tools, codes)) if tools else _lark(start)


def for_second_thought(tools: list[Json], value: str) -> str:
    """After an argument's name: how `value` began, or a call that finds it."""
    same = json.dumps(value[0] if value.startswith('"') else value)
    return _lark(f'start: "=" ({same} | call)', _python(tools))


def _lark(*rules: str) -> str:
    return "\n".join(["%llguidance {}", *rules])


def _python(tools: list[Json], codes: Sequence[str] = ()) -> str:
    terms = [
        'found | STRING | NUMBER | WORD | "(" value ")" | list | dict',
        *map(json.dumps, codes),
    ]
    return f"call: {' | '.join(map(_planned_call, tools))}\nterm: {' | '.join(terms)}{_PYTHON}"


def _planned_call(tool: Json) -> str:
    """Every required argument is named, so that a value which is missing has to be faced."""
    schema = tool.get("parameters") or {}
    named = {name: f"{json.dumps(name + '=')} value" for name in schema.get("properties", {})}
    needed = [named.pop(name) for name in list(named) if name in (schema.get("required") or ())]
    optional = f"({' | '.join(named.values())})"
    more = f'(", " {optional})*' if named else ""
    arguments = f' {more} ", " '.join(needed) + f" {more}"
    if named:
        arguments = f'({optional} ", ")* {arguments}' if needed else f"({optional} {more})?"
    return f'{json.dumps(tool["name"] + "(")} {arguments} ")"'


def for_step(
    tools: list[Json], required: bool, most: int | None, ask: bool, label: str | None
) -> str:
    """At `most` so many calls, or an answer's opening. A `label`, even "", puts a line first."""
    further = "*" if most is None else f"{{0,{most - 1}}}"
    calls = '"Call: " call' + ("" if most == 1 else f' ("\\nCall: " call){further}')
    opening = '("Answer in" | "Ask in")' if ask else '"Answer in"'
    answer = f'{opening} {_LANGUAGE} ":"'
    choices = answer if not tools else calls if required else f"{calls} | {answer}"
    line = "" if label is None else f"{json.dumps(label) if label else ''} {_LINE} "
    rules = [f"start: {line}({choices})"]
    if tools:
        names = (f"{json.dumps(tool['name'] + ' ')} args{n}" for n, tool in enumerate(tools))
        rules.append(f"call: {' | '.join(names)}")
    for n, tool in enumerate(tools):
        schema = {"type": "object", "properties": {}, **(tool.get("parameters") or {})}
        rules.append(f"args{n}: {_json(schema)}")
    return _lark(*rules)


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
