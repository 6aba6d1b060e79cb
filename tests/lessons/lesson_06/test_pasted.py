"""Lesson 06's stock tools, as a job would meet them."""

import pytest
import yfinance as yf
from langchain_core.tools import BaseTool, ToolException
from pydantic import BaseModel, Field
from yfinance.data import YfData

from tests.lessons.saved import pasted
from utils import service_fault, yahoo_session


@pytest.fixture
def lesson():
    cells = ("def load_days", "def company_name", "def describe", "class StockInput", "class Year")
    names = {each.__name__: each for each in (BaseTool, ToolException, BaseModel, Field)}
    yield pasted("06", *cells, yf=yf, yahoo_session=yahoo_session, **names)
    yf.config.debug.hide_exceptions = True
    YfData.cache_get.cache_clear()


def test_a_symbol_first_asked_for_in_an_outage_works_afterwards(lesson):
    YfData.cache_get.cache_clear()
    tool = lesson.StockPriceTool()
    with service_fault("yahoo", 503, times=None):
        assert "Try again later" in tool.invoke({"symbol": "IBM"})
    assert "202.91 USD" in tool.invoke({"symbol": "IBM"})


def test_a_space_round_a_symbol_does_not_hide_its_range(lesson):
    assert "low" in lesson.year_range.invoke({"symbol": "AAPL "})
