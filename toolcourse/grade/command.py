"""`toolcourse grade`: run learners' notebooks, and show which exercises pass."""

import argparse
import sys
import tempfile
from pathlib import Path

from toolcourse.grade.gradebook import default_jobs, grade
from toolcourse.grade.handed_in import own_work
from toolcourse.grade.learners import find_learners
from toolcourse.grade.page import write_page
from toolcourse.grade.plan import lesson_files, own_lessons
from toolcourse.grade.report import class_report, progress_report, write_csv
from toolcourse.grade.roster import listed_learners
from toolcourse.lab.choices import lesson_list, load_instructors_checks
from utils.exercises.registry import added_exercises
from utils.layout import CHECKS, DEFAULT_FOLDER, folder_at_hand, handout_in, holds_solutions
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
        "from Canvas, Moodle, Blackboard, Brightspace or Google Classroom; zipped or not "
        "(default: your own progress)",
    )
    whose = parser.add_mutually_exclusive_group()
    whose.add_argument(
        "--learners",
        metavar='"Hana Kim, Jun Lee"',
        help="a row for each of these names or ids, with the work whose path holds it",
    )
    whose.add_argument(
        "--row-per",
        choices=("folder", "name", "path", "file"),
        help="what counts as one learner, when the names leave that unclear",
    )
    parser.add_argument(
        "--lessons",
        metavar="00,01,04",
        help="mark everyone on these lessons (default: each learner on those that they handed in)",
    )
    parser.add_argument("--checks", type=Path, metavar="FILE", help="exercises of your own")
    parser.add_argument(
        "--html",
        type=Path,
        metavar="FILE",
        help="also write a page to project or print, which shows who is stuck and on what",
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
    for path, kind in ((args.csv, "csv"), (args.html, "html")):
        if path:
            _check_destination(path, kind)
    if args.learners and not args.paths:
        raise CourseError('Name the class too: toolcourse grade FOLDER --learners "Kim, Lee"')
    mine, checks = None if args.paths else _own_folder(), args.checks
    if mine and not checks and (mine / CHECKS).is_file():  # in a class, a learner could edit it
        checks = mine / CHECKS
    if checks:
        load_instructors_checks(checks)
    lessons = []
    if args.lessons is not None:
        lessons = list(lesson_list(args.lessons) or [*lesson_files(), *own_lessons()])
    if mine and not lessons:
        lessons = [*filter(handout_in(mine).has, lesson_files()), *own_lessons()]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        if mine:
            learners = [own_work(mine)]
        elif args.learners:
            learners = listed_learners(args.paths, Path(scratch), args.learners)
        else:
            learners = find_learners(args.paths, Path(scratch), args.row_per)
        print(WARNING, file=sys.stderr)
        jobs = args.jobs or default_jobs()
        rows = grade(learners, args.timeout, jobs, lessons, checks)
    print(class_report(rows) if args.paths else progress_report(rows[0]))
    unmarked = [each.id for each in added_exercises() if each.id[:2] not in lessons]
    if args.checks and args.lessons and unmarked:
        print(f"\nExercises of yours that --lessons leaves unmarked: {', '.join(unmarked)}")
    for path, write in ((args.csv, write_csv), (args.html, write_page)):
        if path:
            write(rows, path)
            print(f"\nWrote {path}")
    if len(rows) > 1 and not args.html:
        print("\nFor a page that shows who is stuck and on what, add --html class.html")
    return 0


def _own_folder() -> Path:
    """Where `lab` puts it, or else notebooks/, which a plain `jupyter lab` leads to."""
    for folder in (folder_at_hand(), Path.cwd(), DEFAULT_FOLDER, NOTEBOOKS_DIR):
        if folder and any(folder.glob(PATTERN)) and not holds_solutions(folder):
            print(f"Your notebooks in {folder}", file=sys.stderr)
            return folder.absolute()
    raise CourseError("Your notebooks were not found. Name their folder: toolcourse grade FOLDER")


def _check_destination(path: Path, kind: str) -> None:
    """Find out now, and not after the whole class has been run."""
    if path.is_file() and path.suffix.lower() != f".{kind}":
        raise CourseError(f"--{kind} would overwrite {path}. Give a name that ends in .{kind}.")
    existed = path.exists()
    try:
        path.open("ab").close()
    except OSError as error:
        raise CourseError(
            f"{path} cannot be written ({error.strerror}). "
            "Close it if it is open, or choose a file in a folder that exists."
        ) from None
    if not existed:
        path.unlink()


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above zero")
    return int(text)
