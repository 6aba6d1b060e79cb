"""The keyless models behind a real loopback address, for lessons about `base_url`."""

import json
from functools import cache
from urllib.parse import urlsplit

import httpx2

from utils.models.choose import keyless_mode
from utils.models.exchange import Refused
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
    return f"{serve(_Handler)}/v1"


class _Handler(QuietHandler):
    def do_POST(self) -> None:
        try:
            request = httpx2.Request("POST", f"http://127.0.0.1{self.path}", content=self._body())
            response = KeylessTransport(keyless_mode() or "auto").handle_request(request)
        except (CourseError, Refused) as error:
            response = httpx2.Response(400, json=Refused(str(error)).body)
        except (json.JSONDecodeError, ValueError, KeyError, TypeError, AttributeError) as error:
            response = httpx2.Response(400, json=Refused(f"Malformed request: {error!r}").body)
        try:
            self.send_response(response.status_code)
            self.send_header("Content-Type", response.headers["content-type"])
            self.end_headers()
            for piece in response.iter_bytes():
                self.wfile.write(piece)
        except ConnectionError:
            pass  # the client left, and closing the response stops the model
        finally:
            response.close()

    def _body(self) -> bytes:
        length = int(self.headers.get("Content-Length", 0))
        if not 0 <= length <= _MAX_BYTES:
            raise Refused(f"A request may have at most {_MAX_BYTES:,} bytes.")
        body = self.rfile.read(length)
        host = urlsplit(f"//{self.headers.get('Host', '')}").hostname
        if "Origin" in self.headers or host not in ("127.0.0.1", "localhost"):
            raise Refused("This server answers programs on this computer, not web pages.")
        return body
