"""Look for races: run each solution many times, and list the cells whose output ever differs.

A lesson's runs share a kernel, whose names are cleared between them, since starting one takes
longer than most lessons do.
"""

import argparse
import copy
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed

from nbformat import NotebookNode, v4

from toolcourse.author.notebook_files import code_cells, read_notebook, tidy
from toolcourse.author.running import run_notebook
from utils.lessons import Lesson, find_lessons

# Hints are counted for a kernel's life, and the starter's modules know their temporary folder.
AFRESH = """
import sys
from utils.exercises import feedback

feedback._hints_given.clear()
for name in [name for name in sys.modules if name.split(".")[0] == "helpdesk"]:
    del sys.modules[name]
%reset -f
"""


def shown(cell: NotebookNode) -> list[str]:
    return [
        each.get("text") or each.get("evalue") or each.get("data", {}).get("text/plain", "")
        for each in cell.outputs
    ]


def differences(lesson: Lesson, times: int) -> list[str]:
    saved = code_cells(read_notebook(lesson.solution))
    runs = [copy.deepcopy(saved) for _ in range(times)]
    notebook = v4.new_notebook()
    for run in runs:
        notebook.cells += [v4.new_code_cell(AFRESH), *run]
    run_notebook(notebook, lesson.stem, allow_errors=True)
    tidy(notebook)
    found = Counter(
        (cell.id, str(shown(cell))[:300])
        for run in runs
        for cell, expected in zip(run, saved, strict=True)
        if shown(cell) != shown(expected)
    )
    return [f"  cell {cell}, {count} times: {text}" for (cell, text), count in found.items()]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", metavar="LESSON")
    parser.add_argument("--times", type=int, default=20)
    parser.add_argument("--jobs", type=int, default=3)
    args = parser.parse_args()
    with ThreadPoolExecutor(args.jobs) as pool:
        jobs = {pool.submit(differences, e, args.times): e for e in find_lessons(args.lessons)}
        for job in as_completed(jobs):
            print(jobs[job].stem, *job.result() or ["  always the same"], sep="\n", flush=True)
    return int(any(job.result() for job in jobs))


if __name__ == "__main__":
    raise SystemExit(main())
