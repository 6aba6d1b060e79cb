"""Build the whole site in a temporary folder, and only then put it in place."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

from toolcourse.site.diagrams import copy_mermaid
from toolcourse.site.editions import EDITIONS, Edition
from toolcourse.site.folder import put_in_place
from toolcourse.site.pages import pages_of
from toolcourse.site.search import write_index
from utils.settings import ROOT, CourseError


def build_site(folder: Path, repository: str | None = None) -> None:
    with tempfile.TemporaryDirectory(prefix="toolcourse-site-") as scratch:
        site = Path(scratch, "site")
        site.mkdir()
        copy_mermaid(site / "mermaid")
        shutil.copyfile(ROOT / "LICENSE", site / "LICENSE.txt")
        for edition in EDITIONS:
            with patch.dict(os.environ, COURSE_LANG=edition.language):
                pages = pages_of(edition, repository)
                _build_edition(
                    edition, pages, Path(scratch, edition.language), site / edition.folder
                )
        write_index(site, Path(scratch, "records"))
        put_in_place(site, folder)


def _build_edition(edition: Edition, pages: dict[str, str], sources: Path, target: Path) -> None:
    shutil.copytree(ROOT / "docs", sources / "docs", ignore=shutil.ignore_patterns("*.md"))
    for name, markdown in pages.items():
        path = sources / f"{name}.md"
        path.parent.mkdir(exist_ok=True)
        path.write_text(markdown, encoding="utf-8")
    options = ["--quiet", "--conf-dir", Path(__file__).parent, "--doctree-dir", sources / ".cache"]
    if subprocess.call([sys.executable, "-P", "-m", "sphinx", *map(str, options), sources, target]):
        raise CourseError(f"Sphinx could not build the pages in {edition.name}. It says why above.")
