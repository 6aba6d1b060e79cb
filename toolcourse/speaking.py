"""Put a command into the language of a learner's folder."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from utils.language import VARIABLE


@contextmanager
def speaking(chosen: str) -> Iterator[None]:
    """For this process, and for those that it starts meanwhile."""
    before, os.environ[VARIABLE] = os.environ.get(VARIABLE), chosen
    try:
        yield
    finally:
        del os.environ[VARIABLE]
        if before is not None:
            os.environ[VARIABLE] = before
