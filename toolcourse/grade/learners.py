"""Decide whose work is whose.

Names propose the rows: a service's stamp, a signature, or else the folder. Contents then test them,
because one learner has one of each lesson. A row that has a lesson twice may be two people.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Literal, NamedTuple

from toolcourse.grade.listing import ARCHIVE_ENDING, File, Lister, Parts
from toolcourse.grade.naming import additions, signature_of, stamp_of
from toolcourse.grade.plan import lesson_of
from toolcourse.grade.submissions import Notebook, Unreadable, printable, read_cells
from utils.settings import CourseError

RowPer = Literal["folder", "file"] | None
_COURSE_FOLDERS = ("my-notebooks", "notebooks")  # they are in everyone's work, so they name nobody


@dataclass(frozen=True)
class Learner:
    name: str
    notebooks: list[Notebook]
    notes: list[str]


class _Owner(NamedTuple):
    known_by: str  # "folder", "file name", or the service that stamped it
    parts: Parts

    @property
    def is_stamped(self) -> bool:
        return self.known_by not in ("folder", "file name")


_Rows = dict[_Owner, list[File]]


def find_learners(
    paths: Sequence[Path], scratch: Path | None = None, row_per: RowPer = None
) -> list[Learner]:
    """Zips are unpacked into `scratch`. `row_per` is the instructor's word on what a learner is."""
    given = _list(paths, Lister(scratch))
    everything = {file for files in given.values() for file in files}
    if not any(file.is_notebook for file in everything):
        advice = sorted({printable(f"{file.problem}.") for file in everything if file.problem}) or [
            "Give .ipynb files, a class download, or a folder with one subfolder for each learner."
        ]
        where = ", ".join(map(str, paths))
        raise CourseError(f"No notebooks were found in {where}. {' '.join(advice[:3])}")
    splitter = _Splitter(everything, row_per)
    rows: _Rows = defaultdict(list)
    for folder, files in given.items():
        _add(rows, splitter.split(folder, files))
    if row_per is None:
        _refuse_to_merge(rows)
    names = _names_of(list(rows))
    learners = [_learner(names[owner], owner, files) for owner, files in rows.items()]
    return sorted(learners, key=lambda learner: learner.name.casefold())


def own_work(folder: Path) -> Learner:
    files = _without_solutions(folder.parts, list(Lister(None).files(folder)))
    return _learner("you", _Owner("folder", folder.parts), files)


def _list(paths: Sequence[Path], lister: Lister) -> dict[Parts, list[File]]:
    """The files of each folder or zip. A notebook that was named is in the folder that holds it."""
    given: dict[Parts, list[File]] = defaultdict(list)
    for path in dict.fromkeys(Path(os.path.abspath(p)) for p in paths):  # noqa: PTH100 (keeps links)
        if not path.exists():
            raise CourseError(f"There is no file or folder {path}.")
        if path.is_dir() or ARCHIVE_ENDING.search(path.name):
            given[path.parts] += _without_solutions(path.parts, list(lister.files(path)))
        else:
            helpers = [File(helper.parts, helper) for helper in path.parent.glob("*.py")]
            given[path.parent.parts] += [File(path.parts, path, is_notebook=True), *helpers]
    return given


def _without_solutions(folder: Parts, files: list[File]) -> list[File]:
    """Someone who hands in their whole clone hands in the course's solutions with it."""

    def above_solutions(file: File) -> Parts | None:
        inside = "solutions" in file.parts[len(folder) :]
        return file.parts[: file.parts.index("solutions", len(folder))] if inside else None

    own = [file.parts for file in files if file.is_notebook and not above_solutions(file)]
    with_work = {parts[:depth] for parts in own for depth in range(len(parts))}
    return [file for file in files if above_solutions(file) not in with_work]


class _Splitter:
    def __init__(self, files: set[File], row_per: RowPer) -> None:
        self.row_per = row_per
        entries = {f.parts[: depth + 1] for f in files for depth in range(len(f.parts))}
        stamps = {entry: stamp for entry in entries if (stamp := stamp_of(entry[-1]))}
        # cs_101_2026_kim looks like a name from Canvas, until cs_101_2026_lee has its file's id.
        uses = Counter(stamp.once for stamp in stamps.values() if stamp.once)
        self.stamps = {entry: stamp for entry, stamp in stamps.items() if uses[stamp.once] < 2}

    def split(self, folder: Parts, files: list[File]) -> _Rows:
        rows: _Rows = defaultdict(list)
        loose, subfolders = [], {}
        for entry, inside in _entries(folder, files).items():
            if (stamp := self.stamps.get(entry)) and self.row_per != "file":
                rows[_Owner(stamp.service, (stamp.learner,))] += inside
            elif entry == inside[0].parts:
                loose += inside
            else:
                subfolders[entry] = inside
        with_work = [entry for entry, inside in subfolders.items() if _notebooks(inside)]
        for entry, inside in subfolders.items():
            below = self.split(entry, inside) if entry in with_work else {}
            stamped = sum(owner.is_stamped for owner in below)
            only_wraps = with_work == [entry] and (stamped or len(below) > 1)
            if below and (only_wraps or stamped > 1 or self.row_per == "file"):
                _add(rows, below)
            elif with_work or inside[0].problem:
                rows[_Owner("folder", entry)] += inside
            else:
                loose += inside  # a package of helpers, perhaps
        _add(rows, self._split_loose(folder, loose))
        return rows

    def _split_loose(self, folder: Parts, files: list[File]) -> _Rows:
        notebooks = _notebooks(files)
        signed = {file: text for file in notebooks if (text := signature_of(file.name))}
        if self.row_per == "file":
            uses = Counter(file.name for file in notebooks)
            signed = {
                file: f"{file.name} ({number})" if uses[file.name] > 1 else file.name
                for number, file in enumerate(notebooks, start=1)
            }
        elif self.row_per or len(set(signed.values())) < 2 or 2 * len(signed) <= len(notebooks):
            signed = {}  # a learner's own word, such as "final", and not a class's habit
        rows: _Rows = defaultdict(list)
        for file, signature in signed.items():
            rows[_Owner("file name", (*folder, signature))].append(file)
        if len(signed) < len(notebooks):
            rows[_Owner("folder", folder)] = [file for file in files if file not in signed]
        return rows


