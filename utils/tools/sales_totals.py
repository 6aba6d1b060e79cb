"""Know a totals row by its arithmetic, so that nothing is counted twice in any language."""

import re

import numpy as np
import pandas as pd

from utils.tools.amounts import refuse

_WORDS = "(?:grand|sub)?totals?|sum|총?합계|총계|소계|총합|총액|누계|요약"
TOTAL = re.compile(rf"(?:{_WORDS}|계|전체|전체합계|totalsales)(?:\(.*\))?")
# Inside a name, such a word is only a hint: a shop may sell Total Security.
_HINT = rf"(?i)(?<![a-z])(?:{_WORDS})(?![a-z])|\b계\b|^총 ?(?:매출|판매|수량)"
_ASK = "looks like a sum of other rows. Call it Total if it is one, or else move it to another row."
_AS_THEY_STAND = (
    "is the sum of the other prices, so each may be a line's total. If so, divide them by the "
    'quantities. If they are for one item, head the column "Unit price" or remove this row.'
)
SUSPECT, SURE = 2, 4  # digits that agree. One may be chance, as in 1 + 2 = 3.


def _sums(rows: pd.DataFrame, per_item: bool) -> tuple[pd.DataFrame, float]:
    """The rows that are the sum of the `size` sales just above, and the share of sales summed."""
    quantity, price, sale = (rows[name].to_numpy() for name in ("quantity", "price", "sale"))
    # A complex number holds a quantity and a sum in cents, so that one search matches both.
    stated = np.nan_to_num(quantity) + 1j * np.nan_to_num(price * 100).round()
    cents = np.nan_to_num(price * 100 * (quantity if per_item else 1)).round()
    start = place = np.arange(len(rows))
    for counted, priced in [(True, True), (True, False), (False, True)]:
        if (alike := (np.isnan(quantity) != counted) & (np.isnan(price) != priced)).any():
            amounts = sale * (counted * stated.real + 1j * priced * cents)
            before = np.cumsum(amounts) - amounts
            order = np.argsort(before, kind="stable")
            near = order[np.searchsorted(before[order], before - stated).clip(max=len(rows) - 1)]
            start = np.where(alike & (before[near] == before - stated), near.clip(max=place), start)
    sales_before = np.cumsum(sale) - sale
    size = sales_before - sales_before[start]
    # A row is summed if the run of some later row starts at it or above it.
    summed = np.minimum.accumulate(np.append(start, len(rows))[::-1])[::-1][1:] <= place
    found = (size > 0) & ~(summed & sale)  # what another row counts in its sum is a sale
    rest = sale & ~found & (summed | ~np.roll(found, 1))  # a total may follow a subtotal
    return rows[found].assign(size=size[found]), summed[rest].sum() / max(rest.sum(), 1)


def _evidence(sums: pd.DataFrame) -> int:
    """The digits that agree in the best of these sums, plus one for each further row or sum."""
    sums = sums.drop_duplicates(["quantity", "price"]).head(100)
    figures = sums[["quantity", "price"]].fillna(0).abs()
    digits = figures.map(lambda n: len(f"{n:.2f}".replace(".", "").strip("0"))).sum(axis=1)
    return max(digits + sums["size"] - 3, default=0) + len(sums)


def _steady(rows: pd.DataFrame) -> bool:
    """Whether a product has one price at two quantities, as no line's total could."""
    sold = rows[rows["sale"] & (rows["quantity"] > 0) & (rows["price"] > 0)]
    return sold.groupby(["product", "price"])["quantity"].nunique().max() > 1


def find_totals(rows: pd.DataFrame, cells: pd.DataFrame, unit_prices: bool) -> pd.Series:
    """Whether each row adds up others. `total` marks those called so, and `sale` the complete."""
    rows, before = rows.assign(adds_up=False), None
    while before != (before := rows["sale"].sum()):  # subtotals first, then the sums of those
        for per_item, direction in [(True, 1), (False, 1), (True, -1), (False, -1)]:
            sums, share = _sums(rows[::direction], per_item)
            sums = sums[~sums["adds_up"]]
            names, several = sums["product"], sums["size"] > 1
            hinted = names.str.contains(_HINT) & ~sums["total"]
            # To repeat one row is no evidence. Totals cover a table, and a coincidence a few rows.
            telling = sums[~sums["total"] & (several | (sums["quantity"] > 1) & per_item)]
            evidence = SURE if hinted.any() else _evidence(telling) - (not per_item)
            sure = sums["total"] | several & (hinted | (names == ""))
            sure |= share == 1 and evidence >= SURE
            refuse(~sure & sums["sale"] & (share >= 0.5 and evidence >= SUSPECT), names, _ASK)
            if not per_item and (sure & several).any() and not (unit_prices or _steady(rows)):
                refuse(sure & several, sums["price"], _AS_THEY_STAND)
            rows.loc[sums.index[sure], ["sale", "adds_up"]] = False, True

    # Where the money does not agree, as when it includes tax, the quantity still tells.
    sold = rows["quantity"].where(rows["sale"], 0)
    right = [0, sold.sum(), *sold.groupby((~rows["sale"]).cumsum()).sum()]
    wrong = rows["total"] & ~rows["adds_up"] & ~rows["quantity"].fillna(0).isin(right)
    problem = f"is not the sales' total, which is {sold.sum():.15g}. Correct the row or remove it."
    refuse(wrong, rows["quantity"], problem)
    sales = rows.loc[rows["sale"], ["product", "quantity", "price"]]
    sums = sales[2:][(2 * sales["quantity"] == sales["quantity"].cumsum())[2:]]
    closing = sums.index.isin(sales.index[3:][-1:]) & (sums["price"] > sales["price"][:-1].max())
    hints = cells.loc[sums.index].map(lambda cell: bool(re.search(_HINT, str(cell))))
    refuse(closing | hints.any(axis=1), sums["product"], _ASK)
    return rows["adds_up"]
