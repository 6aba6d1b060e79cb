"""The starter's service under load, on a real Postgres, beside the bare agent.

python -m benchmarks.service_load [--users 200] [--turns 10]

A stand-in model waits 200 ms a call. A turn is two calls and a tool, and every fifth is a write
that the user approves. Users send their next turn at once. Each arm has two processes and a new
database. It exits with 1 if an exchange is lost, a write doubled or a thread mixed.
"""

import argparse
import multiprocessing
import statistics
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from tests.starter.cluster import running_postgres
from tests.starter.driving import User, Worker, add_tables, query, until
from toolcourse.starter_files import STARTER_DIR

sys.path.append(str(STARTER_DIR))
Span = tuple[float, float]


def script(user: str, turns: int) -> list[str]:
    return [f"{'note' if n % 5 == 2 else 'ask'} {n} of {user}" for n in range(turns)]


def timed(names: list[str], turns: int, exchange: Callable[[str, str], Any]) -> list[Span]:
    def converse(name: str) -> list[Span]:
        spans = []
        for text in script(name, turns):
            began = time.time()
            exchange(name, text)
            spans.append((began, time.time()))
        return spans

    with ThreadPoolExecutor(len(names)) as pool:
        return [span for spans in pool.map(converse, names) for span in spans]


def bare_half(address: str, names: list[str], turns: int, ready: Any) -> tuple[list[Span], float]:
    """The same agent and checkpointer, with no HTTP, sign-in, lock or streaming."""
    from helpdesk.agent import build_agent
    from helpdesk.postgres import PostgresStore
    from helpdesk.tools import Session
    from langgraph.types import Command

    from tests.starter import worker

    worker.stand_in()
    with closing(PostgresStore(address)) as store:
        agent = build_agent(worker.StandInModel(), store.database, store.session)

        def exchange(name: str, text: str) -> None:
            thread = {"configurable": {"thread_id": name}}
            options = {"context": Session(name), "durability": "sync"}
            if "__interrupt__" in agent.invoke({"messages": [("user", text)]}, thread, **options):
                agent.invoke(
                    Command(resume={"decisions": [{"type": "approve"}]}), thread, **options
                )

        ready.wait()
        began = time.process_time()
        return timed(names, turns, exchange), time.process_time() - began


def bare(address: str, names: list[str], turns: int) -> dict[str, float]:
    context = multiprocessing.get_context("spawn")
    with context.Manager() as manager, ProcessPoolExecutor(2, context) as pool:
        ready = manager.Barrier(2)
        jobs = [pool.submit(bare_half, address, names[n::2], turns, ready) for n in range(2)]
        (first, seconds), (second, more) = (job.result() for job in jobs)
    return figures(first + second) | {
        "worker CPU ms/turn": 1000 * (seconds + more) / len(first + second)
    }


def served(address: str, names: list[str], turns: int, *, kill: bool) -> dict[str, float]:
    from helpdesk.postgres import PostgresStore

    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        workers = [stack.enter_context(closing(Worker(address, folder))) for _ in range(2)]
        with closing(PostgresStore(address)) as store:
            tokens = {name: store.add_user(name) for name in names}
        for worker in workers:
            until(worker.is_ready)
        users = {
            name: User(tokens[name], workers[:: 1 if n % 2 else -1]) for n, name in enumerate(names)
        }
        done, guard = Counter[str](), threading.Lock()

        def exchange(name: str, text: str) -> None:
            users[name].exchange(text)
            with guard:
                done["turns"] += 1
                if kill and done["turns"] == len(names) * turns // 2:
                    workers[0].close()  # SIGKILL, and it is not started again

        def processor_seconds() -> float:
            return sum(sum(psutil.Process(w.process.pid).cpu_times()[:2]) for w in workers)

        before = processor_seconds()
        result = figures(timed(names, turns, exchange))
        if not kill:
            result["worker CPU ms/turn"] = 1000 * (processor_seconds() - before) / done["turns"]
        result["worker MB"] = psutil.Process(workers[1].process.pid).memory_info().rss / 1e6
        result["requests repeated"] = sum(user.repeats for user in users.values())
        threads = {name: user.read(workers[1])["messages"] for name, user in users.items()}
    ((size,),) = query(address, "SELECT pg_database_size(current_database())")
    return result | {"database MB": size / 1e6} | audit(address, threads, turns)


def audit(address: str, threads: dict[str, list[Any]], turns: int) -> dict[str, float]:
    """Compare every thread and every write with what was acknowledged."""
    lost = mixed = 0
    wanted = Counter[tuple[str, str]]()
    for name, messages in threads.items():
        texts = script(name, turns)
        asked = [each["text"] for each in messages if each["role"] == "human"]
        said = [each["text"] for each in messages if each["role"] == "ai" and each["text"]]
        answered = [text.partition("to: ")[2] for text in said]
        lost += sum(text not in asked or text not in answered for text in texts)
        mixed += not (asked == answered == texts and len(messages) == 4 * turns)
        wanted.update((name, text) for text in texts if text.startswith("note"))
    written = Counter(query(address, "SELECT author, text FROM notes"))
    lost += (wanted - written).total()
    return {
        "writes": written.total(),
        "lost": lost,
        "doubled": (written - wanted).total(),
        "mixed": mixed,
    }


def figures(spans: list[Span]) -> dict[str, float]:
    cuts = statistics.quantiles([end - began for began, end in spans], n=100, method="inclusive")
    seconds = max(end for _, end in spans) - min(began for began, _ in spans)
    return {
        "turns/s": len(spans) / seconds,
        "p50 s": cuts[49],
        "p95 s": cuts[94],
        "p99 s": cuts[98],
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--users", type=int, default=200)
    parser.add_argument("--turns", type=int, default=10)
    args = parser.parse_args()
    names = [f"user{n}" for n in range(args.users)]
    arms: dict[str, Callable[[str], dict[str, float]]] = {
        "bare agent": lambda address: bare(address, names, args.turns),
        "service": lambda address: served(address, names, args.turns, kill=False),
        "service, one killed midway": lambda address: served(address, names, args.turns, kill=True),
    }
    results = {}
    with running_postgres() as cluster:
        for name, arm in arms.items():
            add_tables(address := cluster.new_database())
            results[name] = result = arm(address)
            result["% of bare"] = 100 * result["turns/s"] / results["bare agent"]["turns/s"]
            print(f"{name}:", ", ".join(f"{k} {v:.4g}" for k, v in result.items()), flush=True)
    return any(r.get(fault) for r in results.values() for fault in ("lost", "doubled", "mixed"))


if __name__ == "__main__":
    sys.exit(main())
