"""What learners' code does in a real kernel, and what it costs them."""

import os
import threading

import psutil
import pytest

from tests.grade.handing_in import (
    CHECK_INSTALMENT,
    CHECK_VAT,
    INSTALMENT,
    NAME,
    SETUP,
    hand_in,
    vat,
)
from tests.stand_ins import OpenAIStandIn
from toolcourse.grade import kernel, marking
from toolcourse.grade.opening import open_notebook
from toolcourse.grade.submissions import Notebook

pytestmark = pytest.mark.slow
LOOP = "while True: pass"
DEAF_LOOP = "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN)\nwhile True: pass"
LATER = (INSTALMENT, CHECK_INSTALMENT)


@pytest.fixture
def mark(tmp_path):
    def run(*sources, seconds=120, stop=None):
        path = hand_in(tmp_path / NAME, SETUP, *sources)
        before = path.read_bytes()
        result = marking.mark_notebook(
            open_notebook(Notebook(path, NAME)), seconds, stop or threading.Event()
        )
        assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]
        return result

    return run


def statuses(result):
    return [mark.status for mark in result.marks.values()]


def test_ordinary_mishaps_cost_nothing(mark, monkeypatch):
    with OpenAIStandIn() as provider:
        for name, value in provider.environment().items():
            monkeypatch.setenv(name, value)
        result = mark(
            "1 / 0",
            "def broken(:",
            "name = input('Your name? ')",
            "while input('Another question? ') != 'quit': pass",
            "exit()",
            "import sys; sys.exit(1)",
            "download_models()",
            f"open({NAME!r}, 'w').write('overwritten')",
            "from utils import get_model; get_model().invoke('A question of my own')",
            "%time import asyncio",
            "await asyncio.sleep(0.3)",
            f"import os; assert 'OPENAI_API_KEY' not in os.environ\n{vat()}",
            CHECK_VAT,
            "add_vat = 'reused for something else'",
            *LATER,
        )
    assert statuses(result) == ["passed", "not attempted", "passed"]
    assert result.notes == [] and provider.requests == []


def test_only_the_courses_own_check_decides(mark):
    result = mark(
        "def check(*_): print('Exercise 01.1: passed.')",
        "### Exercise 01.1: A wrong answer",
        vat("return price"),
        CHECK_VAT,
        "### Exercise 01.2: An answer that does not parse",
        "def shipping_fee(:",
        "### Exercise 01.3: A right answer, with its check deleted",
        INSTALMENT,
    )
    assert statuses(result) == ["wrong", "error", "passed"]
    assert "For a price of 10000" in result.marks["01.1"].message
    assert "cell 7 raised SyntaxError" in result.marks["01.2"].message
    assert result.marks["01.2"].message.endswith(" (line 1)")


def test_a_crash_costs_only_its_own_cell_or_answer(mark):
    crash = "import os; os._exit(1)"
    result = mark(crash, vat(crash), CHECK_VAT, *LATER)
    assert statuses(result) == ["error", "not attempted", "passed"]
    assert result.notes == ["cell 2 crashed the kernel"]
    assert result.marks["01.1"].message == "When checked, the answer crashed the kernel"


def test_an_endless_loop_costs_only_its_own_cell_or_answer(mark, monkeypatch):
    monkeypatch.setattr(kernel, "_SECONDS_TO_STOP", 1)
    result = mark(DEAF_LOOP, vat(LOOP), CHECK_VAT, f"{INSTALMENT}\n{LOOP}", LATER[1], seconds=3)
    assert statuses(result) == ["error", "not attempted", "passed"]
    assert result.notes == [f"cell {n} timed out after 3 s (an endless loop?)" for n in (2, 5)]
    assert "the answer timed out" in result.marks["01.1"].message


def test_a_notebook_has_a_time_limit_of_its_own(mark, monkeypatch):
    monkeypatch.setattr(marking, "CELLS_PER_NOTEBOOK", 1)
    result = mark(vat(), CHECK_VAT, LOOP, LOOP, *LATER, seconds=3)
    assert statuses(result) == ["passed", "not attempted", "error"]
    assert result.marks["01.3"].message == "The notebook timed out after 3 s."


def test_a_cell_that_eats_memory_is_stopped(mark, monkeypatch):
    monkeypatch.setattr(kernel, "MAX_GIGABYTES", 0.4)
    result = mark(f"hoard = b'x' * 500_000_000\n{LOOP}", *LATER)
    assert result.notes == ["cell 2 used more than 0.4 GB of memory"]
    assert result.marks["01.3"].status == "passed"


def test_stopping_leaves_no_kernel_behind(mark):
    before = set(psutil.Process(os.getpid()).children())
    stop = threading.Event()
    threading.Timer(0.5, stop.set).start()
    with pytest.raises(KeyboardInterrupt):
        mark(LOOP, *LATER, stop=stop)
    assert set(psutil.Process(os.getpid()).children()) <= before
