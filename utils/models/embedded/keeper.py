"""Keep a model loaded in one of a user's processes at a time, and only while it is in use.

Notebooks share the weights, but each loaded model has working memory of its own, and two that run
at once are slower than two that take turns.
"""

import ctypes
import sys
import tempfile
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from utils.models.embedded.engine import Engine
from utils.models.exchange import Cancelled, Listener

IDLE_SECONDS = 300.0
# While another process waits: the pause that an agent may take between steps, and its whole turn.
PAUSE_SECONDS, TURN_SECONDS = 1.0, 60.0
_POLL_SECONDS = 0.1


class Keeper:
    def __init__(self, kind: str) -> None:
        user = zlib.crc32(bytes(Path.home()))
        stem = Path(tempfile.gettempdir(), f"toolcourse-{user}-{kind}")
        self._turn = FileLock(f"{stem}.turn", thread_local=False)  # held while a model is loaded
        self._next = FileLock(f"{stem}.next", thread_local=False)  # held by whoever waits for it
        self._kind, self._lock = kind, threading.Lock()
        self._engine: Engine | None = None
        self._loaded = self._used = 0.0

    @contextmanager
    def using(self, path: Path, listener: Listener) -> Iterator[Engine]:
        """The model, to the caller alone, so that the steps of a reply find their cache."""
        listener.on_activity("busy with another request")
        with self._lock:
            if self._engine and (self._engine.path != path or self._owes_a_turn()):
                self._let_go()
            try:
                yield self._engine or self._load(path, listener)
            finally:
                self._used = time.monotonic()

    def _load(self, path: Path, listener: Listener) -> Engine:
        with _when_free(self._next, listener):
            turn = _when_free(self._turn, listener)
        with turn:
            listener.on_activity("loading")
            self._engine = engine = Engine(path, embedding=self._kind == "embedding")
            turn.pop_all()
        self._loaded = time.monotonic()
        threading.Thread(target=self._watch, args=[engine], daemon=True).start()
        return engine

    def _watch(self, engine: Engine) -> None:
        while self._engine is engine:
            time.sleep(2 * _POLL_SECONDS)
            with self._lock:
                idle = time.monotonic() - self._used > IDLE_SECONDS
                if self._engine is engine and (idle or self._owes_a_turn()):
                    self._let_go()

    def _owes_a_turn(self) -> bool:
        now = time.monotonic()
        if now - self._used < PAUSE_SECONDS and now - self._loaded < TURN_SECONDS:
            return False
        with suppress(TimeoutError), self._next.acquire(blocking=False):
            return False
        return True

    def _let_go(self) -> None:
        engine, self._engine = self._engine, None
        if engine:
            engine.close()
        if sys.platform == "linux":  # glibc keeps what is freed, unless it is asked
            getattr(ctypes.CDLL(None), "malloc_trim", int)(0)
        self._turn.release()


def _when_free(lock: FileLock, listener: Listener) -> ExitStack:
    while not listener.stop.is_set():
        with suppress(TimeoutError), ExitStack() as held:
            held.enter_context(lock.acquire(timeout=_POLL_SECONDS))
            return held.pop_all()
    raise Cancelled


CHAT_ENGINE, EMBEDDING_ENGINE = Keeper("chat"), Keeper("embedding")
