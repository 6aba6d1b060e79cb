"""The marks as tables for a terminal, and as a sheet for Excel."""

import csv
import re
import shutil
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from rich.cells import cell_len

from toolcourse.grade.gradebook import Row
from toolcourse.grade.marking import FAILED, Mark
from toolcourse.grade.plan import exercise_of, lesson_files
from toolcourse.grade.submissions import printable
from utils.columns import aligned

_SIGNS = {
    "passed": "ok",
    "wrong": "X",
    "error": "!",
    "not attempted": "-",
    "missing": ".",
    "not given": "n/a",
}
_LEGEND = "ok passed   X wrong   ! could not be run   - not attempted   . no notebook"
# Where Excel would start a formula. In many countries it splits fields at semicolons too.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])")
# What it would take for a number, a date or a time and rewrite, such as 007, 3-1 or 1e5.
_REWRITTEN = re.compile(r"(?![1-9]\d{0,10}$)\d[\d.,:/% -]*(e\+?\d+)?", re.IGNORECASE)


def class_report(rows: Sequence[Row]) -> str:
    # With a class, what each wrong answer was told would bury the rest.
    notes = [f"  {row.learner}: {note}" for row in rows for note in _notes(row, len(rows) == 1)]
    return _join(
        *_class_tables(rows),
        _legend(rows),
        _titled("Most failed", _most_failed(rows)),
        _titled("Notes", notes),
    )


def progress_report(row: Row) -> str:
    table = [
        [
            Path(lesson_files().get(lesson, lesson)).stem,
            *(f"{key} {_SIGNS[row.marks[key].status]}" for key in keys),
        ]
        for lesson, keys in groupby(row.marks, key=lambda key: key[:2])
    ]
    summary = f"You have passed {row.passed} of {row.out_of} exercises."
    for key in [
        key for key, mark in row.marks.items() if mark.status not in ("passed", "not given")
    ][:1]:
        summary += f" Next: {key}, {exercise_of(key).title}."
    notes = [f"  {note}" for note in _notes(row, with_feedback=True)]
    return _join(aligned(table), _legend([row]), _titled("Notes", notes), [summary])


def write_csv(rows: Sequence[Row], path: Path) -> None:
    # Without the byte order mark, Excel reads UTF-8 as the local code page.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        sheet = csv.writer(file)
        # Excel would turn a bare 01.1 into a number or a date.
        exercises = [f"ex {key}" for key in rows[0].marks]
        sheet.writerow(["learner", "passed", *exercises, "notes", "out of"])
        for row in rows:
            statuses = [mark.status for mark in row.marks.values()]
            notes = " | ".join(_notes(row, with_feedback=False))
            sheet.writerow(
                [_as_text(row.learner), row.passed, *statuses, _as_text(notes), row.out_of]
            )


def _legend(rows: Sequence[Row]) -> list[str]:
    lines = [_LEGEND]
    if any(mark.status == "not given" for row in rows for mark in row.marks.values()):
        lines.append("n/a their copy never had this exercise, so it is not counted")
    if any(m.status == "missing" and not row.owes for row in rows for m in row.marks.values()):
        lines.append(
            "Each total is out of the lessons that the learner handed in. To mark everyone on "
            "the same ones, name them: --lessons 00,01,04"
        )
    return lines


def _as_text(field: str) -> str:
    return f"'{field}" if _REWRITTEN.fullmatch(field) else _FORMULA.sub(r"\1'", field)


def _notes(row: Row, with_feedback: bool) -> list[str]:
    return row.notes + [
        f"{key}: {_shortened(mark)}"
        for key, mark in row.marks.items()
        if mark.message and (with_feedback or mark.status != "wrong")
    ]


def _shortened(mark: Mark, limit: int = 300) -> str:
    message = printable(mark.message[: limit + 1])
    return message if len(mark.message) <= limit else f"{message}..."


def _class_tables(rows: Sequence[Row]) -> list[list[str]]:
    """As many tables as it takes to fit the terminal's width."""
    ids = list(rows[0].marks)
    beside = max(len("learner"), *(cell_len(row.learner) for row in rows)) + len("  passed")
    across = max(4, (shutil.get_terminal_size().columns - beside - 1) // len("  01.1"))
    tables = []
    for start in range(0, max(len(ids), 1), across):
        keys = ids[start : start + across]
        body = [
            [
                row.learner,
                f"{row.passed}/{row.out_of}",
                *(_SIGNS[row.marks[k].status] for k in keys),
            ]
            for row in rows
        ]
        tables.append(aligned([["learner", "passed", *keys], *body]))
    return tables


def _most_failed(rows: Sequence[Row]) -> list[str]:
    def count(key: str, statuses: Sequence[str]) -> int:
        return sum(row.marks[key].status in statuses for row in rows)

    failures = Counter({key: count(key, FAILED) for key in rows[0].marks})
    return [
        f"  {key} {exercise_of(key).title}: {failed} of {len(rows)} failed, "
        f"{count(key, ['not attempted', 'missing'])} did not attempt it"
        for key, failed in failures.most_common(5)
        if failed
    ] or ["  No attempted exercise failed."]


def _titled(title: str, lines: list[str]) -> list[str]:
    return [title, *lines] if lines else []


def _join(*blocks: list[str]) -> str:
    return "\n\n".join("\n".join(block) for block in blocks if block)
