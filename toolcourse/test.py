"""`toolcourse test`: the unit tests, and every cell of every notebook against its saved output."""

import argparse
import subprocess
import sys

from utils.lessons import Lesson, find_lessons
from utils.settings import ROOT, get_settings

# loadscope keeps a notebook's cells, and so its kernel, on one worker.
IN_PARALLEL = ["--numprocesses=auto", "--maxprocesses=8", "--dist=loadscope"]
NBVAL = ["--nbval", "--nbval-current-env", "--nbval-cell-timeout=300"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "lesson", nargs="?", metavar="LESSON", help="test only this lesson, such as 03"
    )
    parser.add_argument(
        "--all",
        action="store_true",
        help="also run the slow tests, which start kernels, servers or a browser of their own",
    )
    parser.add_argument(
        "--every-provider",
        action="store_true",
        help="as --all, with each lesson on every provider's stand-in, and not on one",
    )
    parser.add_argument(
        "--live",
        action="store_true",
        help="also run the real embedded models, downloading them if need be",
    )


def run(args: argparse.Namespace) -> int:
    get_settings()  # .env may say where the models are, and the tests will not read it
    if not (ROOT / "tests").is_dir():
        print("An installed course has no unit or live tests, so only its notebooks will run.")
        plugins = ["-p", "toolcourse.author.pytest_plugin", "-p", "no:cacheprovider"]
        lessons = find_lessons([args.lesson] if args.lesson else [])
        copies = [str(path) for each in lessons for path in (each.solution, each.blank)]
        return _pytest(*IN_PARALLEL, *NBVAL, *plugins, *copies)
    chosen = [] if args.all else ["-m", "not slow and not browser"]
    if args.every_provider:
        chosen = ["--every-provider"]
    if args.lesson:
        (lesson,) = find_lessons([args.lesson])
        chosen += ["tests/providers/test_lessons.py"] if args.every_provider else []
        return _pytest(*NBVAL, *chosen, f"--lesson={lesson.stem}", *_about(lesson))
    status = _pytest(*IN_PARALLEL, *NBVAL, *chosen, "tests", "solutions", "notebooks")
    if args.live:
        # Afterwards and one at a time: a model that shares the cores is many times slower.
        status = _pytest("--live", "-m", "live", "tests") or status
    return status


def _about(lesson: Lesson) -> list[str]:
    """Both copies, the lesson's own tests, and the tests that take each lesson in turn."""
    shared = ["tests/lessons", "tests/translation", "tests/author/test_lesson_lint.py"]
    return [*shared, str(lesson.solution), str(lesson.blank)]


def _pytest(*arguments: str) -> int:
    return subprocess.call(
        [sys.executable, "-P", "-m", "pytest", "-q", "-ra", *arguments], cwd=ROOT
    )
