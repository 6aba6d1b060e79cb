import re
from urllib.parse import unquote

import nbformat
import pytest

from benchmarks.lesson_usage import usage_table
from utils.settings import ROOT, SOLUTIONS_DIR

LESSONS = sorted(SOLUTIONS_DIR.glob("*.ipynb"))
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md"), ROOT / "data" / "SOURCES.md"])


def prose(path):
    if path.suffix == ".ipynb":
        cells = nbformat.read(path, as_version=4).cells
        text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    else:
        text = path.read_text(encoding="utf-8")
    return re.sub(r"(?s)```.*?```", "", text)


def anchors(path):
    """JupyterLab keeps a heading's case and punctuation in its anchor, and GitHub does not."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(path))
    if path.suffix == ".md":
        headings = [re.sub(r"[^\w -]", "", heading.lower()) for heading in headings]
    written = re.findall(r'<a id="([^"]+)">', prose(path))
    return {heading.replace("`", "").replace(" ", "-") for heading in headings} | set(written)


@pytest.mark.parametrize("page", PAGES + LESSONS, ids=lambda page: page.name)
def test_every_local_link_leads_somewhere(page):
    for link in re.findall(r"\]\((?!https?:|attachment:|data:)([^)\s]+)\)", prose(page)):
        name, _, anchor = unquote(link).partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
        # A learner's copy can be in any folder, with only the other lessons beside it.
        assert page.suffix == ".md" or target in LESSONS, link


def test_the_instructors_usage_table_is_that_of_the_recordings():
    assert usage_table() in prose(ROOT / "docs" / "instructors.md")
