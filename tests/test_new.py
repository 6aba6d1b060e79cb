"""`toolcourse new`, and the command line of what it writes. The starter has its own tests too."""

import ast
import gzip
import io
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from importlib import import_module
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import pytest

from tests.stand_ins import KEY, OllamaStandIn, ResponsesStandIn, using_tools
from toolcourse import starter_files as starter
from toolcourse.author.wheel_contents import CARRIED
from toolcourse.main import main
from toolcourse.starter_files import STARTER_DIR, starter_files
from utils import ScriptedModel
from utils.settings import ROOT

RELEASED = Path(__file__).with_name("starter") / "released"
CLOSE = {"name": "close_ticket", "args": {"ticket_id": 101, "resolution": "교환했습니다"}}


def contents(folder):
    files = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder): path.read_bytes() for path in files}


def whole_starter():
    return {path.relative_to(STARTER_DIR): path.read_bytes() for path in starter_files()}


@pytest.mark.parametrize(
    ("name", "place"),
    [
        ("내 프로젝트", "here/내 프로젝트"),
        ("a/b [1]/it's 100%", "here/a/b [1]/it's 100%"),
        (".", "here"),
        ("missing/../../beside", "beside"),
        ("~/desk", "home/desk"),
    ],
)
def test_any_name_gets_the_whole_starter(name, place, tmp_path, monkeypatch, capsys):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    assert main(["new", name]) == 0
    assert contents(tmp_path / place) == whole_starter()
    assert str((tmp_path / place).resolve()) in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "words"), [(".", "not empty"), (".notes", "is a file"), (".notes/in", "is a file")]
)
def test_a_used_place_is_refused(name, words, tmp_path, capsys):
    (tmp_path / ".notes").write_bytes(b"mine")
    assert main(["new", str(tmp_path / name)]) == 1
    assert words in capsys.readouterr().err
    assert contents(tmp_path) == {Path(".notes"): b"mine"}


@pytest.mark.parametrize("fault", [OSError("The disk is full"), KeyboardInterrupt()])
@pytest.mark.parametrize("name", [".", "new/project"])
def test_a_failed_copy_leaves_nothing(name, fault, tmp_path, monkeypatch):
    def fail_late(path):
        if path.name == "test_tools.py":
            raise fault
        return b"text"

    monkeypatch.setattr(Path, "read_bytes", fail_late)
    assert main(["new", str(tmp_path / name)]) != 0
    assert list(tmp_path.iterdir()) == []


def test_what_an_author_left_in_the_starter_is_not_handed_on(tmp_path, monkeypatch):
    expected, used = whole_starter(), tmp_path / "used"
    starter.write_starter(used)
    for name in (".env", "data/threads.sqlite", "helpdesk/__pycache__/x.pyc", ".venv/lib/x.py"):
        (used / name).parent.mkdir(parents=True, exist_ok=True)
        (used / name).touch()
    monkeypatch.setattr(starter, "STARTER_DIR", used)
    starter.write_starter(tmp_path / "fresh")
    assert contents(tmp_path / "fresh") == expected


def test_a_wheel_carries_every_file():
    assert set(starter_files()) <= {path for pattern in CARRIED for path in ROOT.glob(pattern)}


def test_the_starter_imports_only_what_it_declares():
    declared = (STARTER_DIR / "pyproject.toml").read_text(encoding="utf-8").replace("-", "_")
    imported = set()
    for path in [path for path in starter_files() if path.suffix == ".py"]:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [node.module] if hasattr(node, "module") else [n.name for n in node.names]
                imported |= {name.partition(".")[0] for name in names}
    outside = imported - sys.stdlib_module_names - {"helpdesk", "tests"}
    assert outside and [name for name in outside if f"{name}>=" not in declared] == []


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "내 프로젝트 #1"
    starter.write_starter(folder)
    return folder


