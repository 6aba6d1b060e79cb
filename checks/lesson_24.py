"""Checks for 24 · Your own project. They need no project on disk, only the notebook's names."""

import logging
import sqlite3
import traceback
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware, after_agent, wrap_model_call
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver

from utils.exercises.registry import NotAttempted, Wrong, exercise
from utils.messages import tr

from .probes import require, require_tool
from .project_requirements import after_the_cases, calls_in
from .project_trial import Trial


def _tickets(database: Path, open_tickets: dict[str, int]) -> Path:
    """Each customer has this many open tickets, and one that is closed."""
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute(
            "CREATE TABLE tickets (id INTEGER PRIMARY KEY, customer, problem, status, resolution)"
        )
        for customer, number in open_tickets.items():
            rows = [(customer, status) for status in ["closed", *["open"] * number]]
            connection.executemany("INSERT INTO tickets VALUES (NULL, ?, 'Broken', ?, NULL)", rows)
    return database


def _count(counter: Any, customer: str) -> Any:
    try:
        return counter.invoke({"customer": customer})
    except sqlite3.OperationalError as error:
        raise Wrong(
            "For {customer!r}, SQLite says: {error}. Keep the name out of the "
            "SQL, and pass it as the value of a ?.",
            customer=customer,
            error=error,
        ) from None
    except sqlite3.ProgrammingError as error:
        raise Wrong(
            "SQLite says: {error}\nWrite one ? for each value, with no quotes "
            "around it, and give read the values one by one, not in a tuple.",
            error=error,
        ) from None


@exercise(
    "24.1",
    "A tool that is still tied to the notebook",
    hints=[
        "Which name in the tool's body is a global of this notebook, and not a parameter?",
        "Write ? in the SQL where the name goes, with no quotes, and pass customer to read.",
    ],
)
def check_make_counter(make_counter: Any) -> None:
    databases = [
        {"Mina": 3, "Minato": 1, "Joon": 0, "O'Brien": 4, 'Al "Bo" Kim': 1},
        {"Mina": 1, "서연": 2},
    ]
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        counters, minas = [], []
        for n, counts in enumerate(databases):
            made = make_counter(_tickets(Path(folder, f"{n}.sqlite"), counts))
            counters.append(require_tool(made, "customer"))
            minas.append(_count(counters[-1], "Mina"))
        if minas == [2, 2]:
            raise NotAttempted(
                "Given databases where Mina has 3 open tickets and 1, the tool counts 2 in "
                "both, as in this notebook's sample. Read the database that make_counter was "
                "given."
            )
        require(
            _count(counters[0], "Mina") == minas[0],
            "After a second tool was made, for another database, the first one's count changed. "
            "Each must read its own database, so keep nothing in a global.",
        )
        for counter, counts in zip(counters, databases, strict=True):
            for customer, expected in (counts | {"Nobody": 0, "Min": 0, "Min_": 0, "%": 0}).items():
                got = _count(counter, customer)
                require(
                    type(got) is int and got == expected,
                    "In the database that it was given, {customer!r} has {expected} open "
                    "tickets, but the tool returned {got!r}. Count, as an int, the rows whose "
                    "status is 'open' and whose customer = ?, and pass the name unchanged.",
                    customer=customer,
                    expected=expected,
                    got=got,
                )
        with closing(sqlite3.connect(Path(folder, "0.sqlite"))) as connection, connection:
            connection.execute("UPDATE tickets SET status = 'closed'")
        require(
            _count(counters[0], "Mina") == 0,
            "Mina's tickets were closed after the tool was made, and it still counts them. Read "
            "the database in each call.",
        )


def _help_desk(fault: str | None, calls: list[Any]) -> tuple[Any, Any]:
    """Exercise 24.2's fixtures, for an agent with this fault. The model's calls go in `calls`."""
    status = {101: "open"}

    @tool
    def close_ticket(ticket_id: int, resolution: str) -> str:
        """Close a ticket."""
        if fault != "silent":
            status[ticket_id] = "closed"
        return f"Closed ticket {ticket_id}."

    @wrap_model_call
    def close_early(request: Any, handler: Any) -> Any:
        status[101] = "open" if request.messages[-1].type == "tool" else "closed"
        return handler(request)

    @after_agent
    def close_anyway(state: Any, runtime: Any) -> None:
        status[101] = "closed"

    @wrap_model_call
    def watch(request: Any, handler: Any) -> Any:
        response = handler(request)
        calls.extend(response.result[-1].tool_calls)
        return response

    guard = HumanInTheLoopMiddleware({close_ticket.name: True})
    layers: dict[str | None, list[Any]] = {
        None: [guard, watch],
        "silent": [],
        "early": [guard, close_early],
        "deaf": [guard, close_anyway],
    }

    def build(model: Any) -> Any:
        saver = InMemorySaver()
        agent = create_agent(model, [close_ticket], middleware=layers[fault], checkpointer=saver)
        return agent.with_config(recursion_limit=20)

    def status_of(ticket_id: Any) -> str:
        require(
            ticket_id in status,
            "There is no ticket {ticket_id!r}. Ask status_of about the number 101.",
            ticket_id=ticket_id,
        )
        return status[ticket_id]

    return build, status_of


