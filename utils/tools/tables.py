"""The rows of a CSV file or an Excel workbook, from the header row down."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from utils.settings import CourseError
from utils.tools.files import decode, read_bytes

MAX_FILE_BYTES = 20_000_000
MAX_UNZIPPED_BYTES = 100_000_000
MAX_COLUMNS = 200  # of a workbook, where one stray cell can make every row 16,384 wide
MAX_TITLE_ROWS = 50

Row = tuple[int, Sequence[Any]]  # its number, as the file's owner sees it, and its cells
HeaderTest = Callable[[Sequence[Any]], bool]


@dataclass(frozen=True)
class Table:
    titles: list[Row]
    header: Row
    rows: list[Row]
    delimiter: str | None  # None in a workbook


def read_table(path: Path, is_header: HeaderTest, max_rows: int, sheet: str | None) -> Table | None:
    """The table under the first row that passes `is_header`, or None if no row does."""
    content = read_bytes(path, MAX_FILE_BYTES)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise CourseError(f"{path.name} is .xls or has a password. Save it as plain .xlsx or CSV.")
    if content.startswith(b"PK\x03\x04"):
        return _from_workbook(content, path.name, is_header, max_rows, sheet)
    text = decode(content, path.name)
    declared = re.match(r'"?sep=(.)', text, re.IGNORECASE)
    for delimiter in declared[1] if declared else ",;\t|":
        if table := _find(_csv_rows(text, delimiter), is_header, max_rows, delimiter):
            return table
    return None


def _find(
    rows: Iterator[Row], is_header: HeaderTest, max_rows: int, delimiter: str | None
) -> Table | None:
    titles: list[Row] = []
    for row in islice(rows, MAX_TITLE_ROWS + 1):
        if is_header(row[1]):
            return Table(titles, row, _filled(rows, max_rows), delimiter)
        titles.append(row)
    return None


def _filled(rows: Iterable[Row], max_rows: int) -> list[Row]:
    kept = []
    for number, cells in rows:
        if isinstance(cells, _Unreadable):
            raise CourseError(f"Row {number} is not valid CSV. Look for a stray quotation mark.")
        if any(str(cell).strip() for cell in cells):
            kept.append((number, cells))
        # Excel has 1,048,576 rows, and may save them all though they are empty.
        if len(kept) > max_rows or number > 2**20 + max_rows:
            raise CourseError(f"The file is over the limit of {max_rows:,} rows. Split it up.")
    return kept


class _Unreadable(tuple):
    """A row with broken quoting. Above the header it may only mean a wrong delimiter."""


def _csv_rows(text: str, delimiter: str) -> Iterator[Row]:
    lines = io.StringIO(text.rstrip("\x1a"), newline="")
    # Strict, or an unclosed quotation mark would swallow the rows after it.
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        number = reader.line_num + 1
        try:
            yield number, next(reader)
        except StopIteration:
            return
        except csv.Error:
            yield number, _Unreadable()


def _from_workbook(
    content: bytes, name: str, is_header: HeaderTest, max_rows: int, sheet: str | None
) -> Table | None:
    import openpyxl  # slow to import, and most files are CSV

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNZIPPED_BYTES:
                raise CourseError(f"{name} is too large once unzipped. Save the sheet as CSV.")
        with (
            warnings.catch_warnings(action="ignore"),  # about styles, which are not read
            closing(openpyxl.load_workbook(io.BytesIO(content), True, data_only=True)) as book,
        ):
            if sheet is not None and sheet not in book.sheetnames:
                raise CourseError(f"{name} has no sheet {sheet!r}. It has {book.sheetnames}.")
            tables = {
                page.title: table
                for page in book.worksheets
                if page.title == sheet or (sheet is None and page.sheet_state == "visible")
                if (table := _find(_sheet_rows(page), is_header, max_rows, None))
            }
    except CourseError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise CourseError(
            f"{name} is damaged or is not .xlsx. Save it again, or as CSV."
        ) from error
    if len(tables) > 1:
        raise CourseError(
            f"{name} has a table on each of {list(tables)}. Choose one, "
            f"as in sheet={next(iter(tables))!r}."
        )
    return next(iter(tables.values()), None)


def _sheet_rows(page: Any) -> Iterator[Row]:
    page.reset_dimensions()  # some programs write a wrong size, which would cut rows off
    for number, cells in enumerate(page.iter_rows(values_only=True), start=1):
        yield number, ["" if cell is None else cell for cell in cells[:MAX_COLUMNS]]
