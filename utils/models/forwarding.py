"""Put a request that no recording answers to the gateway or Ollama that COURSE_LIVE_MODEL names."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache
from typing import Any

import httpx2

from utils.messages import tr_error
from utils.models import providers
from utils.models.embedded.catalogue import EMBEDDING
from utils.models.embedded.legacy import modernise
from utils.models.exchange import Answerer, Json, Listener, Refused, Reply, run_until

_OLLAMA_OPTIONS = ("temperature", "top_p", "seed", "stop", "frequency_penalty", "presence_penalty")
_SECRETS = re.compile(r"\bsk-[\w*.-]+|(?<=://)[^/\s]+(?=@)")


class LiveModel(Answerer):
    def __init__(self, spec: str, request: Json) -> None:
        super().__init__(f"{spec} (live)", lambda to: run_until(to.stop.is_set, self._ask(to)))
        self.provider, self.name = providers.parse_spec(spec)
        self.request, self.address = request, providers.address_of(self.provider)
        self.key = os.environ.get(self.provider.key_variable or "", "").strip()
        self.nearby = providers.is_on_this_machine(self.address)
        if self.key or (self.provider.key_variable and not self.nearby):
            providers.key_of(self.provider)  # says what is wrong with it

    async def _ask(self, listener: Listener) -> Reply:
        if self.request.get("n") not in (None, 1):
            raise Refused("COURSE_LIVE_MODEL gives one reply at a time: 'n' must be 1.", "n")
        if self.provider.name != "ollama":
            return await self._post(*self._for_openai(), listener)
        route, body = self._for_ollama()
        if body.get("tools") and "format" in body:  # under a schema, it could not call a tool
            trial = await self._post(route, body | {"format": None}, listener.without_text())
            if trial.tool_calls:
                return replace(trial, content=None)
        return await self._post(route, body, listener)

    async def _post(self, route: str, body: Json, listener: Listener) -> Reply:
        is_ollama = self.provider.name == "ollama"
        reply = Reply(finish_reason="")
        listener.on_activity("reading the request")
        with self.reaching() as options:
            async with (
                httpx2.AsyncClient(**options) as client,
                client.stream("POST", route, json=body | {"model": self.name}) as response,
            ):
                if not response.is_success:
                    await response.aread()
                    raise self.refusal(response.text, response.status_code)
                async for line in response.aiter_lines():
                    if (data := line.removeprefix("data:").strip()).startswith("{"):
                        if (chunk := json.loads(data)).get("error"):
                            raise self.refusal(data, 500)
                        listener.on_activity("writing")
                        reply.add(_from_ollama(chunk) if is_ollama else chunk, listener)
                        who = chunk.get("model") or self.name  # `toolcourse model` says how too
                        self.label = who if who.endswith(")") else f"{who} (live)"
            if not reply.finish_reason:
                raise httpx2.RemoteProtocolError("what it sent is not a whole, streamed reply")
        if reply.tool_calls and reply.finish_reason == "stop":
            reply.finish_reason = "tool_calls"
        return reply

    def _for_openai(self) -> tuple[str, Json]:
        body = modernise(self.request) if "functions" in self.request else self.request
        if body.get("tools") and providers.reasons_by_default(self.provider, self.name):
            body = {"reasoning_effort": "none"} | body
        streaming = {"stream": True, "stream_options": {"include_usage": True}}
        return "chat/completions", body | streaming

    def _for_ollama(self) -> tuple[str, Json]:
        """Its own API: the one in OpenAI's format cannot set the size of the context."""
        asked = modernise(self.request)
        options = {name: asked[name] for name in _OLLAMA_OPTIONS if asked.get(name) is not None}
        options["num_ctx"] = providers.OLLAMA_CONTEXT
        if limit := asked.get("max_completion_tokens") or asked.get("max_tokens"):
            options["num_predict"] = limit
        body = {"messages": [*_ollama_messages(asked["messages"])], "options": options}
        if asked.get("tool_choice") != "none":
            body["tools"] = asked.get("tools") or []
        if (shape := asked.get("response_format") or {}).get("type", "text") != "text":
            body["format"] = shape.get("json_schema", {}).get("schema", "json")
        return "api/chat", body | providers.OLLAMA_UNCUT

    @contextmanager
    def reaching(self) -> Iterator[Json]:
        """Gives a client's options. A server on this computer may have a long queue."""
        seconds = self.timeout or (None if self.nearby else providers.TIMEOUT_SECONDS)
        try:
            yield {
                "base_url": self.address,
                "headers": {"Authorization": f"Bearer {self.key}"} if self.key else {},
                "timeout": httpx2.Timeout(seconds, connect=10),
                "trust_env": not self.nearby,
            }
        except (httpx2.HTTPError, json.JSONDecodeError) as error:
            raise tr_error(
                "This request is new, and COURSE_LIVE_MODEL got no answer from {address} "
                "({cause}). Check that it is running; `toolcourse doctor` says more. The lessons' "
                "own questions still work.",
                address=self._hidden(self.address),
                cause=self._hidden(f"{type(error).__name__}: {error}".strip(": ")),
            ) from error

    def refusal(self, text: str, status: int) -> Refused:
        """The server's own status and words, so that the client raises its usual error."""
        text = self._hidden(text, even_short=status == 401)
        try:
            said: Any = json.loads(text)["error"]
        except (ValueError, KeyError, TypeError):
            said = text[:300]
        said = said if isinstance(said, dict) else {"message": said}
        code = said.get("code") or said.get("type")  # in the words too, where LangChain looks
        source = f"{code or status} from COURSE_LIVE_MODEL, at {self._hidden(self.address)}"
        return Refused(f"{said.get('message')} ({source})", said.get("param"), code, status)

    def _hidden(self, text: str, even_short: bool = False) -> str:
        """Some gateways quote the key that they refuse."""
        if len(self.key) >= (1 if even_short else 8):
            text = text.replace(self.key, "[hidden]")
        return _SECRETS.sub("[hidden]", text)


