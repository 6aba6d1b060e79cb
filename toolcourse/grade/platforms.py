"""Who a file is from, by what Moodle, Blackboard or Canvas wrote in front of its name."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from toolcourse.grade.listing import File, Parts
from toolcourse.grade.plan import without_lesson

_MOODLE = r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+(_|$)"
_BLACKBOARD = r"[^_]*_(?P<name>.+?)_attempt_\d{4}(-\d\d){5}(_|(?=\.txt$))"
_CANVAS = (
    r"(?P<name>.*?)_?(?P<late>LATE_|(?<=[_-])late_)?(?P<id>(?<=_)\d+|anon_[^\W_]+)_"
    r"(?P<file>[1-9]\d*_|(?=(text|link)\.html$))"
)


class Stamp(NamedTuple):
    prefix: str
    rest: str
    name: str
    id: str = ""
    late: str = ""
    file: str | None = None  # Canvas alone numbers its files

    @property
    def learner(self) -> str:
        return f"{self.name} ({self.id})".strip() if self.id else self.name


def stamp_of(name: str) -> Stamp | None:
    for pattern in (_MOODLE, _BLACKBOARD, _CANVAS):
        if match := re.match(pattern, without_lesson(name)):
            return Stamp(match[0], name[match.end() :], **match.groupdict(""))
    return None


def stamps_in(files: list[File]) -> dict[Parts, Stamp]:
    """Numbers like Canvas's, as in cs_101_20261234_, count only if they behave as Canvas's do.

    It numbers each file afresh, gives an id to one name, and never repeats a learner's file name.
    """
    entries = {file.parts[: n + 1] for file in files for n in range(len(file.parts))}
    stamps = {entry: stamp for entry in entries if (stamp := stamp_of(entry[-1]))}
    uses = Counter(stamp.prefix for stamp in stamps.values() if stamp.file)
    by_folder = defaultdict(list)
    for entry, stamp in stamps.items():
        if stamp.file is not None:
            by_folder[entry[:-1]].append(stamp)
    known: set[str] = set()
    for found in by_folder.values():
        if (
            len({s.name or s.id for s in found}) > 1
            and len({s.id for s in found}) == len({s.learner for s in found})
            and len({(s.id, s.rest) for s in found}) == len(found)
            and all(uses[s.prefix] < 2 for s in found)
        ):
            known.update(s.learner for s in found)
    return {entry: s for entry, s in stamps.items() if s.file is None or s.learner in known}
