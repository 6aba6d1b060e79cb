"""The doctor, on stand-ins that fail in each way that a provider does."""

import argparse
import json
import os
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tests.stand_ins import (
    KEY,
    AnthropicStandIn,
    GeminiAsOpenAIStandIn,
    GeminiStandIn,
    OllamaStandIn,
    OpenAIStandIn,
    ResponsesStandIn,
    using_tools,
)
from tests.stand_ins.certificate import self_signed
from toolcourse.doctor import command as doctor
from toolcourse.doctor import machine, round_trip, surroundings
from toolcourse.doctor.findings import Finding, quoted, render
from utils.models.embedded import download

KINDS = [OpenAIStandIn, AnthropicStandIn, OllamaStandIn, GeminiStandIn]
WITH_KEYS = [(OpenAIStandIn, "OPENAI_API_KEY"), (AnthropicStandIn, "ANTHROPIC_API_KEY")]
OBEDIENT = using_tools({"product": "keyboard"})


@pytest.fixture(autouse=True)
def empty_home(monkeypatch, tmp_path):
    monkeypatch.setenv("COURSE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COURSE_MODEL", "auto")
    monkeypatch.setattr(download, "_fetch", lambda *_: pytest.fail("The doctor downloaded."))


def screen(check=round_trip.round_trip):
    return " ".join(render("", check()).split())


@pytest.mark.parametrize("kind", KINDS)
def test_a_working_provider_makes_the_whole_trip(kind, connect):
    stand_in = connect(kind(OBEDIENT))
    assert screen() == (
        "ok test-model called count_stock({'product': 'keyboard'}), got 731, "
        'and answered "The tools said: 731"'
    )
    assert len(stand_in.requests) == 2


@pytest.mark.parametrize(("kind", "variable"), WITH_KEYS)
def test_missing_rejected_and_unfunded_keys_are_told_apart(kind, variable, connect, monkeypatch):
    stand_in = connect(kind(OBEDIENT, fault="no credit"))
    assert f"FAIL The key in {variable} is accepted, but its account has no credit" in screen()
    stand_in.fault = "rate limit"
    assert "FAIL The key works, but has reached a rate limit" in screen()
    stand_in.fault = None
    monkeypatch.setenv(variable, "stale")
    assert f"FAIL The key in {variable} was rejected" in screen() and "stale" not in screen()
    monkeypatch.delenv(variable)
    assert f"FAIL {variable} is not set" in screen() and ".env" in screen()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (None, "test-model ignores tools"),
        ("server error", "has a fault"),
        ("hang", "did not answer in time"),
        ("web page", "did not answer as expected"),
    ],
)
def test_each_fault_is_named_with_its_fix(kind, fault, words, connect, monkeypatch):
    if fault == "hang":
        monkeypatch.setattr(round_trip, "TIMEOUT_SECONDS", 0.5)
    connect(kind(fault=fault))
    shown = screen()
    assert shown.startswith("FAIL") and words in shown and "Fix:" in shown


@pytest.mark.parametrize("kind", KINDS)
def test_a_server_that_is_down_is_unreachable(kind, monkeypatch):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        stand_in = kind()
        stand_in.url = f"http://teacher:hunter2@127.0.0.1:{unused.getsockname()[1]}"
    for name, value in stand_in.environment().items():
        monkeypatch.setenv(name, value)
    shown = screen()
    assert "is unreachable" in shown and "hunter2" not in shown


@pytest.mark.parametrize("kind", KINDS)
def test_an_unknown_model_is_named(kind, connect):
    connect(kind()).model = "another-model"
    assert "has no model called test-model" in screen()


def test_a_server_that_refuses_tools_is_understood(connect):
    connect(OllamaStandIn(fault="no tools"))
    assert "test-model does not support tools" in screen()


@pytest.mark.parametrize("kind", [*KINDS, GeminiAsOpenAIStandIn])
def test_the_providers_own_reason_is_quoted(kind, connect):
    stand_in = connect(kind(fault="unheard of"))
    stand_in.FAULTS = {"unheard of": (400, "Your organisation must be verified.")}
    assert 'refused the request. It said: 400 "Your organisation must be verified."' in screen()


@pytest.mark.parametrize("name", ["gpt-5.6-luna", "gpt-6-luna"])
def test_a_recent_gpt_works_at_openai_and_is_explained_behind_a_gateway(name, connect):
    connect(OpenAIStandIn(OBEDIENT, model=name))
    shown = screen()
    assert "supports tools, but not on Chat Completions" in shown
    assert "does not support" not in shown
    connect(ResponsesStandIn(OBEDIENT, model=name))
    assert screen().startswith(f"ok {name} called count_stock")


