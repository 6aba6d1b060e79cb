"""The app's routes. docs/app.md describes them."""

import json
from collections.abc import AsyncIterator, Sequence
from pathlib import Path
from typing import Any, Literal

from fastapi import FastAPI
from fastapi.responses import FileResponse, StreamingResponse
from langgraph.pregel import Pregel

from utils.app import inputs, shop
from utils.app.guards import add_guards
from utils.app.locations import agent_database, shop_database
from utils.app.runs import Runner
from utils.app.storage import Storage
from utils.app.views import Json
from utils.settings import DATA_DIR, CourseError

PAGE = Path(__file__).parent / "page"


def create_app(
    agent: Pregel | None = None,
    *,
    title: str = "",
    description: str = "",
    examples: Sequence[str] = (),
    context: Any = None,
    database: str | Path | None = None,
) -> FastAPI:
    """A chat page and HTTP API for `agent`, or for the shop assistant if none is given.

    `agent` comes from `create_agent`, or is a compiled graph whose state has `messages`. The page
    shows `title`, `description` and the `examples`. Tools see `context` as `runtime.context`.
    Threads are kept in the SQLite file `database`, by default this agent's own in your data folder.
    """
    if agent is not None and not (isinstance(agent, Pregel) and "messages" in agent.channels):
        raise CourseError(
            f"create_app cannot serve this {type(agent).__name__}. Give it what create_agent "
            "returns, or a graph with `messages` in its state, after .compile()."
        )
    if isinstance(examples, str):
        raise CourseError("examples is a list of questions. Put square brackets round this one.")
    storage = Storage(database or (agent_database(title) if agent else shop_database()))
    if agent is None:
        agent = shop.make_assistant(storage.path)
        title, description = title or shop.TITLE, description or shop.DESCRIPTION
        examples = examples or shop.EXAMPLES

    # FastAPI's documentation pages load their scripts from another site.
    app = FastAPI(title=title or "My agent", openapi_url=None)
    app.state.database = storage.path
    add_guards(app)
    _add_page(app, {"title": app.title, "description": description, "examples": list(examples)})
    _add_threads(app, Runner(agent, storage, context))
    return app


def _add_threads(app: FastAPI, runner: Runner) -> None:
    @app.get("/api/threads")
    async def list_threads() -> Json:
        return {"threads": await runner.overview()}

    @app.post("/api/threads", status_code=201)
    async def create_thread() -> Json:
        return await runner.create()

    @app.get("/api/threads/{thread_id}")
    async def read_thread(thread_id: str) -> Json:
        return await runner.read(thread_id)

    @app.delete("/api/threads/{thread_id}", status_code=204)
    async def delete_thread(thread_id: str) -> None:
        await runner.delete(thread_id)

    @app.post("/api/threads/{thread_id}/stop")
    async def stop(thread_id: str) -> Json:
        return await runner.stop(thread_id)

    @app.post("/api/threads/{thread_id}/messages")
    async def send_message(thread_id: str, message: inputs.Message) -> StreamingResponse:
        return _stream(await runner.start(thread_id, message.graph_input, title=message.text))

    @app.post("/api/threads/{thread_id}/decisions")
    async def decide(thread_id: str, review: inputs.Review) -> StreamingResponse:
        decisions = [decision.model_dump() for decision in review.decisions]
        return _stream(await runner.start(thread_id, review.graph_input, decisions=decisions))

    @app.post("/api/threads/{thread_id}/retry")
    async def retry(thread_id: str) -> StreamingResponse:
        return _stream(await runner.start(thread_id, inputs.carry_on))


def _stream(events: AsyncIterator[Json]) -> StreamingResponse:
    """Server-sent events. JSON escapes line breaks, so no text can end an event early."""
    lines = (f"data: {json.dumps(event)}\n\n" async for event in events)
    return StreamingResponse(lines, media_type="text/event-stream")


def _add_page(app: FastAPI, about: Json) -> None:
    @app.get("/api/about")
    def read_about() -> Json:
        return {**about, "max_characters": inputs.MAX_CHARACTERS}

    @app.get("/")
    def page() -> FileResponse:
        return FileResponse(PAGE / "index.html", media_type="text/html")

    # The types are spelt out because Windows may have .js registered as plain text.
    @app.get("/{name}.js")
    def script(name: Literal["chat", "api", "approval", "dom", "messages"]) -> FileResponse:
        return FileResponse(PAGE / f"{name}.js", media_type="text/javascript")

    @app.get("/chat.css")
    def style() -> FileResponse:
        return FileResponse(PAGE / "chat.css", media_type="text/css")

    @app.get("/hangul.ttf")
    def font() -> FileResponse:
        return FileResponse(DATA_DIR / "fonts" / "NanumBarunGothic.ttf", media_type="font/ttf")
