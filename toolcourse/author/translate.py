"""List what is stale or missing in a translation, print the English, and note what is renewed."""

import argparse
from collections.abc import Sequence

from toolcourse.author.catalogues import Catalogue, catalogues
from toolcourse.author.documents import Document, documents
from utils.settings import ROOT, CourseError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help="03, instructors or course (default: all)"
    )
    parser.add_argument("--lang", default="ko", choices=["ko"])
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--english", action="store_true", help="print the prose to translate")
    action.add_argument("--stamp", nargs="*", metavar="CELL", help="mark these cells as renewed")
    action.add_argument("--extract", action="store_true", help="update the .po from the source")


def run(args: argparse.Namespace) -> int:
    parts = _chosen(args.parts, args.lang)
    for part in parts:
        if isinstance(part, Catalogue):
            if args.extract:
                part.update()
        elif args.english:
            print(part.to_translate())
        elif args.stamp is not None:
            part.stamp(args.stamp)
    return 0 if args.english or args.extract else _report(parts)


def _chosen(names: Sequence[str], language: str) -> list[Document | Catalogue]:
    parts: list[Document | Catalogue] = [*documents(language), *catalogues(language)]
    wanted, known = {name.zfill(2) for name in names}, {part.name for part in parts}
    if unknown := wanted - known:
        raise CourseError(f"There is no part {min(unknown)!r}. Use: {', '.join(sorted(known))}.")
    return [part for part in parts if part.name in (wanted or known)]


def _report(parts: Sequence[Document | Catalogue]) -> int:
    problems = [
        f"{part.path.relative_to(ROOT).as_posix()}: {problem}"
        for part in parts
        for problem in part.problems()
    ]
    print(*problems or ["Nothing is stale or missing."], sep="\n")
    return 1 if problems else 0
