"""Decide what a thing is, and put it on the screen."""

import sys
from collections.abc import Mapping
from typing import Any

from langchain_core.messages import BaseMessage
from langchain_core.prompt_values import PromptValue
from langchain_core.tools import BaseTool

from utils.display.conversation import conversation_view
from utils.display.graph import graph_view
from utils.display.layout import View
from utils.display.schema import tool_view
from utils.display.steps import executor_steps, message_steps, state_steps
from utils.display.table import table_view
from utils.messages import tr
from utils.settings import CourseError

_ROLES = ("system", "developer", "user", "human", "assistant", "ai", "tool", "function")


def show(thing: Any) -> None:
    """Display a tool, a message or conversation, an agent's result, a graph or a list of dicts."""
    views = views_of(thing)
    ipython = sys.modules.get("IPython")  # not imported means not in a notebook
    for view in views:
        if ipython and ipython.get_ipython():
            from IPython.display import display

            display(view, raw=True)
        else:
            print(view["text/plain"])


def views_of(thing: Any) -> list[View]:
    if isinstance(thing, BaseTool):
        return [tool_view(thing)]
    if isinstance(thing, PromptValue):
        return views_of(thing.to_messages())
    if _is_message(thing):
        return views_of([thing])
    if _is_from_langgraph(thing, "Pregel"):
        return [graph_view(thing.get_graph())]
    if _is_from_langgraph(thing, "StateSnapshot"):
        return views_of({"messages": [], **thing.values, "__interrupt__": thing.interrupts})
    if _is_from_langgraph(thing, "GraphOutput"):
        return views_of({**dict(thing.value), "__interrupt__": thing.interrupts})
    if isinstance(thing, Mapping):
        if "output" in thing and ("input" in thing or "messages" not in thing):
            return [conversation_view(executor_steps(thing))]
        if "messages" in thing or "__interrupt__" in thing:
            return [conversation_view(state_steps(thing))]
    if isinstance(thing, list | tuple):
        if all(map(_is_message, thing)):
            return [conversation_view(message_steps(thing))]
        if all(isinstance(item, BaseTool) for item in thing):
            return [tool_view(item) for item in thing]
        if all(isinstance(item, Mapping) for item in thing):
            return [table_view(thing)]
    raise CourseError(
        tr(
            "show() takes a tool, a message, a list of messages, an agent's result, a compiled "
            "graph "
            "or a list of dicts, but got {kind}. {advice}",
            kind=type(thing).__name__,
            advice=_advice(thing),
        )
    )


def _is_message(item: Any) -> bool:
    if isinstance(item, Mapping):
        return item.get("role") in _ROLES and "content" in item
    if isinstance(item, tuple):
        return len(item) == 2 and item[0] in _ROLES
    return isinstance(item, BaseMessage)


def _is_from_langgraph(thing: Any, class_name: str) -> bool:
    """Like isinstance, without the time it takes to import LangGraph."""
    return any(
        base.__name__ == class_name and base.__module__.startswith("langgraph.")
        for base in type(thing).__mro__
    )


def _advice(thing: Any) -> str:
    if _is_from_langgraph(thing, "StateGraph"):
        return tr("Call .compile() on it first.")
    if isinstance(thing, type) and issubclass(thing, BaseTool):
        return tr("That is a class. Make a tool from it first: {name}().", name=thing.__name__)
    if hasattr(thing, "invoke"):
        return tr("Call .invoke(...) on it, and show what comes back.")
    if callable(thing):
        return tr("If it should be a tool, put @tool on the line above its def.")
    return tr("Use print() for anything else.")
