"""`toolcourse serve`: the chat app, on this computer only."""

import argparse
import socket
import sys
from contextlib import ExitStack, suppress
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import TYPE_CHECKING

from utils.settings import CourseError

if TYPE_CHECKING:
    from fastapi import FastAPI

HOST = "127.0.0.1"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group()
    what.add_argument(
        "file",
        nargs="?",
        type=Path,
        metavar="FILE",
        help="a Python file that sets app = create_app(agent) (default: the shop assistant)",
    )
    what.add_argument(
        "--database",
        type=Path,
        metavar="PATH",
        help="the SQLite file for the shop assistant's threads (default: in your data folder)",
    )
    parser.add_argument(
        "--port", type=int, default=8000, metavar="N", help="default: 8000; 0 picks a free one"
    )


def run(args: argparse.Namespace) -> int:
    import uvicorn
    from filelock import FileLock, Timeout

    with ExitStack() as stack:
        listener = stack.enter_context(_listen(args.port))
        from utils.app import create_app  # takes seconds, so a bad port is reported first

        app = _load(args.file) if args.file else create_app(database=args.database)
        # Two servers would not know of each other's runs, and could answer one thread at once.
        try:
            stack.enter_context(FileLock(f"{app.state.database}.lock", timeout=0))
        except Timeout:
            raise CourseError(
                f"Another server is using {app.state.database}. Stop it, or choose another "
                "database file."
            ) from None
        print(f"{app.title}: http://{HOST}:{listener.getsockname()[1]}")
        print(f"Threads are kept in {app.state.database}\nPress Ctrl+C to stop.")
        # A run that is cut short can be retried, so stopping need not wait for a slow model.
        config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=2)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run(sockets=[listener])
    return 0


def _listen(port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CourseError(f"A port is a number from 0 to 65535, not {port}.")
    try:
        return socket.create_server((HOST, port))
    except OSError:
        raise CourseError(
            f"Port {port} is in use or not allowed. Choose another with --port; 0 picks a free one."
        ) from None


def _load(file: Path) -> "FastAPI":
    from utils.app.locations import loading

    spec = spec_from_file_location("served_file", file)
    if not (file.is_file() and spec and spec.loader):
        raise CourseError(f"{file.resolve()} is not a Python file. Check the name and the folder.")
    sys.path.insert(0, str(file.resolve().parent))  # as `python FILE` does, for its own imports
    module = sys.modules[spec.name] = module_from_spec(spec)
    with loading(file):
        spec.loader.exec_module(module)
    if not hasattr(getattr(getattr(module, "app", None), "state", None), "database"):
        raise CourseError(f"{file} has no app to serve. End it with: app = create_app(agent)")
    return module.app
