"""A tool as a model sees it: name, description and arguments."""

from collections.abc import Iterator
from typing import Any

from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from utils.display.layout import CODE, MUTED, View, as_json, element, view
from utils.display.table import table_forms

Schema = dict[str, Any]

_LIMITS = {
    "minimum": "at least {}",
    "exclusiveMinimum": "above {}",
    "maximum": "at most {}",
    "exclusiveMaximum": "below {}",
    "multipleOf": "a multiple of {}",
    "minLength": "length at least {}",
    "maxLength": "length at most {}",
    "minItems": "length at least {}",
    "maxItems": "length at most {}",
    "pattern": "matching {}",
    "format": "{}",
}


def tool_view(tool: BaseTool) -> View:
    # Drawn from what is sent, so arguments that are hidden from the model are hidden here too.
    sent = convert_to_openai_tool(tool)["function"]
    heading = f"Tool: {sent['name']}"
    description = sent.get("description") or "(no description)"
    rows = list(_argument_rows(sent.get("parameters", {})))
    plain, html = (
        table_forms(rows) if rows else ("No arguments.", element("p", "No arguments.", MUTED))
    )
    return view(
        f"{heading}\n{description}\n\n{plain}",
        element("b", heading, CODE),
        element("p", description, "margin:4px 0;white-space:pre-wrap"),
        html,
    )


def _argument_rows(schema: Schema, prefix: str = "") -> Iterator[dict[str, str]]:
    for name, field in schema.get("properties", {}).items():
        field = _as_schema(field)
        default = f", default {as_json(field['default'])}" if "default" in field else ""
        yield {
            "Argument": prefix + name,
            "Type": _type_of(field),
            "Required": "yes" if name in schema.get("required", []) else f"no{default}",
            "Description": field.get("description", ""),
        }
        for option in _options(field):
            yield from _argument_rows(option, f"{prefix}{name}.")
            for item in _options(_as_schema(option.get("items"))):
                yield from _argument_rows(item, f"{prefix}{name}[].")


def _type_of(field: Schema) -> str:
    if (options := _options(field)) != [field]:
        kind = " or ".join(map(_type_of, options))
    elif "enum" in field or "const" in field:
        kind = " or ".join(map(as_json, field.get("enum", [field.get("const")])))
    elif _as_schema(field.get("items")):
        kind = f"array of {_type_of(field['items'])}"
    else:
        named = field.get("type", "any")
        kind = named if isinstance(named, str) else " or ".join(named)
    limits = [words.format(field[key]) for key, words in _LIMITS.items() if key in field]
    return f"{kind} ({', '.join(limits)})" if limits else kind


def _options(field: Schema) -> list[Schema]:
    return [_as_schema(option) for option in field.get("anyOf") or field.get("oneOf") or [field]]


def _as_schema(value: Any) -> Schema:
    """JSON Schema allows `true` in place of a schema, to mean anything."""
    return value if isinstance(value, dict) else {}
