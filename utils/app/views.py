"""A graph's state as the JSON that clients see, which does not change when LangChain does."""

from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, ToolMessage, convert_to_messages
from langgraph.types import StateSnapshot

Json = dict[str, Any]
DECISIONS = ("approve", "edit", "reject")


def messages_in(values: Json) -> list[BaseMessage]:
    """The conversation, without any system prompt."""
    return [m for m in convert_to_messages(values.get("messages", [])) if m.type != "system"]


def view_message(message: BaseMessage) -> Json:
    text = str(message.text)
    if isinstance(message, AIMessage):
        calls = [{"id": c["id"], "name": c["name"], "args": c["args"]} for c in message.tool_calls]
        model = message.response_metadata.get("model_name", "")
        return {"role": "assistant", "text": text, "tool_calls": calls, "model": model}
    if isinstance(message, ToolMessage):
        failed = message.status == "error"
        return {"role": "tool", "text": text, "call_id": message.tool_call_id, "failed": failed}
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


def status_of(state: StateSnapshot) -> str:
    if view_approval(state):
        return "waiting"
    # Not `state.next`, which is empty if the app died between a step's end and its checkpoint.
    return "unfinished" if state.tasks else "idle"


def view_thread(row: Json, state: StateSnapshot, running: bool) -> Json:
    return {
        **row,
        "status": "running" if running else status_of(state),
        "messages": [view_message(message) for message in messages_in(state.values)],
        "approval": None if running else view_approval(state),
    }
