"""A Jupyter kernel for code that may never end. Its outputs are not even received."""

import ast
import re
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from queue import Empty
from typing import Any

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

from toolcourse.kernels import started_kernel

MAX_GIGABYTES = 2
_SECONDS_TO_STOP = 5
# A syntax error names the kernel's temporary file for the cell, which no learner has seen.
_CELL_FILE = re.compile(r"(?<=\()\d+\.py, (?=line \d+\)$)")
_OFFLINE = {
    "HF_HUB_OFFLINE": "1",
    "PIP_NO_INDEX": "1",  # `%pip install` would change the instructor's own environment
    "UV_OFFLINE": "1",
    "PYTHON_DOTENV_DISABLED": "1",
}


class Raised(Exception):
    """The code raised an error. The kernel goes on."""


class Stalled(Exception):
    """The code ran out of time and was interrupted. The kernel goes on."""


class Lost(Exception):
    """The kernel died, or has to be killed."""


class Kernel:
    def __init__(self, manager: KernelManager, stop: threading.Event) -> None:
        self._manager, self._stop = manager, stop
        self._client = manager.client()
        self._client.start_channels(iopub=False, stdin=False, hb=False, control=False)

    def run(self, code: str, seconds: float) -> None:
        self._execute(code, seconds)

    def evaluate(self, expression: str, seconds: float) -> str:
        """The value of an expression that gives a string."""
        reply = self._execute("", seconds, value=expression)
        return str(ast.literal_eval(reply["user_expressions"]["value"]["data"]["text/plain"]))

    def close(self) -> None:
        self._client.stop_channels()

    def _execute(self, code: str, seconds: float, **expressions: str) -> dict[str, Any]:
        self._client.execute(
            code, user_expressions=expressions, allow_stdin=False, stop_on_error=False
        )
        reply = self._wait(seconds)
        if reply is None:
            cause = f"timed out after {seconds:g} s (an endless loop?)"
            self._manager.interrupt_kernel()
            raise Lost(cause) if self._wait(_SECONDS_TO_STOP) is None else Stalled(cause)
        for part in (reply, *reply.get("user_expressions", {}).values()):
            if part["status"] != "ok":
                cause = _CELL_FILE.sub("", str(part.get("evalue")))
                raise Raised(f"raised {part.get('ename')}: {cause}")
        return reply

    def _wait(self, seconds: float) -> dict[str, Any] | None:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            if self._stop.is_set():
                raise KeyboardInterrupt
            with suppress(Empty):
                return dict(self._client.get_shell_msg(timeout=0.1)["content"])
            if not self._manager.is_alive():
                raise Lost("crashed the kernel")
            if self._gigabytes() > MAX_GIGABYTES:
                raise Lost(f"used more than {MAX_GIGABYTES} GB of memory")
        return None

    def _gigabytes(self) -> float:
        try:
            process = psutil.Process(getattr(self._manager.provisioner, "pid", None))
            # On Windows an environment's python.exe is a launcher, and the kernel is its child.
            family = [process, *(process.children() if psutil.WINDOWS else [])]
            return float(sum(member.memory_info().rss for member in family) / 10**9)
        except psutil.Error:
            return 0


@contextmanager
def fresh_kernel(stop: threading.Event, specs: KernelSpecManager | None = None) -> Iterator[Kernel]:
    """A kernel in an empty folder, with no keys and no models. By default it is this Python."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as no_models,
        started_kernel({"COURSE_HOME": no_models, **_OFFLINE}, specs) as manager,
        closing(Kernel(manager, stop)) as kernel,
    ):
        yield kernel
