"""`toolcourse site`: build the course as a static site, from saved outputs and with no model."""

import argparse
import sys
from importlib.util import find_spec
from pathlib import Path

from toolcourse.site.folder import refuse_if_not_ours
from toolcourse.site.repository import find_repository
from utils.layout import IN_CHECKOUT
from utils.settings import ROOT, CourseError

# What the dependency group `site` installs.
MODULES = (
    "sphinx",
    "myst_parser",
    "shibuya",
    "sphinx_copybutton",
    "pagefind",
    "pagefind_bin",
    "lxml",
    "nh3",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        default="site",
        type=Path,
        metavar="DIR",
        help="a new or empty folder, or an earlier build (default: site)",
    )
    parser.add_argument(
        "--repository", metavar="URL", help="where readers clone the course (default: git's origin)"
    )


def run(args: argparse.Namespace) -> int:
    refuse_if_not_ours(args.folder)
    repository = find_repository(args.repository)
    if missing := [name for name in MODULES if not find_spec(name)]:
        where = ROOT if IN_CHECKOUT else "a clone of the course's repository"
        raise CourseError(
            f"The site needs packages that the lessons do not ({', '.join(missing)}). In {where}, "
            f"run:\n  {_quoted(sys.executable)} -m pip install --group site"
        )
    from toolcourse.site.building import build_site

    if not repository:
        print("The site will not say where to get the course. Give --repository URL for that.")
    print("Building the site...")
    build_site(args.folder, repository)
    serve = f"-m http.server --bind 127.0.0.1 --directory {_quoted(args.folder)}"
    print(f"Built {args.folder}. To read it at http://127.0.0.1:8000, run:")
    print(f"  {_quoted(sys.executable)} {serve}")
    return 0


def _quoted(path: str | Path) -> str:
    return f'"{path}"' if " " in str(path) else str(path)
