"""The embedded model with no adapter: its model card's prompt, on llama.cpp's stock settings."""

import json
import re
from contextlib import suppress
from typing import Any

import xllamacpp
from langchain_core.messages import AIMessage, BaseMessage, convert_to_openai_messages
from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from utils.models.embedded import prompts
from utils.models.embedded.catalogue import CHAT


class Baseline:
    def __init__(self) -> None:
        params = xllamacpp.CommonParams()
        params.model.path = str(CHAT.path)
        params.verbosity = -1
        self.server = xllamacpp.Server(params)

    def reply(self, messages: list[BaseMessage], tools: list[BaseTool]) -> AIMessage:
        described = json.dumps([convert_to_openai_tool(tool) for tool in tools])
        system = [prompts.TASK, prompts.TOOLS.format(described), prompts.FORMAT]
        system += [message.text for message in messages if message.type == "system"]
        turns = [_as_turn(message) for message in messages if message.type != "system"]
        body = {
            "messages": [{"role": "system", "content": "\n\n".join(system)}, *turns],
            "temperature": 0,
            "max_tokens": 256,
        }
        text = self.server.handle_chat_completions(body)["choices"][0]["message"]["content"]
        with suppress(ValueError, KeyError, TypeError, IndexError):
            calls = json.loads(re.findall("<tool_call>(.*?)</tool_call>", text, re.DOTALL)[0])
            made = [{"name": c["name"], "args": c["arguments"], "id": "call"} for c in calls]
            return AIMessage(text, tool_calls=made)
        return AIMessage(text)


def _as_turn(message: BaseMessage) -> dict[str, Any]:
    """The template has no tool role, so a result goes back as the user's words."""
    if message.type == "tool":
        return {"role": "user", "content": f"{message.name} returned: {message.text}"}
    return {"role": convert_to_openai_messages(message)["role"], "content": message.text}
