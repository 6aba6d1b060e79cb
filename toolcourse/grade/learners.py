"""Decide whose work is whose: by a platform's stamp, a folder or a signature, or else stop."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations
from os.path import commonprefix
from pathlib import Path
from typing import Literal

from toolcourse.grade.handed_in import Learner, learner_of, list_given
from toolcourse.grade.listing import ARCHIVE_ENDING, NOTEBOOK_ENDING, File, Parts
from toolcourse.grade.plan import lesson_at, without_lesson
from toolcourse.grade.platforms import stamp_of, stamps_on
from toolcourse.grade.submissions import printable
from utils.layout import REFERENCE
from utils.settings import CourseError

RowPer = Literal["folder", "name", "file"] | None
_Rows = dict[Parts, list[File]]  # by the learner's path, which for a class's unsigned ends in ""
_COURSE_FOLDERS = ("my-notebooks", "notebooks", "solutions")  # these name nobody
_OWN_COPY = re.compile(r"-Copy\d+|\.old-\d+|^solution_")  # as Jupyter and the course name copies
_UNCLEAR = (
    "It is unclear whose work is whose, so nothing was graded.\n  {}\nOne learner's lessons stand "
    "in one folder, each once, under one name. Name the folders that hold the learners, or say "
    "what a learner is: --row-per folder, --row-per name or --row-per file."
)


def find_learners(
    paths: Sequence[Path], scratch: Path | None = None, row_per: RowPer = None
) -> list[Learner]:
    """Zips are unpacked into `scratch`. `row_per` is the instructor's word on what a learner is."""
    given = list_given(paths, scratch)
    everything = [file for files in given.values() for file in files]
    stamps = stamps_on(everything)
    if row_per == "file":
        rows = _by_file(everything)
    else:
        rows = _by_folder(given, set(stamps), row_per)
        if not row_per and (doubts := [*_maybe_two_people(rows, given), *_maybe_one_person(rows)]):
            raise CourseError(_UNCLEAR.format("\n  ".join(map(printable, doubts))))
        for file, stamp in stamps.items():
            rows.setdefault((stamp.learner,), []).append(file)
    learners = [learner_of(_name(owner, rows), files, stamps) for owner, files in rows.items()]
    return sorted(learners, key=lambda learner: learner.name.casefold())


def _by_file(files: list[File]) -> _Rows:
    rows: _Rows = {}
    for number, file in enumerate(_notebooks(files), start=1):
        again = f" ({number})" if file.parts in rows else ""  # a zip can hold a name twice
        rows[(*file.parts[:-1], file.name + again)] = [file]
    return rows


def _by_folder(given: _Rows, stamped: set[File], row_per: RowPer) -> _Rows:
    """A file belongs to its first folder that is not shared, or else to whoever signed it."""
    rows: _Rows = defaultdict(list)
    for top, files in given.items():
        classes = {_class_in(_plain(top), files, row_per), *map(_place, stamped & set(files))}
        shared = {folder[: n + 1] for folder in classes for n in range(len(folder))}
        for file in (file for file in files if file not in stamped):
            place = _place(file)
            own = [place[: n + 1] for n in range(len(place)) if place[: n + 1] not in shared]
            owner = own[0] if own else (*place, _signer(file, row_per))
            rows[owner if shared else (*top[:-1], ARCHIVE_ENDING.sub("", top[-1]))].append(file)
    return {owner: files for owner, files in rows.items() if owner[-1] or _notebooks(files)}


def _class_in(top: Parts, files: list[File], row_per: RowPer) -> Parts:
    """The folder whose subfolders and signers are the learners, or () if `top` is one learner's."""
    unopened = [file for file in files if file.problem and not file.name]
    with_work = set(map(_place, _notebooks(files) + unopened))
    if not with_work or (top in _homes(files) and row_per != "name"):
        return ()
    inner = top
    while inner not in with_work:  # pass through each folder that only wraps another
        below = {place[: len(inner) + 1] for place in map(_place, files) if len(place) > len(inner)}
        if len(below) > 1 or below <= _homes(files):
            return inner
        (inner,) = below
    if len(with_work) > 1 or len({_signer(f, row_per) for f in _notebooks(files)} - {""}) > 1:
        return inner
    return () if inner == top else top


