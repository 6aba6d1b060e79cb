"""Cut a document into passages that make sense alone, and keep its own characters."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from langchain_text_splitters import RecursiveCharacterTextSplitter

# What a page does not show: comments, links to nowhere that serve as them, and front matter.
# A comment in code is shown.
_UNSEEN = re.compile(
    r"(?ms)(```.*?```|^ *~~~.*?^ *~~~|`[^`\n]+`)|<!--.*?(?:-->|\Z)"
    r"""|^ *\[[^]\n]+\]: *(?:#|<>)(?: +[("'][^\n]*(?:\n[^\n]+){0,30}?(?<=[)"']))?$"""
    r"|\A---\n(?:#[^\n]*\n)*[\w -]+:[^\n]*\n(?:[^\n]+\n)*?---$"
)
_FENCED = re.compile(
    r"(?ms)^([-*+>\d.) \t]*)((`{3,}+|~{3,}+)[^`\n]*\n.*?(?:^[> \t]*\3[`~]*$|\Z))",
)
# Stand-ins for a code block's layout, so that the rules for prose take it for one long word.
_BREAK, _SPACE = "\x01", "\x02"
_HIDE = str.maketrans("\n \t|", f"{_BREAK}{_SPACE}\x03\x04")
_SHOW = {stand_in: own for own, stand_in in _HIDE.items()}
_HEADING = re.compile(r"(#{1,6})\s+(.+?)(?:\s#+)?")
_UNDERLINED = re.compile(r"(?:\A|(?<=\n\n))(\w.*)\n(=+|-{2,})$", re.MULTILINE)
_TITLE = re.compile(r"(?![①-⑳])[^|]{0,49}[^.!?。:,;|](?<![.!?][*_)\"”])(?<![.!?]\*\*)")
_LISTED = "\x05"  # stands in for a bullet, before an item that has another mark
_ITEM = re.compile(rf"\s*(?:[•·▪◦○●{_LISTED}]|[-*+]\s|(\(?(?:\d\d?|[a-z가나다라마바사])[.)])\s)")
# These marks may as well start a title, so they make a list only under a line that ends in a colon.
_MAY_BE_ITEM = re.compile(
    r"\s*(?:(?P<capital>\(?(?:[A-Z]|[IVX]+)[.)]\s)|(?P<roman>\(?[ivx]+[.)]\s)"
    r"|(?P<clause>\d\d?(?:\.\d\d?)+\.?\s)|(?P<tight>\(?\d\d?[.)](?=[^\s\d]))|(?P<sign>[–—※←-⇿■-➿]))"
)
_TABLE = re.compile(r"^(.*\|.*)\n(?=.*\|)[ |:]*-[-|: ]*$((?:\n.*\|.*)+)", re.MULTILINE)
_TABBED = re.compile(r"^[^\t\n]*(?:\t[^\t\n]+){2,}(?:\n.*\S\t.*)+", re.MULTILINE)
_SENTENCE_END = r"(?<=\D[.!?。])\s+(?![a-z])"  # only before a space, so 3.5% stays whole
# Sized in bytes, since a Korean syllable takes three and says about as much as three letters.
_BY_SIZE = RecursiveCharacterTextSplitter(
    ["\n", _SENTENCE_END, " ", _BREAK, _SPACE, ""],
    is_separator_regex=True,
    chunk_size=240,
    chunk_overlap=0,
    length_function=lambda text: len(text.encode()),
)


def split_passages(text: str, markdown: bool) -> list[str]:
    """By heading, then by size. Each passage starts with its headings and its list's lead-in."""
    text = "\n".join(line.rstrip() for line in text.splitlines())
    if markdown:
        text = _UNSEEN.sub(r"\1", text)
    text = _FENCED.sub(lambda m: _hidden(m) if markdown or "`" in m[3] else m[0], text)
    if markdown:
        text = _UNDERLINED.sub(lambda m: f"{'#' if '=' in m[2] else '##'} {m[1]}", text)
    text = _TABBED.sub(_tabbed_rows, _TABLE.sub(_rows, text))
    passages = []
    for headings, lines in _sections(list(_with_bullets(text.split("\n"))), markdown):
        for lead_in, blocks in groupby(_under_lead_ins(lines), key=lambda pair: pair[0]):
            pieces = _BY_SIZE.split_text("\n".join(block for _, block in blocks))
            passages += [f"{headings} {lead_in} {piece}" for piece in pieces if piece != _BREAK]
    return list(dict.fromkeys(map(_shown, passages)))


def _hidden(fenced: re.Match[str]) -> str:
    return fenced[1] + f"\n{fenced[2]}\n".translate(_HIDE)


