"""The HTTP routes. Each learns who is asking, and then whether the thread is theirs."""

import asyncio
import json
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated, Any
from uuid import uuid4

from fastapi import Depends, FastAPI, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response, StreamingResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, Field, StrictBool, StringConstraints
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from helpdesk import runs
from helpdesk.agent import Agent, state_of
from helpdesk.guards import RunError
from helpdesk.runs import Event
from helpdesk.store import Refused, Store
from helpdesk.tools import Session

MAX_BODY = 64_000  # bytes
PULSE = 15  # seconds. A proxy cuts off an answer that stays silent: nginx, after 60
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, pattern=r"^[^\x00]*$")]


class NewThread(BaseModel, extra="forbid"):
    title: Text = Field("Untitled", max_length=200)


class Message(BaseModel, extra="forbid"):
    text: Text = Field(max_length=4000)
    id: Text = Field(default_factory=lambda: uuid4().hex, max_length=100)


class Decisions(BaseModel, extra="forbid"):
    approval: Text
    approve: list[StrictBool]


def sign_in(request: Request, store: Store) -> Session:
    """Your company's own sign-in goes here: check its token, and return who it belongs to."""
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer" and (user := store.user_of(token.strip())):
        return Session(user)
    raise Refused("Sign in with a valid token.", 401)


def create_app(
    agent: Agent,
    store: Store,
    seconds: float = 300,
    identify: Callable[[Request, Store], Session] = sign_in,
) -> FastAPI:
    app = FastAPI(title="helpdesk", docs_url=None, redoc_url=None)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MAX_BODY)
    for kind in (Refused, RequestValidationError, Exception):
        app.add_exception_handler(kind, refuse)
    runner, reader = runs.Runner(agent, store, seconds), agent.copy({"checkpointer": store.saver})

    def signed_in(request: Request) -> Session:
        return identify(request, store)

    def owning(thread_id: str, request: Request) -> Session:
        session = identify(request, store)
        store.require_owner(session.user, thread_id)
        return session

    @app.get("/api/health")
    def health() -> Event:
        store.user_of("")  # fails if the database cannot be reached
        return {"status": "ok"}

    @app.get("/api/threads")
    def list_threads(
        session: Annotated[Session, Depends(signed_in)],
        offset: Annotated[int, Query(ge=0, le=10**6)] = 0,
    ) -> Event:
        rows = store.threads_of(session.user, 101, offset)
        return {"user": session.user, "threads": rows[:100], "more": len(rows) > 100}

    @app.post("/api/threads", status_code=201)
    def add_thread(body: NewThread, session: Annotated[Session, Depends(signed_in)]) -> Event:
        return {"id": store.add_thread(session.user, body.title)}

    @app.get("/api/threads/{thread_id}", dependencies=[Depends(owning)])
    def read_thread(thread_id: str) -> Event:
        return runs.describe(state_of(reader, {"configurable": {"thread_id": thread_id}}))

    @app.delete("/api/threads/{thread_id}", dependencies=[Depends(owning)], status_code=204)
    def delete_thread(thread_id: str) -> None:
        store.delete_thread(thread_id)

    @app.post("/api/threads/{thread_id}/messages")
    async def send(
        thread_id: str, body: Message, session: Annotated[Session, Depends(owning)]
    ) -> Response:
        step = partial(runs.message, body.text, body.id)
        return await stream(runner.run(session, thread_id, step), seconds)

    @app.post("/api/threads/{thread_id}/decisions")
    async def decide(
        thread_id: str, body: Decisions, session: Annotated[Session, Depends(owning)]
    ) -> Response:
        step = partial(runs.decisions, body.approval, body.approve)
        return await stream(runner.run(session, thread_id, step), seconds)

    @app.post("/api/threads/{thread_id}/retry")
    async def retry(thread_id: str, session: Annotated[Session, Depends(owning)]) -> Response:
        return await stream(runner.run(session, thread_id, lambda state: None), seconds)

    app.mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True))
    return app


async def stream(events: Iterator[Event], seconds: float) -> Response:
    """The run has a thread of its own, so it goes on to its end if the client leaves."""
    loop, queue = asyncio.get_running_loop(), asyncio.Queue[Any]()
    deadline = loop.time() + seconds + 1  # for a model or tool that has fallen silent

    def put(item: Event | Exception) -> None:
        with suppress(RuntimeError):  # the server has stopped
            loop.call_soon_threadsafe(queue.put_nowait, item)

    def work() -> None:
        try:
            for event in events:
                put(event)
        except Exception as error:
            put(error)

    async def lines() -> AsyncIterator[str]:
        while True:
            try:
                item = await asyncio.wait_for(queue.get(), min(PULSE, deadline - loop.time()))
            except TimeoutError:
                item = {"type": "alive"} if loop.time() < deadline else RunError(runs.TOO_SLOW)
            failed = isinstance(item, Exception)
            yield f"data: {json.dumps(runs.failure(item) if failed else item)}\n\n"
            if failed or item["type"] == "done":
                return

    threading.Thread(target=work, daemon=True).start()
    if isinstance(first := await queue.get(), Exception):
        raise first
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingResponse(lines(), media_type="text/event-stream", headers=headers)


async def refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):  # FastAPI's own answer repeats the input
        first = error.errors()[0]
        error = Refused(f"{first['loc'][-1]!a}: {first['msg']}", 422)
    if not isinstance(error, Refused):
        error = Refused("That failed. The service's log says why.", 500)
    headers = {"WWW-Authenticate": "Bearer"} if error.status == 401 else None
    return JSONResponse({"detail": str(error)}, error.status, headers)
