"""One request's run of a thread: who may start it, with what, and for how long."""

import json
import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import Any

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import HumanMessage
from langchain_core.runnables import RunnableConfig
from langgraph.types import Command, StateSnapshot

from helpdesk.agent import Agent, decision, notes_on, state_of
from helpdesk.guards import RunError
from helpdesk.store import Refused, Store
from helpdesk.tools import Session

Event = dict[str, Any]
Step = Callable[[StateSnapshot], Any]  # gives the agent's input, once the thread is locked
MAX_RUNS = 200  # at once, in each worker
MAX_RUNS_EACH = 4  # of those, for one user
TOO_SLOW = "The answer took too long, and was stopped."


def message(text: str, message_id: str, state: StateSnapshot) -> Any:
    """A message that is sent again under its id is carried on with, and not added twice."""
    new = HumanMessage(text, id=sha256(repr((message_id, text)).encode()).hexdigest())
    if any(old.id == new.id for old in state.values.get("messages", [])):
        return None
    if state.interrupts:
        raise Refused("A call is waiting. Approve or reject it first.")
    if any(task.name not in ("__start__", "model") for task in state.tasks):
        # An approved call may have run, and its result would be lost.
        raise Refused("The last turn was cut short. Retry it first.")
    return {"messages": [new]}


def decisions(approval: str, approve: list[bool], state: StateSnapshot) -> Any:
    """They name their pause, so a second click or an old tab cannot answer a later one."""
    pause = next((pause for pause in state.interrupts if pause.id == approval), None)
    if pause is None:
        raise Refused("That request is not waiting. It may have been answered already.")
    if len(approve) != (count := len(pause.value["action_requests"])):
        raise Refused(f"Give one decision for each of the {count} calls.", 422)
    return Command(resume={approval: {"decisions": [decision(each) for each in approve]}})


def describe(state: StateSnapshot) -> Event:
    """A thread as it is saved. It is unfinished while it runs, and if it was cut short."""
    messages = [
        {"role": each.type, "text": each.text, "calls": _calls(getattr(each, "tool_calls", []))}
        for each in state.values.get("messages", [])
    ]
    waiting = [{"id": p.id, "calls": _calls(p.value["action_requests"])} for p in state.interrupts]
    status = "waiting" if waiting else "unfinished" if state.tasks else "idle"
    return {"status": status, "messages": messages, "approval": waiting[0] if waiting else None}


def _calls(calls: list[Any]) -> list[Event]:
    """The arguments are text, since a browser that parsed them would round a long number."""
    return [{"name": c["name"], "args": json.dumps(c["args"], ensure_ascii=False)} for c in calls]


class Deadline(BaseCallbackHandler):
    """Ends a late run at the model, so never between a call and its result."""

    raise_error = True

    def __init__(self, seconds: float) -> None:
        self.end = time.monotonic() + seconds

    def check(self, *args: Any, **kwargs: Any) -> None:
        if time.monotonic() > self.end:
            raise RunError(TOO_SLOW)

    on_chat_model_start = on_llm_new_token = check


class Runner:
    def __init__(self, agent: Agent, store: Store, seconds: float) -> None:
        self.agent, self.store, self.seconds = agent, store, seconds
        self.running: list[str] = []  # the user of each run
        self.guard = threading.Lock()

    def run(self, session: Session, thread_id: str, step: Step) -> Iterator[Event]:
        """Raise Refused, or yield `start`, any `token`s, perhaps an `error`, and `done`."""
        thread: RunnableConfig = {"configurable": {"thread_id": thread_id}}
        with self._place(session.user), self.store.hold(thread_id) as saver:
            agent = self.agent.copy({"checkpointer": saver})
            state = state_of(agent, thread)
            given = step(state)
            yield {"type": "start"}
            try:
                if given is not None or (state.tasks and not state.interrupts):
                    yield from self._tokens(agent, given, thread, session)
            except Exception as error:
                yield failure(error)
            saved = describe(state_of(agent, thread))
        # Read back, so that only what is saved is promised; and unlocked, for the next message.
        yield {"type": "done", "thread": saved}

    def _tokens(self, agent: Agent, given: Any, thread: Any, session: Session) -> Iterator[Event]:
        config = thread | {"callbacks": [Deadline(self.seconds)], "metadata": notes_on(given)}
        # "sync" saves each step before the next begins: an approval, before its write.
        for part in agent.stream(
            given, config, context=session, durability="sync", stream_mode="messages", version="v2"
        ):
            if part["type"] == "messages":
                piece, about = part["data"]
                if "answer" in about.get("tags", []) and piece.text:
                    yield {"type": "token", "text": piece.text}

    @contextmanager
    def _place(self, user: str) -> Iterator[None]:
        with self.guard:
            if self.running.count(user) >= MAX_RUNS_EACH:
                raise Refused(f"You have {MAX_RUNS_EACH} answers on the way. Wait for one.", 429)
            if len(self.running) >= MAX_RUNS:
                raise Refused("The service is full. Try again in a moment.", 503)
            self.running.append(user)
        try:
            yield
        finally:
            with self.guard:
                self.running.remove(user)


def failure(error: Exception) -> Event:
    """A provider's or a database's error may hold secrets, so goes only to the log."""
    if isinstance(error, RunError):
        return {"type": "error", "detail": str(error)}
    logging.getLogger(__name__).error("A request failed", exc_info=error)
    return {"type": "error", "detail": "That failed. The service's log says why."}
