"""Tell whoever waits for a live model what it is doing, in one line that goes when it is done."""

import asyncio
import sys
import time
from typing import Any

from rich.cells import cell_len

from utils.messages import tr

_INTERRUPTS = (KeyboardInterrupt, asyncio.CancelledError)  # the second, in a cell that awaits


class WaitingLine:
    """In a notebook or at a terminal. A pipe or a log file gets nothing."""

    def __init__(self) -> None:
        self.activity = "loading"
        self._began, self._shown, self._closed = time.monotonic(), "", False
        ipython = sys.modules.get("IPython")  # not imported means not in a notebook
        shell = ipython and ipython.get_ipython()
        self._shell: Any = shell if hasattr(shell, "kernel") else None
        self._handle: Any = None
        if self._shell:
            _shorten_interrupts(self._shell)

    def refresh(self) -> None:
        seconds = int(time.monotonic() - self._began)
        how = tr("Kernel > Interrupt (■)") if self._shell else "Ctrl+C"
        if not self._closed:
            self._show(
                tr(
                    "The model is {activity}: {seconds} s. {how} stops it.",
                    activity=_in_words(self.activity),
                    seconds=seconds,
                    how=how,
                )
            )

    def close(self) -> None:
        self._show("")
        self._closed = True

    def _show(self, text: str) -> None:
        if text == self._shown:
            return
        before, self._shown = self._shown, text  # first, so that an interrupt here is wiped too
        if self._shell:
            from IPython.display import DisplayHandle

            first, self._handle = self._handle is None, self._handle or DisplayHandle()
            publish = self._handle.display if first else self._handle.update
            publish({"text/plain": text}, raw=True)
        elif sys.stderr and sys.stderr.isatty():
            print(f"\r{' ' * cell_len(before)}\r{text}", end="", file=sys.stderr, flush=True)


def _in_words(activity: str) -> str:
    known = {
        "loading": tr("loading"),
        "busy with another request": tr("busy with another request"),
        "reading the request": tr("reading the request"),
        "writing": tr("writing"),
    }
    return known.get(activity, activity)


def _shorten_interrupts(shell: Any) -> None:
    """Until this cell ends, an interrupt prints one line, wherever in LangChain it is raised."""
    if shell.custom_exceptions:  # ours already, or the learner's own
        return

    def one_line(shell: Any, kind: type, error: BaseException, *_: Any, **__: Any) -> None:
        shell._showtraceback(kind, error, [tr("Interrupted. The model has stopped.")])

    def restore(_: object) -> None:
        shell.set_custom_exc((), None)
        shell.events.unregister("post_run_cell", restore)

    shell.set_custom_exc(_INTERRUPTS, one_line)
    shell.events.register("post_run_cell", restore)
