"""What lesson 14's prose says about its recorded answers, and its rule for `recursion_limit`."""

import pytest
from langchain.agents import create_agent
from langchain.agents import middleware as layers

from checks.agent_probes import count_stock, stock_call
from tests.lessons.saved import output_of
from utils import ScriptedModel


def test_an_outage_is_passed_on_without_its_details_or_an_invented_count():
    output = output_of("14", "show(run(model, [errors], outages=100))")
    assert "Tool error" in output and "db-7" not in output and "shop_admin" not in output
    assert not any(letter.isdigit() for letter in output.split("Answer")[-1].splitlines()[0])
    assert "unknown. That meets the goal" in output and "is down" in output.split("Answer")[-1]


def test_the_model_never_hears_of_a_brief_outage():
    output = output_of("14", "result = run(model, [errors, retry]")
    assert output.count("Tool call") == 1 and "Tool error" not in output
    assert "4 laptops" in output.split("Answer")[-1]


def test_the_fallback_answers_after_two_attempts_at_each_step():
    output = output_of("14", "overloaded = ")
    assert "4 laptops" in output and "(recorded)" in output and output.strip().endswith(": 4")


def test_the_second_request_reads_more_than_twice_as_much_as_the_first():
    first, second = [row.split() for row in output_of("14", "usage = ").strip().splitlines()[2:]]
    assert int(second[0]) > 2 * int(first[0])


def test_middleware_uses_up_a_limit_of_ten_on_a_healthy_run():
    assert "GraphRecursionError" in output_of("14", "healthy = ")
    least = [
        int(line.split()[-1]) for line in output_of("14", "def least_limit").splitlines() if line
    ]
    assert least == [3 * steps for steps in (2, 2, 4, 5)]
    assert "run limit (4/4)" in output_of("14", "limit=(4 + 1) * 5")


@pytest.mark.parametrize("run_limit", [1, 6])
@pytest.mark.parametrize(
    ("others", "steps"),
    [
        ([], 4),
        (
            [layers.ToolRetryMiddleware(), layers.ModelFallbackMiddleware(ScriptedModel(turns=[]))],
            4,
        ),
        ([layers.ToolCallLimitMiddleware(run_limit=9)], 5),
        (
            [
                layers.ToolCallLimitMiddleware(run_limit=9),
                layers.HumanInTheLoopMiddleware({"pay": True}),
            ],
            6,
        ),
    ],
)
def test_by_the_rule_the_orderly_stop_comes_first(run_limit, others, steps):
    stuck = ScriptedModel(turns=[stock_call()], repeat=True)
    guards = [*others, layers.ModelCallLimitMiddleware(run_limit=run_limit)]
    agent = create_agent(stuck, [count_stock], middleware=guards)
    assert len(set(agent.nodes) - {"__start__"}) == steps
    result = agent.invoke({"messages": "Go."}, {"recursion_limit": (run_limit + 1) * steps})
    assert "limits exceeded" in result["messages"][-1].text and len(stuck.requests) == run_limit
