"""Sum rows of sales exactly, and rank the products."""

import unicodedata
from collections import defaultdict
from decimal import Decimal, localcontext
from typing import Annotated, Any

from langchain_core.tools import tool
from pydantic import BaseModel, Field, StringConstraints

MAX_ROWS = 200_000
MAX_NAME_LENGTH = 200
MAX_VALUE = 10**15  # a float holds every number of 15 digits faithfully
MAX_BREAKDOWN = 10

Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME_LENGTH)
]


class Sale(BaseModel):
    product: Name
    quantity: int = Field(description="Negative for a return", gt=-MAX_VALUE, lt=MAX_VALUE)
    price: float = Field(description="Price of one item", ge=0, lt=MAX_VALUE)


@tool
def process_sales_data(
    raw_data: Annotated[list[Sale], Field(description="One row a sale", max_length=MAX_ROWS)],
) -> dict[str, Any]:
    """Total the revenue and items sold in rows of sales, and find the top product."""
    names: dict[str, str] = {}
    items: defaultdict[str, int] = defaultdict(int)
    revenue: defaultdict[str, Decimal] = defaultdict(Decimal)
    with localcontext(prec=400):  # enough for any float beside any other, so nothing is rounded
        for sale in raw_data:
            name = unicodedata.normalize("NFC", sale.product)
            name = names.setdefault(name.casefold(), name)  # "Mouse" and "mouse" are one product
            items[name] += sale.quantity
            revenue[name] += sale.quantity * Decimal(str(sale.price))

        def subtotal(label: str, products: list[str]) -> dict[str, Any]:
            money = plain_number(sum((revenue[name] for name in products), Decimal(0)))
            return {
                "product": label,
                "quantity": sum(map(items.__getitem__, products)),
                "revenue": money,
            }

        ranked = sorted(revenue, key=lambda name: -revenue[name])
        breakdown = [subtotal(name, [name]) for name in ranked[:MAX_BREAKDOWN]]
        if rest := ranked[MAX_BREAKDOWN:]:
            breakdown.append(subtotal(f"({len(rest)} more)", rest))
        total = subtotal("", ranked)
    return {
        "total_revenue": total["revenue"],
        "total_items_sold": total["quantity"],
        "top_product": ranked[0] if ranked else None,
        "breakdown": breakdown,
    }


def plain_number(number: Decimal) -> int | float | str:
    """A value that JSON can carry with every digit intact: text, if a float would lose one."""
    if number == number.to_integral_value():
        return int(number)
    return float(number) if Decimal(str(float(number))) == number else f"{number:f}"


def _first_problem(error: Any) -> str:
    """One line with the row's number. Pydantic's own text can run to a page for each row."""
    first = error.errors()[0]
    place = ", ".join(
        f"row {part + 1}" if isinstance(part, int) else str(part) for part in first["loc"]
    )
    return f"{place}: {first['msg']}. Each row needs a product, a quantity and a price."


process_sales_data.handle_tool_error = True
process_sales_data.handle_validation_error = _first_problem
