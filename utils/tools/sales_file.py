"""Read a sales file as people save it, or say which row is wrong. It never guesses at a total."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from decimal import localcontext
from pathlib import Path
from typing import Any, Literal, NamedTuple

from utils.settings import CourseError
from utils.tools.amounts import Amount, Notation, currency_in, parse_amount
from utils.tools.keywords import is_korean
from utils.tools.sales import MAX_NAME_LENGTH, MAX_ROWS, MAX_VALUE, plain_number
from utils.tools.sales_columns import find_columns, is_header, label
from utils.tools.sales_totals import Line, says_total, without_totals
from utils.tools.tables import Table, read_table

_INVISIBLE = re.compile("[\0\u200b\ufeff]")
_SCALED = re.compile(r"단위.{0,4}[천만억]|[(\[][천백]?[천만억]원|in(?:thousands|millions)")


class _Cells(NamedTuple):
    row: int
    product: str
    quantity: Amount | None
    price: Amount | None
    says_total: bool
    cells: Sequence[Any]


def read_sales(
    path: str | Path, *, decimal: Literal[".", ","] | None = None, sheet: str | None = None
) -> list[dict[str, Any]]:
    """A CSV or .xlsx file as a list of {"product", "quantity", "price"}, without its totals rows.

    `price` is for one item, and a return has a negative quantity. `decimal` settles whether 1.500
    is one and a half, and `sheet` chooses among several; the error says when either is needed.
    The limits are 20 MB and 200,000 rows.
    """
    if decimal not in (None, ".", ","):
        raise CourseError(f'decimal is "." or ",", not {decimal!r}.')
    source = Path(path).expanduser()
    table = read_table(source, is_header, MAX_ROWS, sheet)
    if table is None:
        raise CourseError(
            f"{source.name} has no header row that I know. Near the top it needs columns called "
            "product, quantity and price (or 상품, 수량 and 가격), where price is for one item."
        )
    columns = find_columns(table.header[1], table.header[0])
    _refuse_scaled_prices(table)
    _refuse_split_numbers(table, columns)
    rows = list(_cells(table, columns))
    amounts = [a for row in rows for a in (row.quantity, row.price) if a is not None]
    heading = str(table.header[1][columns[2]])
    currency = _one_currency(table, amounts) or currency_in(heading)
    in_won = currency == "KRW" or (currency is None and is_korean(heading))
    # Where decimals follow a comma, spreadsheets put semicolons between the columns.
    commas_group = in_won or table.delimiter == ","
    notation = Notation(decimal, True) if decimal else Notation.of(amounts, commas_group)
    with localcontext(prec=100):
        return [_sale(line) for line in without_totals([_line(row, notation) for row in rows])]


def _cells(table: Table, columns: list[int]) -> Iterator[_Cells]:
    headings = [label(table.header[1][position]) for position in columns]
    for number, cells in table.rows:
        name, *numbers = (cells[n] if n < len(cells) else "" for n in columns)
        product = " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", str(name))).split())
        if label(product) == headings[0] and list(map(label, numbers)) == headings[1:]:
            continue  # the header again, where two exports were joined
        if label(product) in ("average", "avg", "mean", "평균"):
            continue
        total = says_total(product) if product else any(map(says_total, cells))
        quantity, price = (
            None
            if not str(cell).strip() or (total and not re.search(r"\d", str(cell)))
            else parse_amount(cell, number, column)
            for cell, column in zip(numbers, ("quantity", "price"), strict=True)
        )
        if quantity or price or not _is_remark(product, cells):
            yield _Cells(number, product, quantity, price, total, cells)


def _is_remark(product: str, cells: Sequence[Any]) -> bool:
    """For a row with no numbers. A bare product name is no remark: its figures are missing."""
    if product:
        return product.startswith(("#", "※", "*")) or ": " in product
    return sum(bool(str(cell).strip()) for cell in cells) == 1 and not re.search(
        r"[,;\t]\s*\d+\s*[,;\t]", "".join(map(str, cells))
    )


def _line(cells: _Cells, notation: Notation) -> Line:
    quantity, price = (notation.value(a) if a else None for a in (cells.quantity, cells.price))
    return Line(cells.row, cells.product, quantity, price, cells.says_total, cells.cells)


def _sale(line: Line) -> dict[str, Any]:
    assert line.quantity is not None and line.price is not None
    price = plain_number(line.price) if abs(line.price) < MAX_VALUE else ""
    if len(line.product) > MAX_NAME_LENGTH:
        problem = f"the product's name is over {MAX_NAME_LENGTH} characters. Shorten it."
    elif isinstance(price, str) or abs(line.quantity) >= MAX_VALUE:
        problem = "a number has more than 15 digits. Check that it is in the right column."
    elif line.quantity % 1:
        problem = f"the quantity {line.quantity} is not a whole number. Count whole items."
    elif price < 0:
        problem = f"the price {price} is negative. For a return, make only the quantity negative."
    else:
        return {"product": line.product, "quantity": int(line.quantity), "price": price}
    raise CourseError(f"Row {line.row}: {problem}")


def _refuse_scaled_prices(table: Table) -> None:
    for number, cells in table.titles:
        if _SCALED.search(label("".join(map(str, cells)))):
            raise CourseError(
                f"Row {number} says that the figures are in thousands or more. "
                "Write the prices in full, and remove that note."
            )


def _refuse_split_numbers(table: Table, columns: list[int]) -> None:
    """Without quotation marks round it, 35,000 in a CSV file is the two cells 35 and 000."""
    if table.delimiter is None:
        return
    header = table.header[1]
    width = max(n for n, heading in enumerate(header) if heading.strip()) + 1
    ragged = any(len(cells) != len(header) for _, cells in table.rows)
    tail = re.compile(r"\d{3}원?" if ragged else "000원?")
    for number, cells in table.rows:
        split = table.delimiter == "," and any(
            n + 1 < len(cells)
            and (n + 1 not in columns or len(cells) > len(header))
            and tail.fullmatch(cells[n + 1])
            and re.fullmatch(r"\D*\d{1,3}", cells[n])
            for n in columns[1:]
        )
        if split or any(cell.strip() for cell in cells[width:]):
            raise CourseError(
                f"Row {number} has more cells than the header has room for. If a value "
                f'contains {table.delimiter!r}, put it in quotation marks, as in "1,500,000".'
            )


def _one_currency(table: Table, amounts: list[Amount]) -> str | None:
    named = [(amount.row, amount.currency) for amount in amounts if amount.currency]
    for position, heading in enumerate(table.header[1]):
        if label(heading) in ("currency", "통화"):
            column = ((row, str(cells[position])) for row, cells in table.rows if cells[position:])
            named += [
                (row, currency_in(text) or text.strip().upper())
                for row, text in column
                if label(text) not in ("", label(heading))
            ]
    for row, currency in named:
        if currency != named[0][1]:
            raise CourseError(
                f"Row {row} is in {currency}, but row {named[0][0]} is in {named[0][1]}. "
                "Convert the prices to one currency."
            )
    return named[0][1] if named else None
