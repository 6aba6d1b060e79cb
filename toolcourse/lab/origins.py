"""Tell which of a copy's cells came from the course, and whether the learner has edited them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from toolcourse.prose import stamp_of
from toolcourse.stamps import Cell, Notebook, exercise_checked, hash_of, marks_of, text_of


@dataclass(frozen=True)
class Origin:
    id: str  # the course's, whatever an editor has made of it since
    is_edited: bool
    base: str | None  # a hash of the English that the learner was given, where that is known


def origins(copy: Notebook, todays: Sequence[Notebook], stem: str) -> list[Origin | None]:
    """For each cell of `copy`. None is a cell of the learner's own, or a second copy of ours.

    `todays` is today's lesson in any languages, for a copy whose editor drops the stamps.
    """
    given: dict[str, set[str]] = {}  # each id, with every text that the course has put there
    for release in _unstamped().get(stem, {}).values():
        for cell_id, hashes in release["cells"].items():
            given.setdefault(cell_id, set()).update(hashes.split())
    for cell in (cell for today in todays for cell in today["cells"]):
        given.setdefault(cell["id"], set()).update([hash_of(cell), marks_of(cell)["base"]])

    cells = copy["cells"]
    claims = [
        [c.get("id") if c.get("id") in (*given, marks_of(c).get("cell")) else None for c in cells],
        [marks_of(cell).get("cell") for cell in cells],
    ]
    if not any(map(any, claims)):  # an editor has dropped both ids and metadata
        by_text = {each: cell_id for cell_id, hashes in given.items() for each in hashes}
        claims = [[by_text.get(hash_of(cell)) for cell in cells]]
    places: dict[str, int] = {}
    for claimed in claims:
        for place, cell_id in enumerate(claimed):
            if cell_id and place not in places.values():
                places.setdefault(cell_id, place)

    found: list[Origin | None] = [None] * len(cells)
    release = _release_of(copy, stem).get("cells", {})
    if marks_of(copy).get("built") == marks_of(todays[0]).get("built", ""):
        release = {cell["id"]: marks_of(cell)["base"] for cell in todays[0]["cells"]}
    for cell_id, place in places.items():
        cell = cells[place]
        untouched = {*given.get(cell_id, ()), marks_of(cell).get("stamp")}
        base = _base_of(cell) or release.get(cell_id, "")[:8] or None
        found[place] = Origin(cell_id, hash_of(cell) not in untouched, base)
    return found


def exercises_lacking(copy: Notebook, today: Notebook, stem: str) -> set[str]:
    """Today's exercises that this copy's release did not have, or had as another exercise."""
    given = marks_of(copy).get("checks") or _release_of(copy, stem).get("checks")
    return {
        exercise_id
        for cell in today["cells"]
        if given and (exercise_id := exercise_checked(cell)) and text_of(cell).strip() not in given
    }


def _base_of(cell: Cell) -> str | None:
    marks = marks_of(cell)
    return stamp_of(marks["english"]) if "english" in marks else marks.get("base")


def _release_of(copy: Notebook, stem: str) -> dict[str, Any]:
    return _unstamped().get(stem, {}).get(marks_of(copy).get("built"), {})


@cache
def _unstamped() -> dict[str, Any]:
    """What stamps would have said in the two releases that had none, 9491fbe and d3838a9.

    By lesson and then by the copy's `built` hash. A cell's hashes are English, then Korean.
    """
    return json.loads(Path(__file__).with_name("unstamped.json").read_bytes())
