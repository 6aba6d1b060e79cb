import threading
import time
from concurrent.futures import ThreadPoolExecutor

from langchain_core.tools import BaseTool, ToolException
from pydantic import BaseModel, Field

from tests.lessons.saved import output_of, pasted


def test_a_class_without_a_schema_validates_nothing():
    assert output_of("03", "class DoubleTool") == "'2121'"


def test_the_failure_reaches_the_model_and_it_makes_up_no_weather():
    steps, answer = output_of("03", "What is the weather in Jeju?").split("\nAnswer")
    assert "Tool error  No weather for Jeju." in steps and steps.count("Tool call") == 1
    assert "do not have the weather" in answer and "Known cities" in answer
    assert not any(word in answer for word in ("°", "degrees", "sunny", "clear", "cloudy", "rainy"))


def test_all_three_questions_go_out_before_a_reply_arrives():
    first_words = [line.split()[0] for line in output_of("03", "slow.ainvoke(").splitlines()[:4]]
    assert first_words == ["Asking", "Asking", "Asking", "A"]


def test_the_answer_is_in_the_configured_unit():
    answer = output_of("03", "my_weather = ").split("\nAnswer")[1]
    assert "68" in answer
    assert answer.endswith("['Busan']")


def test_one_laptop_is_sold_twice_until_there_is_a_lock():
    assert "['Reserved.', 'Reserved.']" in output_of("03", "rush(ReserveTool())")
    assert "['Reserved.', 'Sold out.']" in output_of("03", "rush(LockedReserveTool())")


def test_two_calls_at_once_do_not_share_a_coupons_last_use():
    given = {each.__name__: each for each in (BaseTool, ToolException, BaseModel, Field)}
    lesson = pasted("03", "class CouponTool", one_at_a_time=threading.Lock(), **given)

    class SlowToWrite(lesson.CouponTool):
        def __setattr__(self, name, value):
            time.sleep(0.05)
            super().__setattr__(name, value)

    coupon = SlowToWrite(amount=100, uses_left=1)
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(coupon.invoke, [{"price": 500}] * 2)).count(400) == 1
