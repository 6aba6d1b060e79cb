"""Lesson 19's repair of a conversation, as a job would meet it."""

from langchain_core.messages import AIMessage, HumanMessage, ToolMessage

from tests.lessons.saved import pasted


def test_a_garbled_call_gets_its_result_too():
    garbled = AIMessage("", invalid_tool_calls=[{"name": "add", "args": '{"a":', "id": "1"}])
    mend = pasted("19", "def mend", ToolMessage=ToolMessage).mend
    mended = mend([HumanMessage("Go."), garbled, HumanMessage("Well?")])
    assert [message.type for message in mended] == ["human", "ai", "tool", "human"]
