"""What the course says to a learner, looked up in their language with gettext."""

import gettext
import io
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from utils.settings import TRANSLATIONS_DIR, CourseError
from utils.translation.language import language

SHARED = "course"  # the catalogue of everything but the lessons' checks


def catalogue_path(domain: str, language: str) -> Path:
    return TRANSLATIONS_DIR / language / "messages" / f"{domain}.po"


def domain_of(module: str) -> str:
    """Each lesson's checks have a catalogue of their own, so translators never share a file."""
    name = module.rpartition(".")[2]
    return name if re.fullmatch(r"lesson_\d\d", name) else SHARED


def translator(module: str) -> Callable[..., str]:
    """A module's `tr`. Only its literal first argument is a template: values stay as they are."""

    def tr(message: str, /, **values: object) -> str:
        text = _catalogue(domain_of(module), language()).gettext(message)
        return text.format(**values) if values else text

    return tr


tr = translator(SHARED)


def tr_error(message: str, kind: type[CourseError] = CourseError, /, **values: object) -> Exception:
    "An error whose text stays English, since a tool may pass it to a model. A note translates it."
    error = kind(message.format(**values) if values else message)
    if (translation := translator(SHARED)(message, **values)) != str(error):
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
