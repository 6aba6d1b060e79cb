"""What the course says to a learner, looked up in their language with gettext."""

import gettext
import io
from functools import cache
from pathlib import Path

from utils.language import language
from utils.settings import TRANSLATIONS_DIR, CourseError

SHARED = "course"  # the catalogue of everything but the lessons' checks
_domains = [SHARED]


def catalogue_path(domain: str, language: str) -> Path:
    return TRANSLATIONS_DIR / language / "messages" / f"{domain}.po"


def also_use(domain: str) -> None:
    """Each lesson's checks have a catalogue of their own, which is read only once they are."""
    if domain in _domains:
        _domains.remove(domain)
    _domains.insert(0, domain)


def translate(message: str, /, **values: object) -> str:
    """Only `message` is a template, and only if there are values. They stay as they are."""
    chosen = language()
    found = (_catalogue(domain, chosen).gettext(message) for domain in tuple(_domains))
    text = next((text for text in found if text != message), message) if message else ""
    return text.format(**values) if values else text


tr = translate  # for a literal, which `toolcourse translate` then collects


def tr_error(message: str, kind: type[CourseError] = CourseError, /, **values: object) -> Exception:
    "An error whose text stays English, since a tool may pass it to a model. A note translates it."
    error = kind(message.format(**values) if values else message)
    if (translation := translate(message, **values)) != str(error):
        error.translation = translation
        error.add_note(translation)
    return error


@cache
def _catalogue(domain: str, language: str) -> gettext.NullTranslations:
    """Compiled in memory, so that there is no .mo file to go stale."""
    path = catalogue_path(domain, language)
    if not path.is_file():
        return gettext.NullTranslations()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    write_mo(compiled, read_po(io.BytesIO(path.read_bytes())))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))
