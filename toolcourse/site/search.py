"""Pagefind's index, with a record for each section, so that an error leads to its own entry."""

import json
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from html import escape
from pathlib import Path

import lxml.html

from utils.settings import CourseError

_LEFT_OUT = ".headerlink, .highlight-mermaid, .page-note, .actions, .help"


def write_index(site: Path, scratch: Path) -> None:
    """By way of files, because Pagefind's Python API waits a tenth of a second for each record."""
    scratch.mkdir()
    records = (each for page in sorted(site.rglob("*.html")) for each in _records(page, site))
    for number, record in enumerate(records):
        (scratch / f"{number}.html").write_text(record, encoding="utf-8")
    command = [sys.executable, "-P", "-m", "pagefind", "--site", str(scratch)]
    command += ["--exclude-selectors", _LEFT_OUT, "--output-path", str(site / "pagefind")]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if result.returncode:
        raise CourseError(f"Pagefind could not index the site:\n{result.stderr}")
    _add_query_tidying(site / "pagefind", scratch)


def _add_query_tidying(bundle: Path, records: Path) -> None:
    """queries.js, and each language's words for it: whole, and cut at their punctuation."""
    (bundle / "pagefind.js").rename(bundle / "pagefind.js.core.js")
    shutil.copyfile(Path(__file__).with_name("queries.js"), bundle / "pagefind.js")
    words: dict[str, set[str]] = defaultdict(set)
    for path in records.iterdir():
        record = lxml.html.fromstring(path.read_text(encoding="utf-8"))
        text = record.text_content().lower()
        words[record.get("lang")].update(re.findall(r"[^\W_]+", text))
        words[record.get("lang")].update(re.sub(r"[^\w\s]|_", "", text).split())
    for language, found in words.items():
        listed = json.dumps(sorted(found), ensure_ascii=False)
        (bundle / f"words-{language}.json").write_text(listed, encoding="utf-8")


def _records(page: Path, site: Path) -> Iterator[str]:
    """Each section without its subsections. templates/partials/extra-foot.html shows its fields."""
    document = lxml.html.fromstring(page.read_text(encoding="utf-8"))
    sections = document.xpath("//article//section")
    for section in sections:
        fields = {"title": _heading(section), "address": page.relative_to(site).as_posix()}
        if section is not sections[0]:
            fields["page"] = _heading(sections[0])
            fields["address"] += f"#{section.get('id')}"
        head = "".join(
            f'<meta data-pagefind-meta="{name}[content]" content="{escape(value)}">'
            for name, value in fields.items()
        )
        parts = section.xpath("*[not(self::section)]")
        body = "".join(lxml.html.tostring(part, encoding="unicode") for part in parts)
        yield f'<html lang="{document.get("lang")}"><head>{head}</head><body>{body}</body></html>'


def _heading(section: lxml.html.HtmlElement) -> str:
    return str(section.xpath("string(h1|h2|h3|h4|h5|h6)")).removesuffix("#")
