"""The cells of a CSV file or an Excel workbook, as text, under the row most like a header."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain, compress, islice, takewhile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from utils.settings import CourseError
from utils.tools.amounts import CURRENCY
from utils.tools.files import decode, read_bytes
from utils.tools.sales import MAX_ROWS

MAX_FILE_BYTES = 20_000_000
MAX_UNZIPPED_BYTES = 100_000_000
MAX_COLUMNS = 200  # one stray cell can make every row 16,384 wide
MAX_HEADER_ROW = 51
_TOO_LONG = (
    f"The file is over the limit of {MAX_ROWS:,} rows or {MAX_COLUMNS} columns. Split it up."
)

Row = Sequence[str]


def read_table(
    path: Path, rank: Callable[[Row], tuple[int, int]], sheet: str | None, encoding: str | None
) -> tuple[list[Row], pd.DataFrame, str]:
    """The rows down to the header, the filled rows under it by number, and the separator."""
    content = read_bytes(path, MAX_FILE_BYTES)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise CourseError(f"{path.name} is .xls or has a password. Save it as plain .xlsx or CSV.")
    book, top, rows = content.startswith(b"PK\x03\x04"), list[Row](), list[Row]()
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles that openpyxl lacks
            ways = (
                _sheets(content, sheet) if book else _splits(decode(content, path.name, encoding))
            )
            tops = {way: list(islice(ways[way](), MAX_HEADER_ROW)) or [()] for way in ways}
            tops = {way: _down_to_header(tops[way], rank) for way in ways}
            ranks = {way: rank(tops[way][-1]) for way in ways}
            if book and len(tables := [way for way in ways if ranks[way][0] < 2]) > 1:
                raise CourseError(f"{tables} may each hold sales. Choose: sheet={tables[0]!r}.")
            top = tops[way := min(ranks, key=ranks.__getitem__)]
            rows.extend(islice(ways[way](len(top)), 0 if any(ranks[way]) else 2**20))
    except CourseError:
        raise
    except csv.Error:
        row = len(top) + len(rows) + 1
        raise CourseError(f"Row {row} is not valid CSV. Look for a stray quotation mark.") from None
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise CourseError(f"{path.name} is damaged or is not CSV or .xlsx.") from error
    filled = list(map(any, rows))
    body: list[Any] = [top[-1], *compress(rows, filled)]
    widths = set(map(len, body))
    if len(body) - 1 > MAX_ROWS or (width := max(widths)) > MAX_COLUMNS:
        raise CourseError(_TOO_LONG)
    if len(widths) > 1:
        body = [row + (None,) * (width - len(row)) for row in body]
    cells = np.fromiter(chain.from_iterable(body), object).reshape(len(body), width)[1:]
    numbers = np.flatnonzero(np.fromiter(filled, bool)) + len(top) + 1
    return top, pd.DataFrame(cells, numbers, dtype=object, copy=False), "" if book else way


def _down_to_header(rows: list[Row], rank: Callable[[Row], tuple[int, int]]) -> list[Row]:
    ranks = list(takewhile(any, map(rank, rows)))  # nothing beats a row that lacks nothing
    return rows[: (len(ranks) if len(ranks) < len(rows) else ranks.index(min(ranks))) + 1]


def _splits(text: str) -> dict[str, Callable[..., Iterable[Row]]]:
    def split(mark: str, start: int = 0) -> Iterable[Row]:
        lines.seek(0)
        reader = partial(csv.reader, lines, delimiter=mark, skipinitialspace=True)
        list(islice(reader(), start))
        # Strict under the header, where a stray quotation mark would swallow the rows after it.
        return map(tuple, reader(strict=start > 0))

    lines = io.StringIO(text.rstrip("\x1a"), newline=None)
    declared = re.match(r'(?i)"?sep=(.)', text)
    return {mark: partial(split, mark) for mark in (declared[1] if declared else ",;\t|")}


def _sheets(content: bytes, sheet: str | None) -> dict[str, Callable[..., Iterable[Row]]]:
    import openpyxl  # slow to import, and most files are CSV

    def rows(page: Any, start: int = 0) -> Iterable[Row]:
        page.reset_dimensions()  # some programs write a wrong size, which would cut rows off
        return (tuple(map(_text, row[:MAX_COLUMNS])) for row in page.iter_rows(start + 1))

    archive = zipfile.ZipFile(io.BytesIO(content))
    if sum(part.file_size for part in archive.infolist()) > MAX_UNZIPPED_BYTES:
        raise CourseError("The workbook is too large once unzipped. Save the sheet as CSV.")
    # Counting the rows that end in a value takes a moment, and parsing them many seconds.
    sizes = (archive.read(part).count(b"</c></row>") for part in archive.namelist())
    if sheet is None and max(sizes) > MAX_ROWS + MAX_HEADER_ROW:
        raise CourseError(_TOO_LONG)
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    if sheet and sheet not in book.sheetnames:
        raise CourseError(f"The workbook has no sheet {sheet!r}. It has {book.sheetnames}.")
    pages = [book[sheet]] if sheet else [p for p in book.worksheets if p.sheet_state == "visible"]
    return {page.title: partial(rows, page) for page in pages}


def _text(cell: Any) -> str:
    """A number gets its format's currency, and a fourth decimal so that 1.125 has one reading."""
    if type(cell.value) not in (int, float):
        return "" if cell.value is None else unicodedata.normalize("NFC", str(cell.value))
    unit = re.search(f"%|{CURRENCY}", re.sub(r"\[\$|\\", "", cell.number_format))
    return re.sub(r"(\.\d{3})$", r"\g<1>0", f"{cell.value:.15g}") + (unit[0] if unit else "")
