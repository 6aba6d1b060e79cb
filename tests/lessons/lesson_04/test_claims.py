import json

from tests.lessons.saved import output_of


def answer(code):
    return output_of("04", code).split("Answer")[-1].split("\nModel")[0].replace(",", "")


def test_the_client_makes_a_real_loopback_request():
    assert "Seoul" in output_of("04", "capital of South Korea")
    assert "POST 127.0.0.1 /v1/chat/completions 200" in output_of("04", "watched = ")


def test_a_tool_call_has_no_text_and_its_arguments_travel_as_a_string():
    assert output_of("04", "reply.content") == "''"
    choice = json.loads(output_of("04", '["choices"][0]'))
    assert choice["finish_reason"] == "tool_calls"
    assert choice["message"]["content"] is None
    assert "Plan: get_share_price" in choice["message"]["reasoning_content"]
    (call,) = choice["message"]["tool_calls"]
    assert json.loads(call["function"]["arguments"]) == {"symbol": "AAPL"}


def test_the_result_reaches_the_answer():
    assert "187.5" in answer("answer = model_with_tools")


def test_two_prices_are_asked_for_in_one_reply():
    assert "Tool call 2" in output_of("04", "What are the share prices")
    assert "187.5" in answer("What are the share prices")
    assert "412.25" in answer("What are the share prices")


def test_a_greeting_needs_no_call_unless_one_is_forced():
    assert output_of("04", "if greeting.tool_calls:").startswith("The model answered:")
    thought, call = output_of("04", "forced = ").split("\nTool call")
    assert "not relevant" in thought
    assert 'get_share_price(symbol="Good Morning")' in call


def test_a_forbidden_call_leaves_the_model_without_the_price():
    output = output_of("04", "forbidden = ")
    assert output.startswith("Answer")
    assert "don't have real-time" in output
    assert not any(letter.isdigit() for letter in answer("forbidden = "))


def test_the_loop_reaches_the_right_total_and_agrees_with_create_agent():
    total = output_of("04", '10 * PRICES["AAPL"]')
    assert total == "3936.25"
    assert "total_cost(prices=[187.5, 412.25], quantities=[10, 5])" in output_of("04", "by_hand =")
    assert total in answer("by_hand =")
    by_hand, built_in = output_of("04", "built_in =").split("Built in:")
    assert by_hand.removeprefix("By hand:").strip() == built_in.strip()


def test_the_closing_question_is_answered():
    assert "141.75" in answer("my_question =")
