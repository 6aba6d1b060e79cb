"""Wait for a slow answer in a way that can be interrupted.

llama.cpp ignores Ctrl-C, so it works in a thread, and whoever waits tells it when to stop.
"""

import asyncio
import queue
import sys
import threading
from collections.abc import AsyncGenerator, Generator

from utils.models.answering import Answerer
from utils.models.exchange import Listener, Reply

News = str | Reply  # pieces of text as they come, and last the whole reply
_POLL_SECONDS = 0.03


def follow(answerer: Answerer) -> Generator[News, None, None]:
    news, listener = _start(answerer)
    try:
        while True:
            try:
                item = _unwrap(news.get(timeout=_POLL_SECONDS))
            except queue.Empty:
                if _main_thread_was_interrupted():
                    raise KeyboardInterrupt from None
                continue
            yield item
            if isinstance(item, Reply):
                return
    finally:
        listener.stop.set()


async def follow_async(answerer: Answerer) -> AsyncGenerator[News, None]:
    news, listener = _start(answerer)
    try:
        while True:
            while news.empty():
                await asyncio.sleep(_POLL_SECONDS)
            item = _unwrap(news.get())
            yield item
            if isinstance(item, Reply):
                return
    finally:
        listener.stop.set()


def _start(answerer: Answerer) -> tuple[queue.SimpleQueue[News | Exception], Listener]:
    news: queue.SimpleQueue[News | Exception] = queue.SimpleQueue()
    listener = Listener(on_text=news.put)

    def work() -> None:
        try:
            news.put(answerer.answer(listener))
        except Exception as error:
            news.put(error)

    if answerer.wait:
        threading.Thread(target=work, name="embedded model").start()
    else:
        work()
    return news, listener


def _unwrap(item: News | Exception) -> News:
    if isinstance(item, Exception):
        raise item
    return item


def _main_thread_was_interrupted() -> bool:
    """A streaming graph or a batch asks from a pool, and an interrupt only reaches the main
    thread, which then waits for that pool."""
    if threading.current_thread() is threading.main_thread():
        return False
    handling = sys._current_exceptions().get(threading.main_thread().ident or 0)
    error = handling[1] if isinstance(handling, tuple) else handling  # a tuple before 3.12
    return isinstance(error, KeyboardInterrupt)
