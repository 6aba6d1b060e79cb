"""The app's SQLite file: a list of threads, beside LangGraph's checkpoints of them.

A connection lasts for one request or one run, so an idle app holds nothing open.
"""

import json
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from uuid import uuid4

import aiosqlite
from langgraph.checkpoint.sqlite import SqliteSaver

from utils.app.saver import Saver
from utils.app.upgrade import past_decisions
from utils.settings import CourseError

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
# What checkpoints do not hold. A file is of the same format with these or without.
_NOTES = """
CREATE TABLE IF NOT EXISTS decisions (
    thread_id TEXT, call TEXT, decision TEXT NOT NULL, PRIMARY KEY (thread_id, call)
);
CREATE TABLE IF NOT EXISTS endings (thread_id TEXT PRIMARY KEY, ending TEXT NOT NULL);
"""
_NOTE_DECISION = "INSERT OR REPLACE INTO decisions VALUES (?, ?, ?)"
_NO_ENDING = {"failure": None, "stopped": False, "seconds": None}
# Checkpoint ids sort by time. The namespace of the served graph is empty.
_LATEST = "SELECT max(checkpoint_id) FROM checkpoints WHERE thread_id = {} AND checkpoint_ns = ''"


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
        if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'decisions'").fetchall():
            past = [(thread, call, json.dumps(each)) for thread, call, each in past_decisions(db)]
            db.executescript(f"BEGIN; {_NOTES}")  # so that the table never exists without them
            db.executemany(_NOTE_DECISION, past)

    @asynccontextmanager
    async def checkpointer(self) -> AsyncIterator[Saver]:
        async with aiosqlite.connect(self.path, timeout=WAIT_SECONDS) as db:
            saver = Saver(db)
            try:
                yield saver
            finally:
                await saver.finish()

    def add_thread(self) -> str:
        thread_id = uuid4().hex
        with transaction(self.path) as db:
            db.execute("INSERT INTO threads VALUES (?, '', ?)", (thread_id, _now()))
        return thread_id

    def find_thread(self, thread_id: str) -> dict[str, Any] | None:
        """A thread's row, with how its last run ended and the decisions on its calls."""
        with transaction(self.path) as db:
            row = db.execute("SELECT * FROM threads WHERE id = ?", (thread_id,)).fetchone()
            if row is None:
                return None
            ended = db.execute("SELECT * FROM endings WHERE thread_id = ?", (thread_id,)).fetchone()
            decided = db.execute("SELECT * FROM decisions WHERE thread_id = ?", (thread_id,))
            return {
                **row,
                **(json.loads(ended["ending"]) if ended else _NO_ENDING),
                "decisions": {each["call"]: json.loads(each["decision"]) for each in decided},
            }

    def list_threads(self) -> list[dict[str, str]]:
        with transaction(self.path) as db:
            rows = db.execute("SELECT * FROM threads ORDER BY updated_at DESC, rowid DESC")
            return [dict(row) for row in rows]

    def paused_threads(self) -> set[str]:
        """Those that may be waiting, found without loading every conversation."""
        with transaction(self.path) as db:
            rows = db.execute(
                "SELECT id FROM threads WHERE EXISTS (SELECT 1 FROM writes WHERE thread_id = id "
                f"AND checkpoint_ns = '' AND checkpoint_id = ({_LATEST.format('id')}) "
                "AND channel = '__interrupt__')"
            )
            return {row["id"] for row in rows}

    def begin_run(self, thread_id: str, title: str, decisions: dict[str, Any]) -> None:
        """Move a thread to the top of the list. It keeps the first title that it is given."""
        with transaction(self.path) as db:
            db.execute(
                "UPDATE threads SET updated_at = ?, title = coalesce(nullif(title, ''), ?) "
                "WHERE id = ?",
                (_now(), _as_title(title), thread_id),
            )
            db.execute("DELETE FROM endings WHERE thread_id = ?", (thread_id,))
            db.executemany(
                _NOTE_DECISION,
                [(thread_id, call, json.dumps(decision)) for call, decision in decisions.items()],
            )

    def rename(self, thread_id: str, title: str) -> None:
        with transaction(self.path) as db:
            db.execute("UPDATE threads SET title = ? WHERE id = ?", (_as_title(title), thread_id))

    def end_run(self, thread_id: str, ending: dict[str, Any]) -> None:
        with transaction(self.path) as db:
            db.execute("INSERT INTO endings VALUES (?, ?)", (thread_id, json.dumps(ending)))

    def drop_history(self, thread_id: str) -> None:
        """Each checkpoint repeats the whole conversation, and only the latest is ever read.

        A namespace with a colon is one call of a subgraph. If that call is still paused, its
        checkpoints are newer than the latest here, and so they stay.
        """
        with transaction(self.path) as db:
            for table in ("writes", "checkpoints"):
                db.execute(
                    f"DELETE FROM {table} WHERE thread_id = :id "
                    "AND (checkpoint_ns = '' OR checkpoint_ns LIKE '%:%') "
                    f"AND checkpoint_id < ({_LATEST.format(':id')})",
                    {"id": thread_id},
                )

    def remove_thread(self, thread_id: str) -> None:
        with transaction(self.path) as db:
            SqliteSaver(db).delete_thread(thread_id)
            for table in ("decisions", "endings"):
                db.execute(f"DELETE FROM {table} WHERE thread_id = ?", (thread_id,))
            db.execute("DELETE FROM threads WHERE id = ?", (thread_id,))


def _as_title(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= TITLE_CHARACTERS else f"{line[: TITLE_CHARACTERS - 1]}…"


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")
