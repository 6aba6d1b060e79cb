"""Recognise the header of a sales table, in English or Korean."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from utils.settings import CourseError
from utils.tools.amounts import COUNTER, CURRENCY

# Surer names first. "Amount" and 금액 are left out: they usually hold quantity times price.
_NAMES = {
    "product": [
        "productname itemname 상품명 제품명 품명 품목명",
        "product products 상품 제품",
        "item items 품목",
    ],
    "quantity": [
        "quantitysold qtysold unitssold 판매수량 판매량",
        "quantity qty 수량",
        "units count 개수",
    ],
    "price": [
        "unitprice priceperunit priceeach 단가 판매단가 개당가격",
        "price 가격 판매가 판매가격",
    ],
}
_UNIT = re.compile(rf"[(\[](?:{CURRENCY}|{COUNTER})[)\]]$|(?:krw|usd|eur)$")


def label(cell: Any) -> str:
    """A cell's words, without case, spacing or decoration."""
    return re.sub(r"[\s_.:*#\ufeff\u200b-]", "", unicodedata.normalize("NFKC", str(cell)).lower())


def is_header(cells: Sequence[Any]) -> bool:
    return all(_candidates(cells).values())


def find_columns(cells: Sequence[Any], row: int) -> list[int]:
    """The positions of the product, the quantity and the price."""
    candidates = _candidates(cells)
    for field, positions in candidates.items():
        if len(positions) > 1:
            names = " and ".join(repr(cells[position]) for position in positions[:2])
            raise CourseError(f"Row {row}: {names} could each be the {field}. Rename one.")
    return [positions[0] for positions in candidates.values()]


def _candidates(cells: Sequence[Any]) -> dict[str, list[int]]:
    labels = [_UNIT.sub("", label(cell)) for cell in cells]
    found = {}
    for field, tiers in _NAMES.items():
        matches = ([n for n, text in enumerate(labels) if text in tier.split()] for tier in tiers)
        found[field] = next(filter(None, matches), [])
    return found
