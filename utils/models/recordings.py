"""What real models said, kept as one JSON file a lesson and found again by the request."""

import copy
import difflib
import hashlib
import json
import threading
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from utils.models.exchange import Json
from utils.settings import CourseError

FORMAT = 1
_DELIVERY = ("model", "stream", "stream_options")  # these do not change what is asked


@dataclass(frozen=True)
class Exchange:
    """A chat request and its reply, or `{"embed": text}` and its vector."""

    model: str
    request: Json
    response: Json

    @cached_property
    def key(self) -> str:
        return key_of(self.request)

    def as_json(self) -> Json:
        return {"model": self.model, "request": self.request, "response": self.response}


def normalise(request: Json) -> Json:
    """The request with its random ids numbered or dropped."""
    kept = copy.deepcopy({name: value for name, value in request.items() if name not in _DELIVERY})
    numbers: dict[str, str] = {}

    def renumber(call_id: str) -> str:
        return numbers.setdefault(call_id, f"call_{len(numbers) + 1}")

    for message in kept["messages"]:
        blocks = message["content"] if isinstance(message.get("content"), list) else []
        for part in (message, *blocks):
            if isinstance(part, dict):
                part.pop("id", None)
        for call in message.get("tool_calls") or []:
            call["id"] = renumber(call["id"])
        if "tool_call_id" in message:
            message["tool_call_id"] = renumber(message["tool_call_id"])
    return kept


def key_of(request: Json) -> str:
    return hashlib.sha256(json.dumps(request, sort_keys=True).encode("ascii")).hexdigest()


def load(path: Path) -> list[Exchange]:
    return [Exchange(**exchange) for exchange in read_file(path)["exchanges"]]


def index_of(folder: Path) -> dict[str, Exchange]:
    """Every exchange in a folder, by key. It is read again only when a file changes."""
    return _index(tuple((path, path.stat().st_mtime_ns) for path in sorted(folder.glob("*.json"))))


def explain_miss(request: Json, index: dict[str, Exchange]) -> str:
    """How a request differs from the recording that is most like it."""
    wanted = _lines(request)
    alike = [
        _lines(e.request) for e in index.values() if ("embed" in e.request) == ("embed" in request)
    ]
    if not alike:
        return "There are no recordings of this kind."
    nearest = min(alike, key=lambda lines: len(set(lines) ^ set(wanted)))
    difference = difflib.unified_diff(nearest, wanted, "nearest recording", "this request", n=1)
    return "\n".join(line.rstrip()[:300] for line in list(difference)[:40])


_journal_lock = threading.Lock()


def write_journal(path: Path, exchange: Exchange) -> None:
    with _journal_lock, path.open("a", encoding="utf-8") as file:
        file.write(json.dumps(exchange.as_json()) + "\n")


def read_journal(path: Path) -> list[Exchange]:
    with _journal_lock:
        lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return [Exchange(**json.loads(line)) for line in lines]


@lru_cache(maxsize=2)
def _index(files: tuple[tuple[Path, int], ...]) -> dict[str, Exchange]:
    return {exchange.key: exchange for path, _ in files for exchange in load(path)}


def read_file(path: Path) -> Json:
    try:
        content = json.loads(path.read_text(encoding="utf-8"))
        found = content["format"]
    except (ValueError, KeyError, TypeError) as error:
        raise CourseError(
            f"{path} is not a recording ({error!r}). Restore it with git, or remove it."
        ) from None
    if found != FORMAT:
        raise CourseError(f"{path} has format {found}; this course reads {FORMAT}. Update it.")
    return content


def _lines(request: Json) -> list[str]:
    return json.dumps(request, indent=1, sort_keys=True, ensure_ascii=False).splitlines()
