"""Start the kernel that a notebook is built, recorded or graded in."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

from toolcourse.environment import clean_environment, kernel_address


@contextmanager
def started_kernel(
    variables: dict[str, str], specs: KernelSpecManager | None = None
) -> Iterator[KernelManager]:
    """A kernel with no keys, in an empty folder as a learner's copy might be."""
    # With no folders to search, "python3" is this Python, whichever kernels the user has installed.
    specs = specs or KernelSpecManager(kernel_dirs=[])
    manager = KernelManager(kernel_spec_manager=specs, **kernel_address())
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        manager.start_kernel(
            cwd=folder,
            env=clean_environment(**variables),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,  # the kernel's own log; a cell's stderr is an output
        )
        try:
            yield manager
        finally:
            if manager.has_kernel:
                manager.shutdown_kernel(now=True)
