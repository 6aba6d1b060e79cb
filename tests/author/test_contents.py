import pytest
from nbformat import v4

from toolcourse.author.contents import link_lesson, stale_readmes
from toolcourse.outline import OUTLINE, outline
from utils.lessons import find_lessons

EMPTY_LIST = "Before\n\n<!-- lessons -->\n<!-- /lessons -->\n\nAfter"


@pytest.fixture
def course(tmp_path):
    (tmp_path / "solutions").mkdir()
    text = '[[parts]]\ntitle = { en = "Basics", ko = "기초" }\n'
    for stem, title in [("00_a", "One"), ("01_planned", "Later"), ("02_b", r"Two \1")]:
        text += f"[[parts.lessons]]\nstem = '{stem}'\ntitle = {{ en = '{title}', ko = '제목' }}\n"
        text += "learn = { en = 'Things', ko = '내용' }\n"
    (tmp_path / OUTLINE).write_text(text, encoding="utf-8")
    for stem in ("00_a", "02_b"):
        (tmp_path / "solutions" / f"{stem}.ipynb").touch()
    return tmp_path


def linked(text, stem, root, language="en"):
    notebook = v4.new_notebook(cells=[v4.new_markdown_cell(text)])
    link_lesson(notebook, stem, language, root)
    return notebook.cells[0].source


@pytest.mark.parametrize("ending", ["", "\n\nNext: [09 · Gone](09_gone.ipynb)\n"])
def test_a_lesson_ends_with_one_link_to_the_next_that_is_written(course, ending):
    assert linked(f"End{ending}", "00_a", course) == "End\n\nNext: [02 · Two \\1](02_b.ipynb)"


def test_the_link_is_in_the_lessons_language(course):
    assert linked("끝", "00_a", course, "ko") == "끝\n\n다음: [02 · 제목](02_b.ipynb)"


def test_the_last_lesson_gets_no_link(course):
    assert linked("End", "02_b", course) == "End"


def test_a_readme_is_stale_until_its_list_is_written(course):
    (course / "README.md").write_text(EMPTY_LIST, encoding="utf-8")
    [(path, renewed)] = stale_readmes(course)
    assert "| **Basics** | [00 · One](notebooks/00_a.ipynb) | Things |" in renewed
    assert renewed.startswith("Before") and renewed.endswith("After") and "Later" not in renewed
    path.write_text(renewed, encoding="utf-8")
    assert not list(stale_readmes(course))


def test_the_outline_has_every_lesson_under_its_own_heading():
    written = [(each.stem, each.sources("markdown")[0].splitlines()[0]) for each in find_lessons()]
    assert [(entry.stem, f"# {entry.heading}") for entry in outline()] == written


def test_the_courses_readmes_are_up_to_date():
    assert not list(stale_readmes())
