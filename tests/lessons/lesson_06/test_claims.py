"""What lesson 06 says about its outputs."""

import re

import pandas as pd
import pytest
import yfinance as yf
from langchain_core.tools import BaseTool, ToolException
from pydantic import BaseModel, Field
from yfinance.data import YfData

from tests.lessons.saved import code_cells, output_of, pasted
from utils import yahoo_session
from utils.services import yahoo


def test_apple_becomes_its_symbol():
    steps, answer = output_of("06", "What is Apple's share price?").split("\nAnswer")
    assert "AAPL" in steps and "Apple Inc.: 430.47" in steps
    assert "430.47" in answer
    assert "currently" in answer and "2013" in steps and "2013" not in answer


def test_two_prices_are_fetched_and_reported():
    steps, answer = output_of("06", "share prices of IBM and Microsoft").split("\nAnswer")
    calls = re.findall(r'^Tool call \d +get_stock_price\(symbol="(\w+)"', steps, re.MULTILINE)
    assert calls == ["IBM", "MSFT"]
    assert re.search(r"IBM.*202\.91.*Microsoft.*27\.95", answer) and "2013" not in answer


def test_the_finished_tools_price_is_reported():
    steps, answer = output_of("06", "share price of GOOG").split("\nAnswer")
    assert "806.19 USD, +4.99 (+0.62%)" in steps and "806.19" in answer
    assert "2013" not in answer


def test_both_failures_look_alike_until_exceptions_are_on():
    assert output_of("06", "def count_rows").count(" 0 rows") == 2
    assert len(set(output_of("06", "for status in (429, 503)").split("\n")) - {""}) == 3


def test_a_last_row_with_no_close_gives_way_to_the_day_before(monkeypatch):
    whole_chart = yahoo._chart

    def unfinished_chart(*arguments):
        status, body = whole_chart(*arguments)
        body["chart"]["result"][0]["indicators"]["quote"][0]["close"][-1] = None
        return status, body

    names = {each.__name__: each for each in (BaseTool, ToolException, BaseModel, Field)}
    names |= {"yf": yf, "yahoo_session": yahoo_session}
    for cell in code_cells("06"):
        if re.search(r"def (load_days|company_name|describe)|class StockPriceTool", cell.source):
            exec(cell.source, names)
    monkeypatch.setattr(yahoo, "_chart", unfinished_chart)
    try:
        quote = names["StockPriceTool"]().invoke("AAPL")
    finally:
        YfData.cache_get.cache_clear()
    assert "441.40 USD" in quote and quote.endswith("(sample data, 2013-02-28)")


def test_a_cheap_share_is_not_rounded_to_nothing():
    prices = dict.fromkeys(["Open", "High", "Low", "Close"], (0.004, 0.0035))
    text = pasted("06", "def describe").describe(pd.DataFrame({**prices, "Volume": 9}), "USD")
    assert text.startswith("0.0035 USD, -0.0005 from the previous close; open 0.0035")


@pytest.mark.parametrize("symbol", ["IBM/../AAPL", "AAPL?range=1d", "AAPL#"])
def test_a_symbol_cannot_change_the_address(symbol):
    lesson = pasted("06", "def load_days", yf=yf, ToolException=ToolException)
    with pytest.raises(ToolException, match="Use a ticker symbol"):
        lesson.load_days(yf.Ticker(symbol, session=yahoo_session()), "5d")
