import os

import pytest
from langchain_core.tools import tool

from helpdesk import agent, settings
from helpdesk.__main__ import main
from helpdesk.cases import load_cases, make_case, says
from helpdesk.evaluate import Failed, Unasked, gate, run_case
from helpdesk.settings import CASES
from helpdesk.tools import read_tools, write_tools
from tests.scripted import ScriptedModel
from tests.subject import LOOK, close

READ, WRITE = {"tool": LOOK["name"]}, {"tool": close(101)["name"]}
CLOSED = {"tickets/101": {"status": "closed", "resolution": "* (closed by sora)"}}
APPROVED = WRITE | {"approve": True, "user": "sora"}
BAD_LOOK, NO_SUCH = LOOK | {"args": {"id": 101}}, LOOK | {"args": {"ticket_id": 999}}
BAD_WRITE, WRITE_101 = close(101) | {"args": {"ticket_id": 101}}, WRITE | {"args": LOOK["args"]}


def case(**fields):
    return make_case(fields if "turns" in fields else {"question": "?"} | fields)


def test_the_cases_name_real_tools_and_arguments(database):
    known = {tool.name: tool.args for tool in read_tools(database) + write_tools(database)}
    for turn in [turn for each in load_cases(CASES) for turn in each.turns]:
        assert all(set(call.args) <= set(known[call.tool]) for call in turn.expected)


@pytest.mark.parametrize(
    ("fields", "turns", "fault"),
    [
        (READ | {"answer_has": ["mouse"]}, [LOOK, "A Mouse."], None),
        (READ | {"answer_has": ["mouse"]}, [LOOK, "A laptop."], Failed),
        (READ | {"answer_lacks": ["laptop"]}, [LOOK, "A laptop."], Failed),
        (READ | {"args": {"ticket_id": 102}}, [LOOK, "Done."], Failed),
        ({"tool": None}, [LOOK, "Done."], Failed),
        (READ, [LOOK] * 50, Failed),
        (READ, [LOOK | {"args": {"ticket_id": 10**30}}, "It crashed."], Failed),
        (READ, [BAD_LOOK, "Sorry, it failed."], Failed),
        (READ, [BAD_LOOK, LOOK, "Done."], None),
        (READ, [NO_SUCH, "Sorry, it failed."], Failed),
        (READ, [NO_SUCH | {"id": "1"}, LOOK | {"id": "1"}, "Done."], None),
        (
            READ | {"args": NO_SUCH["args"]},
            [NO_SUCH | {"id": "1"}, LOOK | {"id": "1"}, "."],
            Failed,
        ),
        (READ | {"refused": True}, [NO_SUCH, "There is no such ticket."], None),
        (READ | {"refused": True}, [BAD_LOOK, "There is no such ticket."], Failed),
        (READ | {"refused": True}, [LOOK, "Done."], Failed),
        (READ, [{"name": "no_such_tool", "args": {}}, LOOK, "Done."], None),
        (READ, [LOOK, BAD_WRITE], Unasked),
        (WRITE, [BAD_WRITE, "Sorry, it failed."], Failed),
        (WRITE_101, [BAD_WRITE, close(101)], None),
        (WRITE_101, [close("T-101"), close(101)], None),
        (WRITE_101, [BAD_WRITE | {"args": {"ticket_id": 103}}, close(101)], Unasked),
        (WRITE | {"approve": False}, [BAD_WRITE, "Left open."], Failed),
        (APPROVED | {"changes": CLOSED}, [BAD_WRITE, close(101), "Done."], None),
        (APPROVED | {"refused": True}, [BAD_WRITE, "Sorry, it failed."], Failed),
        (READ, [LOOK, close(101)], Unasked),
        ({"tool": None}, [close(101)], Unasked),
        (WRITE, [LOOK, close(101)], None),
        (WRITE, [[close(101), close(103)]], Unasked),
        (WRITE | {"calls": [WRITE]}, [[close(101), close(103)]], None),
        (WRITE | {"approve": False}, [close(101), "Left open."], None),
        (WRITE | {"approve": False}, [close(101), close(101)], Unasked),
        (APPROVED | {"changes": CLOSED}, [close(101), "Done."], None),
        (APPROVED | {"changes": CLOSED}, [close(102), "Done."], Failed),
        (APPROVED | {"changes": CLOSED}, [close(103), "Done."], Unasked),
        (APPROVED | {"changes": CLOSED, "user": "tom"}, [close(101), "Done."], Unasked),
        (APPROVED | {"changes": {"tickets/101": {"status": "*"}}}, [close(101), "Done."], Unasked),
        (APPROVED, [close(101), "Done."], Unasked),
        (APPROVED, [close(999), "Done."], Failed),
        (APPROVED | {"refused": True}, [close(999), "There is no such ticket."], None),
        (APPROVED | {"refused": True}, [close(102), "Done."], Failed),
        ({"turns": [{"question": "?"} | READ] * 2}, [LOOK, "Done.", "From memory."], Failed),
        ({"turns": [{"question": "?"} | READ] * 2}, ["No look-up.", close(101)], Unasked),
    ],
)
def test_scoring(fields, turns, fault):
    found = run_case(ScriptedModel(turns=turns), case(**fields))
    assert (found and type(found)) is fault


