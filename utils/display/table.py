"""A list of dicts as a table."""

from collections.abc import Mapping, Sequence
from numbers import Number
from typing import Any

from rich.cells import cell_len

from utils.columns import aligned
from utils.display.layout import RULE, View, as_json, cell, html_table, view
from utils.messages import tr

MAX_ROWS = 100
Rows = Sequence[Mapping[Any, Any]]


def table_view(rows: Rows) -> View:
    plain, html = table_forms(rows[:MAX_ROWS])
    if len(rows) <= MAX_ROWS:
        return view(plain, html)
    note = tr("The first {shown} of {total:,} rows.", shown=MAX_ROWS, total=len(rows))
    return view(f"{plain}\n{note}", html, f"<p>{note}</p>")


def table_forms(rows: Rows) -> tuple[str, str]:
    """The table as text and as HTML. Columns of numbers are aligned on the right."""
    keys = list(dict.fromkeys(key for row in rows for key in row))
    grid = [[str(key) for key in keys], *([_text(row.get(key)) for key in keys] for row in rows)]
    right = [all(_is_number_or_blank(row.get(key)) for row in rows) for key in keys]
    html = [
        [
            cell("td" if number else "th", text, RULE, *["text-align:right"] * on_right)
            for text, on_right in zip(line, right, strict=True)
        ]
        for number, line in enumerate(grid)
    ]
    return _plain(grid, right), html_table(html)


def _plain(grid: list[list[str]], right: list[bool]) -> str:
    grid = [[" ".join(text.splitlines()) for text in line] for line in grid]
    grid.insert(1, ["-" * max(map(cell_len, column)) for column in zip(*grid, strict=True)])
    on_right = [column for column, is_number in enumerate(right) if is_number]
    return "\n".join(aligned(grid, on_right))


def _text(value: Any) -> str:
    if value is None:
        return ""
    return as_json(value) if isinstance(value, dict | list) else str(value)


def _is_number_or_blank(value: Any) -> bool:
    return value is None or (isinstance(value, Number) and not isinstance(value, bool))
