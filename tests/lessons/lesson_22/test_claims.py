"""What lesson 22's prose says about its recorded runs and its unsent requests."""

import json
import re

from tests.lessons.saved import output_of

ALL, FEW = "with_all = evaluate", "with_few = evaluate"


def lines_of(code, words):
    return [line for line in output_of("22", code).splitlines() if words in line]


def offered(code):
    return [line.removeprefix("Offered: ").split(", ") for line in lines_of(code, "Offered: ")]


def tokens(code):
    return int(lines_of(code, "whole run")[0].split()[-1])


def places(code):
    found = re.findall(r"(\w+) is no\. (\d+)", output_of("22", code))
    return {name: int(place) for name, place in found}


def sent_as(code, key):
    return [json.loads(line.partition(": ")[2]) for line in lines_of(code, f"  {key}: ")]


def test_all_the_tools_miss_one_question():
    assert output_of("22", "def make_tool").startswith("32 tools.")
    (miss,) = lines_of(ALL, "False")
    assert "Where is my order" in miss and "get_shipping_fee" in miss


def test_the_search_misses_one_tool_and_both_hard_cases():
    assert output_of("22", "def rank").split(", ")[2] == "'book_repair'"
    found = places("def places")
    assert found.pop("track_parcel") == 6
    assert len(found) == 6 and max(found.values()) == 2
    hard = places("HARD_CASES = ")
    assert hard["get_shipping_time"] <= 4 < hard["get_stock"] and hard["get_warranty"] > 16


def test_picking_saves_tokens_and_gains_no_choice():
    unoffered, neighbour = lines_of(FEW, "False")
    assert "Where is my order" in unoffered
    assert "paid back" in neighbour and "get_payment_status" in neighbour
    everything, picked, changes = output_of("22", "pairs = ").splitlines()
    assert "7 of 8 right, 500 tokens" in everything and "6 of 8 right, 91 tokens" in picked
    assert "gained 0 and lost 1" in changes


def test_the_picking_agent_answers_one_question_and_declines_the_other():
    first, second = offered("def run")
    assert first == second and len(first) == 4 and "get_supplier_price" in first
    assert "60,000" in lines_of("def run", "Answer")[0] and 225 < tokens("def run") < 275
    (tools,) = offered("run([pick_tools], where)")
    assert "track_parcel" not in tools and "issue_refund" in tools
    assert "can't track" in lines_of("run([pick_tools], where)", "Answer")[0]


def test_the_selector_picks_a_wrong_tool_and_the_answer_is_invented():
    cell = "LLMToolSelectorMiddleware"
    assert offered(cell) == [["get_order"], ["get_order"]] and tokens(cell) == 1454
    assert lines_of(cell, "Tool result")[0].endswith("Order 1003: one keyboard.")
    assert "warehouse" in lines_of(cell, "Answer")[0]


def test_tool_search_works_for_a_script_and_the_model_does_not_use_it():
    before, after, _ = offered("def tool_search")
    assert before == ["tool_search"] and after[:2] == ["tool_search", "track_parcel"]
    assert offered("advice = ") == [["tool_search", "call_tool"]]
    assert not lines_of("advice = ", "Tool call")
    assert "can't track" in lines_of("advice = ", "Answer")[0]


def test_a_hidden_tool_runs_until_it_is_refused():
    extras = [tools[1:] for tools in offered("def visit")]
    assert extras == [[], ["check_out"], ["issue_refund"]]
    assert offered("refund_turns = ")[0] == ["get_price"]
    assert lines_of("refund_turns = ", "is refunded")
    customer, staff = lines_of("def refuse(", "Tool result")
    assert "not available" in customer and "is refunded" in staff


def test_the_unsent_requests():
    assert len(lines_of("preview(gpt", "was not sent")) == 2
    ours, claudes, _, gpts = sent_as("preview(gpt", "tools")
    assert "input_schema" in ours and "input_schema" not in claudes
    assert gpts == {"type": "web_search"}
    *tools, search = sent_as("deferring = ", "tools")
    assert [tool.get("defer_loading") for tool in tools] == [None, True, True]
    assert search["type"].startswith("tool_search")
    cell = "AnthropicPromptCachingMiddleware"
    assert ["cache_control" in tool for tool in sent_as(cell, "tools")] == [False, True]
    assert "cache_control" in sent_as(cell, "system")[0] and sent_as(cell, "cache_control")
