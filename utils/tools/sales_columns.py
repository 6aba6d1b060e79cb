"""Recognise the header of a sales table, in English or Korean, or by the names that were given."""

import re
import unicodedata
from collections.abc import Mapping

from utils.settings import CourseError
from utils.tools.amounts import COUNTER, CURRENCY
from utils.tools.tables import Row

UNIT_PRICE = "unitprice|priceperunit|priceeach|단가|판매단가|개당가격"
_THING = "product|item|article|sku|상품|제품|품목|품명|메뉴"
_COUNT = "quantity|qty|units(?:sold|$)|수량"
_PRICE = "price|가격|단가|판매가"
_CODE = "id$|no$|number|code|번호|코드"
# Words that make a column something other than what was sold, or than the price of one item.
_UNSOLD = "stock|hand|avail|return|refund|cost|buy|purchase|discount|shipping|재고|반품|매입|배송"
_NOT_EACH = rf"(?!.*(?:{_UNSOLD}|total|sum|amount|ext|line(?!item)|cents|\d|총|합|할인))"
# For each field, patterns with the surest first. The last take any heading with the word in it.
_NAMES = {
    "product": "productname|itemname|상품명|제품명|품명|품목명  products?|상품|제품  items?|품목  "
    f".*({_THING}).*(name|title|description|명)  description|title  "
    f"(?!.*({_COUNT}|{_PRICE}|{_UNSOLD}|{_CODE}|total)).*({_THING}).*  name|({_THING})({_CODE})",
    "quantity": "quantitysold|qtysold|unitssold|판매수량|판매량  quantity|qty|수량  "
    f"units|count|개수  (?!.*({_UNSOLD}|per)).*({_COUNT}).*",
    "price": f"{UNIT_PRICE}  price|가격|판매가|판매가격  "
    f"{_NOT_EACH}.*({_THING}|unit|sales?|selling)({_PRICE}).*  {_NOT_EACH}.*({_PRICE}).*",
}


def label(cell: object) -> str:
    """A cell's words, without case, spacing or decoration."""
    text = unicodedata.normalize("NFKC", str(cell)[:200]).casefold()
    return re.sub(r"[\s_.:*#\ufeff\u200b-]+", "", text)


def heading(cell: object) -> str:
    return re.sub(rf"[(\[](?:{CURRENCY}|{COUNTER})[)\]]$|(?:krw|usd|eur)$", "", label(cell))


def _candidates(cells: Row, given: Mapping[str, str]) -> dict[str, list[int]]:
    """For each field, the positions of the headings with the surest name. None serves twice."""
    free = {n: heading(cell) for n, cell in enumerate(cells) if cell}
    found = {field: [n for n in free if label(cells[n]) == label(given[field])] for field in given}
    for field, names in reversed(_NAMES.items()):
        free = {n: text for n, text in free.items() if [n] not in found.values()}
        matches = ([n for n, text in free.items() if re.fullmatch(p, text)] for p in names.split())
        found.setdefault(field, next(filter(None, matches), []))
    return {field: found[field] for field in _NAMES}


def rank(cells: Row, given: Mapping[str, str]) -> tuple[int, int]:
    """Lower for a likelier header: by the fields that it lacks, and if any, by its filled cells."""
    lacks = list(_candidates(cells, given).values()).count([])
    return lacks, -sum(map(bool, cells)) if lacks else 0


def find_columns(cells: Row, given: Mapping[str, str]) -> list[int]:
    """The positions of the product, the quantity and the price."""
    found = _candidates(cells, given)
    if unsure := [f for f, at in found.items() if len(at) != 1 or [*found.values()].count(at) > 1]:
        raise CourseError(
            f"I cannot tell which column is the {' or the '.join(unsure)}. The file's headers are "
            f"{[str(cell)[:40] for cell in cells if cell]}. Say which, with "
            f"columns={dict.fromkeys(unsure, '...')}. The price must be for one item."
        )
    return [at[0] for at in found.values()]
