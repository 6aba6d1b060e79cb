"""The seam: an HTTP transport that answers OpenAI's API from recordings or a live model.

Everything above it is the real `ChatOpenAI`, so a lesson takes the same route with or without a
paid provider.
"""

import asyncio
import json
from collections.abc import AsyncGenerator, AsyncIterator, Generator, Iterator
from contextlib import aclosing, closing
from itertools import chain

import httpx2

from utils.models.answering import choose_answerer, embed
from utils.models.embedded.catalogue import EMBEDDING
from utils.models.exchange import Answerer, Json, Refused, Reply
from utils.models.job import TextOrReply, follow, follow_async
from utils.models.recordings import normalise
from utils.models.rules import check_request
from utils.models.wire import ChatWire

_EVENT_STREAM = {"content-type": "text/event-stream"}


class KeylessTransport(httpx2.BaseTransport, httpx2.AsyncBaseTransport):
    def __init__(self, mode: str, live: str = "") -> None:
        self.mode, self.live = mode, live

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        body = json.loads(request.read() or "{}")
        try:
            if request.url.path.endswith("/embeddings"):
                return self._embeddings(body)
            answerer, wire = self._prepare(request, body)
            news = follow(answerer, bool(body.get("stream")))
            if body.get("stream"):
                # Waiting for the first piece lets a refusal still be sent as a 400.
                return httpx2.Response(
                    200, headers=_EVENT_STREAM, stream=_Events(wire, next(news), news)
                )
            (reply,) = [item for item in news if isinstance(item, Reply)]
            return httpx2.Response(200, json=wire.whole(reply))
        except Refused as refusal:
            return httpx2.Response(refusal.status, json=refusal.body)

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        body = json.loads(await request.aread() or "{}")
        try:
            if request.url.path.endswith("/embeddings"):
                return await asyncio.to_thread(self._embeddings, body)
            answerer, wire = self._prepare(request, body)
            news = follow_async(answerer, bool(body.get("stream")))
            if body.get("stream"):
                return httpx2.Response(
                    200, headers=_EVENT_STREAM, stream=_AsyncEvents(wire, await anext(news), news)
                )
            (reply,) = [item async for item in news if isinstance(item, Reply)]
            return httpx2.Response(200, json=wire.whole(reply))
        except Refused as refusal:
            return httpx2.Response(refusal.status, json=refusal.body)

    def _prepare(self, request: httpx2.Request, body: Json) -> tuple[Answerer, ChatWire]:
        if not request.url.path.endswith("/chat/completions"):
            raise Refused(f"Only chat completions and embeddings are served: {request.url.path}")
        check_request(body)
        asked = normalise(body)
        answerer = choose_answerer(asked, self.mode, self.live)
        answerer.timeout = request.extensions.get("timeout", {}).get("read")
        return answerer, ChatWire(asked, answerer)

    def _embeddings(self, body: Json) -> httpx2.Response:
        given = body.get("input", "")
        texts = given if isinstance(given, list) else [given]
        if not all(isinstance(text, str) and text for text in texts):
            raise Refused(
                "Each input must be text, and not empty. With OpenAIEmbeddings, pass "
                "check_embedding_ctx_length=False so that it sends text and not token numbers.",
                "input",
            )
        vectors = enumerate(embed(text, self.mode, self.live) for text in texts)
        data = [{"object": "embedding", "index": n, "embedding": vector} for n, vector in vectors]
        return httpx2.Response(200, json={"object": "list", "model": EMBEDDING.name, "data": data})


class _Events(httpx2.SyncByteStream):
    def __init__(
        self, wire: ChatWire, first: TextOrReply, rest: Generator[TextOrReply, None, None]
    ) -> None:
        self.wire, self.first, self.rest = wire, first, rest

    def __iter__(self) -> Iterator[bytes]:
        with closing(self.rest):
            for item in chain([self.first], self.rest):
                yield from self.wire.events(item)

    def close(self) -> None:
        self.rest.close()


class _AsyncEvents(httpx2.AsyncByteStream):
    def __init__(
        self, wire: ChatWire, first: TextOrReply, rest: AsyncGenerator[TextOrReply, None]
    ) -> None:
        self.wire, self.first, self.rest = wire, first, rest

    async def __aiter__(self) -> AsyncIterator[bytes]:
        async with aclosing(self.rest):
            yield b"".join(self.wire.events(self.first))
            async for item in self.rest:
                yield b"".join(self.wire.events(item))

    async def aclose(self) -> None:
        await self.rest.aclose()
