"""Wait for a slow answer in a way that can be interrupted.

llama.cpp ignores Ctrl-C, so it works in a thread, and whoever waits tells it when to stop.
"""

import asyncio
import queue
import sys
import threading
from collections.abc import AsyncGenerator, Generator
from contextlib import closing
from functools import partial

from utils.models.exchange import Answerer, Listener, Reply
from utils.models.waiting import WaitingLine

TextOrReply = str | Reply  # pieces of text as they come, and last the whole reply
_POLL_SECONDS = 0.03


def follow(answerer: Answerer, streamed: bool) -> Generator[TextOrReply, None, None]:
    with closing(_Job(answerer, streamed)) as job:
        while not job.done:
            if (item := job.take(_POLL_SECONDS)) is not None:
                yield item
            elif _main_thread_was_interrupted():
                raise KeyboardInterrupt


async def follow_async(answerer: Answerer, streamed: bool) -> AsyncGenerator[TextOrReply, None]:
    with closing(_Job(answerer, streamed)) as job:
        while not job.done:
            if (item := job.take(0)) is not None:
                yield item
            else:
                await asyncio.sleep(_POLL_SECONDS)


class _Job:
    def __init__(self, answerer: Answerer, streamed: bool) -> None:
        self.done, self._streamed = False, streamed
        self._arrivals: queue.SimpleQueue[TextOrReply | Exception] = queue.SimpleQueue()
        self._listener = Listener(on_text=self._arrivals.put)
        self._line = WaitingLine() if answerer.wait else None
        if self._line:
            self._listener.on_activity = partial(setattr, self._line, "activity")
            threading.Thread(target=self._work, args=[answerer], name="embedded model").start()
        else:
            self._work(answerer)

    def take(self, seconds: float) -> TextOrReply | None:
        if self._line:
            self._line.refresh()
        try:
            item = self._arrivals.get(timeout=seconds)
        except queue.Empty:
            return None
        if isinstance(item, Exception):
            raise item
        self.done = isinstance(item, Reply)
        if self._line and (self.done or self._streamed):
            self._line.close()  # before the caller prints anything
        return item

    def close(self) -> None:
        self._listener.stop.set()
        if self._line:
            self._line.close()

    def _work(self, answerer: Answerer) -> None:
        try:
            self._arrivals.put(answerer.answer(self._listener))
        except Exception as error:
            self._arrivals.put(error)


def _main_thread_was_interrupted() -> bool:
    """A streaming graph or a batch asks from a pool, and an interrupt only reaches the main
    thread, which then waits for that pool."""
    if threading.current_thread() is threading.main_thread():
        return False
    handling = sys._current_exceptions().get(threading.main_thread().ident or 0)
    error = handling[1] if isinstance(handling, tuple) else handling  # a tuple before 3.12
    return isinstance(error, KeyboardInterrupt)
