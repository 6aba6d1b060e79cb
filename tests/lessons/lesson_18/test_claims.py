"""What lesson 18's prose says about its recorded answers."""

from tests.lessons.saved import output_of


def test_the_stream_carries_the_same_answer_as_the_plain_route():
    answer = output_of("18", "def events_of").strip()
    assert "35,000" in answer and answer in output_of("18", "connect(tiny_app)")


def test_both_examples_are_right_and_the_korean_one_is_answered_in_korean():
    korean, policy = output_of("18", "노트북 가격은").strip().split("\n\n")
    assert korean.count("call:") == 1 and "1,500,000원" in korean.split("assistant:")[-1]
    passages, answer = policy.split("tool:")[1].split("assistant:")
    assert "7 days" in answer
    assert len(passages.strip().splitlines()) == answer.count(". ") + 1 == 7


def test_a_refund_waits_and_is_paid_after_a_restart():
    assert "[waiting]" in output_of("18", "waiting = ")
    paid = output_of("18", "connect(create_app(database=database))")
    assert "tool: Refunded 35,000 won" in paid
    assert "order 1002 has been processed" in paid.split("assistant:")[-1]


def test_the_model_does_not_report_an_unpaid_refund_as_paid():
    assert "already refunded" in output_of("18", "again = ").split("assistant:")[-1]
    assert "rejected" in output_of("18", "unwanted = ").split("assistant:")[-1]


def test_an_edited_refund_is_reported_as_it_was_paid():
    run, answer = output_of("18", "too_much = ").split("assistant:")
    assert "'amount': 35000" in run and "Refunded 20,000 won" in run
    assert "20,000 won has been refunded" in answer and "35" not in answer
