"""What `check` and `hint` say, apart from any one exercise."""

import linecache
import runpy
import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell
from langchain_core.tools import tool
from traitlets.config import Config

from tests.exercises.numbers import lesson_numbers
from tests.lessons.saved import code_cells
from utils import check, hint
from utils.blanking import BEGIN, blank_source
from utils.exercises import attempts
from utils.exercises.attempts import Ran, find_attempt
from utils.exercises.judging import judge
from utils.exercises.registry import Exercise, exercises_of, find_exercise
from utils.settings import CourseError

CALLS_IT = Exercise("99.1", "Demo", (), lambda answer: tool(answer).invoke({"n": 0}))


def cell(source):
    linecache.cache["<cell>"] = (len(source), None, source.splitlines(keepends=True), "<cell>")
    namespace = {"__name__": "__main__"}
    exec(compile(source, "<cell>", "exec"), namespace)
    return namespace["answer"]


def test_an_error_in_the_learners_code_is_theirs_with_its_line():
    verdict = judge(CALLS_IT, [cell('def answer(n):\n    "Doc."\n    return 1 / n\n')])
    assert verdict.status == "wrong"
    assert "Your code raised ZeroDivisionError" in verdict.message
    assert "line 3 of your cell:\n    return 1 / n" in verdict.message


def test_an_error_in_an_imported_file_is_not_given_a_line_of_the_cell(tmp_path):
    path = tmp_path / "helpers.py"
    path.write_text('\n\n\ndef divide(n):\n    "Doc."\n    return 1 / n\n', encoding="utf-8")
    divide = runpy.run_path(str(path))["divide"]
    assert "line 6 of helpers.py:\n    return 1 / n" in judge(CALLS_IT, [divide]).message
    answer = cell('def answer(n):\n    "Doc."\n    return divide(n)\n')
    answer.__globals__["divide"] = divide
    assert "line 3 of your cell:\n    return divide(n)" in judge(CALLS_IT, [answer]).message


def test_a_blank_is_not_attempted():
    blank = cell('def answer(n):\n    "Doc."\n    raise NotImplementedError\n')
    assert judge(CALLS_IT, [blank]).status == judge(CALLS_IT, [...]).status == "not attempted"


@pytest.fixture
def notebook(monkeypatch, tmp_path):
    """Runs cells in IPython, and judges an exercise after them."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # a shell replaces it
    config = Config(HistoryManager={"enabled": False})
    shell = InteractiveShell(config=config, ipython_dir=str(tmp_path))
    monkeypatch.setattr(attempts, "get_ipython", lambda: shell)

    def run(exercise_id, *sources):
        for source in ("from langchain_core.tools import tool", *sources):
            shell.run_cell(source, store_history=True)
        exercise = find_exercise(exercise_id)
        return judge(exercise, [shell.user_ns[name] for name in exercise.names])

    return run


def starters(number):
    return [blank_source(cell.source) for cell in code_cells(number) if BEGIN in cell.source]


VAT, _, INSTALMENT = starters("01")
RENAMED = '@tool\ndef calculate_instalment(price: int):\n    "Doc."\n'
PAUSE = starters("05")[1]


@pytest.mark.parametrize(
    "exercise_id, cells, words",
    [
        ("01.1", [VAT, VAT.replace("price * 1.1", "price + price / 10")], "print"),
        ("01.1", [VAT, VAT.replace("print(", "return (").replace("add_vat", "vat")], "defined vat"),
        ("01.1", [VAT, VAT.replace("print(", "return ")], "raised SyntaxError"),
        ("01.3", [INSTALMENT, RENAMED, "hint"], "calculate_instalment, but the check looks only"),
        ("01.3", [RENAMED + INSTALMENT], "calculate_instalment, but the check looks only"),
        ("05.2", [f"{PAUSE}\n    return 1"], "still reaches raise NotImplementedError"),
    ],
)
def test_an_attempt_that_behaves_as_the_starter_is_told_why(notebook, exercise_id, cells, words):
    verdict = notebook(exercise_id, *cells)
    assert verdict.status == ("error" if "raised" in words else "wrong")
    assert words in verdict.message


@pytest.mark.parametrize(
    "cells",
    [
        [f"# Let me see\n{VAT.replace('10_000', '500')}"],
        [VAT.replace("1.1", "1.2"), VAT],
        [VAT, RENAMED, "my_question = 'One of my own'"],
    ],
)
def test_looking_around_is_no_attempt(notebook, cells):
    assert notebook("01.1", *cells).status == "not attempted"


@pytest.mark.parametrize("number", lesson_numbers())
def test_each_starter_is_known_and_so_is_a_change_to_it(number):
    for exercise in exercises_of(number):
        before = []
        for each in code_cells(number):
            if f'check("{exercise.id}"' in each.source:
                break
            before.append(Ran(blank_source(each.source)))
        assert find_attempt(exercise, before) is None, exercise.id
        assert find_attempt(exercise, [*before, Ran(f"{before[-1].source}\nx = 1")]), exercise.id


GLOBALS = """
import asyncio
from langchain_core.runnables import RunnableLambda
from utils import get_embeddings, get_model

model, embeddings = get_model(), get_embeddings()
forgiving = model.with_fallbacks([RunnableLambda(str)])

def chatbot(text):
    return model.invoke(text)

def answer():
    return {}
"""


@pytest.mark.parametrize(
    "call, name",
    [
        ("chatbot('New')", "chatbot"),
        ("list(model.bind_tools([]).stream('New'))", "model"),
        ("asyncio.run(model.ainvoke('New'))", "model"),
        ("forgiving.invoke('New')", "forgiving"),
        ("get_model().invoke('New')", "get_model"),
        ("embeddings.embed_query('New')", "embeddings"),
    ],
)
def test_a_check_never_asks_the_notebooks_model(monkeypatch, call, name):
    monkeypatch.setenv("COURSE_MODEL", "recorded")
    answer = cell(GLOBALS.format(call))
    verdict = judge(Exercise("99.2", "Demo", (), lambda answer: answer()), [answer])
    assert verdict.status == "wrong"
    assert f"real model, through {name}," in verdict.message
    with pytest.raises(CourseError, match="No recording"):  # outside a check, it is asked
        answer.__globals__["chatbot"]("New")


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
