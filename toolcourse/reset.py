"""`toolcourse reset`: get a lesson's blank copy back, keeping the old one."""

import argparse
from pathlib import Path

from toolcourse.lab.choices import language_for
from toolcourse.lab.folder import reset_lesson
from toolcourse.speaking import speaking
from utils.layout import DEFAULT_FOLDER, folder_at_hand
from utils.lessons import find_lessons
from utils.messages import tr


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
    language = language_for(folder.resolve())
    kept = reset_lesson(lesson, folder, language)
    with speaking(language):
        print(tr("{path} is a blank copy.", path=folder / lesson.blank.name))
        if kept:
            print(tr("Your old one is now {name}.", name=kept.name))
            print(
                tr("If the lesson is open in JupyterLab, choose File > Reload Notebook from Disk.")
            )
    return 0
