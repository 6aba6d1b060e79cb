"""The starter's command line, with a stand-in model and a write that shows if it is doubled.

python -m tests.starter.worker serve --port 8000
"""

import os
import re
import signal
import sys
import time
from pathlib import Path

from helpdesk import __main__, agent, settings
from helpdesk.database import write
from helpdesk.tools import Session
from langchain.tools import ToolRuntime, tool
from langchain_core.language_models import BaseChatModel
from langchain_core.language_models.chat_models import generate_from_stream
from langchain_core.messages import AIMessageChunk
from langchain_core.outputs import ChatGenerationChunk
from langgraph.checkpoint.postgres import PostgresSaver

WAIT = 0.2


def die_if_told(moment):
    """Once, if the test has left a file of this name."""
    if Path(moment).exists():
        Path(moment).unlink()
        os.kill(os.getpid(), signal.SIGKILL)


class StandInModel(BaseChatModel):
    """Adds a note for "note ...", and otherwise looks a ticket up. Then it repeats the message."""

    @property
    def _llm_type(self):
        return "stand-in"

    def bind_tools(self, tools, **kwargs):
        return self

    def _generate(self, messages, stop=None, run_manager=None, **kwargs):
        return generate_from_stream(self._stream(messages))

    def _stream(self, messages, stop=None, run_manager=None, **kwargs):
        time.sleep(WAIT)
        text = next(message.text for message in reversed(messages) if message.type == "human")
        if text == "hold" and Path("hold").exists():
            Path("holding").touch()
            while Path("hold").exists():
                time.sleep(0.05)
        if messages[-1].type == "tool":
            die_if_told("before the answer")
            for word in re.findall(r"\S+\s*", f"This is my answer, in several pieces, to: {text}"):
                yield ChatGenerationChunk(message=AIMessageChunk(word))
            return
        call = {"name": "get_ticket", "args": {"ticket_id": 101}, "id": "call_1"}
        if text.startswith("note"):
            call |= {"name": "add_note", "args": {"text": text}}
        yield ChatGenerationChunk(message=AIMessageChunk("", tool_calls=[call]))


def note_tools(database):
    @tool
    def add_note(text: str, runtime: ToolRuntime[Session]) -> str:
        """Add a note."""
        write(database, "INSERT INTO notes VALUES (?, ?)", runtime.context.user, text)
        die_if_told("before the commit")
        return "Added."

    return [add_note]


def stand_in():
    settings.load_model, agent.write_tools = StandInModel, note_tools


if __name__ == "__main__":
    put_writes = PostgresSaver.put_writes

    def save_or_die(self, config, writes, *rest, **options):
        for channel, value in writes:
            if channel == "messages" and getattr(value[0], "name", "") == "add_note":
                die_if_told("after the commit")
        put_writes(self, config, writes, *rest, **options)

    PostgresSaver.put_writes = save_or_die
    stand_in()
    sys.exit(__main__.main())
