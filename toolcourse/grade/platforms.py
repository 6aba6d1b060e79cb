"""Who a file is from, by what Moodle, Blackboard or Canvas wrote in front of its name."""

import re
from collections import Counter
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


def stamps_on(files: list[File]) -> dict[File, Stamp]:
    """Each file's stamp: the first in its path, since the learner named what is inside that."""
    paths = {file.parts[: n + 1] for file in files for n in range(len(file.parts))}
    stamps = {path: stamp for path in paths if (stamp := stamp_of(path[-1]))}
    on_canvas = _on_canvas({path: s for path, s in stamps.items() if s.file is not None})
    sure = {path[-1]: s for path, s in stamps.items() if s.file is None or s.learner in on_canvas}
    return {file: sure[name] for file in files for name in reversed(file.parts) if name in sure}


def _on_canvas(stamps: dict[Parts, Stamp]) -> set[str]:
    """The learners of the folders that are Canvas's. cs_101_20261234_ fits its pattern too."""
    uses = Counter(stamp.prefix for stamp in stamps.values() if stamp.file)
    learners = set()
    for folder in {path[:-1] for path in stamps}:
        found = [stamp for path, stamp in stamps.items() if path[:-1] == folder]
        several_names = len({s.name or s.id for s in found}) > 1
        one_name_an_id = len({s.learner for s in found}) == len({s.id for s in found})
        no_file_twice = len({(s.id, s.rest) for s in found}) == len(found)
        no_number_twice = all(uses[s.prefix] < 2 for s in found)
        if several_names and one_name_an_id and no_file_twice and no_number_twice:
            learners |= {stamp.learner for stamp in found}
    return learners
