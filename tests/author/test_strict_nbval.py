"""Each fault that the notebook tests must catch, put to a real pytest run."""

import os
import subprocess
import sys
from dataclasses import asdict
from xml.etree import ElementTree

import pytest
from nbformat import v4

from tests.mini_course import ran, write_lesson
from toolcourse.author.recording import save
from toolcourse.test import NBVAL
from utils.models.exchange import Reply
from utils.models.recordings import Exchange

pytestmark = pytest.mark.slow
OLD_LIBRARY = """\
code = "import warnings; warnings.warn('going away', DeprecationWarning)"
exec(code, {"__name__": "some_library"})"""
ASK = "from utils import get_model\nprint(get_model().invoke({!r}).content)"
ENVIRONMENT = "import os\nprint(os.getenv('OPENAI_API_KEY'), os.environ['COURSE_MODEL'])"
LIVE_TEST = "import pytest\n@pytest.mark.live\ndef test_live(): assert False\n"


def recorded(question):
    request = {"messages": [{"role": "user", "content": question}]}
    return Exchange("test", request, asdict(Reply(content="an answer")))


@pytest.fixture(scope="module")
def failures(tmp_path_factory):
    """For each file that pytest ran, what it complained of."""
    root = tmp_path_factory.mktemp("course")
    (root / "data" / "recordings").mkdir(parents=True)
    asks_one = ran(ASK.format("one"), "an answer\n")
    good = write_lesson(root, "01_good", ran(ENVIRONMENT, "None recorded\n"), asks_one)
    save(good.recording, [recorded("one")], {})
    write_lesson(
        root,
        "02_faults",
        v4.new_code_cell("print(1)"),
        ran("print(1)", "2\n"),
        ran(OLD_LIBRARY),
        ran("import sys\nprint('saved too', file=sys.stderr)", stderr="saved too\n"),
        ran(ASK.format("never asked"), "an answer\n"),
    )
    write_lesson(root, "03_borrowed", ran(asks_one.source, "an answer\n"))
    save(write_lesson(root, "04_unused", ran("pass")).recording, [recorded("two")], {})
    (root / "test_live.py").write_text(LIVE_TEST, encoding="utf-8")

    command = [sys.executable, "-m", "pytest", "-p", "toolcourse.author.pytest_plugin", *NBVAL]
    command += ["--junitxml=report.xml", "--color=no"]
    environment = {**os.environ, "OPENAI_API_KEY": "a key", "COURSE_MODEL": "openai:paid"}
    del environment["PYTHONWARNINGS"]
    result = subprocess.run(command, cwd=root, env=environment, capture_output=True)
    assert result.returncode == 1, result.stdout
    found = {}
    for case in ElementTree.parse(root / "report.xml").iter("testcase"):
        name = case.get("classname").removeprefix("solutions.").removesuffix(".ipynb")
        found.setdefault(name, []).append("".join(case.itertext()))
    return found


def test_a_sound_lesson_passes_without_the_users_key_or_model(failures):
    assert failures["01_good"] == ["", ""]


@pytest.mark.parametrize(
    ("cell", "words"),
    list(enumerate(["never run", "outputs differ", "stderr", "writes to stderr", "never asked"])),
    ids=["never run", "changed output", "deprecation", "saved warning", "no recording"],
)
def test_a_faulty_cell_fails(failures, cell, words):
    complaint = failures["02_faults"][cell]
    assert words in complaint
    assert "Notebook cell execution failed" in complaint


def test_a_recording_that_only_another_lesson_holds_fails(failures):
    assert "1 recording(s) missing from 03_borrowed.json" in failures["03_borrowed"][-1]


def test_an_unused_recording_fails(failures):
    assert "1 unused recording(s) in 04_unused.json" in failures["04_unused"][-1]


def test_live_tests_wait_to_be_asked_for(failures):
    assert "test_live" not in failures
