"""What lesson 09's prose says about its recorded answers."""

import json
import re

from langchain_core.messages import AIMessage

from tests.lessons.saved import code_cells, output_of
from tests.stand_ins import AnthropicStandIn, using_tools
from utils import get_model
from utils.tools import search_products


def test_the_agent_alone_only_decides():
    actions = output_of("09", "isinstance(decision, list)").strip().splitlines()
    assert [action.split()[:2] for action in actions] == [["Action:", "search_products"]] * 2


def test_the_executor_keeps_every_thought_but_the_last():
    steps, ending = output_of("09", 'result = executor.invoke({"input": question})').rsplit(
        "Tool result", 1
    )
    assert steps.count("Thought") == 2 and "Thought" not in ending


def test_the_total_comes_from_the_calculator_and_the_prices_from_the_search():
    *searches, total = output_of("09", "for action, observation in result[").strip().splitlines()
    assert all(line.startswith("search_products") for line in searches)
    assert re.fullmatch(r"calculator .*120000.*35000.* -> 155000", total.replace(",", ""))
    assert "155000" in output_of("09", 'verbose_result["output"]').replace(",", "")


def test_the_follow_up_is_answered_from_the_history():
    answer = output_of("09", "three of them").split("Answer")[-1]
    assert "360000" in answer.replace(",", "")


def test_the_endless_agent_is_stopped_without_an_exception():
    output = output_of("09", "stuck_agent =")
    assert "Agent stopped" in output and "model: 3" in output


def test_only_the_agent_answers_the_policy_question():
    assert "3 business days" in output_of("09", "print(search_policy.invoke")
    bound = output_of("09", "show(chain.invoke")
    assert "search_policy(" in bound and "3 business days" not in bound
    first, _, rest = output_of("09", "policy_executor =").split("Answer")[-1].partition(". ")
    assert "3 business days" in first and not rest


def test_the_functions_agent_uses_the_old_format():
    assert "120,000" in output_of("09", "old_executor =")
    call, result = map(json.loads, output_of("09", 'print("functions:"').strip().splitlines()[1:])
    assert call["function_call"]["name"] == "search_products"
    assert (result["role"], result["name"]) == ("function", "search_products")


def test_the_question_that_a_learner_starts_from_is_answered_from_the_catalogue():
    output = output_of("09", "my_question = ")
    assert "search_products(" in output and "35,000" in output.split("Answer")[-1]


def test_the_solutions_hold_a_conversation_in_text_with_claude(monkeypatch):
    names = {"AIMessage": AIMessage}
    exec("from langchain_classic.agents import AgentExecutor, create_tool_calling_agent", names)
    exec("from langchain_core.prompts import ChatPromptTemplate, MessagesPlaceholder", names)
    for cell in code_cells("09"):
        if re.search(r"def (chat|strict|make_assistant)\(", cell.source):
            exec(cell.source, names)
    with AnthropicStandIn(using_tools({"query": "mouse"}), model="claude-opus-5-6") as claude:
        for variable, value in claude.environment().items():
            monkeypatch.setenv(variable, value)
        executor, history = names["make_assistant"](get_model(), [search_products], "Be brief."), []
        for question in ("How much is the mouse?", "How much, again?"):
            assert names["chat"](executor, history, question).endswith("35,000 won")
