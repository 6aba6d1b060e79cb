"""What the stand-ins share: the HTTP server, and the behaviours that take a model's place.

A behaviour is given the offered tools' names and the tool results so far. It returns text,
or a list of calls as (name, arguments).
"""

import contextlib
import json
import re
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-stand-in-0123456789"
PROSE = "That is a fair question, and I would rather talk it over than look anything up."
USAGE = (11, 7)  # input and output tokens, for every reply


def in_prose(tools, results):
    return PROSE


def using_tools(*arguments):
    """Calls the first tool once for each dict of arguments, then repeats what came back."""

    def behave(tools, results):
        if results:
            return f"The tools said: {', '.join(results)}"
        return [(tools[0], each) for each in arguments] if tools else PROSE

    return behave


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


class Refusal(Exception):
    def __init__(self, status, body):
        self.reply = Reply(json.dumps(body), status=status)


class StandIn:
    """A context manager. `fault` is "hang", "web page" or a key of the subclass's FAULTS."""

    FAULTS: dict

    def __init__(self, behaviour=in_prose, fault=None, model="test-model", max_requests=1000):
        self.behaviour, self.fault, self.model = behaviour, fault, model
        self.max_requests = max_requests
        self.requests = []
        self._closing = threading.Event()

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.stand_in = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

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
