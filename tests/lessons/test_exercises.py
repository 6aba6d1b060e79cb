"""Every exercise against its solution, its blank, another right answer and two wrong ones.

The first two are read from the saved notebooks, which nbval proves to be what running them gives.
The rest come from tests/lessons/lesson_NN/answers.py, which holds PRELUDE (what has run
by then) and ANSWERS: {id: {"right": code, "wrong": [(code, words of the message), ...]}}.
"right" may be a list. Its EQUIVALENT is for benchmarks/mutate_solutions.py.
"""

import linecache
from importlib import import_module

import pytest

from tests.exercises.numbers import lesson_numbers
from tests.lessons.saved import code_cells, output_of
from utils.exercises.attempts import Ran
from utils.exercises.judging import judge
from utils.exercises.registry import exercises_of, find_exercise
from utils.settings import NOTEBOOKS_DIR, SOLUTIONS_DIR

IDS = [found.id for number in lesson_numbers() for found in exercises_of(number)]


def answers_for(exercise_id):
    module = import_module(f"tests.lessons.lesson_{exercise_id[:2]}.answers")
    return module.PRELUDE, module.ANSWERS[exercise_id]


def attempt(exercise_id, *cells):
    namespace = {"__name__": "__main__"}
    for number, source in enumerate(cells):
        name = f"<cell {number}>"
        linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
        exec(compile(source, name, "exec"), namespace)
    exercise = find_exercise(exercise_id)
    return judge(exercise, [namespace[name] for name in exercise.names], [Ran(cells[-1])])


@pytest.mark.parametrize("exercise_id", IDS)
def test_solution_passes_and_blank_is_not_attempted(exercise_id):
    call = f'check("{exercise_id}", {", ".join(find_exercise(exercise_id).names)})'
    assert f"{exercise_id}: passed." in output_of(exercise_id[:2], call)
    assert f"{exercise_id}: not attempted." in output_of(exercise_id[:2], call, NOTEBOOKS_DIR)


@pytest.mark.parametrize("exercise_id", IDS)
def test_another_right_answer_passes(exercise_id):
    prelude, answers = answers_for(exercise_id)
    for source in [answers["right"]] if isinstance(answers["right"], str) else answers["right"]:
        verdict = attempt(exercise_id, prelude, source)
        assert verdict.status == "passed", f"{source}\n{verdict.message}"


@pytest.mark.parametrize("exercise_id", IDS)
def test_wrong_answers_are_told_what_is_wrong(exercise_id):
    prelude, answers = answers_for(exercise_id)
    assert len(answers["wrong"]) >= 2
    for source, words in answers["wrong"]:
        verdict = attempt(exercise_id, prelude, source)
        assert verdict.status == "wrong", source
        assert words and words in verdict.message


@pytest.mark.parametrize("exercise_id", IDS)
def test_hints_come_in_steps(exercise_id):
    assert len(find_exercise(exercise_id).hints) >= 2


@pytest.mark.parametrize("number", [p.name[:2] for p in sorted(SOLUTIONS_DIR.glob("*.ipynb"))])
def test_lesson_has_a_check_for_each_exercise(number):
    written = sum("### BEGIN SOLUTION" in cell.source for cell in code_cells(number))
    assert written == len(exercises_of(number))
    assert written >= 3 or number == "00"
