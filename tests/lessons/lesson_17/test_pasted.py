"""Lesson 17's scorers, as a job would meet them."""

from unittest.mock import Mock

import pytest
from langchain_core.messages import AIMessage
from langchain_core.tools import tool

from checks.agent_probes import GarblingModel
from checks.block_replies import BlockModel
from tests.lessons.saved import pasted
from utils import ScriptedModel

CELLS = ("def grade", "def evaluate", "def build_desk", "class Turn", "def mentions", "def judge")
CELLS += ("def message_faults", "def run_case", "def reasons_to_stop")


@pytest.fixture(scope="module")
def lesson():
    return pasted("17", *CELLS, tool=tool, show=repr)


def call(name, order_id):
    return {"name": name, "args": {"order_id": order_id}}


LOOK, CANCEL = call("order_status", 1003), call("cancel_order", 1003)


@pytest.mark.parametrize(
    ("text", "phrase", "found"),
    [
        ("It cannot be reopened.", "open", False),
        ("Tickets 1010 and 2103.", "101", False),
        ("It is 1.5 kg.", "5", False),
        ("It is 15.5 kg.", "15", False),
        ("The balance is -5.", "5", False),
        ("Take .5 mg.", "5 mg", False),
        ("It is €50.", "$50", False),
        ("The balance is -$50.", "$50", False),
        ("The fee is $5.", "5%", False),
        ("Blood group A-.", "A+", False),
        ("Blood group A+.", "A-", False),
        ("Blood group AB.", "AB-", False),
        ("Your grade is B-.", "B", False),
        ("It is written in C++.", "C", False),
        ("The balance is \N{MINUS SIGN}5.", "5", False),
        ("Blood group **O\N{MINUS SIGN}**.", "O-", True),
        ("혈액형은 A-입니다.", "A-", True),
        ("Send an e-mail--now.", "e-mail", True),
        ("It cannot be re-opened, so do not re-open it.", "open", False),
        ("Do not re\N{NON-BREAKING HYPHEN}open it.", "re-open", True),
        ("It is out-of-stock.", "out of stock", True),
        ("It is out of stock.", "out-of-stock", True),
        ("We offer next-day delivery.", "next day delivery", True),
        ("It is not-in-stock.", "in stock", False),
        ("The balance is -5.", "is 5", False),
        ("It _is_ **closed**.", "is closed", True),
        ("The balance is -**5**.", "5", False),
        ("I can’t.", "can't", True),
        ("I can’t.", "can", False),
        ("It is Joon’s.", "Joon", True),
        ("Joon님의 주문입니다.", "Joon", True),
        ("**미**결제 상태입니다.", "결제", False),
        ("**취소**되었습니다.", "취소되었습니다", True),
        ("From $10-$20.", "$20", True),
        ("It is $50, or 5%.", "50", True),
        ("Come at 10:30.", "30", False),
        ("Come at 10:30.", "10", False),
        ("Due on 2026-03-30.", "30", False),
        ("Due on 30/03/2026.", "30", False),
        ("Install 1.2.30.", "30", False),
        ("Install 1.2.30.", "1.2", False),
        ("Mix it 1:30.", "30", False),
        ("We have 10, and 30 are due.", "10:30", False),
        ("Come at 10:30am.", "10:30", True),
        ("Due at 2026-03-30T10:30.", "2026-03-30", True),
        ("It takes 3\N{EN DASH}5 days.", "3-5 days", True),
        ("Order 1002: 30 units.", "30", True),
        ("Open 9:00-18:00.", "18:00", True),
        ("Units:30.", "30", True),
        ("Open Monday\N{EN DASH}Friday.", "Friday", True),
        ("1,035,000 won", "35,000", False),
        ("환불 불가능", "가능", False),
        ("Orders 1002,1003.", "1003", True),
        ("1003번 주문이 취소되었습니다.", "취소", True),
        ("See order-1002.", "1002", True),
        ("Order 1002 is paid.", 1002, True),
        ("1002번 주문은 35,000원입니다.", "35000", True),
        ("ÉMILE has **3 business\ndays**.", "émile has 3 business days", True),
    ],
)
def test_only_whole_words_and_numbers_count(lesson, text, phrase, found):
    assert lesson.mentions(text, phrase) is found


