"""Put a learner's lessons into another language, changing only prose that is still the course's."""

import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

from toolcourse.lab.copies import as_saved, put_into
from toolcourse.lab.files import is_trusted, trust
from utils.atomic import replacing, write_whole
from utils.language import LOCALES, setting
from utils.layout import LANGUAGE
from utils.lessons import Lesson, find_lessons


def language_for(folder: Path) -> str | None:
    """COURSE_LANG, or else what the folder was last opened in. None if nobody has chosen."""
    return setting(folder) or _remembered(folder)


def switch_folder(folder: Path, language: str) -> list[str]:
    """If this changes the folder's language, returns the lessons that could not wholly follow."""
    behind = [
        lesson.stem[:2]
        for lesson in find_lessons()
        if not _switch_file(folder / lesson.blank.name, lesson, language)
    ]
    before = _remembered(folder)
    if before != language:
        write_whole(folder / LANGUAGE, language.encode())
    return behind if (before or "en") != language else []


def _switch_file(path: Path, lesson: Lesson, language: str) -> bool:
    if path.is_symlink() or not os.access(path, os.W_OK):  # not this folder's to change
        return False
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):  # not a notebook
        saved = path.read_bytes()
        notebook = json.loads(saved)
        is_whole = put_into(notebook, lesson, language)
        if notebook != json.loads(saved):
            _replace(path, saved, as_saved(notebook))
        return is_whole
    return False


def _replace(path: Path, old: bytes, new: bytes) -> None:
    was_trusted = is_trusted(old)
    with replacing(path) as draft:
        draft.write_bytes(new)
        shutil.copystat(path, draft)  # its time says which lesson was worked on last
        if path.read_bytes() != old:
            raise OSError(f"{path} was saved meanwhile")
    if was_trusted:
        trust([path])


def _remembered(folder: Path) -> str | None:
    with suppress(OSError, UnicodeDecodeError):
        noted = (folder / LANGUAGE).read_text(encoding="utf-8").strip()
        return noted if noted in LOCALES else None
    return None
