"""Read numbers as people write them in a spreadsheet: ₩1,500,000, 35,000원, 1.234,50, (2)."""

import re
import unicodedata
from collections.abc import Callable
from math import nan
from typing import Any

import numpy as np
import pandas as pd

from utils.settings import CourseError

# Korean Windows saves the won sign as a backslash.
_CODES = {"KRW": "₩ \\ 원 WON", "USD": "$ US$ 달러", "EUR": "€ EURO", "GBP": "£", "JPY": "¥ 円"}
_SIGNS = {sign: code for code, signs in _CODES.items() for sign in signs.split()}
COUNTER = "개|대|ea|pcs?|units?"
CURRENCY = (
    r"(?i:(?:us|[acsr]|au|ca|nz|hk|nt|mx)?\$|[£¥₠-⃀\\원円元]|won|달러|euro?|krw|usd|gbp|jpy|chf"
    r"|kr|zł|kč|r[smp])|(?-i:[A-Z]{3})"
)
_AMOUNT = re.compile(
    rf"(?i)'?([-+(]?) ?(?:({CURRENCY})\.?)? ?([-(]?)([.,]?\d(?:[\d.,' ]*\d)?|-)"
    rf"(e[-+]?\d\d?)?([-)]?) ?({COUNTER}|{CURRENCY})?\.?(\)?)"
)
# With decimals after a point: digits alone or in groups (of two as well, in India).
_DIGITS = re.compile(r"(\d+|[1-9]\d{0,2}([,' ])((\d{3}\2)*|(\d\d,)+)\d{3}|(?=\.))(\.\d+)?")
_PLAIN = re.compile(r"-?[0-9]{1,20}(\.[0-9][0-9]?)?").fullmatch
_GROUPS = "[,' ]"
_LOOKALIKES, _SWAPPED = str.maketrans("−–’", "--'"), str.maketrans(".,", ",.")


def currency_code(sign: str) -> str:
    text = unicodedata.normalize("NFKC", sign).strip(" .").upper()
    return _SIGNS.get(text, text)


def _read(cell: str) -> tuple[float, float, bool, str]:
    """The values if decimals follow a point or a comma, if there are over two, and the unit."""
    if plain := _PLAIN(cell):  # most are, and this way is much faster
        return (value := float(cell)), nan if plain[1] else value, False, ""
    text = " ".join(unicodedata.normalize("NFKC", cell).translate(_LOOKALIKES).split())
    if cell == "-" or len(text) > 40 or not (found := _AMOUNT.fullmatch(text)):
        return nan, nan, False, ""
    start, before, inner, digits, power, end, after, close = found.groups("")
    sign = {"": "+", "+": "+", "-": "-", "()": "-"}.get(start + inner + end + close)
    digits = digits.replace("-", "0")  # an accountant's zero is a dash, padded or with a currency
    # Before a power of ten, as in 1.200E+03, either mark can only be the decimal one.
    texts = [digits.replace(",", ".")] * 2 if power else [digits, digits.translate(_SWAPPED)]
    ways = [sign and _DIGITS.fullmatch(way) for way in texts]
    point, comma = (float(f"{sign}{re.sub(_GROUPS, '', w[0])}{power}") if w else nan for w in ways)
    fine = any(re.search(r"\.\d{3}", w[0]) for w in ways if w)
    per_item = before and re.fullmatch(COUNTER, after.lower())  # as in $7 ea
    return point, comma, fine, currency_code(before if per_item else after or before)


def each(cells: pd.Series, function: Callable[[str], Any], **columns: type) -> pd.DataFrame:
    """The named results of `function` for every cell, worked out once for each different one."""
    codes, different = pd.factorize(cells.to_numpy())
    results = np.fromiter(map(function, different.tolist()), list(columns.items()))
    spread = {n: pd.Series(results[n][codes], cells.index, columns[n], copy=False) for n in columns}
    return pd.DataFrame(spread, copy=False)


def refuse(wrong: pd.Series, cells: pd.Series, problem: str) -> None:
    """Stops at the first wrong row. Its number takes the place of `row` in `treat={row: ...}`."""
    for row in wrong.index[wrong][:1]:
        problem = problem.replace("{row:", f"{{{row}:")
        raise CourseError(f"Row {row}: the {cells.name} {cells[row].strip()[:40]!r} {problem}")


def readings(cells: pd.Series) -> pd.DataFrame:
    return each(cells, _read, **{".": float, ",": float, "fine": bool, "unit": object})


def read_numbers(cells: pd.DataFrame, decimal: str | None, grouped: bool) -> tuple[Any, str]:
    """The quantity and price with their units, and the decimal mark that the clear numbers show."""
    read = {field: readings(cells[field]) for field in cells}
    clear = pd.concat(n[[".", ",", "fine"]][n["."].isna() != n[","].isna()] for n in read.values())
    grouped = grouped or "KRW" in read["price"]["unit"].unique()
    mark = decimal or (clear[[".", ","]].iloc[0].idxmax() if len(clear) else "." * grouped)
    for field, number in read.items():
        chosen, other = (number[m].abs() for m in (",." if mark == "," else ".,"))
        problem = f"does not have {mark!r} as its decimal mark. Write all the numbers one way."
        refuse(chosen.isna() & other.notna(), cells[field], problem)
        # 35.000 is more likely a slip than 35, unless the file has other figures as fine as that.
        if not decimal and not clear["fine"].any():
            problem = 'has two readings. Say what comes before decimals: decimal="." or ",".'
            refuse((chosen < other) | (chosen > other) & (not mark), cells[field], problem)
    numbers = pd.DataFrame({field: read[field][mark or "."] for field in read})
    units = {"unit": read["quantity"]["unit"], "currency": read["price"]["unit"]}
    return numbers.assign(**units), mark or "."
