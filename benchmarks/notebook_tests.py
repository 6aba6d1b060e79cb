"""The notebooks' test time against its floor: python -m benchmarks.notebook_tests [LESSON...]

The floor starts a kernel for each notebook and imports the libraries that the notebook ends up
loading, with as many at once as the tests run. An untimed first run finds out which those are.
"""

import argparse
import ast
import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from nbformat import v4

from toolcourse.author.notebook_files import read_notebook
from toolcourse.author.running import run_notebook
from toolcourse.test import NBVAL
from utils.lessons import find_lessons
from utils.settings import ROOT

LIST_LIBRARIES = """\
import sys
print([name for name, module in list(sys.modules.items())
       if "site-packages" in str(getattr(module, "__dict__", {}).get("__file__"))])"""
IMPORT_THEM = """\
import contextlib, importlib
for name in {names}:
    with contextlib.suppress(ImportError):  # some are aliases, which only their package can make
        importlib.import_module(name)"""


def libraries_of(path: Path) -> list[str]:
    notebook = read_notebook(path)
    notebook.cells.append(v4.new_code_cell(LIST_LIBRARIES))
    run_notebook(notebook, path.name)
    return ast.literal_eval("".join(output.text for output in notebook.cells[-1].outputs))


def only_import(names: list[str]) -> None:
    cell = v4.new_code_cell(IMPORT_THEM.format(names=names))
    run_notebook(v4.new_notebook(cells=[cell]), "The imports")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", metavar="LESSON")
    parser.add_argument("--workers", type=int, default=min(os.cpu_count() or 1, 8))
    args = parser.parse_args()
    paths = [path for each in find_lessons(args.lessons) for path in (each.solution, each.blank)]

    with ProcessPoolExecutor(args.workers) as pool:
        libraries = list(pool.map(libraries_of, paths))
        began = time.perf_counter()
        list(pool.map(only_import, libraries))
        floor = time.perf_counter() - began

    command = [sys.executable, "-m", "pytest", "-q", *NBVAL, "--dist=loadscope"]
    began = time.perf_counter()
    subprocess.run([*command, f"--numprocesses={args.workers}", *paths], cwd=ROOT, check=True)
    tests = time.perf_counter() - began
    print(f"{len(paths)} notebooks, {args.workers} workers")
    print(f"Tests {tests:.1f} s, floor {floor:.1f} s: {tests / floor:.2f}x")


if __name__ == "__main__":
    main()
