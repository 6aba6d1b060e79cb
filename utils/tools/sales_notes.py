"""The lines of a sales file that are not rows of its table: titles, notes and repeated headers."""

import re
import warnings
from bisect import bisect
from functools import partial
from typing import Any

import pandas as pd

from utils.settings import CourseError
from utils.tools import sales_columns
from utils.tools.sales_columns import FIELDS, label
from utils.tools.sales_rows import REDUCED, TOTAL, UNDONE, Treat, ask
from utils.tools.tables import Row

_SCALED = (
    r"(?i)단위.{0,4}[천만억]|(?<![\w,.])[십백천]?[천만억千万] ?[원円元]|(?<!\d)['’$]000|\b000s"
    r"|(?:\bin|[(\[$]|\b(?-i:[A-Z]{3}))\W*(?:thousand|million|cent)s?\b|\b[km](?:[€$£]|eur|usd)"
)


def _text(row: Row) -> str:
    return " | ".join(filter(None, map(str.strip, row)))


def _names(text: str, product: str) -> bool:
    """As a word, so that Tea is not in Team. It may take a plural, or a Korean particle."""
    return len(product) > 1 and bool(
        re.search(rf"(?<!\w){re.escape(product)}(e?s)?(?![a-z])", text)
    )


def _repeats(sales: pd.DataFrame, places: list[int], joins: list[int]) -> pd.Series:
    """Rows that are in two joined exports, or are copies of a row that has its own number."""
    if joins:
        parts = sales.assign(part=sales.index.map(partial(bisect, joins)))
        return sales.duplicated() & ~parts.duplicated()
    first = sales[:1000].drop_duplicates()  # enough to rule most columns out
    for n in first.columns.difference(places):
        numbered = len(first) > 2 and first[n].is_unique and first[n].str.contains(r"\d").all()
        if numbered and not sales[n].is_unique:
            return sales.duplicated()
    return pd.Series(False, sales.index)


def without_notes(rows: Any, cells: Any, top: list[Row], places: list[int], treat: Treat) -> Any:
    """Drops repeated headers and notes, and marks the totals that another column calls so."""
    bare = rows[FIELDS[1:]].isna().all(axis=1)
    odd = rows.index[rows[FIELDS[1:]].isna().any(axis=1) | ~rows["fits"]].union(rows.index[-1:])
    end, header, notes, totals = rows.index[~bare].max(), _text(top[-1]), {}, []
    sold = rows["product"][rows[FIELDS[1:]].notna().all(axis=1) & ~rows["total"]]
    last_sale, joins = sold.index.max(), []
    headings = [pd.Series(at, name=name) for at, name in enumerate(top[-1]) if at not in places]
    money = [column[0] for column in sales_columns.line_totals(headings)]
    for n, row in zip(odd, cells.loc[odd].to_numpy(), strict=True):
        text, name = _text(row), rows.at[n, "product"]
        apart = not name or re.match("[#※*]", name) or n > last_sale and " " in name
        unsplit = re.search(r"[;\t|]\d+[;\t|]|\D,\d+,\d", text)  # a sale, with another separator
        of_a_group = not name and re.search(r"(?i)total\b|[소합]계", text) and not bare[n]
        if of_a_group or any(TOTAL.fullmatch(label(cell)) for cell in row if cell):
            totals.append(n)
        elif label(text) in ("", label(header)):
            notes[n] = ""
            joins += [n] if text else []
        elif bare[n] and n < end and re.search(UNDONE, text, re.IGNORECASE):
            raise CourseError(
                f"Row {n}: the text {text[:40]!r} may head rows that are no sales. Give "
                f"treat={{{n}: 'skip'}}, with 'return' or 'skip' for any such row."
            )
        elif bare[n] and any(re.search(r"[1-9]", cell) for cell in row[money]):
            totals.append(n)  # it has money, so it is no note
        elif bare[n] and apart and not unsplit and not all(row[places[1:]]):
            notes[n] = text
        elif not name and n == end and len(rows) > 2:  # it goes only if it adds up
            totals.append(n)
    above = {n: row for n, row in enumerate(top[:-1], start=1) if n not in treat}
    names = sold.unique() if any(notes.values()) else []
    for n, text in ({n: _text(row) for n, row in above.items()} | notes).items():
        figures = [cell for at, cell in enumerate(above.get(n, ())) if at in places[1:]]
        is_sale = re.fullmatch(r"[\d.,]+ \| [\d.,]+", _text(figures))
        amends = n in notes and any(_names(text, name) for name in names if name in text)
        if is_sale or amends or re.search(f"{_SCALED}|{REDUCED}", text):
            raise CourseError(
                f"Row {n}: the text {text[:40]!r} says thousands or a discount, names a product, "
                f"or is a sale above the header. To leave it out, give treat={{{n}: 'skip'}}."
            )
    if len(top[-1]) > len(FIELDS):
        ask(_repeats(cells.loc[sold.index], places, joins), sold, "may repeat a row.", treat)
    if said := [f"row {n} ({text[:60]})" for n, text in notes.items() if text]:
        warnings.warn(f"Not counted as sales: {', '.join(said[:10])}.", stacklevel=3)
    return rows.assign(total=rows["total"] | rows.index.isin(totals)).drop(list(notes))
