"""A chat in the terminal. All its state is in the thread, so it can be stopped at any moment."""

import sys
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.types import Command

from helpdesk.agent import Agent, answer_of, decision, notes_on, state_of
from helpdesk.store import Refused
from helpdesk.tools import Session


def chat(agent: Agent, thread_id: str, session: Session) -> None:
    """Talk until the input ends."""
    thread: RunnableConfig = {"configurable": {"thread_id": thread_id}}
    state = state_of(agent, thread)
    if dict(state.metadata or {}).get("user", session.user) != session.user:
        raise Refused("That thread is another user's. Start your own with --thread NAME.")
    try:
        # A new message would leave an earlier call with no result, so finish that turn first.
        if state.tasks:
            say("Carrying on from last time.")
            if not state.interrupts and any(task.name == "tools" for task in state.tasks):
                say("A call was cut short, and may have taken effect.")
                if not confirm("Run it again?"):
                    raise Refused("It was not run again. Start another thread with --thread NAME.")
            run_turn(agent, review(agent, thread) if state.interrupts else None, thread, session)
        while True:
            if text := ask("you> "):
                run_turn(agent, {"messages": [("user", text)]}, thread, session)
    except EOFError:
        print()


def run_turn(agent: Agent, step: Any, thread: RunnableConfig, session: Session) -> None:
    while True:
        config: Any = {**thread, "metadata": {"user": session.user, **notes_on(step)}}
        # "sync" saves each step before the next begins.
        result = agent.invoke(step, config, context=session, durability="sync")
        if not result.get("__interrupt__"):
            say(f"agent> {answer_of(agent, result['messages'])}")
            return
        step = review(agent, thread)


def review(agent: Agent, thread: RunnableConfig) -> Command[Any]:
    """One decision for each call of a pause. None takes effect until all have been made."""
    pause = state_of(agent, thread).interrupts[0]
    decisions = [decide(call) for call in pause.value["action_requests"]]
    return Command(resume={pause.id: {"decisions": decisions}})


def decide(call: dict[str, Any]) -> dict[str, str]:
    say(f"The agent wants to run {call['name']} {call['args']}")
    return decision(confirm("Approve?"))


def confirm(question: str) -> bool:
    while (answer := ask(f"{question} [y/n] ").lower()) not in ("y", "yes", "n", "no"):
        say("Type y or n.")
    return answer in ("y", "yes")


def ask(prompt: str) -> str:
    text = input(prompt).strip()
    if not sys.stdin.isatty():  # nobody typed it, so it is not on the screen yet
        say(text)
    return text


def say(text: str) -> None:
    """A model or a ticket could hold control codes, which would redraw the terminal."""
    print("".join(c if c.isprintable() or c in "\n\t" else " " for c in text))
