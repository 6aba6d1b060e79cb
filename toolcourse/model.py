"""`toolcourse model`: the keyless models in OpenAI's format, at an address that does not change."""

import argparse
import os
from contextlib import suppress
from socketserver import ThreadingTCPServer

from utils.models.embedded.catalogue import CHAT, EMBEDDING
from utils.services.loopback import HOST
from utils.settings import CourseError

PORT = 8765


class _Server(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 128
    # So that it can start again at once. On Windows this would let two servers share the port.
    allow_reuse_address = os.name != "nt"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=int, default=PORT, metavar="N", help=f"default: {PORT}; 0 picks a free one"
    )


def run(args: argparse.Namespace) -> int:
    from utils.models.server import ModelHandler, own_transport

    transport = own_transport()  # a bad setting is reported now, and not to each client
    with listen(args.port, ModelHandler) as server, suppress(KeyboardInterrupt):
        print(f"Serving at http://{HOST}:{server.server_address[1]}/v1 to this computer only.")
        print("It takes any key and model name. Press Ctrl+C to stop.")
        has_own_model = transport.live or transport.mode.startswith("local:")
        needed = [EMBEDDING] if has_own_model else [CHAT, EMBEDDING]
        if absent := [model.name for model in needed if not model.on_disk()]:
            print(f"New requests need {' and '.join(absent)}: run `toolcourse download`.")
        server.serve_forever()
    return 0


def listen(port: int, handler: type) -> ThreadingTCPServer:
    if not 0 <= port <= 65535:
        raise CourseError(f"A port is a number from 0 to 65535, not {port}.")
    try:
        return _Server((HOST, port), handler)
    except OSError:
        raise CourseError(
            f"Port {port} is in use or not allowed. If `toolcourse model` is running already, use "
            "that one. Otherwise choose another port with --port."
        ) from None
