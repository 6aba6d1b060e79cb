"""What lesson 28's prose says about its recorded runs."""

import re

from tests.lessons.saved import output_of

ROOM = 3600  # the tokens that the embedded model has for a conversation with tools


def test_the_model_saves_a_plan_of_two_steps():
    assert output_of("28", "planner = ").count("pending") == 2


def test_the_workers_do_both_steps_and_report_far_less_than_they_read():
    output = output_of("28", "def do_step")
    assert "4 laptops" in output and "battery" in output
    inside, reported = map(int, re.findall(r"thread: (\d+)\. Reported: (\d+)", output)[1])
    assert inside > 5 * reported


def test_only_the_skill_that_fits_is_loaded():
    output = output_of("28", "adviser = ")
    assert "D-7" in output.partition("Answer")[2] and "invoice" not in output


def test_the_manager_gets_the_larger_model_and_his_own_prompt():
    output = output_of("28", "def delegate")
    assert output.startswith("(The larger model's") and "helping Joon" in output


def test_the_lead_answers_without_reading_a_review():
    output = output_of("28", "show(ask(lead")
    assert "delegate(" in output and "battery" in output.partition("Answer")[2]
    assert "squeaks" not in output and "load_skill" not in output


def test_deep_agents_own_tools_work():
    output = output_of("28", "def todos_call")
    assert "D-7" in output and "battery" in output and "Tool error" not in output


def test_its_prompt_is_some_twelve_times_ours():
    ours, deep = (int(row.split()[-1]) for row in output_of("28", "def weigh").splitlines()[2:])
    assert deep > ROOM and round(deep, -3) == 4000 and round(deep / ours) == 12


def test_the_resumed_job_does_each_step_once():
    output = output_of("28", "def unreliable")
    assert output.count("Reported") == 2 and "dropped" in output
    assert "4 laptops" in output and "battery" in output
