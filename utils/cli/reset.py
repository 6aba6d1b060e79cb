"""`toolcourse reset`: get a lesson's blank copy back, keeping the old one."""

import argparse
from pathlib import Path

from utils.authoring.lessons import find_lessons
from utils.classroom.folder import DEFAULT_FOLDER, reset_lesson


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lesson", metavar="LESSON", help="a number, such as 03, or a file name")
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=DEFAULT_FOLDER,
        metavar="DIR",
        help="where your notebooks are (default: my-notebooks)",
    )


def run(args: argparse.Namespace) -> int:
    (lesson,) = find_lessons([args.lesson])
    kept = reset_lesson(lesson, args.folder)
    print(f"{args.folder / lesson.blank.name} is a blank copy.")
    if kept:
        print(f"Your old one is now {kept.name}.")
        print("If the lesson is open in JupyterLab, choose File > Reload Notebook from Disk.")
    return 0
