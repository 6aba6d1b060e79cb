"""Two things that Ollama does in silence, mended for ChatOllama, which has an option for neither.

It drops the start of a conversation that does not fit. And a schema leaves its model no way to
call a tool, so it makes the answer up: it must be asked without the schema first.
"""

import json
from collections.abc import AsyncGenerator, Generator

import httpx

from utils.models.providers import OLLAMA_UNCUT


class Requests(httpx.Auth):
    """httpx lets `auth` send any requests in place of one. The last response is the one used."""

    def sync_auth_flow(
        self, request: httpx.Request
    ) -> Generator[httpx.Request, httpx.Response, None]:
        *trials, last = _in_place_of(request)
        for trial in trials:
            if b'"tool_calls":' in (yield trial).read():
                return
        yield last

    async def async_auth_flow(
        self, request: httpx.Request
    ) -> AsyncGenerator[httpx.Request, httpx.Response]:
        *trials, last = _in_place_of(request)
        for trial in trials:
            if b'"tool_calls":' in await (yield trial).aread():
                return
        yield last


def _in_place_of(request: httpx.Request) -> list[httpx.Request]:
    if not request.url.path.endswith("/api/chat"):
        return [request]
    body = json.loads(request.content) | OLLAMA_UNCUT
    trials = [body | {"format": None}] if body.get("tools") and body.get("format") else []
    headers = {name: text for name, text in request.headers.items() if name != "content-length"}
    return [
        httpx.Request("POST", request.url, json=b, headers=headers, extensions=request.extensions)
        for b in [*trials, body]
    ]
