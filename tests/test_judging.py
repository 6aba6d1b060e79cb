"""What `check` and `hint` say, apart from any one exercise."""

import linecache

import pytest
from langchain_core.tools import tool

from utils import check, hint
from utils.exercises.judging import judge
from utils.exercises.registry import Exercise, find_exercise
from utils.settings import CourseError

CALLS_IT = Exercise("99.1", "Demo", (), lambda answer: tool(answer).invoke({"n": 0}))


def cell(source):
    linecache.cache["<cell>"] = (len(source), None, source.splitlines(keepends=True), "<cell>")
    namespace = {}
    exec(compile(source, "<cell>", "exec"), namespace)
    return namespace["answer"]


def test_an_error_in_the_learners_code_is_theirs_with_its_line():
    verdict = judge(CALLS_IT, [cell('def answer(n):\n    "Doc."\n    return 1 / n\n')])
    assert verdict.status == "wrong"
    assert "Your code raised ZeroDivisionError" in verdict.message
    assert "line 3 of your cell:\n    return 1 / n" in verdict.message


def test_a_blank_is_not_attempted():
    blank = cell('def answer(n):\n    "Doc."\n    raise NotImplementedError\n')
    assert judge(CALLS_IT, [blank]).status == judge(CALLS_IT, [...]).status == "not attempted"


def test_hints_come_one_at_a_time(capsys):
    first, second = find_exercise("01.1").hints[:2]
    hint("01.1")
    said = capsys.readouterr().out
    assert first in said and second not in said
    hint("01.1")
    assert second in capsys.readouterr().out


def test_a_mistyped_call_is_put_right():
    with pytest.raises(CourseError, match="That lesson has 01.1, 01.2"):
        check("01.99", None)
    with pytest.raises(CourseError, match=r'Call it as check\("01.1", '):
        check("01.1")
