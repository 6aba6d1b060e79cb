import pytest
from nbformat import v4

from tests.mini_course import ran, write_lesson
from toolcourse.author.building import out_of_step, strays
from toolcourse.author.lint import problems_in
from toolcourse.author.shape import shape_problems
from utils.lessons import find_lessons

prose = v4.new_markdown_cell


@pytest.mark.parametrize("lesson", find_lessons(), ids=lambda lesson: lesson.stem)
def test_lesson_is_built_and_clean(lesson):
    assert out_of_step(lesson) == []
    assert problems_in(lesson.solution) + problems_in(lesson.blank) == []


@pytest.mark.parametrize("lesson", find_lessons(), ids=lambda lesson: lesson.stem)
def test_lesson_fits_a_learners_hour(lesson):
    assert list(shape_problems(lesson)) == []


def test_every_generated_file_has_its_lesson():
    assert strays() == []


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        (v4.new_code_cell("1"), "never run"),
        (ran("1", stderr="careful"), "stderr"),
        (ran("# NBVAL_SKIP"), "unchecked"),
        (ran("1", metadata={"tags": ["nbval-ignore-output"]}), "unchecked"),
        (ran("1", "saved in /home/kim/index"), "local path"),
        (ran("1", r"saved in C:\Users\kim"), "local path"),
        (prose("[Next](02_gone.ipynb#top)"), "leads to no lesson"),
        (prose("[Docs](../docs/models.md)"), "leads to no lesson"),
        (prose("```mermaid\nflowchart LR\n```"), "accDescr"),
        (prose("![](attachment:chart.png)"), "alt text"),
    ],
)
def test_each_fault_is_found(tmp_path, cell, words):
    (problem,) = problems_in(write_lesson(tmp_path, "01_one", cell).solution)
    assert words in problem


def test_sound_cells_are_left_alone(tmp_path):
    links = prose("[a](01_one.ipynb#top) [b](#top) [c](https://example.com/x) `tools[name](args)`")
    address = ran("1", "https://example.com/home/page")
    assert problems_in(write_lesson(tmp_path, "01_one", links, address).solution) == []