@pytest.fixture
def helpdesk(project, monkeypatch, capsys):
    """Run the new project's command in this process. With `turns`, the model is scripted."""
    monkeypatch.syspath_prepend(project)
    command = import_module("helpdesk.__main__")

    def run(*arguments, env="", typed="", turns=None):
        (project / ".env").write_bytes(env.encode("utf-8-sig") if isinstance(env, str) else env)
        with monkeypatch.context() as patch:
            ours = ("MODEL", "DATABASE", "TIMEOUT", "OPENAI", "ANTHROPIC", "OLLAMA")
            kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
            patch.setattr(os, "environ", kept)
            patch.setattr(sys, "stdin", io.StringIO(typed))
            if turns:
                model = ScriptedModel(turns=turns, repeat=True)
                patch.setattr(command.settings, "load_model", lambda: model)
            code = command.main(list(arguments))
        return code, "".join(capsys.readouterr())

    yield run
    for name in [name for name in sys.modules if name.partition(".")[0] == "helpdesk"]:
        del sys.modules[name]


@pytest.fixture
def real(project, helpdesk):
    return import_module("helpdesk.database").create_sample(project / "진짜.sqlite")


def resolution_in(database):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute("SELECT resolution FROM tickets WHERE id = 101").fetchone()[0]


@pytest.mark.parametrize(
    ("env", "words"),
    [
        ("", ".env.example"),
        ("MODEL=openai:any", "OPENAI_API_KEY"),
        ("MODEL=openai:any\nOPENAI_API_KEY=", "OPENAI_API_KEY"),
        ("MODEL=groq:any", "pip install langchain-groq"),
        ("MODEL=nobody:any", "Check MODEL"),
        ("MODEL=openai:any\nTIMEOUT=soon", "TIMEOUT is 'soon'"),
        ("MODEL=openai:any\nMODEL_OPTIONS=hot", "MODEL_OPTIONS"),
        ("MODEL=openai:any\nOPENAI_API_KEY=none\nDATABASE=mysql://me:pw@db", "postgresql://"),
        ("MODEL=openai:any".encode("utf-16"), "UTF-8"),
        ("MODEL=openai:any\nOPENAI_API_KEY=none\nDATABASE=gone.sqlite", "no such file"),
    ],
)
def test_a_bad_setting_is_named(env, words, helpdesk):
    code, output = helpdesk("chat", env=env)
    assert code == 2 and words in output


def test_a_pause_belongs_to_its_database(helpdesk, real):
    env, sora = f"DATABASE={real.name}", ("chat", "--user=소라")
    assert "wants to run" in helpdesk(*sora, typed="Close it.", turns=[CLOSE])[1]
    assert "wants to run" not in helpdesk(*sora, env=env, typed="y", turns=["Hello."])[1]
    assert resolution_in(real) is None
    helpdesk(*sora, env=env, typed="Close it.\ny", turns=[CLOSE, "Done."])
    assert resolution_in(real) == "교환했습니다 (closed by 소라)"


def test_leaving_between_two_decisions_applies_neither(helpdesk, project):
    helpdesk("chat", typed="Close them.\ny", turns=[[CLOSE, CLOSE]])
    assert resolution_in(project / "data" / "sample.sqlite") is None
    assert helpdesk("chat", typed="n\nn", turns=["Left open."])[1].count("wants to run") == 2


def test_a_failed_request_is_tried_again_at_the_next_start(helpdesk):
    code, output = helpdesk("chat", typed="Hello", turns=[ConnectionError("No route")])
    assert code == 2 and "No route" in output
    assert "agent> Back." in helpdesk("chat", turns=["Back."])[1]


def test_a_reply_cannot_redraw_the_terminal(helpdesk):
    output = helpdesk("chat", typed="Hello", turns=["\x1b[2J안녕\r"])[1]
    assert "안녕" in output and "\x1b" not in output and "\r" not in output


def test_the_evaluation_leaves_real_data_alone(helpdesk, real, project):
    before = real.read_bytes()
    code, output = helpdesk("eval", env=f"DATABASE={real.name}", turns=[CLOSE])
    assert code == 1 and "0 of 7 passed" in output
    assert real.read_bytes() == before and not (project / "data").exists()


