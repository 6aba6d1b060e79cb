"""`toolcourse new`: write a starter project that does not depend on the course."""

import argparse
import os
import shlex
from contextlib import suppress
from pathlib import Path

from toolcourse.starter_files import write_starter


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a folder that is new or empty")


def run(args: argparse.Namespace) -> int:
    folder = args.folder
    with suppress(RuntimeError):  # as in a shell, ~draft is a plain name if there is no such user
        folder = folder.expanduser()
    folder = Path(os.path.realpath(folder))
    write_starter(folder)

    windows = os.name == "nt"
    # Nothing is activated, which PowerShell refuses by default.
    python = r".venv\Scripts\python" if windows else ".venv/bin/python"
    steps = [
        f'cd "{folder}"' if windows else f"cd {shlex.quote(str(folder))}",
        "python -m venv .venv" if windows else "python3 -m venv .venv",
        f'{python} -m pip install -e ".[dev]"',
        f"{python} -m pytest",
    ]
    print(f"Your project is in {folder}. Give it an environment of its own, and test it:\n")
    print("\n".join(f"    {step}" for step in steps))
    print("\nIts README.md says how to choose a model, with a key or without, and what to run.")
    return 0
