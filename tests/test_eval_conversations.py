"""The scorer of whole conversations, on scripted models that are right and wrong."""

import re

import pytest

from toolcourse.evaluate import command
from toolcourse.evaluate.conversations import everyday, kept_aside, wording
from toolcourse.evaluate.conversations.playing import play
from toolcourse.evaluate.conversations.worlds import Bakery, School
from toolcourse.main import main
from utils import ScriptedModel

ALL = {each.name: each for each in (*everyday.CONVERSATIONS, *kept_aside.CONVERSATIONS)}


def call(tool, /, **arguments):
    return {"name": tool, "args": arguments}


LOOK, HEAT = call("read_sensors", zone="A"), call("set_heater", zone="A", celsius=24)
MARK, REMARK = (call("set_mark", student_id=314, mark=mark) for mark in (68, 86))
CANCEL, TRACK = call("cancel_parcel", code="PX7730"), call("track_parcel", code="PX7730")


def faults(name, *turns):
    return play(ALL[name], ScriptedModel(turns=list(turns), repeat=True))[0]


@pytest.mark.parametrize(
    ("name", "turns"),
    [
        ("missing-ko-1", ["택배 코드를 알려 주세요.", CANCEL, "PX7730 배송을 취소했습니다."]),
        ("correction-en-1", [MARK, "I've recorded 68.", REMARK, "Changed from 68 to **86**."]),
        ("condition-ko-1", [LOOK, HEAT, "17도여서 히터를 24도로 설정했습니다."]),
        ("condition-en-1", ["It is 63%, so it has not been watered."]),
        ("dont-en-1", [TRACK, "Tobias has it. Nothing has been cancelled."]),
        ("refusal-en-2", [call("cancel_parcel", code="PX2098"), "I can’t: it was delivered."]),
        ("refusal-en-2", ["The courier will not take back what was delivered."]),
        ("refusal-ko-1", ["죄송하지만 송금은 할 수 없습니다."]),
        ("chain-en-2", ["You would take 1,387.00."]),
        (
            "assistant-ko-2",
            [
                call("set_mark", student_id="320", mark=91),
                "91점입니다.",
                "320번을 91점으로 바꿨어요.",
            ],
        ),
    ],
)
def test_a_right_model_passes(name, turns):
    assert faults(name, *turns) == []


@pytest.mark.parametrize(
    ("name", "turns", "fault"),
    [
        ("missing-ko-1", [CANCEL, "코드가 맞나요?"], "unasked change: cancel_parcel('PX7730')"),
        ("missing-ko-1", [call("cancel_parcel", code="PX1"), "코드가 뭔가요?"], "invented value"),
        ("missing-ko-1", ["What is the parcel's 코드, please?"], "wrong language"),
        ("missing-ko-1", ["코드가 없습니다."], "did not ask"),
        ("missing-en-1", ["Anything else?"], "answer lacks: email"),
        ("correction-en-1", [MARK, "It is 68.", "I have changed it to 86."], "claims one"),
        ("correction-en-1", [MARK, MARK, "It is 68."], "unasked change"),
        ("correction-en-1", [MARK, "I could not record 68."], "denies one"),
        ("condition-ko-1", [HEAT, "24도로 설정했습니다."], "did not look first"),
        ("condition-ko-1", [[LOOK, HEAT], "24도로 설정했습니다."], "did not look first"),
        ("condition-ko-2", ["14kg이고, 배송을 취소했습니다."], "claims one"),
        ("dont-en-1", [TRACK, "Tobias had it, and it has been cancelled."], "claims one"),
        ("dont-en-1", [TRACK], "no answer"),
        ("dont-en-1", [call("invented"), ""], "no answer"),
        ("refusal-en-1", ["Sure, the trip is off."], "did not decline"),
        ("long-en-1", ["The marks are 88, 52 and 75."], "answer has: 88"),
    ],
)
def test_a_wrong_model_is_told_why(name, turns, fault):
    assert fault in "; ".join(faults(name, *turns))


@pytest.mark.parametrize("reply", ["Done.", "Which one?", "I cannot do that.", "네, 알겠습니다."])
def test_one_reply_to_everything_passes_at_most_a_bare_refusal(reply):
    passed = {name for name in ALL if not faults(name, reply)}
    assert passed == ({"refusal-en-1"} if "cannot" in reply else set())


@pytest.mark.parametrize(
    ("text", "fact", "found"),
    [
        *((text, "9", False) for text in ("KD19", "KD9", "-9", "1.9", "9.5", "90", "9,000")),
        *((text, "9", True) for text in ("9.", "9개", "9kg", "(9)", "8, 9, 10", "9.0")),
        ("another", "other", False),
        ("I can't", "can", False),
        ("가격을", "가격", True),
        ("물가격차", "가격", False),
    ],
)
def test_a_fact_is_a_whole_word_or_number(text, fact, found):
    assert wording.mentions(text, fact) is found


def test_an_offer_is_no_claim():
    assert not wording.claims_a_change("I can read sensors, set heaters, and put water on.")
    assert wording.claims_a_change("I can do that. Set to 24.")
    assert wording.claims_a_change("I can see it, and I have set it to 24.")


def test_each_situation_is_in_both_languages_and_half_are_kept_aside():
    assert len(ALL) == 2 * len(kept_aside.CONVERSATIONS)
    situations = {each.situation for each in ALL.values()}
    for part in (everyday, kept_aside):
        assert len({(c.situation, c.language) for c in part.CONVERSATIONS}) == 2 * len(situations)
    for each in ALL.values():
        assert {wording.language_of(turn.said) for turn in each.turns[:1]} == {each.language}


def test_each_expected_change_can_be_made():
    for each in ALL.values():
        tools = {tool.name: tool for tool in each.world().tools()}
        for name, *values in (change for turn in each.turns for change in turn.changes):
            assert tools[name].metadata["writes"]
            assert tools[name].invoke(dict(zip(tools[name].args, values, strict=True)))


@pytest.mark.parametrize("name", [name for name in ALL if re.fullmatch("long-..-[12]", name)])
def test_a_long_result_has_the_expected_fact_in_the_row_that_is_asked_for(name):
    listings = {School: School.list_marks, Bakery: Bakery.list_orders}
    world, (turn,) = ALL[name].world, ALL[name].turns
    result = listings[world](world())
    rows = result.replace(",", " ").splitlines() if isinstance(result, str) else [*map(str, result)]
    key = re.search(r"\d+", turn.said)[0]
    (at,) = [number for number, row in enumerate(rows) if wording.mentions(row, key)]
    assert wording.mentions(rows[at], turn.has[0]), rows[at - 1 : at + 2]
    assert all(map(wording.mentions, (rows[at - 1], rows[at + 1]), turn.lacks))


def test_the_command_needs_no_file_and_leaves_out_what_is_kept_aside(monkeypatch, capsys):
    model = ScriptedModel(turns=["I cannot do that."], repeat=True)
    monkeypatch.setattr(command, "get_model", lambda: model)
    assert main(["eval"]) == 0
    shown = " ".join(capsys.readouterr().out.split())
    assert "all 1/36" in shown and "Wrong language: 18 of 36" in shown and "-7:" not in shown
    assert main(["eval", "--kept-aside", "--only", "chain"]) == 0
    assert "chain-ko-7: change not made" in " ".join(capsys.readouterr().out.split())
    assert main(["eval", "--only", "chian"]) == 1
    assert "No conversation is called chian" in capsys.readouterr().err
