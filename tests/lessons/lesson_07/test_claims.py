import pytest
from langchain_core.tools import tool
from pydantic import ValidationError

from tests.lessons.saved import output_of, pasted


def test_the_string_of_prices_is_misread_as_the_prose_says():
    assert output_of("07", 'add_from_text.invoke({"prices": "1,500,000, 35,000"})') == "536"


def test_the_untidy_file_gives_the_same_totals():
    output = output_of("07", 'invoke({"raw_data": sales})')
    assert "'total_revenue': 5450000" in output
    assert "'total_items_sold': 18" in output


def test_the_model_reports_the_revenue_from_the_tool():
    steps, answer = output_of("07", "messages = ask(").split("\nAnswer")
    assert "Tool result  Revenue: 5,450,000 won" in steps and "5,450,000 won" in answer
    assert "Image" in output_of("07", "The same bar chart")


def test_the_model_uses_the_calculator():
    steps, answer = output_of("07", "show(ask(").split("\nAnswer")
    assert "Tool call    calculator(" in steps and f"Tool result  {5450000 * 12}" in steps
    assert "65400000" in answer


def test_a_line_total_that_disagrees_is_a_question():
    question = output_of("07", "read_sales(orders)")
    assert question.startswith("Row 2") and "columns={'total': 'total'}" in question


def test_a_list_of_integers_refuses_a_grouped_number():
    add_prices = pasted("07", "def add_prices", tool=tool).add_prices
    with pytest.raises(ValidationError):
        add_prices.invoke({"prices": ["1,500", 35]})
