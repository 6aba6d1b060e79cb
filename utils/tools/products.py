"""Look up prices in the shop's catalogue, by English or Korean name."""

import difflib
import re
import unicodedata
from typing import Annotated

from langchain_core.tools import ToolException, tool

from utils.services.stand_in import sample_rows

MAX_QUERY_LENGTH = 200
MAX_RESULTS = 12

Product = dict[str, str]


@tool
def search_products(query: Annotated[str, "The name of the product"]) -> str:
    """Look up the price of a product in the shop."""
    if len(query) > MAX_QUERY_LENGTH:
        raise ToolException(f"The query is over {MAX_QUERY_LENGTH} characters. Give a name only.")
    text = " ".join(unicodedata.normalize("NFKC", query).casefold().replace("-", " ").split())
    found = _named_in(text) or _named_in(_respell(text))
    if not found:
        on_sale = ", ".join(_first([product["name"] for product in sample_rows("products.csv")]))
        raise ToolException(f"No product matches {query!r}. The shop sells: {on_sale}.")
    korean = re.search("[가-힣]", text) is not None
    return "\n".join(_first([_describe(product, korean) for product in found]))


search_products.handle_tool_error = True


def _first(items: list[str]) -> list[str]:
    more = len(items) - MAX_RESULTS
    return [*items[:MAX_RESULTS], f"and {more} more"] if more > 0 else items


def _names() -> dict[str, Product]:
    return {
        name.casefold(): product
        for product in sample_rows("products.csv")
        for name in [product["name"], product["korean_name"], *product["other_names"].split("|")]
        if name
    }


def _named_in(text: str) -> list[Product]:
    """The products that the text names, in its order."""
    products = _names()
    names = sorted(products, key=len, reverse=True)  # so that "mouse pad" is not a "mouse"
    # English may add an s. Korean joins particles to a noun (노트북은), so Hangul may follow.
    stems = (" ?".join(map(re.escape, name.removesuffix("s").split())) for name in names)
    pattern = "(?<![a-z])(?:" + "|".join(f"({stem})" for stem in stems) + ")s?(?![a-z])"
    named = (products[names[(match.lastindex or 1) - 1]] for match in re.finditer(pattern, text))
    return list({product["name"]: product for product in named}.values())


def _respell(text: str) -> str:
    """The names that the text's words nearly spell, such as "keyboard" for "keybord"."""
    words = re.findall(r"\w+", text)
    near = (difflib.get_close_matches(word, _names(), n=1, cutoff=0.83) for word in words)
    return ", ".join(name for matches in near for name in matches)


def _describe(product: Product, korean: bool) -> str:
    name = f"{product['korean_name']} ({product['name']})" if korean else product["name"]
    return f"{name}: {int(product['price']):,} won"
