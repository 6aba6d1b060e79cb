"""Lesson 03's tool with settings, as a job would make it."""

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
