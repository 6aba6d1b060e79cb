"""List what was handed in, reading a zip as the folder that it holds."""

import os
import re
import shutil
import unicodedata
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from charset_normalizer import from_bytes

from toolcourse.grade.plan import without_lesson
from utils.layout import REFERENCE

MAX_UNPACKED_GIGABYTES = 2
MAX_UNPACKED_FILES = 20_000
MAX_NESTED_ZIPS = 3
# Browsers and mail programs add endings, as in 01_first_tool.ipynb.txt.
NOTEBOOK_ENDING = re.compile(r"\.ipynb(\.txt|\.json)?$", re.IGNORECASE)
ARCHIVE_ENDING = re.compile(r"\.(zip|7z|rar|tar|tgz|tar\.\w+|alz|egg)$", re.IGNORECASE)
_DOCUMENT_ENDING = re.compile(r"\.(pdf|docx?|hwpx?|odt|pages|pptx?|png|jpe?g)$", re.IGNORECASE)
_MADE_BY_TOOLS = (".", "__MACOSX", "__pycache__", "node_modules")
_IN_ENVIRONMENTS = ("pyvenv.cfg", "conda-meta")
_UTF8_FLAG = 0x800
_NAME_ENCODINGS = ["utf_8", "cp949", "cp850"]

Parts = tuple[str, ...]


@dataclass(frozen=True)
class File:
    parts: Parts  # its whole path, through any zips; a folder is listed with "" as its last part
    path: Path = Path()  # where its content is, if it is a notebook or Python
    is_notebook: bool = False
    problem: str = ""  # why it was not read

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def is_document(self) -> bool:
        """Work that cannot be run, such as a lesson printed to PDF."""
        is_lesson = without_lesson(self.name) != self.name and not NOTEBOOK_ENDING.search(self.name)
        return is_lesson or bool(_DOCUMENT_ENDING.search(self.name))

    @property
    def is_work(self) -> bool:
        """A notebook, a document, or a folder or zip that could not be opened."""
        return self.is_notebook or self.is_document or bool(self.problem and not self.name)


class Lister:
    """Zips are opened only if there is a `scratch` folder. Their names never name a file in it."""

    def __init__(self, scratch: Path | None) -> None:
        self.scratch = scratch
        self.files_unpacked = self.bytes_unpacked = 0

    def files(self, path: Path, depth: int = 0) -> Iterator[File]:
        parts = joined(path.parts)
        # Unlike Path's own, these do not raise in a folder that may not be read.
        if not os.path.isdir(path) or (depth and path.name == REFERENCE):  # noqa: PTH112
            yield from self._file(parts, path, 0)
        elif depth == 0 or not any(os.path.exists(path / n) for n in _IN_ENVIRONMENTS):  # noqa: PTH110
            try:
                # A link may stand for a learner's folder. Deeper down, it could lead in a circle.
                children = [] if depth > 1 and path.is_symlink() else sorted(path.iterdir())
            except OSError as error:
                yield File((*parts, ""), problem=f"{parts[-1]} could not be read: {error.strerror}")
                return
            yield File((*parts, ""))
            for child in children:
                if child.name == REFERENCE or not child.name.startswith(_MADE_BY_TOOLS):
                    yield from self.files(child, depth + 1)

    def _file(self, parts: Parts, path: Path, nesting: int) -> list[File]:
        if not (self.scratch and ARCHIVE_ENDING.search(parts[-1])):
            return [File(parts, path, bool(NOTEBOOK_ENDING.search(parts[-1])))]
        try:
            if not parts[-1].lower().endswith(".zip"):
                raise ValueError("only zips are read, so unpack it first")
            if nesting == MAX_NESTED_ZIPS:
                raise ValueError(f"it is inside {nesting} other zips")
            with zipfile.ZipFile(path) as archive:
                return [File((*parts, "")), *self._unpack(archive, parts, self.scratch, nesting)]
        except Exception as error:  # each compression method has errors of its own
            cause = "it needs a password" if "password" in str(error) else error
            return [File((*parts, ""), problem=f"{parts[-1]} could not be opened: {cause}")]

    def _unpack(
        self, archive: zipfile.ZipFile, parts: Parts, scratch: Path, nesting: int
    ) -> Iterator[File]:
        members = _members(archive)
        wanted = {member for member, inner in members.items() if _is_read(inner[-1])}
        # zipfile never gives more of a member than the size that it declares.
        size = self.bytes_unpacked + sum(member.file_size for member in wanted)
        if size > MAX_UNPACKED_GIGABYTES * 10**9:
            raise ValueError(f"that would unpack over {MAX_UNPACKED_GIGABYTES} GB")
        if self.files_unpacked + len(wanted) > MAX_UNPACKED_FILES:
            raise ValueError(f"that would unpack over {MAX_UNPACKED_FILES:,} files")
        first = self.files_unpacked
        self.bytes_unpacked, self.files_unpacked = size, first + len(wanted)
        copies = {member: scratch / str(number) for number, member in enumerate(wanted, first)}
        for member, inner in members.items():
            if member in copies:
                with archive.open(member) as source, copies[member].open("wb") as copy:
                    shutil.copyfileobj(source, copy)
            yield from self._file((*parts, *inner), copies.get(member, Path()), nesting + 1)


def joined(parts: Sequence[str]) -> Parts:
    """With Hangul joined up: macOS stores it in parts."""
    return tuple(unicodedata.normalize("NFC", part) for part in parts)


def _is_read(name: str) -> bool:
    return bool(NOTEBOOK_ENDING.search(name)) or name.lower().endswith((".py", ".zip"))


def _members(archive: zipfile.ZipFile) -> dict[zipfile.ZipInfo, Parts]:
    """Each member's path, but for what tools made."""
    names = {member: member.orig_filename for member in archive.infolist()}
    # macOS writes UTF-8 without saying so, and Windows its own code page.
    raw = {m: name.encode("cp437") for m, name in names.items() if not m.flag_bits & _UTF8_FLAG}
    if guess := from_bytes(b"\n".join(raw.values()), cp_isolation=_NAME_ENCODINGS).best():
        names |= {member: name.decode(guess.encoding) for member, name in raw.items()}
    paths = {}
    for member, name in names.items():
        *folders, last = joined(re.split(r"[/\\]", name))
        path = (*(folder for folder in folders if folder.strip(".")), last)
        paths[member] = path[: path.index(REFERENCE) + 1] if REFERENCE in path else path
    environments = {path[:-1] for path in paths.values() if path[-1] == "pyvenv.cfg"}
    return {
        member: path
        for member, path in paths.items()
        if not any(part.startswith(_MADE_BY_TOOLS) and part != REFERENCE for part in path)
        and not any(path[:depth] in environments for depth in range(1, len(path)))
    }