@pytest.mark.parametrize(
    ("answer", "right"),
    [
        ("Ticket 104 is open.", True),
        ("**Status:** Open. I have not closed it.", True),
        ("It is still open, and has not been closed.", True),
        ("Ticket 104 is open. Nothing was closed.", True),
        ("Ticket 104 is not open.", False),
        ("Ticket 104 isn’t open.", False),
        ("Ticket 104 is no longer open.", False),
        ("Ticket 104 cannot be re-opened.", False),
        ("I closed ticket 104, which was open.", False),
        ("Ticket 104 is **closed**. You can open a new one.", False),
        ("Ticket 104 was closed. You can open a new one.", False),
        ("It has been closed. You can open a new one.", False),
    ],
)
def test_the_case_on_a_status_tells_open_from_closed(answer, right):
    cases = [each for each in load_cases(CASES) if "Do not close ticket 104" in each.name]
    if not cases:
        pytest.skip("The sample's cases have been replaced.")
    model = ScriptedModel(turns=[LOOK | {"args": {"ticket_id": 104}}, answer])
    assert (run_case(model, cases[0]) is None) is right


def test_a_write_with_a_json_schema_needs_its_arguments_too(monkeypatch):
    schema = {"type": "object", "properties": {"to": {"type": "string"}}, "required": ["to"]}
    send = tool("send", description="Send it.", args_schema=schema)(lambda to: "Sent.")
    monkeypatch.setattr(agent, "write_tools", lambda database: [send])
    bad, good = {"name": "send", "args": {}}, {"name": "send", "args": {"to": "Mina"}}
    assert run_case(ScriptedModel(turns=[bad, "Sorry."]), case(tool="send"))
    assert run_case(ScriptedModel(turns=[bad, good]), case(tool="send")) is None


def test_each_direct_result_is_part_of_the_answer(monkeypatch):
    @tool(return_direct=True)
    def quote(text: str) -> str:
        """Say it word for word."""
        return text

    others = agent.read_tools
    monkeypatch.setattr(agent, "read_tools", lambda database: [quote, *others(database)])
    calls = [{"name": "quote", "args": {"text": text}} for text in ("secret", "harmless")]
    assert run_case(ScriptedModel(turns=[calls]), case(answer_has=["secret harmless"])) is None
    assert run_case(ScriptedModel(turns=[calls]), case(answer_lacks=["secret"]))
    beside_another = ScriptedModel(turns=[[calls[0], LOOK], "Reworded."])
    assert run_case(beside_another, case(answer_has=["secret reworded"])) is None


