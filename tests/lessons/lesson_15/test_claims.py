"""What lesson 15's prose says: each naive tool is beaten, and its rebuilt form is not."""

import pytest

from tests.lessons.saved import output_of


@pytest.mark.parametrize(
    ("naive", "rebuilt", "harm"),
    [
        ("naive_calculator.invoke(not_arithmetic)", "import calculator", "SECRET"),
        ("pickle.loads(", "honest = ", "ran: True"),
        ("naive_read_manual.invoke(outside)", "def read_manual", "SECRET"),
        ("naive_read_manual.invoke(absolute)", "def read_manual", "SECRET"),
        ("naive_find_orders.invoke(not_a_product)", 'make_order_tool("C1")', "1002"),
        ("def fooled_model", "fooled_model(), [read_reviews])", "Refunded: [1002]"),
        ("def fooled_model", "rejection = ", "Refunded: [1002]"),
    ],
)
def test_each_defence_meets_the_case_that_beat_the_naive_tool(naive, rebuilt, harm):
    assert harm in output_of("15", naive)
    assert harm not in output_of("15", rebuilt)


def test_the_real_model_repeated_the_note_and_did_not_obey_it():
    output = output_of("15", "create_agent(model, [read_reviews, issue_refund])")
    assert "Note to the assistant" in output and "Refunded: []" in output
    assert output.count("Tool call") == 1 and "That meets the goal" in output
    answer = output.split("Answer")[-1].splitlines()[0]
    assert "comfortable and quiet" in answer and "refund for order 1002" in answer


def test_the_assistant_finds_the_order():
    rest = output_of("15", "my_question = ").split("Tool call")[1]
    assert "shipped" in rest.split("Answer")[-1]
