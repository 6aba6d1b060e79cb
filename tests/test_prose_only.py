"""Every lesson runs to its end on a provider that answers in prose and never calls a tool.

One lesson: pytest tests/test_prose_only.py -k 03
"""

import nbformat
import pytest

from tests.stand_ins import OpenAIStandIn
from utils.authoring.lessons import find_lessons
from utils.authoring.notebook_files import read_notebook
from utils.authoring.running import run_notebook
from utils.settings import CourseError

MAX_REQUESTS = 150  # far more than a lesson makes, and far fewer than a graph's default limit


def run_on_prose(notebook, name, empty_home, cell_seconds=180):
    with OpenAIStandIn(max_requests=MAX_REQUESTS) as provider:
        no_models = {"COURSE_HOME": str(empty_home), "HF_HUB_OFFLINE": "1"}
        run_notebook(notebook, name, cell_seconds, **provider.environment(), **no_models)
    # A cell may have caught the stand-in's refusal.
    assert len(provider.requests) <= MAX_REQUESTS, f"{name} asks the model over and over"


def notebook_of(source):
    return nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])


@pytest.mark.parametrize("lesson", find_lessons(), ids=lambda lesson: lesson.stem)
def test_lesson_runs_to_its_end(lesson, tmp_path):
    run_on_prose(read_notebook(lesson.solution), lesson.solution.name, tmp_path)


def test_a_lesson_that_waits_for_a_tool_call_fails(tmp_path):
    source = """
from utils import get_model

pytestmark = pytest.mark.slowmodel = get_model()
while not model.invoke("Call a tool.").tool_calls:
    pass
"""
    with pytest.raises(CourseError, match="endless loop"):
        run_on_prose(notebook_of(source), "waiting", tmp_path)


def test_a_lesson_that_never_ends_fails(tmp_path):
    with pytest.raises(CourseError, match="timed out"):
        run_on_prose(notebook_of("import time; time.sleep(600)"), "stuck", tmp_path, cell_seconds=2)
