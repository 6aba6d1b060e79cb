import json

import pytest
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage
from langchain_core.runnables import RunnableLambda

from checks.agent_probes import count_stock, stock_call, stuck_model
from tests.lessons.saved import code_cells, output_of, pasted
from utils import ScriptedModel


def answer(code):
    return output_of("04", code).split("Answer")[-1].split("\nModel")[0].replace(",", "")


def saved_calls():
    (cell,) = [cell for cell in code_cells("04") if cell.source == "reply.tool_calls"]
    return cell.outputs[0].data["text/plain"]


def test_a_request_written_by_hand_gets_the_same_call_as_langchains():
    assert "Seoul" in output_of("04", "capital of South Korea")
    (call,) = json.loads(output_of("04", '["choices"][0]'))["message"]["tool_calls"]
    assert call["id"] in saved_calls()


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
    assert "small talk" in thought
    assert 'get_share_price(symbol="IBM")' in call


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


@pytest.fixture
def run_agent():
    return pasted(
        "04", "def run_agent", HumanMessage=HumanMessage, ToolMessage=ToolMessage
    ).run_agent


@pytest.mark.parametrize("good", [[], [{**stock_call(), "id": "good"}]], ids=["alone", "mixed"])
def test_the_loop_answers_a_call_whose_json_is_broken(run_agent, good, monkeypatch):
    broken = {"name": "count_stock", "args": '{"product": ', "id": "broken", "error": None}
    replies = iter([AIMessage("", tool_calls=good, invalid_tool_calls=[broken]), AIMessage("7.")])
    bound = RunnableLambda(lambda _: next(replies))
    monkeypatch.setattr(ScriptedModel, "bind_tools", lambda *_: bound)
    _, _, *results, last = run_agent(ScriptedModel(turns=[]), [count_stock], "Mice?")
    expected = [("good", "success")] * len(good) + [("broken", "error")]
    assert [(each.tool_call_id, each.status) for each in results] == expected
    assert last.text == "7."


def test_at_its_limit_the_loop_does_not_pass_off_a_result_as_the_answer(run_agent):
    with pytest.raises(RuntimeError, match="No answer after 2 requests"):
        run_agent(stuck_model(), [count_stock], "Mice?", max_requests=2)


def test_the_second_loop_goes_on_after_broken_json_too(monkeypatch):
    broken = {"name": "count_stock", "args": '{"product": ', "id": "broken", "error": None}
    reply = AIMessage("", invalid_tool_calls=[broken])
    bound = RunnableLambda(lambda sent: AIMessage(sent[-1].tool_call_id) if sent[1:] else reply)
    monkeypatch.setattr(ScriptedModel, "bind_tools", lambda *_: bound)
    lesson = pasted("04", "def answer_within", HumanMessage=HumanMessage, ToolMessage=ToolMessage)
    assert lesson.answer_within(ScriptedModel(turns=[]), [count_stock], "Mice?", 2) == "broken"
