"""Take totals rows out of a sales table, so that nothing is counted twice."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from utils.settings import CourseError
from utils.tools.sales_columns import label

_WORDS = "(?:grand|sub)?totals?|sum|총?합계|총계|소계|총합|총액|누계|요약"
_ONLY = re.compile(rf"(?:{_WORDS}|계|전체|전체합계|totalsales)(?:\(.*\))?")
_AMONG = re.compile(rf"(?<![a-z])(?:{_WORDS})(?![a-z])|^총 ?(?:매출|판매|수량)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Line:
    row: int
    product: str
    quantity: Decimal | None
    price: Decimal | None
    says_total: bool
    cells: Sequence[object]


@dataclass
class _Sum:
    rows: int = 0
    quantity: Decimal = Decimal(0)
    prices: Decimal = Decimal(0)
    revenue: Decimal = Decimal(0)

    def add(self, quantity: Decimal, price: Decimal) -> None:
        self.rows += 1
        self.quantity += quantity
        self.prices += price
        self.revenue += quantity * price

    def is_in(self, line: Line) -> bool:
        return (
            self.rows > 0
            and (line.quantity is not None or line.price is not None)
            and line.quantity in (None, self.quantity)
            and line.price in (None, self.prices, self.revenue)
        )


def says_total(cell: object) -> bool:
    return _ONLY.fullmatch(label(cell)) is not None


def _mentions_total(line: Line) -> bool:
    """Not enough by itself: a shop may sell Total Security."""
    return bool(_AMONG.search(line.product)) or any(map(says_total, line.cells))


def without_totals(lines: list[Line]) -> list[Line]:
    """The lines that are sales. A totals row must agree with them, or a row may have been lost."""
    sales, totals = [], []
    whole, section = _Sum(), _Sum()
    for line in lines:
        adds_up = whole.is_in(line) or section.is_in(line)
        if line.says_total or (adds_up and (not line.product or _mentions_total(line))):
            if line.quantity not in (None, section.quantity, whole.quantity):
                totals.append(line)  # it may stand above the rows that it sums
            section = _Sum()
        elif not line.product or line.quantity is None or line.price is None:
            empty = "quantity" if line.quantity is None else "price"
            raise CourseError(
                f"Row {line.row}: the {empty if line.product else 'product'} is empty. "
                "Fill it in, or remove the row if it is not a sale."
            )
        elif (whole.rows > 2 and line is lines[-1] and whole.is_in(line)) or (
            any(part.rows > 1 and line.quantity == part.quantity for part in (whole, section))
            and _mentions_total(line)
        ):
            raise CourseError(
                f"Row {line.row}: {line.product!r} looks like a sum of the rows above it. "
                "If it is a total, call it Total. If it is a sale, move it to the top."
            )
        else:
            sales.append(line)
            whole.add(line.quantity, line.price)
            section.add(line.quantity, line.price)
    for line in totals:
        if line.quantity != whole.quantity:
            raise CourseError(
                f"Row {line.row} gives a total quantity of {line.quantity}, but the sales add up "
                f"to {whole.quantity}. Correct that row or remove it."
            )
    return sales
