import pytest

from toolcourse.author.recording import save
from utils.models.recordings import Exchange


@pytest.fixture
def no_models(tmp_path, monkeypatch):
    """A computer with nothing downloaded and nothing recorded."""
    monkeypatch.setenv("COURSE_HOME", str(tmp_path / "모델 home"))
    monkeypatch.setenv("COURSE_RECORDINGS", str(tmp_path))
    monkeypatch.setenv("COURSE_MODEL", "auto")
    return tmp_path


@pytest.fixture
def stage(no_models):
    """Put a made-up exchange where recordings are looked for. It never leaves the test."""
    staged = []

    def add(request, **response):
        staged.append(Exchange("made-up", request, response))
        save(no_models / f"{len(staged)}.json", staged[-1:], {})

    return add