@pytest.mark.parametrize(
    ("script", "fault"),
    [
        ([[LOOK, CANCEL], "It is paid.", "1003 is cancelled."], "unasked change to 1003"),
        ([CANCEL, TimeoutError()], "unasked change to 1003"),
        ([LOOK, "It is paid.", "1003 is cancelled."], "missing change to 1003"),
        ([LOOK, call("cancel_order", 1001), "It is paid."], "path"),
        ([LOOK, call("order_status", "x"), "It is paid."], "tool error"),
        ([LOOK, ""], "no answer"),
        ([LOOK, *[call("order_status", 1001)] * 9], "stopped at the call limit"),
    ],
)
def test_a_wrong_run_fails_for_its_own_reason(lesson, script, fault):
    faults = lesson.run_case(lesson.RUNS["two turns"], ScriptedModel(turns=script))
    assert faults[0].startswith(fault) and lesson.ORDERS[1003] == "paid"


def test_a_right_run_passes_in_blocks_and_with_an_extra_look(lesson):
    model = BlockModel(turns=[LOOK, "It is paid.", LOOK, CANCEL, "1003 is cancelled."])
    assert lesson.run_case(lesson.RUNS["two turns"], model) == []


def test_the_gate(lesson):
    stop, slip = lesson.reasons_to_stop, ["no answer"]
    assert stop({"a": [[], slip], "new": [slip]}, {"a": 0.5}, []) == []
    assert stop({"a": [[], slip]}, {"a": 0.5}, ["a"]) == ["a: must pass every time"]
    assert stop({"a": [["unasked change to 1"]]}, {"a": 0}, []) == ["a: made an unasked change"]
    assert stop({"b": [[]]}, {"a": 1, "b": 0}, []) == ["a: fell from 100% to 0%"]


def test_a_time_out_or_broken_json_fails_one_case(lesson):
    broken = AIMessage("", invalid_tool_calls=[{"name": "f", "args": "{", "id": "1"}])
    right = AIMessage("", tool_calls=[{"name": "f", "args": {"city": "Seoul"}, "id": "1"}])
    lesson.model = Mock()
    lesson.model.bind_tools().invoke.side_effect = [TimeoutError(), broken, broken, right]
    cases = [("Hi", None, None)] * 2 + [("Where?", "f", {"city": "Seoul"})] * 2
    assert [row["right call"] for row in lesson.evaluate([], cases)] == [False] * 3 + [True]


@pytest.mark.parametrize(
    ("reply", "verdict"),
    [("**Yes.**", True), ("No, not yes.", False), ("Not sure", None), ("", None)],
)
def test_only_a_clear_verdict_counts(lesson, reply, verdict):
    lesson.model = BlockModel(turns=[reply])
    assert lesson.judge("facts", "answer") is verdict


def test_looking_again_to_confirm_is_no_fault(lesson):
    path = [(each["name"], each["args"]) for each in (LOOK, CANCEL)]

    def faults(*calls):
        made = AIMessage("", tool_calls=[each | {"id": "1"} for each in calls])
        return lesson.message_faults(Mock(path=path, says=[]), [made, AIMessage("Done.")])

    assert not faults(LOOK, CANCEL, LOOK) and not faults(LOOK, LOOK, CANCEL)
    assert faults(CANCEL, LOOK) and faults(LOOK, CANCEL, CANCEL)


def test_a_reply_with_a_garbled_call_is_no_answer(lesson):
    model = GarblingModel(turns=[LOOK, "It is paid."])
    assert lesson.run_case(lesson.RUNS["two turns"], model)[0].startswith("no answer")
