"""Have the model write its plan, and think twice about a doubtful tool or value."""

import re
from collections.abc import Callable

from utils.models.embedded import grammar, prompt
from utils.models.embedded.plans import CODE, NUMBER, STRING, WORD
from utils.models.exchange import Json

# Told only that it may ask, the model makes the value up. As a function, asking is one more way to
# find a value, and nests in a plan as the others do.
ASK_USER: Json = {
    "name": "ask_user",
    "description": "Ask for a value that no other function finds.",
}
# Weights on tokens, the same whatever the tools are. The model is too ready to skip a condition.
# Under DOUBT, a first plan has calls only if the model is sure of them.
CONDITION, DOUBT = [[" if", 1.75]], [[" None", 3.5]]
AGAINST_GUESSES = [['="', -1.5], ["ask", 1.5]]  # it is far surer of a translation or a sum
# It also calls a short reply English, whatever came before. With a user who writes only English
# letters, this weight would let a price in won tip the answer into Korean.
OTHER_LETTERS = [[" English", -3.0]]
_CODES = 20  # the latest are enough, and a pasted table may hold thousands
_VALUE = f"{STRING}|{NUMBER}|{WORD}|{CODE}"
_ARGUMENT = re.compile(rf"(?P<name>\w+)=(?P<value>{_VALUE})(?=[,)])|{STRING}")


def make_plan(
    write: Callable[..., str], tools: list[Json], required: bool, messages: list[Json]
) -> str:
    """`write` continues the model's turn from a given text."""
    said, by_user = prompt.said(messages), prompt.said([m for m in messages if m["role"] == "user"])
    weights = OTHER_LETTERS if re.search(r"[^\W\d_A-Za-z]", by_user) else []
    codes = re.findall(rf"\b{CODE}", by_user, re.ASCII)[-_CODES:]
    plan = write("", grammar=grammar.for_plan(tools, required, codes), logit_bias=weights + DOUBT)
    notes, label, code = plan.partition("\nPlan: ")
    again = grammar.for_plan(tools, required, codes, notes=False)
    if tools and code == "None\n":
        freely = write(f"{notes}\nPlan:", grammar=again)
        code = freely if _fits(write, notes, freely, tools) else code
    if code != "None\n" and " if " in notes and "if " not in code:  # its own goal has a condition
        code = write(f"{notes}\nPlan:", grammar=again, logit_bias=CONDITION)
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
            rules = grammar.for_second_thought(tools, value)
            leaning = [] if " " in value else AGAINST_GUESSES  # a query is its own to compose
            second = write(f"Plan: {before}", grammar=rules, logit_bias=leaning)
            code = before + second + after if second.endswith(")") else code
    return notes + label + code


def _fits(write: Callable[..., str], notes: str, code: str, tools: list[Json]) -> bool:
    """The model plans with a tool that is merely near the subject, but knows better when asked."""
    named = re.findall(r"([\w-]+)\(", re.sub(STRING, "", code))
    used = [tool for tool in tools if tool["name"] in named and tool is not ASK_USER]
    if not used:
        return True
    return write(prompt.whether_it_fits(notes, used), grammar=grammar.YES_OR_NO) == "Yes"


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
