"""What lesson 20's prose says about its recorded runs."""

import re

import pytest
from langchain_core.tools import tool
from langchain_core.tracers import ConsoleCallbackHandler

from tests.lessons.saved import output_of


def names_in(tree):
    return [line.split()[0] for line in tree.splitlines() if line.strip()]


def test_the_conversation_is_faultless_and_the_price_is_wrong():
    output = output_of("20", "show(assistant.invoke(question))")
    calls = re.findall(r"Tool call +(.*)", output)
    assert calls == ['find_price(product="keyboard")', "to_dollars(won=120000)"]
    assert "100.00 US dollars" in output and "fetch_rate" not in output


def test_callbacks_see_two_calls_inside_to_dollars():
    assert re.search(
        r"to_dollars.*(\n {12}fetch_rate.*){2}\n {4}model", output_of("20", "[Outline")
    )


def test_the_debug_log_has_two_errors_and_then_an_end_but_no_starts():
    events = names_in(output_of("20", "re.findall"))
    assert events == ["tool/end", "tool/error", "tool/error", "tool/end"]


def test_the_debug_handler_trips_over_a_dict_and_the_run_is_unharmed(caplog):
    @tool
    def double(number: int) -> int:
        """Double a number."""
        return 2 * number

    assert double.invoke({"number": 4}, {"callbacks": [ConsoleCallbackHandler()]}) == 8
    assert "Error in ConsoleCallbackHandler.on_tool_start callback" in caplog.text


def test_the_tree_shows_the_time_outs_and_requests_that_grow():
    tree = output_of("20", "print_tree(quote_spans)")
    assert tree.count("FAILED TimeoutError") == 2 and "-> 100.00 dollars" in tree
    first, second, third = map(int, re.findall(r"(\d+) tokens in", tree))
    assert first < second < third


def test_the_returns_desk_repeats_its_prompt():
    output = output_of("20", "investigate(returns_desk")
    assert re.search("Assistant: .*30 days", output) and re.search("system: .*30 days", output)


def test_the_stock_desk_is_offered_only_prices_and_declines():
    output = output_of("20", "investigate(stock_desk")
    assert output.split("offered:")[1].strip() == "look_up: Look up the price of a product."
    assert "cannot look up stock" in output


def test_one_request_for_a_voucher_sends_three():
    output = output_of("20", "investigate(voucher_desk")
    steps = names_in(output.split("\n\n")[1])
    assert steps == ["LangGraph", "model", "chat", "tools", *["send_voucher"] * 3, "model", "chat"]
    assert "[5000, 5000, 5000]" in output


@pytest.mark.parametrize(
    "row", ["3  calls to_dollars +tools", "4  100.00 dollars +model", "5  A keyboard costs 100"]
)
def test_the_history_has_the_diagrams_steps(row):
    assert re.search(row, output_of("20", "def summary"))


def test_a_replay_starts_at_the_tool_and_gives_the_right_price():
    tree, answer = output_of("20", "before_tool = ").split("Answer:")
    assert names_in(tree) == ["LangGraph", "tools", "to_dollars", "fetch_rate", "model", "chat"]
    assert "80.00 US dollars" in answer


def test_after_the_fork_the_model_invents_no_price_and_the_original_remains():
    now, original = output_of("20", "The thread now:").splitlines()
    assert "unavailable" in now and not re.search(r"\d", now)
    assert "100.00 US dollars" in original


def test_hiding_inputs_and_outputs_hides_only_the_conversation():
    rows = [re.split(r" {2,}", row) for row in output_of("20", "clues = ").splitlines()[2:]]
    assert [usual for _, usual, _ in rows] == ["True"] * 6
    hidden = [what for what, _, uploaded in rows if uploaded == "False"]
    assert hidden == ["The customer's words", "A tool's result"]
