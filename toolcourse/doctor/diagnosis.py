"""Tell apart the ways in which a provider fails, since each has a different fix."""

import os
import re
from collections.abc import Iterator

from toolcourse.doctor.findings import Finding, quoted
from utils.models.providers import Provider, address_of

_UNFUNDED = re.compile(r"insufficient_quota|current quota|credit balance|budget.*exceeded", re.I)
_NO_TOOLS = re.compile(
    r"(not support|unsupported).{0,30}tool|tool.{0,60}(not supported|requires)", re.I
)
_REASON_KEYS = ("message", "error", "detail")
ANOTHER_MODEL = "Set COURSE_MODEL in .env to a model that supports tool calling, or to auto."


def diagnose(error: BaseException, provider: Provider, name: str) -> Finding:
    """Our reading of the failure, then the provider's own words, in case the reading is wrong."""
    address = address_of(provider).split("?")[0]
    # LangChain wraps Google's error, whose `code` is what the other clients call `status_code`.
    error = next((each for each in _causes(error) if _status_of(each)), error)
    if status := _status_of(error):
        text, fix = _refusal(status, error, provider, name, address)
        reason = _reason(error)
        if status == 401 and (key := os.environ.get(provider.key_variable or "", "").strip()):
            reason = reason.replace(key, "[hidden]")  # even one too short for `quoted` to hide
        return Finding("FAIL", f'{text} It said: {status} "{quoted(reason)}"', fix)
    return Finding("FAIL", *_no_answer(error, provider, address))


def _status_of(error: BaseException) -> int | None:
    status = getattr(error, "status_code", None) or getattr(error, "code", None)
    return status if isinstance(status, int) else None


def _refusal(
    status: int, error: BaseException, provider: Provider, name: str, address: str
) -> tuple[str, str]:
    said = f"{_reason(error)} {getattr(error, 'body', '')}"
    key, where = provider.key_variable or "OLLAMA_API_KEY", provider.address_variables[0]
    # Google words a limit of requests a minute as a quota, and says when to come back.
    if status == 402 or (_UNFUNDED.search(said) and "retry in" not in said):
        return (
            f"The key in {key} is accepted, but its account has no credit.",
            "Add credit on the provider's billing page (a chat subscription does not include "
            "it), or set COURSE_MODEL=auto.",
        )
    # LiteLLM without a database answers a wrong key with the second of these, and Google
    # with the third.
    if status == 401 or "No connected db" in said or "API key not valid" in said:
        return (
            f"The key in {key} was rejected by {address}.",
            f"Put a current key in .env. If {key} is also set in your shell, that one wins.",
        )
    if "/v1/responses" in said and "/v1/chat/completions" in said:
        return (
            f"{name} supports tools, but not on Chat Completions, which a gateway is sent.",
            f"Remove {where} to reach OpenAI itself, or have the gateway set reasoning_effort to "
            "none for this model.",
        )
    if "thought_signature" in said:
        return (
            f"{name} wants each call's thought signature back, and OpenAI's format drops it.",
            f"Use Gemini's own client: COURSE_MODEL=google_genai:{name}, with GOOGLE_API_KEY.",
        )
    if status in (400, 404, 422, 500) and _NO_TOOLS.search(said):
        return f"{name} does not support tools.", ANOTHER_MODEL
    if status == 404 or "invalid model name" in said.lower():
        pull = f"Run `ollama pull {name}`. " if provider.name == "ollama" else ""
        return (
            f"{address} has no model called {name}.",
            f"{pull}Check the name in COURSE_MODEL, and that {where} has the same ending as "
            f"{provider.home}",
        )
    if status == 403:
        return (
            f"{address} refused access to {name}.",
            "Check what the key is permitted to use, and whether this network blocks the address.",
        )
    if status == 429:
        return "The key works, but has reached a rate limit.", "Try again in a minute."
    if status >= 500:
        return f"{address} has a fault.", "Try again later."
    return f"{address} refused the request.", f"Act on that, or check COURSE_MODEL and {where}."


def _no_answer(error: BaseException, provider: Provider, address: str) -> tuple[str, str]:
    causes, where = [*_causes(error)], provider.address_variables[0]
    # The clients are built on two HTTP libraries, whose errors have the same names.
    kinds = {type(cause).__name__ for cause in causes}
    if "SSLCertVerificationError" in kinds:
        return (
            f"This computer does not trust the certificate shown for {address}: "
            f"{quoted(causes[-1])}",
            "A school's network or a virus scanner may be inspecting HTTPS. Ask for its "
            "certificate, and set SSL_CERT_FILE in .env to that file. Check the clock too.",
        )
    if kinds & {"ConnectError", "ConnectTimeout", "ProxyError", "ConnectionError"}:
        start = "Start Ollama. " if provider.name == "ollama" else ""
        return (
            f"{address} is unreachable: {quoted(causes[-1])}",
            f"{start}Check {where} in .env, that the server is running, and your network or proxy.",
        )
    if kinds & {"ReadTimeout", "APITimeoutError"}:
        return (
            f"{address} was reached, but did not answer in time.",
            "A model that is still loading does this. Try again, then ask whoever runs the server.",
        )
    return (
        f"{address} did not answer as expected. {type(error).__name__}: {quoted(error)}",
        f"Check COURSE_MODEL and {where} in .env, and that the network needs no sign-in.",
    )


def _reason(error: BaseException) -> str:
    """The sentence inside a refusal. The exception's own text may be no more than its status."""
    said = getattr(error, "body", None) or getattr(error, "error", None)
    said = said or getattr(error, "details", None) or str(error)
    while True:
        if isinstance(said, list) and said:
            said = said[0]
        elif isinstance(said, dict) and (keys := [k for k in _REASON_KEYS if said.get(k)]):
            said = said[keys[0]]
        else:
            return str(said)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__
