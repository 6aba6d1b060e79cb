"""The install cell, in a bare kernel that is as old as a hosted one and has its packages loaded.

It takes minutes and the network, so the weekly workflow runs it. It installs the last commit.
"""

import json
import subprocess
import sys

import pytest
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbformat import v4

from toolcourse.author.notebook_files import read_notebook
from toolcourse.hosted import install_cell
from utils.lessons import find_lessons
from utils.settings import ROOT

THE_HOSTS = ["ipykernel==6.17.1", "ipython==7.34.0", "jupyter-client==7.4.9"]


@pytest.mark.skipif(sys.version_info >= (3, 13), reason="those versions have no wheels for it")
def test_the_cell_installs_says_to_restart_and_then_lessons_run(tmp_path):
    python = tmp_path / "env" / "bin" / "python"
    subprocess.run(
        ["uv", "venv", "--seed", "--python", sys.executable, tmp_path / "env"], check=True
    )
    older = [*THE_HOSTS, "numpy==2.0.2", "pandas==2.2.2"]
    subprocess.run(["uv", "pip", "install", "--python", python, *older], check=True)
    (tmp_path / "hosted").mkdir()
    spec = {"argv": [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]}
    (tmp_path / "hosted" / "kernel.json").write_text(json.dumps(spec), encoding="utf-8")

    def outputs_of(notebook, **options):
        where = {"metadata": {"path": tmp_path}}
        client = NotebookClient(notebook, kernel_name="hosted", resources=where, **options)
        manager = client.create_kernel_manager()
        manager.kernel_spec_manager = KernelSpecManager(kernel_dirs=[str(tmp_path)])
        return [str(cell.get("outputs")) for cell in client.execute().cells]

    sources = ["import numpy, pandas", install_cell(ROOT.as_uri()), "import toolcourse.ready"]
    first = v4.new_notebook(cells=list(map(v4.new_code_cell, sources)))
    _, installing, too_soon = outputs_of(first, allow_errors=True)
    assert "Restart the kernel now" in installing and "numpy, pandas" in installing
    assert "ImportError" in too_soon and "Restart the kernel now" in too_soon

    assert "is ready" in outputs_of(v4.new_notebook(cells=first.cells[:2]))[1]
    for lesson in find_lessons(["00", "07", "12"]):
        for copy, verdict in ((lesson.solution, "passed"), (lesson.blank, "not attempted")):
            assert f"{lesson.stem[:2]}.1: {verdict}" in "".join(outputs_of(read_notebook(copy)))
    installed = subprocess.check_output([python, "-m", "pip", "freeze"], text=True)
    assert set(THE_HOSTS) <= set(installed.replace("_", "-").split())
