"""Tell a stand-in to fail, so that the code that copes with failure can be run."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event, Lock

from utils.services.catalogue import require_service
from utils.settings import CourseError

KINDS = ("hang", "bad_json", "empty", "lost_reply")


@dataclass(eq=False)
class Fault:
    service: str
    kind: int | str
    remaining: int | None
    over: Event = field(default_factory=Event)


_staged: list[Fault] = []
_lock = Lock()


@contextmanager
def service_fault(name: str, kind: int | str, times: int | None = 1) -> Iterator[None]:
    """Inside the block, the next `times` requests to that stand-in fail (all, if None).

    `kind` is an HTTP status such as 429 or 503, "hang" (no reply), "bad_json" (a reply cut
    short), "empty" (the service's own way of saying that it found nothing) or "lost_reply" (the
    request is carried out, and the connection closes before the reply).
    """
    require_service(name)
    if isinstance(kind, str) and kind.isdecimal():
        kind = int(kind)
    if kind not in KINDS and kind not in range(400, 600):
        raise CourseError(
            f"There is no fault {kind!r}. Give a status from 400 to 599, or one of {KINDS}."
        )
    if times is not None and (not isinstance(times, int) or times < 0):
        raise CourseError(f"times is {times!r}. Give a number of requests, or None for all.")
    fault = Fault(name, kind, times)
    with _lock:
        _staged.append(fault)
    try:
        yield
    finally:
        with _lock:
            _staged.remove(fault)
        fault.over.set()


def is_staged(name: str) -> bool:
    with _lock:
        return any(fault.service == name for fault in _staged)


def take_fault(name: str) -> Fault | None:
    """The fault that this request meets, if any. Nested faults are met outermost first."""
    with _lock:
        for fault in _staged:
            if fault.service == name and fault.remaining != 0:
                if fault.remaining is not None:
                    fault.remaining -= 1
                return fault
    return None
