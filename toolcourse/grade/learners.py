"""Whose work is whose: a platform's pattern, a folder a learner, and otherwise a stop."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path

from toolcourse.grade.handed_in import Learner, learner_of, list_given
from toolcourse.grade.listing import ARCHIVE_ENDING, NOTEBOOK_ENDING, File, Parts
from toolcourse.grade.plan import lesson_at, without_lesson
from toolcourse.grade.platforms import stamp_of, stamps_on
from toolcourse.grade.roster import words
from toolcourse.grade.submissions import printable
from utils.layout import REFERENCE
from utils.settings import CourseError

# A row's key is a platform's name alone, or else a path. Unsigned files' path ends in "".
_Rows = dict[Parts, list[File]]
_Work = dict[Parts, dict[File, str]]  # each row's notebooks, and which lesson each is
_COURSE_FOLDERS = ("my-notebooks", "notebooks", "solutions")  # these name nobody
# As Jupyter, Colab and the course name copies.
_OWN_COPY = re.compile(r"-Copy\d+|^Copy of |(\.ipynb)?의 사본|\.old-\d+|^solution_")
_UNCLEAR = """It is unclear whose work is whose, so nothing was graded.
  {}
Put each learner's work in one folder, or name one download or the folders that hold the learners.
Or say who or what a learner is:
  --learners "Hana Kim, Jun Lee"  these names, wherever they stand in a path
  --row-per folder  each folder in the class, whatever it holds
  --row-per name    each name on a top folder or a loose notebook, wherever it comes again
  --row-per path    each folder or zip that you named
  --row-per file    each notebook"""


def find_learners(
    paths: Sequence[Path], scratch: Path | None = None, row_per: str | None = None
) -> list[Learner]:
    """Zips are unpacked into `scratch`. `row_per` is the instructor's word on what a learner is."""
    given = list_given(paths, scratch)
    rows: _Rows = defaultdict(list)
    for top, files in given.items():
        for file, owner in _owners(_plain(top), files, row_per).items():
            rows[owner].append(file)
    if not row_per and (questions := list(_questions(rows, [*map(_plain, given)]))):
        raise CourseError(_UNCLEAR.format("\n  ".join(map(printable, questions))))
    learners = [learner_of(_name(owner, rows), files) for owner, files in rows.items()]
    for learner, note in zip(learners, _inner_folders(rows), strict=True):
        learner.notes.extend(note)
    return sorted(learners, key=lambda learner: learner.name.casefold())


def _owners(top: Parts, files: list[File], row_per: str | None) -> dict[File, Parts]:
    """Each thing in the class goes by a platform's stamp, or else by its own name."""
    if row_per == "path":
        return dict.fromkeys(files, top)
    if row_per == "file":  # a zip can hold a name twice, but each has a path of its own
        return {file: (str(file.path), *file.parts) for file in files if file.is_work}
    room = _class_in(top, files)
    entries = {file: (*_place(file), file.name)[: len(room) + 1][-1] for file in files}
    stamps = stamps_on(set(entries.values()))
    owners: dict[File, Parts] = {}
    for file, entry in entries.items():
        is_signed = file.is_document or file.is_notebook and (row_per == "name" or _signed(entry))
        path = (*_place(file), _signature(file) if is_signed else "")
        owners[file] = (stamps[entry].learner,) if entry in stamps else path[: len(room) + 1]
    with_work = {owner for file, owner in owners.items() if file.is_work or entries[file] in stamps}
    owners = {file: owner for file, owner in owners.items() if owner[-1] or owner in with_work}
    if row_per == "name":
        return {file: (owner[-1] or owner[-2],) for file, owner in owners.items()}
    if with_work <= {(*room, "")}:  # no class, but one learner's folder
        return dict.fromkeys(files, (*top[:-1], "/".join(room[len(top) - 1 :])))
    return owners


def _class_in(folder: Parts, files: list[File]) -> Parts:
    """Below each folder that only wraps another, and above one that a platform named."""
    if stamps_on({folder[-1]}):
        return folder[:-1]
    places = {_place(f) for f in files if f.is_work or stamp_of(f.name) or _place(f)[len(folder) :]}
    below = {place[: len(folder) + 1] for place in places}
    return _class_in(below.pop(), files) if len(below) == 1 and folder not in below else folder


