"""Leave out a row that is certainly no sale, and ask about one that may not be."""

import re
from collections.abc import Mapping

import numpy as np
import pandas as pd

from utils.tools.amounts import refuse
from utils.tools.sales_columns import ADDED, heading, label

Treat = Mapping[int | str, str]
_TOTALS = "(?:grand|sub)?totals?|sum|총?합계|총계|소계|총합|총액|누계"
TOTAL = re.compile(rf"(?:{_TOTALS}|계|전체|전체합계|totalsales)(?:\(.*\))?|average|avg|평균")
_HINT = rf"(?i)(?<![a-z])(?:{_TOTALS}|overall|balance|due)(?![a-z])|\b계\b|^총"
_STEMS = "return refund cancel void failed declined chargeback credit total 반품 환불 취소 계"
UNDONE = (
    r"\b(?:returns?|returned|refund\w*|cancel\w*|void(?:ed)?|failed|declined|chargeback"
    r"|credit[ _](?:note|memo)|^credit$)\b|반품|환불|취소|^(?:(?:grand |sub)?total|[소합총]계)$"
)
REDUCED = (
    r"\bdiscount|\d ?%? off\b|\b(?:half price|no charge|free of charge|for free|complimentary)\b"
    r"|^(?:free|free sample|sample|gift)$|할인(?![점마])|증정|사은품|무상|^(?:무료|서비스|샘플)$"
)
NOTES = "note|comment|remark|memo|비고|메모|적요|특이"
# Such a word may be part of a product's name, as in Return of the King. There it must stand apart.
_APART = rf"(?:^|[-:(\[] ?)(?:{UNDONE}|discount|coupon|tax|vat|할인|쿠폰|부가세) ?(?:$|[-:)\]\d])"
_STATUS = "(order|payment|financial|transaction|sale|주문|결제|거래|판매|처리)?(status|상태)"
_DONE = (
    r"|ok|sold|sale|paid|done|closed|success\w*|complete\w*|confirmed|approved|shipped|delivered"
    r"|fulfilled|settled|(?:sales?)?(?:invoiced?|receipt)"
    r"|정상|판매|매출|승인|(?:결제|배송|판매|거래|구매|주문|발송)?(?:완료|확정)|배송중"
)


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


def ask_about_returns(sales: pd.DataFrame, others: list[pd.Series], treat: Treat) -> None:
    """A row that adds to the sum, though one of its cells says that it may not be a sale."""
    headed = [cells.name for cells in others if re.fullmatch(_STATUS, heading(cells.name))]
    for cells in [sales["product"], *others]:
        values, named = set(cells.tolist()), cells.name == "product"
        text = "\n".join(values).lower()
        if cells.name in headed or not (headed or named) and _holds_statuses(values):
            odd = [value for value in values if not re.fullmatch(_DONE, label(value))]
        elif re.fullmatch(r"(is)?paid\??|(결제|입금)여부", heading(cells.name)):
            odd = [v for v in values if re.search(f"^(no?|false|unpaid)$|^미|{UNDONE}", label(v))]
        elif named:
            pattern = re.compile(f"{_APART}|^{ADDED}$", re.IGNORECASE)
            odd = [value for value in values if pattern.search(value)]
        elif re.search(NOTES, heading(cells.name)):
            odd = [v for v in values if re.search(f"{UNDONE}|{REDUCED}", v.strip(), re.IGNORECASE)]
        elif any(stem in text for stem in _STEMS.split()):  # most need no closer look
            pattern = re.compile(UNDONE, re.IGNORECASE)
            odd = [value for value in values if pattern.search(value)]
        else:
            continue
        if odd:
            ask(cells.isin(odd) & (sales["quantity"] > 0), cells, "may be no sale.", treat, True)


def _holds_statuses(values: set[str]) -> bool:
    """Whatever its heading: it has few values, and one of them says sold or the like."""
    words = {*map(label, values)} - {"", "ok"} if len(values) < 10 else ()  # OK is also Oklahoma
    return any(re.fullmatch(_DONE, word) for word in words)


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
    hinted = few["product"].str.contains(_HINT).to_numpy()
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
        suspect |= (counted | repeats | closes | named) & (
            n != 1 or at == 0
        )  # a total may be on top
    sums = f"The sales come to {figures[1].sum():,.15g} items and {figures[2].sum():,.15g}."
    ask(~few["sale"] & ~adds_up, few["product"], f"is a total that does not add up. {sums}", treat)
    ask(few["sale"] & suspect, few["product"], "may be a sum or a share of other rows.", treat)


def _agrees(stated: np.ndarray, total: np.ndarray) -> np.ndarray:
    return np.isnan(stated) | (np.abs(stated - total) < 0.011)
