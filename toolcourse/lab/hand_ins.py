"""A hand-in from an earlier release, as `update` would leave it, so that it is marked fairly."""

from toolcourse.lab.copies import todays_lesson
from toolcourse.lab.merging import merge
from toolcourse.lab.origins import exercises_lacking
from toolcourse.stamps import Notebook, marks_of
from utils.exercises.registry import added_exercises
from utils.lessons import Lesson


def as_today(hand_in: Notebook, lesson: Lesson) -> tuple[Notebook, set[str]]:
    """The notebook, and the ids of today's exercises that its release did not set."""
    today = todays_lesson(lesson.blank)
    if marks_of(hand_in).get("built") in (None, marks_of(today)["built"]):
        return hand_in, set()
    lacking = exercises_lacking(hand_in, today, lesson.stem)
    added = {each.id for each in added_exercises()}
    return merge(hand_in, today, lesson.stem).notebook, lacking - added
