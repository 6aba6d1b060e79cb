"""What every stand-in is made of."""

import csv
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from utils.settings import DATA_DIR

Reply = tuple[int, Any]  # a status, and a body: text as it is, anything else as JSON


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: dict[str, str]
    authorization: str
    body: bytes
    idempotency_key: str = ""


@dataclass(frozen=True)
class StandIn:
    answer: Callable[[Request], Reply]
    error: Callable[[int, str], Reply]  # a failure, in this service's own format
    empty: Reply  # how this service says that it found nothing


@cache
def sample_rows(name: str) -> list[dict[str, str]]:
    with (DATA_DIR / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
