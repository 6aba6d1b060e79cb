"""The marks as one page to project or print: who is stuck, and on what."""

import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby
from pathlib import Path

from toolcourse.grade.gradebook import Row
from toolcourse.grade.marking import FAILED, Mark
from toolcourse.grade.plan import exercise_of
from utils.atomic import write_whole

_ACROSS = 15  # exercises that fit the width of a sheet of paper
_KINDS_SHOWN = 3
_SIGNS = {
    "passed": ("✓", "passed"),
    "wrong": ("✗", "wrong"),
    "error": ("!", "could not be run"),
    "not attempted": ("-", "not attempted"),
    "missing": ("·", "no notebook"),
    "not given": ("n/a", "not in their copy"),
}
# The values in a message, which differ between learners who were told the same thing.
_VALUES = re.compile(r"""(?<!\w)'.*?'|".*?"|\[.*\]|\{.*\}|-?\d[\d,.]*""")
# Folded away, since the page may be projected, and a note may say that somebody copied.
_NOTES = '<details id="notes"><summary>Notes for the instructor</summary><ul>'
_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Class progress</title>
<style>
body { font: 18px/1.4 system-ui, sans-serif; color: #111; background: #fff; margin: 1em 1.5em; }
main { display: flex; flex-wrap: wrap; gap: 0 2.5em; align-items: start; }
main > section { max-width: 100%; }
#stuck { flex: 1 1 24em; min-width: 0; }
#notes { flex-basis: 100%; margin-top: 1em; }
h1 { font-size: 1.5em; margin: 0; }
h2 { font-size: 1.2em; margin: 1em 0 .4em; }
h3 { font-size: 1em; margin: .9em 0 .2em; }
h2, h3 { break-after: avoid; }
p, ul { margin: .2em 0; }
ul { padding-left: 1.2em; }
li, p, samp { overflow-wrap: anywhere; }
small, .who { color: #444; font-size: .9em; font-weight: normal; }
.grid { overflow-x: auto; margin-bottom: .8em; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { border: 1px solid #bbb; padding: .1em .35em; text-align: center; }
tr > :first-child { text-align: left; min-width: 6em; max-width: 14em; overflow-wrap: anywhere; }
tbody th { font-weight: normal; }
tr, .told { break-inside: avoid; }
.told { border-left: 3px solid #b3261e; padding-left: .6em; margin: .4em 0; }
.told samp { white-space: pre-wrap; font-family: inherit; }
.passed { background: #d7f0dc; }
.wrong, .error { background: #b3261e; color: #fff; font-weight: bold; }
.error { background: #ffd666; color: #111; }
.passed, .wrong, .error { print-color-adjust: exact; }
.key span { display: inline-block; min-width: 1.4em; text-align: center; border: 1px solid #bbb; }
@page { margin: 12mm; }
@media print {
  body { font-size: 9pt; margin: 0; }
  main { display: block; }
  .grid { overflow: visible; }
  th, td { padding: 0 .2em; }
  tfoot { display: table-row-group; }
}
</style>
"""


def write_page(rows: Sequence[Row], path: Path) -> None:
    begun = [key for key in rows[0].marks if any(row.marks[key].was_tried for row in rows)]
    lessons = sorted({key[:2] for key in rows[0].marks})
    shown = sorted({key[:2] for key in begun}) or lessons
    waiting = ", ".join(lesson for lesson in lessons if lesson not in shown)
    key = " &ensp;".join(
        f'<span class="{status}">{sign}</span>&nbsp;{meaning}'
        for status, (sign, meaning) in _SIGNS.items()
        if any(mark.status == status for row in rows for mark in row.marks.values())
    )
    notes = [f"<li>{_name(row)}: {escape(note)}" for row in rows for note in row.notes]
    parts = [
        _HEAD,
        f"<h1>Class progress <small>{time.strftime('%Y-%m-%d %H:%M')}</small></h1>",
        f'<p class="key"><small>{key}</small></p>',
        "<main><section><h2>Learners</h2>",
        *(_table(rows, keys) for keys in _columns([k for k in rows[0].marks if k[:2] in shown])),
        f'<p style="max-width: 24em">Not begun by anyone: {waiting}.</p>' if waiting else "",
        '</section><section id="stuck"><h2>Who is stuck, and on what</h2>',
        *(list(_stuck(rows)) or ["<p>No attempted exercise failed.</p>"]),
        "</section>",
        *([_NOTES, *notes, "</ul></details>"] if notes else []),
        "</main></html>\n",
    ]
    write_whole(path, "\n".join(parts).encode(errors="replace"))


def _columns(keys: list[str]) -> list[list[str]]:
    """The exercises of each table. A lesson is not split between two."""
    tables: list[list[str]] = [[]]
    for _, group in groupby(keys, key=lambda key: key[:2]):
        lesson = list(group)
        if tables[-1] and len(tables[-1]) + len(lesson) > _ACROSS:
            tables.append([])
        tables[-1] += lesson
    return tables


def _table(rows: Sequence[Row], keys: list[str]) -> str:
    head = "".join(f'<th scope="col">{escape(text)}' for text in ("Learner", "Passed", *keys))
    body = "\n".join(
        f'<tr><th scope="row">{_name(row)}<td>{row.passed}/{row.out_of}'
        + "".join(_cell(row.marks[key]) for key in keys)
        for row in rows
    )
    foot = "".join(f"<td>{sum(r.marks[key].status == 'passed' for r in rows)}" for key in keys)
    return (
        f'<div class="grid"><table><thead><tr>{head}<tbody>{body}'
        f'<tfoot><tr><th scope="row" colspan="2">Passed, of {len(rows)}{foot}</table></div>'
    )


def _cell(mark: Mark) -> str:
    sign, meaning = _SIGNS[mark.status]
    title = escape(_cut(mark.message) or meaning)
    return f'<td class="{mark.status}" title="{title}" aria-label="{meaning}">{sign}'


def _stuck(rows: Sequence[Row]) -> Iterator[str]:
    """Each failed exercise, the most failed first, with what its learners were told."""
    failed = {
        key: [row for row in rows if row.marks[key].status in FAILED] for key in rows[0].marks
    }
    for key in sorted(filter(failed.get, failed), key=lambda key: -len(failed[key])):
        title = escape(f"{key} {exercise_of(key).title}")
        yield f"<h3>{title} <small>{len(failed[key])} of {len(rows)} stuck</small></h3>"
        kinds = defaultdict(list)
        for row in failed[key]:
            kinds[_VALUES.sub("", _cut(row.marks[key].message).partition("\n")[0])].append(row)
        groups = sorted(kinds.values(), key=len, reverse=True)
        for group in groups[:_KINDS_SHOWN]:
            told = Counter(_cut(row.marks[key].message) for row in group)
            text = told.most_common(1)[0][0] or "Their notebook could not be read."
            like = ", some with other values" if len(told) > 1 else ""
            yield (
                f'<div class="told"><samp>{escape(text)}</samp>'
                f'<p class="who">{len(group)} told this{like}: {_names(group)}</p></div>'
            )
        if others := [row for group in groups[_KINDS_SHOWN:] for row in group]:
            yield f'<p class="who">Told something else: {_names(others)}</p>'


def _cut(message: str, limit: int = 400) -> str:
    text = "\n".join(message[:limit].splitlines()[:6])
    return text if text == message.rstrip("\n") else f"{text}..."


def _names(rows: Sequence[Row]) -> str:
    return ", ".join(map(_name, rows))


def _name(row: Row) -> str:
    return f"<bdi>{escape(row.learner)}</bdi>"
