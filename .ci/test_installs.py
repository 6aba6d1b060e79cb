"""Real installs, away from the checkout. They need the network and uv, so only .ci/run runs them.

The git install is of the last commit; the others are of the files as they are.
"""

import os
import platform
import shutil
import socket
import subprocess
import sys
from importlib.metadata import version

import pytest

from tests.lab_process import running_lab
from tests.stand_ins import KEY, OpenAIStandIn
from toolcourse.starter_files import STARTER_DIR, starter_files
from utils.models.embedded.catalogue import CHAT, EMBEDDING
from utils.settings import NOTEBOOKS_DIR, ROOT

FIRST = "00_start_here.ipynb"
RUN_FIRST = f"""
from pathlib import Path
from toolcourse.author.running import run_notebook
from toolcourse.author.notebook_files import code_cells, read_notebook

run_notebook(notebook := read_notebook(Path({FIRST!r})), "The learner's copy")
print(ascii([cell.outputs for cell in code_cells(notebook)]))
"""
LESSONS = sorted(path.name for path in NOTEBOOKS_DIR.glob("*.ipynb"))


def run(*command, cwd=ROOT, **variables):
    environment = {**os.environ, "UV_PYTHON_DOWNLOADS": "never", **variables}
    result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
    return result.stdout


def run_first_lesson(python, folder, **variables):
    assert "173366532" in run(python, "-c", RUN_FIRST, cwd=folder, **variables)


@pytest.fixture(scope="module")
def pins(tmp_path_factory):
    path = tmp_path_factory.mktemp("lock") / "pins.txt"
    lock = (ROOT / "requirements.txt").read_text(encoding="utf-8")
    path.write_text(lock.removesuffix("-e .\n"), encoding="utf-8")
    return path


@pytest.mark.parametrize("python", ["3.11.0", "3.12", "3.13", "3.14"])
@pytest.mark.parametrize(
    "system",
    [
        "x86_64-pc-windows-msvc",
        "aarch64-apple-darwin",
        "x86_64-apple-darwin",
        "x86_64-manylinux_2_28",
        "aarch64-manylinux_2_28",
    ],
)
def test_every_locked_package_has_a_wheel(pins, system, python):
    target = [f"--python-platform={system}", f"--python-version={python}"]
    command = ["uv", "pip", "compile", f"--python={sys.executable}", *target, pins]
    command += ["--only-binary=:all:", "--no-annotate"]
    resolved = [
        line for line in run(*command, MACOSX_DEPLOYMENT_TARGET="14.0").split() if "==" in line
    ]
    assert resolved and set(resolved) <= set(pins.read_text(encoding="utf-8").split())


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_course_opens_runs_and_keeps_work(source, pins, tmp_path):
    if source == "wheel":
        run("uv", "build", "--out-dir", tmp_path / "dist")  # by way of the source archive
        (package,) = tmp_path.glob("dist/*.whl")
    else:
        package = f"toolcourse @ git+{ROOT.as_uri()}"
    scripts, folder = tmp_path / "env" / "bin", tmp_path / "내 공책"
    run("uv", "venv", "--python", sys.executable, scripts.parent)
    run("uv", "pip", "install", "--python", scripts / "python", "--constraints", pins, package)

    where = run(scripts / "python", "-c", "import utils; print(utils.DATA_DIR)", cwd=tmp_path)
    assert where.startswith(str(scripts.parent))
    lab_command = [scripts / "toolcourse", "lab", folder]
    with running_lab(lab_command, tmp_path, cwd=tmp_path) as lab:
        names = sorted(each["name"] for each in lab.get("api/contents")["content"])
        assert names == [".course", ".env.example", *LESSONS]
        for name in ("README.md", "docs/app.md", f"solutions/solution_{FIRST}", "app/server.py"):
            assert lab.get(f"api/contents/.course/{name}")["content"]
    run_first_lesson(scripts / "python", folder)
    run(scripts / "toolcourse", "new", "project", cwd=tmp_path)
    for path in starter_files():
        assert (tmp_path / "project" / path.relative_to(STARTER_DIR)).is_file()

    (folder / FIRST).write_text("my work", encoding="utf-8")
    (folder / LESSONS[-1]).unlink()
    with running_lab(lab_command, tmp_path, cwd=tmp_path):
        assert (folder / FIRST).read_text(encoding="utf-8") == "my work"
        assert (folder / LESSONS[-1]).is_file()


