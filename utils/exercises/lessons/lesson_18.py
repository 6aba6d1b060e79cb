"""Checks for lesson 18: a chat app."""

import copy
import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fastapi import FastAPI
from fastapi.testclient import TestClient

from utils.exercises.probes import require
from utils.exercises.registry import NotAttempted, Wrong, exercise
from utils.models.scripted import ScriptedModel


@exercise(
    "18.1",
    "An event that ends too soon",
    hints=[
        "Print as_event('a 27\" monitor'). Where does the JSON string end?",
        "Build a dict and let json.dumps write it: that escapes quotation marks and line breaks.",
    ],
)
def event_that_ends_too_soon(as_event: Any) -> None:
    if as_event('"\n') == 'data: {"type": "token", "text": ""\n"}\n\n':
        raise NotAttempted
    for text in ["Hello", 'a 27" monitor', "One.\n\nTwo.", "C:\\new\t노트북 "]:
        event = as_event(text)
        got = f"as_event({text!r}) gave {event!r}."
        require(
            isinstance(event, str) and event.startswith("data: ") and event.endswith("\n\n"),
            f'{got} An event starts with "data: " and ends with a blank line, "\\n\\n".',
        )
        require(
            "\n" not in event[:-2],
            f"{got} It has a line break inside, which cuts the event short. Use json.dumps.",
        )
        try:
            data = json.loads(event.removeprefix("data: "))
        except ValueError:
            raise Wrong(f"{got} Its data is not valid JSON. Let json.dumps write it.") from None
        expected = {"type": "token", "text": text}
        require(data == expected, f"{got} The page would read {data!r}, not {expected!r}.")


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
    def refund(amount: int) -> dict[str, Any]:
        return {"name": "refund_order", "args": {"order_id": 1003, "amount": amount}}

    approve, reject = {"type": "approve"}, {"type": "reject"}
    other = {"name": "send_voucher", "args": {"amount": 100}}
    cancel = {"name": "cancel_order", "args": {"order_id": 1001}}
    capped = {"type": "edit", "args": refund(50_000)["args"]}
    cases = [
        ([refund(35_000)], 50_000, [approve], "It is within the limit."),
        ([refund(70_000)], 70_000, [approve], "The limit itself is allowed."),
        ([refund(120_000)], 50_000, [capped], "An edit gives all of the call's arguments."),
        ([other], 50_000, [reject], "Look at the call's name."),
        ([cancel, refund(1)], 50_000, [reject, approve], "Give one decision a call, in order."),
    ]
    for number, (calls, limit, expected, advice) in enumerate(cases):
        approval = {"id": f"approval-{number}", "tool_calls": copy.deepcopy(calls)}
        body = review(approval, limit)
        require(
            isinstance(body, dict) and body.get("approval_id") == f"approval-{number}",
            f'review returned {body!r}. Return a dict whose "approval_id" is approval["id"].',
        )
        require(
            body.get("decisions") == expected,
            f"For {calls} and a limit of {limit:,}, the decisions were {body.get('decisions')}, "
            f"not {expected}. {advice}",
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
    track, cancel = (
        {"name": name, "args": {"order_id": 1003}} for name in ("track_parcel", "cancel_order")
    )
    model = ScriptedModel(turns=[track, cancel, "Done."])
    cancelled.clear()
    with TemporaryDirectory() as folder:
        database = Path(folder, "check.sqlite")
        app = make_app(model, database)
        require(isinstance(app, FastAPI), f"Return create_app's app, not a {type(app).__name__}.")
        require(database.exists(), "The app keeps its threads elsewhere. Pass database=database.")
        with TestClient(app, base_url="http://127.0.0.1") as client:
            path = f"/api/threads/{client.post('/api/threads').json()['id']}"
            thread = _run(client, f"{path}/messages", {"text": "Track 1003, then cancel it."})
            require(model.requests, "The model passed in was never asked. Build the agent on it.")
            _require_pause(thread, cancelled)
            body = {"approval_id": thread["approval"]["id"], "decisions": [{"type": "approve"}]}
            _require_no_failed_call(_run(client, f"{path}/decisions", body))
    require(
        cancelled == [1003],
        f"After cancel_order(order_id=1003) was approved, cancelled held {cancelled}, not [1003].",
    )
    cancelled.clear()


def _run(client: TestClient, path: str, body: dict[str, Any]) -> dict[str, Any]:
    lines = client.post(path, json=body).text.splitlines()
    events = [json.loads(line.removeprefix("data: ")) for line in lines if line]
    for event in events:
        require(event["type"] != "error", f"Your app reported: {event.get('detail')}")
    return events[-1]["thread"]


def _require_no_failed_call(thread: dict[str, Any]) -> None:
    for message in thread["messages"]:
        require(
            not message.get("failed"),
            f"A tool call failed: {message['text']} "
            "The agent needs track_parcel and cancel_order, each taking order_id.",
        )


def _require_pause(thread: dict[str, Any], cancelled: list[int]) -> None:
    _require_no_failed_call(thread)
    require(
        thread["approval"] and not cancelled,
        "cancel_order ran without waiting for a reviewer. Name it in the interrupt_on of a "
        "HumanInTheLoopMiddleware, and give that to create_agent.",
    )
    call = thread["approval"]["tool_calls"][0]
    require(call["name"] == "cancel_order", f"{call['name']} paused, but should run unasked.")
    require(
        call["allowed"] == ["approve", "reject"],
        f"The reviewer may {', '.join(call['allowed'])}. Set allowed_decisions to approve and "
        "reject alone.",
    )
