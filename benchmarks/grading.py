"""Time `toolcourse grade` on a made-up class, and check the marks that it gives.

    python benchmarks/grading.py [--learners 30] [--lessons 01 04 09] [--jobs N] [--canvas]

Each learner solves a different, seeded choice of exercises. Every notebook has an extra cell,
so that none is recognised as untouched and skipped.
"""

import argparse
import csv
import os
import platform
import random
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from nbformat.v4 import new_code_cell

from toolcourse.author.notebook_files import code_cells, read_notebook, write_notebook
from utils.blanking import BEGIN, blank_source
from utils.lessons import Lesson, find_lessons

TOOLCOURSE = [sys.executable, "-c", "from toolcourse.main import main; raise SystemExit(main())"]


def hand_in(lesson: Lesson, folder: Path, chance: random.Random) -> int:
    """Write one learner's copy of a lesson, and return how many exercises it solves."""
    notebook = read_notebook(lesson.solution)
    for cell in code_cells(notebook):
        if BEGIN in cell.source and chance.random() < 0.3:
            cell.source = blank_source(cell.source)
    notebook.cells.append(new_code_cell(f"# {folder.name}"))
    write_notebook(notebook, folder / lesson.solution.name)
    return sum(BEGIN in cell.source for cell in code_cells(notebook))


def as_canvas_zip(room: Path) -> Path:
    """The class in one flat zip, where each learner's id is the number in their name."""
    with zipfile.ZipFile(room.with_suffix(".zip"), "w") as archive:
        for file_id, path in enumerate(sorted(room.glob("*/*.ipynb")), start=1):
            name = path.parent.name
            archive.write(path, f"{name}_{name[-2:]}_{file_id}_{path.name}")
    return room.with_suffix(".zip")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--learners", type=int, default=30)
    parser.add_argument("--lessons", nargs="+", default=["01", "04", "09"])
    parser.add_argument("--jobs")
    parser.add_argument("--canvas", action="store_true", help="hand in as a zip from Canvas")
    args = parser.parse_args()
    lessons, chance = find_lessons(args.lessons), random.Random(0)

    with tempfile.TemporaryDirectory() as scratch:
        room, sheet = Path(scratch, "class"), Path(scratch, "marks.csv")
        expected = {
            name: sum(hand_in(lesson, room / name, chance) for lesson in lessons)
            for name in (f"learner{number:02}" for number in range(args.learners))
        }
        if args.canvas:
            room = as_canvas_zip(room)
            expected = {f"{name} ({name[-2:]})": total for name, total in expected.items()}
        command = [*TOOLCOURSE, "grade", str(room), "--csv", str(sheet)]
        start = time.perf_counter()
        subprocess.run([*command, *(["--jobs", args.jobs] if args.jobs else [])], check=True)
        seconds = time.perf_counter() - start
        with sheet.open(encoding="utf-8-sig", newline="") as file:
            marks = {row["learner"]: int(row["passed"]) for row in csv.DictReader(file)}

    if marks != expected:
        sys.exit(f"The marks are wrong. Expected {expected}, and got {marks}.")
    notebooks = args.learners * len(lessons)
    print(
        f"\n{args.learners} learners, {notebooks} notebooks: {seconds:.0f} s "
        f"({seconds / notebooks:.1f} s a notebook) on {os.cpu_count()} cores, "
        f"{platform.system()} {platform.machine()}. Every learner's total is right."
    )


if __name__ == "__main__":
    main()
