"""Decide whose work is whose: by a platform's stamp, a folder or a signature, or else stop."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from toolcourse.grade.handed_in import Learner, learner_of, list_given
from toolcourse.grade.listing import ARCHIVE_ENDING, NOTEBOOK_ENDING, File, Parts
from toolcourse.grade.plan import lesson_at, without_lesson
from toolcourse.grade.platforms import Stamp, stamp_of, stamps_in
from toolcourse.grade.submissions import printable
from utils.layout import REFERENCE
from utils.settings import CourseError

RowPer = Literal["folder", "file"] | None
_COURSE_FOLDERS = (
    "my-notebooks",
    "notebooks",
    "solutions",
)  # these name nobody
_OWN_COPY = re.compile(r"-Copy\d+|\.old-\d+|^solution_")  # as Jupyter and the course name copies


class _Owner(NamedTuple):
    parts: Parts
    kind: Literal["stamped", "named", "left over"] = "named"


def find_learners(
    paths: Sequence[Path], scratch: Path | None = None, row_per: RowPer = None
) -> list[Learner]:
    """Zips are unpacked into `scratch`. `row_per` is the instructor's word on what a learner is."""
    given = list_given(paths, scratch)
    stamps = stamps_in([file for files in given.values() for file in files])
    rows: dict[_Owner, list[File]] = defaultdict(list)
    for folder, files in given.items():
        split = _by_file(files) if row_per == "file" else _split(folder, files, stamps, row_per)
        for owner, own in split:
            rows[owner] += own
    doubts = [doubt for row in rows.items() if not row_per and (doubt := _doubt(*row))]
    if doubts:
        raise CourseError(
            "It is unclear whose work is whose, so nothing was graded.\n"
            + "".join(f"  {printable(doubt)}\n" for doubt in doubts)
            + "If each of these is one learner, add --row-per folder. If not, give each learner "
            "a folder, name the folders that hold learners' folders, or add --row-per file."
        )
    learners = [learner_of(_name(owner, list(rows)), own, stamps) for owner, own in rows.items()]
    return sorted(learners, key=lambda learner: learner.name.casefold())


def _split(
    folder: Parts, files: list[File], stamps: dict[Parts, Stamp], row_per: RowPer
) -> Iterator[tuple[_Owner, list[File]]]:
    loose: list[File] = []
    folders: dict[Parts, list[File]] = defaultdict(list)
    stamped = False
    for file in files:
        depth = next(n for n in range(len(folder), len(file.parts)) if _is_own_name(file, n))
        if stamp := stamps.get(entry := file.parts[: depth + 1]):
            stamped = True
            yield _Owner((stamp.learner,), "stamped"), [file]
        else:
            (loose if entry == file.parts else folders[entry]).append(file)
    signed = {} if row_per else _signatures(loose)
    is_class = stamped or len(set(signed.values())) > 1 or any(map(_notebooks, folders.values()))
    for entry, inside in folders.items():
        below = list(_split(entry, inside, stamps, row_per))
        is_alone = len(folders) == 1 and not (stamped or _notebooks(loose))
        has_rows = len(below) > 1 or any(_is_home(owner.parts, own) for owner, own in below)
        only_wraps = is_alone and has_rows and not _is_home(entry, inside)
        if only_wraps or any(owner.kind == "stamped" for owner, _ in below):
            yield from below
        elif is_class or inside[0].problem:
            yield _Owner(entry), inside
        else:
            loose += inside  # a package of helpers, perhaps
    left = []
    for file in loose:
        if is_class and (name := signed.get(file) or (file.is_document and _signature(file))):
            yield _Owner((*folder, name)), [file]
        else:
            left.append(file)
    if _notebooks(left):
        yield _Owner(folder, "left over" if is_class else "named"), left


def _by_file(files: list[File]) -> Iterator[tuple[_Owner, list[File]]]:
    uses = Counter(file.parts for file in _notebooks(files))  # a zip can hold a name twice
    for number, file in enumerate(_notebooks(files), start=1):
        name = f"{file.name} ({number})" if uses[file.parts] > 1 else file.name
        yield _Owner((*file.parts[:-1], name)), [file]


def _doubt(owner: _Owner, files: list[File]) -> str:
    """One learner's lessons stand in one folder, each once, and are not signed in two ways."""
    if owner.kind == "stamped" or _is_home(owner.parts, files):
        return ""
    work = {
        file: lesson for file in _notebooks(files) if (lesson := lesson_at(file.path, file.name))
    }
    names = {(lesson, _OWN_COPY.sub("", file.name)) for file, lesson in work.items()}
    if len({_place(file) for file in work}) > 1:
        found = "lessons in several folders"
    elif len(names) > len(set(work.values())) or len({file.parts for file in work}) < len(work):
        found = "a lesson more than once"
    elif len(set(map(_signature, work)) - {""}) > 1:
        found = "lessons that are named in different ways"
    elif owner.kind == "left over" and len(names) > 1:
        found = "loose lessons that name nobody"
    else:
        return ""
    paths = ["/".join(file.parts[len(owner.parts) :]) or file.name for file in work]
    return f"{Path(*owner.parts)} has {found}: {', '.join(paths[:4])}{', ...' * (len(paths) > 4)}"


def _signatures(loose: list[File]) -> dict[File, str]:
    """Who signed each notebook. Numbers that differ in each name may be one learner's on Canvas."""
    signed = {f: _signature(f) for f in _notebooks(loose) if without_lesson(f.name) != f.name}
    numbered = {stamp.prefix for f in signed if (stamp := stamp_of(f.name)) and stamp.file}
    return {} if len(numbered) == len(signed) else {f: s for f, s in signed.items() if s}


def _signature(file: File) -> str:
    """Its name less the lesson's, such as the Kim Hana of `01_first_tool - Kim Hana(1).ipynb`."""
    stem = NOTEBOOK_ENDING.sub("", file.name) if file.is_notebook else file.name.rpartition(".")[0]
    words = re.sub(r"\(\d+\)", "", _OWN_COPY.sub("", without_lesson(stem))).split("/")
    return " ".join(filter(None, (word.strip(" _-.") for word in words)))


def _name(owner: _Owner, everyone: list[_Owner]) -> str:
    """With as many of its folders as it takes to tell it from the others."""

    def ending(each: _Owner, depth: int) -> str:
        return printable(ARCHIVE_ENDING.sub("", "/".join(each.parts[-depth:])))

    for depth in range(1, len(owner.parts) + 1):
        if [ending(each, depth) for each in everyone].count(ending(owner, depth)) == 1:
            return ending(owner, depth)
    return printable(owner.parts[-1])


def _is_home(folder: Parts, files: list[File]) -> bool:
    """`lab` has set this folder up for one learner, whatever they have added to it since."""
    return any(file.name == REFERENCE and _place(file) == _without_ours(folder) for file in files)


def _is_own_name(file: File, depth: int) -> bool:
    return file.parts[depth] not in _COURSE_FOLDERS or depth == len(file.parts) - 1


def _place(file: File) -> Parts:
    return _without_ours(file.parts[:-1])


def _without_ours(folder: Parts) -> Parts:
    return tuple(part for part in folder if part not in _COURSE_FOLDERS)


def _notebooks(files: list[File]) -> list[File]:
    return [file for file in dict.fromkeys(files) if file.is_notebook]
