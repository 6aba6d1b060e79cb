"""What the app refuses before a route sees it.

Listening on loopback keeps other computers out, but not other web sites: any page that is open in
the learner's browser can send requests to 127.0.0.1.
"""

import re

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.middleware.base import RequestResponseEndpoint
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

MAX_BODY_BYTES = 64_000
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", re.IGNORECASE)
_HEADERS = {
    # Only our own script runs, and no other page can frame ours to steal a click on Approve.
    "Content-Security-Policy": (
        "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def add_guards(app: FastAPI) -> None:
    # For a body that does not declare its length. `_refusal` has a better message for the rest.
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MAX_BODY_BYTES)

    @app.middleware("http")
    async def guard(request: Request, call_next: RequestResponseEndpoint) -> Response:
        response = _refusal(request) or await call_next(request)
        response.headers.update(_HEADERS)
        return response

    @app.exception_handler(RequestValidationError)
    async def explain(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        return _error(422, f"{'.'.join(map(str, first['loc']))}: {first['msg']}.")


def _refusal(request: Request) -> Response | None:
    host = request.headers.get("host", "")
    # A site can point its own name at 127.0.0.1, and would then count as our origin.
    if not _LOOPBACK.fullmatch(host):
        return _error(403, "This app answers only at http://127.0.0.1 or http://localhost.")
    # Browsers say where a request came from, and pages cannot forge that. Programs say nothing.
    if site := request.headers.get("sec-fetch-site"):
        ours = site in ("same-origin", "none")
    else:
        ours = request.headers.get("origin") in (None, f"{request.url.scheme}://{host}")
    if not ours and request.url.path != "/":  # a link to the page is harmless
        return _error(403, "Other sites may not use this app. Open its own page.")
    length = request.headers.get("content-length", "")
    if length.isdecimal() and int(length) > MAX_BODY_BYTES:
        return _error(413, f"The request is over {MAX_BODY_BYTES:,} bytes. Send a shorter one.")
    return None


def _error(status: int, detail: str) -> Response:
    return JSONResponse({"detail": detail}, status)
