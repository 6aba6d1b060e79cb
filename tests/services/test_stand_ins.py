"""The stand-ins, as the services' own clients see them."""

import asyncio
import os

import pytest
import requests
import yfinance as yf
from langchain_tavily import TavilySearch
from yfinance import cache
from yfinance.data import YfData

from utils import service_fault, service_url, yahoo_session
from utils.services import loopback
from utils.settings import CourseError


def get(name, path, /, **params):
    response = requests.get(service_url(name) + path, params=params, timeout=5)
    return response.status_code, response.json()


def test_frankfurter_replies():
    rate = {"date": "2026-11-23", "base": "EUR", "quote": "IDR", "rate": 19932.94}
    assert get("frankfurter", "/v2/rate/eur/idr") == (200, rate)
    assert get("frankfurter", "/v2/rate/USD/XXZ")[1] == {
        "status": 422,
        "message": "invalid currency: XXZ",
    }
    assert get("frankfurter", "/v2/rate/USD/KRW", date="1990-01-01")[0] == 404


def test_geocoding_needs_the_language_and_leaves_out_results_on_a_miss():
    assert "results" not in get("geocoding", "/v1/search", name="서울특별시")[1]
    found = get("geocoding", "/v1/search", name="서울특별시", language="ko")[1]["results"]
    assert [place["country_code"] for place in found] == ["KR"]
    status, body = get("geocoding", "/v1/search", name="Seoul", count=0)
    assert status == 400 and "count" in body["reason"]


def test_geocoding_knows_a_korean_city_only_by_its_official_name():
    assert "results" not in get("geocoding", "/v1/search", name="서울", language="ko")[1]
    (village,) = get("geocoding", "/v1/search", name="부산", language="ko")[1]["results"]
    assert village["population"] < 1000


def test_forecast_is_in_gmt_unless_asked():
    seoul = {"latitude": 37.57, "longitude": 126.98, "current": "temperature_2m"}
    assert get("forecast", "/v1/forecast", **seoul)[1]["current"]["time"].endswith("03:00")
    local = get("forecast", "/v1/forecast", **seoul, timezone="auto")[1]
    assert local["current"]["time"].endswith("12:00")
    for bad in ({"latitude": 91}, {"latitude": "nan"}, {"current": "colour"}):
        status, body = get("forecast", "/v1/forecast", **seoul | bad)
        assert status == 400 and body["error"] and body["reason"]


def test_tavily_gives_the_same_labelled_reply_every_time_and_wants_a_key():
    search = TavilySearch(api_base_url=service_url("tavily"), tavily_api_key="placeholder")
    reply = search.invoke("shipping to Germany")
    assert reply == asyncio.run(search.ainvoke("shipping to Germany"))
    assert reply["results"][0]["title"] == "Shipping to Germany (made-up sample page)"
    assert "No search results" in search.invoke("zebra")
    keyless = requests.post(service_url("tavily") + "/search", json={"query": "x"}, timeout=5)
    assert keyless.status_code == 401


def test_yfinance_reads_history_and_info():
    ticker = yf.Ticker("MSFT", session=yahoo_session())
    assert len(ticker.history(period="1y")) == 251
    assert len(ticker.history(period="ytd")) == 41
    assert list(ticker.history(start="2013-02-27", end="2013-03-01").index.day) == [27, 28]
    assert ticker.info["longName"] == "Microsoft Corporation"


def test_nothing_of_the_sample_survives_a_switch_to_live(monkeypatch):
    session = yahoo_session()
    yf.Ticker("IBM", session=session).history(period="5d")
    assert cache.get_tz_cache().db is None  # the cache on disk was never opened
    monkeypatch.setenv("COURSE_DATA", "live")
    assert yahoo_session() is None
    assert YfData()._session is not session and YfData()._crumb is None
    assert not cache.get_tz_cache().dummy


def test_live_addresses_and_a_staged_fault_stays_on_loopback(monkeypatch):
    monkeypatch.setenv("COURSE_DATA", "live")
    assert service_url("frankfurter") == "https://api.frankfurter.dev"
    with service_fault("frankfurter", 503):
        assert service_url("frankfurter").startswith("http://127.0.0.1:")
        assert service_url("tavily") == "https://api.tavily.com"
    assert service_url("frankfurter") == "https://api.frankfurter.dev"


def test_a_fault_lasts_for_its_count_and_no_longer_than_its_block():
    def status():
        return get("frankfurter", "/v2/rate/USD/KRW")[0]

    with service_fault("frankfurter", 429, times=2), service_fault("frankfurter", "503"):
        assert [status() for _ in range(4)] == [429, 429, 503, 200]
    with service_fault("frankfurter", 500, times=None):
        assert [status() for _ in range(4)] == [500] * 4
    assert status() == 200


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(("rates", 429), "frankfurter"), (("tavily", "slow"), "hang"), (("tavily", 429, -1), "None")],
)
def test_a_mistaken_fault_lists_the_choices(arguments, words):
    with pytest.raises(CourseError, match=words), service_fault(*arguments):
        pass


@pytest.fixture
def no_proxy_settings(monkeypatch):
    clean = {key: value for key, value in os.environ.items() if not key.lower().endswith("_proxy")}
    monkeypatch.setattr(os, "environ", clean)
    return clean


def test_stand_ins_are_reached_past_a_proxy(no_proxy_settings, dead_address):
    no_proxy_settings.update(http_proxy=dead_address, all_proxy=dead_address, NO_PROXY="shop.test")
    assert len(yf.Ticker("GOOG", session=yahoo_session()).history(period="5d")) == 5
    search = TavilySearch(api_base_url=service_url("tavily"), tavily_api_key="placeholder")
    assert search.invoke("Japan")["results"]
    assert get("frankfurter", "/v2/rate/USD/KRW")[0] == 200
    assert no_proxy_settings["no_proxy"] == "shop.test,127.0.0.1"


def test_a_system_proxy_is_kept_for_other_hosts(no_proxy_settings, dead_address, monkeypatch):
    monkeypatch.setattr(loopback, "getproxies", lambda: {"https": dead_address})
    monkeypatch.setattr(loopback, "proxy_bypass", lambda host: False)
    service_url("tavily")
    assert no_proxy_settings["https_proxy"] == dead_address