def test_geminis_own_refusals_are_told_apart(connect, monkeypatch):
    stand_in = connect(GeminiStandIn(OBEDIENT, fault="rate limit"))
    assert "has reached a rate limit" in screen()
    stand_in.fault = None
    monkeypatch.setenv("GOOGLE_API_KEY", "stale")
    assert "The key in GOOGLE_API_KEY was rejected" in screen()


@pytest.mark.parametrize("kind", [OpenAIStandIn, OllamaStandIn])
def test_the_live_model_is_tried(kind, connect_live):
    stand_in = connect_live(kind(OBEDIENT))
    assert screen().startswith("ok test-model (live) called count_stock")
    stand_in.model = "another-model"
    shown = screen()
    assert "has no model called test-model" in shown and "name in COURSE_LIVE_MODEL" in shown
    stand_in.__exit__()
    assert "is unreachable" in screen()


def test_a_gateway_with_no_database_is_understood_to_refuse_the_key(connect_live):
    stand_in = connect_live(OpenAIStandIn(fault="no database"))
    stand_in.FAULTS = {"no database": (400, "No connected db.", "400")}
    assert "The key in OPENAI_API_KEY was rejected" in screen()


def test_a_live_gguf_is_not_fetched(monkeypatch):
    monkeypatch.setenv("COURSE_LIVE_MODEL", "local:owner/repository/model.gguf")
    assert "downloads nothing" in screen()


def test_gemini_is_explained(connect):
    stand_in = connect(GeminiAsOpenAIStandIn(OBEDIENT))
    shown = screen()
    assert "wants each call's thought signature back" in shown and "google_genai:" in shown
    assert len(stand_in.calls) == 1  # the call is made, and its result is what cannot be sent


@pytest.mark.parametrize("kind", KINDS)
def test_an_untrusted_certificate_is_not_the_servers_fault(kind, connect, tmp_path):
    connect(kind(OBEDIENT, certificate=self_signed(tmp_path)))
    shown = screen()
    assert "does not trust the certificate" in shown and "SSL_CERT_FILE" in shown
    assert "server is running" not in shown


