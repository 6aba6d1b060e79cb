"""Which file keeps an agent's threads, when `create_app` is not told."""

import hashlib
import logging
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from contextvars import ContextVar
from pathlib import Path

from platformdirs import user_data_path

from utils.atomic import replacing
from utils.settings import ROOT, CourseError

DATA_HOME = user_data_path("toolcourse", appauthor=False) / "chats"
_served_file: ContextVar[Path | None] = ContextVar("served_file", default=None)

logger = logging.getLogger("toolcourse.app")


@contextmanager
def loading(file: Path) -> Iterator[None]:
    """An app that is made meanwhile belongs to `file`."""
    token = _served_file.set(file.resolve())
    try:
        yield
    finally:
        _served_file.reset(token)


def shop_database() -> Path:
    return DATA_HOME / "shop.sqlite"


def agent_database(title: str) -> Path:
    """A served agent is known by its file, since its title and tools change as it is written."""
    name = identity = title
    if file := _served_file.get():
        # Within the course, a file stays the same one when the course's folder is renamed.
        place = file.relative_to(ROOT) if file.is_relative_to(ROOT) else file
        name, identity = file.stem, place.as_posix()
    readable = re.sub(r"\W+", "-", name).strip("-")[:40] or "agent"
    digest = hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:8]
    path = DATA_HOME / f"{readable}-{digest}.sqlite"
    shared = DATA_HOME / "my-agent.sqlite"
    if shared.exists() and not path.exists():
        _inherit(shared, path)
    return path


def _inherit(shared: Path, path: Path) -> None:
    """Agents used to share a file, which does not say whose each thread is. So each gets all."""
    try:
        with (
            replacing(path) as copy,
            closing(sqlite3.connect(shared)) as old,
            closing(sqlite3.connect(copy)) as new,
        ):
            old.backup(new)
    except (OSError, sqlite3.Error) as error:
        raise CourseError(
            f"The threads in {shared} cannot be copied: {error}. Move that file away, or give "
            "create_app a database."
        ) from None
    logger.warning(
        "This agent now has a database of its own, which starts with a copy of the threads in "
        "%s. Delete that file once you have served each agent that used it.",
        shared,
    )
