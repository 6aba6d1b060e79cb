"""What lesson 11's prose says about its outputs."""

import re

from tests.lessons.saved import output_of


def test_the_second_total_replaces_the_first():
    assert output_of("11", "StateGraph(Order)") == "{'quantity': 2, 'total': 73000}"


def test_the_graph_answers_from_its_tool():
    output = output_of("11", "show(by_hand_result)").replace(",", "")
    rate = re.search(r"1 USD = ([\d.]+) KRW", output)[1]
    assert rate in output.split("Answer")[-1]
    assert output_of("11", "by_hand.stream").split() == ["chatbot", "tools", "chatbot"]


def test_the_ready_made_parts_agree_with_ours():
    ours, theirs = output_of("11", '"Ready-made:"').strip().splitlines()
    assert ours.split(":", 1)[1].strip() == theirs.split(":", 1)[1].strip()


def test_tool_node_reports_an_unknown_tool():
    assert "get_rate is not a valid tool" in output_of("11", "careless =")


def test_the_sizes_quoted_for_tavily_hold():
    ours, tavily = (line.split() for line in output_of("11", "def measure").splitlines()[2:4])
    assert tavily[1] == "9"
    assert round(int(tavily[2]) / int(ours[2])) == 15
    assert round(int(tavily[2]) / 4, -2) == 1600


def test_the_model_searches_and_keeps_to_the_page():
    output = output_of("11", "assistant = build_graph")
    assert "search_web(" in output and "get_exchange_rate(" not in output
    page, answer = output.split("Answer")
    for fact in ("takes 3 days", "24,000 won"):
        assert fact in page and fact in answer


def test_a_subgraph_counts_twice_until_it_reports_the_difference():
    assert output_of("11", "class Tally") == "{'items': 5}"
    assert output_of("11", "def run_inner") == "{'items': 3}"
