"""What lesson 12's prose says about its recorded answers."""

import pytest

from tests.lessons.saved import output_of


def answer(code):
    return output_of("12", code).split("Answer")[-1].splitlines()[0]


def test_without_memory_the_model_cannot_say_and_pleads_privacy():
    assert "privacy" in answer("forgetful = ") and not any(map(str.isdigit, answer("forgetful = ")))


def test_the_model_invents_a_response_from_the_system():
    assert "response from the system" in answer("import InMemorySaver")


@pytest.mark.parametrize("code", ["import InMemorySaver", "subprocess.run"])
def test_a_thread_remembers_even_in_another_process(code):
    assert output_of("12", code).count("Question") == 2 and "1002" in answer(code)


def test_a_claimed_name_reveals_nothing():
    output = output_of("12", "claim = ")
    assert "look_up_order(order_id=1001)" in output and "laptop" not in output
    assert "not on this account" in output and output.count("Tool call") == 1


def test_the_model_reports_what_the_reviewer_decided():
    assert "Payments: []" in output_of("12", "create_agent(model, [refund_order]")
    approved = 'decide(cashier, thread, {"type": "approve"}, mina)'
    assert "was refunded" in answer(approved)
    assert "Payments: [(1002, 35000)]" in output_of("12", approved)
    assert "rejected. Nothing was paid" in answer("my_request = ")


def test_an_edit_is_paid_and_explained_to_the_model():
    assert "Payments: [(1002, 30000)]" in output_of("12", '"amount": 30_000')
    assert "is final. Refunded 30,000 won" in output_of("12", '"amount": 30_000')


def test_three_tries_report_the_one_payment():
    assert output_of("12", "def pay_once").count("35,000 won") == 3


def test_a_crash_pays_twice_without_a_key_and_once_with_one():
    assert output_of("12", "refund_through_a_crash(lambda").count("1002") == 2
    assert output_of("12", "refund_through_a_crash(pay_once)").count("1002") == 1


def test_each_of_two_calls_gets_its_own_decision():
    batched = output_of("12", "batched = ")
    assert batched.count("Waiting:") == 2 and batched.count("Refunded") == 1
    mended = output_of("12", "doubled = ")
    assert "Nothing was paid" in mended and "Payments: [(1002, 35000)]" in mended


def test_a_wrong_name_pays_without_a_pause():
    assert output_of("12", "misnamed = ").strip() == "Payments: [(1002, 35000)]"
    assert output_of("12", "well_named = ").strip() == "Payments: []"


def test_a_new_message_leaves_the_call_unanswered_unless_it_is_held_back():
    dropped = output_of("12", '"Pauses:"')
    assert "Tool call" in dropped and "Tool result" not in dropped and "Pauses: 0" in dropped
    assert "still open" in output_of("12", "def ask_unless_paused")


def test_one_node_pays_twice_and_a_task_for_each_call_once():
    assert "[(1002, 35000), (1002, 35000), (1003, 120000)]" in output_of("12", "def approve_both")
    assert "[(1002, 35000), (1003, 120000)]" in output_of("12", "def a_task_for_each_call")
