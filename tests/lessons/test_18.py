"""What lesson 18's prose says about its recorded answers."""

from tests.lessons.saved import output_of


def test_the_stream_carries_the_same_answer_as_the_plain_route():
    answer = output_of("18", "def events_of").strip()
    assert "35,000" in answer and answer in output_of("18", "connect(tiny_app)")


def test_both_examples_are_right_and_the_korean_one_makes_a_needless_search():
    korean, policy = output_of("18", "노트북 가격은").strip().split("\n\n")
    assert "Nothing found" in korean and "1,500,000" in korean.split("assistant:")[-1]
    assert "7 days" in policy.split("assistant:")[-1]


def test_a_refund_waits_and_is_paid_after_a_restart():
    assert "[waiting]" in output_of("18", "waiting = ")
    paid = output_of("18", "connect(create_app(database=database))")
    assert "tool: Refunded 35,000 won" in paid and "35,000" in paid.split("assistant:")[-1]


def test_the_model_does_not_report_an_unpaid_refund_as_paid():
    assert "already refunded" in output_of("18", "again = ").split("assistant:")[-1]
    assert "rejected" in output_of("18", "unwanted = ").split("assistant:")[-1]
