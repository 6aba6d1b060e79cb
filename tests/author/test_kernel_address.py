"""Kernels that tests start in parallel have no port to fight over."""

import os
import subprocess
import sys
import threading

import nbformat
import pytest

from toolcourse.author.running import run_notebook
from toolcourse.grade.kernel import fresh_kernel

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no socket files for Jupyter")
SOURCE = "print(get_ipython().kernel.parent.transport)"


@pytest.mark.slow
def test_building_and_nbval_both_use_socket_files(tmp_path):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(SOURCE)])
    run_notebook(notebook, "transport")
    assert notebook.cells[0].outputs[0].text == "ipc\n"

    nbformat.write(notebook, tmp_path / "transport.ipynb")
    nbval = ["-p", "toolcourse.author.pytest_plugin", "--nbval", "--nbval-current-env"]
    command = [sys.executable, "-m", "pytest", *nbval, "transport.ipynb"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert "1 passed" in result.stdout


@pytest.mark.slow
def test_grading_uses_socket_files():
    with fresh_kernel(threading.Event()) as kernel:
        assert kernel.evaluate("get_ipython().kernel.parent.transport", 120) == "ipc"
