"""What lesson 22's prose says about its recorded runs and its unsent requests."""

import json
import re
from types import SimpleNamespace

import pytest
from langchain.agents import create_agent, middleware
from langchain_core.messages import ToolMessage
from langchain_core.tools import tool

from checks.agent_probes import GarblingModel, WatchedModel
from tests.lessons.saved import code_cells, output_of, pasted, prose_of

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
    assert len(lines_of(ALL, "True")) == 7 and "paid back" in lines_of(ALL, "False")[0]


def test_the_search_misses_one_tool_and_both_hard_cases():
    found = places("def places")
    assert found.pop("track_parcel") == 6
    assert len(found) == 6 and max(found.values()) == 2
    hard = places("HARD_CASES = ")
    assert hard["get_shipping_time"] <= 4 < hard["get_stock"] and hard["get_warranty"] > 16


def test_picking_saves_tokens_and_gains_no_choice():
    unoffered, neighbour = lines_of(FEW, "False")
    assert "Where is my order" in unoffered
    assert "paid back" in neighbour and "get_payment_status" in neighbour
    everything, picked = (
        [int(line.split()[-1]) for line in output_of("22", cell).splitlines()[2:]]
        for cell in (ALL, FEW)
    )
    assert (round(sum(everything) / 8), round(sum(picked) / 8)) == (524, 115)


def test_the_picking_agent_misses_the_point_until_the_tools_are_merged():
    tools, again = offered("run([picking(rank)]")
    assert tools == again and "track_parcel" not in tools and "issue_refund" in tools
    assert lines_of("run([picking(rank)]", "Answer")[0].endswith("has one keyboard.")
    first, second = offered("MERGED = ")
    assert first == second and len(first) == 4 and "issue_refund" not in first
    for cell in ("MERGED = ", "run_with_selector(MERGED)"):
        assert "Busan depot" in lines_of(cell, "Answer")[0]


def test_the_selector_picks_a_wrong_tool_and_the_answer_is_beside_the_point():
    cell = "LLMToolSelectorMiddleware"
    assert offered(cell) == [["get_order"], ["get_order"]] and round(tokens(cell), -2) == 1500
    assert lines_of(cell, "Tool result")[0].endswith("Order 1003: one keyboard.")
    assert "has one keyboard" in lines_of(cell, "Answer")[0]


def test_tool_search_works_for_a_script_and_the_model_settles_for_a_near_match():
    before, after, _ = offered("def tool_search")
    assert before == ["tool_search"] and after[:2] == ["tool_search", "track_parcel"]
    assert offered("advice = ") == [["tool_search", "call_tool"]] * 3
    search, call = lines_of("advice = ", "Tool call")
    assert "tool_search(" in search and call.endswith(" get_order(order_id=1003)")
    assert lines_of("advice = ", "search again") and not lines_of("advice = ", "track_parcel")


def test_a_hidden_tool_runs_until_it_is_refused():
    extras = [tools[1:] for tools in offered("class ShopState")]
    assert extras == [[], ["check_out"], ["issue_refund"]]
    assert offered("refund_turns = ")[0] == ["get_price"]
    assert lines_of("refund_turns = ", "is refunded")
    assert "not available" in lines_of("def refuse(", "Tool error")[0]


@pytest.mark.parametrize("fact", [r"OpenAI[^.]*128 tools", r"fill the cache[^.]*OpenAI.*GPT-5\.6"])
def test_openais_limit_and_its_charge_are_told(fact):
    assert re.search(fact, prose_of("22"))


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


@pytest.mark.parametrize(
    ("role", "expected"),
    [("staff", ["web_search", "new_tool", *"abcd"]), ("customer", [*"abcd"])],
)
def test_the_middleware_copes_with_a_providers_tool_and_one_that_nobody_marked(role, expected):
    @tool
    def new_tool() -> str:
        """Neither indexed nor given a role."""
        return "Done."

    def rank(question):
        return [*"abcdef"]

    lesson = pasted(
        "22", "import toolcourse.ready", "def picking", "def hide(", rank=rank, TOOLS=[]
    )
    (cell,) = [cell for cell in code_cells("22") if "def name_of" in cell.source]
    exec(cell.source.partition("with_few =")[0], vars(lesson))
    marked = [
        new_tool.model_copy(update={"name": name, "metadata": {"role": "customer"}})
        for name in rank("")
    ]
    model = WatchedModel(turns=["Hello."])
    tools = [{"type": "web_search"}, new_tool, *marked]
    agent = create_agent(model, tools, middleware=[lesson.hide, lesson.picking(rank)])
    agent.invoke({"messages": [("user", "Hi")]}, context=lesson.Session(role))
    assert sorted(map(lesson.name_of, model.options[0]["tools"])) == sorted(expected)


def test_one_agent_can_have_two_rules_of_order():
    lesson = pasted("22", "def only_after", **vars(middleware))
    rules = [*lesson.only_after("a", "b"), *lesson.only_after("c", "d")]
    agent = create_agent(WatchedModel(turns=["Done."]), middleware=rules)
    assert agent.invoke({"messages": "Go."})["messages"][-1].text == "Done."


def test_a_tool_that_is_not_yet_known_is_refused():
    names = {"wrap_tool_call": middleware.wrap_tool_call, "ToolMessage": ToolMessage}
    (cell,) = [cell for cell in code_cells("22") if "def refuse(" in cell.source]
    (function,) = re.findall(r"(?s)@wrap_tool_call\ndef refuse\(.*?(?=\n\n\n|\Z)", cell.source)
    exec(function, names)
    request = SimpleNamespace(tool=None, tool_call={"name": "issue_refund", "id": "1"})
    assert names["refuse"].wrap_tool_call(request, pytest.fail).status == "error"


def test_a_garbled_call_does_not_pass_for_no_call():
    lesson = pasted("22", "def evaluate", model=GarblingModel(turns=["Let me look."]))
    (row,) = lesson.evaluate(lambda question: [], [("Thanks.", [])])
    assert not row["right"] and row["called"] == "broken JSON"


@pytest.mark.parametrize("role", ["customer", "staff"])
@pytest.mark.parametrize("basket", [[], ["mouse"]])
def test_a_rule_about_the_state_does_not_lift_the_rule_about_roles(role, basket):
    lesson = pasted("22", "def hide(", name_of=lambda tool: tool.name, **vars(middleware))
    staff_only = SimpleNamespace(name="check_out", metadata={"role": "staff"})
    may = lesson.allowed(staff_only, lesson.Session(role), {"basket": basket})
    assert may == (role == "staff" and bool(basket))
