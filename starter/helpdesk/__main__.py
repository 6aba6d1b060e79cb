"""The command line."""

import argparse
import getpass
import io
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

from helpdesk import settings
from helpdesk.agent import build_agent
from helpdesk.cases import load_cases
from helpdesk.chat import chat
from helpdesk.database import SAMPLE, transaction
from helpdesk.evaluate import gate
from helpdesk.store import Refused
from helpdesk.tools import Session


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # on Windows, a pipe's default may lack Hangul
            stream.reconfigure(encoding="utf-8", errors="replace")
    args = parse(argv)
    try:
        settings.load_settings()
        return args.run(args) or 0
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        return 130
    except Exception as error:
        if args.debug:
            raise
        print(f"{type(error).__name__}: {error}", file=sys.stderr)
        if not isinstance(error, settings.SetupError | Refused | OSError):
            print("See 'When it fails' in README.md, or add --debug.", file=sys.stderr)
        return 2


def talk(args: argparse.Namespace) -> None:
    model, (database, store) = settings.load_model(), settings.open_data()
    thread_id = f"{args.thread} on {store.scope}"
    with closing(store), store.hold(thread_id) as saver:  # a second chat on it is refused
        print(f"Thread {args.thread!r}, on {store.scope}. Ctrl+C leaves, and the thread is kept.")
        session = Session(args.user or getpass.getuser())
        chat(build_agent(model, database, saver), thread_id, session)


def score(args: argparse.Namespace) -> int:
    settings.use_stand_ins()
    cases, baseline = load_cases(args.cases), args.cases.with_suffix(".baseline.json")
    options = {name: vars(args)[name] for name in ("repeat", "min_score", "tolerance", "save")}
    return 0 if gate(settings.load_model(), cases, baseline, **options) else 1


def serve(args: argparse.Namespace) -> None:
    import uvicorn

    settings.load_model()  # a bad setting is named here, and not in each worker
    settings.open_data()[1].close()
    print("Give each person a token with: helpdesk user add NAME", flush=True)
    options = {name: vars(args)[name] for name in ("host", "port", "workers")}
    # By default, a worker that takes five seconds over its imports is taken for dead.
    options |= {"timeout_worker_healthcheck": 60, "timeout_graceful_shutdown": 30}
    uvicorn.run("helpdesk.__main__:worker", factory=True, **options)


def worker() -> Any:
    from helpdesk.service import create_app

    database, store = settings.open_data()
    agent = build_agent(settings.load_model(), database, store.saver)
    return create_app(agent, store, settings.timeout())


def manage_user(args: argparse.Namespace) -> None:
    with closing(settings.open_data()[1]) as store:
        if args.action == "add":
            print(store.add_user(args.name))
        else:
            store.remove_user(args.name)


def add_sample(args: argparse.Namespace) -> None:
    database, store = settings.open_data()
    with closing(store), transaction(database) as connection:
        if isinstance(database, Path):
            raise settings.SetupError("This is for Postgres. On SQLite the sample makes itself.")
        connection.execute(SAMPLE.read_text(encoding="utf-8-sig"))  # refused if a table exists


def parse(argv: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="helpdesk")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, run: Any, about: str) -> Any:
        made = commands.add_parser(name, help=about)
        made.add_argument("--debug", action="store_true", help="show an error's traceback")
        made.set_defaults(run=run)
        return made.add_argument

    option = command("chat", talk, "talk to the agent in this terminal")
    option("--thread", default="main", help="the conversation to start or carry on")
    option("--user", help="who the tools are told is asking (default: your login name)")
    option = command("eval", score, "score the model on sample data")
    option("cases", nargs="?", type=Path, default=settings.CASES)
    option("--repeat", type=positive, default=1, help="runs of each case")
    option("--min-score", type=float, default=0.8, help="the share of runs that must pass")
    option("--tolerance", type=float, default=0, help="how far a case may fall below its baseline")
    option("--save-baseline", dest="save", action="store_true", help="keep these results")
    option = command("serve", serve, "serve the agent and its page")
    option("--host", default="127.0.0.1")
    option("--port", type=int, default=8000)
    option("--workers", type=positive, default=1, help="processes")
    option = command("user", manage_user, "print a new token for a user, or withdraw theirs")
    option("action", choices=["add", "remove"])
    option("name")
    command("sample", add_sample, "put the made-up tickets into an empty Postgres database")
    return parser.parse_args(argv)


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


if __name__ == "__main__":
    sys.exit(main())
