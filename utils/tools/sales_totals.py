"""Check a sales file's rows of totals, and ask about a sale that may be one."""

import re

import numpy as np
import pandas as pd

from utils.settings import CourseError
from utils.tools.amounts import readings
from utils.tools.sales_rows import Treat, ask
from utils.tools.sales_words import LIKE_A_TOTAL, STATED_TOTAL


def check_totals(rows: pd.DataFrame, stated: list[pd.Series], unit: bool, treat: Treat) -> None:
    """A row called a total must add up, and a sale must not look like a sum of other rows.

    `stated` are the file's line totals, and `unit` says that its prices are surely for one item.
    """
    sale, quantity, price = (rows[name].to_numpy() for name in ("sale", "quantity", "price"))
    parts = [sale, quantity, rows["money"], price, *stated]
    figures = np.nan_to_num(np.array(parts, dtype=float)) * sale
    above = figures.cumsum(axis=1) - figures
    # A name that has been sold before is a product's, unless its row sums all that is above it.
    new = ~rows["product"].where(sale).duplicated().to_numpy()
    at = np.flatnonzero(~sale | new | (quantity == above[1]) & (price == above[2]))
    # A group starts after a total, or after a row that was empty or skipped.
    starts = np.flatnonzero((np.diff(rows.index, prepend=0) > 1) | ~np.roll(sale, 1))
    after_total = np.append(0, np.flatnonzero(~sale) + 1)
    runs = [above[:, at], figures.sum(axis=1, keepdims=True) - figures[:, at]]
    for first in (np.append(0, starts), after_total):
        runs.append(above[:, at] - above[:, first[np.searchsorted(first, at, "right") - 1]])
    few, q, p, last = rows.iloc[at], quantity[at], price[at], at == len(rows) - 1
    hinted = few["product"].str.contains(LIKE_A_TOTAL).to_numpy()
    share = few["product"].str.extract(r"(\d+(?:\.\d+)?) ?%")[0].astype(float).to_numpy() / 100
    adds_up, suspect = np.zeros((2, len(at)), bool)
    for n, (size, items, money, prices, *totals) in enumerate(runs):
        own = [_agrees(s.to_numpy()[at], total) for s, total in zip(stated, totals, strict=True)]
        priced = _agrees(p, money) | unit & _agrees(p, prices)
        adds_up |= np.all([_agrees(q, items), priced, *own], axis=0)
        means = [money / np.maximum(items, 1), prices / np.maximum(size, 1)]
        summary = np.any([np.isclose(p, x, rtol=0.01) for x in [money, prices, *means]], axis=0)
        counted = (q == items) & ((size > 1) & summary | (size > 2) & last)
        repeats = (q == items) & (q > 1) & _agrees(p, money)
        closes = (last | (q == 1)) & (size > 1) & _agrees(p, money)
        named = hinted & (size > 0) & (2 * p >= money)
        named |= (size > 0) & np.isclose(np.abs(p * q), share * money, rtol=0.001, atol=0.011)
        in_place = (n != 1) | (at == 0)  # a sum of all the other rows is suspect only on top
        suspect |= (counted | repeats | closes | named) & in_place
    sums = f"The sales come to {figures[1].sum():,.15g} items and {figures[2].sum():,.15g}."
    ask(~few["sale"] & ~adds_up, few["product"], f"is a total that does not add up. {sums}", treat)
    ask(few["sale"] & suspect, few["product"], "may be a sum or a share of other rows.", treat)


def check_stated(
    texts: dict[int, str], sales: pd.DataFrame, totals: list[pd.Series], mark: str
) -> None:
    """A title or note such as "Total sales: 500" must agree."""
    parts = [sales["money"], sales["quantity"], sales["sale"], *totals]  # or it may count the rows
    sums = np.array([part.sum() for part in parts], dtype=float)
    for row, text in texts.items():
        if found := re.fullmatch(STATED_TOTAL, text[:200]):
            figure = readings(pd.Series([found["figure"]]))[mark].to_numpy()
            if not _agrees(figure, sums).any():
                raise CourseError(
                    f"Row {row}: {text[:40]!r} is a total that does not add up. The sales come to "
                    f"{sums[0]:,.15g}. Correct the file, or give treat={{{row}: 'skip'}}."
                )


def _agrees(stated: np.ndarray, total: np.ndarray) -> np.ndarray:
    return np.isnan(stated) | (np.abs(stated - total) < 0.011)
