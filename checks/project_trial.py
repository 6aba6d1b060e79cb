"""Drive a learner's agent, on any subject, with a scripted model and a database of its own."""

import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import ToolMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from .agent_probes import WatchedModel
from .probes import require


class ToolErrors(BaseCallbackHandler):
    """Sees what a tool raised, even when middleware then hides it."""

    def __init__(self) -> None:
        self.raised: list[BaseException] = []

    def on_tool_error(self, error: BaseException, **kwargs: Any) -> None:
        self.raised.append(error)


class Trial:
    """One thread, on a fresh copy of the learner's sample."""

    def __init__(self, make_sample: Any, build: Any, database: Path) -> None:
        make_sample(database)
        require(database.is_file(), "my_sample made no file at the path that it was given.")
        self.build, self.database = build, database
        self.saver, self.errors = InMemorySaver(), ToolErrors()
        self.thread = {"configurable": {"thread_id": database.stem}, "callbacks": [self.errors]}

    def start(self, *turns: Any) -> None:
        """Build the agent afresh, as a restart would."""
        self.model = WatchedModel(turns=list(turns))
        self.agent = self.build(self.model, self.database, self.saver)
        require(hasattr(self.agent, "invoke"), "my_agent must return the agent.")

    def run(self, step: Any) -> None:
        self.state = self.agent.invoke(step, self.thread, context=SimpleNamespace(user="sora"))

    def send(self, text: str) -> None:
        self.run({"messages": [("user", text)]})
        require(self.model.requests, "The model that my_agent was given was never asked.")

    def call(self, call: dict[str, Any]) -> None:
        self.start(call, "Done.")
        self.send("Please do it.")

    def decide(self, decision: str) -> None:
        """Answer each pause in the form that it expects: the middleware's, or lesson 12's own."""
        one = {"type": decision}
        answers = {
            pause.id: {"decisions": [one]} if "action_requests" in str(pause.value) else one
            for pause in self.pauses
        }
        if answers:
            self.run(Command(resume=answers))

    @property
    def pauses(self) -> list[Any]:
        return list(self.state.get("__interrupt__", []))

    @property
    def result(self) -> ToolMessage:
        results = [message for message in self.state["messages"] if message.type == "tool"]
        require(results, "The model made a call, and the run ended with no result for it.")
        return results[-1]

    def contents(self) -> list[str]:
        """The tables and their rows, without the counters that even an ignored INSERT moves."""
        with closing(sqlite3.connect(self.database)) as connection:
            return [line for line in connection.iterdump() if "sqlite_sequence" not in line]

    def drop_tables(self) -> None:
        tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
        with closing(sqlite3.connect(self.database, isolation_level=None)) as connection:
            for (name,) in connection.execute(tables).fetchall():
                quoted = name.replace('"', '""')
                connection.execute(f'DROP TABLE IF EXISTS "{quoted}"')
