"""`toolcourse build`: run solutions/ and generate notebooks/ from it."""

import argparse
import sys

from toolcourse.author.building import build_lesson, out_of_step, strays
from toolcourse.author.contents import stale_readmes
from toolcourse.author.lint import problems_in
from toolcourse.author.shape import shape_problems
from utils.atomic import write_whole
from utils.lessons import Lesson, find_lessons
from utils.settings import CourseError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "lessons", nargs="*", metavar="LESSON", help="a number or file name (default: all)"
    )
    parser.add_argument(
        "--check",
        action="store_true",
        help="run and write nothing; fail if notebooks/ is out of step with solutions/",
    )


def run(args: argparse.Namespace) -> int:
    problems = strays() if args.check and not args.lessons else []
    for path, renewed in stale_readmes():
        if args.check:
            problems.append(f"The lesson list in {path.name} is stale. Run: toolcourse build 00")
        else:
            write_whole(path, renewed.encode())
    for lesson in find_lessons(args.lessons):
        try:
            if args.check:
                problems += out_of_step(lesson)
            else:
                build_lesson(lesson)
                report_built(lesson)
        except CourseError as error:
            problems.append(str(error))
    if problems:
        print(*problems, sep="\n", file=sys.stderr)
    elif args.check:
        print("notebooks/ is in step with solutions/.")
    return 1 if problems else 0


def report_built(lesson: Lesson) -> None:
    print(f"Built {lesson.stem}")
    for problem in problems_in(lesson.solution):
        print(f"  The tests will fail on {problem}")
    for problem in shape_problems(lesson):
        print(f"  The tests will fail, because {problem}")
