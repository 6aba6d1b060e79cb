"""Whose work is whose, when the instructor lists the learners."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

from toolcourse.grade.handed_in import Learner, learner_of, list_given
from toolcourse.grade.listing import File, Parts, joined
from toolcourse.grade.plan import lesson_at, without_lesson
from toolcourse.grade.submissions import printable
from utils.settings import CourseError

_UNCLEAR = """Nothing was graded, since --learners does not say whose this is:
  {}
Add a missing learner, or another spelling after =. If a file names two, rename or move it."""


def listed_learners(paths: Sequence[Path], scratch: Path, listed: str) -> list[Learner]:
    """`listed` is as in "Jun Lee, 김하나=Hana Kim". A row takes its learner's first spelling."""
    names, unclear = _names(listed), []
    rows: dict[str, dict[File, Parts]] = {name: {} for name in names.values()}
    for top, files in list_given(paths, scratch).items():
        for file in files:
            path = file.parts[len(top) - 1 :]
            if len(owners := _named_in(path, names)) == 1:
                rows[owners[0]][file] = path
            elif file.is_notebook or file.is_work and file.problem:
                unclear.append(f"{Path(*path)} names {' and '.join(owners) or 'none of them'}.")
    if unclear:
        raise CourseError(_UNCLEAR.format("\n  ".join(map(printable, unclear))))
    return [_learner(name, files) for name, files in rows.items()]


def words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.casefold())


def _names(listed: str) -> dict[str, str]:
    """Each learner by their letters, with either name first: Canvas writes Hana Kim as kimhana."""
    names: dict[str, str] = {}
    for learner in joined(re.split("[,\n]", listed)):
        spellings = [spelling.strip() for spelling in learner.split("=") if words(spelling)]
        forms = {"".join(w[n:] + w[:n]) for w in map(words, spellings) for n in range(len(w))}
        if forms & names.keys():
            raise CourseError(f"--learners has {spellings[0]!r} twice. List namesakes by an id.")
        names |= {form: spellings[0] for form in forms}
    return names


def _named_in(path: Parts, names: dict[str, str]) -> list[str]:
    """A name is a run of whole words. Within Hana Kim, Kim is not another."""
    owners = set()
    for part in (words(without_lesson(part)) for part in path):
        spans = combinations(range(len(part) + 1), 2)
        found = {(a, b): names[run] for a, b in spans if (run := "".join(part[a:b])) in names}
        for (a, b), name in found.items():
            if sum(start <= a and b <= end for start, end in found) == 1:
                owners.add(name)
    return sorted(owners)


def _learner(name: str, files: dict[File, Parts]) -> Learner:
    """Work that comes twice may be a namesake's, so its places are named."""
    learner, places = learner_of(printable(name), list(files)), defaultdict(list)
    for file, path in files.items():
        if file.is_notebook and (lesson := lesson_at(file.path, file.name)):
            places[lesson].append("/".join(path))
    for twice in [each for each in places.values() if len(each) > 1][:1]:
        learner.notes.append(printable(f"taken as one learner's: {', '.join(twice)}"))
    return learner
