"""Record a lesson: run its solution with the embedded model answering whatever is new."""

import json
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

from toolcourse.author.notebook_files import read_notebook
from toolcourse.author.running import run_notebook
from toolcourse.author.stamp import made_with
from utils.atomic import write_whole
from utils.lessons import Lesson
from utils.models import recordings
from utils.models.exchange import Json
from utils.models.recordings import FORMAT, Exchange

CELL_SECONDS = 3600  # one cell may put a whole evaluation set to a model on a slow CPU


def record_lesson(lesson: Lesson, fresh: bool = False) -> tuple[int, int]:
    """Save what the lesson asks, and nothing else. Returns how many exchanges, and how many new."""
    stamp = made_with()
    current = [path for path in lesson.recording.parent.glob("*.json") if stamp_of(path) == stamp]
    old = recordings.load(lesson.recording) if lesson.recording in current else []
    lesson.recording.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        reusable, journal = Path(scratch, "recordings"), Path(scratch, "journal")
        reusable.mkdir()
        for path in current:
            if not (fresh and path == lesson.recording):
                shutil.copy(path, reusable)
        try:
            run_notebook(
                read_notebook(lesson.solution),
                f"solutions/{lesson.solution.name}",
                CELL_SECONDS,
                COURSE_MODEL="auto",
                COURSE_RECORDINGS=str(reusable),
                COURSE_JOURNAL=str(journal),
            )
        except BaseException:
            # Answers are slow to get. Keep them all; the next whole run drops the unused ones.
            if asked := recordings.read_journal(journal):
                save(lesson.recording, asked + old, stamp)
            raise
        asked = recordings.read_journal(journal)

    if asked:
        save(lesson.recording, asked, stamp)
    else:
        lesson.recording.unlink(missing_ok=True)
    keys = {exchange.key for exchange in asked}
    return len(keys), len(keys if fresh else keys - {exchange.key for exchange in old})


def save(path: Path, exchanges: Iterable[Exchange], stamp: Json) -> None:
    unique: dict[str, Exchange] = {}
    for exchange in exchanges:
        unique.setdefault(exchange.key, exchange)
    content = {
        "format": FORMAT,
        "made_with": stamp,
        "exchanges": [exchange.as_json() for exchange in unique.values()],
    }
    text = json.dumps(content, indent=1, ensure_ascii=False) + "\n"
    write_whole(path, text.encode("utf-8"))


def stamp_of(path: Path) -> Json:
    """The models and prompts that made this file."""
    return recordings.read_file(path).get("made_with", {})
