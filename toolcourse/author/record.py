"""`toolcourse record`: record the embedded model's answers, then build the lesson from them."""

import argparse
import sys

from toolcourse.author.build import report_built
from toolcourse.author.building import build_lesson
from toolcourse.author.recording import record_lesson
from utils.lessons import find_lessons
from utils.settings import CourseError, get_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "lessons", nargs="*", metavar="LESSON", help="a number or file name (default: all)"
    )
    parser.add_argument(
        "--fresh", action="store_true", help="ask again what the lesson has recorded already"
    )


def run(args: argparse.Namespace) -> int:
    get_settings()  # .env may say where the models are, and the kernels will not read it
    failed = False
    for lesson in find_lessons(args.lessons):
        try:
            print(f"Recording {lesson.stem} ...")
            total, new = record_lesson(lesson, fresh=args.fresh)
            print(f"Saved {total} exchanges, {new} of them new")
            build_lesson(lesson)
            report_built(lesson)
        except CourseError as error:
            print(error, file=sys.stderr)
            failed = True
    return 1 if failed else 0
