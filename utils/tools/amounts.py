"""Read numbers as people write them in a spreadsheet: ₩1,500,000, 35,000원, 1.234,50, (2)."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import nan
from typing import Any

import numpy as np
import pandas as pd

from utils.settings import CourseError

# Korean Windows saves the won sign as a backslash.
_CODES = {"KRW": "₩ \\ 원 WON", "USD": "$ US$ 달러", "EUR": "€ EURO", "GBP": "£", "JPY": "¥ 円"}
_SIGNS = {sign: code for code, signs in _CODES.items() for sign in signs.split()}
COUNTER = "개|대|ea|pcs?|units?"
CURRENCY = r"[a-z]{0,2}[$¢-¥₠-⃀\\]|원|won|달러|euro?|krw|usd|gbp|jpy|円|元|kr|zł|kč|(?-i:[A-Z]{3})"
# Before the digits, a short word can only be a currency. After them it may multiply, as in 35k.
_AMOUNT = re.compile(
    r"(?i)'?([-+(]?) ?([^\W\d]{1,3}\.|[^\d\s!-#%-@]{0,4}) ?([-(]?)([.,]?\d(?:[\d.,' ]*\d)?|-)"
    rf"(e[-+]?\d\d?)?([-)]?) ?({COUNTER}|{CURRENCY})?\.?(\)?)"
)
# With decimals after a point: digits alone or in groups (of two as well, in India).
_DIGITS = re.compile(r"(\d+|[1-9]\d{0,2}([,' ])((\d{3}\2)*|(\d\d,)+)\d{3}|(?=\.))(\.\d+)?")
_PLAIN = re.compile(r"-?[0-9]{1,20}(\.[0-9][0-9]?)?")
_LOOKALIKES, _SWAPPED = str.maketrans("−–’", "--'"), str.maketrans(".,", ",.")
_FORMAT_CODES = re.compile(r'\[\$|-[\w-]+\]|\[.*?\]|[_*].|General|E\+|[0#?.,@"\\ ()+\]-]|;.*')
_UNREAD = nan, nan, False, ""
_TWO_READINGS = 'has two readings. Say what comes before decimals: decimal="." or decimal=",".'


@dataclass(frozen=True, slots=True)
class Number:
    """A workbook's number. Its currency is in the format."""

    value: float
    format: str

    def __str__(self) -> str:
        return f"{self.value:.15g}"  # Excel keeps 15 digits: the rest is float noise


def currency_code(sign: object) -> str:
    text = unicodedata.normalize("NFKC", str(sign)).strip(" .").upper()
    return _SIGNS.get(text, text)


def _read(cell: str | Number, is_price: bool) -> tuple[float, float, bool, str]:
    """The values if decimals follow a point or a comma, if there are over two, and the currency."""
    if isinstance(cell, Number):
        value, unit = float(str(cell)), currency_code(_FORMAT_CODES.sub("", cell.format))
        return _UNREAD if "%" in unit else (value, value, False, unit)
    if plain := _PLAIN.fullmatch(cell):  # most are, and this way is much faster
        return float(cell), nan if plain[1] else float(cell), False, ""
    text = " ".join(unicodedata.normalize("NFKC", cell).translate(_LOOKALIKES).split())
    if cell == "-" or len(text) > 40 or not (found := _AMOUNT.fullmatch(text)):
        return _UNREAD
    start, before, inner, digits, power, end, after, close = found.groups("")
    sign = {"": "+", "+": "+", "-": "-", "()": "-"}.get(start + inner + end + close)
    units = {currency_code(unit) for unit in (before, after) if unit}
    # A price among the quantities, or a count among the prices, means a shifted row.
    misplaced = any(bool(re.fullmatch(COUNTER, unit.lower())) == is_price for unit in units)
    if not sign or misplaced or len(units) > 1:
        return _UNREAD
    digits = digits.replace("-", "0")  # an accountant's zero is a dash, padded or with a currency
    ways = [_DIGITS.fullmatch(way) for way in (digits, digits.translate(_SWAPPED))]
    point, comma = (float(sign + re.sub("[,' ]", "", w[0]) + power) if w else nan for w in ways)
    return point, comma, any(re.search(r"\.\d{3}", w[0]) for w in ways if w), "".join(units)


def each(cells: pd.Series, function: Callable[[Any], Any], **columns: type) -> pd.DataFrame:
    """The named results of `function` for every cell, worked out once for each different one."""
    codes, different = pd.factorize(cells.to_numpy())
    results = np.fromiter(map(function, different), list(columns.items()))
    return pd.DataFrame({n: pd.Series(results[n][codes], cells.index, columns[n]) for n in columns})


def refuse(wrong: pd.Series, cells: pd.Series, problem: str) -> None:
    for row in wrong.index[wrong][:1]:
        cell = f"{cells[row]:.15g}" if isinstance(cells[row], float) else str(cells[row]).strip()
        problem = f"{cell[:40]!r} {problem}" if cell else "is empty. Fill it in or remove the row."
        raise CourseError(f"Row {row}: the {cells.name} {problem}")


def read_numbers(cells: pd.DataFrame, decimal: str | None, commas_group: bool) -> pd.DataFrame:
    """The quantity, price and currency. A file's clear numbers tell how to read one like 1.500."""
    kinds = {".": float, ",": float, "fine": bool, "currency": object}
    read = {f: each(cells[f], partial(_read, is_price=f == "price"), **kinds) for f in cells}
    clear = pd.concat(n[n["."].isna() != n[","].isna()] for n in read.values())
    mark, source = decimal, "you said"
    if not mark and len(clear):
        mark, source = clear[[".", ","]].iloc[0].idxmax(), f"in row {clear.index[0]}"
    elif not mark and (commas_group or "KRW" in read["price"]["currency"].unique()):
        mark = "."
    for field, number in read.items():
        chosen, other = (number[m].abs() for m in (",." if mark == "," else ".,"))
        problem = f"does not have {mark!r} as its decimal mark, as {source}."
        refuse(chosen.isna() & other.notna(), cells[field], problem)
        # 35.000 is more likely a slip than 35, unless the file has other figures as fine as that.
        if not decimal and not clear["fine"].any():
            refuse((chosen < other) | (chosen > other) & (not mark), cells[field], _TWO_READINGS)
    # Letters beside most prices are a currency, and beside a few they are a slip, as in l5.
    signs = read["price"]["currency"]
    rare = [s for s, n in signs.value_counts().items() if s.isalpha() and 2 * n <= len(signs)]
    refuse(signs.isin({*rare} - {*_CODES}), cells["price"], "has letters that other prices lack.")
    return pd.DataFrame({f: read[f][mark or "."] for f in read}).assign(currency=signs)
