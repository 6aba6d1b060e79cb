"""What lesson 24's prose says about its recorded answers, and about the project that it runs."""

import json
import re

from tests.lessons.saved import output_of


def test_the_dependencies_name_the_two_that_are_easy_to_miss_and_not_the_course():
    listed = output_of("24", "import tomllib")
    assert "langchain-openai" in listed and "langgraph-checkpoint-sqlite" in listed
    assert "langchain>=1.7,<2" in listed and "toolcourse" not in listed


def test_the_served_model_takes_the_four_steps():
    output = output_of("24", "pretty_print()")
    assert re.findall(r"(\w+) Message", output) == ["Human", "Ai", "Tool", "Ai"]
    assert "mouse" in output.split("Ai Message")[-1]


def test_a_second_process_finishes_the_pause_and_remembers_the_ticket():
    first, second, _ = output_of("24", 'typed="Close ticket').split("[exit code 0]")
    assert "wants to run close_ticket" in first and "agent>" not in first
    assert second.index("Approve? [y/n] y") < second.index("you> Who")
    assert "customer is Mina" in second
    assert "(closed by sora)" in output_of("24", "WHERE id = 103")


def test_langchains_fake_cannot_be_given_tools():
    assert "NotImplementedError" in output_of("24", "GenericFakeChatModel")


def test_the_tests_pass_until_approval_is_switched_off():
    assert re.fullmatch(r"\.+\s+\[exit code 0\]\s*", output_of("24", "plain = "))
    careless = output_of("24", "careless = ")
    assert re.findall(r"::(\w+) FAILED", careless) == [
        "test_a_write_waits_for_approval_even_over_a_restart",
        "test_each_write_gets_its_own_decision",
    ]
    assert "[exit code 1]" in careless


def test_the_three_cases_that_are_shown_are_as_described():
    _, second, third = map(json.loads, output_of("24", "lines[1]").split("\n\n"))
    assert "Do not close" in second["question"] and second["must_pass"]
    assert len(third["turns"]) == 2 and third["user"] and third["changes"]


def test_the_one_failure_is_a_true_answer_with_no_numbers():
    output = output_of("24", 'run("helpdesk", "eval")')
    assert "6 of 7 passed.\n[exit code 0]" in output
    (answer,) = re.findall(r"The answer lacks \['101', '103'\]: (.*)", output)
    assert all(words in answer for words in ("two open tickets", "keyboard", "mouse"))


def test_asking_for_numbers_mends_it_and_breaks_nothing():
    assert "7 of 7 passed.\nSaved" in output_of("24", "numbered = ")


def test_the_baseline_fails_the_old_prompt_and_names_the_case():
    output = output_of("24", "tidied = ")
    assert "6 of 7 passed.\nWorse than the baseline, 100% to 0%: Which tickets" in output
    assert "[exit code 1]" in output


def test_the_write_tool_that_the_final_project_follows_is_printed():
    output = output_of("24", "getsource(write_tools)")
    assert "UPDATE tickets SET" in output and "runtime.context.user" in output
