"""Checks for lesson 18: a chat app."""

import asyncio
import copy
import inspect
import json
import logging
import re
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fastapi import FastAPI
from fastapi.testclient import TestClient
from langchain.agents import create_agent
from langchain_core.messages import AIMessageChunk, ToolCall
from langchain_core.outputs import ChatGenerationChunk

from utils.exercises.registry import NotAttempted, Wrong, exercise
from utils.messages import tr
from utils.models.scripted import ScriptedModel

from .probes import require, run_async

_SECRET = "sk-live-4711"


class _Streaming(ScriptedModel):
    """Calls a tool, and then streams its pieces as content blocks. An exception is raised."""

    turns: list[Any] = []
    pieces: list[Any]
    sent: int = 0

    async def _astream(self, messages: Any, *args: Any, **kwargs: Any) -> AsyncIterator[Any]:
        self.requests.append(messages)
        if messages[-1].type != "tool":
            call = ToolCall(name="look_up", args={}, id="call_1")
            yield ChatGenerationChunk(message=AIMessageChunk(content="", tool_calls=[call]))
            return
        for piece in self.pieces:
            if isinstance(piece, Exception):
                raise piece
            self.sent += 1
            chunk = AIMessageChunk(content=[{"type": "text", "text": piece}])
            yield ChatGenerationChunk(message=chunk)
            await asyncio.sleep(0)

    def agent(self) -> Any:
        def look_up() -> str:
            """Look something up."""
            return "A tool's result."  # not translated

        return create_agent(self, [look_up])


@exercise(
    "18.1",
    "A stream that fails half-way",
    hints=[
        "Put the whole async for loop inside try. The agent's exception comes out of that loop.",
        "Under except Exception, yield two events, each through sse(): the error, and then done.",
        "token_events sends done when all goes well. A finally would also run when the tab closes.",
    ],
)
def stream_that_fails_half_way(answer_events: Any) -> None:
    require(
        inspect.isasyncgen(answer_events(_Streaming(pieces=[]).agent(), "Hello")),
        "answer_events must be an async def that yields each event.",
    )
    before = logging.root.manager.disable
    logging.disable()  # the failures are staged, so their tracebacks would only alarm
    try:
        run_async(_probe_stream(answer_events))
    finally:
        logging.disable(before)


async def _probe_stream(answer_events: Any) -> None:
    cases: list[list[Any]] = [
        ["A 27", '"\n\nmonitor', RuntimeError(f"Refused {_SECRET}")],
        [KeyError(_SECRET)],
        ["One", TimeoutError(_SECRET)],
        ["All", " is", " well."],
    ]
    for number, pieces in enumerate(cases):
        model, question = _Streaming(pieces=pieces), f"Question {number}"
        error = next((piece for piece in pieces if isinstance(piece, Exception)), None)
        try:
            events = [_decoded(each) async for each in answer_events(model.agent(), question)]
        except Exception as escaped:
            if escaped is not error:
                raise
            fault = tr(
                "The agent's {kind} got out of answer_events, so the stream just stops. Catch "
                "any Exception, and send an error event.",
                kind=type(error).__name__,
            )
            raise (NotAttempted(fault) if number == 0 else Wrong(fault)) from None
        require(
            model.requests and model.requests[0][-1].text == question,
            "The agent passed in was not asked the text passed in. Use both parameters.",
        )
        _require_events(events, [piece for piece in pieces if piece is not error], bool(error))

    # The first token must not wait for the rest, and the client may leave after it.
    model = _Streaming(pieces=(pieces := ["word "] * 100))
    stream = answer_events(model.agent(), "Hello")
    await anext(stream)
    require(
        model.sent < len(pieces), "The first token waited for the rest. Yield each as it comes."
    )
    await _close_tab(stream)

    # The client may as well leave after the error event.
    stream = answer_events(_Streaming(pieces=[TimeoutError()]).agent(), "Hello")
    await anext(stream)
    await _close_tab(stream)


async def _close_tab(stream: Any) -> None:
    try:
        await stream.aclose()
    except RuntimeError:
        raise Wrong(
            "When the tab was closed, answer_events yielded again. Do not yield under finally, "
            "and catch Exception, not everything."
        ) from None


