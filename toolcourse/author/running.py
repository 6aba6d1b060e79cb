"""Run a notebook from top to bottom in this environment's Python."""

import re

from jupyter_client.asynchronous.client import AsyncKernelClient
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from toolcourse.kernels import started_kernel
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
    """Fill in the notebook's outputs."""
    with started_kernel(variables) as manager:
        manager.client_factory = AsyncKernelClient  # with a blocking one, no cell would time out
        client = NotebookClient(
            notebook,
            km=manager,
            timeout=cell_seconds,
            startup_timeout=180,
            record_timing=False,
            allow_errors=allow_errors,
        )
        try:
            client.execute(cleanup_kc=True)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            where = f"{name} failed in code cell {client.code_cells_executed}"
            raise CourseError(f"{where}. {_COLOUR.sub('', str(error)).strip()}") from None
