"""Gemini 3 at its OpenAI-compatible address: https://ai.google.dev/gemini-api/docs/openai"""

from tests.stand_ins.openai_api import OpenAIStandIn
from tests.stand_ins.server import Refusal

_SIGNED = {"google": {"thought_signature": "c2lnbmVk"}}


class GeminiStandIn(OpenAIStandIn):
    def refusal(self, status, message, code=None):
        error = {"code": status, "message": message, "status": "INVALID_ARGUMENT"}
        return Refusal(status, [{"error": error}])

    def call(self, name, arguments):
        return {**super().call(name, arguments), "extra_content": _SIGNED}

    def check_chat(self, body):
        super().check_chat(body)
        for message in reversed(body["messages"]):
            if message["role"] == "user":  # only the turn in progress is checked
                break
            for call in (message.get("tool_calls") or [])[:1]:
                self.require(
                    call.get("extra_content") == _SIGNED,
                    "Function call is missing a thought_signature in functionCall parts.",
                )
