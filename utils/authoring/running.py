"""Run a notebook from top to bottom in this environment's Python."""

import re
import subprocess
import tempfile

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from utils.authoring.environment import clean_environment, kernel_address
from utils.settings import CourseError

CELL_SECONDS = 300
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def run_notebook(
    notebook: NotebookNode,
    name: str,
    cell_seconds: int = CELL_SECONDS,
    *,
    allow_errors: bool = False,
    **variables: str,
) -> None:
    """Fill in the notebook's outputs. It runs in an empty folder, as a learner's copy might."""
    # With no folders to search, "python3" is this Python, whichever kernels the user has installed.
    specs = KernelSpecManager(kernel_dirs=[])
    manager = AsyncKernelManager(kernel_spec_manager=specs, **kernel_address())
    client = NotebookClient(
        notebook,
        km=manager,
        timeout=cell_seconds,
        startup_timeout=180,
        record_timing=False,
        allow_errors=allow_errors,
    )
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try:
            client.execute(
                cwd=folder,
                env=clean_environment(**variables),
                stderr=subprocess.DEVNULL,  # the kernel's own log; a cell's stderr is an output
                cleanup_kc=True,
            )
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            where = f"{name} failed in code cell {client.code_cells_executed}"
            raise CourseError(f"{where}. {_COLOUR.sub('', str(error)).strip()}") from None
