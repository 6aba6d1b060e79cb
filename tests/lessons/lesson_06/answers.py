PRELUDE = """
import asyncio
import yfinance as yf
from langchain_core.tools import BaseTool, ToolException
from yfinance.exceptions import YFException
from utils import yahoo_session

def load_days(ticker, period):
    try:
        days = ticker.history(period=period)
    except YFException:
        days = []
    if not len(days):
        raise ToolException("No prices.")
    return days
"""

RANGE = """
class Range(BaseTool):
    name: str = "range"
    description: str = "The year's range."
    handle_tool_error: bool = {handled}

    def _run(self, symbol: str):
        days = load_days(yf.Ticker(symbol, session=yahoo_session()), "1y")
        return "From %.2f to %.2f" % (min(days.{low}), max(days.High))
year_range = Range()
"""

ROUNDED = RANGE.format(handled=True, low="Low").replace(
    '%.2f to %.2f" % (min(days.Low), max(days.High))',
    '%s to %s" % (round(min(days.Low), 2), round(max(days.High), 2))',
)

ANSWERS = {
    "06.1": {
        "right": """
def percent_change(days):
    return round(100 * days.Close.pct_change().iloc[-1], 2) if len(days) > 1 else None
""",
        "wrong": [
            (
                "def percent_change(d): return (d.Close.iloc[-1] / d.Close.iloc[0] - 1) * 100",
                "row before the last",
            ),
            (
                "def percent_change(d): return (d.Close.iloc[-1] / d.Close.iloc[-2] - 1) * 100",
                "only one row",
            ),
            ("def percent_change(d): return round(d.Close.pct_change().iloc[-1] * 100)", "-2.48"),
            (
                """
def percent_change(days):
    if len(days) <= 2:
        return None
    return days["Close"].pct_change().iloc[-1] * 100
""",
                "two rows or more",
            ),
            (
                "def percent_change(d): return abs(d.Close.pct_change().iloc[-1] * 100)",
                "sign is wrong",
            ),
        ],
    },
    "06.2": {
        "right": [
            RANGE.format(handled=True, low="Low"),
            RANGE.format(handled=True, low="Low").replace('"1y")', '"2y").tail(252)'),
        ],
        "wrong": [
            (RANGE.format(handled=True, low="Close"), "Use the Low column"),
            (RANGE.format(handled=False, low="Low"), "handle_tool_error"),
            (
                RANGE.format(handled=True, low="Low").replace("From %.2f to", "High %.2f, low"),
                "wrong way",
            ),
            (RANGE.format(handled=True, low="Low").replace(".2f", ".4f"), "price is right"),
            (ROUNDED, "drops a final zero"),
            (RANGE.format(handled=True, low="Low").replace('"1y"', '"2y"'), "over a year ago"),
            (RANGE.format(handled=True, low="Low").replace('"1y"', '"max"'), "over a year ago"),
        ],
    },
    "06.3": {
        "right": """
async def watch(tool, symbols):
    slots = asyncio.Semaphore(3)
    async def one(symbol):
        async with slots:
            return symbol, await tool.ainvoke({"symbol": symbol})
    return dict(await asyncio.gather(*map(one, set(symbols))))
""",
        "wrong": [
            (
                """
async def watch(tool, symbols):
    return {s: await tool.ainvoke({"symbol": s}) for s in set(symbols)}
""",
                "one at a time",
            ),
            (
                """
async def watch(tool, symbols):
    symbols = sorted(set(symbols))
    return dict(zip(symbols, await tool.abatch([{"symbol": s} for s in symbols])))
""",
                "Keep to 3",
            ),
            (
                "async def watch(tool, symbols): return {s: tool.invoke(s) for s in symbols}",
                "block the event loop",
            ),
            (
                """
import asyncio
async def watch(tool, symbols):
    unique = list({s.upper() for s in symbols})
    results = await tool.abatch([{"symbol": s} for s in unique], {"max_concurrency": 3})
    return dict(zip(unique, results))
""",
                "brk-b",
            ),
            (
                """
async def watch(tool, symbols):
    async def one(symbol):
        async with asyncio.Semaphore(3):
            return symbol, await tool.ainvoke({"symbol": symbol})
    return dict(await asyncio.gather(*map(one, set(symbols))))
""",
                "share the same one",
            ),
            (
                """
async def watch(tool, symbols, quotes={}):
    new = list(set(symbols) - set(quotes))
    quotes.update(zip(new, await tool.abatch([{"symbol": s} for s in new], {"max_concurrency": 3})))
    return {s: quotes[s] for s in symbols}
""",
                "new price of SONY",
            ),
            (
                """
async def watch(tool, symbols):
    inputs = [{"symbol": s} for s in dict.fromkeys(symbols)]
    return dict(zip(symbols, await tool.abatch(inputs, {"max_concurrency": 3})))
""",
                "same list that you fetched",
            ),
        ],
    },
}

EQUIVALENT = {
    "06.2": {
        "| name: str": "Any name will do.",
        "| description: str": "The exercise does not ask for a description.",
        "without args_schema": "StockInput is offered, not required.",
        **dict.fromkeys(
            ["days['Low'] > 0 ->", "0 -> 1 | low, high", "0 -> -1 | low, high"],
            "The exercise does not ask for a Low of 0 to be skipped. test_pasted.py tries it.",
        ),
        **dict.fromkeys(
            ["low >= 1 ->", "1 -> 2 | span", "1 -> 0 | span", ":.5g}' -> ''", ":.5g} | span"],
            "The exercise does not ask for a cheap share's digits. test_pasted.py tries them.",
        ),
        "without {ticker.history_metadata": "The exercise does not ask for the currency.",
        "| source = ": "The exercise does not ask for the source.",
        "| credit = ": "The exercise does not ask for the source or the date.",
        "without {ticker.ticker}": "The exercise does not ask for the symbol.",
        "without {credit}": "The exercise does not ask for the source or the date.",
    },
    "06.3": {
        "-> dict.fromkeys(symbols)": "A dict gives its keys in order.",
        "3 -> 2": "Two at once is at the same time, and never more than three.",
        "without strict=True": "The lengths are always equal.",
        "True -> False": "Likewise.",
    },
}
