"""Serve HTTP to this computer alone, and let its clients reach it past a proxy."""

import os
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from threading import Thread
from typing import Any
from urllib.request import getproxies, proxy_bypass

HOST = "127.0.0.1"


class QuietHandler(BaseHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        """Keep the access log out of the notebook."""


class _Server(ThreadingTCPServer):
    """Not HTTPServer, which looks up its own host name: that can take seconds on macOS."""

    daemon_threads = True
    request_queue_size = 128


def serve(handler: type[QuietHandler]) -> str:
    """Answer on a free port until this process ends, and return the address."""
    server = _Server((HOST, 0), handler)
    Thread(target=server.serve_forever, name=handler.__module__, daemon=True).start()
    return f"http://{HOST}:{server.server_address[1]}"


def exempt_from_proxy() -> None:
    """Clients such as TavilySearch take no proxy option, but they all read `no_proxy`."""
    proxies = {scheme: url for scheme, url in getproxies().items() if scheme != "no"}
    if not proxies or proxy_bypass(HOST):
        return
    # On Windows and macOS any proxy variable hides the system's settings, so carry those over.
    for scheme, url in proxies.items():
        os.environ.setdefault(f"{scheme}_proxy", url)
    exempt = os.environ.get("no_proxy") or os.environ.get("NO_PROXY")
    for variable in ("no_proxy", "NO_PROXY"):
        os.environ[variable] = f"{exempt},{HOST}" if exempt else HOST
