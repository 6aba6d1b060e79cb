"""What a file's name says about whose it is, beyond what the course itself calls it."""

import re
import unicodedata
from dataclasses import dataclass

from toolcourse.grade.listing import NOTEBOOK_ENDING
from toolcourse.grade.plan import lesson_files

# What each service puts in front of a name. `name` and `id` together are one learner.
_PREFIXES = {
    "Moodle": r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+(_|$)",
    "Blackboard": r"[^_]*_(?P<name>.+?)_attempt_\d{4}(-\d\d){5}(_|(?=\.txt$))",
    "Canvas": r"(?P<name>.*?)_?(?P<late>LATE_|(?<=[_-])late_)?(?P<id>(?<=_)\d+|anon_[^\W_]+)_"
    r"(?P<file_id>[1-9]\d*_|(?=(text|link)\.html$))",
}
# Jupyter's Duplicate and `toolcourse reset` add these, so they are one person's doing.
_OWN_COPY = re.compile(r"-Copy\d+|\.old-\d+")
# Drive and browsers number files of the same name, whoever they are from.
_NAMESAKE = re.compile(r"\(\d+\)")
_LESSON = "/"  # stands for a lesson's name, whose digits and underscores would pass for a service's


@dataclass(frozen=True)
class Stamp:
    """What a service wrote in front of a name."""

    service: str
    learner: str
    late: bool
    once: str  # all of it, where it has a file's id and so can never occur twice
    rest: str


def stamp_of(name: str) -> Stamp | None:
    for service, pattern in _PREFIXES.items():
        if match := re.match(pattern, _without_lesson(name)):
            found = match.groupdict("")
            name, number = found["name"], found.get("id")
            learner = f"{name} ({number})".strip() if number else name
            once, rest = match[0] if found.get("file_id") else "", match.string[match.end() :]
            return Stamp(service, learner, bool(found.get("late")), once, rest)
    return None


def signature_of(name: str) -> str:
    """The words round a lesson's name, such as the Kim Hana of `01_first_tool - Kim Hana.ipynb`."""
    before, lesson, after = _NAMESAKE.sub("", additions(name)).partition(_LESSON)
    return f"{before.strip(' _-.')} {after.strip(' _-.')}".strip() if lesson else ""


def additions(name: str) -> str:
    """A notebook's name or path, less all that the course or one person's Jupyter gave it."""
    return _OWN_COPY.sub("", _without_lesson(NOTEBOOK_ENDING.sub("", name)))


def _without_lesson(name: str) -> str:
    stems = "|".join(file.removesuffix(".ipynb") for file in lesson_files().values())
    return re.sub(stems, _LESSON, unicodedata.normalize("NFC", name), flags=re.IGNORECASE)
