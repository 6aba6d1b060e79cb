"""Cut a text or Markdown document into passages that make sense away from their page."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

MAX_PART_LENGTH = 300  # the embedding model reads 512 tokens, and a character can be a token
MAX_HEADINGS_LENGTH = 80
MAX_LEAD_IN_LENGTH = 120
PASSAGE_BYTES = 240  # neighbours stay together up to this size: about three sentences
WRAPPED_BYTES = 60  # an unfinished line this wide was wrapped by an editor

# Plain text is indented for looks, and its <angle brackets> are not HTML.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["code", "reference"])
_BULLET = re.compile(r"^([^\S\n]*)[•·▪◦○●][^\S\n]*", re.MULTILINE)
_YEAR = re.compile(r"^(\d{3,})\.", re.MULTILINE)  # 2026. 3. 1 is a date, not item 2026 of a list
# In plain text, a title is a short, unpunctuated line after a blank one, with a sentence below it.
_TITLE = re.compile(
    r"(?:\A|(?<=\n\n))(?![-*+] )([^\n|]{0,49}[^\s.!?。:,;|])$"
    r"(?=\s*[^\sa-z](?:.+\n)*?.*\D[.!?。:](?:\s|$))",
    re.MULTILINE,
)
_KEYWORDS = re.compile(r"^keywords:(.*)", re.IGNORECASE | re.MULTILINE)
# A full stop ends a sentence only before a space, so 3.5% stays whole.
_SENTENCE_END = re.compile(
    r"(?<=[.!?。])(?<!\b[A-Za-z]\.[A-Za-z]\.)(?<!\b(?:Mr|Ms|Dr|No|St|Co)\.)(?<!\bMrs\.)"
    r"\s+(?![a-z])(?!(?<=\d\. )\d)"
)


@dataclass(frozen=True)
class Passage:
    """A few sentences, a list or a table row. Each part is searched, and the whole is shown."""

    headings: str
    parts: tuple[str, ...]
    lead_in: str = ""  # the sentence that a list completes
    keywords: tuple[str, ...] = ()  # from a `Keywords:` line: matched, and never shown

    @property
    def text(self) -> str:
        ended = [part if part[-1] in ".!?。,;:" else f"{part};" for part in self.parts[:-1]]
        return self.in_context(" ".join([*ended, self.parts[-1]]))

    def in_context(self, part: str) -> str:
        return " ".join(filter(None, [self.headings and f"{self.headings}:", self.lead_in, part]))


def split_passages(text: str) -> list[Passage]:
    # Markdown knows only the plain space, and web pages and word processors put in others.
    text = "\n".join(re.sub(r"[^\S\t]", " ", line).rstrip() for line in text.splitlines())
    passages = []
    for headings, blocks in _sections(_YEAR.sub(r"\1\\.", _BULLET.sub(r"\1- ", text))):
        listed = ",".join(_KEYWORDS.findall("\n".join(map(_text, blocks))))
        keywords = tuple(filter(None, map(str.strip, listed.split(","))))
        for lead_in, parts in _runs(blocks):
            passages += [Passage(headings, few, lead_in, keywords) for few in _packed(parts)]
    return passages


def _sections(text: str) -> Iterator[tuple[str, list[SyntaxTreeNode]]]:
    """The blocks under each heading, with the path of headings that leads there."""
    blocks = SyntaxTreeNode(_MARKDOWN.parse(text)).children
    if not any(block.type == "heading" for block in blocks):
        blocks = SyntaxTreeNode(_MARKDOWN.parse(_TITLE.sub(r"# \1", text))).children
    levels = [block.tag for block in blocks if block.type == "heading"]
    # The document's own title does not tell one section from another.
    title = levels[0] if levels and all(level > levels[0] for level in levels[1:]) else None
    path: dict[str, str] = {}
    starts = [n for n, block in enumerate(blocks) if block.type == "heading"]
    yield "", blocks[: starts[0]] if starts else blocks
    for start, end in zip_longest(starts, starts[1:]):
        heading, *body = blocks[start:end]
        path = {tag: name for tag, name in path.items() if tag < heading.tag and tag != title}
        name = _text(heading).rstrip(": ")
        if len(name) > MAX_HEADINGS_LENGTH or (end and not body and blocks[end].tag <= heading.tag):
            body.insert(0, heading)  # it would otherwise be in no passage
        else:
            path[heading.tag] = name
        yield " > ".join(path.values())[-MAX_HEADINGS_LENGTH:], body


def _runs(blocks: Sequence[SyntaxTreeNode], above: str = "") -> Iterator[tuple[str, list[str]]]:
    """Each paragraph, list and table row, as its lead-in and its parts."""
    lead_in = above
    for block, following in zip_longest(blocks, blocks[1:]):
        if block.type == "table":
            names, *rows = (
                [_text(cell) for cell in row.children] for row in block.walk() if row.type == "tr"
            )
            for row in rows or [names]:
                cells = zip(names if rows else [""] * len(names), row, strict=True)
                yield lead_in, [", ".join(f"{n}: {c}" if n else c for n, c in cells if c)]
        elif block.type.endswith("_list"):
            runs = [run for item in block.children for run in _runs(item.children, lead_in)]
            for shared, items in groupby(runs, key=lambda run: run[0]):
                yield shared, [part for _, parts in items for part in parts]
        elif block.type == "blockquote":
            yield from _runs(block.children, lead_in)
        else:
            sentences = _sentences(_KEYWORDS.sub("", _text(block)))
            if sentences and following and following.type.endswith(("_list", "table")):
                last = (
                    sentences[-1] if len(sentences[-1]) >= MAX_LEAD_IN_LENGTH else sentences.pop()
                )
                yield above, sentences
                last += "" if last[-1] in ".!?。:" else ":"
                lead_in = f"{above} {last}".strip()[-MAX_LEAD_IN_LENGTH:]
                continue
            yield above, sentences
        lead_in = above


def _text(node: SyntaxTreeNode) -> str:
    """Without Markdown's marks, but with a link's address."""
    if node.type.endswith("break"):
        return "\n"
    text = "".join(map(_text, node.children)) or (node.content if node.token else "")
    address = node.attrs["href"] if node.type == "link" else text
    return text if address == text else f"{text} ({address})"


def _sentences(text: str) -> list[str]:
    lines: list[str] = []
    for line in text.splitlines():
        last = lines[-1] if lines else "."
        # An editor may have wrapped the line above in mid-sentence.
        if line[:1].islower() or (last[-1:] not in ".!?。" and len(last.encode()) >= WRAPPED_BYTES):
            line = f"{lines.pop()} {line}" if lines else line
        lines.append(line.strip())
    return [sentence for line in lines for sentence in _SENTENCE_END.split(line) if sentence]


def _packed(parts: list[str]) -> Iterator[tuple[str, ...]]:
    few: list[str] = []
    for part in (cut for whole in parts for cut in textwrap.wrap(whole, MAX_PART_LENGTH)):
        if few and len(" ".join([*few, part]).encode()) > PASSAGE_BYTES:
            yield tuple(few)
            few = []
        if any(character.isalnum() for character in part):
            few.append(" ".join(part.split()))
    if few:
        yield tuple(few)
