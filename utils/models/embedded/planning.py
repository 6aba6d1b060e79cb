"""Have the model write its plan, and think twice about each value that nobody gave it."""

import re
from collections.abc import Callable

from utils.models.embedded import grammar, prompt
from utils.models.embedded.plans import NUMBER, STRING, WORD
from utils.models.exchange import Json

# Told only that it may ask, the model makes the value up. As a function, asking is one more way to
# find a value, and nests in a plan as the others do.
ASK_USER: Json = {
    "name": "ask_user",
    "description": "Ask for a value that no other function finds.",
}
# Weights on tokens, the same whatever the tools are. The model is too ready to use a tool that is
# merely near the subject, and to skip a condition.
LEANINGS = [[" None", 1.0], [" if", 0.75]]
# It also calls a short reply English, whatever came before. With a user who writes only English
# letters, this weight would let a price in won tip the answer into Korean.
OTHER_LETTERS = [[" English", -3.0]]
_ARGUMENT = re.compile(rf"(?P<name>\w+)=(?P<value>{STRING}|{NUMBER}|{WORD})(?=[,)])|{STRING}")


def make_plan(
    write: Callable[..., str], tools: list[Json], required: bool, messages: list[Json]
) -> str:
    """`write` continues the model's turn from a given text."""
    said, by_user = prompt.said(messages), prompt.said([m for m in messages if m["role"] == "user"])
    weights = LEANINGS + (OTHER_LETTERS if re.search(r"[^\W\d_A-Za-z]", by_user) else [])
    plan = write("", grammar=grammar.for_plan(tools, required), logit_bias=weights)
    notes, label, code = plan.partition("\nPlan: ")
    schemas = [tool.get("parameters") or {} for tool in tools]
    needed = {name for schema in schemas for name in schema.get("required") or ()}
    for argument in reversed(list(_ARGUMENT.finditer(code))):
        name, value = argument["name"], argument["value"]
        before, after = code[: argument.end("name")], code[argument.end() :]
        if name and _takes_text(name, schemas) and not value.startswith('"') and value != "None":
            code = f'{before}="{value}"{after}'  # or the call stumbles at the opening quote
        if ASK_USER in tools and name in needed and not _is_in(value.strip('"'), said):
            # Without its notes, which may hold the same guess, the model keeps a translation and
            # gives up a guess.
            second = write(f"Plan: {before}", grammar=grammar.for_second_thought(tools, value))
            code = before + second + after if second.endswith(")") else code
    return notes + label + code


def _takes_text(name: str, schemas: list[Json]) -> bool:
    parts = [
        schema["properties"][name] for schema in schemas if name in schema.get("properties", ())
    ]
    return bool(parts) and all(isinstance(p, dict) and p.get("type") == "string" for p in parts)


def _is_in(value: str, said: str) -> bool:
    """Whole, so that 1 is not in 81. It may take an ending, as a plural or in Korean."""
    said = re.sub(r"(?<=\d),(?=\d{3})", "", said) + " True False"
    return bool(
        value and re.search(rf"(?<![a-z\d]){re.escape(value)}(?![a-z]{{3}}|\d)", said, re.I)
    )
