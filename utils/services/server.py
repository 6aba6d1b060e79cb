"""One loopback HTTP server for all the stand-ins. The path's first part names the service."""

import json
from contextlib import suppress
from functools import cache
from http.client import responses
from threading import Lock
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from utils.services import company, frankfurter, open_meteo, tavily, yahoo
from utils.services.faults import take_fault
from utils.services.loopback import QuietHandler, serve
from utils.services.stand_in import Reply, Request

LONGEST_HANG_SECONDS = 60  # so that a client with no time-out still gets its cell back
MAX_BODY_BYTES = 1_000_000
STAND_INS = {
    "frankfurter": frankfurter.STAND_IN,
    "geocoding": open_meteo.GEOCODING,
    "forecast": open_meteo.FORECAST,
    "tavily": tavily.STAND_IN,
    "yahoo": yahoo.STAND_IN,
    "company": company.STAND_IN,
}
_starting = Lock()


def server_url() -> str:
    with _starting:
        return _start()


@cache
def _start() -> str:
    return serve(_Handler)


class _Handler(QuietHandler):
    def do_GET(self) -> None:
        with suppress(ConnectionError):  # the client has stopped waiting
            if reply := self._reply():
                self._send(*reply)

    do_POST = do_GET

    def _reply(self) -> Reply | None:
        url = urlsplit(self.path)
        name, _, path = url.path.removeprefix("/").partition("/")
        length = self.headers.get("Content-Length", "0")
        if not length.isdecimal() or int(length) > MAX_BODY_BYTES:
            return 413, f"A stand-in takes at most {MAX_BODY_BYTES} bytes."
        body = self.rfile.read(int(length))
        if name not in STAND_INS:
            return 404, "There is no such stand-in."
        stand_in = STAND_INS[name]

        fault = take_fault(name)
        if fault is None or fault.kind == "lost_reply":
            query, key = dict(parse_qsl(url.query)), self.headers.get("Authorization", "")
            once = self.headers.get("Idempotency-Key", "")
            request = Request(self.command, f"/{unquote(path)}", query, key, body, once)
            reply = stand_in.answer(request)
            return None if fault else reply
        if isinstance(fault.kind, int):
            return stand_in.error(fault.kind, responses.get(fault.kind, "Error"))
        if fault.kind == "hang":
            fault.over.wait(LONGEST_HANG_SECONDS)
            return None
        return stand_in.empty if fault.kind == "empty" else (200, '{"cut short": ')

    def _send(self, status: int, body: Any) -> None:
        is_text = isinstance(body, str)
        content = (body if is_text else json.dumps(body, ensure_ascii=False)).encode(
            "utf-8", "replace"
        )
        self.send_response(status)
        kind = "text/plain" if is_text else "application/json"
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        if status == 429:
            self.send_header("Retry-After", "1")
        self.end_headers()
        self.wfile.write(content)
