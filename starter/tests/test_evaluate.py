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
        ("It takes 3-5, 4~5 or 2\N{EN DASH}5 days", "5 days", False),
        ("Come at 10:30.", "10:30", True),
        ("Ticket 101: 30 units", "101", True),
        ("The balance is -12.5", "12.5", False),
        ("The balance is -12.5", "-12.5", True),
        ("- 101\n- T-103", "101", True),
        ("- 101\n- T-103", "103", True),
        ("Tickets #101, 103.", "101", True),
        ("It is **Open**.", "open", True),
        ("101번은 Joon님의 노트북입니다", "joon", True),
        ("101번은 Joon님의 노트북입니다", "노트북", True),
    ],
)
def test_words_are_whole(answer, phrase, found):
    assert says(answer, phrase) is found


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