def _decoded(event: Any) -> dict[str, Any]:
    with suppress(TypeError, ValueError):
        if match := re.fullmatch(r"data: ?(\{.*\})\n\n", event):
            return dict(json.loads(match[1]))
    raise Wrong(
        "answer_events yielded {event!r}. Pass each event through sse(), once.", event=event
    )


def _require_events(events: list[dict[str, Any]], words: list[str], failed: bool) -> None:
    kinds = [event.get("type") for event in events]
    expected = ["token"] * len(words) + ["error"] * failed + ["done"]
    require(
        not (failed and words and kinds == ["error", "done"]),
        "The tokens that came before the failure were never sent. Yield each event as it comes, "
        "and do not collect them first.",
    )
    run = tr("a run that failed") if failed else tr("a run that went well")
    require(
        kinds == expected,
        "For {run}, the events were {kinds}, not {expected}.",
        run=run,
        kinds=kinds,
        expected=expected,
    )
    texts = [event.get("text") for event in events[: len(words)]]
    require(
        texts == words,
        "The tokens were {texts}, not {words}. Send each piece's .text as it is.",
        texts=texts,
        words=words,
    )
    require(
        _SECRET not in str(events),
        "The exception's text reached the customer, with a key in it. Send a sentence of your own.",
    )
    if failed:
        detail = events[-2].get("detail")
        require(
            isinstance(detail, str) and detail.strip(),
            'The error event was {event}. Give it a "detail": a sentence for the customer.',
            event=events[-2],
        )
    else:
        require(
            events[-1].get("answer") == "".join(words),
            'A run that went well ended with {event}, without its "answer". Pass on the done '
            "event that token_events sends.",
            event=events[-1],
        )


@exercise(
    "18.2",
    "A reviewer in code",
    hints=[
        'The body is {"approval_id": ..., "decisions": [...]}, as in decide() above.',
        'Loop over approval["tool_calls"]. Test the name first: other tools may have no amount.',
        '{**call["args"], "amount": limit} copies the arguments and replaces one.',
    ],
)
def reviewer_in_code(review: Any) -> None:
    def refund(amount: int, order_id: int = 1003, **more: str) -> dict[str, Any]:
        return {"name": "refund_order", "args": {"order_id": order_id, "amount": amount, **more}}

    def edit(call: dict[str, Any]) -> dict[str, Any]:
        return {"type": "edit", "args": call["args"]}

    approve, reject = {"type": "approve"}, {"type": "reject"}
    small, large = ({"name": "refund_voucher", "args": {"amount": n}} for n in (100, 900_000))
    cancel = {"name": "cancel_order", "args": {"order_id": 1001}}
    whole = tr("An edit gives all of the call's arguments, with limit as the amount.")
    cases = [
        ([refund(35_000)], 50_000, [approve], tr("It is within the limit.")),
        ([refund(70_000)], 70_000, [approve], tr("The limit itself is allowed.")),
        ([refund(120_000)], 50_000, [edit(refund(50_000))], whole),
        ([refund(901, 1001, note="late")], 900, [edit(refund(900, 1001, note="late"))], whole),
        ([small], 50_000, [reject], tr("Look at the call's name.")),
        ([large], 50_000, [reject], tr("Look at the call's name before its amount.")),
        ([cancel, refund(1)], 50_000, [reject, approve], tr("Give one decision a call, in order.")),
        (
            [refund(600, 1001), refund(400), refund(400), refund(700, 1002)],
            500,
            [edit(refund(500, 1001)), approve, approve, edit(refund(500, 1002))],
            tr("Give one decision a call, and judge each by itself."),
        ),
    ]
    for number, (calls, limit, expected, advice) in enumerate(cases):
        approval = {"id": f"approval-{number}", "tool_calls": calls}
        try:
            body = review(given := copy.deepcopy(approval), limit)
        except KeyError as error:
            if error.args != ("amount",) or cancel not in calls:
                raise
            raise Wrong(
                "For {call}, review raised KeyError: 'amount'. Another tool's call may have no "
                "amount, so look at the name first.",
                call=cancel,
            ) from None
        require(
            isinstance(body, dict) and body.get("approval_id") == approval["id"],
            'review returned {body!r}. Return a dict whose "approval_id" is approval["id"].',
            body=body,
        )
        decisions = body.get("decisions")
        for decision in decisions if isinstance(decisions, list) else []:
            if isinstance(decision, dict) and decision.keys() - {"type", "args"}:
                advice = tr('The route takes only "type" in a decision, and "args" for an edit.')
        require(
            decisions == expected,
            "For {calls} and a limit of {limit:,}, the decisions were {decisions}, not "
            "{expected}. {advice}",
            calls=calls,
            limit=limit,
            decisions=decisions,
            expected=expected,
            advice=advice,
        )
        require(
            given == approval,
            "review changed the approval that it was given, to {given}. That is the record of "
            "what the model asked for, so put an edit's arguments in a new dict.",
            given=given,
        )


