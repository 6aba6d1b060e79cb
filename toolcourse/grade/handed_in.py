"""What was given to the grader, and what of a learner's files is to be graded."""

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from toolcourse.grade.listing import ARCHIVE_ENDING, File, Lister, Parts, joined
from toolcourse.grade.platforms import stamp_of
from toolcourse.grade.submissions import Notebook, Unreadable, printable, read_cells
from utils.settings import CourseError

_LEFT_OUT = "solutions/ holds the course's solution files, which were not graded"


@dataclass(frozen=True)
class Learner:
    name: str
    notebooks: list[Notebook]
    notes: list[str]


def list_given(paths: Sequence[Path], scratch: Path | None) -> dict[Parts, list[File]]:
    """The files of each folder or zip. A notebook that was named is in the folder that holds it."""
    lister = Lister(scratch)
    given: dict[Parts, list[File]] = defaultdict(list)
    for path in dict.fromkeys(Path(os.path.abspath(p)) for p in paths):  # noqa: PTH100 (keeps links)
        if not path.exists():
            raise CourseError(f"There is no file or folder {path}.")
        parts = joined(path.parts)
        if path.is_dir() or ARCHIVE_ENDING.search(path.name):
            given[parts] += _without_solutions(parts, list(lister.files(path)))
        else:
            helpers = [File(joined(helper.parts), helper) for helper in path.parent.glob("*.py")]
            is_notebook = not File(parts).is_document
            given[parts[:-1]] += [File(parts, path, is_notebook), *helpers]
    everything = [file for files in given.values() for file in files]
    if not any(file.is_notebook for file in everything):
        advice = sorted({printable(f"{file.problem}.") for file in everything if file.problem}) or [
            "Give .ipynb files, a class download, or a folder with one subfolder for each learner."
        ]
        where = ", ".join(map(str, paths))
        raise CourseError(f"No notebooks were found in {where}. {' '.join(advice[:3])}")
    return given


def own_work(folder: Path) -> Learner:
    (files,) = list_given([folder], None).values()
    return learner_of("you", files)


def learner_of(name: str, files: list[File]) -> Learner:
    files = list(dict.fromkeys(files))
    notebooks = [Notebook(f.path, f.name, _helpers_of(f, files)) for f in files if f.is_notebook]
    notes = [file.problem for file in files if file.problem]
    if any(stamp and stamp.late for stamp in map(stamp_of, {p for f in files for p in f.parts})):
        notes.append("marked late")
    if not notebooks:
        others = ", ".join([file.name for file in files if file.is_document][:3])
        notes.append(f"no notebooks were found{f', only {others}' if others else ''}")
    return Learner(name, notebooks, list(dict.fromkeys(map(printable, notes))))


def _without_solutions(folder: Parts, files: list[File]) -> list[File]:
    """Someone who hands in their whole clone hands in the course's solutions with it."""
    ours = {
        file
        for file in files
        if file.is_notebook and file.parts[len(folder) :][-2:-1] == ("solutions",)
        if _is_solution(file)
    }
    own = [file.parts for file in files if file.is_notebook and file not in ours]
    with_work = {parts[:depth] for parts in own for depth in range(len(parts))}
    ours = {file for file in ours if file.parts[:-2] in with_work}
    return [replace(f, is_notebook=False, problem=_LEFT_OUT) if f in ours else f for f in files]


def _is_solution(file: File) -> bool:
    with suppress(Unreadable):
        return any(cell.is_solution for cell in read_cells(file.path))
    return False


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