@pytest.mark.parametrize(
    ("text", "words"),
    [(b"\n", "no cases"), (b'\n{"question": "?"}', "line 2"), ("한".encode("cp949"), "UTF-8")],
)
def test_a_bad_file_of_cases_is_named(text, words, helpdesk, tmp_path):
    (tmp_path / "cases.jsonl").write_bytes(text)
    code, output = helpdesk("eval", str(tmp_path / "cases.jsonl"), turns=["Hello."])
    assert code == 2 and words in output


def test_a_second_chat_on_a_thread_is_refused(helpdesk, project):
    helpdesk("chat", typed="Close it.", turns=[CLOSE])
    with closing(import_module("helpdesk.store").Store(project / "data")) as store:
        with store.hold("main on the sample"):
            code, output = helpdesk("chat", typed="Hello", turns=["Hello."])
            assert code == 2 and "in use" in output
            assert helpdesk("chat", "--thread=other", typed="Hello", turns=["Hello."])[0] == 0
        assert "agent> Done." in helpdesk("chat", typed="y", turns=["Done."])[1]


def test_a_released_projects_threads_and_cases_still_load(helpdesk, project):
    """Release 0.2's chat saved one exchange, and then a call that was left waiting."""
    (project / "data").mkdir()
    stored = gzip.decompress((RELEASED / "threads.sqlite.gz").read_bytes())
    (project / "data" / "threads.sqlite").write_bytes(stored)
    output = helpdesk("chat", "--user=sora", typed="y", turns=["Done."])[1]
    assert "wants to run close_ticket" in output and "agent> Done." in output
    assert resolution_in(project / "data" / "sample.sqlite") == "Mended (closed by sora)"
    with closing(import_module("helpdesk.store").Store(project / "data")) as store:
        saved = store.saver.get({"configurable": {"thread_id": "main on the sample"}})
    assert [each.text for each in saved["channel_values"]["messages"]][:2] == ["안녕", "Hello."]
    assert "1 of 6 passed" in helpdesk("eval", str(RELEASED / "cases.jsonl"), turns=["Hello."])[1]


def test_a_saved_baseline_gates_the_next_run(helpdesk, project):
    lines = [f'{{"question": "Q{n}", "answer_has": ["yes"]}}' for n in range(5)]
    (project / "evals" / "cases.jsonl").write_text("\n".join(lines), encoding="utf-8")
    one_miss = ["No.", *["Yes."] * 4]
    assert helpdesk("eval", turns=one_miss)[0] == 0
    assert helpdesk("eval", "--save-baseline", "--repeat=2", turns=["Yes."])[0] == 0
    code, output = helpdesk("eval", turns=one_miss)
    assert code == 1 and "100% to 0%: Q0" in output


def test_a_model_that_needs_the_responses_api_gets_it(helpdesk):
    with ResponsesStandIn(using_tools({"ticket_id": 101}), model="gpt-5.6-luna") as api:
        env = f"MODEL=openai:{api.model}\nOPENAI_API_KEY={KEY}\nOPENAI_BASE_URL={api.url}/v1"
        output = helpdesk("chat", env=f"{env}\nNO_PROXY=127.0.0.1", typed="Ticket 101?")[1]
    assert "mouse" in output and {each.path for each in api.requests} == {"/v1/responses"}


def test_ollama_is_given_the_time_out(helpdesk):
    with OllamaStandIn(fault="hang") as api:
        env = f"MODEL=ollama:{api.model}\nOLLAMA_HOST={api.url}\nTIMEOUT=1\nNO_PROXY=127.0.0.1"
        code, output = helpdesk("chat", env=env, typed="Hello")
    assert code == 2 and "Timeout" in output


def test_ollama_is_given_room_for_a_long_thread(helpdesk):
    with OllamaStandIn() as api:
        env = f"MODEL=ollama:{api.model}\nOLLAMA_HOST={api.url}\nNO_PROXY=127.0.0.1"
        helpdesk("chat", env=env, typed="Hello")
    assert {each.body["options"]["num_ctx"] for each in api.requests} == {16_384}


