"""A tool as a model sees it: name, description and arguments."""

from collections.abc import Callable, Iterator
from typing import Any

from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from utils.display.layout import CODE, MUTED, View, as_json, element, view
from utils.display.table import table_forms
from utils.messages import tr

Schema = dict[str, Any]


def tool_view(tool: BaseTool) -> View:
    # Drawn from what is sent, so arguments that are hidden from the model are hidden here too.
    sent = convert_to_openai_tool(tool)["function"]
    heading = tr("Tool: {name}", name=sent["name"])
    description = sent.get("description") or tr("(no description)")
    rows = list(_argument_rows(sent.get("parameters", {})))
    none = tr("No arguments.")
    plain, html = table_forms(rows) if rows else (none, element("p", none, MUTED))
    return view(
        f"{heading}\n{description}\n\n{plain}",
        element("b", heading, CODE),
        element("p", description, "margin:4px 0;white-space:pre-wrap"),
        html,
    )


def _argument_rows(schema: Schema, prefix: str = "") -> Iterator[dict[str, str]]:
    for name, field in schema.get("properties", {}).items():
        field = _as_schema(field)
        optional = (
            tr("no, default {value}", value=as_json(field["default"]))
            if "default" in field
            else tr("no")
        )
        yield {
            tr("Argument"): prefix + name,
            tr("Type"): _type_of(field),
            tr("Required"): tr("yes") if name in schema.get("required", []) else optional,
            tr("Description"): field.get("description", ""),
        }
        for option in _options(field):
            yield from _argument_rows(option, f"{prefix}{name}.")
            for item in _options(_as_schema(option.get("items"))):
                yield from _argument_rows(item, f"{prefix}{name}[].")


def _type_of(field: Schema) -> str:
    if (options := _options(field)) != [field]:
        kind = tr(" or ").join(map(_type_of, options))
    elif "enum" in field or "const" in field:
        kind = tr(" or ").join(map(as_json, field.get("enum", [field.get("const")])))
    elif _as_schema(field.get("items")):
        kind = tr("array of {kind}", kind=_type_of(field["items"]))
    else:
        named = field.get("type", "any")
        kind = named if isinstance(named, str) else tr(" or ").join(named)
    limits = _limits(field)
    return f"{kind} ({', '.join(limits)})" if limits else kind


def _limits(field: Schema) -> list[str]:
    wordings: dict[str, Callable[[Any], str]] = {
        "minimum": lambda limit: tr("at least {limit}", limit=limit),
        "exclusiveMinimum": lambda limit: tr("above {limit}", limit=limit),
        "maximum": lambda limit: tr("at most {limit}", limit=limit),
        "exclusiveMaximum": lambda limit: tr("below {limit}", limit=limit),
        "multipleOf": lambda step: tr("a multiple of {step}", step=step),
        "minLength": lambda limit: tr("length at least {limit}", limit=limit),
        "maxLength": lambda limit: tr("length at most {limit}", limit=limit),
        "minItems": lambda limit: tr("length at least {limit}", limit=limit),
        "maxItems": lambda limit: tr("length at most {limit}", limit=limit),
        "pattern": lambda pattern: tr("matching {pattern}", pattern=pattern),
        "format": str,
    }
    return [worded(field[key]) for key, worded in wordings.items() if key in field]


def _options(field: Schema) -> list[Schema]:
    return [_as_schema(option) for option in field.get("anyOf") or field.get("oneOf") or [field]]


def _as_schema(value: Any) -> Schema:
    """JSON Schema allows `true` in place of a schema, to mean anything."""
    return value if isinstance(value, dict) else {}
