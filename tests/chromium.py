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


# For each edge's label in a Mermaid drawing, the contrast of its text with what is behind it.
LABEL_CONTRASTS = """(drawing) => {
    const luminance = (colour) => {
        const linear = (part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
        const [red, green, blue] = colour.match(/[\\d.]+/g).map((part) => linear(part / 255));
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    };
    return [...drawing.querySelectorAll(".edgeLabel p")].map((label) => {
        const { color, backgroundColor } = getComputedStyle(label);
        const both = [color, backgroundColor].map(luminance);
        return Math.max(...both) / Math.min(...both);
    });
}"""
READABLE = 4.5  # WCAG's least contrast for small text
