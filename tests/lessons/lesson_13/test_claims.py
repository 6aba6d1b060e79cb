"""What lesson 13's prose says about its recorded answers."""

import csv
import statistics
from itertools import pairwise

from tests.lessons.saved import output_of
from utils import DATA_DIR


def closes(symbol):
    with (DATA_DIR / "prices" / f"{symbol}.csv").open(encoding="utf-8", newline="") as file:
        return [float(row["Close"]) for row in csv.DictReader(file)][-21:]


def volatility(symbol):
    return f"{statistics.stdev(b / a - 1 for a, b in pairwise(closes(symbol))):.1%}"


def test_the_market_figures_match_a_calculation_without_pandas():
    close = closes("AAPL")
    row = output_of("13", "def market_figures").splitlines()[2].split()
    change, average = f"{close[-1] / close[0] - 1:+.1%}", f"{statistics.mean(close[1:]):.2f}"
    assert row[2:] == [change, average, "USD", volatility("AAPL")]


def test_the_descriptions_keep_the_tools_apart():
    price, analysis = output_of("13", "bind_tools(market_tools)").strip().splitlines()
    assert price.endswith("['get_stock_price']") and analysis.endswith("['analyse_market']")


def test_the_supervisor_routes_each_question_to_its_specialist():
    market = output_of("13", '("human", "What is the volatility of AAPL?")')
    assert "ask_market(" in market and "ask_shop(" not in market and "analyse_market" not in market
    assert volatility("AAPL") in market.split("Answer")[-1]
    shop = output_of("13", "supervisor.invoke(shop_request)")
    assert "ask_shop(" in shop and "ask_market(" not in shop
    assert "120,000" in shop.split("Answer")[-1]


def test_a_vaguer_question_still_reaches_the_shop():
    output = output_of("13", "my_question = ")
    assert "ask_shop(" in output and "ask_market(" not in output
    assert "120,000" in output.split("Answer")[-1]


def test_after_a_hand_off_the_specialist_answers():
    output = output_of("13", "switchboard.invoke")
    assert "search_products(" in output and "ask_shop(" not in output
    assert "120,000" in output.split("Answer")[-1]


def test_the_fan_out_reports_on_each_symbol():
    apple, microsoft = output_of("13", "briefing.invoke").strip().splitlines()
    assert volatility("AAPL") in apple and volatility("MSFT") in microsoft


def test_one_agent_is_cheapest_and_as_right():
    rows = output_of("13", "designs =").strip().splitlines()[2:]
    assert [row[len("supervisor") :].split()[0] for row in rows] == ["2", "3", "4"]
    assert all("120,000" in row for row in rows)
