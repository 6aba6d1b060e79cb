"""Lesson 02's refund tool, as a job would meet it."""

from langchain_core.tools import tool

from tests.lessons.saved import output_of, pasted


def test_a_tool_that_takes_the_payment_on_trust_pays_any_claim():
    assert "900000 of 900000 won refunded" in output_of("02", "def trusting_refund")


def test_refunds_never_add_up_to_more_than_was_paid():
    lesson = pasted("02", "def refund(", "def refund_order", tool=tool, attempt=lambda *_: None)
    lesson.orders["A2"] = {"paid": 100, "refunded": 0}
    asked = [{"order_id": "A2", "amount": n, "paid": 999} for n in (101, -50, 60, 60, 40, 1)]
    paid = ["won refunded" in lesson.refund_order.invoke(each) for each in asked]
    assert paid == [False, False, True, False, True, False]
    assert "no such order" in lesson.refund_order.invoke({"order_id": "A3", "amount": 1})
