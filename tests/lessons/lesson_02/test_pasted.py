"""Lesson 02's refund tool, as a job would meet it."""

import time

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


def test_parallel_refunds_pay_once():
    class SlowRecord(dict):
        def __getitem__(self, key):
            value = super().__getitem__(key)
            time.sleep(0.05)  # as a database would
            return value

    lesson = pasted("02", "def refund(", "def refund_order", tool=tool, attempt=lambda *_: None)
    lesson.orders["A2"] = SlowRecord(paid=100, refunded=0)
    results = lesson.refund_order.batch([{"order_id": "A2", "amount": 100}] * 3)
    assert sum("won refunded" in result for result in results) == 1
