"""What start.py adds to installing with uv and opening JupyterLab: python -m benchmarks.start_up

Both ways start from a fresh clone and are timed until the server answers. Needs uv on PATH, for
the bare way. start.py is not given it, so its time includes fetching uv, as a newcomer's does.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from tests.lab_process import running_lab
from utils.settings import ROOT

SCRIPTS = Path(".venv", "Scripts" if os.name == "nt" else "bin")


def with_start(clone: Path, caches: dict[str, str]) -> None:
    command = [sys.executable, "start.py"]
    with running_lab(command, clone.parent, cwd=clone, PATH=os.defpath, **caches):
        pass


def bare(clone: Path, caches: dict[str, str]) -> None:
    if not (clone / ".venv").exists():
        for arguments in (
            ["venv", "--python", sys.executable],
            ["pip", "install", "--python", ".venv", "-r", "requirements.txt"],
        ):
            subprocess.run(["uv", "-q", *arguments], cwd=clone, env=os.environ | caches, check=True)
    command = [clone / SCRIPTS / "jupyter", "lab", "--allow-root"]
    with running_lab(command, clone.parent, cwd=clone):
        pass


def first_and_later(way: Callable[[Path, dict[str, str]], None], warm: bool) -> tuple[float, float]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        clone = Path(scratch, "course")
        subprocess.run(["git", "clone", "-q", ROOT, clone], check=True)
        caches = {} if warm else {f"{n}_CACHE_DIR": str(Path(scratch, n)) for n in ("UV", "PIP")}
        seconds = []
        for _ in range(4):
            began = time.perf_counter()
            way(clone, caches)
            seconds.append(time.perf_counter() - began)
    return seconds[0], median(seconds[1:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--warm", action="store_true", help="use the caches that uv and pip have")
    args = parser.parse_args()
    if not shutil.which("uv"):
        parser.error("uv is not on PATH. Install it with: pip install uv")

    rounds = [
        (*first_and_later(bare, args.warm), *first_and_later(with_start, args.warm))
        for _ in range(args.rounds)
    ]
    bare_first, bare_later, first, later = map(median, zip(*rounds, strict=True))
    print(f"Median of {args.rounds}, {'warm' if args.warm else 'empty'} caches")
    print(f"First start: {first:.1f} s, bare {bare_first:.1f} s: {first / bare_first:.2f}x")
    print(f"Later start: {later:.2f} s, bare {bare_later:.2f} s: {later - bare_later:+.2f} s")


if __name__ == "__main__":
    main()
