"""The agent. It is given its model, database and memory, so that tests can bring their own."""

import logging
from pathlib import Path
from typing import Any

from langchain.agents import create_agent
from langchain.agents.middleware import (
    AgentMiddleware,
    HumanInTheLoopMiddleware,
    ModelCallLimitMiddleware,
    ToolCallRequest,
    ToolErrorMiddleware,
)
from langchain_core.language_models import BaseChatModel
from langchain_core.tools import ToolException
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph.state import CompiledStateGraph

from helpdesk.tools import read_tools, write_tools

Agent = CompiledStateGraph[Any, Any, Any, Any]

SYSTEM_PROMPT = "You help the staff of a shop's help desk with tickets. Answer briefly."
MAX_MODEL_CALLS = 6  # in a row, before a person is heard from again


def build_agent(
    model: BaseChatModel, database: Path, checkpointer: BaseCheckpointSaver[Any]
) -> Agent:
    reads, writes = read_tools(database), write_tools(database)
    middleware: list[AgentMiddleware[Any, Any, Any]] = [
        ModelCallLimitMiddleware(run_limit=MAX_MODEL_CALLS),
        ToolErrorMiddleware(explain),
        HumanInTheLoopMiddleware({tool.name: True for tool in writes}),
    ]
    agent = create_agent(
        model,
        [*reads, *writes],
        system_prompt=SYSTEM_PROMPT,
        middleware=middleware,
        checkpointer=checkpointer,
    )
    # Only a backstop. Middleware adds steps to each round, so it is well above the limit on calls.
    return agent.with_config(recursion_limit=20 * MAX_MODEL_CALLS)


def explain(error: Exception, request: ToolCallRequest) -> str:
    """A ToolException is written for the model. Any other error may hold secrets, so is logged."""
    if isinstance(error, ToolException):
        return str(error)
    logging.getLogger(__name__).error("%s failed", request.tool_call["name"], exc_info=error)
    return "The tool failed. Tell the user, and do not try again."
