"""Run the agent on a thread: one run at a time, and to its end unless it is told to stop."""

import asyncio
import time
import traceback
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import ExitStack, asynccontextmanager, contextmanager
from typing import Any

from fastapi import HTTPException
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import BaseMessage
from langchain_core.runnables import RunnableConfig
from langgraph.channels import DeltaChannel
from langgraph.pregel import Pregel
from langgraph.types import Command, StateSnapshot

from utils.app.failures import WholeStreams, report
from utils.app.storage import Storage
from utils.app.views import (
    Json,
    messages_in,
    view_approval,
    view_message,
    view_thread,
    waiting_calls,
)

MAX_STEPS = 50


class MarkAnswer(BaseCallbackHandler):
    """Marks the agent's own requests. What a middleware or a tool asks a model is private.

    A compiled agent takes no more middleware, and the two kinds of request can be alike in all
    but their caller. If LangChain renames that function, answers arrive whole and nothing leaks.
    """

    run_inline = True  # so that the caller is on the stack

    def on_chat_model_start(self, *args: Any, metadata: Any = None, **_: Any) -> None:
        callers = (frame.f_code.co_name for frame, _ in traceback.walk_stack(None))
        if "_execute_model_async" in callers:
            metadata["answer"] = True


class Run:
    """One use of a thread: the events for its client, and the means to stop it."""

    def __init__(self) -> None:
        self.began = time.monotonic()
        self.events: asyncio.Queue[Json | None] = asyncio.Queue()
        self.input_saved = asyncio.Event()
        self.stop = asyncio.Event()
        self.over = asyncio.Event()
        self.drafts: dict[str | None, list[str]] = {}  # by reply, since the last message
        self.writing: str | None = None

    def seconds(self) -> float:
        return round(time.monotonic() - self.began, 1)

    def emit(self, kind: str, **fields: Any) -> None:
        self.events.put_nowait({"type": kind, **fields})

    def write(self, piece: BaseMessage) -> None:
        """A request that is retried starts its words again, as another reply."""
        words = self.drafts.setdefault(piece.id, [])
        words.append(str(piece.text))
        if piece.id == self.writing or len(self.drafts) == 1:
            self.emit("token", text=words[-1])
        else:
            self.emit("draft", text="".join(words))
        self.writing = piece.id

    def add(self, message: BaseMessage) -> None:
        self.drafts.clear()
        self.emit("message", message=view_message(message, {}))

    async def stream(self) -> AsyncIterator[Json]:
        while (event := await self.events.get()) is not None:
            yield event

    async def cancel_on_stop(self, work: asyncio.Task[None]) -> None:
        await self.stop.wait()
        await self.input_saved.wait()  # or a quick Stop could lose it, or leave it half used
        work.cancel()  # which closes the request to the model, and so stops the model


