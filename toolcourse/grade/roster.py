"""Whose work is whose, when the instructor lists the learners."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from toolcourse.grade.handed_in import Learner, learner_of, list_given
from toolcourse.grade.listing import File, Parts, joined
from toolcourse.grade.plan import lesson_at, without_lesson
from toolcourse.grade.submissions import printable
from utils.settings import CourseError

_Names = dict[frozenset[str], str]  # the words of each spelling, and its learner
_WORD = re.compile(r"[^\W_]+")
_UNCLEAR = """Nothing was graded, since --learners does not say whose this is:
  {}
Add the learner, or their other spelling after =, or else rename or move the file."""


def listed_learners(paths: Sequence[Path], scratch: Path, listed: str) -> list[Learner]:
    """`listed` is as in "Jun Lee, 김하나=Hana Kim". A row takes its learner's first spelling."""
    names, unclear = _names(listed), []
    rows: dict[str, list[File]] = {name: [] for name in names.values()}
    for top, files in list_given(paths, scratch).items():
        for file in files:
            path = file.parts[len(top) - 1 :]
            if len(owners := _named_in(path, names)) == 1:
                rows[owners[0]].append(file)
            elif file.is_notebook or file.is_work and file.problem:
                unclear.append(f"{Path(*path)} names {' and '.join(owners) or 'none of them'}.")
    if unclear:
        raise CourseError(_UNCLEAR.format("\n  ".join(map(printable, unclear))))
    return [_learner(name, files) for name, files in rows.items()]


def words(name: str) -> frozenset[str]:
    return frozenset(_WORD.findall(name.casefold()))


def _learner(name: str, files: list[File]) -> Learner:
    """Work that comes twice may be a namesake's, so its places are named."""
    learner, places = learner_of(printable(name), files), defaultdict(list)
    for file in files:
        if file.is_notebook and (lesson := lesson_at(file.path, file.name)):
            places[lesson].append("/".join(file.parts[-2:]))
    for twice in [each for each in places.values() if len(each) > 1][:1]:
        learner.notes.append(printable(f"taken as one learner's: {', '.join(twice)}"))
    return learner


def _names(listed: str) -> _Names:
    names: _Names = {}
    for learner in joined(re.split("[,\n]", listed)):
        spellings = [spelling.strip() for spelling in learner.split("=") if words(spelling)]
        if twice := [spelling for spelling in spellings if words(spelling) in names]:
            raise CourseError(f"--learners has {twice[0]!r} twice. Tell namesakes apart by an id.")
        names |= {words(spelling): spellings[0] for spelling in spellings}
    return names


def _named_in(path: Parts, names: _Names) -> list[str]:
    """A name's words stand together in the path, in any order. Hana Kim outranks Kim."""
    parts = [_WORD.findall(without_lesson(part).casefold()) for part in path]
    found = [
        name
        for name in names
        if any({*part[n : n + len(name)]} == name for part in parts for n in range(len(part)))
    ]
    return sorted({names[name] for name in found if not any(name < other for other in found)})
