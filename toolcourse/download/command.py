"""`toolcourse download`: fetch the embedded models, or everything that a room offline needs."""

import argparse
from pathlib import Path

from toolcourse.download import stick
from toolcourse.download.wheels import PYTHONS, SYSTEMS, choose_laptops, fetch_wheels
from utils.settings import CourseError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--to",
        type=Path,
        metavar="DIR",
        help="also put a copy of the course there that installs and runs with no network",
    )
    parser.add_argument(
        "--for",
        dest="laptops",
        nargs="+",
        default=[],
        metavar="NAME",
        help=f"with --to, only these systems and Pythons: {', '.join([*SYSTEMS, *PYTHONS])}",
    )


def run(args: argparse.Namespace) -> int:
    from utils.models.embedded.download import download_models

    if args.laptops and not args.to:
        raise CourseError("--for goes with --to DIR, which names the folder to fill.")
    laptops = choose_laptops(args.laptops)
    if args.to:
        stick.copy_course(args.to)
        for number, laptop in enumerate(laptops, start=1):
            print(f"[{number}/{len(laptops)}] Packages for {laptop}")
            for name in fetch_wheels(laptop, args.to / stick.WHEELS):
                print(f"    {name} could not be fetched; that laptop will do without it.")
    stick.unpack_models()
    download_models()
    if args.to:
        stick.pack_models(args.to)
        print(f"Done. Learners copy {args.to} to their laptop and run `python start.py` in it.")
    return 0
