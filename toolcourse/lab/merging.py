"""Turn a copy of a lesson from any release into today's, with all that the learner wrote in it."""

from collections import defaultdict
from copy import deepcopy
from dataclasses import dataclass
from itertools import count, pairwise

from toolcourse.lab.origins import Origin, origins
from toolcourse.stamps import KEY, Cell, Notebook, exercise_checked, hash_of, marks_of, text_of
from utils.messages import tr

# With this tag, Run All goes on past a cell that was written for the lesson as it used to be.
_MAY_FAIL = "raises-exception"


@dataclass(frozen=True)
class Merged:
    notebook: Notebook
    kept: int  # cells that the learner wrote or edited
    to_compare: int  # those of them that the course has changed or removed


def is_current(copy: Notebook, today: Notebook) -> bool:
    return marks_of(copy).get("edition") == marks_of(today)["edition"]


def merge(copy: Notebook, today: Notebook, stem: str, *other_languages: Notebook) -> Merged:
    copy, today = deepcopy(copy), deepcopy(today)
    found = list(zip(copy["cells"], origins(copy, [today, *other_languages], stem), strict=True))
    ours = {cell["id"]: cell for cell in today["cells"]}
    answers = {one["id"] for one, then in pairwise(today["cells"]) if exercise_checked(then)}
    surviving = {origin.id for _, origin in found if origin and origin.id in ours}

    in_place = {cell_id: [cell] for cell_id, cell in ours.items()}
    after: dict[str | None, list[Cell]] = defaultdict(list)
    anchor, kept, to_compare = None, 0, 0
    for cell, origin in found:
        if origin and origin.id in ours:
            our_cell = ours[origin.id]
            is_edited = origin.is_edited or cell["cell_type"] != our_cell["cell_type"]
            cells = _reconciled(cell, our_cell, origin, is_edited, origin.id in answers)
            in_place[origin.id], anchor = cells, origin.id
            kept, to_compare = kept + is_edited, to_compare + (len(cells) > 1)
        elif origin is None or origin.is_edited:
            place = anchor
            if anchor and cell["cell_type"] == "code":
                place = _end_of_new_code(anchor, today["cells"], surviving)
            if origin:
                note = tr("You edited the cell below, which the lesson no longer has. It is kept.")
                after[place].append(_note(note))
            after[place].append(_as_their_own(cell, may_fail=bool(origin)))
            anchor, kept, to_compare = place, kept + 1, to_compare + bool(origin)

    cells = [*after[None], *(c for key in ours for c in (*in_place[key], *after[key]))]
    _name_cells(cells, ours)
    metadata = today["metadata"] | copy.get("metadata", {}) | {KEY: marks_of(today)}
    return Merged(today | {"metadata": metadata, "cells": cells}, kept, to_compare)


def _reconciled(
    theirs: Cell, ours: Cell, origin: Origin, is_edited: bool, is_answer: bool
) -> list[Cell]:
    if not is_edited and hash_of(theirs) != hash_of(ours):
        return [ours]
    if not is_edited or origin.base == marks_of(ours)["base"]:
        metadata = theirs.setdefault("metadata", {})
        if tags := [*metadata.get("tags", []), *ours["metadata"].get("tags", [])]:
            metadata["tags"] = list(dict.fromkeys(tags))
        metadata[KEY], theirs["id"] = marks_of(ours), ours["id"]
        return [theirs]
    theirs = _as_their_own(theirs, may_fail=True)
    # The later of two cells decides. That must be their answer, but otherwise today's code.
    if is_answer:
        note = tr(
            "This exercise's starter has changed. The new one comes first, and then your answer, "
            "which is what the check sees. Keep one of them, and delete the other."
        )
        return [_note(note), ours, theirs]
    note = tr(
        "You edited the cell below, and the course has changed it too. Yours comes first, and "
        "then today's, which the rest of the lesson expects."
    )
    return [_note(note), theirs, ours]


def _end_of_new_code(anchor: str, cells: list[Cell], surviving: set[str]) -> str:
    """Their code may need what the anchor defined, and that cell may since have been split."""
    ids = [cell["id"] for cell in cells]
    for cell in cells[ids.index(anchor) + 1 :]:
        is_heading = cell["cell_type"] == "markdown" and text_of(cell).startswith("#")
        if cell["id"] in surviving or is_heading or exercise_checked(cell):
            break
        anchor = cell["id"] if cell["cell_type"] == "code" else anchor
    return anchor


def _as_their_own(cell: Cell, may_fail: bool) -> Cell:
    metadata = cell.setdefault("metadata", {})
    metadata.pop(KEY, None)
    if may_fail:
        cell.pop("id", None)
        if cell["cell_type"] == "code":
            metadata["tags"] = list(dict.fromkeys([*metadata.get("tags", []), _MAY_FAIL]))
    return cell


def _note(text: str) -> Cell:
    source = f"> **{tr('Course update.')}** {text}"
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def _name_cells(cells: list[Cell], ours: dict[str, Cell]) -> None:
    """Give each of the learner's cells an id that no other has."""
    taken, present = set(ours), {cell.get("id") for cell in cells}
    unused = (name for number in count(1) if (name := f"kept-{number}") not in present)
    for cell in cells:
        if not marks_of(cell):
            if not cell.get("id") or cell["id"] in taken:
                cell["id"] = next(unused)
            taken.add(cell["id"])
