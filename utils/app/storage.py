"""The app's SQLite file: a list of threads, beside LangGraph's checkpoints of them.

A connection lasts for one request or one run, so an idle app holds nothing open.
"""

import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from uuid import uuid4

import aiosqlite
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from platformdirs import user_data_path

from utils.settings import CourseError

DATA_HOME = user_data_path("toolcourse", appauthor=False) / "chats"
FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"TOOL")  # tells our files from any other SQLite file
TITLE_CHARACTERS = 60
WAIT_SECONDS = 60  # for another connection's write

_SCHEMA = f"""
BEGIN;
CREATE TABLE threads (id TEXT PRIMARY KEY, title TEXT NOT NULL, updated_at TEXT NOT NULL);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


@contextmanager
def transaction(path: Path) -> Iterator[sqlite3.Connection]:
    """It may wait for a write that the event loop has begun, so call it from a worker thread."""
    with closing(sqlite3.connect(path, timeout=WAIT_SECONDS)) as db, db:
        db.row_factory = sqlite3.Row
        yield db


class Storage:
    def __init__(self, path: str | Path) -> None:
        self.path = Path(path).expanduser().resolve()
        if str(path) == ":memory:":
            raise CourseError("The app keeps its threads in a file. Give it the path of one.")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with transaction(self.path) as db:
                self._prepare(db)
        except (OSError, sqlite3.Error) as error:
            raise CourseError(
                f"Threads cannot be kept in {self.path}: {error}. Choose another database file."
            ) from None

    def _prepare(self, db: sqlite3.Connection) -> None:
        if db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0] == 0:
            db.executescript(_SCHEMA)
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise CourseError(f"{self.path} holds other data. Choose another database file.")
        if (version := db.execute("PRAGMA user_version").fetchone()[0]) != FORMAT_VERSION:
            raise CourseError(
                f"{self.path} has format {version}, and this app reads format {FORMAT_VERSION}. "
                "Update the course, or choose another database file."
            )
        # Done now, because first requests that arrive together would race to make these tables.
        SqliteSaver(db).setup()

    @asynccontextmanager
    async def checkpointer(self) -> AsyncIterator[AsyncSqliteSaver]:
        async with aiosqlite.connect(self.path, timeout=WAIT_SECONDS) as db:
            yield AsyncSqliteSaver(db)

    def add_thread(self) -> str:
        thread_id = uuid4().hex
        with transaction(self.path) as db:
            db.execute("INSERT INTO threads VALUES (?, '', ?)", (thread_id, _now()))
        return thread_id

    def find_thread(self, thread_id: str) -> dict[str, str] | None:
        with transaction(self.path) as db:
            row = db.execute("SELECT * FROM threads WHERE id = ?", (thread_id,)).fetchone()
        return dict(row) if row else None

    def list_threads(self) -> list[dict[str, str]]:
        with transaction(self.path) as db:
            rows = db.execute("SELECT * FROM threads ORDER BY updated_at DESC, rowid DESC")
            return [dict(row) for row in rows]

    def touch_thread(self, thread_id: str, title: str) -> None:
        """Move a thread to the top of the list. It keeps the first title that it is given."""
        with transaction(self.path) as db:
            db.execute(
                "UPDATE threads SET updated_at = ?, title = coalesce(nullif(title, ''), ?) "
                "WHERE id = ?",
                (_now(), " ".join(title.split())[:TITLE_CHARACTERS], thread_id),
            )

    def remove_thread(self, thread_id: str) -> None:
        with transaction(self.path) as db:
            SqliteSaver(db).delete_thread(thread_id)
            db.execute("DELETE FROM threads WHERE id = ?", (thread_id,))


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")
