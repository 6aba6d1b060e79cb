"""The course's settings, and where its files are."""

import os
from pathlib import Path
from typing import Literal

from dotenv import load_dotenv
from platformdirs import user_cache_path
from pydantic import ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the lessons and data inside the package; a checkout has them beside it.
ROOT = _PACKAGE / "course" if (_PACKAGE / "course").is_dir() else _PACKAGE.parent
DATA_DIR = ROOT / "data"
RECORDINGS_DIR = DATA_DIR / "recordings"
NOTEBOOKS_DIR = ROOT / "notebooks"
SOLUTIONS_DIR = ROOT / "solutions"
CHECKS_DIR = ROOT / "checks"
TRANSLATIONS_DIR = ROOT / "translations"
# Marks a learner's folder. `grade` passes over names that start with a dot, and so over solutions.
REFERENCE = ".course"


class CourseError(Exception):
    """A problem that the learner can mend. The message says how, so no traceback is shown."""

    translation = ""

    def _render_traceback_(self) -> list[str]:
        return [f"{type(self).__name__}: {self}", *filter(None, [self.translation])]


class Settings(BaseSettings):
    """Each field is the variable `COURSE_<FIELD>`. Those after `home` are private."""

    model_config = SettingsConfigDict(env_prefix="COURSE_", env_ignore_empty=True)

    model: str = "auto"
    live_model: str = ""  # who answers when `auto` finds no recording; by default the embedded one
    data: Literal["sample", "live"] = "sample"
    home: Path = user_cache_path("toolcourse", appauthor=False)  # downloaded models

    dotenv: bool = True  # off for tests and grading, which must never see a learner's keys
    recordings: Path = RECORDINGS_DIR
    journal: Path | None = None  # a file that notes each exchange, for `record` and `test`

    @field_validator("data", mode="before")
    @classmethod
    def _any_case(cls, value: str) -> str:
        return value.strip().lower()

    @field_validator("home")
    @classmethod
    def _expand_tilde(cls, value: Path) -> Path:
        """No shell reads `.env`, so nothing else would."""
        try:
            return value.expanduser()
        except RuntimeError:
            raise ValueError(
                "that user has no home folder. Write ~/folder or a full path"
            ) from None


def learners_folder(here: Path) -> Path | None:
    marks = (folder / REFERENCE for folder in (here, *here.parents))
    return next((mark.parent for mark in filter(os.path.isdir, marks)), None)


def env_file(here: Path) -> Path:
    """The learner's, or else the course's. One further up may be another project's."""
    own = (learners_folder(here) or here) / ".env"
    return own if own.is_file() else ROOT / ".env"


def get_settings() -> Settings:
    """The settings as they are now: the environment first, then `env_file`."""
    try:
        if Settings().dotenv:
            load_dotenv(env_file(Path.cwd()), encoding="utf-8-sig")
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        name = f"COURSE_{str(first['loc'][0]).upper()}"
        raise CourseError(f"{name} is {first['input']!r}. {first['msg']}.") from None
    except UnicodeDecodeError:
        raise CourseError("Your .env file is not UTF-8 text. Save it again as UTF-8.") from None