def test_a_thread_that_outgrows_ollama_is_refused_and_not_cut(helpdesk):
    with OllamaStandIn() as api:
        env = f"MODEL=ollama:{api.model}\nOLLAMA_HOST={api.url}\nNO_PROXY=127.0.0.1"
        _, output = helpdesk("chat", env=env + '\nMODEL_OPTIONS={"num_ctx": 8}', typed="Hello")
    assert "exceeds the context length" in output


@pytest.mark.skipif(os.name == "nt", reason="elsewhere, a share's path is a plain file name")
def test_a_database_on_a_windows_share_opens(real, tmp_path, monkeypatch):
    share = r"\\server\home\me\100% #1.sqlite"
    monkeypatch.chdir(tmp_path)
    real.rename(share)
    read = import_module("helpdesk.database").read
    with monkeypatch.context() as patch:
        patch.setattr(Path, "resolve", lambda path: PureWindowsPath(share))
        assert len(read(Path(share), "SELECT * FROM tickets")) == 4


def test_git_takes_every_file_of_the_project_and_no_data(project):
    data = (".env", ".env.prod", "tickets", "진짜.sqlite3", "t.s3db", "t.db.bak", "t.sqlite-wal")
    data += ("dump.sql", "export.csv", "export.json", "keys.txt")
    folders = (".", "data", "db", "backup/old", "helpdesk", "helpdesk/page", "evals", "tests")
    added = ["uv.lock", "helpdesk/crm/api.py", "docs/use.md", "evals/cases.baseline.json"]
    added += ["evals/stand_ins.env", "evals/documents/everyone/a.pdf", "evals/uploads/sora.csv"]
    others = ["data/documents/a.md", "evals/uploads/orders.db", "evals/documents/.env"]
    for name in [*added, *others, *(f"{f}/{n}" for f in folders for n in data)]:
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).touch()
    subprocess.run(["git", "init", "-q"], cwd=project, check=True)
    listing = ["git", "ls-files", "-z", "--others", "--exclude-standard"]
    taken = subprocess.check_output(listing, cwd=project, encoding="utf-8").split("\0")[:-1]
    assert set(map(Path, taken)) == {*whole_starter(), *map(Path, added)}


def test_the_readme_advises_deleting_no_data_but_the_sample():
    readme = (STARTER_DIR / "README.md").read_text(encoding="utf-8")
    advised = re.findall(r"(?i)\b(?:delete|remove|rm)\b[^.|\n]*?\b(data\b[\w/.]*)", readme)
    assert set(advised) == {"data/sample.sqlite"}


def test_the_readmes_commands_need_no_activation():
    readme = (STARTER_DIR / "README.md").read_text(encoding="utf-8")
    first_steps = readme.split("```")[1]
    assert "activate" not in first_steps.lower() and ".venv\\Scripts\\" in first_steps
    assert not re.search(r"(?m)^(pip|pytest|helpdesk)\b", first_steps)


@pytest.mark.parametrize("system", ["nt", "posix"])
def test_the_first_steps_need_no_activation(system, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("toolcourse.new.os", SimpleNamespace(name=system, path=os.path))
    main(["new", str(tmp_path)])
    output = capsys.readouterr().out
    assert "activate" not in output and output.count("python -m p") == 2


@pytest.mark.slow
def test_hangul_passes_through_pipes_with_a_legacy_encoding(project):
    program = """
from helpdesk import __main__, settings
from tests.scripted import ScriptedModel
settings.load_model = lambda: ScriptedModel(turns=["\\ub124"])
__main__.main(["chat"])
"""
    environment = os.environ | {"PYTHONIOENCODING": "cp1252", "DATABASE": ""}
    options = {"cwd": project, "env": environment, "capture_output": True, "encoding": "utf-8"}
    output = subprocess.run([sys.executable, "-c", program], input="안녕\n", **options).stdout
    assert "you> 안녕\nagent> 네" in output
