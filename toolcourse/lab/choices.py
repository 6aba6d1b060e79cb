"""What a learner's folder is set to: its language, and what an instructor has handed out in it."""

import argparse
import json
import re
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from toolcourse.lab.layout import LANGUAGE
from utils.atomic import write_whole
from utils.exercises.registry import added_exercises, load_checks, load_folders_checks
from utils.language import LOCALES, setting
from utils.layout import CHECKS, HANDOUT, Handout, handout_in
from utils.lessons import find_lessons
from utils.settings import CourseError


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--lang",
        type=str.lower,
        choices=list(LOCALES),
        help="the lessons' language (default: COURSE_LANG, the folder's last, or en)",
    )
    group = parser.add_argument_group("for instructors; the folder remembers these")
    group.add_argument("--lessons", metavar="LIST", help="only these, as in 00,01,04; or all")
    group.add_argument(
        "--solutions",
        action=argparse.BooleanOptionalAction,
        help="whether the folder has the answers in it (default: it has)",
    )
    group.add_argument("--checks", type=Path, metavar="FILE", help="exercises of your own")


def lesson_list(text: str) -> tuple[str, ...]:
    """The numbers in `00,1,04_bind_tools`. With `all` there are none, which means every lesson.

    An instructor's own notebook counts as a lesson once its checks are loaded.
    """
    names = re.split(r"[,\s]+", text.strip(", "))
    if names == ["all"]:
        return ()
    added, numbers = {each.id[:2] for each in added_exercises()}, set()
    for name in names:
        number = name.partition("_")[0]
        numbers.add(number if number in added else find_lessons([name])[0].stem[:2])
    return tuple(sorted(numbers))


def choose(folder: Path, args: argparse.Namespace) -> tuple[str, Handout]:
    """The options, or else what the folder remembers. A bad one fails before anything is saved."""
    handout = handout_in(folder)
    if args.checks:
        load_instructors_checks(args.checks)
    else:
        load_folders_checks(folder)
    if args.lessons is not None:
        handout = replace(handout, lessons=lesson_list(args.lessons))
    if args.solutions is not None:
        handout = replace(handout, solutions=args.solutions)
    return args.lang or language_for(folder), handout


def load_instructors_checks(path: Path) -> None:
    load_checks(path)
    if not any(each.file == path.resolve() for each in added_exercises()):
        raise CourseError(f"{path} has no exercise. Put @exercise(id, title) above each check.")


def remember(folder: Path, language: str, handout: Handout, checks: Path | None) -> None:
    if language != _remembered(folder):
        write_whole(folder / LANGUAGE, language.encode())
    if handout != handout_in(folder):
        write_whole(folder / HANDOUT, json.dumps(asdict(handout)).encode())
    if checks:
        write_whole(folder / CHECKS, checks.read_bytes())


def language_for(folder: Path) -> str:
    return setting(folder) or _remembered(folder)


def _remembered(folder: Path) -> str:
    with suppress(OSError, UnicodeDecodeError):
        if (noted := (folder / LANGUAGE).read_text(encoding="utf-8").strip()) in LOCALES:
            return noted
    return "en"