def _entries(folder: Parts, files: list[File]) -> dict[Parts, list[File]]:
    """The files under each name in the folder."""
    entries = defaultdict(list)
    for file in files:
        depth = len(folder)
        while file.parts[depth] in _COURSE_FOLDERS and depth < len(file.parts) - 1:
            depth += 1
        entries[file.parts[: depth + 1]].append(file)
    return entries


def _refuse_to_merge(rows: _Rows) -> None:
    """A lesson may be in a row twice only where the names show that both are one person's.

    Moodle's and Blackboard's stamps are beyond doubt. A draft's name, which only adds to the
    other's, is weaker evidence, and so are Canvas's numbers: hw_1_20231234_kim has them too. Those
    count only where most rows of the same kind plainly hold one learner.
    """
    repeats = {
        owner: _repeats(_notebooks(files))
        for owner, files in rows.items()
        if owner.known_by not in ("Moodle", "Blackboard") and _notebooks(files)
    }
    for owner, lessons in repeats.items():
        kind = (owner.known_by, owner.parts[:-1])
        plain = [not repeats[o] for o in repeats if (o.known_by, o.parts[:-1]) == kind]
        for lesson, paths in lessons.items():
            spare = len(set(map(_label, paths))) - 1
            likely = _are_drafts(paths) if owner.known_by == "folder" else owner.is_stamped
            if not likely or sum(plain) < max(len(plain) / 2, spare):
                raise _unclear(owner, lesson, paths)


def _repeats(notebooks: list[File]) -> dict[str, list[Parts]]:
    """The lessons that are there more than once, own copies aside, with their paths."""
    folder = os.path.commonprefix([file.parts[:-1] for file in notebooks])
    found = defaultdict(list)
    for file in notebooks:
        cells = []
        with suppress(Unreadable):
            cells = read_cells(file.path)
        if lesson := lesson_of(file.name, cells):
            found[lesson].append(file.parts[len(folder) :])
    return {
        lesson: paths
        for lesson, paths in found.items()
        if len(set(map(_label, paths))) > 1 or len(set(paths)) < len(paths)  # as a zip allows
    }


def _label(path: Parts) -> str:
    return additions(" ".join(part for part in path if part not in _COURSE_FOLDERS))


def _are_drafts(paths: list[Parts]) -> bool:
    words = [Counter(re.findall(r"[^\W_]+", label)) for label in set(map(_label, paths))]
    return len(words) > 1 and all(a < b for a, b in pairwise(sorted(words, key=Counter.total)))


def _unclear(owner: _Owner, lesson: str, paths: list[Parts]) -> CourseError:
    shown = ", ".join([*map("/".join, paths[:3]), *["..."] * (len(paths) > 3)])
    found = f"{Path(*owner.parts)} has lesson {lesson} {len(paths)} times: {shown}"
    return CourseError(
        f"It is unclear whose work is whose, so nothing was graded.\n{printable(found)}\n"
        "Give each learner a folder, or name the folders that hold the learners' folders. Or add "
        "--row-per file for a row for each notebook, or --row-per folder if that is one learner."
    )


def _learner(name: str, owner: _Owner, files: list[File]) -> Learner:
    notes = [printable(file.problem) for file in files if file.problem]
    stamps = (stamp_of(part) for file in files for part in file.parts)
    if owner.is_stamped and any(stamp and stamp.late for stamp in stamps):
        notes.append("marked late")
    notebooks = [Notebook(f.path, f.name, _helpers_of(f, files)) for f in _notebooks(files)]
    return Learner(name, notebooks, notes)


def _helpers_of(notebook: File, files: list[File]) -> dict[str, str]:
    """The learner's modules beside it, by the path that each is imported from."""
    folder, helpers = notebook.parts[:-1], {}
    for file in files:
        if file.name.endswith(".py") and file.parts[: len(folder)] == folder:
            stamp = stamp_of(file.name)
            # Canvas calls a file that is handed in again helpers-1.py.
            module = re.sub(r"-\d+$", "", stamp.rest[:-3]) if stamp else file.name[:-3]
            path = [*file.parts[len(folder) : -1], module]
            if all(part.isidentifier() for part in path):
                helpers[f"{'/'.join(path)}.py"] = str(file.path)
    return helpers


def _names_of(owners: list[_Owner]) -> dict[_Owner, str]:
    """Each one's name, with as many of its folders as it takes to tell it from the others."""
    depths = dict.fromkeys(owners, 1)
    names = {owner: printable(ARCHIVE_ENDING.sub("", owner.parts[-1])) for owner in owners}
    while True:
        uses = Counter(names.values())
        alike = [o for o in owners if uses[names[o]] > 1 and depths[o] < len(o.parts)]
        if not alike:
            return names
        for owner in alike:
            depths[owner] += 1
            names[owner] = printable("/".join(owner.parts[-depths[owner] :]))


def _notebooks(files: list[File]) -> list[File]:
    return [file for file in dict.fromkeys(files) if file.is_notebook]


def _add(rows: _Rows, more: _Rows) -> None:
    for owner, files in more.items():
        rows[owner] += files
