"""A stand-in for a model. LangChain's own fakes cannot be given tools."""

from uuid import uuid4

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult


class ScriptedModel(BaseChatModel):
    """Plays `turns` in order: each is text, a call, a list of calls, a message or an exception."""

    turns: list
    requests: list = []  # the messages that each turn was sent

    @property
    def _llm_type(self):
        return "scripted"

    def bind_tools(self, tools, **kwargs):
        return self

    def _generate(self, messages, stop=None, run_manager=None, **kwargs):
        assert len(self.requests) < len(self.turns), "The model was asked once too often."
        turn = self.turns[len(self.requests)]
        self.requests.append(list(messages))
        if isinstance(turn, BaseException):
            raise turn
        if isinstance(turn, str | AIMessage):
            reply = AIMessage(turn) if isinstance(turn, str) else turn
        else:
            calls = turn if isinstance(turn, list) else [turn]
            reply = AIMessage("", tool_calls=[{"id": uuid4().hex, **call} for call in calls])
        return ChatResult(generations=[ChatGeneration(message=reply)])
