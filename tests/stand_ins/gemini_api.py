"""Gemini 3, at its own API (https://ai.google.dev/api/generate-content) and its OpenAI-like one."""

import base64
import json
import re
from itertools import pairwise

from tests.stand_ins.behaviours import Asked
from tests.stand_ins.openai_api import OpenAIStandIn
from tests.stand_ins.server import KEY, USAGE, Refusal, Reply, StandIn, pieces

_SIGNED = {"google": {"thought_signature": "c2lnbmVk"}}
_MISSING = "Function call is missing a thought_signature in functionCall parts."
_NOT_ITS_OWN = (
    b"skip_thought_signature_validator"  # documented, for a call that Gemini did not make
)
_STATUSES = {400: "INVALID_ARGUMENT", 404: "NOT_FOUND", 429: "RESOURCE_EXHAUSTED", 500: "INTERNAL"}


class GeminiStandIn(StandIn):
    """Stricter than Gemini in one way: a call that it made may not skip the signature's check."""

    FAULTS = {
        "rate limit": (429, "You exceeded your current quota. Please retry in 20s."),
        "server error": (500, "An internal error has occurred."),
    }

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.signed = {}  # each first call that it made, with its signature

    def environment(self):
        return {
            "COURSE_MODEL": f"google_genai:{self.model}",
            "GOOGLE_GEMINI_BASE_URL": self.url,
            "GOOGLE_API_KEY": KEY,
        }

    def refusal(self, status, message):
        error = {"code": status, "message": message, "status": _STATUSES[status]}
        return Refusal(status, {"error": error})

    def answer(self, request):
        key = request.headers.get("x-goog-api-key")
        self.require(key == KEY, "API key not valid. Please pass a valid API key.")
        name, _, method = request.path.removeprefix("/v1beta/models/").partition(":")
        if name != self.model or method not in ("generateContent", "streamGenerateContent"):
            raise self.refusal(404, f"models/{name} is not found for API version v1beta.")
        self._check_turns(request.body.get("contents"))
        turn = self.turn(self._read(request.body))
        if isinstance(turn, str):
            whole, parts = [{"text": turn}], [[{"text": piece}] for piece in pieces(turn)]
            whole[0]["thoughtSignature"] = _encoded(b"text")
            parts.append([{"text": "", "thoughtSignature": _encoded(b"text")}])
        else:
            whole = [self._call(*call, first=not number) for number, call in enumerate(turn)]
            parts = [whole]
        if method == "generateContent":
            return Reply(self._response(whole, last=True))
        events = [self._response(each, last=each is parts[-1]) for each in parts]
        return Reply("".join(f"data: {event}\n\n" for event in events), "text/event-stream")

    def _call(self, name, arguments, first):
        """Of parallel calls, only the first is signed."""
        part = {"functionCall": {"name": name, "args": arguments}}
        if first:
            signature = self.signed.setdefault(
                _name_of(part), f"signed {len(self.signed)}".encode()
            )
            part["thoughtSignature"] = _encoded(signature)
        return part

    def _response(self, parts, last):
        candidate = {"content": {"role": "model", "parts": parts}, "index": 0}
        body = {"candidates": [candidate], "modelVersion": self.model}
        if last:
            candidate["finishReason"] = "STOP"
            counts = ("promptTokenCount", "candidatesTokenCount", "totalTokenCount")
            body["usageMetadata"] = dict(zip(counts, (*USAGE, sum(USAGE)), strict=True))
        return json.dumps(body)

    def _check_turns(self, contents):
        self.require(contents, "contents is not specified.")
        self.require(all(turn.get("parts") for turn in contents), "parts must not be empty.")
        for before, turn in pairwise([{"parts": []}, *contents, {"parts": []}]):
            self.require(
                len(_having("functionCall", before)) == len(_having("functionResponse", turn)),
                "Please ensure that the number of function response parts is equal to the number "
                "of function call parts of the function call turn.",
            )
            self.require(
                before.get("role") == "user" or not _having("functionCall", turn),
                "Please ensure that function call turn comes immediately after a user turn or "
                "after a function response turn.",
            )
        for turn in reversed(contents):
            if turn["role"] == "user" and _having("text", turn):
                break  # only the turn in progress is checked
            for part in _having("functionCall", turn)[:1]:
                given = base64.urlsafe_b64decode(part.get("thoughtSignature", ""))
                own = self.signed.get(_name_of(part))
                self.require(given == own if own else given == _NOT_ITS_OWN, _MISSING)

    def _read(self, body):
        groups = body.get("tools") or []
        tools = [each["name"] for group in groups for each in group["functionDeclarations"]]
        self.require(
            all(re.fullmatch(r"[a-zA-Z_][\w.:-]{0,127}", name, re.ASCII) for name in tools),
            "Invalid function name.",
        )
        calling = body.get("toolConfig", {}).get("functionCallingConfig", {})
        allowed = calling.get("allowedFunctionNames") or tools
        self.require(set(allowed) <= set(tools), "allowed_function_names must be declared.")
        choice = {"ANY": "required", "NONE": "none"}.get(calling.get("mode"), "auto")
        if choice == "required" and len(allowed) == 1 < len(tools):
            choice = allowed[0]
        turns = []
        for turn in body["contents"]:
            for part in _having("functionResponse", turn):
                result = part["functionResponse"]["response"]
                turns.append(("tool", str(result.get("output", result))))
            if texts := _having("text", turn):
                turns.append((turn["role"], "".join(part["text"] for part in texts)))
        schema = body.get("generationConfig", {}).get("responseJsonSchema")
        return Asked.from_turns(turns, tools, choice, schema)


def _having(field, turn):
    return [part for part in turn["parts"] if field in part]


def _name_of(part):
    call = part["functionCall"]
    return json.dumps([call["name"], call.get("args") or {}], sort_keys=True)


def _encoded(signature):
    return base64.b64encode(signature).decode()


class GeminiAsOpenAIStandIn(OpenAIStandIn):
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
                self.require(call.get("extra_content") == _SIGNED, _MISSING)
