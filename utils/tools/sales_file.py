"""Read a sales file as people save it, or say which row is wrong. It never guesses at a total."""

import re
import warnings
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any, Literal

import pandas as pd

from utils.settings import CourseError
from utils.tools.amounts import currency_code, each, read_numbers, refuse
from utils.tools.sales import MAX_NAME_LENGTH, MAX_VALUE
from utils.tools.sales_columns import UNIT_PRICE, find_columns, heading, label, rank
from utils.tools.sales_totals import TOTAL, find_totals
from utils.tools.tables import Row, Table, read_table

FIELDS = ["product", "quantity", "price"]
FIGURES = FIELDS[1:]
_AVERAGE = ("average", "avg", "mean", "평균")
_SCALED = (
    r"(?i)단위.{0,4}[천만억]|(?<![\w,.])[십백천]?[천만억千万] ?[원円元]|(?<!\d)['’$]000|\b000s"
    r"|(?:\bin|[(\[$])\W*(?:thousand|million|cent)s?\b"
)
_SPLIT = 'seems split off the one before. Put a value such as "1,500,000" in quotation marks.'


def read_sales(
    path: str | Path,
    *,
    decimal: Literal[".", ","] | None = None,
    sheet: str | None = None,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
) -> list[dict[str, Any]]:
    """A CSV or .xlsx file as a list of {"product", "quantity", "price"}, without its totals rows.

    `price` is for one item, and a return has a negative quantity. An error says when an option is
    needed: `decimal` settles whether 1.500 is one and a half, `sheet` chooses among several, and
    `columns` names headers, as in {"price": "Preis"}. `encoding` is for text such as "cp932".
    A warning lists the notes that were left out. The limits are 20 MB and 200,000 rows.
    """
    if decimal not in (None, ".", ","):
        raise CourseError(f'decimal is "." or ",", not {decimal!r}.')
    given = columns or {}
    if not isinstance(given, Mapping) or not set(given) <= set(FIELDS):
        raise CourseError(f'columns gives the headers of any of {FIELDS}: {{"price": "Preis"}}.')
    table = read_table(Path(path).expanduser(), partial(rank, given=given), sheet, encoding)
    places = find_columns(table.top[-1], given)
    headings = [table.top[-1][n] for n in places]
    cells = table.cells[places].set_axis(FIELDS, axis=1)
    # Where decimals follow a comma, spreadsheets put semicolons between the columns.
    commas_group = table.delimiter == "," or bool(re.search("[가-힣₩]|krw|won", label(headings[2])))
    rows = read_numbers(cells[FIGURES], decimal, commas_group)
    names = each(cells["product"], _name, product=object, length=int, total=bool, sale=bool)
    rows = rows.join(names).assign(sale=names["sale"] & rows[FIGURES].notna().all(axis=1))

    rows, notes = _split_notes(rows, table, places)
    titles = dict(enumerate(map(_text, [*table.top[:-1], headings[1:]]), start=1))
    _check_units(table, titles | notes, rows["currency"])
    _check_widths(table, table.cells.index.isin(rows.index[rows["sale"]]), places[1:])
    adds_up = find_totals(rows, table.cells, bool(re.fullmatch(UNIT_PRICE, heading(headings[2]))))
    sales = rows[~rows["total"] & ~adds_up]
    _check_sales(sales, cells, headings[1:])

    # All that goes unsaid is titles without figures, and rows that are called totals and add up.
    left_out = sorted({*notes, *rows.index[rows["total"] != adds_up]})
    said = [f"row {n} ({t[:60]})" for n, t in titles.items() if re.search(r"(\| \W?\d.*){2}", t)]
    said += [f"sheet {name!r}" for name in table.other_sheets]
    said += [f"row {n} ({_text(table.cells.loc[n])[:60]})" for n in left_out[:10]]
    if said:
        more = f" and {len(left_out) - 10:,} more" if len(left_out) > 10 else ""
        warnings.warn(f"Not counted as sales: {', '.join(said)}{more}.", stacklevel=2)
    prices = sales["price"].astype(object).where(sales["price"] % 1 > 0, sales["price"].astype(int))
    values = sales["product"].tolist(), sales["quantity"].astype(int).tolist(), prices.tolist()
    return [{"product": a, "quantity": b, "price": c} for a, b, c in zip(*values, strict=True)]