def shared_embedding(spec: str, text: str) -> list[float] | None:
    """Only from `toolcourse model`: another model's vectors do not compare with recorded ones."""
    live = LiveModel(spec, {})
    if live.provider.name != "openai" or not live.nearby or not _embeds_as_we_do(live.address):
        return None
    with live.reaching() as options, httpx2.Client(**options) as client:
        response = client.post("embeddings", json={"model": EMBEDDING.name, "input": text})
        if not response.is_success:
            raise live.refusal(response.text, response.status_code)
        return response.json()["data"][0]["embedding"]


@cache
def _embeds_as_we_do(address: str) -> bool:
    """Under another name than the one hoped for, since some servers repeat what they are told."""
    with LiveModel("openai:any", {}).reaching() as options, httpx2.Client(**options) as client:
        response = client.post("embeddings", json={"model": "embedded", "input": []})
    return response.is_success and EMBEDDING.name in response.text


def _ollama_messages(messages: list[Json]) -> Iterator[Json]:
    names: dict[str, str] = {}
    for message in messages:
        role = message["role"].replace("developer", "system")
        if isinstance(text := message.get("content") or "", list):
            if any(block.get("type") != "text" for block in text):
                raise Refused("Only text is passed on to Ollama. For images, use COURSE_MODEL.")
            text = "".join(block["text"] for block in text)
        turn: Json = {"role": role, "content": text}
        for call in message.get("tool_calls") or []:
            function = {"name": call["function"]["name"], "arguments": {}}
            names[call["id"]] = function["name"]
            with suppress(ValueError):  # a broken call, which Ollama's format cannot carry
                function["arguments"] = json.loads(call["function"]["arguments"])
            turn.setdefault("tool_calls", []).append({"function": function})
        yield turn | ({"tool_name": names.get(message["tool_call_id"])} if role == "tool" else {})


def _from_ollama(line: Json) -> Json:
    said = line.get("message", {})
    calls = [
        {"function": {"name": f["name"], "arguments": json.dumps(f.get("arguments") or {})}}
        for f in (call["function"] for call in said.get("tool_calls") or [])
    ]
    delta = said | {"reasoning_content": said.get("thinking"), "tool_calls": calls}
    usage = {
        "prompt_tokens": line.get("prompt_eval_count", 0),
        "completion_tokens": line.get("eval_count", 0),
    }
    return {"choices": [{"delta": delta, "finish_reason": line.get("done_reason")}], "usage": usage}
