"""Lesson 16's server, as another client would meet it."""

import asyncio
import json
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest
from fastmcp import Client, FastMCP
from fastmcp.exceptions import ToolError
from langchain.agents import create_agent
from langchain_core.tools import ToolException, tool

from checks.agent_probes import GarblingModel
from tests.lessons.saved import pasted


@pytest.mark.parametrize(
    ("name", "arguments", "words"),
    [
        ("find_price", {"product": "piano"}, "The shop sells"),
        ("add_stock", {"product": "mouse", "units": -500}, "at least one"),
    ],
)
def test_a_refusal_arrives_as_an_error(name, arguments, words):
    lesson, program = pasted("16", "CATALOGUE = ", "WAREHOUSE = "), {}
    exec(lesson.CATALOGUE + lesson.WAREHOUSE, program)

    async def call():
        async with Client(program["server"]) as client:
            return await client.call_tool(name, arguments, raise_on_error=False)

    result = asyncio.run(call())
    assert result.is_error and words in result.content[0].text


def stock_of(server, product):
    async def call():
        async with Client(server) as client:
            return await client.call_tool("check_stock", {"product": product}, raise_on_error=False)

    result = asyncio.run(call())
    return result.is_error, result.content[0].text


@pytest.mark.parametrize("product", ["headphones", "SSD", "ssds"])
def test_any_name_in_stock_is_found(product):
    lesson, program = pasted("16", "CATALOGUE = ", "WAREHOUSE = "), {}
    exec(lesson.CATALOGUE + lesson.WAREHOUSE, program)
    program["STOCK"] |= {"headphones": 7, "SSD": 7}
    assert stock_of(program["server"], product) == (False, f"{product}: 7 units in stock")


def test_a_tool_that_handles_its_errors_or_returns_a_number():
    @tool
    def count(product: str) -> int:
        """Count a product."""
        if product != "mouse":
            raise ToolException("No such product.")
        return 4

    count.handle_tool_error = True
    lesson = pasted("16", "def make_stock_server", FastMCP=FastMCP, ToolError=ToolError)
    server = lesson.make_stock_server(count)
    assert stock_of(server, "mouse") == (False, "4")
    assert stock_of(server, "piano") == (True, "No such product.")


def test_a_servers_question_is_not_an_empty_answer():
    agent = SimpleNamespace(ainvoke=AsyncMock(return_value={"__interrupt__": ["Sure?"]}))
    names = {"create_agent": lambda *_: agent, "MCPAdapter": lambda _: AsyncMock()}
    lesson = pasted("16", "async def ask_server", **names)
    with pytest.raises(RuntimeError, match="asked a question"):
        asyncio.run(lesson.ask_server(None, None, "Order one."))


def test_the_items_of_a_list_stay_apart():
    count = tool("count", description="Count.")(lambda product: ["4", "12"])
    names = {"FastMCP": FastMCP, "ToolError": ToolError, "json": json}
    server = pasted("16", "def make_stock_server", **names).make_stock_server(count)
    assert stock_of(server, "mouse") == (False, '["4", "12"]')


@pytest.mark.parametrize(("prices", "text"), [(["4", "12"], "['4', '12']"), ([], "[]")])
def test_the_thin_function_passes_on_a_list_as_a_list(prices, text):
    exec(pasted("16", "CATALOGUE = ").CATALOGUE, program := {})
    program["search_products"] = tool("fares", description="List fares.")(lambda query: prices)

    async def call():
        async with Client(program["server"]) as client:
            return await client.call_tool("find_price", {"product": "ferry"})

    assert asyncio.run(call()).content[0].text == text


def test_a_garbled_call_is_not_answered_with_the_models_promise():
    adapter = SimpleNamespace(list_tools=AsyncMock(return_value=[]))
    names = {"create_agent": create_agent, "MCPAdapter": lambda _: adapter}
    lesson = pasted("16", "async def ask_server", **names)
    with pytest.raises(RuntimeError, match="never ran"):
        asyncio.run(lesson.ask_server(None, GarblingModel(turns=["I have booked it."]), "Book."))
