"""Middleware that any agent needs, whatever its subject."""

import asyncio
import logging
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ToolCallRequest
from langchain_core.messages import ToolMessage
from langchain_core.runnables import RunnableLambda
from langchain_core.tools import BaseTool, ToolException

from helpdesk.database import Database, read, transaction, write

CRASHED = "The tool failed, and trying again will not help."  # a user may read it too
CUT_OFF = ("length", "context_exceeded", "content_filter", "error")
WRITES_TABLE = "CREATE TABLE IF NOT EXISTS helpdesk_writes (key TEXT PRIMARY KEY, result TEXT)"


class RunError(Exception):
    """A failure whose message any user may read."""


def explain(error: Exception, request: ToolCallRequest) -> str:
    """A ToolException is written for the model. Any other error may hold secrets, so is logged."""
    if isinstance(error, ToolException):
        return str(error)
    logging.getLogger(__name__).error("%s failed", request.tool_call["name"], exc_info=error)
    return CRASHED


def fault_in(response: Any) -> str | None:
    reply = response.result[0]
    about = reply.response_metadata
    ending = about.get("finish_reason") or about.get("status")
    if reply.invalid_tool_calls:
        return "a tool call whose arguments are not valid JSON"
    if about.get("model_provider") == "openai" and ending in (None, "length", "incomplete"):
        return "cut short"
    if (about.get("normalized_finish_reason") or about.get("done_reason")) in CUT_OFF:
        return "cut short"
    return None if reply.tool_calls or reply.text.strip() else "empty"


def last_try(response: Any) -> Any:
    if fault := fault_in(response):
        raise RunError(f"The model was asked twice, and its reply was {fault}.")
    return response


class RetryBadReply(AgentMiddleware):
    """Ask once more, and then say why not. Kept, such a reply would pass for an answer."""

    def wrap_model_call(self, request: Any, handler: Any) -> Any:
        response = handler(request)
        return last_try(handler(request)) if fault_in(response) else response

    async def awrap_model_call(self, request: Any, handler: Any) -> Any:
        response = await handler(request)
        return last_try(await handler(request)) if fault_in(response) else response


class MarkAnswer(AgentMiddleware):
    """Tags the agent's own request, the only one that the service streams. It is listed last."""

    def wrap_model_call(self, request: Any, handler: Any) -> Any:
        return RunnableLambda(handler).invoke(request, {"tags": ["answer"]})

    async def awrap_model_call(self, request: Any, handler: Any) -> Any:
        return await RunnableLambda(handler).ainvoke(request, {"tags": ["answer"]})


retry_bad_reply, mark_answer = RetryBadReply(), MarkAnswer()


def write_once(database: Database, writes: list[BaseTool]) -> AgentMiddleware:
    """After a crash, LangGraph runs again a tool whose result it had not saved.

    So a call's key is committed together with its changes. A second run finds the key, and
    gives the first run's result.
    """
    names = {tool.name for tool in writes}

    def once(request: Any, handler: Any) -> Any:
        call = request.tool_call
        key = request.runtime.execution_info.task_id  # not the call's id, which models reuse
        write(database, WRITES_TABLE)
        # Outside the transaction, so that a tool which only calls an API keeps nobody waiting.
        if done := read(database, "SELECT result FROM helpdesk_writes WHERE key = ?", key):
            return ToolMessage(done[0]["result"], tool_call_id=call["id"], name=call["name"])
        with transaction(database) as connection:
            result = handler(request)
            if getattr(result, "status", None) == "error":
                connection.rollback()
            else:
                text = result.text if isinstance(result, ToolMessage) else "Done."
                write(database, "INSERT INTO helpdesk_writes VALUES (?, ?)", key, str(text))
            return result

    class WriteOnce(AgentMiddleware):
        def wrap_tool_call(self, request: Any, handler: Any) -> Any:
            writing = request.tool_call["name"] in names
            return once(request, handler) if writing else handler(request)

        async def awrap_tool_call(self, request: Any, handler: Any) -> Any:
            if request.tool_call["name"] not in names:
                return await handler(request)
            # In a thread: waiting for the database here would stop the write that holds it.
            return await asyncio.to_thread(once, request, lambda call: asyncio.run(handler(call)))

    return WriteOnce()
