"""Ollama's chat API: https://docs.ollama.com/api/chat"""

import json

from tests.stand_ins.behaviours import Asked
from tests.stand_ins.server import USAGE, Refusal, Reply, StandIn, pieces


class OllamaStandIn(StandIn):
    FAULTS = {
        "no tools": (400, "registry.ollama.ai/library/test-model does not support tools"),
        "server error": (500, "the model failed to generate a response"),
    }

    def environment(self):
        return {"COURSE_MODEL": f"ollama:{self.model}", "OLLAMA_HOST": self.url}

    def refusal(self, status, message):
        return Refusal(status, {"error": message})

    def answer(self, request):
        body = request.body
        if request.path != "/api/chat":
            return Reply("404 page not found", "text/plain", 404)
        if body["model"] != self.model:
            raise self.refusal(404, f"model '{body['model']}' not found")
        turns = [(message["role"], message.get("content", "")) for message in body["messages"]]
        self.require(
            all(isinstance(text, str) for _, text in turns),
            "json: cannot unmarshal array into Go struct field ChatRequest.messages.content",
        )
        # It reads only the end of what outgrows its context, unless told not to.
        room = 4 * (body.get("options") or {}).get("num_ctx", 4096)
        self.require(
            sum(len(text) for _, text in turns) <= room or body.get("truncate", True),
            "the input length exceeds the context length",
        )
        # It has no `tool_choice`, and `format` leaves the model no way to write a call.
        tools = [tool["function"]["name"] for tool in body.get("tools") or []]
        schema = body.get("format") or None
        turn = self.turn(Asked.from_turns(turns, tools, "none" if schema else "auto", schema))
        if isinstance(turn, str):
            whole, parts = {"content": turn}, [{"content": piece} for piece in pieces(turn)]
        else:  # Calls come whole, with an object for arguments.
            calls = [{"function": {"name": name, "arguments": each}} for name, each in turn]
            whole = {"content": "", "tool_calls": calls}
            parts = [whole]
        ending = dict(zip(("prompt_eval_count", "eval_count"), USAGE, strict=True))
        ending |= {"done": True, "done_reason": "stop"}
        if not body.get("stream", True):
            return Reply(self._line(whole, ending))
        lines = [self._line(part, {"done": False}) for part in parts]
        return Reply("".join([*lines, self._line({"content": ""}, ending)]), "application/x-ndjson")

    def _line(self, said, state):
        head = {"model": self.model, "created_at": "2026-01-01T00:00:00Z"}
        return json.dumps({**head, "message": {"role": "assistant", **said}, **state}) + "\n"
