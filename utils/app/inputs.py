"""The three ways to start a run. Each checks the thread's state, and makes the graph's input."""

from typing import Annotated, Literal, Self
from uuid import uuid4

from fastapi import HTTPException
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolMessage
from langgraph.types import Command, StateSnapshot
from pydantic import BaseModel, ConfigDict, StringConstraints, model_validator

from utils.app.views import Json, messages_in, status_of, view_approval

MAX_CHARACTERS = 2000
REJECTED = "Not approved, so nothing was done."
NO_RESULT = "The run stopped before this call gave a result. It may or may not have taken effect."
UNREADABLE = "This call could not be read, so it did not run."


class Message(BaseModel):
    text: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_CHARACTERS)
    ]

    def graph_input(self, state: StateSnapshot) -> Json:
        if status_of(state) == "waiting":
            raise HTTPException(409, "A tool call is waiting. Approve, edit or reject it first.")
        return {"messages": [*_missing_results(state), HumanMessage(self.text, id=str(uuid4()))]}


def _missing_results(state: StateSnapshot) -> list[BaseMessage]:
    """Results for the calls of a run that was cut short. Providers refuse a call without one."""
    messages = messages_in(state.values)
    results: list[BaseMessage] = []
    while messages and isinstance(messages[-1], ToolMessage):
        results.insert(0, messages.pop())
    if not (messages and isinstance(last := messages[-1], AIMessage)):
        return []
    answered = {result.tool_call_id for result in results if isinstance(result, ToolMessage)}
    asked = {call["id"]: NO_RESULT for call in last.tool_calls}
    asked |= {call["id"]: UNREADABLE for call in last.invalid_tool_calls}
    missing = [
        ToolMessage(text, tool_call_id=call_id, status="error")
        for call_id, text in asked.items()
        if call_id and call_id not in answered
    ]
    # New input discards an unfinished step's output, so it is sent again. Ids keep it single.
    unsaved = [last, *results] if any(task.result for task in state.tasks) else []
    return [*unsaved, *missing]


class Decision(BaseModel):
    model_config = ConfigDict(extra="forbid")

    type: Literal["approve", "edit", "reject"]
    args: Json | None = None

    @model_validator(mode="after")
    def _args_go_with_edit(self) -> Self:
        if (self.type == "edit") != (self.args is not None):
            raise ValueError("an edit needs args, and the other decisions take none")
        self.model_dump_json()  # refuses text that cannot be stored, such as half an emoji
        return self

    def for_middleware(self, call: Json) -> Json:
        if self.type not in call["allowed"]:
            raise HTTPException(422, f"{call['name']} allows only: {', '.join(call['allowed'])}.")
        if self.type == "edit":
            return {"type": "edit", "edited_action": {"name": call["name"], "args": self.args}}
        if self.type == "reject":
            return {"type": "reject", "message": REJECTED}
        return {"type": "approve"}


class Review(BaseModel):
    approval_id: str
    decisions: list[Decision]

    def graph_input(self, state: StateSnapshot) -> Command:
        approval = view_approval(state)
        # The id keeps a late second click from approving the next call, which nobody has seen.
        if approval is None or approval["id"] != self.approval_id:
            raise HTTPException(409, "That approval is not waiting. It may be decided already.")
        calls = approval["tool_calls"]
        if len(self.decisions) != len(calls):
            raise HTTPException(422, f"Send one decision for each tool call: {len(calls)} in all.")
        answers = [d.for_middleware(call) for d, call in zip(self.decisions, calls, strict=True)]
        return Command(resume={self.approval_id: {"decisions": answers}})


def carry_on(state: StateSnapshot) -> None:
    """With None as its input, a graph goes on from its last checkpoint."""
    if status_of(state) != "unfinished":
        raise HTTPException(409, "This thread has no unfinished run to retry.")
