import shutil
import subprocess
import sys

import pytest
from nbformat import v4

from tests.mini_course import edit, write_lesson
from toolcourse.author import building
from toolcourse.author.building import build_lesson, out_of_step, strays
from toolcourse.author.kernel_guard import GUARD, add_guard
from toolcourse.author.notebook_files import code_cells, read_notebook
from toolcourse.environment import clean_environment
from utils.lessons import Lesson, find_lessons
from utils.settings import CourseError

pytestmark = pytest.mark.slow
EXERCISE = "### BEGIN SOLUTION\nx = 42\n# STARTER: x = ...\n### END SOLUTION"
SHOW = 'print("x is", flush=True)\nprint(x)\ndisplay("between")\nprint("서울")'


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    lesson = write_lesson(tmp_path_factory.mktemp("내 강의"), "01_one", "y = 1", EXERCISE, SHOW)
    build_lesson(lesson)
    return lesson


@pytest.fixture
def lesson(built, tmp_path):
    return Lesson(built.stem, shutil.copytree(built.root, tmp_path / "course"))


@pytest.fixture
def no_kernel(monkeypatch):
    monkeypatch.setattr(building, "run_notebook", lambda *args, **kwargs: None)


def git(lesson, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    command = ["git", *identity, "-c", "commit.gpgsign=false", *arguments]
    subprocess.run(command, cwd=lesson.root, check=True, capture_output=True)


def test_both_copies_are_run_and_only_one_has_the_answer(built):
    def shown(path):
        outputs = read_notebook(path).cells[-1].outputs
        return [output.get("text") or output.data["text/plain"] for output in outputs]

    assert shown(built.solution) == ["x is\n42\n", "'between'", "서울\n"]
    assert shown(built.blank) == ["x is\nEllipsis\n", "'between'", "서울\n"]
    assert read_notebook(built.blank).cells[1].source == "x = ..."
    assert read_notebook(built.blank).metadata.language_info == {"name": "python"}
    assert out_of_step(built) == []


def test_building_again_changes_no_byte(built, lesson):
    build_lesson(lesson)
    assert lesson.solution.read_bytes() == built.solution.read_bytes()
    assert lesson.blank.read_bytes() == built.blank.read_bytes()


def test_a_failing_cell_is_named_and_nothing_is_written(built, lesson):
    edit(lesson.solution, "y = 1", "y = 1 / 0")
    with pytest.raises(CourseError, match=r"(?s)01_one.ipynb failed in code cell 1.*ZeroDivision"):
        build_lesson(lesson)
    assert lesson.blank.read_bytes() == built.blank.read_bytes()


@pytest.mark.parametrize("copy", ["solution", "blank"])
def test_an_edit_to_either_copy_puts_them_out_of_step(lesson, copy):
    edit(getattr(lesson, copy), "y = 1", "y = 2")
    assert "out of step" in out_of_step(lesson)[0]


def test_missing_and_orphaned_copies_are_reported(lesson):
    lesson.blank.rename(lesson.blank.with_name("02_gone.ipynb"))
    assert "is missing" in out_of_step(lesson)[0]
    assert "notebooks/02_gone.ipynb has no lesson" in strays(lesson.root)[0]


@pytest.mark.parametrize("state", ["no git", "untracked", "modified", "staged"])
def test_uncommitted_edits_are_never_discarded(lesson, no_kernel, state):
    if state != "no git":
        git(lesson, "init")
    if state in ("modified", "staged"):
        git(lesson, "add", ".")
        git(lesson, "commit", "-m", "Build")
    edit(lesson.blank, "x = ...", "x = 'my work'")
    if state == "staged":
        git(lesson, "add", ".")
    with pytest.raises(CourseError, match="edits that building would discard"):
        build_lesson(lesson)
    assert "my work" in lesson.blank.read_text(encoding="utf-8")


def test_committed_edits_give_way(lesson, no_kernel):
    edit(lesson.blank, "x = ...", "x = 'my work'")
    for command in (["init"], ["add", "."], ["commit", "-m", "Edit"]):
        git(lesson, *command)
    build_lesson(lesson)
    assert "my work" not in lesson.blank.read_text(encoding="utf-8")


def test_an_untouched_copy_is_rebuilt_before_it_is_committed(lesson, no_kernel):
    edit(lesson.solution, "y = 1", "y = 2")
    build_lesson(lesson)
    assert "y = 2" in lesson.blank.read_text(encoding="utf-8")


@pytest.mark.parametrize("copy", ["solution", "blank"])
def test_an_edit_saved_during_the_build_survives(lesson, monkeypatch, copy):
    path = getattr(lesson, copy)
    monkeypatch.setattr(building, "run_notebook", lambda *a, **k: edit(path, "y = 1", "y = 10"))
    with pytest.raises(CourseError):
        build_lesson(lesson)
    assert "y = 10" in path.read_text(encoding="utf-8")


def test_the_first_cell_says_so_in_a_python_without_the_course(built, tmp_path):
    (tmp_path / "utils.py").write_text("DATA_DIR = 'some other project'", encoding="utf-8")
    first = code_cells(read_notebook(built.blank))[0].source
    assert first.count(GUARD) == 1
    (tmp_path / "cell.py").write_text(first, encoding="utf-8")
    command = [sys.executable, "-S", "-E", "cell.py"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.stderr.splitlines()[-1].startswith("ModuleNotFoundError")
    assert "Pick the course's .venv as kernel" in result.stderr


@pytest.mark.parametrize("name", ["utils.py", "utils/__init__.py"])
def test_the_first_cell_names_a_learners_own_utils(name, tmp_path):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("def check(): pass", encoding="utf-8")
    command = [sys.executable, "-c", GUARD]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.stderr.splitlines()[-1].startswith("ImportError: Your own utils.py")


@pytest.mark.parametrize("old", ["", GUARD, "import toolcourse.ready  # Other words.\n"])
def test_an_earlier_guard_is_replaced(old):
    notebook = v4.new_notebook(cells=[v4.new_code_cell(f"{old}import json")])
    add_guard(notebook)
    assert notebook.cells[0].source == f"{GUARD}import json"


@pytest.mark.parametrize("name", ["1", "01", "01_one", "01_one.ipynb", "solutions/01_one.ipynb"])
def test_ways_to_name_a_lesson(built, name):
    assert find_lessons([name], built.root) == [built]


@pytest.mark.parametrize("name", ["2", "", "01_o", "*"])
def test_an_unknown_lesson_lists_the_known(built, name):
    with pytest.raises(CourseError, match="one of: 01_one"):
        find_lessons([name], built.root)


def test_kernels_get_no_keys_tracing_or_provider(monkeypatch):
    removed = ["OPENAI_API_KEY", "OPENAI_BASE_URL", "LANGSMITH_TRACING", "GROQ_API_KEY", "HF_TOKEN"]
    kept = ["COURSE_HOME", "OMP_NUM_THREADS", "HF_HUB_DOWNLOAD_TIMEOUT"]
    for name in [*removed, *kept, "COURSE_MODEL", "COURSE_JOURNAL"]:
        monkeypatch.setenv(name, "set")
    environment = clean_environment(COURSE_DATA="live")
    assert not {*removed, "COURSE_JOURNAL"} & set(environment)
    assert [environment[name] for name in kept] == ["set"] * 3
    assert (environment["COURSE_MODEL"], environment["COURSE_DATA"]) == ("recorded", "live")
