"""Every lesson runs to its end, and its answers pass, on a stand-in for each provider.

The stand-ins make the calls that the lesson's recording holds, each in its own format. One more
answers only in prose, as a model that ignores tools would.

Each lesson runs on one of these, in rotation. With --every-provider it runs on them all:
pytest tests/providers/test_lessons.py --every-provider -k 03
"""

import pytest

from tests.providers.cells import faults_in
from tests.stand_ins import (
    AnthropicStandIn,
    GeminiStandIn,
    OllamaStandIn,
    OpenAIStandIn,
    ResponsesStandIn,
    as_recorded,
)
from toolcourse.author.notebook_files import read_notebook
from utils.lessons import find_lessons
from utils.models import recordings

pytestmark = pytest.mark.slow
MAX_REQUESTS = 150  # far more than a lesson makes, and far fewer than a graph's default limit
PROVIDERS = {
    "gateway": (OpenAIStandIn, "class"),
    "openai": (ResponsesStandIn, "gpt-5.6-luna"),
    "claude": (AnthropicStandIn, "claude-sonnet-5-6"),
    "ollama": (OllamaStandIn, "qwen3"),
    "gemini": (GeminiStandIn, "gemini-3.8-flash"),
    "talker": (OpenAIStandIn, "test-model"),
}


def pytest_generate_tests(metafunc):
    if "provider" in metafunc.fixturenames:
        pairs = [
            pytest.param(provider, lesson, id=f"{provider}-{lesson.stem}")
            for number, lesson in enumerate(find_lessons())
            for place, provider in enumerate(PROVIDERS)
            if metafunc.config.getoption("every_provider") or number % len(PROVIDERS) == place
        ]
        metafunc.parametrize(("provider", "lesson"), pairs)


def run(cells, stand_in, folder, **options):
    stand_in.max_requests = MAX_REQUESTS
    with stand_in:
        no_models = {"COURSE_HOME": str(folder / "no-models"), "HF_HUB_OFFLINE": "1"}
        variables = stand_in.environment() | no_models
        if isinstance(stand_in, ResponsesStandIn):
            variables["STAND_IN_FOR_OPENAI"] = variables["OPENAI_BASE_URL"]
        return faults_in(cells, folder, variables, **options)


def run_lesson(lesson, stand_in, folder):
    cells = [
        (cell.source, "raises-exception" in cell.metadata.get("tags", []))
        for cell in read_notebook(lesson.solution).cells
        if cell.cell_type == "code"
    ]
    if faults := run(cells, stand_in, folder):
        pytest.fail("\n\n".join(faults), pytrace=False)
    # A cell may have caught a refusal. Only lesson 04 means to, where it forces a call.
    assert [body for body in stand_in.refused if "not supported for this model" not in body] == []


def test_lesson_runs_on_a_provider(provider, lesson, tmp_path):
    calls_tools = provider != "talker" and lesson.recording.exists()
    exchanges = recordings.load(lesson.recording) if calls_tools else []
    kind, model = PROVIDERS[provider]
    stand_in = kind(as_recorded(exchanges), model=model)
    run_lesson(lesson, stand_in, tmp_path)
    if stand_in.requests and any(exchange.response.get("tool_calls") for exchange in exchanges):
        assert stand_in.calls, "The stand-in found none of the lesson's questions in its recording."


def test_a_lesson_that_waits_for_a_tool_call_fails(tmp_path):
    source = """
from utils import get_model

model = get_model()
while not model.invoke("Call a tool.").tool_calls:
    pass
"""
    (fault,) = run([(source, False)], OpenAIStandIn(), tmp_path)
    assert "endless loop" in fault


def test_a_wrong_answer_fails(tmp_path):
    cells = ["from utils import check\nanswer_call = lambda *_: 1", 'check("04.1", answer_call)']
    (fault,) = run([(source, False) for source in cells], OpenAIStandIn(), tmp_path)
    assert "04.1: not" in fault


def test_a_lesson_that_never_ends_fails(tmp_path):
    cells = [("import time; time.sleep(600)", False)]
    assert run(cells, OpenAIStandIn(), tmp_path, seconds=1) == ["Not done after 1 s."]
