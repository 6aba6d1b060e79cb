"""Read a sales file as people save it, or stop with a question. docs/tools.md has the rules."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from math import floor
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd

from utils.settings import CourseError
from utils.tools.amounts import COUNTER, each, read_numbers, readings, refuse
from utils.tools.sales import MAX_NAME_LENGTH, MAX_VALUE
from utils.tools.sales_columns import check_columns
from utils.tools.sales_header import find_columns, rank
from utils.tools.sales_rows import Treat, is_line_total, without_notes
from utils.tools.sales_totals import check_stated, check_totals
from utils.tools.sales_words import NAMES, TOTAL, UNIT_PRICE, heading, label
from utils.tools.tables import Row, read_table

FIELDS = list(NAMES)


def read_sales(
    path: str | Path,
    *,
    decimal: Literal[".", ","] | None = None,
    sheet: str | None = None,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    treat: Treat | None = None,
    ignore: Sequence[str] = (),
) -> list[dict[str, Any]]:
    """A CSV or .xlsx file as a list of {"product", "quantity", "price"}, without its totals rows.

    `price` is for one item, and a return has a negative quantity. Where the sum is in doubt, an
    error names the argument that settles it, such as `columns={"price": "Preis"}`,
    `treat={7: "skip", "Return": "return"}` or `ignore=["Discount"]`.
    """
    given, treat = columns or {}, treat or {}
    if decimal not in (None, ".", ","):
        raise CourseError(f'decimal is "." or ",", not {decimal!r}.')
    if not isinstance(given, Mapping) or not set(given) <= {*FIELDS, "total"}:
        raise CourseError(f"columns gives the headers of any of {[*FIELDS, 'total']}, as a dict.")
    if not isinstance(treat, Mapping) or not set(treat.values()) <= {"sale", "return", "skip"}:
        raise CourseError("treat gives a row's number or text, and 'sale', 'return' or 'skip'.")
    by_total, given = "total" in given, dict(given)
    if by_total:
        given["price"] = given.pop("total")
    ranking = partial(rank, given=given)
    top, table, separator = read_table(Path(path).expanduser(), ranking, sheet, encoding)
    header = top[-1]
    is_ragged = table.iloc[:, -1:].isna().any(axis=None)  # a short row ends in None
    cells = table.fillna("") if is_ragged else table
    cells = cells.drop(_treated(cells, treat, "skip")) if treat else cells
    places = find_columns(header, given, cells[:100])
    own = cells[places].set_axis(FIELDS, axis=1)
    # Where decimals follow a comma, spreadsheets put semicolons between the columns.
    korean = re.search("[가-힣₩]|krw|won", label(header[places[2]]))
    rows, mark = read_numbers(own[FIELDS[1:]], decimal, separator == "," or bool(korean))
    rows = rows.join(each(own["product"], _name, product=object, total=bool, fits=bool))
    rows, texts = without_notes(rows, cells, top, places, treat)
    rows["sale"] = ~rows["total"] | rows.index.isin(_treated(cells, treat, "sale"))
    back = rows.index.isin(_treated(cells, treat, "return"))
    rows["quantity"] = rows["quantity"].mask(back, -rows["quantity"].abs())
    rows["price"] = rows["price"].mask(back | by_total & (rows["quantity"] < 0) & rows["sale"], abs)
    rows["money"] = rows["price"] * (np.sign(rows["quantity"]) if by_total else rows["quantity"])

    ignored = {label(name) for name in ([ignore] if isinstance(ignore, str) else ignore)}
    spare = [n for n, name in enumerate(header) if n not in places and label(name) not in ignored]
    others = [cells[n].reindex(rows.index).rename(header[n].strip()) for n in spare]
    sales = rows if rows["sale"].all() else rows[rows["sale"]]  # so that a long file is not copied
    beside = [column.reindex(sales.index) for column in others]
    stated = [(column, readings(column)[mark]) for column in others if is_line_total(column)]
    totals = [(c.reindex(sales.index), figures.reindex(sales.index)) for c, figures in stated]
    if separator:
        _check_widths(table.reindex(sales.index), header, places if separator == "," else [])
    # Where the file gives each row's money, no unit or second quantity can change the sum.
    settled = by_total or any((t - sales["money"]).abs().lt(0.011).all() for _, t in totals)
    _check_cells(sales, own, may_be_weighed=settled or "quantity" in given)
    names = [header[n] for n in places]
    check_columns(sales, beside, totals, names, mark, {*(columns or ())}, treat, settled)
    unit = bool(stated or re.fullmatch(UNIT_PRICE, heading(header[places[2]])))
    check_totals(rows, [figures for _, figures in stated], unit, treat)
    check_stated(texts, sales, [figures for _, figures in totals], mark)
    return _as_items(sales, by_total)


def _as_items(sales: pd.DataFrame, by_total: bool) -> list[dict[str, Any]]:
    weighed = sales["quantity"] % 1 > 0  # such a row is one item, as a till counts it
    counts = sales["quantity"].mask(weighed, np.sign).astype(int)
    prices = sales["price"].mask(weighed, (sales["money"].abs() + 1e-7).round(2))  # halves go up
    prices = prices.astype(object).where(prices % 1 > 0, prices.astype(int))
    found = zip(sales["product"].tolist(), counts.tolist(), prices.tolist(), strict=True)
    priced = (part for sale in found for part in _per_item(*sale)) if by_total else found
    return [{"product": a, "quantity": b, "price": c} for a, b, c in priced]


def _name(cell: str) -> tuple[str, bool, bool]:
    name = " ".join(cell.replace("\u200b", "").replace("\ufeff", "").split())
    return name, bool(re.fullmatch(TOTAL, label(name))), 0 < len(name) <= MAX_NAME_LENGTH


def _treated(cells: pd.DataFrame, treat: Treat, kind: str) -> pd.Index:
    """The rows that `treat` calls `kind`, by their number or else by the text of any cell."""
    texts = {label(key) for key in treat if treat[key] == kind and isinstance(key, str)}
    found = cells.index[:0]
    for n in cells if texts else []:
        found = found.union(
            cells.index[each(cells[n], lambda c: (label(c) in texts,), x=bool)["x"]]
        )
    numbered = cells.index.intersection([key for key in treat if treat[key] == kind])
    return found.difference([key for key in treat if isinstance(key, int)]).union(numbered)


def _check_widths(sales: pd.DataFrame, header: Row, places: list[int]) -> None:
    """Without quotation marks round it, 35,000 in a CSV file is the two cells 35 and 000."""
    problem = 'seems split off the one before. Put a value such as "1,500" in quotation marks.'
    width = max(n for n, cell in enumerate(header) if cell) + 1
    for n in sales.columns[width:]:
        refuse(sales[n].fillna("").str.strip() != "", sales[n].rename("cell"), problem)
    for n in {place + 1 for place in places[1:] if place + 1 < width} - {*places}:
        ragged = sales[width - 1].isna().any()
        tails = [f"{k:03}{won}" for k in range(1000 if ragged else 1) for won in ("", "원")]
        heads = sales[n - 1][sales[n].isin(tails)]
        refuse(heads.str.fullmatch(r"\D*\d{1,3}"), sales[n].rename("cell"), problem)


def _check_cells(sales: pd.DataFrame, own: pd.DataFrame, may_be_weighed: bool) -> None:
    counts = [unit for unit in sales["currency"].unique() if re.fullmatch(COUNTER, unit.lower())]
    measures = [u for u in sales["unit"].unique() if u and not re.fullmatch(COUNTER, u.lower())]
    for field, wrong, problem in [
        ("quantity", sales["quantity"].isna(), "is not a number that I can read"),
        ("price", sales["price"].isna(), "is not a number that I can read"),
        ("price", sales["currency"].isin(counts), "is a count"),
        ("quantity", sales["unit"].isin(measures), "is not a plain count"),
        ("quantity", sales["quantity"].abs() >= MAX_VALUE, "has more than 15 digits"),
        ("price", sales["price"] >= MAX_VALUE, "has more than 15 digits"),
        ("price", sales["price"] < 0, "is negative, which only a return's quantity may be"),
        ("product", ~sales["fits"], f"is no name of 1 to {MAX_NAME_LENGTH} characters"),
    ]:
        refuse(wrong, own[field], problem + ". Correct it, or give treat={row: 'skip'}.")
    if not may_be_weighed:
        problem = (
            "is not a whole count. If the price is for one of that unit, name this column with "
            "columns={'quantity': '...'}, and a fraction counts as one item."
        )
        refuse(sales["quantity"] % 1 > 0, own["quantity"], problem)


def _per_item(name: str, quantity: int, total: float) -> Iterator[tuple[str, int, float]]:
    """Where a total does not divide into whole cents, one item carries what is left over."""
    if not quantity and total:
        raise CourseError(f"{name!r} has a total but no items. Correct it, or give treat=.")
    one, count = (1 if quantity > 0 else -1), max(abs(quantity), 1)
    price = floor(round(total * 100 / count, 6)) / 100
    rest = round(total - price * (count - 1), 6)
    if rest == price or count == 1:
        yield name, quantity, rest
    else:
        yield from [(name, quantity - one, price), (name, one, rest)]
