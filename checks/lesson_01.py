"""Checks for 01 · Your first tool."""

import io
import re
from contextlib import redirect_stdout
from typing import Any
from unittest.mock import patch

from langchain_core.tools import BaseTool

from utils.exercises.registry import NotAttempted, exercise
from utils.messages import tr

from .probes import require, require_tool


@exercise(
    "01.1",
    "The silent tool",
    hints=[
        'Run result = add_vat.invoke({"price": 10000}), then print(result). What is in it?',
        "print puts a value on the screen. A tool's result is what its function returns.",
    ],
)
def silent_tool(add_vat: Any) -> None:
    tool = require_tool(add_vat, "price")
    expected = {10_000: 11_000, 35_000: 38_500, 999: 1_099, 1_001: 1_101}
    with redirect_stdout(io.StringIO()) as screen:
        results = {price: tool.invoke({"price": price}) for price in expected}
    printed_the_answers = screen.getvalue().split() == [str(won) for won in expected.values()]
    if printed_the_answers and all(got is None for got in results.values()):
        with patch("builtins.print", return_value="printed"):
            returns_print = tool.invoke({"price": 1}) == "printed"
        require(not returns_print, "print shows a value and gives None. Return the number itself.")
        raise NotAttempted("add_vat prints the right number, and gives None. Return the number.")
    for price, got in results.items():
        require(
            got is not None,
            "For a price of {price} the tool gave None. Is there a return?",
            price=price,
        )
        require(
            isinstance(got, int) and got == expected[price],
            "For a price of {price} the tool gave {got!r}, not the number {expected}. Return "
            "the price plus 10%, rounded to a whole won.",
            price=price,
            got=got,
            expected=expected[price],
        )


@exercise(
    "01.2",
    "Grams or kilograms?",
    hints=[
        "A number that may have a fraction is a float. True or false is a bool.",
        'Write each parameter as name: Annotated[type, "description"], as in greet.',
        'The first one is weight: Annotated[float, "The weight in kilograms."].',
    ],
)
def grams_or_kilograms(shipping_fee: Any) -> None:
    tool = require_tool(shipping_fee, "weight", "express")
    untouched = not any(field.keys() & {"type", "description"} for field in tool.args.values())
    if untouched and "Args:" not in tool.description:
        raise NotAttempted("weight and express have neither type hints nor descriptions yet.")
    _require_argument(tool, "weight", "number", "float")
    _require_argument(tool, "express", "boolean", "bool")
    words = tool.args["weight"]["description"]
    require(
        re.search(r"kilo|kg|킬로", words, re.IGNORECASE),
        "weight is described as {words!r}, which does not give the unit. Say kilograms.",
        words=words,
    )
    for weight, express, fee in [
        (2.5, False, 5_500),
        (1, True, 9_000),
        (0.2506, False, 3_251),
        (12.0004, True, 20_000),
    ]:
        got = tool.invoke({"weight": weight, "express": express})
        require(
            got == fee,
            "For weight={weight} and express={express} the tool gave {got!r}, not {fee}. Keep "
            "the formula as it was.",
            weight=weight,
            express=express,
            got=got,
            fee=fee,
        )


@exercise(
    "01.3",
    "A tool from nothing",
    hints=[
        "The function is called instalment_tool. The name for the model goes in @tool(...).",
        'A default comes after the type hint: months: Annotated[int, "..."] = 3.',
        "The // operator divides and rounds down.",
    ],
)
def tool_from_nothing(instalment_tool: Any) -> None:
    tool = require_tool(instalment_tool, "price", "months")
    require(
        tool.name == "calculate_instalment",
        'The model would see the name {name!r}. Use @tool("calculate_instalment").',
        name=tool.name,
    )
    require(
        len(tool.description.split()) >= 4,
        "The description is {description!r}. Say in a sentence what the tool gives back.",
        description=tool.description,
    )
    require(
        len(tool.args) == 2,
        "The tool takes {args}. Keep to price and months.",
        args=", ".join(tool.args),
    )
    _require_argument(tool, "price", "integer", "int")
    _require_argument(tool, "months", "integer", "int")
    require(tool.args["months"].get("default") == 3, "months needs a default value of 3.")
    require(
        "default" not in tool.args["price"], "Only months may be left out. Give price no default."
    )
    for arguments, payment in [
        ({"price": 100_000}, 33_333),
        ({"price": 1_500_000, "months": 12}, 125_000),
        ({"price": 35_000, "months": 9}, 3_888),
        ({"price": 990, "months": 1}, 990),
    ]:
        got = tool.invoke(arguments)
        require(
            not isinstance(got, int | float) or abs(got - payment) <= 1,
            "For {arguments} the tool gave {got!r}, not {payment}. Divide the price by the "
            "months passed in.",
            arguments=arguments,
            got=got,
            payment=payment,
        )
        require(
            isinstance(got, int) and got == payment,
            "For {arguments} the tool gave {got!r}, not {payment}. Return a whole number, "
            "rounded down.",
            arguments=arguments,
            got=got,
            payment=payment,
        )


def _require_argument(tool: BaseTool, name: str, json_type: str, hint: str) -> None:
    """The model must be told this argument's type and meaning."""
    field = tool.args[name]
    types = {option.get("type") for option in field.get("anyOf", [field])}
    require(
        json_type in types and types <= {json_type, "integer" if hint == "float" else json_type},
        "The schema gives {name} the type {type}, not {json_type}. Its type hint should be {hint}.",
        name=name,
        type=" | ".join(sorted(kind or "any" for kind in types)),
        json_type=json_type,
        hint=hint,
    )
    advice = (
        tr("Your Args: section is only read with @tool(parse_docstring=True).")
        if "Args:" in tool.description
        else tr(
            'Write {name}: Annotated[{hint}, "..."], or use an Args: section.', name=name, hint=hint
        )
    )
    require(
        field.get("description", "").strip(),
        "{name} has no description. {advice}",
        name=name,
        advice=advice,
    )
