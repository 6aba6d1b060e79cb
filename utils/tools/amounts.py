"""Read numbers as people write them in a spreadsheet: ₩1,500,000, 35,000원, 1.234,50, (2)."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from utils.settings import CourseError

# Korean Windows saves the won sign as a backslash.
_CURRENCIES = {
    **dict.fromkeys(["₩", "￦", "\\", "원", "won", "krw"], "KRW"),
    **dict.fromkeys(["$", "us$", "usd", "달러"], "USD"),
    **dict.fromkeys(["€", "eur"], "EUR"),
    **dict.fromkeys(["£", "gbp"], "GBP"),
    **dict.fromkeys(["¥", "￥", "jpy"], "JPY"),
}
CURRENCY = "|".join(map(re.escape, _CURRENCIES))
COUNTER = "개|대|ea|pcs|pc|units|unit"
_PLAIN = str.maketrans("０１２３４５６７８９，．－−–’", "0123456789,.---'")
_AMOUNT = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<before>{CURRENCY})? ?(?P<inner>[-(]?)"
    rf"(?P<digits>[0-9.,](?:[0-9.,' ]*[0-9])?)(?P<end>[-)]?) ?(?P<after>{CURRENCY}|{COUNTER})?"
)
_SIGNS = {"": 1, "+": 1, "-": -1, "()": -1}
# By decimal mark: digits alone or in groups of three, then perhaps a fraction.
_SHAPES = {
    mark: re.compile(
        rf"(?:\d+|[1-9]\d{{0,2}}([{other}' ])\d{{3}}(?:\1\d{{3}})*|(?=[{mark}]))(?:[{mark}]\d+)?"
    )
    for mark, other in [(".", ","), (",", ".")]
}


@dataclass(frozen=True, slots=True)
class Amount:
    """A cell's number, with a reading for each decimal mark that makes sense of it."""

    row: int
    column: str
    written: Any
    if_point: Decimal | None
    if_comma: Decimal | None
    currency: str | None = None

    def __str__(self) -> str:
        return f"Row {self.row}: the {self.column} {str(self.written)[:40]!r}"


def parse_amount(cell: Any, row: int, column: str) -> Amount:
    if type(cell) in (int, float):
        number = Decimal(f"{cell:.15g}")  # Excel keeps 15 digits: the rest is float noise
        return Amount(row, column, cell, number, number)
    text = " ".join(str(cell).translate(_PLAIN).lower().split()).removeprefix("'")
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus sign
        text = f"-{text[1:-1]}"
    found = _AMOUNT.fullmatch(text) if len(text) <= 40 else None
    if found and (sign := _SIGNS.get(found["sign"] + found["inner"] + found["end"])):
        point, comma = (_reading(found["digits"], mark, sign) for mark in ".,")
        units = {_CURRENCIES.get(unit) for unit in found.group("before", "after") if unit}
        currency = next(iter(units), None)
        # A price among the quantities, or a count among the prices, means a shifted row.
        fits = not units or (len(units) == 1 and (currency is not None) == (column == "price"))
        if fits and (point is not None or comma is not None):
            return Amount(row, column, cell, point, comma, currency)
    unread = Amount(row, column, cell, None, None)
    raise CourseError(f"{unread} is not a number that I can read. Write it in plain digits.")


def _reading(digits: str, mark: str, sign: int) -> Decimal | None:
    if not _SHAPES[mark].fullmatch(digits):
        return None
    whole, _, fraction = digits.partition(mark)
    number = Decimal(re.sub(r"\D", "", whole) + "." + fraction)
    return number if sign > 0 else number.copy_negate()


def currency_in(text: str) -> str | None:
    found = re.search(rf"(?<![a-z가-힣])(?:{CURRENCY})(?![a-z가-힣])", text.lower())
    return _CURRENCIES[found[0]] if found else None


@dataclass(frozen=True)
class Notation:
    """What a file's clear numbers say about those, like 1.500, that have two readings."""

    mark: str | None
    three_decimals: bool = False

    @classmethod
    def of(cls, amounts: Iterable[Amount], commas_group: bool) -> "Notation":
        """`commas_group`: whether to take 35,000 as thousands when no other number settles it."""
        witnesses: dict[str, Amount] = {}
        three_decimals = False
        for amount in amounts:
            readings = [r for r in (amount.if_point, amount.if_comma) if r is not None]
            if len(readings) == 1:
                witnesses.setdefault("." if amount.if_comma is None else ",", amount)
                three_decimals |= readings[0].as_tuple().exponent == -3
        if len(witnesses) > 1:
            first, second = witnesses.values()
            raise CourseError(
                f"{second} uses commas and points the other way round from "
                f"{first.written!r} in row {first.row}. Write them all in one way."
            )
        return cls(next(iter(witnesses), "." if commas_group else None), three_decimals)

    def value(self, amount: Amount) -> Decimal:
        point, comma = amount.if_point, amount.if_comma
        if point is not None and point == comma:
            return point
        chosen, other = (comma, point) if self.mark == "," else (point, comma)
        if chosen is None:
            raise CourseError(f"{amount} does not have {self.mark!r} as its decimal mark.")
        # 35.000 beside 1,500,000 is more likely a slip than a price to three decimal places.
        if other is None or (self.mark and (abs(chosen) > abs(other) or self.three_decimals)):
            return chosen
        raise CourseError(
            f"{amount} could be {chosen.normalize():f} or {other.normalize():f}. "
            'Say which mark comes before decimals, with decimal="." or decimal=",".'
        )
