import pytest

from toolcourse import prose
from utils.lessons import find_lessons


@pytest.fixture
def korean(monkeypatch):
    monkeypatch.setenv("COURSE_LANG", "ko")


@pytest.fixture
def stand_in_prose(tmp_path, monkeypatch):
    """Lesson 01 with a made-up translation that a test may change. Returns that file."""
    monkeypatch.setattr(prose, "TRANSLATIONS_DIR", tmp_path / "translations")
    (lesson,) = find_lessons(["01"])
    passages = (
        f"{prose.marker(key, text)}\n{text.replace('# Exercise', '# 연습 문제')}\n\n번역입니다.\n"
        for key, text in prose.english_cells(lesson.solution).items()
    )
    path = prose.lesson_path(lesson.stem, "ko")
    path.parent.mkdir(parents=True)
    path.write_text("\n".join(passages), encoding="utf-8")
    return path
