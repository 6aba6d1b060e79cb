"""Lesson 03's tool with settings, as a job would make it."""

import asyncio
from typing import Literal

import pytest
from langchain_core.tools import BaseTool
from pydantic import BaseModel, Field, ValidationError

from tests.lessons.saved import pasted


def test_a_misspelt_setting_is_refused():
    names = {"BaseTool": BaseTool, "BaseModel": BaseModel, "Field": Field, "Literal": Literal}
    lesson = pasted("03", "class WeatherInput", "class WeatherTool", **names)
    assert lesson.WeatherTool(unit="F").unit == "F"
    with pytest.raises(ValidationError, match="units"):
        lesson.WeatherTool(units="F")


def test_whole_numbers_stay_exact():
    names = {"BaseTool": BaseTool, "BaseModel": BaseModel, "Field": Field, "Literal": Literal}
    lesson = pasted("03", "class CalculatorInput", "class CalculatorTool", **names)
    total = lesson.CalculatorTool().invoke({"a": 10**17 + 1, "operation": "add", "b": 2})
    assert total == 10**17 + 3


def test_two_users_tools_keep_their_own_unit_and_history_when_awaited_together():
    names = {"BaseTool": BaseTool, "BaseModel": BaseModel, "Field": Field, "Literal": Literal}
    lesson = pasted("03", "class WeatherInput", "class WeatherTool", **names)
    staff, partner = lesson.WeatherTool(), lesson.WeatherTool(unit="F")

    async def together():
        asked = [(staff, "Seoul"), (partner, "Busan")] * 20
        return await asyncio.gather(*(tool.ainvoke({"city": city}) for tool, city in asked))

    assert [text.split(", ")[1][:5] for text in asyncio.run(together())] == ["15 °C", "68 °F"] * 20
    assert (staff.history, partner.history) == (["Seoul"] * 20, ["Busan"] * 20)


@pytest.mark.parametrize("city", ["Rio de Janeiro", "Xi'an", "McAllen"])
def test_a_known_city_is_found_wherever_its_capitals_are(city):
    names = {"BaseTool": BaseTool, "BaseModel": BaseModel, "Field": Field, "Literal": Literal}
    lesson = pasted("03", "class WeatherInput", "class WeatherTool", **names)
    lesson.READINGS[city] = (30, "clear")
    for asked in (city, f" {city.upper()} "):
        assert lesson.WeatherTool().invoke({"city": asked}).startswith(f"{city}: clear, 30")
