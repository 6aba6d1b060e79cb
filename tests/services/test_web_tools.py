"""The four web tools, on good input, bad input and failing services."""

import re
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
import requests
from hypothesis import given, settings
from hypothesis import strategies as st
from yfinance.data import YfData

from utils import service_fault
from utils.services import catalogue, open_meteo, yahoo, yahoo_client
from utils.services.stand_in import Request, sample_rows
from utils.tools import get_exchange_rate, get_stock_price, get_weather, search_web, web_api

CALLS = {
    "frankfurter": (get_exchange_rate, {"base_currency": "USD", "target_currency": "KRW"}),
    "geocoding": (get_weather, {"city": "Seoul"}),
    "forecast": (get_weather, {"city": "Seoul"}),
    "tavily": (search_web, {"query": "shipping to Japan"}),
    "yahoo": (get_stock_price, {"symbol": "AAPL"}),
}


def call(tool, args):
    return tool.invoke({"type": "tool_call", "id": "1", "name": tool.name, "args": args})


def rate(base, target):
    return get_exchange_rate.invoke({"base_currency": base, "target_currency": target})


@pytest.mark.parametrize(
    ("base", "target", "expected"),
    [
        ("usd", " KRW ", "1 USD = 1348.85 KRW (ECB sample data, 2026-11-23)"),
        ("KRW", "krw", "1 KRW = 1 KRW ("),
        ("IDR", "GBP", "1 IDR = 0.0000419772 GBP"),
        ("XXZ", "XXZ", "no rate from XXZ to XXZ"),
        ("dollars", "KRW", "'dollars' is not a currency code"),
        ("USD", "US/", "not a currency code"),
    ],
)
def test_rates(base, target, expected):
    assert expected in rate(base, target)


def test_every_ecb_currency_has_its_cross_rate():
    rows = sample_rows("exchange_rates.csv")
    assert len(rows) == 29
    for row in rows:
        found = float(rate(row["currency"], "KRW").split()[3])
        assert found == pytest.approx(1475.51 / float(row["per_euro"]), rel=1e-5)


@pytest.mark.parametrize(
    ("city", "expected"),
    [
        (" seoul ", "Seoul, South Korea: 8°C, clear sky, wind 9 km/h (made-up sample data, "),
        ("서울", "서울특별시, 대한민국: 8°C"),
        (unicodedata.normalize("NFD", "부산"), "부산광역시, 대한민국: 14°C, rain"),
        ("Seoul, Korea", "2026-11-23 12:00 local time"),
        ("서울특별시", "서울특별시, 대한민국: 8°C"),
        ("서울시, 한국", "서울특별시, 대한민국: 8°C"),
        ("London", "London, England, United Kingdom"),
        ("London, UK", "London, England, United Kingdom"),
        ("London, Canada", "London, Ontario, Canada"),
        ("New York, NY, USA", "New York, United States: 4°C"),
        ("Tokyo,", "Tokyo, Japan: 15°C"),
        ("Paris, Texas", "no 'Paris' in 'Texas'. It has Paris, France."),
        ("London, United States", "no 'London' in 'United States'"),
        ("Nosuchcity", "no city called 'Nosuchcity'"),
        ("Seoul&count=1", "no city called"),
        ("", "Give one city name"),
        ("x" * 101, "up to 100 characters"),
    ],
)
def test_weather(city, expected):
    assert expected in get_weather.invoke(city)


def place(name, admin1, country, population=0):
    where = {"name": name, "admin1": admin1, "country": country, "latitude": 35, "longitude": 129}
    return where | ({"population": population} if population else {})


# Filed as the real service is reported to file them. The populations are made up.
GAZETTEER = [
    place("서울특별시", "서울특별시", "대한민국", 10_000_000),
    place("부산", "경상북도", "대한민국"),
    place("부산광역시", "부산광역시", "대한민국", 3_000_000),
    place("광주시", "경기도", "대한민국", 400_000),
    place("광주광역시", "광주광역시", "대한민국", 1_400_000),
    place("수원시", "경기도", "대한민국", 1_200_000),
    place("파리", "일드프랑스", "프랑스", 2_000_000),
    *[place("Paris", "Île-de-France", "France", 2_000_000)] * 10,  # a whole page of results
    place("Paris", "Tennessee", "United States", 10_000),
    place("Paris", "Texas", "United States", 25_000),
    place("Jackson", "Mississippi", "United States"),
    place("Jackson", "Michigan", "United States"),
    place("Salem", "Indiana", "United States"),
    place("Salem", "West Virginia", "United States"),
    place("Salem", "Virginia", "United States"),
    place("Salem", "Utah", "United States"),
    place("Salem", "Tamil Nadu", "India"),
    place("Perth", "Western Australia", "Australia"),
]


def search_gazetteer(request):
    wanted = request.query["name"]
    found = [each for each in GAZETTEER if open_meteo._matches(wanted.casefold(), each["name"])]
    return 200, {"results": found[: int(request.query.get("count", 10))]} if found else {}


