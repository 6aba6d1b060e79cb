"""What a learner is told in Korean, and what the language must not change."""

import os
import re
import subprocess
import sys

import pytest
from langchain_core.messages import AIMessage, HumanMessage
from rich.cells import cell_len

import utils
from tests.lessons.test_exercises import IDS, answers_for, attempt
from toolcourse.environment import clean_environment
from utils.language import EXERCISE, PASSED
from utils.settings import CourseError

pytestmark = pytest.mark.usefixtures("korean")
HANGUL = re.compile("[가-힣]")


@pytest.mark.parametrize("exercise_id", IDS)
def test_a_check_judges_alike_and_explains_in_korean(exercise_id):
    prelude, answers = answers_for(exercise_id)
    right = answers["right"] if isinstance(answers["right"], str) else answers["right"][0]
    assert attempt(exercise_id, prelude, right).status == "passed"
    verdict = attempt(exercise_id, prelude, answers["wrong"][0][0])
    assert verdict.status == "wrong" and HANGUL.search(verdict.message)


def test_a_pass_is_worded_as_progress_looks_for_it(capsys):
    utils.check("00.1", lambda price, quantity: price * quantity)
    assert re.match(rf"(?=연습){EXERCISE} 00\.1: {PASSED}\.", capsys.readouterr().out)


def test_a_learners_text_is_no_template(capsys):
    utils.check("00.1", lambda price, quantity: "{price.__class__} %s {")
    assert "결과는 '{price.__class__} %s {'입니다" in capsys.readouterr().out


def test_shows_labels_line_up(capsys):
    call = {"name": "add", "args": {}, "id": "a"}
    utils.show([HumanMessage("@"), AIMessage("@", tool_calls=[call])])
    question, says, _ = capsys.readouterr().out.splitlines()
    assert question.startswith("질문") and cell_len(question) == cell_len(says)


def test_an_error_that_a_tool_may_pass_on_keeps_its_english_text(monkeypatch):
    def error_in(language):
        monkeypatch.setenv("COURSE_LANG", language)
        with pytest.raises(CourseError) as raised:
            utils.get_embeddings().embed_query("Nobody has recorded this.")
        return raised.value

    english, korean = error_in("en"), error_in("ko")
    assert str(english) == str(korean)
    shown, translation = korean._render_traceback_()
    assert [shown] == english._render_traceback_() and "녹화본" in translation


def test_builds_and_graders_do_not_inherit_the_language():
    assert "COURSE_LANG" not in clean_environment()


def test_hints_reach_a_cp949_console(tmp_path):
    code = "import utils; utils.hint('00.1'); utils.hint('00.1'); utils.progress()"
    environment = {**os.environ, "PYTHONIOENCODING": "cp949"}
    output = subprocess.check_output([sys.executable, "-c", code], env=environment, cwd=tmp_path)
    assert "힌트 2/2: 파이썬" in output.decode("cp949")
