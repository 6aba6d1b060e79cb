"""What lesson 28's prose says about its recorded runs."""

import re

from tests.lessons.saved import output_of


def assert_both_steps_reported(output):
    assert re.search(r"\b(4|[Ff]our)\b", output) and "battery" in output and "FAILED" not in output


def test_the_model_saves_a_plan_of_two_steps():
    assert output_of("28", "planner = ").count("pending") == 2


def test_the_worker_reads_the_reviews_in_its_own_conversation():
    read, answer = output_of("28", "review_task = ").split("Answer")
    assert "squeaks" in read and "battery" in answer


def test_the_workers_do_both_steps_and_report_far_less_than_they_read():
    output = output_of("28", "def do_step")
    assert_both_steps_reported(output)
    inside, reported = map(int, re.findall(r"(?m) (\d+) +(\d+)$", output)[1])
    assert inside > 3 * reported


def test_only_the_skill_that_fits_is_loaded():
    output = output_of("28", "adviser = ")
    assert "D-7" in output.partition("Answer")[2] and "invoice" not in output


def test_the_manager_gets_the_larger_model_and_his_own_prompt():
    output = output_of("28", "def research")
    assert output.startswith("(The larger model's") and "helping Joon" in output


def test_the_lead_answers_without_reading_a_review():
    output = output_of("28", "show(ask(lead")
    assert "research(" in output and "battery" in output.partition("Answer")[2]
    assert "squeaks" not in output


def test_deep_agents_own_tools_work():
    output = output_of("28", "def todos_call")
    assert "D-7" in output and "battery" in output and "Tool error" not in output


def test_its_prompt_is_over_ten_times_ours():
    ours, deep = (int(row.split()[-1]) for row in output_of("28", "def weigh").splitlines()[2:])
    assert round(deep, -2) == 4600 and deep > 10 * ours


def test_the_resumed_job_starts_only_the_broken_step_again():
    output = output_of("28", "def unreliable")
    reports, started = output.split("Started:")
    assert_both_steps_reported(reports)
    first, second, again = started.strip().splitlines()
    assert "dropped" in reports and first != second == again
