"""A request as the text that the model continues."""

import json
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from utils.models.embedded import plans
from utils.models.exchange import Json, Refused

_ADVICE = ("default", "minimum", "maximum", "format", "pattern")
_AFRESH = "New conversation, with another user. Nothing above applies."
_ASSISTANT = "<|im_start|>assistant\n<think>\n\n</think>\n"  # with its long thinking mode off


def _turn(role: str, text: str) -> str:
    opening = _ASSISTANT if role == "assistant" else f"<|im_start|>{role}\n"
    return f"{opening}{text.strip()}<|im_end|>\n"


def _examples(text: str) -> str:
    return "".join(_turn(*turn.split("\n", 1)) for turn in f"\n{text}".split("\n@")[1:])


EXAMPLES = _examples(Path(__file__).with_name("examples.txt").read_text(encoding="utf-8"))


def with_tools(messages: list[Json], tools: list[Json]) -> tuple[str, list[Json]]:
    """The prompt as far as the user's last message, and the messages that have come since."""
    system, turns = _split(messages)
    lines = [_AFRESH, "Functions:", *(line for tool in tools for line in _describe(tool)), ""]
    lines += [_line("Instructions", text) for text in system]
    asked = max((n + 1 for n, turn in enumerate(turns) if turn["role"] == "user"), default=0)
    text = EXAMPLES + _turn("system", "\n".join(lines)) + _log(turns[:asked]) + _ASSISTANT
    return text, turns[asked:]


def progress(plan: str, since: list[Json]) -> str:
    """The plan, what has happened since, and where in the plan that leaves the model."""
    text = plan.rstrip() + "\n" + plans.reminder(plan, [])
    if not since:
        return text
    reminder = plans.reminder(plan, list(called(since).values()))
    return text + _log(since).removeprefix(_ASSISTANT) + _ASSISTANT + reminder


def whether_it_fits(notes: str, tools: list[Json]) -> str:
    """Ends the model's turn at its notes, so that it judges the tools without its plan in sight."""
    firsts = ((tool.get("description") or tool["name"]).strip().split("\n")[0] for tool in tools)
    lines = [
        _line("Wanted", notes.rpartition("Goal: ")[2]),
        _line("Function", " ".join(first[:200] for first in firsts)),
        "Is that what this function is for? Answer Yes or No.",
    ]
    question = _turn("user", "\n".join(lines))
    return f"{notes}<|im_end|>\n{question}{_ASSISTANT}Answer in English:"


def said(messages: list[Json]) -> str:
    """The instructions, messages, results and answers, with no labels."""
    return "\n".join(_text(message) for message in messages)


def json_answer(schema: Json) -> str:
    return f"Answer in JSON, as {_type(schema, schema)}:"


def chat(messages: list[Json], schema: Json | None) -> str:
    """With no tools there are no examples and no plan: it is a plain chat."""
    system, turns = _split(messages)
    system = system or ["You are a helpful assistant. Answer briefly, in the user's language."]
    if schema is not None:
        system += [json_answer(schema).removesuffix(":"), *_notes(schema)]
    text = _turn("system", "\n\n".join(["Reasoning Mode: /no_think", *system]))
    return text + "".join(_turn(turn["role"], _text(turn)) for turn in turns) + _ASSISTANT


def _split(messages: list[Json]) -> tuple[list[str], list[Json]]:
    """The instructions, and the turns. A prompt that is all instructions is itself the question."""
    system = [_text(m) for m in messages if m["role"] in ("system", "developer")]
    turns = [m for m in messages if m["role"] not in ("system", "developer")]
    return (system, turns) if turns else ([], [{"role": "user", "content": "\n".join(system)}])


def called(messages: list[Json]) -> dict[str, str]:
    """The tool of each call, by the call's id."""
    return {c["id"]: c["function"]["name"] for m in messages for c in m.get("tool_calls") or []}


