"""Checks for 16 · Tools over MCP. Servers are reached in this process, so nothing is started."""

import inspect
import logging
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from fastmcp import Client, FastMCP
from fastmcp.exceptions import ToolError
from langchain_core.tools import ToolException, tool
from langgraph.errors import GraphRecursionError
from mcp.types import ElicitRequest, ElicitRequestFormParams, InputRequiredResult, Tool
from pydantic_core import PydanticSerializationError

from utils.exercises.registry import NotAttempted, Wrong, exercise
from utils.messages import tr
from utils.models.scripted import ScriptedModel
from utils.settings import CourseError

from .agent_probes import GarblingModel, brief
from .block_replies import BlockModel, require_joined
from .probes import require, run_async


@contextmanager
def _quiet() -> Iterator[None]:
    """A server logs each failed call, and these checks make calls fail on purpose."""
    logger = logging.getLogger("fastmcp")
    before = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "coroutine .* was never awaited")  # the check says so
            yield
    finally:
        logger.setLevel(before)


def _offered(server: Any, name: str, alone: bool = False) -> Tool:
    """The named tool, as a client is told of it."""
    require(
        isinstance(server, FastMCP),
        "Expected a FastMCP server, got a {kind}.",
        kind=type(server).__name__,
    )

    async def ask() -> list[Tool]:
        async with Client(server) as client:
            return await client.list_tools()

    tools = {offered.name: offered for offered in run_async(ask())}
    require(
        name in tools,
        "The server offers {tools}, but not {name}. Is the function decorated with the "
        "server's .tool?",
        tools=", ".join(tools) or tr("no tools"),
        name=name,
    )
    require(
        not alone or len(tools) == 1,
        "The server offers {tools}. Offer only {name}.",
        tools=", ".join(tools),
        name=name,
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
        "{name} with {arguments} gave {text!r} as a success. Raise ToolError, so that the "
        "result is marked as an error.",
        name=name,
        arguments=arguments,
        text=text,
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
        require(
            text == days,
            "delivery_days for {country} gave {text!r}, expected {days}.",
            country=country,
            text=text,
            days=days,
        )
    try:
        text = _text(delivery, "delivery_days", {"country": "Peru"})
    except Exception as error:
        cause = error.__cause__
        if isinstance(cause, PydanticSerializationError):
            raise Wrong(
                "For Peru your tool returned something that cannot be sent ({cause}). An error "
                "is raised, not returned: use raise ToolError(...).",
                cause=cause,
            ) from None
        if cause is not None and type(cause) is not ValueError:
            raise Wrong(
                "For Peru your tool raised {kind}: {cause}. A masking server lets only "
                "FastMCP's ToolError through.",
                kind=type(cause).__name__,
                cause=str(cause).removesuffix("."),
            ) from None
        if cause is not None and str(cause) not in str(error):
            raise NotAttempted(
                "For Peru your tool raised ValueError, which a masking server hides. Only "
                "FastMCP's ToolError gets through."
            ) from None
    else:
        raise Wrong(
            "{name} with {arguments} gave {text!r} as a success. Raise ToolError, so that the "
            "result is marked as an error.",
            name="delivery_days",  # not translated
            arguments={"country": "Peru"},  # not translated
            text=text,
        )
    for country in ("Peru", "Kenya"):
        text = _error(delivery, "delivery_days", {"country": country})
        require(
            "Korea" in text and "Japan" in text,
            "For {country} the client got {text!r}. Keep the message that names Korea and Japan.",
            country=country,
            text=text,
        )
    _require_masking(delivery)


def _ask(ask_server: Any, server: FastMCP, model: ScriptedModel, question: str) -> Any:
    try:
        return run_async(ask_server(server, model, question))
    except (TypeError, AttributeError) as error:
        line = traceback.extract_tb(error.__traceback__)[-1].line or ""
        if "'coroutine' object" not in str(error) or "await" not in line:
            raise
    raise Wrong(
        "This line looks inside a result before it has been awaited:\n    {line}\nawait "
        "applies last, to the whole expression after it. Await the call on a line of its own, "
        "as in result = await agent.ainvoke(...), and then look inside result.",
        line=line,
    )


@exercise(
    "16.2",
    "From server to answer",
    hints=[
        "await MCPAdapter(server).list_tools() gives a list that create_agent accepts.",
        'Use await agent.ainvoke({"messages": [("user", question)]}, {"recursion_limit": 12}).',
        'Look for "__interrupt__" in result, then at the last message\'s invalid_tool_calls. If '
        'there is neither, return result["messages"][-1].text.',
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

    @server.tool
    def find_weight(product: str) -> str:
        """Find what a product weighs."""
        return f"The {product} weighs 90 g."

    call, weigh = ({"name": n, "args": {"product": "mouse"}} for n in ("find_shelf", "find_weight"))
    results = ["The mouse is on shelf B4.", "The mouse weighs 90 g."]
    for question, calls, expected in [
        ("Where is the mouse?", [call], "On shelf B4."),
        ("Where is it, and how heavy?", [call, weigh], "On B4, and 90 g."),
    ]:
        model = ScriptedModel(turns=[*calls, expected])
        try:
            answer = _ask(ask_server, server, model, question)
        except GraphRecursionError:
            raise Wrong(
                "A run with {count} tool calls ran out of steps. Set a recursion_limit of at "
                "least 6.",
                count=len(calls),
            ) from None
        require(
            model.requests and any(m.text == question for m in model.requests[0]),
            "The model that was passed in never got the question {question!r}. Give that "
            'model to create_agent, and await agent.ainvoke({{"messages": [("user", '
            "question)]}}, ...).",
            question=question,
        )
        sent = [message.text for message in model.requests[-1] if message.type == "tool"]
        require(
            sent == results[: len(calls)],
            "The model called {value}, and got {sent}. Give the agent all the tools of the "
            "server that was passed in.",
            value=", ".join(str(each["name"]) for each in calls),
            sent=sent,
        )
        require(
            answer == expected,
            "The model's answer was {expected!r}, but you returned {answer}. Return the .text "
            "of the last message.",
            expected=expected,
            answer=brief(answer),
        )
    require_joined(_ask(ask_server, server, BlockModel(turns=["We are."]), "Open?"), "We are.")
    # The script ends one turn after a limit of 30 steps would have, so no limit costs no time.
    stuck = ScriptedModel(turns=[call] * 16)
    with suppress(GraphRecursionError, CourseError):
        run_async(ask_server(server, stuck, "Where is the mouse?"))
    require(
        len(stuck.requests) < 16,
        "A model that never stops calling tools was asked 16 times. Pass a recursion_limit of "
        "at most 30 in the second argument of ainvoke.",
    )
    _require_guards(ask_server, server, call)


def _require_guards(ask_server: Any, server: FastMCP, call: dict[str, Any]) -> None:
    @server.tool
    def order_more() -> InputRequiredResult:
        """Order more stock, if a person agrees."""
        form = ElicitRequestFormParams(
            message="Sure?", requested_schema={"type": "object", "properties": {}}
        )
        return InputRequiredResult(input_requests={"sure": ElicitRequest(params=form)})

    with suppress(RuntimeError):
        answer = _ask(ask_server, server, ScriptedModel(turns=[{"name": "order_more"}]), "Order.")
        raise Wrong(
            "The server paused to ask a person something, and you returned {answer}. Raise "
            'RuntimeError if the result has "__interrupt__".',
            answer=brief(answer),
        )
    with suppress(RuntimeError):
        answer = _ask(ask_server, server, GarblingModel(turns=[call, "I will look."]), "Where?")
        raise Wrong(
            "The last message had a garbled call, which never ran, and you returned {answer}. "
            "Raise RuntimeError if it has invalid_tool_calls.",
            answer=brief(answer),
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
    shops = [{2001: "packed", 2002: "returned"}, {2001: "lost", 37: "delayed"}]
    # Both are made first, to show up a server or orders that they share.
    servers = [make_order_server(dict(orders)) for orders in shops]
    offered = _offered(servers[0], "order_status", alone=True)
    require(offered.description, "order_status has no description. Give the function a docstring.")
    arguments = offered.input_schema.get("properties", {})
    require(
        list(arguments) == ["order_id"] and arguments["order_id"].get("type") == "integer",
        "The tool's arguments are {arguments}. It should take only order_id: int.",
        arguments=arguments,
    )
    require(
        offered.annotations and offered.annotations.read_only_hint,
        'order_status is not marked as read-only. Pass annotations={"readOnlyHint": True}.',
    )
    for server, orders, unknown in zip(servers, shops, (9999, 2002), strict=True):
        for order_id in [*orders, *orders]:
            try:
                text = _text(server, "order_status", {"order_id": order_id})
            except ToolError as error:
                if error.__cause__:
                    raise
                text = f"ToolError: {error}"
            require(
                [status for status in orders.values() if status in text] == [orders[order_id]],
                "With orders={orders}, order {order_id} gave {text!r}. Give that one order's "
                "status, from a new server that reads the orders passed in and leaves them "
                "alone.",
                orders=orders,
                order_id=order_id,
                text=text,
            )
        text = _error(server, "order_status", {"order_id": unknown})
        require(
            str(unknown) in text,
            "Unknown order {unknown} gave the client {text!r}. Raise ToolError with the id in it.",
            unknown=unknown,
            text=text,
        )
    _require_masking(servers[0])


@exercise(
    "16.4",
    "Serve a tool that you cannot change",
    hints=[
        "A masking server lets a ToolError through and hides all else. Which two of the three "
        "failures need to become one?",
        "Write one except for ToolException and one for ConnectionError. Only the first may use "
        "str(error).",
        "A bug needs no except at all: the server logs it and masks it.",
    ],
)
@_quiet()
def check_make_stock_server(make_stock_server: Any) -> None:
    failures = {
        "piano": ToolException("No product 'piano'. We stock: mouse."),
        "drum": ToolException("Drums are no longer sold."),
        "laptop": ConnectionError("db-7.internal shop_admin"),
        "tablet": ConnectionResetError("db-7.internal shop_admin"),
        "keyboard": KeyError("row_17"),
        "monitor": PermissionError("row_17"),
        "cable": ValueError("row_17"),
        "speaker": TimeoutError("row_17"),
    }

    @tool
    def stock_tool(product: str) -> str:
        """Count the units of a product that are in stock."""
        if product in failures:
            raise failures[product]
        return f"{product}: {len(product)} units"

    server = make_stock_server(stock_tool)
    _offered(server, "check_stock")
    for product in ("mouse", "webcam"):
        text = _text(server, "check_stock", {"product": product})
        require(
            text == f"{product}: {len(product)} units",
            "For {product} the client got {text!r}. Return what stock_tool returns.",
            product=product,
            text=text,
        )
    got = {product: _error(server, "check_stock", {"product": product}) for product in failures}
    if all(got[product] == str(failure) for product, failure in failures.items()):
        raise NotAttempted("The client still gets the text of every exception, bugs included.")
    masked = _masked_text("check_stock")
    for product, failure in failures.items():
        text = got[product]
        said = tr(
            "stock_tool raised {failure!r}, and the client got {text!r}.",
            failure=failure,
            text=text,
        )
        private = any(secret in text for secret in ("db-7", "shop_admin", "row_17"))
        require(not private, "{said} That gives away the exception's text.", said=said)
        if isinstance(failure, ToolException):
            require(str(failure) in text, "{said} Pass its message on in a ToolError.", said=said)
        elif isinstance(failure, ConnectionError):
            require(
                "try again" in text.lower(),
                '{said} Raise a ToolError that says "try again".',
                said=said,
            )
        else:
            require(
                text == masked and repr(_cause(server, product)) == repr(failure),
                "{said} That is a bug: do not catch it, so that the server logs and masks it.",
                said=said,
            )
    _require_masking(server)
    handling = make_stock_server(stock_tool.model_copy(update={"handle_tool_error": True}))
    try:
        text = _text(handling, "check_stock", {"product": "piano"})
    except ToolError as error:
        text = str(error)
    else:
        raise Wrong(
            "stock_tool handled its own ToolException, and the client got {text!r} as a success. "
            'Invoke it with a whole tool call, and raise if the result\'s status is "error".',
            text=text,
        )
    require(
        str(failures["piano"]) in text,
        'stock_tool handled its own ToolException, so its result had the status "error", and '
        "the client got {text!r}. Pass that result's text on in a ToolError too.",
        text=text,
    )
    _require_list_kept(make_stock_server)


def _require_list_kept(make_stock_server: Any) -> None:
    counts = ["4", "12"]

    @tool
    def stock_tool(product: str) -> list[str]:
        """Count the units of a product in each warehouse."""
        return counts

    text = _text(make_stock_server(stock_tool), "check_stock", {"product": "mouse"})
    require(
        "".join(counts) not in text,
        "stock_tool returned {counts}, and the client got {text!r}. Keep the lines that send a "
        "list as JSON.",
        counts=counts,
        text=text,
    )


def _masked_text(name: str) -> str:
    """What a client gets when a bug in the named tool reaches a masking server."""
    server = FastMCP("faulty", mask_error_details=True)
    server.tool(lambda: 1 / 0, name=name)
    return _error(server, name, {})


def _cause(server: FastMCP, product: str) -> BaseException | None:
    """The exception that the server saw, behind the error that it sends."""
    try:
        _text(server, "check_stock", {"product": product})
    except Exception as error:
        return error.__cause__
    return None
