"""The cells of a CSV file or an Excel workbook, under the row that is most like a header."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from utils.settings import CourseError
from utils.tools.amounts import Number
from utils.tools.files import decode, read_bytes
from utils.tools.sales import MAX_ROWS

MAX_FILE_BYTES = 20_000_000
MAX_UNZIPPED_BYTES = 100_000_000
MAX_COLUMNS = 200  # one stray cell can make every row 16,384 wide
MAX_HEADER_ROW = 51
_TOO_LONG = f"The file is over the limit of {MAX_ROWS:,} rows. Split it up."

Row = Sequence[str | Number]
Rank = Callable[[Row], tuple[int, int]]  # of a row as a header: (0, 0) if it is whole, else higher


class Table(NamedTuple):
    top: list[Row]  # the titles, and last the header
    cells: pd.DataFrame  # the rows under it, by their numbers in a spreadsheet
    delimiter: str | None = None
    ragged: bool = False  # whether rows long enough to be sales differ in length
    other_sheets: Sequence[str] = ()


def read_table(path: Path, rank: Rank, sheet: str | None, encoding: str | None) -> Table:
    content = read_bytes(path, MAX_FILE_BYTES)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise CourseError(f"{path.name} is .xls or has a password. Save it as plain .xlsx or CSV.")
    try:
        if content.startswith(b"PK\x03\x04"):
            with warnings.catch_warnings(action="ignore"):  # about styles that openpyxl lacks
                table = _from_workbook(content, rank, sheet)
        else:
            table = _from_text(decode(content, path.name, encoding), rank)
    except CourseError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise CourseError(f"{path.name} is damaged or is not CSV or .xlsx.") from error
    empty = cells = table.cells.set_axis(table.cells.index + len(table.top) + 1)
    for n in cells:
        empty = empty[empty[n].to_numpy() == ""]
    if len(cells := cells.drop(empty.index)) > MAX_ROWS:
        raise CourseError(_TOO_LONG)
    return table._replace(cells=cells)


def _top(rows: Iterable[Row], rank: Rank) -> list[Row]:
    top = [row[:MAX_COLUMNS] for row in islice(rows, MAX_HEADER_ROW)] or [[]]
    header = next((row for row in top if not any(rank(row))), None) or min(top, key=rank)
    return top[: top.index(header) + 1]


def _from_text(text: str, rank: Rank) -> Table:
    def split(delimiter: str, start: int = 0, strict: bool = False) -> Iterator[Row]:
        lines.seek(start)
        return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)

    lines = io.StringIO(text.replace("\0", "").rstrip("\x1a\r\n"), newline=None)
    declared = re.match(r'(?i)"?sep=(.)', text)
    tops = {mark: _top(split(mark), rank) for mark in (declared[1] if declared else ",;\t|")}
    top = tops[mark := min(tops, key=lambda mark: rank(tops[mark][-1]))]
    list(islice(split(mark), len(top)))  # to where the header ends
    start, widths = lines.tell(), [len(top[-1])]
    if any(rank(top[-1])):
        return Table(top, pd.DataFrame())
    try:  # first, since pandas would let a stray quotation mark swallow the rows after it
        widths += map(len, split(mark, start, strict=True))
    except csv.Error:
        row = len(top) + len(widths)
        raise CourseError(f"Row {row} is not valid CSV. Look for a stray quotation mark.") from None
    columns = range(min(max(widths), MAX_COLUMNS))
    if len(widths) * len(columns) > MAX_FILE_BYTES:
        raise CourseError(_TOO_LONG)
    lines.seek(start)
    body = io.StringIO(mark.join(map(str, columns)) + "\n" + lines.read())
    options = {"skip_blank_lines": False, "skipinitialspace": True, "na_filter": False}
    cells = pd.read_csv(body, sep=mark, usecols=columns, index_col=False, dtype=object, **options)
    return Table(top, cells.set_axis(columns, axis=1), mark, len(set(widths) - {0, 1, 2}) > 1)


def _from_workbook(content: bytes, rank: Rank, sheet: str | None) -> Table:
    import openpyxl  # slow to import, and most files are CSV

    archive = zipfile.ZipFile(io.BytesIO(content))
    if sum(part.file_size for part in archive.infolist()) > MAX_UNZIPPED_BYTES:
        raise CourseError("The workbook is too large once unzipped. Save the sheet as CSV.")
    # Counting the rows that end in a value takes a moment, and parsing them many seconds.
    sizes = (archive.read(part).count(b"</c></row>") for part in archive.namelist())
    if sheet is None and max(sizes) > MAX_ROWS + MAX_HEADER_ROW:
        raise CourseError(_TOO_LONG)
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    tops = {p.title: _top(_rows(p), rank) for p in book.worksheets if sheet in (None, p.title)}
    if not tops:
        raise CourseError(f"The workbook has no sheet {sheet!r}. It has {book.sheetnames}.")
    ranks = {n: rank(tops[n][-1]) for n in tops if sheet or book[n].sheet_state == "visible"}
    if len(whole := [name for name in ranks if not any(ranks[name])]) > 1:
        raise CourseError(f"Each of {whole} has a table. Choose one, as in sheet={whole[0]!r}.")
    top = tops.pop(name := min(ranks, key=ranks.__getitem__))
    width, rows = len(top[-1]), islice(_rows(book[name]), len(top), 2**20 if whole else 0)
    cells = pd.DataFrame(
        [[*row, *[""] * width][:width] for row in rows], None, range(width), object
    )
    return Table(top, cells, other_sheets=[name for name in tops if any(tops[name][-1])])


def _rows(page: Any) -> Iterator[Row]:
    def read(cell: Any) -> str | Number:
        if type(cell.value) in (int, float):
            return Number(cell.value, cell.number_format)
        return "" if cell.value is None else unicodedata.normalize("NFC", str(cell.value))

    page.reset_dimensions()  # some programs write a wrong size, which would cut rows off
    return (list(map(read, row[:MAX_COLUMNS])) for row in page.iter_rows())
