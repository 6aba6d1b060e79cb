"""Run the agent on a thread: one run at a time, and to its end even if the client leaves."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from typing import Any

from fastapi import HTTPException
from langchain_core.messages import AIMessage
from langchain_core.runnables import RunnableConfig
from langgraph.pregel import Pregel
from langgraph.types import StateSnapshot

from utils.app.failures import UNKNOWN_PAUSE, report
from utils.app.storage import Storage
from utils.app.views import Json, messages_in, view_approval, view_message, view_thread

MAX_STEPS = 50


class Runner:
    def __init__(self, agent: Pregel, storage: Storage, context: Any) -> None:
        self.agent, self.storage, self.context = agent, storage, context
        self.max_steps = min(MAX_STEPS, (agent.config or {}).get("recursion_limit", MAX_STEPS))
        self.busy: set[str] = set()
        self.tasks: set[asyncio.Task[None]] = set()  # asyncio drops a task that nobody holds

    async def create(self) -> Json:
        return await self.read(await asyncio.to_thread(self.storage.add_thread))

    async def read(self, thread_id: str) -> Json:
        was_busy = thread_id in self.busy  # a run may end while its half-way state is being read
        row, state = await self._load(thread_id)
        return view_thread(row, state, running=was_busy or thread_id in self.busy)

    async def delete(self, thread_id: str) -> None:
        with self._claim(thread_id):
            await self._load(thread_id)
            await asyncio.to_thread(self.storage.remove_thread, thread_id)

    async def start(
        self, thread_id: str, make_input: Callable[[StateSnapshot], Any], title: str = ""
    ) -> AsyncIterator[Json]:
        """Begin a run and return its events, or raise an HTTP error if it cannot begin."""
        with ExitStack() as stack:
            stack.enter_context(self._claim(thread_id))
            _, state = await self._load(thread_id)
            graph_input = make_input(state)
            await asyncio.to_thread(self.storage.touch_thread, thread_id, title)
            claim = stack.pop_all()  # from here on, the run releases it
        events: asyncio.Queue[Json | None] = asyncio.Queue()

        async def run() -> None:
            with claim:
                try:
                    async for event in self._events(thread_id, graph_input, state):
                        events.put_nowait(event)
                except Exception as error:
                    events.put_nowait({"type": "error", "detail": report(error)})
                row, after = await self._load(thread_id)
            if after.interrupts and not view_approval(after):
                events.put_nowait({"type": "error", "detail": UNKNOWN_PAUSE})
            events.put_nowait({"type": "done", "thread": view_thread(row, after, running=False)})

        # The run is a task of its own, since a response is cancelled when its client disconnects.
        task = asyncio.create_task(run())
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
        task.add_done_callback(lambda _: events.put_nowait(None))
        return _until_none(events)

    async def _events(
        self, thread_id: str, graph_input: Any, before: StateSnapshot
    ) -> AsyncIterator[Json]:
        known = len(messages_in(before.values))
        async with self._agent() as agent:
            async for part in agent.astream(
                graph_input,
                self._config(thread_id),
                context=self.context,
                stream_mode=["messages", "values"],
                durability="sync",  # a decision is on disk before its tool starts
                version="v2",
            ):
                if part["type"] == "messages":
                    piece = part["data"][0]
                    if isinstance(piece, AIMessage) and piece.text:
                        yield {"type": "token", "text": str(piece.text)}
                elif part["type"] == "values":
                    for message in messages_in(dict(part["data"]))[known:]:
                        known += 1
                        yield {"type": "message", "message": view_message(message)}

    async def _load(self, thread_id: str) -> tuple[Json, StateSnapshot]:
        row = await asyncio.to_thread(self.storage.find_thread, thread_id)
        if row is None:
            raise HTTPException(404, "There is no such thread. Start a new one.")
        async with self._agent() as agent:
            return row, await agent.aget_state(self._config(thread_id))

    @contextmanager
    def _claim(self, thread_id: str) -> Iterator[None]:
        """No `await` lies between the test and the claim, so two requests cannot both pass."""
        if thread_id in self.busy:
            raise HTTPException(409, "This thread is still answering. Wait for it to finish.")
        self.busy.add(thread_id)
        try:
            yield
        finally:
            self.busy.discard(thread_id)

    @asynccontextmanager
    async def _agent(self) -> AsyncIterator[Pregel]:
        async with self.storage.checkpointer() as checkpointer:
            yield self.agent.copy({"checkpointer": checkpointer})

    def _config(self, thread_id: str) -> RunnableConfig:
        return {"configurable": {"thread_id": thread_id}, "recursion_limit": self.max_steps}


async def _until_none(events: asyncio.Queue[Json | None]) -> AsyncIterator[Json]:
    while (event := await events.get()) is not None:
        yield event
