"""`toolcourse update`: bring a learner's copies up to today's lessons, with their work kept."""

import argparse
from pathlib import Path

from toolcourse.lab.choices import add_options, choose
from toolcourse.lab.layout import holds_originals
from toolcourse.lab.preparing import claiming, prepare
from toolcourse.speaking import speaking
from utils.layout import DEFAULT_FOLDER, folder_at_hand, holds_solutions
from utils.messages import tr
from utils.settings import CourseError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        metavar="DIR",
        help="where your notebooks are, or are to go (default: the folder you are in, or "
        "my-notebooks)",
    )
    add_options(parser)


def run(args: argparse.Namespace) -> int:
    folder = (args.folder or folder_at_hand() or DEFAULT_FOLDER).expanduser().resolve()
    if holds_originals(folder) or holds_solutions(folder):
        raise CourseError(f"{folder} holds the course's originals. Name your own folder.")
    language, handout = choose(folder, args)
    with speaking(language), claiming(folder) as is_free:
        if not is_free:
            raise CourseError(
                tr(
                    "{folder} is open in JupyterLab, so nothing was changed. Stop JupyterLab and "
                    "start the course again, which updates it.",
                    folder=folder,
                )
            )
        if not prepare(folder, language, handout, args.checks):
            return 1
        print(tr("{folder} has today's lessons.", folder=folder))
    return 0
