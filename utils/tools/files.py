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
    if encoding is None:
        encoding = chardet.detect(content, include_encodings=ENCODINGS)["encoding"]
    if encoding is None:
        raise CourseError(f"{name} is not text that I can read. Save it again as UTF-8.")
    try:
        return unicodedata.normalize("NFC", content.decode(encoding)).removeprefix("\ufeff")
    except (LookupError, UnicodeError) as error:
        raise CourseError(f"Cannot read {name} with encoding={encoding!r}: {error}.") from None
