"""Choose a subcommand and run it. Only the one that was asked for is imported."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib import import_module

# Each command's module, which has `add_arguments` and `run`, and its summary.
COMMANDS = {
    "lab": ("lab.command", "open the lessons in JupyterLab"),
    "update": ("update", "bring your copies up to today's lessons, keeping your work"),
    "reset": ("reset", "get a lesson's blank copy back, keeping your old one"),
    "doctor": ("doctor.command", "check this computer and the chosen model"),
    "download": ("download.command", "fetch the embedded models ahead of time"),
    "grade": ("grade.command", "run notebooks and show which exercises pass"),
    "serve": ("serve", "start the chat app of lesson 18"),
    "model": ("model", "serve the keyless model to other programs on this computer"),
    "new": ("new", "write a starter project of your own"),
    "eval": ("evaluate.command", "score the chosen model on conversations, or on your own cases"),
    "test": ("test", "run the unit tests and every notebook"),
    "build": ("author.build", "run solutions/ and generate notebooks/ from it"),
    "record": ("author.record", "record the embedded model's answers to the lessons"),
    "translate": ("author.translate", "list and renew what is stale in a translation"),
    "site": ("site.command", "build the lessons and manual as a static site"),
}


def main(argv: Sequence[str] | None = None) -> int:
    argv = list(sys.argv[1:] if argv is None else argv)
    _never_fail_to_print()
    parser = argparse.ArgumentParser(
        prog="toolcourse", description="A Jupyter course on giving language models tools."
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, (home, summary) in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if argv[:1] == [name]:
            module = import_module(f"toolcourse.{home}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    args = parser.parse_args(argv)
    if "run" not in args:
        parser.print_help()
        return 0

    from utils.settings import CourseError

    try:
        return int(args.run(args))
    except (CourseError, OSError) as error:
        print(f"toolcourse {argv[0]}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        return 130


def _never_fail_to_print() -> None:
    """Redirected output on Windows has a legacy encoding, which may lack a name's letters."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