@exercise(
    "18.3",
    "Serve a tool that needs approval",
    hints=[
        "Write the tool, give both tools to create_agent, and give the agent to create_app.",
        "The pause is lesson 12's HumanInTheLoopMiddleware, from langchain.agents.middleware.",
        'Use interrupt_on={"cancel_order": {"allowed_decisions": ["approve", "reject"]}}.',
    ],
)
def serve_a_tool_that_needs_approval(make_app: Any, cancelled: Any) -> None:
    def call(name: str, order_id: int | str) -> dict[str, Any]:
        return {"name": name, "args": {"order_id": order_id}}

    # A tool that takes an int turns "1001" into 1001.
    cancels = [call("cancel_order", order_id) for order_id in (1003, "1001")]
    model = ScriptedModel(turns=[call("track_parcel", 1003), *cancels, "Done."])
    cancelled.clear()
    with TemporaryDirectory() as folder:
        database = Path(folder, "check.sqlite")
        app = make_app(model, database)
        require(
            isinstance(app, FastAPI),
            "Return create_app's app, not a {kind}.",
            kind=type(app).__name__,
        )
        require(database.exists(), "The app keeps its threads elsewhere. Pass database=database.")
        with TestClient(app, base_url="http://127.0.0.1") as client:
            path = f"/api/threads/{client.post('/api/threads').json()['id']}"
            thread = _run(client, f"{path}/messages", {"text": "Track 1003, and cancel both."})
            require(model.requests, "The model passed in was never asked. Build the agent on it.")
            for expected in ([1003], [1003, 1001]):
                _require_pause(thread)
                body = {"approval_id": thread["approval"]["id"], "decisions": [{"type": "approve"}]}
                thread = _run(client, f"{path}/decisions", body)
                _require_no_failed_call(thread)
                require(
                    cancelled == expected and all(isinstance(each, int) for each in cancelled),
                    "After cancel_order was approved for {expected}, cancelled held "
                    "{cancelled}, not {expected2}. Append order_id, and annotate it as an int.",
                    expected=expected[-1],
                    cancelled=cancelled,
                    expected2=expected,
                )
                result = model.requests[-1][-1].text
                require(
                    result != "null" and any(letter.isalpha() for letter in result),
                    "cancel_order gave the model {result!r}. Return a sentence.",
                    result=result,
                )
    cancelled.clear()


def _run(client: TestClient, path: str, body: dict[str, Any]) -> dict[str, Any]:
    lines = client.post(path, json=body).text.splitlines()
    events = [json.loads(line.removeprefix("data: ")) for line in lines if line]
    for event in events:
        require(event["type"] != "error", "Your app reported: {detail}", detail=event.get("detail"))
    return events[-1]["thread"]


def _require_no_failed_call(thread: dict[str, Any]) -> None:
    for message in thread["messages"]:
        require(
            not message.get("failed"),
            "A tool call failed: {text} The agent needs track_parcel and cancel_order, each "
            "taking order_id as an int.",
            text=message["text"],
        )


def _require_pause(thread: dict[str, Any]) -> None:
    _require_no_failed_call(thread)
    require(
        thread["approval"],
        "cancel_order ran without waiting for a reviewer. Name it in the interrupt_on of a "
        "HumanInTheLoopMiddleware, and give that to create_agent.",
    )
    call = thread["approval"]["tool_calls"][0]
    require(
        call["name"] == "cancel_order", "{name} paused, but should run unasked.", name=call["name"]
    )
    require(
        call["allowed"] == ["approve", "reject"],
        "The reviewer's choices are: {allowed}. Set allowed_decisions to both approve and "
        "reject, and nothing else.",
        allowed=", ".join(call["allowed"]),
    )
