"""What takes a model's place in a stand-in.

A behaviour is given an `Asked`. It returns text, or a list of calls as (name, arguments).
"""

import json
from dataclasses import dataclass, field

PROSE = "That is a fair question, and I would rather talk it over than look anything up."


@dataclass
class Asked:
    """A request, in the same words whichever provider it was sent to."""

    tools: list  # their names
    question: str = ""  # the user's last message
    results: list = field(default_factory=list)  # of the tools, since that message
    choice: str = "auto"  # or "none", "required" or a tool's name
    schema: dict | None = None  # that the answer should fit

    @classmethod
    def from_turns(cls, turns, tools, choice="auto", schema=None):
        """`turns` holds a (role, text) for each message."""
        asked = cls(tools, choice=choice, schema=schema)
        for role, text in turns:
            if role == "user":
                asked.question, asked.results = text, []
            elif role == "tool":
                asked.results.append(text)
        return asked


def text_of(content):
    if isinstance(content, list):
        return "".join(block.get("text", "") for block in content)
    return content or ""


def in_prose(asked):
    return PROSE


def using_tools(*arguments):
    """Calls the first tool once for each dict of arguments, then repeats what came back."""

    def behave(asked):
        if asked.results:
            return f"The tools said: {', '.join(asked.results)}"
        return [(asked.tools[0], each) for each in arguments] if asked.tools else PROSE

    return behave


def as_recorded(exchanges):
    """Does what the embedded model did at the same point of the same question, or else talks.

    So a lesson takes the path that its author saw, in another provider's format.
    """
    from tests.stand_ins.openai_api import read_chat

    def point(asked):
        options = tuple(asked.tools), asked.choice, asked.schema is None
        return asked.question, len(asked.results), options

    turns = {}
    for exchange in exchanges:
        if "messages" in exchange.request:
            said = exchange.response
            calls = [(call["name"], json.loads(call["arguments"])) for call in said["tool_calls"]]
            turns.setdefault(point(read_chat(exchange.request)), calls or said["content"] or PROSE)
    return lambda asked: turns.get(point(asked), PROSE)
