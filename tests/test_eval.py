import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from toolcourse.evaluate import command as evaluate
from toolcourse.evaluate.cases import ExpectedCall, read_cases
from toolcourse.evaluate.scoring import calls_match
from toolcourse.main import main
from utils import ScriptedModel
from utils.settings import CourseError

TOOL = {"type": "function", "function": {"name": "f", "parameters": {"type": "object"}}}


def case(name, category, *expected):
    messages = [{"role": "user", "content": "서울?"}]
    return {
        "id": name,
        "category": category,
        "messages": messages,
        "tools": [TOOL],
        "expected": expected,
    }


def matches(given_calls, *accepted):
    calls = [{"name": "f", "args": arguments} for arguments in given_calls]
    return calls_match(calls, [ExpectedCall(name="f", arguments=a) for a in accepted])


@pytest.mark.parametrize(
    ("arguments", "accepted", "right"),
    [
        ({"city": " new  york,NY"}, {"city": ["New York, NY"]}, True),
        ({"n": "1.5"}, {"n": ["15"]}, False),
        ({"n": "-5"}, {"n": ["5"]}, False),
        ({"n": "1 5"}, {"n": ["15"]}, False),
        ({"sum": "a*b"}, {"sum": ["a/b"]}, False),
        ({"city": "York"}, {"city": ["New York"]}, False),
        ({}, {"unit": ["", "km"]}, True),
        ({}, {"unit": ["km"]}, False),
        ({"extra": 1}, {}, False),
        ({"n": 2.0}, {"n": [2]}, True),
        ({"n": "2"}, {"n": [2]}, False),
        ({"n": True}, {"n": [1]}, False),
        ({"rows": [{"a": "X"}]}, {"rows": [[{"a": ["x"], "b": ["", 1]}]]}, True),
        ({"rows": [2, 1]}, {"rows": [[1, 2]]}, False),
    ],
)
def test_arguments(arguments, accepted, right):
    assert matches([arguments], accepted) is right


def test_bfcls_looser_rule_is_used_only_when_named(tmp_path, monkeypatch, capsys):
    path = tmp_path / "cases.jsonl"
    wanted = {"name": "f", "arguments": {"city": ["New York"]}}
    path.write_text(json.dumps(case("a", "simple", wanted)), encoding="utf-8")
    turns = [{"name": "f", "args": {"city": "new-york"}}]
    monkeypatch.setattr(evaluate, "get_model", lambda: ScriptedModel(turns=turns))
    main(["eval", str(path)])
    assert "0/1" in capsys.readouterr().out
    main(["eval", str(path), "--bfcl"])
    shown = capsys.readouterr().out
    assert "1/1" in shown and "BFCL's rules" in shown


def test_calls_pair_off_in_any_order_and_only_once():
    assert matches([{"n": 1}, {"n": 2}], {"n": [1, 2]}, {"n": [1]})
    assert not matches([{"n": 1}, {"n": 1}], {"n": [1]}, {"n": [2]})
    assert not matches([{"n": 1}])


def test_the_report_is_by_category(tmp_path, monkeypatch, capsys):
    wanted = {"name": "f", "arguments": {"n": [1]}}
    cases = [case("a", "simple", wanted), case("b", "simple", wanted), case("c", "irrelevance")]
    path = tmp_path / "cases.jsonl"
    lines = (json.dumps(c, ensure_ascii=False) for c in cases)
    path.write_text("\r\n\r\n".join(lines), encoding="utf-8-sig", newline="")
    turns = [{"name": "f", "args": {"n": 1}}, {"name": "f", "args": {"n": 2}}, "No tool fits."]
    monkeypatch.setattr(evaluate, "get_model", lambda: ScriptedModel(turns=turns))
    assert main(["eval", str(path)]) == 0
    rows = [line.split()[:2] for line in capsys.readouterr().out.splitlines()[1:]]
    assert rows == [["simple", "1/2"], ["irrelevance", "1/1"], ["all", "2/3"], ["Wrong:", "b"]]


def test_a_bad_line_is_named(tmp_path):
    path = tmp_path / "cases.jsonl"
    path.write_text(json.dumps(case("a", "simple")) + '\n{"id": "b"}', encoding="utf-8")
    with pytest.raises(CourseError, match=r"line 2: Field required \(category\)"):
        read_cases(path)


@settings(derandomize=True, max_examples=50, database=None, deadline=None)
@given(st.binary(max_size=40))
def test_junk_gets_a_message(tmp_path_factory, junk):
    path = tmp_path_factory.getbasetemp() / "junk.jsonl"
    path.write_bytes(junk)
    with pytest.raises(CourseError, match="junk.jsonl"):
        read_cases(path)
