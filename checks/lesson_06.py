"""Checks for 06 · A stock price tool."""

import asyncio
import inspect
import re
from collections.abc import Callable
from numbers import Real
from typing import Any
from unittest.mock import patch

import pandas as pd
from langchain_core.tools import BaseTool, StructuredTool, ToolException

from utils.exercises.registry import NotAttempted, Wrong, exercise
from utils.messages import tr
from utils.services import yahoo
from utils.services.stand_in import sample_rows

from .probes import require, require_tool, run_async, stand_ins_only


def _days(*closes: float) -> pd.DataFrame:
    dates = pd.date_range("2013-02-25", periods=len(closes))
    return pd.DataFrame({"Open": 80.0, "Close": closes}, index=dates)


def _is_near(found: Any, expected: float) -> bool:
    return isinstance(found, Real) and abs(float(found) - expected) < 0.051


@exercise(
    "06.1",
    "The wrong starting line",
    hints=[
        "The previous close is in the Close column, one row before the last.",
        ".iloc[-2] fails on a frame of one row, so look at len(days) first.",
    ],
)
def wrong_starting_line(percent_change: Callable[[pd.DataFrame], Any]) -> None:
    if _is_near(percent_change(_days(100, 120)), 50) and _is_near(percent_change(_days(120)), 50):
        raise NotAttempted("The change is still measured from the last day's open.")
    for closes, expected in [
        ((100, 120), 20),
        ((50, 200, 190), -5),
        ((10, 40, 40), 0),
        ((9, 7, 441.4, 430.47), -2.48),
    ]:
        days = _days(*closes)
        found = percent_change(days)
        require(
            list(days.get("Close", [])) == list(closes),
            "Your function changed the closes in the frame that it was given. Only read them.",
        )
        require(
            found is not None,
            "With closes of {closes} you gave None, not {expected}. Return the change whenever "
            "there are two rows or more.",
            closes=list(closes),
            expected=expected,
        )
        require(
            not (expected and _is_near(found, -expected)),
            "With closes of {closes} you gave {found}, not {expected}. The sign is wrong: a rise "
            "is above 0, and a fall is below.",
            closes=list(closes),
            found=found,
            expected=expected,
        )
        require(
            _is_near(found, expected),
            "With closes of {closes} you gave {found}, not {expected}. Measure from the close "
            "in the row before the last, in per cent.",
            closes=list(closes),
            found=found,
            expected=expected,
        )
    try:
        found = percent_change(_days(120))
    except IndexError:
        raise Wrong("With only one row there is no previous close. Check len(days).") from None
    require(found is None, "With only one row you gave {found}. Return None.", found=found)


@exercise(
    "06.2",
    "The year's range",
    hints=[
        "Start from StockPriceTool: the same fields, with a new name, description and _run.",
        'load_days(yf.Ticker(symbol, session=yahoo_session()), "1y") gives the year.',
        "Format days['Low'].min() and days['High'].max() with :.2f, and make an instance.",
    ],
)
@stand_ins_only()
def years_range(year_range: Any) -> None:
    tool = require_tool(year_range, "symbol")
    require(
        not isinstance(tool, StructuredTool),
        "year_range was made from a function. Write a subclass of BaseTool, as StockPriceTool is.",
    )
    for symbol in ("AAPL", "IBM", "MSFT"):
        result, rows = tool.invoke({"symbol": symbol}), sample_rows(f"prices/{symbol}.csv")
        said = tr("For {symbol} the tool gave {result!r}.", symbol=symbol, result=str(result)[:200])
        require(
            isinstance(result, str) and len(result) < 200,
            "{said} Return a string of under 200 characters.",
            said=said,
        )
        low = f"{min(float(row['Low']) for row in rows):.2f}"
        high = f"{max(float(row['High']) for row in rows):.2f}"
        for which, column, expected in [(tr("lowest"), "Low", low), (tr("highest"), "High", high)]:
            numbers = re.findall(r"\d+\.\d+", result)
            require(
                expected in numbers or expected not in [f"{float(each):.2f}" for each in numbers],
                "{said} The {which} price is right. Write it to two decimal places, with :.2f.",
                said=said,
                which=which,
            )
            require(
                expected in numbers,
                "{said} The {which} price was {expected}, to two decimal places. Use the "
                '{column} column, over the period "1y".',
                said=said,
                which=which,
                expected=expected,
                column=column,
            )
        swapped = (rf"\b(low|min)\D*{high}", rf"\b(high|max)\D*{low}")
        require(
            not all(re.search(pattern, result, re.IGNORECASE) for pattern in swapped),
            "{said} The words are the wrong way round: the low was {low} and the high {high}.",
            said=said,
            low=low,
            high=high,
        )
    # No extreme of the sample prices ends in a zero, so the last day is given two that do.
    with patch.dict(sample_rows("prices/GOOG.csv")[-1], Low="550.5", High="810"):
        result = tool.invoke({"symbol": "GOOG"})
    require(
        {"550.50", "810.00"} <= set(re.findall(r"\d+\.\d+", str(result))),
        "For a year with a low of 550.50 and a high of 810.00 the tool gave {result!r}. Write "
        "both to two decimal places with :.2f, since round drops a final zero.",
        result=str(result)[:200],
    )
    _require_only_one_year(tool)
    try:
        result = tool.invoke({"symbol": "NOSUCH"})
    except ToolException:
        raise Wrong("For NOSUCH a ToolException got out. Set handle_tool_error to True.") from None
    require(
        result and not re.search(r"\bnan\b|\b0\.00\b", str(result)),
        "For NOSUCH the tool gave {result!r}. An empty frame is an error: say so.",
        result=result,
    )


