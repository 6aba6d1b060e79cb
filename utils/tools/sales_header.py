"""Find a sales table's header, and its three columns."""

import re
from collections.abc import Mapping
from itertools import product

import pandas as pd

from utils.settings import CourseError
from utils.tools import sales_words as words
from utils.tools.amounts import readings
from utils.tools.sales_words import NAMES, heading, label
from utils.tools.tables import Row


def _candidates(cells: Row, given: Mapping[str, str], sure: bool) -> list[list[int]]:
    found = {f: [n for n, c in enumerate(cells) if label(c) == label(given[f])] for f in given}
    free = {n: heading(cell) for n, cell in enumerate(cells) if cell and [n] not in found.values()}
    for field, names in NAMES.items():
        # A note in brackets may scale a figure, unless it only repeats the name, as in Qty (수량).
        patterns = [rf"({name})(\(({'|'.join(names)})\))?" for name in names]
        patterns += [] if sure or field not in words.LIKELY else [words.LIKELY[field]]
        matches = ([n for n, text in free.items() if re.fullmatch(p, text)] for p in patterns)
        found.setdefault(field, next(filter(None, matches), []))
    return [found[field] for field in NAMES]


def rank(cells: Row, given: Mapping[str, str]) -> tuple[int, int]:
    """Lower for a likelier header: by the fields that it lacks, and if any, by its filled cells."""
    filled = sum(map(bool, cells))
    lacks = _candidates(cells, given, sure=False).count([]) if filled > 1 else len(NAMES)
    return lacks, -filled if lacks else 0


def find_columns(header: Row, given: Mapping[str, str], rows: pd.DataFrame) -> list[int]:
    """The positions of the product, the quantity and the price. `rows` are the first few."""
    found = _candidates(header, given, sure=True)
    if not all(found[1:]):
        found[1:] = _borne_out(header, given, rows) or found[1:]
    unsure = [f for f, at in zip(NAMES, found, strict=True) if len(at) != 1 or found.count(at) > 1]
    if unsure:
        raise CourseError(
            f"I cannot tell which column is the {' or the '.join(unsure)}. The file's headers are "
            f"{[str(cell)[:40] for cell in header if cell]}. Say which, with "
            f"columns={dict.fromkeys(unsure, '...')}. The price must be for one item, in whole "
            "units of money. If a column has each row's total, name it as 'total' instead."
        )
    return [at for (at,) in found]


def _borne_out(header: Row, given: Mapping[str, str], rows: pd.DataFrame) -> list[list[int]]:
    """A quantity and a price with looser names, whose product is the file's own line total."""
    _, quantities, prices = _candidates(header, given, sure=False)
    totals = [n for n, c in enumerate(header) if not re.search(rf"\(|{words.NO_TOTAL}", heading(c))]
    rows = rows.loc[[not any(re.fullmatch(words.TOTAL, label(c)) for c in r) for r in rows.values]]
    figures = {n: readings(rows[n]) for n in {*quantities, *prices, *totals}}
    for q, p, total, mark in product(quantities, prices, totals, ".,"):
        gaps = (figures[q][mark] * figures[p][mark] - figures[total][mark]).abs().dropna()
        if len({q, p, total}) == 3 and 2 * len(gaps) >= len(rows) > 0 and gaps.max() < 0.011:
            return [[q], [p]]
    return []
