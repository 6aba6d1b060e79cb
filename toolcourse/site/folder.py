"""Put a built site in the folder that was asked for, touching only files that a build wrote."""

import shutil
from pathlib import Path

from utils.atomic import write_whole
from utils.settings import CourseError

WRITTEN = ".toolcourse-site"  # the names of those files, one a line


def refuse_if_not_ours(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise CourseError(f"{folder} is a file. Name a new or empty folder.")
    if folder.is_dir() and any(folder.iterdir()) and not (folder / WRITTEN).is_file():
        raise CourseError(
            f"{folder} holds files that this command did not write. Name a new or empty folder."
        )


def put_in_place(built: Path, folder: Path) -> None:
    refuse_if_not_ours(folder)
    listing = folder / WRITTEN
    ours = set(listing.read_text(encoding="utf-8").splitlines()) if listing.exists() else set()
    present, new = _files(folder), _files(built)
    if in_the_way := (present - ours) & new:
        raise CourseError(f"{folder / min(in_the_way)} is not from an earlier build. Move it away.")
    _note(listing, ours | new)  # first, so that a build that is interrupted can be run again
    for name in present & ours:
        (folder / name).unlink()
    shutil.copytree(built, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    _note(listing, new)


def _files(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def _note(listing: Path, names: set[str]) -> None:
    write_whole(listing, "\n".join(sorted(names)).encode())
