"""Copy the solutions, the manual and the chat app's source to where JupyterLab can open them.

Copies and not links: Windows makes links only for administrators, and a slip would reach the
original.
"""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import utils
from toolcourse.lab.copies import solution_copy, without_dead_links
from toolcourse.lab.files import is_missing, keep_as_old, trust
from utils.atomic import write_whole
from utils.layout import REFERENCE, Handout, solution_path
from utils.lessons import find_lessons
from utils.settings import ROOT

MANUAL = (
    "README*.md",
    "CHANGELOG.md",
    "LICENSE",
    "docs/**/[!.]*",
    "data/SOURCES.md",
    "translations/*/docs/*.md",
)
_APP = Path(utils.__file__).with_name("app")
_LINK_TO_A_BLANK = re.compile(r"\]\(((?:\.\./)*)notebooks/")
_LINK_TO_THE_SOLUTIONS = re.compile(r"\[([^][]*)\]\(solutions/?\)")


def refresh_reference(folder: Path, language: str, handout: Handout) -> None:
    """Write what is missing, or has changed in the course since it was copied."""
    home = folder / REFERENCE
    before = _read_digests(home / ".copied.json")
    after, written = {}, []
    for name, content in _contents(language, handout):
        target, after[name] = home / name, _digest(content)
        if not is_missing(target):
            if after[name] == before.get(name):
                continue
            if _digest(target.read_bytes()) not in (before.get(name), after[name]):
                keep_as_old(target)
        write_whole(target, content)
        written.append(target)
    if after != before:
        for path in filter(Path.is_file, home.rglob("*")):
            name = path.relative_to(home).as_posix()
            if name not in after and before.get(name) == _digest(path.read_bytes()):
                path.unlink()  # no longer part of the course
        write_whole(home / ".copied.json", json.dumps(after, indent=1).encode())
    trust(written)


def _contents(language: str, handout: Handout) -> Iterator[tuple[str, bytes]]:
    for lesson in find_lessons():
        if handout.solutions and handout.has(lesson.stem[:2]):
            name = solution_path(lesson.solution.name).removeprefix(f"{REFERENCE}/")
            yield name, solution_copy(lesson.solution, language, handout)
    for pattern in MANUAL:
        for path in filter(Path.is_file, ROOT.glob(pattern)):
            content = path.read_bytes()
            if path.suffix == ".md":  # here, a link to a lesson leads to the learner's copy
                text = without_dead_links(
                    _LINK_TO_A_BLANK.sub(r"](\1../", content.decode()), handout
                )
                text = text if handout.solutions else _LINK_TO_THE_SOLUTIONS.sub(r"\1", text)
                content = text.encode()
            yield path.relative_to(ROOT).as_posix(), content
    for path in filter(Path.is_file, _APP.rglob("[!.]*")):
        if path.parent.name != "__pycache__":
            yield f"app/{path.relative_to(_APP).as_posix()}", path.read_bytes()


def _read_digests(path: Path) -> dict[str, str]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):  # then a file that differs counts as the learner's
        return {}


def _digest(content: bytes) -> str:
    """Of a notebook, only what is typed in it: merely opening one saves it anew."""
    with suppress(ValueError, LookupError, TypeError):
        content = repr(["".join(cell["source"]) for cell in json.loads(content)["cells"]]).encode()
    return hashlib.sha256(content).hexdigest()[:16]
