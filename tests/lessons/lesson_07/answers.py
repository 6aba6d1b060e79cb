PRELUDE = """
from collections import Counter
from langchain_core.tools import tool
from pydantic import BaseModel

class Sale(BaseModel):
    product: str
    quantity: int
    price: int
"""


def price_range(annotation, result):
    return f'''
@tool
def price_range(prices: {annotation}) -> int:
    """Give the range."""
    return {result}
'''


def best_seller(amount):
    return f'''
@tool
def best_seller(raw_data: list[Sale]) -> dict:
    """Find the best seller."""
    names = [sale.product for sale in raw_data]
    sold = {{name: sum({amount} for r in raw_data if r.product == name) for name in names}}
    best = max(sold, key=sold.get)
    return dict(quantity=sold[best], product=best)
'''


def large_sales(option='(response_format="content_and_artifact")', test=">=", text="len(kept)"):
    return f'''
@tool{option}
def large_sales(raw_data: list[Sale], minimum: int):
    """Find large sales."""
    kept = list(filter(lambda s: s.price * s.quantity {test} minimum, raw_data))
    return "Found " + str({text}), kept
'''


NEVER_BELOW_ZERO = """
@tool
def best_seller(raw_data: list[Sale]) -> dict:
    "Find the best seller."
    sold = Counter()
    for sale in raw_data:
        sold += Counter({sale.product: sale.quantity})
    return dict(zip(("product", "quantity"), sold.most_common(1)[0]))
"""

ANSWERS = {
    "07.1": {
        "right": price_range("list[int]", "sorted(prices)[-1] - sorted(prices)[0]"),
        "wrong": [
            (price_range("str", "int(prices.replace(',', ''))"), "does not ask for a list"),
            (price_range("list", "max(prices) - min(prices)"), "holds whole numbers"),
            (price_range("list[int]", "prices[0] - prices[-1]"), "wherever they stand"),
            (price_range("list[int]", "max(prices) - min(filter(None, prices))"), "not 700"),
            (price_range("list[int]", "max(prices) - min(9_999_999, *prices)"), "not 9000000"),
        ],
    },
    "07.2": {
        "right": best_seller("r.quantity"),
        "wrong": [
            (best_seller("r.quantity * r.price"), "not revenue"),
            (best_seller("abs(r.quantity)"), "A return lowers"),
            (best_seller("max(r.quantity, 0)"), "A return lowers"),
            (NEVER_BELOW_ZERO, "A return lowers"),
            (best_seller("r.quantity").replace(", key=sold.get", ""), "whatever its name"),
        ],
    },
    "07.3": {
        "right": [large_sales(), large_sales(text='len(kept) or "none"')],
        "wrong": [
            (large_sales(option=""), "response_format"),
            (large_sales(test=">"), "equal to the minimum"),
            (large_sales().replace(" * s.quantity", ""), "quantity times price"),
            (large_sales().replace("s.quantity", "abs(s.quantity)"), "below 0"),
            (large_sales(text="kept"), "only the count"),
            (large_sales().replace(", kept", ", kept or None"), "an empty list"),
            (
                large_sales().replace(", kept", ", sorted(kept, key=lambda s: s.price)"),
                "rows' order",
            ),
            (large_sales(text="(len(kept), sum(s.price for s in kept))"), "only the count"),
            (
                """
@tool(response_format="content_and_artifact")
def large_sales(raw_data: list[Sale], minimum: int):
    '''Find the large sales.'''
    rows = [
        s
        for i, s in enumerate(raw_data)
        if s not in raw_data[:i] and s.price * s.quantity >= minimum
    ]
    return f"Large sales: {len(rows)}", rows
""",
                "Identical rows",
            ),
            (
                large_sales().replace(", kept", ", [sale.model_dump() for sale in kept]"),
                "Sale objects themselves",
            ),
        ],
    },
}

EQUIVALENT = {
    "07.2": {"without default=None": "The check always gives a row. test_pasted.py tries none."}
}
