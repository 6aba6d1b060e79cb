"""All access to SQLite. Values always travel as parameters, never inside the SQL."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any


def read(database: Path, sql: str, *values: object) -> list[dict[str, Any]]:
    """The rows of a query. The connection is read-only, so a slip here cannot change them."""
    with closing(_connect(database, "ro")) as connection:
        connection.row_factory = sqlite3.Row
        return [dict(row) for row in connection.execute(sql, values)]


def write(database: Path, sql: str, *values: object) -> int:
    """Run one statement, commit it, and return the number of rows that it changed."""
    with closing(_connect(database, "rw")) as connection, connection:
        return connection.execute(sql, values).rowcount


def create_sample(database: Path) -> Path:
    """Make a new database from sample.sql. A file that exists is never replaced."""
    script = Path(__file__).with_name("sample.sql").read_text(encoding="utf-8-sig")
    with closing(sqlite3.connect(":memory:")) as draft:  # a mistake in the SQL leaves no file
        draft.executescript(script)
        database.touch(exist_ok=False)
        with closing(_connect(database, "rw")) as connection:
            draft.backup(connection)
    return database


def _connect(database: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(f"{database.resolve().as_uri()}?mode={mode}", uri=True)