def _require_only_one_year(tool: BaseTool) -> None:
    """The sample prices cover one year, so a longer period shows only with older days added."""
    year = sample_rows("prices/IBM.csv")
    older = [{**year[0], "Date": f"{day:%Y-%m-%d}"} for day in pd.bdate_range("2011-06", "2011-07")]
    older[0] |= {"Low": "11.11", "High": "999.99"}
    longer = dict.fromkeys(("2y", "5y", "10y", "max"), len(older + year))
    with (
        patch.dict(yahoo.RANGES, longer),
        patch.object(
            yahoo,
            "sample_rows",
            lambda name: older + year if "prices/" in name else sample_rows(name),
        ),
    ):
        result = str(tool.invoke({"symbol": "IBM"}))
    require(
        "11.11" not in result and "999.99" not in result,
        'The tool gave {result!r}, with a price from over a year ago. Use the period "1y".',
        result=result[:200],
    )


@exercise(
    "06.3",
    "A watch list",
    hints=[
        "list(dict.fromkeys(symbols)) drops repeats and keeps the order.",
        'await tool.abatch(inputs, {"max_concurrency": 3}) gives the results in order.',
        "dict(zip(...)) pairs each symbol with its result.",
    ],
)
def watch_list(watch: Callable[..., Any]) -> None:
    require(inspect.iscoroutinefunction(watch), "Define watch with async def.")
    asked: list[str] = []
    running = most = 0
    label = "price"

    def blocking(symbol: str) -> str:
        raise Wrong("invoke and batch block the event loop. Await ainvoke or abatch.")

    async def quote(symbol: str) -> str:
        nonlocal running, most
        asked.append(symbol)
        running += 1
        most = max(most, running)
        # Stay long enough for any others to start, however slow this computer is.
        for _ in range(40 if most == 1 and len(asked) == 1 else 4):
            await asyncio.sleep(0.01)
        running -= 1
        return f"{label} of {symbol}"

    tool = StructuredTool.from_function(blocking, quote, description="Get a share price.")
    symbols = ["IBM", "AAPL", "IBM", "MSFT", "GOOG", "SONY", "DELL"]
    given = list(symbols)
    found = run_async(watch(tool, given))
    require(
        given == symbols,
        "Your function changed the caller's list to {given}. Make a new one.",
        given=given,
    )
    expected = {symbol: f"price of {symbol}" for symbol in symbols}
    for symbol, result in found.items() if isinstance(found, dict) else ():
        require(
            symbol not in symbols or result == expected[symbol] or result not in expected.values(),
            "For {symbols} you filed {result!r} under {symbol}. Pair the results with the same "
            "list that you fetched, in the same order.",
            symbols=symbols,
            result=result,
            symbol=symbol,
        )
    require(
        found == expected,
        "For {symbols} you gave {found!r}. Expected {expected}.",
        symbols=symbols,
        found=found,
        expected=expected,
    )
    require(asked.count("IBM") == 1, "IBM is listed twice, and was fetched twice. Drop repeats.")
    require(most > 1, "The quotes were fetched one at a time. An await in a loop waits for each.")
    require(
        most <= 3,
        '{most} quotes were fetched at once. Keep to 3: abatch takes {{"max_concurrency": '
        "3}}, in a dictionary, as its second argument. If you use a Semaphore, all the calls "
        "must share the same one.",
        most=most,
    )
    label = "new price"  # so that a quote kept from the first call shows
    for few in (["SONY"], ["brk-b", "005930.KS"], []):
        found = run_async(watch(tool, list(few)))
        expected = {symbol: f"{label} of {symbol}" for symbol in few}
        require(
            found == expected,
            "Next, for {few}, you gave {found!r}. Expected {expected}.",
            few=few,
            found=found,
            expected=expected,
        )
