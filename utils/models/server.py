"""The keyless models behind a real loopback address, for programs that take a `base_url`."""

import json
import select
import socket
import threading
from contextlib import aclosing, suppress
from functools import cache
from urllib.parse import urlsplit

import httpx2

from utils.models.choose import keyless_mode, live_model
from utils.models.exchange import Cancelled, Refused, run_until
from utils.models.transport import KeylessTransport
from utils.services.loopback import QuietHandler, exempt_from_proxy, serve
from utils.settings import CourseError

_MAX_BYTES = 1_000_000


@cache
def model_server() -> str:
    """Start a server that speaks OpenAI's API on this machine, and return its base URL.

    It takes any key and model name, and never passes a request on to a provider.
    """
    exempt_from_proxy()  # so that a plain client reaches it on a school's network too
    return f"{serve(ModelHandler)}/v1"


def own_transport() -> KeylessTransport:
    """Passing a request on would lend a key to every user of this computer, or come back here."""
    live = live_model()
    return KeylessTransport(keyless_mode() or "auto", live if live.startswith("local:") else "")


class ModelHandler(QuietHandler):
    def do_POST(self) -> None:
        with suppress(Cancelled, ConnectionError):  # the client left, which stops the model
            run_until(self._abandoned, self._answer())

    async def _answer(self) -> None:
        try:
            request = httpx2.Request("POST", f"http://127.0.0.1{self.path}", content=self._body())
            response = await own_transport().handle_async_request(request)
        except (CourseError, Refused) as error:
            response = httpx2.Response(400, json=Refused(str(error)).body)
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            response = httpx2.Response(400, json=Refused(f"Malformed request: {error!r}").body)
        async with aclosing(response):
            self.send_response(response.status_code)
            self.send_header("Content-Type", response.headers["content-type"])
            self.end_headers()
            try:
                async for piece in response.aiter_bytes():
                    self.wfile.write(piece)
            except Refused as refusal:  # too late for a status
                self.wfile.write(f"data: {json.dumps(refusal.body)}\n\n".encode())

    def _abandoned(self) -> bool:
        """Others may be waiting behind this request."""
        readable = select.select([self.connection], [], [], 0)[0]
        closed = bool(readable) and not self.connection.recv(1, socket.MSG_PEEK)
        return closed or not threading.main_thread().is_alive()

    def _body(self) -> bytes:
        length = int(self.headers.get("Content-Length", 0))
        if not 0 <= length <= _MAX_BYTES:
            raise Refused(f"A request may have at most {_MAX_BYTES:,} bytes.")
        body = self.rfile.read(length)
        host = urlsplit(f"//{self.headers.get('Host', '')}").hostname
        if "Origin" in self.headers or host not in ("127.0.0.1", "localhost"):
            raise Refused("This server answers programs on this computer, not web pages.")
        return body
