"""Makes every pytest run clean and offline, and closes the gaps that nbval leaves.

By itself nbval passes a cell that was never run and a warning that was saved with the notebook,
and it knows nothing of recordings.
"""

import os
import re
from collections.abc import Generator, Iterator
from functools import partial
from pathlib import Path

import pytest
from jupyter_client.manager import KernelManager
from nbval.plugin import IPyNbCell, IPyNbFile

from toolcourse.environment import clean_environment, kernel_address
from utils.lessons import Lesson

_FINISHED_CELLS = pytest.StashKey[int]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--live", action="store_true", help="also run the real embedded models")
    parser.addoption("--every-provider", action="store_true", help="each lesson on every stand-in")
    parser.addoption("--lesson", help="only the tests of this lesson, given as its file's stem")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "slow: left out of `toolcourse test` without --all")
    environment = clean_environment()
    os.environ.clear()
    os.environ.update(environment)
    if config.getoption("nbval"):
        # The first import on a computer builds a font cache, and says so in a cell's output.
        import matplotlib.font_manager  # noqa: F401


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    if not config.getoption("live"):
        live = [item for item in items if item.get_closest_marker("live")]
        items[:] = [item for item in items if not item.get_closest_marker("live")]
        config.hook.pytest_deselected(items=live)
    if stem := config.getoption("lesson"):
        # Its number stands in a test's path, or opens one of its parameters.
        about = re.compile(rf"(?:lesson_|[/\[-]){stem[:2]}(?:\b|_)")
        config.hook.pytest_deselected(items=[i for i in items if not about.search(i.nodeid)])
        items[:] = [item for item in items if about.search(item.nodeid)]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item: pytest.Item) -> Iterator[None]:
    """nbval starts a notebook's kernel here, with the variables that this process has."""
    with pytest.MonkeyPatch.context() as patch:
        if isinstance(item, IPyNbCell):
            patch.setenv("COURSE_RECORDINGS", str(_lesson_of(item.parent).recording.parent))
            patch.setenv("COURSE_JOURNAL", str(_journal_of(item.parent)))
            patch.setattr("nbval.kernel.KernelManager", partial(KernelManager, **kernel_address()))
            item.output_timeout = 60  # nbval's five seconds are too few on a busy computer
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    yield
    if not isinstance(item, IPyNbCell):
        return
    notebook = item.parent
    if item.cell.execution_count is None:
        item.raise_cell_error("This cell was never run. Run: toolcourse build")
    for output in item.test_outputs:
        if output.get("name") == "stderr":
            item.raise_cell_error("This cell warns or writes to stderr.", output.text)

    finished = notebook.stash[_FINISHED_CELLS] = notebook.stash.get(_FINISHED_CELLS, 0) + 1
    every_cell_passed = finished == sum(cell.cell_type == "code" for cell in notebook.nb.cells)
    if every_cell_passed and (problem := _recording_problem(notebook)):
        item.raise_cell_error(problem)


def _recording_problem(notebook: IPyNbFile) -> str | None:
    """A lesson's file holds exactly what its solution asks. The blank copy may ask for less."""
    from utils.models import recordings

    lesson = _lesson_of(notebook)
    if notebook.path not in (lesson.solution, lesson.blank):
        return None
    saved = recordings.load(lesson.recording) if lesson.recording.exists() else []
    held = {exchange.key for exchange in saved}
    asked = {exchange.key for exchange in recordings.read_journal(_journal_of(notebook))}
    advice = f"Run: toolcourse record {lesson.stem[:2]}"
    if missing := asked - held:
        return f"{len(missing)} recording(s) missing from {lesson.recording.name}. {advice}"
    if notebook.path == lesson.solution and (unused := held - asked):
        return f"{len(unused)} unused recording(s) in {lesson.recording.name}. {advice}"
    return None


def _lesson_of(notebook: IPyNbFile) -> Lesson:
    if notebook.path.parent.name in ("solutions", "notebooks"):
        return Lesson(notebook.path.stem, notebook.path.parents[1])
    return Lesson(notebook.path.stem)


def _journal_of(notebook: IPyNbFile) -> Path:
    # The profile's folder is this process's own, and is removed when it ends.
    return Path(os.environ["IPYTHONDIR"], f"journal-{id(notebook)}")