@pytest.mark.parametrize("kind", KINDS)
def test_the_advice_about_a_certificate_works(kind, connect, tmp_path, monkeypatch):
    certificate = self_signed(tmp_path)
    connect(kind(OBEDIENT, certificate=certificate))
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    # Loopback is reached with no regard to the environment, unlike any real provider.
    monkeypatch.setattr("utils.models.providers.is_on_this_machine", lambda address: False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    assert screen().startswith("ok")


@pytest.mark.parametrize(
    ("behaviour", "words"),
    [
        (lambda asked: [(asked.tools[0], {"product": "keyboard"})], "never answers"),
        (lambda asked: [("invented", {})], "cannot be run"),
        (using_tools({"item": 3}), "cannot be run"),
        (lambda asked: "Lots." if asked.results else OBEDIENT(asked), "not use the result"),
    ],
)
def test_half_a_round_trip_fails(behaviour, words, connect):
    connect(OpenAIStandIn(behaviour))
    shown = screen()
    assert shown.startswith("FAIL") and words in shown


@pytest.mark.parametrize(
    ("mode", "status"), [("auto", "ok"), ("recorded", "ok"), ("local", "note")]
)
def test_with_no_model_on_disk_lesson_00_is_replayed(mode, status, monkeypatch, tmp_path):
    monkeypatch.setenv("COURSE_MODEL", mode)
    shown = screen()
    assert shown.startswith(status) and "(recorded) called multiply" in shown
    assert "no model ran" in shown
    assert not list(tmp_path.rglob("*.*"))


def test_a_model_on_the_hub_is_not_fetched(monkeypatch):
    monkeypatch.setenv("COURSE_MODEL", "local:owner/repository/model.gguf")
    assert "downloads nothing" in screen()


def test_a_key_that_is_merely_present_is_not_spent(connect, monkeypatch):
    stand_in = connect(OpenAIStandIn(OBEDIENT))
    monkeypatch.setenv("COURSE_MODEL", "auto")
    assert screen().startswith("ok")
    assert stand_in.requests == []


def test_no_key_survives_in_quoted_text(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "plain0123456789secret")
    for padding in (0, 230):  # 230 puts the key across the cut
        assert "plain0" not in quoted("x" * padding + " plain0123456789secret")
    assert "abc" not in quoted("upstream said sk-proj-abc***xyz and Bearer abc.def")


def test_a_wrong_pin_fails_and_other_drift_is_a_note(monkeypatch, tmp_path):
    lock = tmp_path / "requirements.txt"
    monkeypatch.setattr(machine, "LOCK", lock)
    monkeypatch.setattr(machine.metadata, "requires", lambda _: ["pytest>=1"])
    monkeypatch.setattr(machine, "_OPTIONAL", {})
    elsewhere = "absent==1 ; sys_platform == 'none'"
    lock.write_text(f"# A lock\npytest=={pytest.__version__}\n{elsewhere}\n-e .\n", "utf-8")
    assert screen(machine.packages).startswith("ok All 1 are as locked")
    lock.write_text("pytest==1.0\n", "utf-8")
    assert screen(machine.packages).startswith("note Not as locked")
    monkeypatch.setattr(machine.metadata, "requires", lambda _: ["pytest==1.0", "absent>=2"])
    shown = screen(machine.packages)
    assert shown.startswith(f"FAIL pytest is {pytest.__version__} (needs ==1.0), absent is missing")


def test_a_full_disk_and_little_memory_are_noted(monkeypatch):
    scarce = SimpleNamespace(free=10**9, available=10**9, total=4 * 10**9)
    monkeypatch.setattr(machine.shutil, "disk_usage", lambda _: scarce)
    monkeypatch.setattr(machine.psutil, "virtual_memory", lambda: scarce)
    assert screen(machine.disk).startswith("note 1.0 GB free")
    assert screen(machine.memory).startswith("note 1.0 GB free of 4.0 GB")


def test_a_kernel_left_by_a_deleted_environment_fails(monkeypatch, tmp_path):
    spec = {
        "argv": [str(tmp_path / "gone" / "python")],
        "display_name": "Old",
        "language": "python",
    }
    (tmp_path / "kernels" / "python3").mkdir(parents=True)
    (tmp_path / "kernels" / "python3" / "kernel.json").write_text(json.dumps(spec), "utf-8")
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    assert screen(machine.kernel).startswith("FAIL Jupyter's python3 kernel does not start")


@pytest.mark.parametrize("name", ["utils.py", "utils/helpers.py"])
def test_a_learners_own_utils_is_found_from_the_courses_folder(name, monkeypatch, tmp_path, capsys):
    folder = tmp_path / "my-notebooks"
    for path in (folder / name, folder / "01_first_tool.ipynb"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(machine, "kernel", lambda: Finding("ok", "starts"))
    monkeypatch.setattr(doctor, "_round_trip_apart", lambda: Finding("ok", "answers"))
    assert doctor.run(argparse.Namespace()) == 1
    shown = " ".join(capsys.readouterr().out.split())
    assert "hides the course's own `utils`" in shown and "To mend: Folder." in shown


@pytest.mark.parametrize("prefix", ["LANGSMITH", "LANGCHAIN"])
@pytest.mark.parametrize("ending", ["TRACING", "TRACING_V2"])
def test_tracing_left_on_is_noted(prefix, ending, monkeypatch):
    name = f"{prefix}_{ending}"
    monkeypatch.setenv(name, "false")
    assert screen(surroundings.tracing).startswith("ok")
    monkeypatch.setenv(name, "true")
    assert screen(surroundings.tracing).startswith(f"note {name}=true uploads")


def test_advice_gives_the_command_that_works_where_it_is_read(monkeypatch):
    monkeypatch.setenv("COURSE_MODEL", "local")
    assert "`toolcourse download`" in screen()
    monkeypatch.setenv("COURSE_MODEL", "local")  # the round trip changed it
    monkeypatch.setenv("COURSE_COMMAND", "python start.py")
    assert "`python start.py download`" in screen()


def test_a_bad_setting_is_reported_once(monkeypatch, capsys):
    monkeypatch.setenv("COURSE_DATA", "smaple")
    monkeypatch.setattr(machine, "kernel", lambda: Finding("ok", "starts"))
    assert doctor.run(argparse.Namespace()) == 1
    assert capsys.readouterr().out.count("COURSE_DATA is 'smaple'") == 1


@pytest.mark.slow
def test_the_command_reads_dotenv_fits_a_screen_and_prints_no_key(tmp_path):
    def repeats_the_key(asked):
        return f"{asked.results[0]}. Your key is {KEY}." if asked.results else OBEDIENT(asked)

    with OpenAIStandIn(repeats_the_key) as stand_in:
        lines = [f"{name}={value}\n" for name, value in stand_in.environment().items()]
        (tmp_path / ".env").write_text("".join(lines), "utf-8")
        environment = {**os.environ, "COURSE_DOTENV": "true"}
        del environment["COURSE_MODEL"]
        program = "from toolcourse.main import main; main(['doctor'])"
        done = subprocess.run(
            [sys.executable, "-c", program],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            text=True,
        )
    assert "ok   Kernel" in done.stdout and "ok   Round trip" in done.stdout, done.stderr
    assert "Not on disk" in done.stdout
    assert len(done.stdout.splitlines()) <= 24
    assert KEY not in done.stdout + done.stderr
