"""Lesson 16's server, as another client would meet it."""

import asyncio

import pytest
from fastmcp import Client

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
