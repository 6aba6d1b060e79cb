"""A school's proxy must change nothing in a lesson that makes an HTTP client of its own."""

import pytest

from tests.stand_ins import OpenAIStandIn
from toolcourse.author.notebook_files import read_notebook
from toolcourse.author.running import run_notebook
from utils.lessons import find_lessons

pytestmark = pytest.mark.slow
WITH_A_CLIENT = [
    lesson
    for lesson in find_lessons()
    if "ChatOpenAI(" in lesson.solution.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("lesson", WITH_A_CLIENT, ids=lambda lesson: lesson.stem)
def test_a_lesson_neither_uses_the_proxy_nor_warns_of_it(lesson):
    notebook = read_notebook(lesson.solution)
    with OpenAIStandIn() as proxy:
        settings = {"http_proxy": proxy.url, "https_proxy": proxy.url, "no_proxy": "shop.test"}
        run_notebook(notebook, lesson.stem, **settings)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert proxy.requests == []
