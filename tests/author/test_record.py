"""What `record` keeps and drops. The kernel is played by a function that writes the journal."""

import json
from pathlib import Path

import pytest

from tests.mini_course import write_lesson
from toolcourse.author import recording
from toolcourse.author.recording import record_lesson, save
from toolcourse.author.stamp import made_with
from utils.models.recordings import Exchange, index_of, load, write_journal
from utils.settings import CourseError


def exchange(text, answer):
    return Exchange("test", {"embed": text}, {"answer": answer})


def held(lesson):
    return {each.request["embed"]: each.response["answer"] for each in load(lesson.recording)}


@pytest.fixture
def lesson(tmp_path):
    lesson = write_lesson(tmp_path, "01_one", "pass")
    lesson.recording.parent.mkdir(parents=True)
    save(lesson.recording, [exchange("kept", "old"), exchange("dropped", "old")], made_with())
    save(lesson.recording.with_name("02_two.json"), [exchange("shared", "old")], made_with())
    return lesson


@pytest.fixture
def asking(monkeypatch):
    def ask(*texts, then=None):
        def run(*_, COURSE_MODEL, COURSE_RECORDINGS, COURSE_JOURNAL):
            assert COURSE_MODEL == "auto"
            known = index_of(Path(COURSE_RECORDINGS))
            for new in (exchange(text, "new") for text in texts):
                write_journal(Path(COURSE_JOURNAL), known.get(new.key, new))
            if then:
                raise then

        monkeypatch.setattr(recording, "run_notebook", run)

    return ask


def test_the_file_holds_what_was_asked_and_reuses_what_is_known(lesson, asking):
    asking("kept", "shared", "added", "kept")
    assert record_lesson(lesson) == (3, 2)
    assert held(lesson) == {"kept": "old", "shared": "old", "added": "new"}


def test_fresh_asks_again_but_agrees_with_other_lessons(lesson, asking):
    asking("kept", "shared")
    record_lesson(lesson, fresh=True)
    assert held(lesson) == {"kept": "new", "shared": "old"}


def test_another_models_answers_are_not_reused(lesson, asking):
    content = json.loads(lesson.recording.read_text(encoding="utf-8")) | {"made_with": {}}
    lesson.recording.write_text(json.dumps(content), encoding="utf-8")
    asking("kept")
    record_lesson(lesson)
    assert held(lesson) == {"kept": "new"}


@pytest.mark.parametrize("stop", [CourseError("cell 3"), KeyboardInterrupt()])
def test_a_run_that_stops_loses_no_answer(lesson, asking, stop):
    asking("added", then=stop)
    with pytest.raises(type(stop)):
        record_lesson(lesson)
    assert held(lesson) == {"added": "new", "kept": "old", "dropped": "old"}


def test_a_lesson_that_asks_nothing_has_no_file(lesson, asking):
    asking()
    assert record_lesson(lesson) == (0, 0)
    assert not lesson.recording.exists()
