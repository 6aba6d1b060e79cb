"""What lesson 05 says about its outputs."""

import re
import time

import httpx2
import pytest
import requests
from langchain_core.tools import ToolException, tool
from pydantic import SecretStr

from tests.lessons.saved import output_of, pasted, prose_of
from utils import service_fault, service_url


def answer_in(output):
    return re.search(r"^Answer +(.*)^Model", output, re.MULTILINE | re.DOTALL)[1]


def test_100_dollars_are_converted_by_the_tool():
    output = output_of("05", "run = ask(")
    assert "100.00 USD = 134,885.00 KRW (sample data" in output
    assert re.search("134,?885", answer_in(output))
    assert not re.search("sample|2026", answer_in(output))


def test_an_outage_is_passed_on_and_no_rate_is_invented():
    output = output_of("05", 'service_fault("frankfurter", 503')
    assert "Got 503" in output and "not working now" in output
    assert "not working" in answer_in(output) and not re.search(r"\d", answer_in(output))


def test_the_cache_asks_once():
    assert output_of("05", "naive_cached(get_json").count("Asked the service.") == 1


def test_an_unknown_city_has_no_results_and_short_korean_names_are_found():
    assert "results" not in output_of("05", '{"name": "Nosuchcity"')
    seoul, busan, _, _, unknown = output_of("05", "for city in [").splitlines()
    assert seoul.startswith("서울특별시, 대한민국: 8.0°C") and busan.startswith("부산광역시")
    assert output_of("05", "for name in [").splitlines()[:2] == ["서울 []", "부산 [200]"]
    assert "no city called 'Nosuchcity'" in unknown


def test_the_weather_in_the_answer_is_the_tools():
    output = output_of("05", "What is the weather in Tokyo?")
    for fact in ("15°C", "partly cloudy", "11 km/h"):
        assert fact in output.split("\nAnswer")[0] and fact in answer_in(output)


@pytest.fixture
def lesson():
    functions = "rate_url get_with_retries get_json cached choose_pause search_places find_place"
    given = {"time": time, "requests": requests, "ToolException": ToolException}
    marks = (f"def {name}(" for name in functions.split())
    return pasted("05", *marks, service_url=service_url, **given)


def test_the_first_cache_leaks_an_invoice_and_the_second_does_not():
    assert "joon sees: Mina owes" in output_of("05", "naive_cached(pretend_service")
    mina, joon = output_of("05", "cached(user, pretend_service").splitlines()
    assert mina.startswith("mina sees: Mina") and joon.startswith("joon sees: Joon")


def test_the_lesson_says_what_belongs_in_a_cache_key():
    assert re.search("cache key.*who is asking", prose_of("05"))


def test_the_cache_keeps_pages_and_languages_apart_and_asks_once_for_each(lesson):
    asked = []

    def echo(url, params, headers):
        asked.append(url)
        return [params["page"], headers["Accept-Language"]]

    def orders(page, language, **options):
        headers = {"Accept-Language": language}
        return lesson.cached("mina", echo, "/orders", {"page": page}, headers, **options)

    for page, language in [(1, "en"), (1, "ko"), (2, "en")] * 2:
        reply = orders(page, language)
        assert reply == [page, language]
        reply.clear()
    assert len(asked) == 3
    orders(1, "en", max_age=0)
    assert len(asked) == 4
    for page in range(2500):
        orders(page, "en")
    assert len(lesson.cache) <= 1000


def test_the_cache_keeps_users_apart_when_the_token_is_on_a_session(lesson):
    def whose(url, params, headers):
        return session.headers["Authorization"]

    with requests.Session() as session:
        for user in ("mina", "joon"):
            session.headers["Authorization"] = user
            assert lesson.cached(user, whose, "/my/invoice") == user


def test_the_cache_keeps_users_apart_when_their_tokens_print_alike(lesson):
    def whose(url, params, headers):
        return headers["Authorization"].get_secret_value()

    for user in ("mina", "joon"):
        headers = {"Authorization": SecretStr(user)}
        assert lesson.cached(user, whose, "/my/invoice", headers=headers) == user


def test_the_cache_keeps_one_users_two_accounts_apart(lesson):
    def whose(url, params, headers):
        return headers["Authorization"]

    for account in ("shop", "school"):
        headers = httpx2.Headers({"Authorization": account})  # its repr hides the token
        assert lesson.cached("mina", whose, "/my/invoice", headers=headers) == account


def test_the_cache_must_be_told_who_is_asking(lesson):
    with pytest.raises(TypeError, match="required.*'user'"):
        lesson.cached(fetch=lesson.get_json, url=lesson.rate_url("USD", "KRW"))


def test_the_cache_stores_no_failure(lesson):
    url = lesson.rate_url("USD", "KRW")
    with service_fault("frankfurter", 403), pytest.raises(ToolException):
        lesson.cached("everyone", lesson.get_json, url)
    assert lesson.cached("everyone", lesson.get_json, url)["rate"] == 1348.85


def test_a_users_token_reaches_the_service(lesson, monkeypatch):
    sent, get = [], requests.get
    monkeypatch.setattr(requests, "get", lambda url, **rest: sent.append(rest) or get(url, **rest))
    lesson.cached("a", lesson.get_json, lesson.rate_url("USD", "KRW"), headers={"X-Token": "a"})
    assert [each["headers"] for each in sent] == [{"X-Token": "a"}]


def test_a_date_in_retry_after_is_too_long_a_wait(lesson):
    assert lesson.choose_pause(503, {"Retry-After": "Fri, 01 Jan 2027 00:00:00 GMT"}, 1) is None


@pytest.mark.parametrize(
    ("city", "name"), [("제주", "제주시"), (" 대구 ", "대구광역시"), ("도쿄", "도쿄")]
)
def test_other_short_names_find_their_city(lesson, city, name):
    assert lesson.find_place(city)["name"] == name


@pytest.mark.parametrize(
    ("city", "found"),
    [
        ("London", "London, England, United Kingdom"),
        ("London, canada", "London, Ontario, Canada"),
        ("London, Ontario, CA", "London, Ontario, Canada"),
        ("Seoul, South Korea", "Seoul, South Korea"),
    ],
)
def test_a_region_chooses_among_places_of_one_name(lesson, city, found):
    assert lesson.full_name(lesson.find_place(city)) == found


def test_another_regions_city_is_offered_and_not_passed_off(lesson):
    with pytest.raises(ToolException, match="There is: London, England.*; London, Ontario"):
        lesson.find_place("London, France")


def test_a_small_sum_is_not_rounded_to_nothing():
    names = {"tool": tool, "source": lambda *names: "sample"}
    names |= {"rate_url": max, "get_json": lambda *_, **__: {"rate": 0.00074137, "date": "today"}}
    convert = pasted("05", "def convert_currency(", ToolException=ToolException, **names)
    result = convert.convert_currency.invoke({"amount": 1, "from_code": "KRW", "to_code": "USD"})
    assert "= 0.0007414 USD" in result


@pytest.mark.parametrize(
    ("status", "advice"),
    [
        *[(status, "Do not retry") for status in (402, 405, 409, 410)],
        *[(status, "Try again later") for status in (408, 429, 500)],
        (400, "Bad arguments"),
    ],
)
def test_the_advice_suits_the_status(lesson, status, advice):
    response = requests.Response()
    response.status_code = status
    lesson.get_with_retries = lambda *_: response
    with pytest.raises(ToolException, match=advice):
        lesson.get_json("/appointments")