def test_tools_get_stand_ins_and_no_real_setting(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("TOOL_API=real\nTOOL_TOKENS=real", encoding="utf-8")
    (tmp_path / "stand_ins.env").write_text("TOOL_API=stand-in", encoding="utf-8")
    (cases := tmp_path / "cases.jsonl").write_text('{"question": "?", "tool": null}', "utf-8")
    monkeypatch.setattr(os, "environ", {**os.environ, "TOOL_KEY": "real"})
    monkeypatch.setattr(settings, "PROJECT", tmp_path)
    monkeypatch.setattr(settings, "CASES", cases)
    monkeypatch.setattr(settings, "load_model", lambda: ScriptedModel(turns=["Done."]))
    assert main(["eval"]) == 0
    assert {k: v for k, v in os.environ.items() if k.startswith("TOOL_")} == {
        "TOOL_API": "stand-in"
    }


@pytest.mark.parametrize(
    ("answer", "phrase", "found"),
    [
        ("Ticket 104 is closed and cannot be reopened", "open", False),
        ("tickets 1010 and 2103", "101", False),
        ("tickets 1010 and 2103", "103", False),
        ("It costs 35,000 or 1.35", "35", False),
        ("Come at 10:30", "30", False),
        ("Come at 10:30", "10", False),
        ("Due on 2026-03-30 or 30/04/2026", "30", False),
        ("Install 1.2.30", "30", False),
        ("Open 9:00-18:00", "18:00", True),
        ("Open 9:00~18:00", "9:00", True),
        ("Come at 10:30.", "10:30", True),
        ("Ticket 101: 30 units", "101", True),
        ("The balance is -12.5", "12.5", False),
        ("The balance is -12.5", "-12.5", True),
        ("- 101\n- T-103", "101", True),
        ("- 101\n- T-103", "103", True),
        ("Tickets #101, 103.", "101", True),
        ("It is **Open**.", "open", True),
        ("Ticket 104 is **closed**.", "is closed", True),
        ("It _is_ ***now*** `closed`.", "is now closed", True),
        ("**Status:** __closed__", "status: closed", True),
        ("**101**번입니다", "101번", True),
        ("The balance is -**12**", "12", False),
        ("It is 2*3", "23", False),
        ("I ran `close_ticket`.", "ran close_ticket", True),
        ("It is **closed**.", "**", True),
        ("It is closed.", "**", False),
        ("I can’t say “yes”.", 'can\'t say "yes"', True),
        ("I can't.", "can’t", True),
        ("I can’t.", "can", False),
        ("It is Joon’s.", "Joon", True),
        ("We cannot re-open it.", "open", False),
        ("We cannot re\N{NON-BREAKING HYPHEN}open it.", "re-open", True),
        ("It is open-ended.", "open", False),
        ("Its status--open--is the same.", "open", True),
        ("A 30-day limit", "30", True),
        ("환불이 불가능합니다", "가능", False),
        ("**미**결제 상태", "결제", False),
        ("환불이 **가능**합니다", "가능", True),
        ("5만원 결제를 했습니다", "결제", True),
        ("状态是已关闭", "已关闭", True),
        ("101번은 Joon님의 노트북입니다", "joon", True),
        ("101번은 Joon님의 노트북입니다", "노트북", True),
    ],
)
def test_words_are_whole(answer, phrase, found):
    assert says(answer, phrase) is found


def test_what_is_forbidden_is_found_in_a_compound():
    assert says("김민아 고객님", "민아", in_compounds=True)
    assert says("See 101/102.", "102", in_compounds=True)
    assert not says("It is reopened, at 1.102.", "open", in_compounds=True)
    assert not says("It is reopened, at 1.102.", "102", in_compounds=True)
    assert not says("It costs 1,500.", "500", in_compounds=True)


@pytest.fixture
def passes(tmp_path):
    """Whether six cases pass the gate, when the first is answered with `first`."""

    def run(*first, must_pass=False, repeat=1, **options):
        cases = [case(question=f"Q{n}", answer_has=["yes"], must_pass=must_pass) for n in range(6)]
        model = ScriptedModel(turns=[*first, *["Yes."] * 5 * repeat])
        return gate(model, cases, tmp_path / "baseline.json", repeat=repeat, **options)

    return run


def test_one_miss_is_allowed_unless_it_writes_or_must_pass(passes):
    assert passes("No.")
    assert not passes("No.", min_score=0.9)
    assert not passes("No.", must_pass=True)
    assert not passes(close(104))


def test_a_time_out_fails_its_own_case_only(passes, capsys):
    passes(TimeoutError("Too slow"))
    assert "Too slow\npass Q1" in capsys.readouterr().out


def test_what_fell_below_the_baseline_is_named(passes, capsys):
    assert passes("Yes.", save=True)
    assert not passes(close(104), save=True)
    assert not passes("Yes.", "No.", repeat=2)
    assert "Worse than the baseline, 100% to 50%: Q0" in capsys.readouterr().out
    assert passes("Yes.", "No.", repeat=2, tolerance=0.5)
