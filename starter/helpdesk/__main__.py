"""The command line: `helpdesk chat` and `helpdesk eval`."""

import argparse
import io
import os
import sys
from pathlib import Path

from langgraph.checkpoint.sqlite import SqliteSaver

from helpdesk import settings
from helpdesk.agent import build_agent
from helpdesk.chat import chat
from helpdesk.evaluate import evaluate, load_cases


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # on Windows, a pipe's default may lack Hangul
            stream.reconfigure(encoding="utf-8", errors="replace")
    args = parse(argv)
    try:
        settings.load_settings()
        if args.command == "eval":
            cases = load_cases(args.cases)
            return 0 if evaluate(settings.load_model(), cases) >= args.min_score else 1
        start_chat(args.thread)
        return 0
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        return 130
    except Exception as error:
        if args.debug:
            raise
        print(f"{type(error).__name__}: {error}", file=sys.stderr)
        if not isinstance(error, settings.SetupError | OSError):
            print("See 'When it fails' in README.md, or add --debug.", file=sys.stderr)
        return 2


def start_chat(thread: str) -> None:
    model, database = settings.load_model(), settings.chat_database()
    # Each database has its own threads, so a call proposed for one is never approved on another.
    thread_id = f"{thread} on {os.environ.get('DATABASE') or 'the sample'}"
    with SqliteSaver.from_conn_string(str(settings.DATA / "threads.sqlite")) as saver:
        print(f"Thread {thread!r}, on {database.name}. Ctrl+C leaves, and the thread is kept.")
        chat(build_agent(model, database, saver), thread_id)


def parse(argv: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="helpdesk")
    commands = parser.add_subparsers(dest="command", required=True)
    talk = commands.add_parser("chat", help="talk to the agent")
    talk.add_argument("--thread", default="main", help="the conversation to start or carry on")
    score = commands.add_parser("eval", help="score the model on sample data")
    score.add_argument("cases", nargs="?", type=Path, default=settings.CASES)
    score.add_argument("--min-score", type=float, default=0.8, help="exit with 1 below this share")
    for command in (talk, score):
        command.add_argument("--debug", action="store_true", help="show an error's traceback")
    return parser.parse_args(argv)


if __name__ == "__main__":
    sys.exit(main())
