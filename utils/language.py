"""Which language the learner has chosen.

Kept apart from the other settings, so that looking up a message loads no keys from `.env`.
"""

import os
from functools import cache
from pathlib import Path

from dotenv import dotenv_values

from utils.settings import CourseError, env_file

LOCALES = {"en": "en", "ko": "ko_KR"}  # each language, and JupyterLab's name for it
# Patterns for what a notebook of any edition holds, whatever the language of whoever reads it.
EXERCISE = "(?:Exercise|연습 문제)"
PASSED = "(?:passed|통과)"
VARIABLE = "COURSE_LANG"


def language() -> str:
    return setting() or "en"


def setting(folder: Path | None = None) -> str | None:
    """COURSE_LANG, if it is set: in the environment, or else in `.env`."""
    value = os.environ.get(VARIABLE, "").strip()
    if not value and os.environ.get("COURSE_DOTENV") != "false":
        value = _from_dotenv(folder or Path.cwd())
    if value and value.lower() not in LOCALES:
        raise CourseError(f"{VARIABLE} is {value!r}. Set it to {' or '.join(LOCALES)}.")
    return value.lower() or None


@cache
def _from_dotenv(folder: Path) -> str:
    try:
        values = dotenv_values(env_file(folder), encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError):  # get_settings() says so, to whoever needs the file
        return ""
    return (values.get(VARIABLE) or "").strip()
