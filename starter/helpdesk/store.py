"""Users, their threads, and a lock for each thread: in SQLite, for the workers of one machine."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import Any
from uuid import uuid4

from filelock import FileLock, Timeout
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.sqlite import SqliteSaver

from helpdesk.database import Database, read, write

Saver = BaseCheckpointSaver[Any]
BUSY = "This thread is in use by another request. Wait for that to finish."
TABLES = [
    "CREATE TABLE IF NOT EXISTS helpdesk_users (name TEXT PRIMARY KEY, token_hash TEXT UNIQUE)",
    """CREATE TABLE IF NOT EXISTS helpdesk_threads
       (id TEXT PRIMARY KEY, owner TEXT NOT NULL, scope TEXT, title TEXT, created TEXT)""",
    "CREATE INDEX IF NOT EXISTS helpdesk_owners ON helpdesk_threads (owner, created)",
]


class Refused(Exception):
    """A request that changed nothing. `status` is its HTTP status."""

    def __init__(self, message: str, status: int = 409) -> None:
        super().__init__(message)
        self.status = status


class Store:
    database: Database
    saver: Saver

    def __init__(self, folder: Path, scope: str = "the sample") -> None:
        """`scope` names the tools' database, so a call made for one is never run on another."""
        self.database, self.locks, self.scope = folder / "threads.sqlite", folder / "locks", scope
        self.locks.mkdir(parents=True, exist_ok=True)
        self.connection: Any = sqlite3.connect(self.database, 30, check_same_thread=False)
        self.saver = saver = SqliteSaver(self.connection)
        self.saving = saver.lock
        with FileLock(self.locks / "setup"):  # workers start together
            saver.setup()
            for table in TABLES:
                write(self.database, table)

    def close(self) -> None:
        with self.saving:  # a run may outlive its client, and closing under it crashes Python
            self.connection.close()

    @contextmanager
    def hold(self, thread_id: str) -> Iterator[Saver]:
        """Lock a thread, and give the checkpointer to run it with. A killed process lets go."""
        try:
            held = FileLock(self.locks / _hash(thread_id)).acquire(blocking=False)
        except Timeout:
            raise Refused(BUSY) from None
        with held:
            yield self.saver

    def add_user(self, name: str) -> str:
        """Return a new token, which replaces any that this user had. Only its hash is kept."""
        token = secrets.token_urlsafe(32)
        sql = """INSERT INTO helpdesk_users VALUES (?, ?)
                 ON CONFLICT (name) DO UPDATE SET token_hash = excluded.token_hash"""
        write(self.database, sql, name, _hash(token))
        return token

    def remove_user(self, name: str) -> None:
        if not write(self.database, "DELETE FROM helpdesk_users WHERE name = ?", name):
            raise Refused(f"There is no user {name!r}.", 404)

    def user_of(self, token: str) -> str | None:
        sql = "SELECT name FROM helpdesk_users WHERE token_hash = ?"
        return next((row["name"] for row in read(self.database, sql, _hash(token))), None)

    def add_thread(self, owner: str, title: str) -> str:
        row = (str(uuid4()), owner, self.scope, title, datetime.now(UTC).isoformat())
        write(self.database, "INSERT INTO helpdesk_threads VALUES (?, ?, ?, ?, ?)", *row)
        return row[0]

    def threads_of(self, owner: str, limit: int = 100, offset: int = 0) -> list[dict[str, Any]]:
        sql = """SELECT id, title, created FROM helpdesk_threads WHERE owner = ? AND scope = ?
                 ORDER BY created DESC, id LIMIT ? OFFSET ?"""
        return read(self.database, sql, owner, self.scope, limit, offset)

    def require_owner(self, user: str, thread_id: str) -> None:
        """Another's thread gets the same answer as none, so an id tells a stranger nothing."""
        sql = "SELECT id FROM helpdesk_threads WHERE id = ? AND owner = ? AND scope = ?"
        if "\0" in thread_id or not read(self.database, sql, thread_id, user, self.scope):
            raise Refused("There is no such thread.", 404)

    def delete_thread(self, thread_id: str) -> None:
        with self.hold(thread_id) as saver:
            saver.delete_thread(thread_id)
            write(self.database, "DELETE FROM helpdesk_threads WHERE id = ?", thread_id)


def _hash(text: str) -> str:
    """A token is long and random, so needs no salt or slow hash. A password would."""
    return sha256(text.encode()).hexdigest()
