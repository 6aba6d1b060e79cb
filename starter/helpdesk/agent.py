"""The agent. It is given its model, database and memory, so that tests can bring their own."""

from itertools import takewhile
from typing import Any

from langchain.agents import create_agent
from langchain.agents.middleware import (
    AgentMiddleware,
    HumanInTheLoopMiddleware,
    ModelCallLimitMiddleware,
    ToolErrorMiddleware,
)
from langchain_core.language_models import BaseChatModel
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command, StateSnapshot

from helpdesk.database import Database
from helpdesk.guards import explain, mark_answer, retry_bad_reply, write_once
from helpdesk.tools import Session, read_tools, write_tools

Agent = CompiledStateGraph[Any, Any, Any, Any]

SYSTEM_PROMPT = "You help the staff of a shop's help desk with tickets. Answer briefly."
MAX_MODEL_CALLS = 6  # in a row, before a person is heard from again


def build_agent(
    model: BaseChatModel, database: Database, checkpointer: BaseCheckpointSaver[Any]
) -> Agent:
    reads, writes = read_tools(database), write_tools(database)
    middleware: list[AgentMiddleware[Any, Any, Any]] = [
        ModelCallLimitMiddleware(run_limit=MAX_MODEL_CALLS),
        retry_bad_reply,
        ToolErrorMiddleware(explain),
        HumanInTheLoopMiddleware({tool.name: True for tool in writes}, interrupt_mode="batched"),
        write_once(database, writes),
    ]
    agent = create_agent(
        model,
        [*reads, *writes],
        system_prompt=SYSTEM_PROMPT,
        middleware=[*middleware, mark_answer],  # so that only the agent's own words are streamed
        context_schema=Session,
        checkpointer=checkpointer,
    )
    # Only a backstop. Middleware adds steps to each round, so it is well above the limit on calls.
    return agent.with_config(recursion_limit=20 * MAX_MODEL_CALLS)


def answer_of(agent: Agent, messages: list[Any]) -> str:
    """The model's last words, after what `return_direct` tools said, which it may have reworded."""
    node: Any = agent.nodes.get("tools")
    direct = [t.name for t in node.bound.tools_by_name.values() if t.return_direct] if node else []
    turn = list(takewhile(lambda each: each.type != "human", reversed(messages)))[::-1]
    said = [m for m in turn if m is turn[-1] or (m.type == "tool" and m.name in direct)]
    return "\n\n".join(each.text for each in said)


def notes_on(step: Any) -> dict[str, str]:
    """Metadata for the run of a step. Each checkpoint then names the pause that was answered."""
    answers: Any = step.resume if isinstance(step, Command) else {}
    return {"approval": next(iter(answers))} if answers else {}


def state_of(agent: Agent, thread: Any) -> StateSnapshot:
    """No pause is waiting while a tool is cut short, since any decision would run it again.

    Such a tool has neither a pause nor a result, or is a sub-agent whose pause has been answered.
    """
    saver: Any = agent.checkpointer
    state = agent.get_state(thread)
    cut_short = any(not task.interrupts and task.result is None for task in state.tasks)
    notes = [{"approval": pause.id} for pause in state.interrupts]
    answered = any(list(saver.list(thread, filter=note, limit=1)) for note in notes)
    return state._replace(interrupts=()) if cut_short or answered else state


def decision(approve: bool) -> dict[str, str]:
    """A person's yes or no, as HumanInTheLoopMiddleware reads it."""
    refusal = {"type": "reject", "message": "Nothing was changed. Do not try again."}
    return {"type": "approve"} if approve else refusal
