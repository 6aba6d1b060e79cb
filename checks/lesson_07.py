"""Checks for 07 · Tools for data."""

import re
from typing import Any

from utils.exercises.registry import NotAttempted, exercise
from utils.messages import tr

from .probes import is_refused, require, require_tool


def _rows(*sales: tuple[str, int, int]) -> list[dict[str, Any]]:
    return [{"product": name, "quantity": count, "price": price} for name, count, price in sales]


@exercise(
    "07.1",
    "The price range",
    hints=[
        "The fault is the argument's type. No way of splitting the string can mend it.",
        "Annotate prices as list[int]. It then arrives as numbers, ready for max and min.",
    ],
)
def _price_range(price_range: Any) -> None:
    tool = require_tool(price_range, "prices")
    if tool.args["prices"].get("type") == "string":
        try:
            untouched = tool.invoke({"prices": "1,500,000, 35,000"}) == 500
        except ValueError:
            untouched = False
        if untouched:
            raise NotAttempted("prices is still a string. Change its annotation to list[int].")
    require(
        tool.args["prices"].get("type") == "array",
        "The schema does not ask for a list. Change the annotation of prices to list[int].",
    )
    for prices in (
        [1_500_000, 35_000],
        [120_000, 8_000, 650_000, 35_000],
        [9_000],
        [5, 7, 9, 9],
        [700, 0, 500],
        [24_000_000, 15_000_000],
    ):
        got, expected = tool.invoke({"prices": prices}), max(prices) - min(prices)
        require(
            got == expected,
            "For {prices} the tool returned {got!r}, not {expected}. Take the lowest price "
            "from the highest, wherever they stand in the list.",
            prices=prices,
            got=got,
            expected=expected,
        )
    require(
        tool.args["prices"].get("items", {}).get("type") == "integer"
        and is_refused(tool, {"prices": ["1,500,000"]}),
        "The schema does not say that the list holds whole numbers. Use list[int].",
    )


@exercise(
    "07.2",
    "The best seller",
    hints=[
        "Follow summarise_sales, but add up sale.quantity for each product, not its revenue.",
        "A Counter's most_common(1) is a list that holds one pair: (product, count).",
    ],
)
def _best_seller(best_seller: Any) -> None:
    tool = require_tool(best_seller, "raw_data")
    cases = [
        (
            [("bag", 2, 1), ("mouse", 7, 1), ("pad", 4, 1)],
            "mouse",
            7,
            tr("Pick the product with the highest count, whatever its name or place."),
        ),
        ([("laptop", 3, 900), ("mouse", 10, 20)], "mouse", 10, tr("Count items, not revenue.")),
        ([("pad", 4, 5), ("bag", 6, 5), ("pad", 3, 5)], "pad", 7, tr("Add up a product's rows.")),
        (
            [("pad", 9, 5), ("bag", 6, 5), ("pad", -4, 5)],
            "bag",
            6,
            tr("A return lowers the count."),
        ),
        (
            [("pad", -4, 5), ("bag", 6, 5), ("pad", 9, 5)],
            "bag",
            6,
            tr("A return lowers the count."),
        ),
        (
            [("bag", 5, 5), ("pad", 4, 5), ("pad", 2, 9), ("usb", 1, 5)],
            "pad",
            6,
            tr("Add by product."),
        ),
        ([("pad", 3, 5), ("bag", 4, 5), ("pad", 3, 5)], "pad", 6, tr("Identical rows both count.")),
        (
            [("pad", -2, 5)],
            "pad",
            -2,
            tr("The best total can be below 0, if there are only returns."),
        ),
    ]
    for sales, product, quantity, advice in cases:
        got = tool.invoke({"raw_data": _rows(*sales)})
        expected = {"product": product, "quantity": quantity}
        require(
            isinstance(got, dict) and set(got) == set(expected),
            'The tool returned {got!r}. Return a dict with the keys "product" and "quantity".',
            got=got,
        )
        require(
            got == expected,
            "For the (product, quantity, price) rows {sales} the tool returned {got}, not "
            "{expected}. {advice}",
            sales=sales,
            got=got,
            expected=expected,
            advice=advice,
        )


@exercise(
    "07.3",
    "Large sales",
    hints=[
        'Start as sales_report does, with @tool(response_format="content_and_artifact").',
        "Keep each sale for which sale.quantity * sale.price >= minimum.",
        "Return a pair: first the text with the count in it, then the list.",
    ],
)
def _large_sales(large_sales: Any) -> None:
    tool = require_tool(large_sales, "raw_data", "minimum")
    require(
        tool.response_format == "content_and_artifact",
        "All that this tool returns would go to the model. Give @tool the option "
        'response_format="content_and_artifact".',
    )
    require(
        tool.args["minimum"].get("type") == "integer",
        "The schema does not say that minimum is a whole number. Annotate it as int.",
    )
    sales = [("mouse", 10, 30), ("cable", 2, 10), ("laptop", 1, 900), ("mouse", 8, 30)]
    sales += [("screen", -1, 100), ("cable", 2, 10)]
    cases = [
        (500, ["laptop"], tr("Keep the rows whose revenue reaches the minimum.")),
        (
            200,
            ["mouse", "laptop", "mouse"],
            tr("Revenue is quantity times price. Keep the rows' order."),
        ),
        (300, ["mouse", "laptop"], tr("A revenue equal to the minimum counts.")),
        (50, ["mouse", "laptop", "mouse"], tr("A return's revenue is below 0.")),
        (20, ["mouse", "cable", "laptop", "mouse", "cable"], tr("Identical rows both count.")),
        (1000, [], tr("With no such rows, the artifact is an empty list.")),
    ]
    for minimum, expected, advice in cases:
        arguments = {"raw_data": _rows(*sales), "minimum": minimum}
        message = tool.invoke(
            {"type": "tool_call", "id": "1", "name": tool.name, "args": arguments}
        )
        require(
            expected or message.artifact is not None,
            "No row reaches a minimum of {minimum}, and the artifact is None. Return an empty "
            "list then, so that a program can still loop over it.",
            minimum=minimum,
        )
        require(
            isinstance(message.artifact, list),
            "The artifact is {artifact!r}. Return the text first, then the list of Sales.",
            artifact=message.artifact,
        )
        require(
            all(hasattr(sale, "product") for sale in message.artifact),
            "The artifact is {artifact!r}. Keep the Sale objects themselves in that list.",
            artifact=message.artifact,
        )
        got = [sale.product for sale in message.artifact]
        given = tr(
            "For the (product, quantity, price) rows {sales} and a minimum of {minimum}",
            sales=sales,
            minimum=minimum,
        )
        require(
            got == expected,
            "{given}, the artifact has {got}, not {expected}. {advice}",
            given=given,
            got=got,
            expected=expected,
            advice=advice,
        )
        text = str(message.content)
        digits = re.sub(r"\b(no|none)\b", "0", text.lower()) if not got else text
        numbers = {int(number) for number in re.findall(r"\d+", digits.replace(",", ""))}
        require(
            len(expected) in numbers
            and numbers <= {len(expected), minimum, len(sales)}
            and not any(name in text for name in got),
            "{given}, the model would read {text!r}. Tell it only the count, {count}.",
            given=given,
            text=text,
            count=len(expected),
        )
