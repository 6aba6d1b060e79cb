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
