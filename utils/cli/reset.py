"""`toolcourse reset`: get a lesson's blank copy back, keeping the old one."""

import argparse
from pathlib import Path

from utils.authoring.lessons import find_lessons
from utils.classroom.folder import reset_lesson
from utils.classroom.layout import DEFAULT_FOLDER, folder_at_hand


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lesson", metavar="LESSON", help="a number, such as 03, or a file name")
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        metavar="DIR",
        help="where your notebooks are (default: the folder you are in, or my-notebooks)",
    )


def run(args: argparse.Namespace) -> int:
    (lesson,) = find_lessons([args.lesson])
    folder = args.folder or folder_at_hand() or DEFAULT_FOLDER
    kept = reset_lesson(lesson, folder)
    print(f"{folder / lesson.blank.name} is a blank copy.")
    if kept:
        print(f"Your old one is now {kept.name}.")
        print("If the lesson is open in JupyterLab, choose File > Reload Notebook from Disk.")
    return 0
