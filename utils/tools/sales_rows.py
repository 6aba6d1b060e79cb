"""Leave out a row that is certainly no sale, and ask about one that may not be."""

import re
import warnings
from bisect import bisect
from collections.abc import Mapping
from functools import partial
from typing import Any

import pandas as pd

from utils.settings import CourseError
from utils.tools import sales_words as words
from utils.tools.amounts import refuse
from utils.tools.sales_words import heading, label
from utils.tools.tables import Row

Treat = Mapping[int | str, str]
_ASIDE = r"(?i)[#※*]|\W*(page \d|이하 ?여백)"
_UNSPLIT = r"[;\t|]\d+[;\t|]|\D,\d+,\d"  # a sale, with another separator


def ask(
    doubtful: pd.Series, cells: pd.Series, problem: str, treat: Treat, by_text: bool = False
) -> None:
    """Stops at the first doubtful row that `treat` names neither by its number nor by this cell."""
    answered = {label(name) for name in treat if isinstance(name, str)}
    for row in doubtful.index[doubtful]:
        if row not in treat and label(cells[row]) not in answered:
            name = cells[row].strip() if by_text else row
            how = f"Say what it is, with treat={{{name!r}: 'skip'}}, or 'sale' or 'return'."
            refuse(doubtful[[row]], cells, f"{problem} {how}")


def is_line_total(cells: pd.Series) -> bool:
    """Its heading says that it holds a row's money, or a second price, and it is in use."""
    name = heading(cells.name)
    is_money = re.search(words.MONEY, name) and not re.search(words.NO_TOTAL, name)
    return bool(is_money) and any(cell not in ("", "0") for cell in cells.to_numpy())


def without_notes(
    rows: Any, cells: Any, top: list[Row], places: list[int], treat: Treat
) -> tuple[pd.DataFrame, dict[int, str]]:
    """The rows less repeated headers and notes, with totals marked; and the titles and notes."""
    lacks = rows[["quantity", "price"]].isna()
    bare, incomplete = lacks.all(axis=1), lacks.any(axis=1)
    odd = rows.index[incomplete | ~rows["fits"]].union(rows.index[-1:])
    sold = rows["product"][~incomplete & ~rows["total"]]
    end, last_sale, header = rows.index[~bare].max(), sold.index.max(), top[-1]
    spare = [n for n in range(len(header)) if n not in places]
    money = [n for n in spare if is_line_total(cells.loc[odd, n].rename(header[n]))]
    notes, totals, joins, foot = {}, list[int](), [], list[int]()
    for n, row in zip(odd, cells.loc[odd].to_numpy(), strict=True):
        text, name, below = _text(row), rows.at[n, "product"], n > last_sale
        aside = not name or re.match(_ASIDE, name) or below and " " in name
        # A name may be that of a sale whose price was left out, unless its money adds up too.
        summed = lacks.at[n, "price"] and not bare[n] and (not name or any(row[money]))
        of_a_group = summed and re.search(words.SAYS_TOTAL, text)
        # At the foot of an invoice, tax and shipping follow a subtotal, and then a total of all.
        in_foot = below and lacks.at[n, "quantity"] and n not in treat
        is_charge = any(re.fullmatch(words.ADDED, heading(c)) for c in ([name] if name else row))
        is_total = of_a_group or any(re.fullmatch(words.TOTAL, label(cell)) for cell in row)
        is_charge |= bool(foot and (is_total or re.search(words.SAYS_TOTAL, text)))
        if label(text) in ("", label(_text(header))):
            notes[n] = ""
            joins += [n] if text else []
        elif in_foot and totals[-1:] > [last_sale] and is_charge:
            notes[n] = text
            foot.append(n)
        elif is_total:
            totals.append(n)
        elif bare[n] and re.search("[1-9]", "".join(row[money])):
            totals.append(n)  # it has money, so it is no note
        elif bare[n] and aside and not re.search(_UNSPLIT, text) and not all(row[places[1:]]):
            notes[n] = text
        elif not name and n == end and len(rows) > 2:  # it goes only if it adds up
            totals.append(n)
    titles = {n: row for n, row in enumerate(top[:-1], start=1) if n not in treat}
    _check_texts(titles, places, notes, sold)
    if spare:
        ask(_repeats(cells.reindex(sold.index), spare, joins), sold, "may repeat a row.", treat)
    if said := [f"row {n} ({text[:60]})" for n, text in notes.items() if text]:
        warnings.warn(f"Not counted as sales: {', '.join(said[:10])}.", stacklevel=3)
    rows = rows.drop(list(notes)) if notes else rows
    texts = {n: _text(row) for n, row in titles.items()} | notes | dict.fromkeys(foot, "")
    return rows.assign(total=rows["total"] | rows.index.isin(totals)), texts


def _text(row: Row) -> str:
    return " | ".join(filter(None, map(str.strip, row)))


def _check_texts(
    titles: dict[int, Row], places: list[int], notes: dict[int, str], sold: pd.Series
) -> None:
    products = [name for name in sold.unique() if len(name) > 1] if any(notes.values()) else []
    for n, text in ({n: _text(row) for n, row in titles.items()} | notes).items():
        figures = _text([cell for at, cell in enumerate(titles.get(n, ())) if at in places[1:]])
        named = [re.escape(name) for name in products if n in notes and name in text]
        # A product is matched as a word, which may take a plural or a Korean particle.
        doubts = [rf"(?<!\w){name}(e?s)?(?![a-z])" for name in named]
        doubts += [words.SCALED, words.REDUCED_IN_NOTE, words.PERCENTAGE]
        doubts += [words.UNDONE] if n in notes else []
        if re.fullmatch(r"[\d.,]+ \| [\d.,]+", figures) or re.search("|".join(doubts), text, re.I):
            raise CourseError(
                f"Row {n}: the text {text[:40]!r} says thousands, a percentage, a discount or a "
                f"return, names a product, or is a sale above the header. To leave it out, give "
                f"treat={{{n}: 'skip'}}, with 'return' or 'skip' for any row that it is about."
            )


def _repeats(sales: pd.DataFrame, spare: list[int], joins: list[int]) -> pd.Series:
    """Rows that are in two joined exports, or are copies of a row that has its own number."""
    if joins:
        parts = sales.assign(part=sales.index.map(partial(bisect, joins)))
        return sales.duplicated() & ~parts.duplicated()
    first = sales[:1000].drop_duplicates()  # enough to rule most columns out
    for n in spare:
        numbered = len(first) > 2 and first[n].is_unique and first[n].str.contains(r"\d").all()
        if numbered and not sales[n].is_unique:
            return sales.duplicated()
    return pd.Series(False, sales.index)
