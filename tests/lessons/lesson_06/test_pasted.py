"""Lesson 06's stock tools, as a job would meet them."""

import asyncio
from unittest.mock import patch

import pytest
import yfinance as yf
from langchain_core.tools import BaseTool, ToolException
from pydantic import BaseModel, Field
from yfinance.data import YfData

from tests.lessons.saved import pasted
from utils import service_fault, yahoo_session
from utils.services import yahoo
from utils.services.stand_in import sample_rows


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


def test_text_that_yfinance_refuses_costs_a_watch_list_only_its_own_line(lesson):
    watch = pasted("06", "async def watch").watch
    symbols = ["IBM", " ", "MSFT", "US0000000001", "NOSUCH", "AAPL"]
    with patch("yfinance.utils.get_ticker_by_isin", return_value=""):
        for tool in (lesson.StockPriceTool(), lesson.year_range):
            quotes = asyncio.run(watch(tool, symbols))
            assert [s for s in symbols if " USD" in quotes[s]] == ["IBM", "MSFT", "AAPL"]
            assert all(quotes[s] == tool.invoke({"symbol": s}) for s in symbols)


def test_a_reply_of_another_shape_is_a_message(lesson, monkeypatch):
    monkeypatch.setattr(yahoo, "_chart", lambda *_: (200, {"finance": {"result": None}}))
    assert "not working" in lesson.StockPriceTool().invoke({"symbol": "IBM"})


def test_a_missing_price_is_not_reported_as_zero(lesson):
    whole_year = lesson.year_range.invoke({"symbol": "GOOG"})
    with patch.dict(sample_rows("prices/GOOG.csv")[-1], Open="0", High="0", Low="0"):
        assert "close; volume" in lesson.StockPriceTool().invoke({"symbol": "GOOG"})
        assert lesson.year_range.invoke({"symbol": "GOOG"}) == whole_year


def test_a_cheap_shares_range_has_its_digits_and_currency(lesson):
    with patch.dict(sample_rows("prices/GOOG.csv")[-1], Low="0.0035"):
        assert "low 0.0035, high 808.97 USD" in lesson.year_range.invoke({"symbol": "GOOG"})


@pytest.mark.parametrize("missing", ["0", "nan"])
def test_a_missing_close_is_not_a_crash_in_the_price(lesson, missing):
    with patch.dict(sample_rows("prices/IBM.csv")[-1], Close=missing):
        quote = lesson.StockPriceTool().invoke({"symbol": "IBM"})
    assert "200.83 USD, -1.50 from" in quote and quote.endswith("2013-02-28)")


@pytest.mark.parametrize(
    "gap",
    [
        {"Close": "0"},
        {"Close": "nan"},
        dict.fromkeys(["Open", "High", "Low", "Close"], "nan") | {"Volume": "0"},
    ],
)
@pytest.mark.parametrize(("row", "words"), [(-2, "USD; open"), (-3, "USD, +2.08 from")])
def test_a_change_needs_the_close_of_the_day_before(lesson, gap, row, words):
    with patch.dict(sample_rows("prices/IBM.csv")[row], gap):
        assert f"202.91 {words}" in lesson.StockPriceTool().invoke({"symbol": "IBM"})


@pytest.mark.parametrize(("row", "printed"), [(-1, "441.40, -3.17"), (-2, "430.47, +nan")])
def test_the_first_cells_do_not_measure_across_an_empty_day(lesson, capsys, row, printed):
    empty = dict.fromkeys(["Open", "High", "Low", "Close"], "nan")
    with patch.dict(sample_rows("prices/AAPL.csv")[row], empty, Volume="0"):
        pasted("06", "apple = ", "previous_close = ", yf=yf, yahoo_session=yahoo_session)
    assert capsys.readouterr().out.startswith(printed)
