"""Ask the chosen model a question that needs a tool: call, result, answer."""

import os
import re
from pathlib import Path
from typing import Any

from langchain_core.messages import BaseMessage, convert_to_messages
from langchain_core.runnables import Runnable
from langchain_core.tools import BaseTool, tool
from pydantic import ValidationError

from toolcourse.doctor.diagnosis import ANOTHER_MODEL, diagnose
from toolcourse.doctor.findings import Finding, command, quoted
from utils.models import recordings
from utils.models.choose import get_model, keyless_mode, live_model
from utils.models.embedded.catalogue import CHAT
from utils.models.providers import parse_spec
from utils.settings import CourseError, get_settings

TIMEOUT_SECONDS = 60
QUESTION = "How many keyboards do we have in stock?"
_MAX_REQUESTS = 3


@tool
def count_stock(product: str) -> int:
    """Count how many of a product the shop has in stock."""
    return 731  # no model would guess it, so an answer that has it was read from the result


@tool
def multiply(a: int, b: int) -> int:
    """The tool of lesson 00's first agent."""
    return a * b


def round_trip() -> Finding:
    """This may change COURSE_MODEL, so it is meant for a process of its own."""
    try:
        mode, live = keyless_mode(), live_model()
        if mode is None:
            return _with_provider(get_settings().model)
        return _with_live_model(live) if live else _without_key(mode)
    except CourseError as error:
        return Finding("FAIL", " ".join(str(error).split()))


def _with_live_model(spec: str) -> Finding:
    found = _without_key(spec) if spec.startswith("local:") else _with_provider(spec)
    fix = found.fix.replace("set COURSE_MODEL=auto", "remove COURSE_LIVE_MODEL")
    fix = re.sub("COURSE_MODEL(?!=)", "COURSE_LIVE_MODEL", fix).replace("or to auto", "or to local")
    return Finding(found.status, found.text, fix)


def _with_provider(spec: str) -> Finding:
    provider, name = parse_spec(spec)
    model = get_model(timeout=TIMEOUT_SECONDS, max_retries=0)
    try:
        return _converse(model.bind_tools([count_stock]), count_stock, [QUESTION])
    except Exception as error:
        if isinstance(error, CourseError) and not error.__cause__:
            raise  # a setting is wrong, and nothing was sent
        return diagnose(error, provider, name)


def _without_key(mode: str) -> Finding:
    if mode.startswith("local:"):
        source = mode.removeprefix("local:")
        if not (Path(source).expanduser().is_file() or (get_settings().home / source).is_file()):
            return Finding(
                "FAIL",
                f"{source} is not on this computer, and the doctor downloads nothing.",
                "Check the path. A model on Hugging Face is fetched when a lesson first uses it.",
            )
    elif mode == "recorded" or not CHAT.on_disk():
        replayed = _replay()
        if mode == "local" and replayed.status == "ok":
            text = f"{replayed.text} COURSE_MODEL=local will download its model on first use."
            return Finding("note", text, f"Run {command('download')} before class.")
        return replayed
    return _converse(get_model().bind_tools([count_stock]), count_stock, [QUESTION])


def _replay() -> Finding:
    """Lesson 00's first question with tools. The replies are recorded, and the tool really runs."""
    settings = get_settings()
    requests = [
        exchange.request
        for path in settings.recordings.glob("00_*.json")
        for exchange in recordings.load(path)
        if exchange.request.get("tools")
    ]
    fix = "Mend any package above, then run `git restore data/recordings` in the course's folder."
    if not requests:
        return Finding("FAIL", f"Lesson 00's recording is not in {settings.recordings}.", fix)
    os.environ["COURSE_MODEL"] = "recorded"  # `local` would download
    try:
        model = get_model().bind_tools(requests[0]["tools"])
        found = _converse(model, multiply, requests[0]["messages"])
    except CourseError:
        return Finding("FAIL", "Lesson 00's recording does not match what was asked.", fix)
    return Finding(found.status, f"{found.text} This replays lesson 00; no model ran.", found.fix)


def _converse(model: Runnable[Any, Any], offered: BaseTool, opening: list[Any]) -> Finding:
    messages: list[BaseMessage] = convert_to_messages(opening)
    called, result = "", None
    for _ in range(_MAX_REQUESTS):
        reply = model.invoke(messages)
        name = quoted(reply.response_metadata.get("model_name", "The model"))
        if not (reply.tool_calls or reply.invalid_tool_calls):
            break
        results = _run_calls(reply, offered)
        if not results:
            return Finding("FAIL", f"{name} wrote a tool call that cannot be run.", ANOTHER_MODEL)
        messages += [reply, *results]
        result = results[-1].text
        called = f"called {offered.name}({quoted(reply.tool_calls[-1]['args'])}), got {result}"
    else:
        return Finding("FAIL", f"{name} keeps calling the tool, and never answers.", ANOTHER_MODEL)
    answer = f'"{quoted(reply.text)}"'
    if result is None:
        text = f"{name} ignores tools. It made no call, and said {answer}"
        return Finding("FAIL", text, f"{ANOTHER_MODEL} A gateway must pass `tools` on.")
    if result not in re.sub(r"[,\s]", "", reply.text):
        text = f"{name} {called}, but did not use the result. It said {answer}"
        return Finding("FAIL", text, ANOTHER_MODEL)
    return Finding("ok", f"{name} {called}, and answered {answer}")


def _run_calls(reply: Any, offered: BaseTool) -> list[BaseMessage]:
    """The tool's results, or none if any call is malformed."""
    if reply.invalid_tool_calls or any(call["name"] != offered.name for call in reply.tool_calls):
        return []
    try:
        return [offered.invoke(call) for call in reply.tool_calls]
    except ValidationError:
        return []
