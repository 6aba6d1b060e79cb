"""Who a file is from, by what a learning platform wrote in front of its name."""

import re
from typing import NamedTuple

from toolcourse.grade.plan import without_lesson

_PATTERNS = {
    "Moodle": r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+(_|$)",
    "Blackboard": r"[^_]*(_\d\d?)*_(?P<name>.+?)_attempt_\d{4}(-\d\d){5}(_|(?=\.txt$))",
    "Brightspace": r"(?P<id>\d+)-\d{3,} - (?P<name>.+?) - .*?\d{4}\D.*?\d{3}( [AP]M)?( - |$)",
    "Canvas": r"(?P<name>.*?)_?(?P<late>LATE_|(?<=[_-])late_)?(?P<id>(?<=_)\d+|anon_[^\W_]+)_"
    r"([1-9]\d*_|(?=(text|link)\.html$))",
}


class Stamp(NamedTuple):
    platform: str
    rest: str  # what the learner called the file
    name: str
    id: str = ""
    late: str = ""

    @property
    def learner(self) -> str:
        return f"{self.name} ({self.id})".strip() if self.id else self.name


def stamp_of(name: str) -> Stamp | None:
    for platform, pattern in _PATTERNS.items():
        if match := re.match(pattern, without_lesson(name)):
            return Stamp(platform, name[match.end() :], **match.groupdict(""))
    return None


def stamps_on(names: set[str]) -> dict[str, Stamp]:
    """cs_101_20261234_ fits Canvas too, so that takes two names, an id each and no file twice."""
    stamps = {name: stamp for name in names if (stamp := stamp_of(name))}
    canvas = [stamp for stamp in stamps.values() if stamp.platform == "Canvas"]
    is_canvas = (
        len({s.name or s.id for s in canvas}) > 1
        and len({s.learner for s in canvas}) == len({s.id for s in canvas})
        and len({(s.id, s.rest) for s in canvas}) == len(canvas)
    )
    return {name: s for name, s in stamps.items() if is_canvas or s.platform != "Canvas"}