def _shown(passage: str) -> str:
    """Prose on one line, and code as it was laid out."""
    lines = " ".join(passage.replace(_LISTED, "").split()).split(_BREAK)
    return "\n".join(line.strip() for line in lines).translate(_SHOW).strip("\n")


def _rows(table: re.Match[str]) -> str:
    """A table as a list, with each cell after its column's name."""
    names, *rows = (
        [cell.strip() for cell in re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))]
        for line in (table[1] + table[2]).split("\n")
    )
    named = (zip(names + [""] * len(row), row, strict=False) for row in rows)
    return "\n".join("- " + ", ".join(f"{n}: {c}" if n else c for n, c in r if c) for r in named)


def _tabbed_rows(table: re.Match[str]) -> str:
    """A table pasted from a spreadsheet, as a list under its first row."""
    return (
        table[0] if _ITEM.match(table[0]) else table[0].replace("\t", " | ").replace("\n", "\n- ")
    )


def _with_bullets(lines: list[str]) -> Iterator[str]:
    """Marks each list that follows a colon, for as long as its items are marked alike."""
    listing: str | None = None  # the mark of the list so far, or "" just after a colon
    for line in lines:
        item = _MAY_BE_ITEM.match(line)
        clause = item and re.sub(r"\d+", "1", item["clause"] or "")  # 1.2 is no sibling of 1.1.1
        mark = item and (item["sign"] or clause or item.lastgroup)
        is_item = bool(mark) and listing in ("", mark) and not line.endswith(":")
        yield re.sub(r"^\s*", rf"\g<0>{_LISTED}", line) if is_item else line
        if line:
            listing = mark if is_item else "" if line.endswith(":") else None


def _sections(lines: list[str], markdown: bool) -> Iterator[tuple[str, list[str]]]:
    """The lines under each heading, with the headings that lead there."""
    marked = markdown and any(map(_HEADING.fullmatch, lines))
    filled = [n for n, line in enumerate(lines) if re.search(r"[^-=_*\s]", line)]
    found = []
    for before, n, after in zip([-2, *filled], filled, [*filled[1:], None], strict=False):
        if _BREAK in lines[n]:  # a code block is no title
            continue
        line, item = lines[n].strip(), _ITEM.match(lines[n])
        if markdown and (heading := _HEADING.fullmatch(line)) and len(heading[2]) <= 120:
            found.append((n, len(heading[1]), heading[2]))
        # Without such marks, a title is a short unpunctuated line that starts a paragraph.
        elif not marked and after and _TITLE.fullmatch(line) and (before < n - 1 or line[0] == "#"):
            beside = (_ITEM.match(lines[m]) for m in (before, after) if m >= 0)
            listed = item and (not item[1] or any(other and other[1] for other in beside))
            if not listed and not lines[after][0].islower():
                found.append((n, 2 if item else 1, line))
    yield "", lines[: found[0][0]] if found else lines
    path: dict[int, str] = {}
    for (start, level, name), (end, next_level, _) in pairwise([*found, (len(lines), 0, "")]):
        path = {above: path[above] for above in path if above < level}
        body = lines[start + 1 : end]
        # The document's own title does not tell one section from another.
        title = start == found[0][0] and all(other > level for _, other, _ in found[1:])
        if not re.search(r"\w", "".join(body)) and (title or next_level <= level):
            body = [name, *body]  # it would otherwise be in no passage
        else:
            path[level] = name.rstrip(":")
        yield " > ".join(path.values()) + ":" * bool(path), body
        path = {} if title else path


def _under_lead_ins(lines: list[str]) -> Iterator[tuple[str, str]]:
    """Each paragraph and list item, after the sentences that it completes."""
    blocks: list[tuple[int, str]] = []  # a paragraph's depth is -1, and an item's is its indent
    for before, line in pairwise(["", *lines]):
        indent = len(line) - len(line.lstrip())
        if _ITEM.match(line):
            blocks.append((indent, line))
        elif blocks and (before or 0 <= blocks[-1][0] < indent) and not re.match("[①-⑳]", line):
            blocks[-1] = (blocks[-1][0], f"{blocks[-1][1]} {line}")
        elif re.search(r"[^-=_*\s]", line):
            blocks.append((-1, line))
    leads: dict[int, str] = {}
    for (depth, block), (next_depth, _) in pairwise([*blocks, (-1, "")]):
        leads = {above: leads[above] for above in leads if above < depth}
        lead_in = " ".join(leads.values())
        if next_depth > depth:
            last = re.split(f"{_SENTENCE_END}|{_BREAK}", block.strip())[-1]
            leads[depth] = last if len(last) <= 200 else f"{last[:100]} … {last[-100:]}"
            block = block.strip().removesuffix(leads[depth])
        yield lead_in, block
