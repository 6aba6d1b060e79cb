"""Where settings are read from."""

import os
from pathlib import Path
from unittest.mock import patch

import pytest

from utils.language import language
from utils.settings import get_settings


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A course with a `.env` of its own, seen from a kernel in the learner's folder."""
    (tmp_path / "my-notebooks" / "week 2").mkdir(parents=True)
    (tmp_path / "my-notebooks" / ".course").mkdir()
    monkeypatch.setattr("utils.settings.ROOT", tmp_path)
    (tmp_path / ".env").write_text("COURSE_MODEL=local\n", "utf-8")
    monkeypatch.chdir(tmp_path / "my-notebooks")
    with patch.dict(os.environ, COURSE_DOTENV="true"):
        del os.environ["COURSE_MODEL"]
        os.environ.pop("COURSE_HOME", None)
        yield tmp_path


@pytest.mark.parametrize("folder", [".", "week 2"])
def test_a_dotenv_made_in_jupyterlab_is_read(course, folder, monkeypatch):
    Path(".env").write_text("COURSE_MODEL=ollama:mine\n", "utf-8")
    monkeypatch.chdir(folder)
    assert get_settings().model == "ollama:mine"


def test_without_one_the_courses_is_read(course):
    assert get_settings().model == "local"


@pytest.mark.parametrize("folder", ["my-notebooks", "copied by hand"])
def test_another_projects_further_up_is_not_read(course, folder, monkeypatch):
    monkeypatch.setattr("utils.settings.ROOT", course / "the course")
    (course / ".env").write_text("LANGSMITH_TRACING=true\nCOURSE_LANG=ko\n", "utf-8")
    (course / folder).mkdir(exist_ok=True)
    monkeypatch.chdir(course / folder)
    get_settings()
    assert "LANGSMITH_TRACING" not in os.environ and language() == "en"


def test_a_tilde_is_the_users_home(course):
    Path(".env").write_text("COURSE_HOME=~/models\n", "utf-8")
    assert get_settings().home == Path.home() / "models"
