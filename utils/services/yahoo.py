"""The Yahoo Finance replies that yfinance reads for `history` and `info`, on sample prices.

Yahoo publishes no reference for these, so the shapes follow yfinance's own parser.
"""

from datetime import date, datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from utils.services.stand_in import Reply, Request, StandIn, sample_rows

COMPANIES = {
    "AAPL": "Apple Inc.",
    "GOOG": "Google Inc.",
    "IBM": "International Business Machines Corporation",
    "MSFT": "Microsoft Corporation",
}
ZONE = "America/New_York"
OPENS, CLOSES = time(9, 30), time(16)
# Trading days in each range, counted back from the sample's last day.
RANGES = {"1d": 1, "5d": 5, "1mo": 21, "3mo": 63, "6mo": 126, "1y": 252}
RANGES |= dict.fromkeys(("2y", "5y", "10y", "ytd", "max"), RANGES["1y"])


def answer(request: Request) -> Reply:
    endpoint, _, symbol = request.path.rpartition("/")
    if endpoint == "/v8/finance/chart":
        return _chart(symbol, request.query)
    if endpoint == "/v10/finance/quoteSummary":
        if symbol not in COMPANIES:
            return _refusal("quoteSummary", 404, f"Quote not found for symbol: {symbol}")
        return _found("quoteSummary", [{"quoteType": _company(symbol)}])
    if request.path == "/v7/finance/quote":
        symbols = request.query.get("symbols", "").split(",")
        return _found("quoteResponse", [_company(s) for s in symbols if s in COMPANIES])
    if endpoint.endswith("/finance/timeseries"):
        return _found("timeseries", [])
    return _refusal("finance", 404, "The sample data has only daily prices and company names.")


def _chart(symbol: str, query: dict[str, str]) -> Reply:
    if symbol not in COMPANIES:
        return _refusal("chart", 404, "No data found, symbol may be delisted")
    if query.get("interval", "1d") != "1d":
        return _refusal("chart", 422, "The sample data has only the interval 1d")
    rows = sample_rows(f"prices/{symbol}.csv")
    meta = {
        **_company(symbol),
        "instrumentType": "EQUITY",
        "regularMarketTime": _timestamp(rows[-1], CLOSES),
        "priceHint": 2,
        "dataGranularity": "1d",
        "validRanges": list(RANGES),
    }
    try:
        rows = _within(rows, query)
    except (KeyError, ValueError):
        return _refusal("chart", 422, f"The sample data has the ranges {', '.join(RANGES)}")
    if not rows:
        return _no_prices(meta)
    quote: dict[str, list[float]] = {
        column.lower(): [float(row[column]) for row in rows]
        for column in ("Open", "High", "Low", "Close")
    }
    quote["volume"] = [int(row["Volume"]) for row in rows]
    times = [_timestamp(row, OPENS) for row in rows]
    return _found("chart", [{"meta": meta, "timestamp": times, "indicators": {"quote": [quote]}}])


def _within(rows: list[dict[str, str]], query: dict[str, str]) -> list[dict[str, str]]:
    if "period1" in query:
        start, end = int(query["period1"]), int(query["period2"])
        return [row for row in rows if start <= _timestamp(row, OPENS) < end]
    if query.get("range") == "ytd":
        return [row for row in rows if row["Date"][:4] == rows[-1]["Date"][:4]]
    return rows[-RANGES[query.get("range", "1mo")] :]


def _company(symbol: str) -> dict[str, Any]:
    return {
        "symbol": symbol,
        "longName": COMPANIES[symbol],
        "shortName": COMPANIES[symbol],
        "currency": "USD",
        "exchangeTimezoneName": ZONE,
        "regularMarketPrice": float(sample_rows(f"prices/{symbol}.csv")[-1]["Close"]),
    }


def _timestamp(row: dict[str, str], at: time) -> int:
    return int(datetime.combine(date.fromisoformat(row["Date"]), at, ZoneInfo(ZONE)).timestamp())


def _found(key: str, results: list[dict[str, Any]]) -> Reply:
    return 200, {key: {"result": results, "error": None}}


def _no_prices(meta: dict[str, Any]) -> Reply:
    return _found("chart", [{"meta": meta, "indicators": {"quote": [{}]}}])


def _refusal(key: str, status: int, description: str) -> Reply:
    code = "Not Found" if status == 404 else "Unprocessable Entity"
    return status, {key: {"result": None, "error": {"code": code, "description": description}}}


def error(status: int, message: str) -> Reply:
    """Rate limits and outages come from Yahoo's front door, as plain text."""
    return status, message


STAND_IN = StandIn(answer, error, empty=_no_prices({"exchangeTimezoneName": ZONE}))
