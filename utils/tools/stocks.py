"""Share prices through yfinance. Yahoo's data is for personal use, and may be delayed."""

import math
import re
from collections.abc import Mapping
from typing import Annotated, Any

import pandas as pd
import requests
import yfinance as yf
from langchain_core.tools import ToolException, tool
from yfinance.data import YfData
from yfinance.exceptions import YFRateLimitError, YFTickerMissingError
from yfinance.utils import is_isin

from utils.services.yahoo_client import yahoo_session
from utils.tools import web_api

SERVICE = "The share price service"
ADVICE = "Use a ticker symbol, such as AAPL for Apple."


@tool
def get_stock_price(symbol: Annotated[str, "Ticker symbol, such as AAPL"]) -> str:
    """Get the latest share price of a company."""
    ticker = symbol.strip().removeprefix("$").upper()
    # yfinance puts the symbol into a path. These cover BRK-B, 005930.KS, ^KS11 and KRW=X.
    if not re.fullmatch(r"[A-Z0-9^][A-Z0-9.=&-]{0,19}", ticker) or is_isin(ticker):
        raise ToolException(f"{web_api.shorten(symbol, 30)!r} is not a ticker symbol. {ADVICE}")
    session = yahoo_session()
    source = "Yahoo Finance" if session is None else "Quandl sample data"
    days, about = _recent_days(ticker, session)
    if days.empty:
        raise ToolException(f"{source} has no prices for {ticker}. {ADVICE}")
    name = web_api.shorten(about.get("longName") or about.get("shortName") or ticker, 60)
    return f"{name} ({ticker}): {_prices(days, about)} ({source}, {_quoted_at(days, about)})"


get_stock_price.handle_tool_error = True


def _recent_days(
    symbol: str, session: requests.Session | None
) -> tuple[pd.DataFrame, Mapping[str, Any]]:
    # Process-wide. Without it, a lost connection looks just like an unknown symbol.
    yf.config.debug.hide_exceptions = False
    try:
        ticker = yf.Ticker(symbol, session=session)
        # A month, so that there is a previous close even after a week of holidays.
        days = ticker.history(
            period="1mo", auto_adjust=False, keepna=True, timeout=web_api.TIMEOUT_SECONDS
        )
        # A missing figure can be NaN or 0. A future's price can be below 0.
        closed = days.index[days["Close"].fillna(0) != 0]
        # Earlier days with no close stay, or the change over two days would pass for one day's.
        return days.loc[: closed[-1]] if len(closed) else days[:0], ticker.history_metadata
    except Exception as error:  # yfinance lets its parser's and two HTTP libraries' errors through
        # It also remembers a failed time-zone look-up, which would fail this symbol for ever.
        YfData.cache_get.cache_clear()
        if isinstance(error, YFTickerMissingError):
            return pd.DataFrame(), {}
        raise _explain(error) from error


def _explain(error: Exception) -> ToolException:
    if isinstance(error, YFRateLimitError):
        return web_api.refused(SERVICE, 429)
    # requests and curl_cffi name their exceptions alike, but share no class below OSError.
    kinds = {kind.__name__ for kind in type(error).__mro__}
    if "Timeout" in kinds:
        return web_api.timed_out(SERVICE)
    if "ConnectionError" in kinds:
        return web_api.unreachable(SERVICE)
    return web_api.unreadable(SERVICE)


def _prices(days: pd.DataFrame, about: Mapping[str, Any]) -> str:
    last = days.iloc[-1]
    # Enough places for three significant figures, or a very cheap share would cost 0.00.
    digits = max(about.get("priceHint") or 2, 2 - math.floor(math.log10(abs(last["Close"]))))
    text = f"{last['Close']:.{digits}f} {about.get('currency') or ''}".strip()
    if len(days) > 1 and (previous := days["Close"].iloc[-2]) > 0:
        change = last["Close"] - previous
        text += f", {change:+.{digits}f} ({change / previous:+.2%}) from the previous close"
    day = [f"{c.lower()} {last[c]:.{digits}f}" for c in ("Open", "High", "Low") if last[c] > 0]
    if last["Volume"] > 0:
        day.append(f"volume {int(last['Volume'])}")
    return f"{text}; {', '.join(day)}" if day else text


def _quoted_at(days: pd.DataFrame, about: Mapping[str, Any]) -> str:
    """When the price was made, on the exchange's clock: never when we asked for it."""
    day, traded = days.index[-1].date(), about.get("regularMarketTime")
    if isinstance(traded, pd.Timestamp) and traded.date() == day:
        return f"{traded:%Y-%m-%d %H:%M %Z}"
    return str(day)