def _maybe_two_people(rows: _Rows, given: _Rows) -> Iterator[str]:
    """One learner's lessons stand in one folder, each once, and are not signed in two ways."""
    for owner, files in rows.items():
        work = {f: lesson for f in _notebooks(files) if (lesson := lesson_at(f.path, f.name))}
        versions = {(work[file], _OWN_COPY.sub("", file.name)) for file in work}
        lessons, paths = set(work.values()), {file.parts for file in work}
        mixed = len(set(map(_place, work))) > 1 or len(set(map(_signature, work)) - {""}) > 1
        repeated = len(versions) > len(lessons) or len(paths) < len(work)
        unsigned = not owner[-1] and len(lessons) > 1
        if _plain(owner) in _homes(files):  # if given itself, it may be the instructor's
            unclear = mixed and _plain(owner) in map(_plain, given)
        else:
            unclear = mixed or repeated or unsigned
        if unclear:
            folder = commonprefix([path[:-1] for path in paths])
            shown = ", ".join("/".join(file.parts[len(folder) :]) for file in list(work)[:4])
            yield f"{Path(*folder)} may hold several people's work: {shown}"


def _maybe_one_person(rows: _Rows) -> Iterator[str]:
    """A signature with all the words of a name beside it, as `Hana Kim v2` has of `hana_kim`."""
    words = {owner: set(re.findall(r"[^\W_]+", owner[-1].casefold())) for owner in rows}
    signed = {o: f for o in rows for f in _notebooks(rows[o]) if _signature(f) == o[-1]}
    for one, other in permutations((o for o in rows if words[o] and _notebooks(rows[o])), 2):
        if one in signed and one[:-1] == other[:-1] and words[one] >= words[other]:
            yield f"{Path(*signed[one].parts)} may be by {other[-1]}"


def _signer(file: File, row_per: RowPer) -> str:
    """Unless told, only a name added to a lesson's counts, and not one that may be Canvas's."""
    if not file.is_notebook:
        return _signature(file) if file.is_document else ""
    is_plain = without_lesson(file.name) != file.name and not stamp_of(file.name)
    return _signature(file) if row_per == "name" or (is_plain and not row_per) else ""


def _signature(file: File) -> str:
    """Its name less the lesson's, such as the Kim Hana of `01_first_tool - Kim Hana(1).ipynb`."""
    stem = NOTEBOOK_ENDING.sub("", file.name) if file.is_notebook else file.name.rpartition(".")[0]
    words = re.sub(r"\(\d+\)", "", _OWN_COPY.sub("", without_lesson(stem))).split("/")
    return " ".join(filter(None, (word.strip(" _-.") for word in words)))


def _name(owner: Parts, rows: _Rows) -> str:
    """With as many of its folders as it takes to tell it from the others."""
    depth = 1 if owner[-1] else 2
    while sum(other[-depth:] == owner[-depth:] for other in rows) > 1:
        depth += 1
    return printable("/".join(filter(None, owner[-depth:])))


def _homes(files: list[File]) -> set[Parts]:
    """`lab` set each of these up for one learner, whatever they have added to it since."""
    return {_place(file) for file in files if file.name == REFERENCE}


def _place(file: File) -> Parts:
    return _plain(file.parts[:-1])


def _plain(folder: Parts) -> Parts:
    return tuple(ARCHIVE_ENDING.sub("", part) for part in folder if part not in _COURSE_FOLDERS)


def _notebooks(files: list[File]) -> list[File]:
    return [file for file in dict.fromkeys(files) if file.is_notebook]
