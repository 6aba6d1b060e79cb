"""Middleware that any agent needs, whatever its subject."""

import logging
from typing import Any

from langchain.agents.middleware import ToolCallRequest, wrap_model_call, wrap_tool_call
from langchain_core.messages import ToolMessage
from langchain_core.tools import BaseTool, ToolException

from helpdesk.database import Database, read, transaction, write

CRASHED = "The tool failed, and trying again will not help."  # a user may read it too
WRITES_TABLE = "CREATE TABLE IF NOT EXISTS helpdesk_writes (key TEXT PRIMARY KEY, result TEXT)"


class RunError(Exception):
    """A failure whose message any user may read."""


def explain(error: Exception, request: ToolCallRequest) -> str:
    """A ToolException is written for the model. Any other error may hold secrets, so is logged."""
    if isinstance(error, ToolException):
        return str(error)
    logging.getLogger(__name__).error("%s failed", request.tool_call["name"], exc_info=error)
    return CRASHED


@wrap_model_call
def retry_bad_reply(request: Any, handler: Any) -> Any:
    """Ask once more, and then say why not. Kept, such a reply would pass for an answer."""
    for _ in range(2):
        response = handler(request)
        reply = response.result[0]
        about = reply.response_metadata
        ending = about.get("finish_reason") or about.get("status")
        if reply.invalid_tool_calls:
            fault = "a tool call whose arguments are not valid JSON"
        elif about.get("model_provider") == "openai" and ending in (None, "length", "incomplete"):
            fault = "cut short"
        elif not (reply.tool_calls or reply.text.strip()):
            fault = "empty"
        else:
            return response
    raise RunError(f"The model was asked twice, and its reply was {fault}.")


def write_once(database: Database, writes: list[BaseTool]) -> Any:
    """After a crash, LangGraph runs again a tool whose result it had not saved.

    So a call's key is committed together with its changes. A second run finds the key, and
    gives the first run's result.
    """

    @wrap_tool_call
    def once(request: Any, handler: Any) -> Any:
        call = request.tool_call
        if call["name"] not in [tool.name for tool in writes]:
            return handler(request)
        key = request.runtime.execution_info.task_id  # not the call's id, which models reuse
        write(database, WRITES_TABLE)
        with transaction(database) as connection:
            if done := read(database, "SELECT result FROM helpdesk_writes WHERE key = ?", key):
                return ToolMessage(done[0]["result"], tool_call_id=call["id"], name=call["name"])
            result = handler(request)
            if getattr(result, "status", None) == "error":
                connection.rollback()
            else:
                text = result.text if isinstance(result, ToolMessage) else "Done."
                write(database, "INSERT INTO helpdesk_writes VALUES (?, ?)", key, str(text))
            return result

    return once