class Runner:
    def __init__(self, agent: Pregel, storage: Storage, context: Any) -> None:
        self.agent, self.storage, self.context = agent, storage, context
        self.max_steps = min(MAX_STEPS, (agent.config or {}).get("recursion_limit", MAX_STEPS))
        # Such a channel keeps only changes, and is rebuilt from the earlier checkpoints.
        self.needs_history = any(isinstance(c, DeltaChannel) for c in agent.channels.values())
        self.busy: dict[str, Run] = {}
        self.tasks: set[asyncio.Task[None]] = set()  # asyncio drops a task that nobody holds

    async def create(self) -> Json:
        return await self.read(await asyncio.to_thread(self.storage.add_thread))

    async def overview(self) -> list[Json]:
        running = set(self.busy)
        rows = await asyncio.to_thread(self.storage.list_threads)
        paused = await asyncio.to_thread(self.storage.paused_threads)
        running.update(self.busy)
        waiting = {each for each in paused - running if view_approval(await self._state(each))}
        return [
            {**row, "running": row["id"] in running, "waiting": row["id"] in waiting}
            for row in rows
        ]

    async def read(self, thread_id: str) -> Json:
        run = self.busy.get(thread_id)  # it may end while its half-way state is being read
        record, state = await self._load(thread_id)
        if run := run or self.busy.get(thread_id):
            record["seconds"] = run.seconds()
        return view_thread(record, state, running=run is not None)

    async def delete(self, thread_id: str) -> None:
        with self._claim(thread_id):
            await self._load(thread_id)
            await asyncio.to_thread(self.storage.remove_thread, thread_id)

    async def stop(self, thread_id: str) -> Json:
        """Returns once the thread is free. A run may just have ended, so none is no error."""
        if run := self.busy.get(thread_id):
            run.stop.set()
            await run.over.wait()
        return await self.read(thread_id)

    async def start(
        self,
        thread_id: str,
        make_input: Callable[[StateSnapshot], Any],
        title: str = "",
        decisions: Sequence[Json] = (),
    ) -> AsyncIterator[Json]:
        """Begin a run and return its events, or raise an HTTP error if it cannot begin."""
        with ExitStack() as stack:
            run = stack.enter_context(self._claim(thread_id))
            _, state = await self._load(thread_id)
            graph_input = make_input(state)
            decided = dict(zip(waiting_calls(state), decisions, strict=False))
            await asyncio.to_thread(self.storage.begin_run, thread_id, title, decided)
            if decided:
                run.emit("decided", thread=await self.read(thread_id))
            claim = stack.pop_all()  # from here on, the run releases it

        async def see_through() -> None:
            with claim:
                ending = await self._attempt(run, thread_id, graph_input, state)
                await asyncio.to_thread(self.storage.end_run, thread_id, ending)
                if not self.needs_history:
                    await asyncio.to_thread(self.storage.drop_history, thread_id)
                record, after = await self._load(thread_id)
                if title and not messages_in(state.values):
                    # Middleware may have taken something private out of the first message.
                    kept = _by_id(after.values).get(graph_input["messages"][-1].id)
                    if kept and kept.text != title:
                        await asyncio.to_thread(self.storage.rename, thread_id, kept.text)
                        record, after = await self._load(thread_id)
            thread = view_thread(record, after, running=False)
            if thread["failure"]:
                run.emit("error", detail=thread["failure"])
            run.emit("done", thread=thread)

        # The run is a task of its own, since a response is cancelled when its client disconnects.
        task = asyncio.create_task(see_through())
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
        task.add_done_callback(lambda _: run.events.put_nowait(None))
        return run.stream()

    async def _attempt(
        self, run: Run, thread_id: str, graph_input: Any, before: StateSnapshot
    ) -> Json:
        """Run the agent until it ends, pauses, fails or is stopped, and say how it went."""
        config, known = self._config(thread_id), set(_by_id(before.values))
        async with self._agent() as agent:
            work = asyncio.create_task(self._relay(run, agent, graph_input, config, known))
            stopper = asyncio.create_task(run.cancel_on_stop(work))
            await asyncio.wait([work])
            stopper.cancel()
        error = None if work.cancelled() else work.exception()
        return {
            "failure": report(error) if error else None,
            "stopped": work.cancelled(),
            "seconds": run.seconds(),
        }

    async def _relay(
        self,
        run: Run,
        agent: Pregel,
        graph_input: Any,
        config: RunnableConfig,
        known: set[str | int],
    ) -> None:
        # A message is saved once it is in the state, and a decision once the step that asked ends.
        proof_of_saving = "updates" if isinstance(graph_input, Command) else "values"
        async for part in agent.astream(
            graph_input,
            {**config, "callbacks": [WholeStreams(), MarkAnswer()]},
            context=self.context,
            stream_mode=["messages", "values", "updates"],
            subgraphs=True,  # the step that asked may be in one
            durability="sync",  # a decision is on disk before its tool starts
            version="v2",
        ):
            if part["type"] == proof_of_saving:
                run.input_saved.set()
            if part["ns"]:
                continue
            if part["type"] == "messages":
                piece, source = part["data"]
                if source.get("answer") and piece.text:
                    run.write(piece)
            elif part["type"] == "values":
                for key, message in _by_id(dict(part["data"])).items():
                    if key not in known:
                        known.add(key)
                        run.add(message)

    async def _load(self, thread_id: str) -> tuple[Json, StateSnapshot]:
        record = await asyncio.to_thread(self.storage.find_thread, thread_id)
        if record is None:
            raise HTTPException(404, "There is no such thread. Start a new one.")
        return record, await self._state(thread_id)

    async def _state(self, thread_id: str) -> StateSnapshot:
        async with self.storage.checkpointer() as saver:
            agent = self.agent.copy({"checkpointer": saver})
            state = await agent.aget_state(self._config(thread_id), subgraphs=True)
            # Any decision, even Reject, would run again a tool that failed or was stopped. That is
            # one with neither a pause nor a result, or a sub-agent whose pause has been answered.
            cut_short = any(not task.interrupts and task.result is None for task in state.tasks)
            listed = {pause.id for pause in state.interrupts}
            if listed and (cut_short or listed & await saver.answered_pauses(thread_id)):
                return state._replace(interrupts=())
            return state

    @contextmanager
    def _claim(self, thread_id: str) -> Iterator[Run]:
        """No `await` lies between the test and the claim, so two requests cannot both pass."""
        if thread_id in self.busy:
            raise HTTPException(409, "This thread is still answering. Wait for it, or stop it.")
        run = self.busy[thread_id] = Run()
        try:
            yield run
        finally:
            del self.busy[thread_id]
            run.over.set()

    @asynccontextmanager
    async def _agent(self) -> AsyncIterator[Pregel]:
        async with self.storage.checkpointer() as checkpointer:
            yield self.agent.copy({"checkpointer": checkpointer})

    def _config(self, thread_id: str) -> RunnableConfig:
        return {"configurable": {"thread_id": thread_id}, "recursion_limit": self.max_steps}


def _by_id(values: Json) -> dict[str | int, BaseMessage]:
    """Trimming or a summary moves messages, so only one with no id is known by its place."""
    return {message.id or place: message for place, message in enumerate(messages_in(values))}