def _questions(rows: _Rows, tops: list[Parts]) -> Iterator[str]:
    work = {owner: own for owner, files in rows.items() if (own := _lessons_in(files))}
    stamped = {owner for owner in rows if len(owner) == 1}
    # `lab` set up each home for one learner. One that was named itself may be the instructor's.
    homes = {_place(f) for files in rows.values() for f in files if f.name == REFERENCE} - {*tops}
    for owner in sorted(rows.keys() - stamped - homes):
        below = [(*_place(f)[len(owner) :], f.name) for f in rows[owner] if f.is_notebook]
        names = ", ".join(map("/".join, below[:3]))
        if names and (stamped or not owner[-1]):
            yield f"Whose is {names} in {Path(*owner)}? It is not named as the other work is."
        elif owner in work and _may_be_several(owner, rows[owner], work):
            yield f"Is all of {Path(*owner)} by one learner? It has {names}."
    for one, other in combinations(sorted(work.keys() - homes), 2):
        if _may_be_one(one, other, work) or _may_be_one(other, one, work):
            yield f"Are {Path(*one)} and {Path(*other)} one learner?"
    for top in [] if stamped else tops:
        each = [set(work[o].values()) for o in work.keys() - homes if o[:-1][: len(top)] == top]
        if len(each) > 1 and not any(one & other for one, other in combinations(each, 2)):
            yield f"Is {Path(*top)} a class, or one learner's? No two in it did the same lesson."


def _may_be_several(owner: Parts, files: list[File], work: _Work) -> bool:
    """It has a lesson twice, two signatures, or several folders of which others have none."""
    own = work[owner]
    versions = {(lesson, _place(f), _OWN_COPY.sub("", f.name)) for f, lesson in own.items()}
    twice = len(versions) > len(set(own.values())) or len({f.parts for f in own}) < len(own)
    signatures = set(map(_signature, own)) - {""}
    parents = {_place(file)[:-1] for file in own}
    folders = {_place(f)[len(owner) :] for f in files if f.is_work and _place(f)[:-1] in parents}
    usual = {_place(f)[len(other) :] for other in work.keys() - {owner} for f in work[other]} - {()}
    return twice or len(signatures) > 1 or (len(folders) > 1 and not folders & usual)


def _may_be_one(one: Parts, other: Parts, work: _Work) -> bool:
    """One name holds the other, or they differ only in a number and share no lesson."""
    apart = set(work[one].values()).isdisjoint(work[other].values())
    inside = [name for file in work[one] for name in _place(file)[len(one) :] if len(one) > 1]
    theirs, is_exact = set(words(other[-1])), len(one) == 1  # as a platform's names are
    alike = [ours for name in {one[-1], *inside} if (ours := set(words(name))) & theirs]
    renumbered = any(all(re.search(r"\d", word) for word in theirs ^ ours) for ours in alike)
    return (apart and renumbered) or (not is_exact and any(theirs <= ours for ours in alike))


def _lessons_in(files: list[File]) -> dict[File, str]:
    return {f: lesson for f in files if f.is_notebook and (lesson := lesson_at(f.path, f.name))}


def _signed(name: str) -> bool:
    """Before the lesson's name, or after a dash. Digits may be a course's, and an end a version."""
    return " - " in name or bool(re.match(r"[^\d/]+/", without_lesson(name)))


def _signature(file: File) -> str:
    """Its name less the lesson's, such as the Kim Hana of `01_first_tool - Kim Hana(1).ipynb`."""
    stem = NOTEBOOK_ENDING.sub("", file.name) if file.is_notebook else file.name.rpartition(".")[0]
    pieces = re.sub(r"\(\d+\)", "", _OWN_COPY.sub("", without_lesson(stem))).split("/")
    return " ".join(filter(None, (piece.strip(" _-.") for piece in pieces)))


def _name(owner: Parts, rows: _Rows) -> str:
    """With as many of its folders as it takes to tell it from the others."""
    depth = 1 if owner[-1] else 2
    while sum(other[-depth:] == owner[-depth:] for other in rows) > 1:
        depth += 1
    return printable("/".join(filter(None, owner[-depth:])))


def _inner_folders(rows: _Rows) -> Iterator[list[str]]:
    """late/park/ looks like lee/homework/, so a folder that only one row has is named beside it."""
    below = {o: {_place(f)[len(o) :][:1] for f in rows[o] if f.is_work} for o in rows}
    counts = Counter(folder for folders in below.values() for folder in folders)
    for owner, folders in below.items():
        in_class = len(owner) > 1 and len(rows) > 1  # a platform's row or a lone one needs no note
        own = [f for f in folders if f and in_class and len(folders) == counts[f] == 1]
        yield [printable(f"the work is in {owner[-1]}/{folder}") for (folder,) in own]


def _place(file: File) -> Parts:
    return _plain(file.parts[:-1])


def _plain(folder: Parts) -> Parts:
    return tuple(ARCHIVE_ENDING.sub("", part) for part in folder if part not in _COURSE_FOLDERS)
