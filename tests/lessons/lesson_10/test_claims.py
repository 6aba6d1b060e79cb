"""What lesson 10's prose says about its recorded answers, and the cell that it cannot call."""

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import before_model
from langchain_core.messages import AIMessage, HumanMessage

from tests.lessons.saved import code_cells, output_of, pasted
from tests.stand_ins import AnthropicStandIn, using_tools
from utils import ScriptedModel
from utils.tools import calculator, search_products


def test_the_run_reasons_before_each_action_and_before_the_finish():
    rounds = output_of("10", '"Observation:"').strip().split("\n\n")
    assert [[line.split(":")[0] for line in each.splitlines()] for each in rounds] == [
        ["Reasoning", "Action", "Action", "Observation", "Observation"],
        ["Reasoning", "Action", "Observation"],
        ["Reasoning", "Finish"],
    ]
    plan, sum_, finish = (each.replace(",", "").splitlines() for each in rounds)
    assert "Plan: search_products(" in plan[0] and " + " in plan[0] and "35000" not in plan[0]
    assert "The results do not give that directly" in sum_[0] and "120000 + 35000" in sum_[1]
    assert sum_[2] == "Observation: 155000"
    assert "meets the goal" in finish[0] and "155000" in finish[1]


@pytest.mark.parametrize(
    ("reply", "thought"),
    [
        (AIMessage("Hi.", additional_kwargs={"reasoning_content": "Greet."}), "Greet."),
        (
            AIMessage(
                [{"type": "thinking", "thinking": "Greet."}, {"type": "text", "text": "Hi."}],
                response_metadata={"model_provider": "anthropic"},
            ),
            "Greet.",
        ),
        (
            AIMessage(
                [{"type": "reasoning", "summary": [{"type": "summary_text", "text": "Greet."}]}],
                response_metadata={"model_provider": "openai"},
            ),
            "Greet.",
        ),
        (AIMessage("Hi."), "(none was sent)"),
    ],
    ids=["embedded", "anthropic", "openai", "none"],
)
def test_a_thought_is_read_wherever_the_provider_puts_it(reply, thought, capsys):
    (cell,) = [cell for cell in code_cells("10") if "def thought_of" in cell.source]
    exec(cell.source, {"result": {"messages": [HumanMessage("Hello."), reply]}})
    assert capsys.readouterr().out.strip() == thought


def test_a_thought_calls_the_goal_met_though_the_tool_failed():
    before, after = output_of("10", "unsold =").split("Tool error")
    assert "Goal: the price of the printer" in before
    assert "That meets the goal" in after and "does not sell printers" in after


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


def test_a_quote_can_say_that_there_is_no_price(capsys):
    model = ScriptedModel(turns=['{"product": "piano", "price_in_won": null}'])
    given = {"create_agent": create_agent, "search_products": search_products, "instructions": ""}
    pasted("10", "class Quote", "quoter.invoke", model=model, request={"messages": "?"}, **given)
    assert capsys.readouterr().out == "Quote(product='piano', price_in_won=None)\n"


def test_the_stream_of_steps_passes_over_a_step_that_adds_nothing(capsys):
    idle = before_model(lambda state, runtime: None, name="idle")
    agent = create_agent(ScriptedModel(turns=["Hello."]), middleware=[idle])
    pasted("10", "for step, update in", agent=agent)
    assert capsys.readouterr().out == "model: Hello.\n"


def test_the_last_message_alone_loses_the_tracking_number():
    last, gathered = output_of("10", "def final_text").split("final_text:")
    assert "6095" not in last and "6095" in gathered and "1043" in gathered
