"""Lesson 13's hand-off, as a job would meet it."""

from langchain_core.messages import AIMessage
from langgraph.graph import END
from langgraph.types import Command

from tests.lessons.saved import pasted


def test_a_garbled_call_is_still_put_through():
    call = {"name": "ask_shop", "args": '{"question":', "id": "1"}
    hand_off = pasted("13", "def hand_off", Command=Command, END=END).hand_off
    command = hand_off(AIMessage("", invalid_tool_calls=[call]), {"ask_shop": "shop"})
    assert command.goto == "shop" and not command.update
