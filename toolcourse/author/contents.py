"""Write the lesson lists and the "Next" links, from the outline."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from pathlib import Path

from nbformat import NotebookNode

from toolcourse.outline import Entry, outline
from utils.settings import ROOT

READMES = {"README.md": "en", "README.ko.md": "ko"}
_LIST = re.compile(r"(?s)(?<=<!-- lessons -->\n).*?(?=<!-- /lessons -->)")
_WORDS = {
    "en": {
        "paths": "**The short path**, from a first tool to a first agent, is {}. "
        "**The full path** is every lesson in order, through a project of your own to a service.",
        "columns": "| Part | Lesson | You learn |",
        "next": "Next:",
        "short": "Next on the short path:",
        "key points": "## Key points",
    },
    "ko": {
        "paths": "첫 도구에서 첫 에이전트까지 가는 **빠른 경로**는 {}강입니다. "
        "**전체 경로**는 모든 강의를 차례로 거치며, 나만의 프로젝트를 지나 서비스까지 갑니다.",
        "columns": "| 단원 | 강의 | 배우는 내용 |",
        "next": "다음:",
        "short": "빠른 경로의 다음 강의:",
        "key points": "## 핵심 정리",
    },
}


def link_lesson(notebook: NotebookNode, stem: str, language: str = "en", root: Path = ROOT) -> None:
    """Fill in the lesson's map, if it has one, and end its core with a link to the next lesson."""
    entries = outline(language, root)
    prose = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
    for cell in prose:
        cell.source = _with_list(cell.source, entries, language, folder="")
    words = _WORDS[language]
    routes = {words["next"]: entries, words["short"]: [e for e in entries if e.short_path]}
    links: dict[str, str] = {}  # by lesson, so that one that both routes lead to is given once
    for label, route in routes.items():
        for this, then in pairwise(route):
            if this.stem == stem:
                links.setdefault(then.stem, f"{label} [{then.heading}]({then.stem}.ipynb)")
    if links:
        end = next((c for c in prose if c.source.startswith(words["key points"])), prose[-1])
        text = re.sub(rf"(\s*\n(?:{'|'.join(routes)}) \[.*)+\s*\Z", "", end.source)
        end.source = "\n\n".join([text, *links.values()])


def stale_readmes(root: Path = ROOT) -> Iterator[tuple[Path, str]]:
    """Each README whose list is out of date, with the text that it should have."""
    for name, language in READMES.items():
        if (path := root / name).exists():
            text = path.read_text(encoding="utf-8")
            renewed = _with_list(text, outline(language, root), language, folder="notebooks/")
            if renewed != text:
                yield path, renewed


def _with_list(text: str, entries: list[Entry], language: str, folder: str) -> str:
    words = _WORDS[language]
    short = ", ".join(entry.number for entry in entries if entry.short_path)
    lines = ["", words["paths"].format(short), "", words["columns"], "|---|---|---|"]
    for part, members in groupby(entries, key=lambda entry: entry.part):
        for index, entry in enumerate(members):
            link = f"[{entry.heading}]({folder}{entry.stem}.ipynb)"
            lines.append(f"| {'' if index else f'**{part}**'} | {link} | {entry.learn} |")
    return _LIST.sub(lambda _: "\n".join(lines) + "\n\n", text)
