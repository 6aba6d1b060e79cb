"""Lesson 04's judge of conversations, as a job would meet it."""

from langchain_core.messages import AIMessage, HumanMessage, ToolMessage

from tests.lessons.saved import pasted


def test_a_garbled_call_needs_a_result_like_any_other():
    would_accept = pasted("04", "def would_accept").would_accept
    garbled = AIMessage("", invalid_tool_calls=[{"name": "add", "args": '{"a":', "id": "1"}])
    asked = [HumanMessage("Go."), garbled]
    answered = [*asked, ToolMessage("Not JSON.", tool_call_id="1", status="error")]
    assert (would_accept(asked), would_accept(answered)) == (False, True)