def _log(messages: list[Json]) -> str:
    turns: list[str] = []
    names: dict[str, str] = {}
    for role, group in groupby(messages, lambda message: message["role"]):
        run = list(group)
        if role == "tool":  # results have no ids here, so they stand in the order of their calls
            run.sort(key=lambda result: list(names).index(result["tool_call_id"]))
            lines = [_line(f"Result of {names[m['tool_call_id']]}", _text(m)) for m in run]
        elif role == "assistant":
            lines, names = [line for message in run for line in _said(message)], called(run)
        else:
            lines = [_line("Message", _text(message)) for message in run]
        turns.append(_turn("assistant" if role == "assistant" else "user", "\n".join(lines)))
    return "".join(turns)


def _said(message: Json) -> list[str]:
    calls = [call["function"] for call in message.get("tool_calls") or []]
    lines = [_line("Check" if calls else "Answer", text)] if (text := _text(message)) else []
    return lines + [_line("Call", f"{call['name']} {call['arguments']}") for call in calls]


def _text(message: Json) -> str:
    content = message.get("content")
    if not isinstance(content, list):
        return _defuse(content or "")
    if any(isinstance(block, dict) and "text" not in block for block in content):
        raise Refused("The embedded model reads only text, not images, sound or files.")
    return _defuse("\n".join(part["text"] if isinstance(part, dict) else part for part in content))


def _line(label: str, text: str) -> str:
    """Further lines are indented, so that no text can pass for a line of the log."""
    return f"{label}: " + "\n  ".join(_defuse(text).strip().splitlines())


def _defuse(text: str) -> str:
    return text.replace("<|", "< |")  # or llama.cpp would read it as one of the model's own marks


def _describe(tool: Json) -> list[str]:
    schema = tool.get("parameters") or {}
    signature = f"{tool['name']}({_fields(schema, schema)})"
    return [_line(signature, tool.get("description") or ""), *_notes(schema)]


def _fields(schema: Json, root: Json, seen: tuple[str, ...] = ()) -> str:
    return ", ".join(
        f"{name}{'' if name in schema.get('required', ()) else '?'}: {_type(part, root, seen)}"
        for name, part in schema.get("properties", {}).items()
    )


def _type(schema: Any, root: Json, seen: tuple[str, ...] = ()) -> str:
    """A schema's shape, much as TypeScript writes it, which takes a third of the tokens."""
    if not isinstance(schema, dict):
        return "any"
    if name := schema.get("$ref", "").rpartition("/")[2]:
        return name if name in seen else _type(_definitions(root).get(name), root, (*seen, name))
    if values := schema.get("enum") or ("const" in schema and [schema["const"]]):
        return " | ".join(json.dumps(value, ensure_ascii=False) for value in values)
    if options := schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf"):
        return " | ".join(_type(option, root, seen) for option in options)
    if "properties" in schema:
        return f"{{{_fields(schema, root, seen)}}}"
    if "items" in schema or "prefixItems" in schema:
        items = schema.get("prefixItems") or [schema["items"]]
        return f"[{', '.join(_type(item, root, seen) for item in items)}]"
    kind = schema.get("type", "any")
    return kind if isinstance(kind, str) else " | ".join(kind)


def _notes(schema: Any, name: str = "") -> Iterator[str]:
    """A line for each field, however deep, that has a description, a default or a limit."""
    if not isinstance(schema, dict):
        return
    advice = [
        f"{word.title()}: {schema[word]}." for word in _ADVICE if schema.get(word) is not None
    ]
    if name and (note := " ".join([schema.get("description", ""), *advice]).strip()):
        yield _line(f"  {name}", note)
    for field, part in {**schema.get("properties", {}), **_definitions(schema)}.items():
        yield from _notes(part, field)
    for part in (schema.get("items"), *schema.get("anyOf", ()), *schema.get("oneOf", ())):
        yield from _notes(part, name)


def _definitions(schema: Json) -> Json:
    return schema.get("$defs") or schema.get("definitions") or {}
