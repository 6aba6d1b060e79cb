"""What the stand-ins share: the HTTP server, faults, and a log of what happened."""

import contextlib
import json
import re
import ssl
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

from tests.stand_ins.behaviours import PROSE, in_prose

KEY = "sk-stand-in-0123456789"
USAGE = (11, 7)  # input and output tokens, for every reply


def pieces(text):
    """Text as a stream would carry it."""
    return re.findall(r".{1,8}", text, flags=re.DOTALL)


@dataclass
class Request:
    path: str
    headers: dict
    body: dict


@dataclass
class Reply:
    content: str
    kind: str = "application/json"
    status: int = 200


def event_stream(events):
    """Server-sent events, from (type, data) pairs."""
    lines = (
        f"event: {kind}\ndata: {json.dumps({'type': kind, **data})}\n\n" for kind, data in events
    )
    return Reply("".join(lines), "text/event-stream")


class Refusal(Exception):
    def __init__(self, status, body):
        self.reply = Reply(json.dumps(body), status=status)


class StandIn:
    """A context manager. `fault` is "hang", "web page" or a key of the subclass's FAULTS."""

    FAULTS: dict
    max_requests = 1000

    def __init__(self, behaviour=in_prose, fault=None, model="test-model", certificate=None):
        self.behaviour, self.fault, self.model = behaviour, fault, model
        self.certificate = certificate  # a file that holds its key too, for HTTPS
        self.requests, self.calls, self.refused = [], [], []
        self._closing = threading.Event()

    def __enter__(self):
        self._server = ThreadingTCPServer(("127.0.0.1", 0), _Handler)
        self._server.daemon_threads = True
        self._server.stand_in = self
        if self.certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(self.certificate)
            self._server.socket = context.wrap_socket(self._server.socket, server_side=True)
        self.url = f"{'https' if self.certificate else 'http'}://127.0.0.1:{self._server.server_address[1]}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def require(self, condition, message):
        if not condition:
            raise self.refusal(400, message)

    def turn(self, asked):
        """The behaviour's text or calls. No call is made where the request rules one out."""
        turn = self.behaviour(asked)
        if isinstance(turn, str):
            return turn
        if asked.choice == "none":
            return PROSE
        self.calls += turn
        return turn

    def respond(self, request):
        self.requests.append(request)
        if self.fault == "hang":
            self._closing.wait()
        if self.fault == "web page":
            return Reply("<html>Sign in to this network</html>", "text/html")
        try:
            if len(self.requests) > self.max_requests:
                raise self.refusal(400, f"Over {self.max_requests} requests: an endless loop?")
            if self.fault in self.FAULTS:
                raise self.refusal(*self.FAULTS[self.fault])
            return self.answer(request)
        except Refusal as refusal:
            self.refused.append(refusal.reply.content)
            return refusal.reply


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        reply = self.server.stand_in.respond(Request(self.path.split("?")[0], headers, body))
        content = reply.content.encode()
        with contextlib.suppress(ConnectionError):  # a client that timed out has gone
            self.send_response(reply.status)
            self.send_header("Content-Type", reply.kind)
            self.send_header("Content-Length", str(len(content)))
            self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *arguments):
        pass
