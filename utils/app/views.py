"""A graph's state as the JSON that clients see, which does not change when LangChain does."""

from typing import Any

from langchain_core.messages import (
    AIMessage,
    BaseMessage,
    ToolCall,
    ToolMessage,
    convert_to_messages,
)
from langgraph.types import StateSnapshot

from utils.app.failures import GARBLED, UNKNOWN_PAUSE

Json = dict[str, Any]
DECISIONS = ("approve", "edit", "reject")


def messages_in(values: Json) -> list[BaseMessage]:
    """The conversation, without any system prompt."""
    return [m for m in convert_to_messages(values.get("messages", [])) if m.type != "system"]


def call_key(message: AIMessage, call: ToolCall) -> str:
    """Some models use the same call ids in every message."""
    return f"{message.id}/{call['id']}"


def view_message(message: BaseMessage, decisions: dict[str, Json]) -> Json:
    """A message keeps the arguments that the model asked for. Edited ones are in the decision."""
    text = str(message.text)
    if isinstance(message, AIMessage):
        calls = [
            {
                "id": call["id"],
                "name": call["name"],
                "args": call["args"],
                "decision": decisions.get(call_key(message, call)),
            }
            for call in message.tool_calls
        ]
        said = message.response_metadata
        model = said.get("model_name", "")
        view = {"role": "assistant", "text": text, "tool_calls": calls, "model": model}
        ending = said.get("normalized_finish_reason") or said.get("done_reason")
        cut_off = ending in ("length", "context_exceeded", "content_filter", "error")
        return view | {"truncated": True} if cut_off else view
    if isinstance(message, ToolMessage):
        return {
            "role": "tool",
            # `text` would run the blocks 12 and 34 together, and show an image as nothing.
            "text": "\n".join(
                block["text"] if block["type"] == "text" else f"[{block['type']}]"
                for block in message.content_blocks
            ),
            "call_id": message.tool_call_id,
            "failed": message.status == "error",
            # The middleware marks the result that it writes in the tool's place.
            "rejected": message.additional_kwargs.get("lc_data") == {"decision": "reject"},
        }
    return {"role": "user", "text": text}


def view_approval(state: StateSnapshot) -> Json | None:
    """What `HumanInTheLoopMiddleware` is waiting to hear, if anything.

    Other interrupts are not offered: only their author knows which answer means no.
    """
    for pause in state.interrupts:
        if isinstance(pause.value, dict) and "action_requests" in pause.value:
            pairs = zip(pause.value["action_requests"], pause.value["review_configs"], strict=True)
            calls = [
                {
                    "name": call["name"],
                    "args": call["args"],
                    "allowed": [kind for kind in DECISIONS if kind in rule["allowed_decisions"]],
                }
                for call, rule in pairs
            ]
            return {"id": pause.id, "tool_calls": calls}
    return None


def waiting_calls(state: StateSnapshot) -> list[str]:
    """The key of each call in the approval."""
    approval = view_approval(state)
    if approval is None:
        return []
    for task in state.tasks:
        asking = any(pause.id == approval["id"] for pause in task.interrupts)
        if asking and isinstance(task.state, StateSnapshot):  # an agent inside a graph
            return waiting_calls(task.state)
    return call_keys(messages_in(state.values), approval["tool_calls"])


def call_keys(messages: list[BaseMessage], calls: list[Json]) -> list[str]:
    """Find an approval's calls in the last reply. It has only their names and arguments."""
    replies = [m for m in messages if isinstance(m, AIMessage)]
    wanted = [(call["name"], call["args"]) for call in calls]
    keys = []
    for call in replies[-1].tool_calls if replies else []:
        if wanted and wanted[0] == (call["name"], call["args"]):
            keys.append(call_key(replies[-1], call))
            del wanted[0]
    return [] if wanted else keys  # an agent inside a tool keeps its calls out of the thread


def status_of(state: StateSnapshot) -> str:
    if view_approval(state):
        return "waiting"
    # Not `state.next`, which is empty if the app died between a step's end and its checkpoint.
    return "unfinished" if state.tasks else "idle"


def view_thread(record: Json, state: StateSnapshot, running: bool) -> Json:
    thread = dict(record)
    # A decision is noted first, so a run that was cut short may never have used it.
    undecided = [] if running else waiting_calls(state)
    decisions = {key: d for key, d in thread.pop("decisions").items() if key not in undecided}
    if state.interrupts and not (running or view_approval(state)):
        thread["failure"] = thread["failure"] or UNKNOWN_PAUSE
    messages = messages_in(state.values)
    replies = [message for message in messages if isinstance(message, AIMessage)]
    # An agent ends on such a call as if it had answered.
    if replies and replies[-1].invalid_tool_calls and not (running or state.tasks):
        thread["failure"] = thread["failure"] or GARBLED
    return {
        **thread,
        "status": "running" if running else status_of(state),
        "messages": [view_message(message, decisions) for message in messages],
        "approval": None if running else view_approval(state),
    }