@pytest.mark.parametrize(
    ("city", "expected"),
    [
        ("서울", "서울특별시, 대한민국:"),
        ("부산", "부산광역시, 대한민국:"),
        ("부산시", "부산광역시, 대한민국:"),
        ("수원", "수원시, 경기도, 대한민국:"),
        ("광주", "광주광역시, 대한민국:"),
        ("광주, 경기", "광주시, 경기도, 대한민국:"),
        ("파리", "파리, 일드프랑스, 프랑스:"),
        ("Paris", "Paris, Île-de-France, France:"),
        ("Paris, Texas", "Paris, Texas, United States:"),
        ("Paris, TX, USA", "Paris, Texas, United States:"),
        ("Paris, Ontario", "Open-Meteo has no 'Paris' in 'Ontario'."),
        ("Jackson, MI", "Jackson, Michigan,"),
        ("Jackson, Mich.", "Jackson, Michigan,"),
        ("Jackson, MS, U.S.A.", "Jackson, Mississippi,"),
        ("Salem, UT", "Salem, Utah,"),
        ("Salem, Virginia", "Salem, Virginia,"),
        ("Salem, India", "Salem, Tamil Nadu,"),
        ("Perth, WA", "Perth, Western Australia,"),
        ("Perth, Austria", "Open-Meteo has no 'Perth' in 'Austria'."),
    ],
)
def test_weather_finds_the_place_meant_among_real_names(city, expected, live, replace_answer):
    replace_answer("geocoding", search_gazetteer)
    assert get_weather.invoke(city).startswith(expected)


def test_quote():
    assert get_stock_price.invoke(" aapl ") == (
        "Apple Inc. (AAPL): 430.47 USD, -10.93 (-2.48%) from the previous close; open 438.00, "
        "high 438.18, low 429.98, volume 19730300 (Quandl sample data, 2013-03-01 16:00 EST)"
    )


@pytest.mark.parametrize("symbol", ["Apple", "005930.KS", "삼성전자", "", "A/B", "US0378331005"])
def test_unknown_symbols_are_told_what_a_symbol_is(symbol):
    result = call(get_stock_price, {"symbol": symbol})
    assert result.status == "error" and "such as AAPL" in result.content


def chart(period):
    return yahoo.answer(Request("GET", "/v8/finance/chart/AAPL", {"range": period}, "", b""))


def test_a_first_day_of_trading_has_no_change(replace_answer):
    replace_answer("yahoo", chart("1d"))
    assert "430.47 USD; open" in get_stock_price.invoke("AAPL")


@pytest.mark.parametrize("missing", [None, 0])
def test_a_day_without_a_close_gives_way_to_the_day_before(replace_answer, missing):
    reply = chart("5d")
    reply[1]["chart"]["result"][0]["indicators"]["quote"][0]["close"][-1] = missing
    replace_answer("yahoo", reply)
    result = get_stock_price.invoke("AAPL")
    assert "441.40 USD" in result and result.endswith("2013-02-28)")


@pytest.mark.parametrize("missing", [None, 0])
@pytest.mark.parametrize("columns", [["close"], ["open", "high", "low", "close", "volume"]])
@pytest.mark.parametrize(("row", "words"), [(-2, "USD; open"), (-3, "USD, -10.93 (-2.48%) from")])
def test_a_change_needs_the_close_of_the_day_before(replace_answer, missing, columns, row, words):
    reply = chart("5d")
    for column in columns:
        reply[1]["chart"]["result"][0]["indicators"]["quote"][0][column][row] = missing
    replace_answer("yahoo", reply)
    assert f"430.47 {words}" in get_stock_price.invoke("AAPL")


def test_days_that_all_lack_a_close_are_no_prices(replace_answer):
    reply = chart("5d")
    reply[1]["chart"]["result"][0]["indicators"]["quote"][0]["close"] = [0] * 5
    replace_answer("yahoo", reply)
    assert "has no prices for AAPL" in get_stock_price.invoke("AAPL")


def test_no_figure_is_shown_as_zero_for_being_small_or_missing(replace_answer):
    reply = chart("5d")
    quote = reply[1]["chart"]["result"][0]["indicators"]["quote"][0]
    for column in ("open", "high", "low", "close"):
        quote[column] = [price / 100_000 for price in quote[column]]
    quote["open"][-1] = quote["volume"][-1] = None
    replace_answer("yahoo", reply)
    assert (
        "0.00430 USD, -0.00011 (-2.48%) from the previous close; high 0.00438, low 0.00430 ("
    ) in get_stock_price.invoke("AAPL")


def test_quotes_at_once_are_not_mixed_up():
    symbols = list(yahoo.COMPANIES) * 2
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(get_stock_price.invoke, symbols))
    assert together[:4] == together[4:]
    assert all(f"({symbol})" in text for symbol, text in zip(symbols, together, strict=True))


@pytest.mark.parametrize("query", ["How long does shipping to Japan take?", "일본으로 배송"])
def test_search(query):
    result = search_web.invoke(query)
    assert result.startswith("Shipping to Japan (made-up sample page): ") and "3 days" in result


