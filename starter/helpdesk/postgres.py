"""The same store in Postgres, for workers on any number of machines."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from langgraph.checkpoint.postgres import PostgresSaver
from psycopg import Connection, OperationalError
from psycopg.rows import dict_row
from psycopg_pool import ConnectionPool

from helpdesk.database import write
from helpdesk.guards import WRITES_TABLE
from helpdesk.store import BUSY, TABLES, Refused, Saver, Store

POOL_SIZE = 8
# Without these, the locks of a machine that lost power would be held for two hours.
KEEPALIVE = "SET tcp_keepalives_idle=10; SET tcp_keepalives_interval=5; SET tcp_keepalives_count=3"


class PostgresStore(Store):
    """One connection holds all of this worker's locks, and a pool serves the short queries.

    Runs save their checkpoints through the first. So a worker that has lost that connection,
    and with it its locks, cannot write over the worker that takes a thread on.
    """

    def __init__(self, address: str) -> None:
        self.address, self.scope = address, "Postgres"
        self.held: set[str] = set()
        self.guard = threading.Lock()
        self.session = self._connect()
        self.connection = self.database = pool = ConnectionPool[Any](
            address,
            kwargs={"row_factory": dict_row, "connect_timeout": 10},
            min_size=1,
            max_size=POOL_SIZE,
            check=ConnectionPool.check_connection,
            open=True,
        )
        self.saver = PostgresSaver(pool)
        # Workers start together. They poll, because setup's CREATE INDEX CONCURRENTLY waits
        # for every running statement, and so would deadlock with one that waited for this lock.
        while not _call(self.session, "pg_try_advisory_lock", "setup"):
            time.sleep(0.1)
        self.session.setup()
        for table in [*TABLES, WRITES_TABLE]:
            write(pool, table)
        _call(self.session, "pg_advisory_unlock", "setup")

    def close(self) -> None:
        self.connection.close()
        self.session.conn.close()

    @contextmanager
    def hold(self, thread_id: str) -> Iterator[Saver]:
        with self.guard:  # Postgres would grant a lock again to the connection that has it
            if thread_id in self.held:
                raise Refused(BUSY)
            self.held.add(thread_id)
        try:
            session = self._lock(thread_id)
            try:
                yield session
            finally:
                with suppress(OperationalError):  # a lost connection has let go already
                    _call(session, "pg_advisory_unlock", thread_id)
        finally:
            self.held.remove(thread_id)

    def _lock(self, thread_id: str) -> PostgresSaver:
        session = self.session
        try:
            granted = _call(session, "pg_try_advisory_lock", thread_id)
        except OperationalError:  # Postgres may have restarted
            with self.guard:
                session = self.session = (
                    self._connect() if self.session is session else self.session
                )
            granted = _call(session, "pg_try_advisory_lock", thread_id)
        if not granted:
            raise Refused(BUSY)
        return session

    def _connect(self) -> PostgresSaver:
        options: dict[str, Any] = {"autocommit": True, "row_factory": dict_row}
        connection: Any = Connection.connect(self.address, connect_timeout=10, **options)
        connection.execute(KEEPALIVE)
        return PostgresSaver(connection)


def _call(session: Any, function: str, name: str) -> bool:
    sql = f"SELECT {function}(hashtextextended(%s, 0)) AS done"
    with session.lock:  # the checkpointer's own, since the connection is shared with it
        return bool(session.conn.execute(sql, [f"helpdesk {name}"]).fetchone()["done"])
