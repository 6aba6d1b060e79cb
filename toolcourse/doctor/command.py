"""`toolcourse doctor`: one screen that says whether the course will run here, and if not, why."""

import argparse
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import chdir
from pathlib import Path

from toolcourse.doctor import machine, surroundings
from toolcourse.doctor.findings import REINSTALL, Finding, quoted, render
from utils.layout import folder_at_hand
from utils.settings import CourseError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "It downloads nothing and prints no key. If COURSE_MODEL or COURSE_LIVE_MODEL names a "
        "provider, it sends that provider two or three short requests."
    )


def run(args: argparse.Namespace) -> int:
    with chdir(folder_at_hand() or Path.cwd()):  # to find the .env and modules that a lesson would
        return _examine()


def _examine() -> int:
    checks = {
        "Python": machine.python,
        "Packages": machine.packages,
        "Kernel": machine.kernel,
        "Folder": surroundings.folder,
        "Memory": machine.memory,
        "Settings": machine.settings,
        "Tracing": surroundings.tracing,
        "Disk": machine.disk,
        "Models": machine.models,
        "Round trip": _round_trip_apart,
    }
    failed = []
    for topic, check in checks.items():
        finding = _finding_of(check)
        print(render(topic, finding), flush=True)
        if finding.status == "FAIL":
            failed.append(topic)
        if "Settings" in failed:  # the rest read them, and would say the same
            break
    print(f"\nNot ready. To mend: {', '.join(failed)}." if failed else "\nReady for the course.")
    return 1 if failed else 0


def _finding_of(check: Callable[[], Finding]) -> Finding:
    """A broken computer is the usual patient, so no check may take the others down."""
    try:
        return check()
    except CourseError as error:
        return Finding("FAIL", quoted(error))
    except Exception as error:
        fix = f"Mend any line above, or reinstall. {REINSTALL}"
        return Finding("FAIL", f"{type(error).__name__}: {quoted(error)}", fix)


def _round_trip_apart() -> Finding:
    """llama.cpp can end its whole process, on an old processor or with too little memory."""
    try:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            return pool.submit(_finding_of, _round_trip).result()
    except BrokenProcessPool:
        return Finding(
            "FAIL",
            "Python crashed while it ran the model.",
            "Close other programs and try again. Failing that, set COURSE_MODEL=recorded.",
        )


def _round_trip() -> Finding:
    from toolcourse.doctor.round_trip import round_trip

    os.environ.update(dict.fromkeys(surroundings.tracing_switches_on(), "false"))
    return round_trip()