def test_search_results_are_bounded(replace_answer):
    page = {"title": "t" * 999, "url": "u" * 999, "content": "line\n" * 9999}
    replace_answer("tavily", (200, {"results": [page] * 20}))
    result = search_web.invoke("anything")
    assert len(result) < 2000 and len(result.splitlines()) == 4
    assert "1 to 400" in search_web.invoke("x" * 401)


def test_a_real_key_goes_to_the_real_service_only(replace_answer, monkeypatch, request):
    monkeypatch.setenv("TAVILY_API_KEY", "tvly-mine")
    seen = replace_answer("tavily")
    search_web.invoke("Japan")
    request.getfixturevalue("live")
    search_web.invoke("Japan")
    assert [r.authorization for r in seen] == ["Bearer sample-key", "Bearer tvly-mine"]
    monkeypatch.delenv("TAVILY_API_KEY")
    assert "set TAVILY_API_KEY in .env" in search_web.invoke("Japan")


@pytest.mark.parametrize(("status", "words"), [(401, "TAVILY_API_KEY"), (432, "limit is used up")])
def test_search_tells_key_problems_apart(status, words):
    with service_fault("tavily", status):
        assert words in search_web.invoke("Japan")


@pytest.mark.parametrize("service", CALLS)
@pytest.mark.parametrize(
    ("kind", "words"),
    [
        (429, "too many requests"),
        (503, "Try again later"),
        ("hang", "did not answer in time"),
        ("bad_json", "no usable data"),
        ("empty", "has no |no usable data"),
    ],
)
def test_each_fault_reaches_the_model_and_leaves_no_trace(service, kind, words, monkeypatch):
    YfData.cache_get.cache_clear()  # so that the fault meets the time-zone look-up too
    with monkeypatch.context() as patch, service_fault(service, kind, times=None):
        if kind == "hang":
            patch.setattr(web_api, "TIMEOUT_SECONDS", 0.5)
        failed = call(*CALLS[service])
    assert failed.status == "error" and re.search(words, failed.content)
    assert "127.0.0.1" not in failed.content
    recovered = call(*CALLS[service])
    assert recovered.status == "success"
    assert re.search(r"sample data, \d{4}-\d\d-\d\d", recovered.content)


def test_an_empty_frame_is_an_error():
    with service_fault("yahoo", "empty", times=None):
        assert "has no prices for IBM" in get_stock_price.invoke("IBM")


@pytest.mark.parametrize(("status", "expected"), [(429, [1, 1]), (503, [0.25, 0.5])])
def test_passing_faults_are_retried(status, expected, waits):
    with service_fault("frankfurter", status, times=2):
        assert "1348.85" in rate("USD", "KRW")
    assert waits == expected


def test_no_retry_for_a_bad_request_or_a_long_wait(waits, monkeypatch):
    monkeypatch.setattr(web_api, "LONGEST_WAIT_SECONDS", 0.5)
    for status, words in [(400, "do not retry"), (429, "in a minute")]:
        with service_fault("frankfurter", status):
            assert words in rate("USD", "KRW")
    assert waits == []


@pytest.mark.parametrize("value", [0, -1, None, "NaN", "many"])
def test_a_senseless_rate_is_not_passed_on(value, replace_answer):
    replace_answer("frankfurter", (200, {"date": "2026-11-23", "rate": value}))
    assert "no usable data" in rate("USD", "KRW")


def test_live_results_name_the_real_source(live, monkeypatch):
    monkeypatch.setenv("TAVILY_API_KEY", "tvly-mine")
    assert rate("USD", "KRW").endswith("(Frankfurter, 2026-11-23)")
    assert "(Open-Meteo, 2026-11-23 12:00" in get_weather.invoke("Seoul")
    before = date.today()
    result = search_web.invoke("Japan")
    assert result.endswith((f"(Tavily, {before})", f"(Tavily, {date.today()})"))


@pytest.mark.parametrize("service", ["frankfurter", "geocoding", "forecast", "tavily"])
def test_a_live_failure_never_falls_back_to_samples(service, live, dead_address, monkeypatch):
    monkeypatch.setenv("TAVILY_API_KEY", "tvly-mine")
    monkeypatch.setitem(catalogue.LIVE_URLS, service, dead_address)
    result = call(*CALLS[service])
    assert result.status == "error" and "could not be reached" in result.content


def test_a_lost_connection_is_not_an_unknown_symbol(monkeypatch):
    def offline(*args, **kwargs):
        raise requests.ConnectionError

    monkeypatch.setattr(yahoo_client.SampleSession, "request", offline)
    assert "could not be reached" in get_stock_price.invoke("AAPL")


@pytest.mark.parametrize("service", ["frankfurter", "geocoding", "tavily", "yahoo"])
def test_any_text_gets_a_short_answer(service):
    tool, args = CALLS[service]

    @settings(max_examples=25, derandomize=True, deadline=None, database=None)
    @given(st.text(max_size=500))
    def attempt(text):
        assert 0 < len(call(tool, dict.fromkeys(args, text)).content) < 1200

    attempt()
