"""All access to the data, in SQLite or Postgres. Values travel as parameters, never in the SQL."""

import re
import sqlite3
import unicodedata
from collections.abc import Iterator
from contextlib import closing, contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any
from urllib.parse import quote

from psycopg_pool import ConnectionPool

Database = Path | ConnectionPool[Any]
SAMPLE = Path(__file__).with_name("sample.sql")
_current: ContextVar[tuple[Database, Any, bool] | None] = ContextVar("transaction", default=None)


def read(database: Database, sql: str, *values: object) -> list[dict[str, Any]]:
    """The rows of a query. Its own connection is read-only, so a slip cannot change them."""
    with transaction(database, read_only=True) as connection:
        rows = connection.execute(_dialect(database, sql), values)
        names = [column[0].lower() for column in rows.description or []]
        if twice := [name for name in names if names.count(name) > 1]:  # a dict would keep one
            raise ValueError(f"Two columns are called {twice[0]}. Rename one with AS.")
        return [dict(row) for row in rows]


def write(database: Database, sql: str, *values: object) -> int:
    """Run one statement, and return the number of rows that it changed."""
    with transaction(database) as connection:
        return int(connection.execute(_dialect(database, sql), values).rowcount)


@contextmanager
def transaction(database: Database, *, read_only: bool = False) -> Iterator[Any]:
    """Every `write` inside is committed together at the end, or after an error, none is.

    From its first `read` or `write`, other transactions wait, so what it read is still true
    when it writes.
    """
    if (current := _current.get()) and current[0] == database:
        if not current[2]:
            _take_turn(current[1])
        yield current[1]
        return
    with _connect(database, read_only) as connection:
        before = _current.set((database, connection, read_only))
        try:
            yield connection
        finally:
            _current.reset(before)


def create_sample(database: Path) -> Path:
    """Make a new database from sample.sql. A file that exists is never replaced."""
    with closing(sqlite3.connect(":memory:")) as draft:  # a mistake in the SQL leaves no file
        draft.executescript(SAMPLE.read_text(encoding="utf-8-sig"))
        database.touch(exist_ok=False)
        with transaction(database) as connection:
            draft.backup(connection)
    return database


@contextmanager
def _connect(database: Database, read_only: bool) -> Iterator[Any]:
    if isinstance(database, ConnectionPool):
        with database.connection() as pooled:
            if read_only:
                pooled.execute("SET TRANSACTION READ ONLY")
            yield pooled
        return
    # Not as_uri(), which turns \\server\share into a form that SQLite refuses.
    uri = f"file:{quote(str(database.resolve()), safe='')}?mode={'ro' if read_only else 'rw'}"
    with closing(sqlite3.connect(uri, 30, uri=True, check_same_thread=False)) as opened, opened:
        opened.row_factory = sqlite3.Row
        opened.execute("PRAGMA foreign_keys = ON")  # or SQLite ignores REFERENCES
        yield opened


def _take_turn(connection: Any) -> None:
    if not isinstance(connection, sqlite3.Connection):
        connection.execute("SELECT pg_advisory_xact_lock(hashtext('helpdesk writes'), 0)")
    elif not connection.in_transaction:
        connection.execute("BEGIN IMMEDIATE")


def _dialect(database: Database, sql: str) -> str:
    """Write ? for a value, and for nothing else. Postgres's driver spells it %s."""
    return sql if isinstance(database, Path) else sql.replace("%", "%%").replace("?", "%s")


def fold(text: object) -> str:
    """The form in which two spellings of a word are equal: Émile and émile."""
    return re.sub("[‘’ʼ]", "'", unicodedata.normalize("NFKC", str(text))).casefold().strip()


def loose(name: object) -> str:
    """A name with no accents, spaces or punctuation, to search by: Émile and Emile."""
    # NFD parts a letter from its accent, except in these four. Hangul loses nothing.
    letters = unicodedata.normalize("NFD", fold(name)).translate(str.maketrans("đıłø", "dilo"))
    return re.sub(r"[\u0300-\u036f\s'.,\u2010-\u2015-]", "", letters)
