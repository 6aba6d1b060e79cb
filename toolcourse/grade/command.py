"""`toolcourse grade`: run learners' notebooks, and show which exercises pass."""

import argparse
import sys
import tempfile
from pathlib import Path

from toolcourse.grade.gradebook import default_jobs, grade
from toolcourse.grade.learners import Learner, find_learners, own_work
from toolcourse.grade.report import class_report, progress_report, write_csv
from utils.layout import DEFAULT_FOLDER, folder_at_hand, holds_solutions
from utils.lessons import PATTERN
from utils.settings import NOTEBOOKS_DIR, CourseError

WARNING = (
    "Grading runs the code in these notebooks on this computer, with your permissions. "
    "API keys are withheld, but it is not a sandbox."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = WARNING
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        metavar="PATH",
        help="a learner's notebooks, a folder with a subfolder for each learner, or a download "
        "from Canvas, Moodle, Blackboard or Google Classroom; zipped or not "
        "(default: your own progress)",
    )
    parser.add_argument(
        "--row-per",
        choices=("folder", "file"),
        help="what counts as one learner, when the names leave that unclear",
    )
    parser.add_argument("--csv", type=Path, metavar="FILE", help="also write a sheet for Excel")
    parser.add_argument(
        "--timeout",
        type=_count,
        default=60,
        metavar="SECONDS",
        help="time limit for each cell and check; a notebook gets ten times this (default: 60)",
    )
    parser.add_argument(
        "--jobs", type=_count, metavar="N", help="notebooks to run at once (default: one a core)"
    )


def run(args: argparse.Namespace) -> int:
    if args.csv:
        _check_destination(args.csv)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        learners = (
            find_learners(args.paths, Path(scratch), args.row_per) if args.paths else [_own_work()]
        )
        print(WARNING, file=sys.stderr)
        jobs = args.jobs or default_jobs()
        rows = grade(learners, args.timeout, jobs, every_lesson=not args.paths)
    print(class_report(rows) if args.paths else progress_report(rows[0]))
    if args.csv:
        write_csv(rows, args.csv)
        print(f"\nWrote {args.csv}")
    return 0


def _own_work() -> Learner:
    """Where `lab` puts it, or else notebooks/, which a plain `jupyter lab` leads to."""
    for folder in (folder_at_hand(), Path.cwd(), DEFAULT_FOLDER, NOTEBOOKS_DIR):
        if folder and any(folder.glob(PATTERN)) and not holds_solutions(folder):
            print(f"Your notebooks in {folder}", file=sys.stderr)
            return own_work(folder.absolute())
    raise CourseError("Your notebooks were not found. Name their folder: toolcourse grade FOLDER")


def _check_destination(path: Path) -> None:
    """Find out now, and not after the whole class has been run."""
    if path.is_file() and path.suffix.lower() != ".csv":
        raise CourseError(f"--csv would overwrite {path}. Give a name that ends in .csv.")
    existed = path.exists()
    try:
        path.open("ab").close()
    except OSError as error:
        raise CourseError(
            f"{path} cannot be written ({error.strerror}). "
            "Close it in Excel, or choose a file in a folder that exists."
        ) from None
    if not existed:
        path.unlink()


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above zero")
    return int(text)
