"""Checks for 16 · Tools over MCP. Servers are reached in this process, so nothing is started."""

import inspect
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from fastmcp import Client, FastMCP
from langgraph.errors import GraphRecursionError
from mcp.types import Tool

from utils.exercises.probes import require, run_async
from utils.exercises.registry import NotAttempted, Wrong, exercise
from utils.models.scripted import ScriptedModel
from utils.settings import CourseError


@contextmanager
def _quiet() -> Iterator[None]:
    """A server logs each failed call, and these checks make calls fail on purpose."""
    logger = logging.getLogger("fastmcp")
    before = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        logger.setLevel(before)


def _offered(server: Any, name: str) -> Tool:
    """The named tool, as a client is told of it."""
    require(
        isinstance(server, FastMCP), f"Expected a FastMCP server, got a {type(server).__name__}."
    )

    async def ask() -> list[Tool]:
        async with Client(server) as client:
            return await client.list_tools()

    tools = {tool.name: tool for tool in run_async(ask())}
    require(
        name in tools,
        f"The server offers {', '.join(tools) or 'no tools'}, but not {name}. "
        "Is the function decorated with the server's .tool?",
    )
    return tools[name]


def _text(server: FastMCP, name: str, arguments: dict[str, Any]) -> str:
    """A call that should work. With no client between, an exception keeps the learner's line."""
    result = run_async(server.call_tool(name, arguments))
    return "".join(getattr(block, "text", "") for block in result.content)


def _error(server: FastMCP, name: str, arguments: dict[str, Any]) -> str:
    """A call that should fail, and the text that a client gets."""

    async def call() -> Any:
        async with Client(server) as client:
            return await client.call_tool(name, arguments, raise_on_error=False)

    result = run_async(call())
    text = "".join(getattr(block, "text", "") for block in result.content)
    require(
        result.is_error,
        f"{name} with {arguments} gave {text!r} as a success. Raise ToolError, so that the "
        "result is marked as an error.",
    )
    return text


def _require_masking(server: FastMCP) -> None:
    """Lend the server a tool with a bug, and see whether the bug's text gets out."""

    def faulty_probe() -> str:
        raise RuntimeError("private detail")

    server.tool(faulty_probe)
    try:
        text = _error(server, "faulty_probe", {})
    finally:
        server.local_provider.remove_tool("faulty_probe")
    require(
        "private detail" not in text,
        "This server would send the text of any bug to its clients. Set mask_error_details=True.",
    )


@exercise(
    "16.1",
    "A message that never arrives",
    hints=[
        "A masking server treats most exceptions as bugs. Which kind does it let through?",
        "Compare the raise line with the one in check_stock.",
    ],
)
@_quiet()
def check_delivery(delivery: Any) -> None:
    _offered(delivery, "delivery_days")
    for country, days in (("Korea", "2"), ("Japan", "4")):
        text = _text(delivery, "delivery_days", {"country": country})
        require(text == days, f"delivery_days for {country} gave {text!r}, expected {days}.")
    try:
        _text(delivery, "delivery_days", {"country": "Peru"})
    except Exception as error:
        cause = error.__cause__
        if cause is not None and type(cause) is not ValueError:
            raise Wrong(
                f"For Peru your tool raised {type(cause).__name__}: {cause}. A masking server "
                "lets only FastMCP's ToolError through."
            ) from None
        if cause is not None and str(cause) not in str(error):
            raise NotAttempted from None
    text = _error(delivery, "delivery_days", {"country": "Peru"})
    require(
        "Korea" in text and "Japan" in text,
        f"For Peru the client got {text!r}. Keep the message that names Korea and Japan.",
    )
    _require_masking(delivery)


@exercise(
    "16.2",
    "From server to answer",
    hints=[
        "await MCPAdapter(server).list_tools() gives a list that create_agent accepts.",
        'Use await agent.ainvoke({"messages": [("user", question)]}, {"recursion_limit": 12}).',
        'Return result["messages"][-1].text.',
    ],
)
@_quiet()
def check_ask_server(ask_server: Any) -> None:
    require(inspect.iscoroutinefunction(ask_server), "Define ask_server with async def.")
    server = FastMCP("shelves")

    @server.tool
    def find_shelf(product: str) -> str:
        """Find where a product is kept."""
        return f"The {product} is on shelf B4."

    call = {"name": "find_shelf", "args": {"product": "mouse"}}
    model = ScriptedModel(turns=[call, "On shelf B4."])
    answer = run_async(ask_server(server, model, "Where is the mouse?"))
    require(
        model.requests and any(m.text == "Where is the mouse?" for m in model.requests[0]),
        "The model that was passed in never got the question. Give that model to create_agent, "
        'and await agent.ainvoke({"messages": [("user", question)]}, ...).',
    )
    last = model.requests[-1][-1].text
    require(
        last == "The mouse is on shelf B4.",
        f"The model called find_shelf, and the last thing it was sent is {last!r}. Give the agent "
        "the tools of the server that was passed in.",
    )
    require(
        answer == "On shelf B4.",
        f"The model's answer was 'On shelf B4.', but you returned a {type(answer).__name__} that "
        "is not that text. Return the .text of the last message.",
    )
    # The script ends one turn after a limit of 30 steps would have, so no limit costs no time.
    stuck = ScriptedModel(turns=[call] * 16)
    with suppress(GraphRecursionError, CourseError):
        run_async(ask_server(server, stuck, "Where is the mouse?"))
    require(
        len(stuck.requests) < 16,
        "A model that never stops calling tools was asked 16 times. Pass a recursion_limit of at "
        "most 30 in the second argument of ainvoke.",
    )


@exercise(
    "16.3",
    "Serve the orders",
    hints=[
        "Inside the function, make a FastMCP server, define the tool on it, and return the server.",
        'Decorate with @server.tool(annotations={"readOnlyHint": True}), and write a docstring.',
        "If order_id is not in orders, raise ToolError with the id in its message.",
    ],
)
@_quiet()
def check_make_order_server(make_order_server: Any) -> None:
    orders = {2001: "packed", 2002: "returned"}
    server = make_order_server(dict(orders))
    tool = _offered(server, "order_status")
    require(tool.description, "order_status has no description. Give the function a docstring.")
    arguments = tool.input_schema.get("properties", {})
    require(
        list(arguments) == ["order_id"] and arguments["order_id"].get("type") == "integer",
        f"The tool's arguments are {arguments}. It should take only order_id: int.",
    )
    require(
        tool.annotations and tool.annotations.read_only_hint,
        'order_status is not marked as read-only. Pass annotations={"readOnlyHint": True}.',
    )
    for order_id, status in orders.items():
        text = _text(server, "order_status", {"order_id": order_id})
        require(
            status in text,
            f"With orders={orders}, order {order_id} gave {text!r}. Look it up in orders.",
        )
    text = _error(server, "order_status", {"order_id": 9999})
    require(
        "9999" in text,
        f"For unknown order 9999 the client got {text!r}. Raise ToolError with the id in it.",
    )
    _require_masking(server)
