"""Keep the gettext catalogues in step with the messages that the source marks."""

import ast
import io
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from string import Formatter

from babel.messages import Catalog
from babel.messages.pofile import PoFileError, read_po, write_po

from utils.atomic import write_whole
from utils.messages import SHARED, catalogue_path
from utils.settings import CHECKS_DIR, ROOT, CourseError

_SOURCES = (CHECKS_DIR, ROOT / "toolcourse", ROOT / "utils")
# These translate the message that they are given, and take it at this position.
SAYERS = {
    "Wrong": 0,
    "NotAttempted": 0,
    "require": 1,
    "require_tools_offered": 1,
    "require_both_offered": 1,
}
# In place of Babel's, whose dates would change with every update.
_HEADER = (
    'msgid ""\nmsgstr ""\n"Language: {language}\\n"\n'
    '"Content-Type: text/plain; charset=utf-8\\n"\n\n'
)


@dataclass(frozen=True)
class Marked:
    text: str
    place: str  # for the translator: the function that says it, or the exercise
    is_template: bool = False


@dataclass(frozen=True)
class Catalogue:
    domain: str
    language: str
    sources: list[Path]

    @property
    def name(self) -> str:
        return self.domain.removeprefix("lesson_")

    @property
    def path(self) -> Path:
        return catalogue_path(self.domain, self.language)

    def problems(self) -> Iterator[str]:
        marked, entries = self._marked(), self._entries()
        if marked and not any(entries.values()):
            yield "not translated"
            return
        for text in entries.keys() - marked.keys():
            yield f"{text!r} is no longer in the source"
        for text, message in marked.items():
            if not entries.get(text):
                yield f"{text!r} is missing"
            elif message.is_template and placeholders(text) != placeholders(entries[text]):
                yield f"{text!r} has other placeholders than its translation"

    def update(self) -> None:
        """Add new messages, and drop old ones. A near match is kept, marked fuzzy and unused."""
        template = Catalog()
        for message in self._marked().values():
            template.add(message.text, auto_comments=[message.place])
        catalog = self._read()
        catalog.update(template)
        for entry in catalog:
            entry.flags &= {"fuzzy"}  # Babel takes "10% off" for a format
        body = io.BytesIO()
        write_po(body, catalog, width=0, no_location=True, omit_header=True, ignore_obsolete=True)
        header = _HEADER.format(language=self.language).encode()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(self.path, header + body.getvalue().rstrip() + b"\n")

    def _marked(self) -> dict[str, Marked]:
        return {each.text: each for source in self.sources for each in marked_in(source)}

    def _entries(self) -> dict[str, str]:
        return {str(e.id): "" if e.fuzzy else str(e.string) for e in self._read() if e.id}

    def _read(self) -> Catalog:
        saved = self.path.read_bytes() if self.path.is_file() else b""
        try:
            return read_po(io.BytesIO(saved), locale=self.language, abort_invalid=True)
        except PoFileError as error:
            raise CourseError(f"{self.path} is not a valid catalogue: {error}") from None


def catalogues(language: str) -> list[Catalogue]:
    """Each lesson's checks have one of their own, so that translators never share a file."""
    sources: dict[str, list[Path]] = {}
    for path in sorted((p for home in _SOURCES for p in home.rglob("*.py")), key=Path.as_posix):
        sources.setdefault(path.stem if path.match("lesson_??.py") else SHARED, []).append(path)
    return [Catalogue(domain, language, paths) for domain, paths in sources.items()]


def marked_in(source: Path) -> Iterator[Marked]:
    """The literal messages, and each exercise's title and hints, in the source's order."""
    for statement in ast.parse(source.read_bytes()).body:
        place = ".".join(filter(None, [source.stem, getattr(statement, "name", "")]))
        calls = [node for node in ast.walk(statement) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
            called = ast.unparse(call.func)
            if called in ("tr", "tr_error"):
                yield Marked(_literal(call.args[0], source), place, bool(call.keywords))
            elif (at := SAYERS.get(called)) is not None:
                match call.args[at:]:
                    case [ast.Constant(str(text)), *_] if text:
                        yield Marked(text, place, bool(call.keywords))
            elif called == "exercise":
                number, title, hints = [*call.args, *(each.value for each in call.keywords)]
                place = f"exercise {_literal(number, source)}"
                yield Marked(_literal(title, source), f"{place}: title")
                for hint in getattr(hints, "elts", [hints]):
                    yield Marked(_literal(hint, source), f"{place}: hint")


def placeholders(template: str) -> set[tuple[str | None, ...]] | None:
    """Each field's name, format and conversion, or None if the braces do not pair up."""
    try:
        return {field[1:] for field in Formatter().parse(template) if field[1] is not None}
    except ValueError:
        return None


def _literal(node: ast.expr, source: Path) -> str:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return node.value
    raise CourseError(
        f"{source.name}, line {node.lineno}: a message must be a plain string. "
        'Write tr("It gave {got!r}.", got=got).'
    )
