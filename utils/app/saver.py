"""A checkpointer that is safe to cancel.

LangGraph writes in background tasks, which can outlive a stopped run. A write that is cut off
before its commit keeps SQLite's lock, even once its connection is closed, and blocks every thread.
"""

import asyncio
from collections.abc import Coroutine, Sequence
from typing import Any, TypeVar

import aiosqlite
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

T = TypeVar("T")

# A subgraph's pauses whose step went on: it has an output, or a later checkpoint.
_ANSWERED = """
SELECT type, value FROM writes AS pause
WHERE thread_id = ? AND checkpoint_ns != '' AND channel = '__interrupt__' AND (
    (thread_id, checkpoint_ns, checkpoint_id, task_id) IN (
        SELECT thread_id, checkpoint_ns, checkpoint_id, task_id FROM writes
        WHERE thread_id = pause.thread_id
        AND channel NOT IN ('__interrupt__', '__resume__', '__error__')
    ) OR checkpoint_id < (
        SELECT max(checkpoint_id) FROM checkpoints
        WHERE thread_id = pause.thread_id AND checkpoint_ns = pause.checkpoint_ns
    )
)
"""


class Saver(AsyncSqliteSaver):
    def __init__(self, db: aiosqlite.Connection) -> None:
        super().__init__(db)
        self._writing: set[asyncio.Task[Any]] = set()
        self._finished = asyncio.Event()

    async def aput(self, *args: Any, **kwargs: Any) -> RunnableConfig:
        return await self._to_the_end(super().aput(*args, **kwargs))

    async def aput_writes(
        self,
        config: RunnableConfig,
        writes: Sequence[tuple[str, Any]],
        task_id: str,
        task_path: str = "",
    ) -> None:
        if not self._finished.is_set():  # only a cancelled step can be so late
            await self._to_the_end(super().aput_writes(config, writes, task_id, task_path))

    async def answered_pauses(self, thread_id: str) -> set[str]:
        """The ids of the pauses that a sub-agent has had its answer to."""
        rows = await self.conn.execute_fetchall(_ANSWERED, (thread_id,))
        return {pause.id for kind, value in rows for pause in self.serde.loads_typed((kind, value))}

    async def finish(self) -> None:
        """Call this last before closing the connection."""
        while self._writing:
            await asyncio.wait(self._writing)
        self._finished.set()

    async def _to_the_end(self, write: Coroutine[Any, Any, T]) -> T:
        task = asyncio.create_task(write)
        self._writing.add(task)
        task.add_done_callback(self._writing.discard)
        return await asyncio.shield(task)
