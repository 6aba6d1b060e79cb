"""What lesson 06 says about its outputs."""

from tests.lessons.saved import output_of


def test_apple_becomes_its_symbol():
    steps, answer = output_of("06", "What is Apple's share price?").split("\nAnswer")
    assert "AAPL" in steps and "Apple Inc.: 430.47" in steps
    assert "430.47" in answer


def test_two_prices_are_fetched_and_reported():
    steps, answer = output_of("06", "share prices of IBM and Microsoft").split("\nAnswer")
    assert steps.count("get_stock_price(") == 2
    assert "202.91" in answer and "27.95" in answer


def test_both_failures_look_alike_until_exceptions_are_on():
    assert output_of("06", "def count_rows").count(" 0 rows") == 2
    assert len(set(output_of("06", "for status in (429, 503)").split("\n")) - {""}) == 3
