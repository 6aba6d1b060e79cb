"""What lesson 05 says about its outputs."""

import re

from tests.lessons.saved import output_of


def answer_in(output):
    return re.search(r"^Answer +(.*)^Model", output, re.MULTILINE | re.DOTALL)[1]


def test_100_dollars_are_converted_by_the_tool():
    output = output_of("05", "How much is 100 dollars in won?")
    assert "100.00 USD = 134,885.00 KRW (sample data" in output
    assert re.search("134,?885", answer_in(output))
    assert not re.search("sample|2026", answer_in(output))


def test_an_outage_is_passed_on_and_no_temperature_is_invented():
    output = output_of("05", 'service_fault("geocoding", 503')
    assert "Got 503" in output and "not working now" in output
    assert "not working" in answer_in(output) and not re.search(r"\d", answer_in(output))


def test_the_cache_asks_once():
    assert output_of("05", "cache.clear()").count("Asked the service.") == 1


def test_an_unknown_city_has_no_results_and_seoul_is_found_in_both_languages():
    assert "results" not in output_of("05", '{"name": "Nosuchcity"')
    korean, english, _, unknown = output_of("05", "for city in [").splitlines()
    assert korean.startswith("서울특별시, 대한민국: 8.0°C") and "South Korea: 8.0°C" in english
    assert "no city called 'Nosuchcity'" in unknown


def test_the_weather_in_the_answer_is_the_tools():
    output = output_of("05", "What is the weather in Tokyo?")
    for fact in ("15°C", "partly cloudy", "11 km/h"):
        assert fact in output.split("\nAnswer")[0] and fact in answer_in(output)