def _name(cell: object) -> tuple[str, int, bool, bool]:
    """A product's name, its length, whether it calls the row a total, and if it can be a sale's."""
    name = " ".join(str(cell).replace("\u200b", "").replace("\ufeff", "").split())
    total = bool(TOTAL.fullmatch(words := label(name)))
    return name, len(name), total, bool(name) and not total and words not in _AVERAGE


def _text(row: Row) -> str:
    return " | ".join(filter(None, (str(cell).strip() for cell in row)))


def _split_notes(rows: pd.DataFrame, table: Table, places: list[int]) -> tuple[pd.DataFrame, dict]:
    """Takes out repeated headers and the notes, and marks totals that another column calls so."""
    bare = rows[FIGURES].isna().all(axis=1)
    end, header = rows.index[~bare].max(), [label(table.top[-1][n]) for n in places]
    odd, totals, notes = table.cells[~rows["sale"] & ~rows["total"]], [], {}
    for n, row in zip(odd.index, odd.to_numpy(), strict=True):
        name, *figures = labels = [label(row[place]) for place in places]
        # Among the sales, a name with no figures is a sale that has lost them.
        apart = "" in figures and (n > end or not name)
        remark = re.match("[#※*]|.*: ", str(row[places[0]]))
        unsplit = re.search(r"[;\t|]\d+[;\t|]|\D,\d+,\d", _text(row))  # by another separator
        if not name and any(TOTAL.fullmatch(label(cell)) for cell in row if cell):
            totals.append(n)
        elif labels == header or not _text(row):  # the header again, where exports were joined
            notes[n] = ""
        elif name in _AVERAGE or (bare[n] and (apart or remark) and not unsplit):
            notes[n] = _text(row)
    rows = rows.assign(total=rows["total"] | rows.index.isin(totals)).drop(list(notes))
    return rows, {n: text for n, text in notes.items() if text}


def _check_units(table: Table, notes: dict[int, str], signs: pd.Series) -> None:
    for n, cell in enumerate(table.top[-1]):
        if re.fullmatch("currency(?:code)?|통화", label(cell)):
            signs = pd.concat([signs, table.cells[n][signs.index].drop_duplicates()])
    signs = signs.drop_duplicates().map(currency_code).sort_index().rename("currency")
    signs = signs[signs != ""]
    text = pd.Series(notes | signs.to_dict(), name="text")
    refuse(text.str.contains(_SCALED), text, "says thousands or the like. Write figures in full.")
    for row, first in signs.head(1).items():
        refuse(signs != first, signs, f"is not row {row}'s {first}. Convert them to one currency.")


def _check_widths(table: Table, sales: Any, figures: list[int]) -> None:
    """Without quotation marks round it, 35,000 in a CSV file is the two cells 35 and 000."""
    width = max(n for n, cell in enumerate(table.top[-1]) if cell) + 1
    tails = [f"{n:03}{won}" for n in range(1000 if table.ragged else 1) for won in ("", "원")]
    for n, cells in table.cells.items() if table.delimiter else []:
        if n >= width:
            refuse(cells[sales].str.strip() != "", cells.rename("cell"), _SPLIT)
        elif table.delimiter == "," and n - 1 in figures and n not in figures:
            heads = table.cells[n - 1][sales & cells.isin(tails)]
            refuse(heads.str.fullmatch(r"\D*\d{1,3}"), cells.rename("cell"), _SPLIT)


def _check_sales(sales: pd.DataFrame, cells: pd.DataFrame, headings: Row) -> None:
    for (field, numbers), name in zip(sales[FIGURES].items(), headings, strict=True):
        problem = f"under {name!r} is not a number that I can read. Correct it, or give columns=."
        refuse(numbers.isna(), cells[field], problem)
        refuse(numbers.abs() >= MAX_VALUE, cells[field], "has more than 15 digits.")
    refuse(sales["quantity"] % 1 > 0, cells["quantity"], "is not whole. Count whole items.")
    refuse(sales["price"] < 0, cells["price"], "is negative. A return has a negative quantity.")
    refuse(~sales["length"].between(1, MAX_NAME_LENGTH), sales["product"], "is too long.")
