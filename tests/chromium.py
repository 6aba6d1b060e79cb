"""The browser that tests drive."""

import os
import shutil
from importlib.util import find_spec

import pytest


def find_chromium():
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if not (chromium and find_spec("playwright")):
        stop = pytest.fail if os.environ.get("COURSE_REQUIRE_BROWSER") else pytest.skip
        stop("needs playwright, and chromium on PATH")
    return chromium
