"""Open a file that somebody else saved."""

import unicodedata
from pathlib import Path

import chardet

from utils.settings import CourseError

# Left to choose among every encoding, the library mistakes a short Korean file for something else.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp949", "cp1252"]


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except FileNotFoundError:
        raise CourseError(f"There is no file {path}. Check its name and folder.") from None
    except OSError as error:
        raise CourseError(
            f"Cannot open {path}: {error.strerror}. Give a file that no other program has open."
        ) from None
    if len(content) > limit:
        raise CourseError(f"{path.name} is over the limit of {limit / 1e6:g} MB. Split it up.")
    return content


def decode(content: bytes, name: str, encoding: str | None = None) -> str:
    """The bytes as text, with Hangul in whole syllables: macOS may store each letter apart."""
    found = (
        encoding
        or chardet.detect(content, include_encodings=ENCODINGS, max_bytes=len(content) + 1)[
            "encoding"
        ]
    )
    advice = "Save it again as UTF-8, or name its encoding with encoding=."
    try:
        text = content.decode(found or "utf-8")
    except (LookupError, UnicodeError) as error:
        raise CourseError(f"Cannot read {name} as text: {error}. {advice}") from None
    if "\0" in text:
        raise CourseError(f"{name} is not plain text. {advice}")
    return unicodedata.normalize("NFC", text).removeprefix("\ufeff")