def test_a_new_project_passes_its_own_checks_without_the_course(pins, tmp_path):
    project, scripts = tmp_path / "내 프로젝트", tmp_path / "env" / "bin"
    run(sys.executable, "-m", "toolcourse", "new", project.name, cwd=tmp_path)
    run("uv", "venv", "--python", sys.executable, scripts.parent)
    # At the course's versions, which uv's cache already holds.
    tools = [f"{name}=={version(name)}" for name in ("mypy", "ruff")]
    install = ["uv", "pip", "install", "--python", scripts / "python", "--constraints", pins]
    run(*install, "--editable", ".[dev]", *tools, cwd=project)

    assert "toolcourse" not in run("uv", "pip", "freeze", "--python", scripts / "python")
    assert "chat" in run(scripts / "helpdesk", "--help", cwd=tmp_path)
    for name, *arguments in (
        ["pytest"],
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        ["mypy"],
    ):
        run(scripts / name, *arguments, cwd=project)

    # A plain install has the whole package, and still finds the project's .env, cases and data.
    (project / "helpdesk" / "extra").mkdir()
    (project / "helpdesk" / "extra" / "__init__.py").touch()
    run(*install, "--reinstall-package", "helpdesk", ".", cwd=project)
    (installed,) = scripts.parent.glob("lib/*/site-packages/helpdesk")
    for name in ("extra/__init__.py", "sample.sql", "page/page.js"):
        assert (installed / name).is_file()
    (project / "evals" / "cases.jsonl").write_text('{"question": "Hi", "tool": null}', "utf-8")
    with OpenAIStandIn() as api:
        settings = f"MODEL=openai:{api.model}\nOPENAI_API_KEY={KEY}\nOPENAI_BASE_URL={api.url}/v1"
        (project / ".env").write_text(f"{settings}\nNO_PROXY=127.0.0.1", encoding="utf-8")
        assert "1 of 1 passed" in run(scripts / "helpdesk", "eval", cwd=project / "tests")
    run(scripts / "helpdesk", "user", "add", "sora", cwd=project)
    assert (project / "data" / "threads.sqlite").is_file()


def test_a_stick_installs_and_runs_with_no_network(tmp_path):
    system = "linux" if platform.machine() == "x86_64" else "linux-arm"
    version = ".".join(platform.python_version_tuple()[:2])
    stick, laptop, models = tmp_path / "stick", tmp_path / "내 강의", tmp_path / "models"
    run(sys.executable, "-m", "toolcourse", "download", "--to", stick, "--for", system, version)
    stick.rename(laptop)

    with socket.socket() as nobody:  # bound but not listening: a proxy that refuses everything
        nobody.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{nobody.getsockname()[1]}"
        offline = {
            **dict.fromkeys(["HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"], proxy),
            **dict.fromkeys(["NO_PROXY", "no_proxy"], ""),
            **dict.fromkeys(["UV_NO_CACHE", "PIP_NO_CACHE_DIR"], "1"),
            "COURSE_HOME": str(models),
            "PATH": os.defpath,  # without our uv
        }
        with running_lab([sys.executable, laptop / "start.py"], tmp_path, **offline) as lab:
            assert lab.get(f"api/contents/{FIRST}")["type"] == "notebook"
        shutil.rmtree(laptop / "offline")  # so that following the move has nothing to install from
        laptop = laptop.rename(tmp_path / "renamed course")
        assert "usage" in run(sys.executable, laptop / "start.py", "--help", **offline)
        for name in ("toolcourse", "pytest"):
            assert "usage" in run(laptop / ".venv" / "bin" / name, "--help", cwd=laptop)
        run(sys.executable, laptop / "start.py", "new", "project", cwd=tmp_path, **offline)
        assert (tmp_path / "project" / ".env.example").is_file()
        python = laptop / ".venv" / "bin" / "python"
        run_first_lesson(python, laptop / "my-notebooks", **offline)
        embed = "import utils; print(len(utils.get_embeddings().embed_query('on a stick')))"
        assert int(run(python, "-c", embed, cwd=tmp_path, COURSE_MODEL="local", **offline)) > 0

    for model in (CHAT, EMBEDDING):
        assert (models / model.path.name).stat().st_size == model.path.stat().st_size
    for folder in (laptop, models):  # gigabytes, which pytest would keep
        shutil.rmtree(folder)
