"""What lesson 10's prose says about its recorded answers, and the cell that it cannot call."""

from langchain.agents import create_agent

from tests.lessons.saved import code_cells, output_of
from tests.stand_ins import AnthropicStandIn, using_tools
from utils.tools import calculator, search_products


def test_the_run_has_actions_and_observations_but_no_written_reasoning():
    lines = output_of("10", '"Observation:"').strip().splitlines()
    reasoning = [line for line in lines if line.startswith("Reasoning:")]
    assert reasoning and all("(none written down)" in line for line in reasoning)
    assert "Observation: 1535000" in lines
    assert lines[-1].startswith("Finish:") and "1535000" in lines[-1].replace(",", "")


def test_the_system_prompt_supplies_a_fact():
    assert "19:00" in output_of("10", "front_desk =")


def test_streaming_shows_the_steps_and_then_the_words():
    updates = output_of("10", "for step, update in").strip().splitlines()
    assert [line.split(":")[0] for line in updates] == ["model", "tools", "model"]
    words = output_of("10", 'end="|"')
    assert words.count("|") > 2 and "120,000" in words.replace("|", "")


def test_return_direct_ends_on_the_tool_result():
    output = output_of("10", "tracker =")
    assert "6095-2281-7734" in output and "Answer" not in output


def test_the_quote_is_right():
    output = output_of("10", "quoter.invoke")
    assert "price_in_won=120000" in output and "240000" in output


def test_the_old_and_new_agents_agree():
    old, new = output_of("10", '"Old:"').strip().splitlines()
    assert old.removeprefix("Old:") == new.removeprefix("New:")


def test_ten_steps_are_five_requests():
    assert "after 5 requests" in output_of("10", "stuck_model =")


def test_the_anthropic_cell_calls_nothing_and_its_agent_works(monkeypatch):
    (cell,) = [cell for cell in code_cells("10") if "ChatAnthropic(" in cell.source]
    names = {
        "create_agent": create_agent,
        "tools": [search_products, calculator],
        "instructions": "Be brief.",
    }
    with AnthropicStandIn(using_tools({"query": "mouse"}), model="claude-haiku-4-5") as anthropic:
        monkeypatch.delenv("ANTHROPIC_API_URL", raising=False)
        for variable, value in anthropic.environment().items():
            monkeypatch.setenv(variable, value)
        exec(cell.source, names)
        assert anthropic.requests == []
        result = names["claude_agent"].invoke({"messages": [("human", "How much is the mouse?")]})
    assert "35,000 won" in result["messages"][-1].text
    assert [request.body["system"] for request in anthropic.requests] == ["Be brief."] * 2
    assert "It was not called." in output_of("10", "ChatAnthropic(")
