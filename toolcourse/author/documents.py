"""Keep translated lessons and pages in step with the English."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt

from toolcourse import prose
from utils.atomic import write_whole
from utils.language import EXERCISE
from utils.lessons import find_lessons
from utils.settings import CourseError

_ANCHOR = re.compile(r'<\w+ (?:id|name)="([^"]+)"')
_EXERCISE = re.compile(rf"^#+ {EXERCISE} (\d\d\.\d+)", re.MULTILINE)
_ARROW = re.compile(r"<?[-=.]*[-=]>+|---")


@dataclass(frozen=True)
class Document:
    """A lesson or a page of the manual, with the file that translates it."""

    name: str
    path: Path
    english: dict[str, str]

    def problems(self) -> Iterator[str]:
        passages = prose.read_passages(self.path)
        if not passages:
            yield "not translated"
            return
        for cell_id in passages.keys() - self.english.keys():
            yield f"cell {cell_id} is no longer in the English"
        anchors = {name for each in passages.values() for name in _ANCHOR.findall(each.text)}
        for cell_id, english in self.english.items():
            passage = passages.get(cell_id)
            if passage is None or not passage.text:
                yield f"cell {cell_id} is missing"
            elif passage.stamp != prose.stamp_of(english):
                yield f"cell {cell_id} is stale"
            else:
                text = passage.text.replace(f"]({prose.TO_MANUAL}", "](")
                yield from (f"cell {cell_id} {each}" for each in faults(english, text, anchors))

    def to_translate(self) -> str:
        """The English of each stale or missing passage, under the marker that it will need."""
        stamps = {key: each.stamp for key, each in prose.read_passages(self.path).items()}
        return "\n\n".join(
            f"{prose.marker(cell_id, english)}\n{self._as_kept(english.strip())}"
            for cell_id, english in self.english.items()
            if stamps.get(cell_id) != prose.stamp_of(english)
        )

    def stamp(self, cell_ids: Sequence[str]) -> None:
        """Note that these passages, and any with no hash yet, render today's English."""
        known = prose.read_passages(self.path).keys() & self.english.keys()
        if unknown := set(cell_ids) - known:
            raise CourseError(f"{self.path} translates no cell {', '.join(sorted(unknown))}.")

        def renewed(found: re.Match[str]) -> str:
            is_due = found[1] in cell_ids or (found[1] in known and not found[2])
            return prose.marker(found[1], self.english[found[1]]) if is_due else found[0]

        text = self.path.read_text(encoding="utf-8-sig")
        write_whole(self.path, prose.MARKER.sub(renewed, text).encode())

    def _as_kept(self, english: str) -> str:
        if self.name not in prose.PAGES:
            return english
        return re.sub(r"\]\((?!#|\w+:)", f"]({prose.TO_MANUAL}", english)


def documents(language: str) -> list[Document]:
    lessons = [
        Document(
            lesson.stem[:2],
            prose.lesson_path(lesson.stem, language),
            prose.english_cells(lesson.solution),
        )
        for lesson in find_lessons()
    ]
    return lessons + [
        Document(
            name, prose.page_path(name, language), {prose.WHOLE_PAGE: prose.english_page(name)}
        )
        for name in prose.PAGES
    ]


def faults(english: str, translation: str, anchors: set[str]) -> Iterator[str]:
    """What a translation changed that it must keep, and markup that would not be drawn."""
    before, after = _kept(english), _kept(translation)
    for kind, what in before - after:
        yield f"lacks the {kind} {what!r}"
    for kind, what in after - before:
        if kind != "anchor":
            yield f"adds the {kind} {what!r}"
    for kind, what in after:
        if kind == "link" and what.startswith("#") and what[1:] not in anchors:
            yield f'links to {what}: put <a id="{what[1:]}"></a> above the translated heading'
    for block in MarkdownIt().enable("table").parse(translation):
        for token in block.children or []:
            if token.type == "text" and "**" in token.content and token.content not in english:
                yield f"has ** that is not drawn as bold: {token.content[:60]!r}"


def _kept(source: str) -> Counter[tuple[str, str]]:
    found = [("anchor", name) for name in _ANCHOR.findall(source)]
    found += [("heading of exercise", number) for number in _EXERCISE.findall(source)]
    for block in MarkdownIt().enable("table").parse(source):
        if block.info.strip() == "mermaid":  # its labels are translated, and its shape is not
            shape = [block.content.split()[0], *re.findall(r"accTitle|accDescr", block.content)]
            found.append(("diagram", " ".join(shape + _ARROW.findall(block.content))))
        elif block.type == "fence":
            found.append(("code", block.content))
        elif block.type == "heading_open":
            found.append(("heading", block.markup))
        for token in block.children or []:
            if target := token.attrs.get("href") or token.attrs.get("src"):
                found.append(("link", str(target)))
    return Counter(found)