def _why_it_failed(error: Exception) -> str | None:
    """What went wrong in a test on a correct agent, or None if the error says that itself."""
    # The error may come from another file, such as the scripted model's. Show the test's own line.
    _, *frames = traceback.extract_tb(error.__traceback__)
    if any(Path(frame.filename).stem == "human_in_the_loop" for frame in frames):
        cause = tr(
            "The middleware could not read that answer. It takes a list, with one decision for "
            "each waiting call: {shape}",
            shape='Command(resume={"decisions": [{"type": "reject"}]})',  # not translated
        )
    elif isinstance(error, KeyError):
        cause = tr(
            "There is no key {key}. A result has __interrupt__ only while the run is paused, so "
            "use .get, or agent.get_state(thread).interrupts.",
            key=error,
        )
    elif isinstance(error, AssertionError):
        cause = str(error)
    else:
        return None
    last = [frame for frame in frames if frame.filename == frames[0].filename][-1]
    where = tr(
        "Your test fails on a correct agent, at line {number}: {line}",
        number=last.lineno,
        line=last.line,
    )
    return f"{where}\n{cause}".rstrip()


def _faults() -> dict[str, str]:
    """What to say when a test misses each fault."""
    return {
        "silent": tr(
            "Your test passes on an agent that never pauses, and drops the call. Assert that the "
            "thread has interrupts."
        ),
        "early": tr(
            "Your test passes on an agent that closes the ticket at once, and reopens it when you "
            "reject. Assert on status_of(101) before you resume."
        ),
        "deaf": tr(
            "Your test passes on an agent that closes the ticket although you reject. Resume with "
            "a rejection, and then assert on status_of(101)."
        ),
    }


@exercise(
    "24.2",
    "Test a rejection",
    hints=[
        "Script a call to close_ticket with both its arguments, and a closing turn. Invoke the "
        "agent with a thread.",
        "agent.get_state(thread).interrupts is empty unless the run has paused.",
        'Resume the same thread with Command(resume={"decisions": [{"type": "reject"}]}).',
    ],
)
def check_test_rejection(test_rejection: Any) -> None:
    calls: list[Any] = []
    try:
        test_rejection(*_help_desk(None, calls))
    except Exception as error:
        if why := _why_it_failed(error):
            raise Wrong(why) from None
        raise
    require(
        any(str(c["args"].get("ticket_id")) == "101" and "resolution" in c["args"] for c in calls),
        "Your script makes no call with ticket_id 101 and a resolution, so that ticket would "
        "stay open even with no approval step. Script a call that could close it.",
    )
    for fault, advice in _faults().items():
        try:
            test_rejection(*_help_desk(fault, []))
        except Exception:
            continue
        raise Wrong(advice)


@contextmanager
def _no_logs() -> Iterator[None]:
    """The check stages failures, and a right answer may log each with its traceback."""
    before = logging.root.manager.disable
    logging.disable()
    try:
        with warnings.catch_warnings(action="ignore"):  # a bare ToolRuntime warns of any context
            yield
    finally:
        logging.disable(before)


@exercise(
    "24.3",
    "An agent of your own",
    hints=[
        "Start with my_sample: database.touch(), then write(database, ...) for a CREATE TABLE and "
        "for an INSERT.",
        "Define the tools inside my_agent, so that they use its database, and pass every value "
        "with a ?. The rest is build_agent, printed above.",
        "For once only, let the write match only a row that has not been changed yet, or give the "
        "table a PRIMARY KEY and use INSERT OR IGNORE.",
    ],
)
def check_final_project(my_sample: Any, my_agent: Any, my_cases: Any) -> None:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, _no_logs():
        numbers = count()

        def new_trial() -> Trial:
            return Trial(my_sample, my_agent, Path(folder, f"{next(numbers)}.sqlite"))

        try:
            calls = calls_in(my_cases, new_trial)
        except Wrong as fault:
            raise Wrong(
                "Requirement 1, Cases: {fault}\nThe others are tried after it.", fault=fault
            ) from None
        others, unmet = after_the_cases(), []
        for number, (name, requirement) in enumerate(others.items(), start=2):
            try:
                requirement(calls, new_trial)
            except Wrong as fault:
                unmet.append(
                    tr(
                        "Requirement {number}, {name}: {fault}",
                        number=number,
                        name=name,
                        fault=fault,
                    )
                )
    total = 1 + len(others)
    score = tr("{met} of {total} are met.", met=total - len(unmet), total=total)
    require(not unmet, "\n".join([score, *unmet]))
