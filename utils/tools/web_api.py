"""What the web tools share: one careful GET, and failures worded so that a model can act."""

from time import sleep
from typing import Any, TypeVar
from urllib.parse import urlsplit

import requests
from langchain_core.tools import ToolException
from pydantic import BaseModel, ValidationError

TIMEOUT_SECONDS: float = 10
ATTEMPTS = 3
LONGEST_WAIT_SECONDS = 2  # someone is waiting for the answer: past this, say so instead
PASSING_STATUSES = {429, 500, 502, 503, 504}

Shape = TypeVar("Shape", bound=BaseModel)


def fetch(
    service: str,
    url: str,
    shape: type[Shape],
    params: dict[str, Any] | None = None,
    not_found: str | None = None,
) -> Shape:
    """GET `url` and check its JSON against `shape`. `not_found` explains a 404 or a 422."""
    try:
        response = _get_with_retries(url, params)
    except requests.Timeout as error:
        raise timed_out(service) from error
    except requests.RequestException as error:
        raise unreachable(service) from error
    if not_found and response.status_code in (404, 422):
        raise ToolException(not_found)
    if not response.ok:
        raise refused(service, response.status_code)
    try:
        return shape.model_validate_json(response.content)
    except ValidationError as error:
        raise unreadable(service) from error


def _get_with_retries(url: str, params: dict[str, Any] | None) -> requests.Response:
    for attempt in range(1, ATTEMPTS + 1):
        response = requests.get(url, params=params, timeout=TIMEOUT_SECONDS)
        if response.status_code not in PASSING_STATUSES or attempt == ATTEMPTS:
            break
        asked = response.headers.get("Retry-After", str(0.25 * 2 ** (attempt - 1)))
        try:
            wait = float(asked)
        except ValueError:  # a date, which services use for long waits
            break
        if not 0 <= wait <= LONGEST_WAIT_SECONDS:
            break
        sleep(wait)
    return response


def is_sample(url: str) -> bool:
    return urlsplit(url).hostname == "127.0.0.1"


def shorten(text: str, limit: int) -> str:
    """One line of at most `limit` characters, for text that comes from outside."""
    line = " ".join(text.split())
    return line if len(line) <= limit else f"{line[: limit - 3]}..."


# These never quote the exception, whose text can hold an address with a key in it.
def refused(service: str, status: int) -> ToolException:
    if status == 429:
        return ToolException(f"{service} has had too many requests (429). Try again in a minute.")
    if status >= 500:
        return ToolException(f"{service} is not working just now ({status}). Try again later.")
    return ToolException(f"{service} refused the request ({status}). Tell the user; do not retry.")


def timed_out(service: str) -> ToolException:
    return ToolException(f"{service} did not answer in time. Try again later.")


def unreachable(service: str) -> ToolException:
    return ToolException(f"{service} could not be reached. Tell the user to check the connection.")


def unreadable(service: str) -> ToolException:
    return ToolException(f"{service} sent a reply with no usable data. Try again later.")
