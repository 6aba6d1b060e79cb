"""Small steps that many checks share."""

import asyncio
from collections.abc import Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

from langchain_core.tools import BaseTool
from pydantic import ValidationError

from utils.exercises.registry import Wrong
from utils.messages import tr
from utils.services.catalogue import LIVE_URLS
from utils.services.faults import service_fault

T = TypeVar("T")


def require(condition: object, message: str, /, **values: object) -> None:
    if not condition:
        raise Wrong(message, **values)


def require_tool(answer: Any, *arguments: str) -> BaseTool:
    """The answer as a tool that takes at least these arguments."""
    if isinstance(answer, type) and issubclass(answer, BaseTool):
        raise Wrong("{kind} is a class. A tool is an instance: {kind}().", kind=answer.__name__)
    require(answer is not None, "Expected a tool, but got None. Is a return missing?")
    if not isinstance(answer, BaseTool):
        advice = tr(" Is @tool on the line above def?") if callable(answer) else ""
        raise Wrong(
            "Expected a tool, but got a {kind}.{advice}", kind=type(answer).__name__, advice=advice
        )
    has = ", ".join(answer.args) or tr("no arguments")
    for name in arguments:
        require(
            name in answer.args,
            "The tool needs an argument called {name}. It has: {has}.",
            name=name,
            has=has,
        )
    return answer


def is_refused(tool: BaseTool, arguments: dict[str, Any]) -> bool:
    """Whether the tool's schema rejects these arguments."""
    if tool.handle_validation_error:  # a refusal would come back looking like a result
        tool = tool.model_copy(update={"handle_validation_error": False})
    try:
        tool.invoke(arguments)
    except ValidationError:
        return True
    return False


def run_async(coroutine: Coroutine[Any, Any, T]) -> T:
    """Finish a coroutine in a thread of its own, since a notebook's loop is already running."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


@contextmanager
def stand_ins_only() -> Iterator[None]:
    """Use the stand-ins even when COURSE_DATA is "live", as an exercise's check must."""
    with ExitStack() as stack:
        for name in LIVE_URLS:
            stack.enter_context(service_fault(name, 503, times=0))
        yield
