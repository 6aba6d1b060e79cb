"""Tell apart the ways in which a provider fails, since each has a different fix."""

import re
from collections.abc import Iterator

from utils.doctor.findings import Finding, quoted
from utils.models.providers import Provider, address_of

_UNFUNDED = re.compile(r"insufficient_quota|current quota|credit balance|budget.*exceeded", re.I)
_NO_TOOLS = re.compile(
    r"(not support|unsupported).{0,30}tool|tool.{0,60}(not supported|requires)", re.I
)
ANOTHER_MODEL = "Set COURSE_MODEL in .env to a model that supports tool calling, or to auto."


def diagnose(error: Exception, provider: Provider, name: str) -> Finding:
    # Anthropic's, OpenAI's and Ollama's clients all keep the status under this name.
    status = getattr(error, "status_code", None)
    said = f"{error} {getattr(error, 'body', '')}"
    # They are built on two HTTP libraries, whose errors have the same names.
    kinds = {type(cause).__name__ for cause in _causes(error)}
    address = address_of(provider).split("?")[0]
    key, where = provider.key_variable or "OLLAMA_API_KEY", provider.address_variables[0]

    if status == 402 or (status and _UNFUNDED.search(said)):
        return _failed(
            f"The key in {key} is accepted, but its account has no credit.",
            "Add credit on the provider's billing page (a chat subscription does not include "
            "it), or set COURSE_MODEL=auto.",
        )
    # LiteLLM without a database answers a wrong key with the second of these.
    if status == 401 or "no_db_connection" in said:
        return _failed(
            f"The key in {key} was rejected by {address}.",
            f"Put a current key in .env. If {key} is also set in your shell, that one wins.",
        )
    if status in (400, 404, 422, 500) and _NO_TOOLS.search(said):
        return _failed(f"{name} does not support tools.", ANOTHER_MODEL)
    if status == 404 or "invalid model name" in said.lower():
        pull = f"Run `ollama pull {name}`. " if provider.name == "ollama" else ""
        return _failed(
            f"{address} has no model called {name}.",
            f"{pull}Check the name in COURSE_MODEL, and that {where} has the same ending as "
            f"{provider.home}",
        )
    if status == 403:
        return _failed(
            f"{address} refused access to {name}: {quoted(error)}",
            "Check what the key is permitted to use, and whether this network blocks the address.",
        )
    if status == 429:
        return _failed("The key works, but has reached a rate limit.", "Try again in a minute.")
    if status and status >= 500:
        return _failed(f"{address} has a fault: {quoted(error)}", "Try again later.")
    if kinds & {"ConnectError", "ConnectTimeout", "ProxyError", "ConnectionError"}:
        start = "Start Ollama. " if provider.name == "ollama" else ""
        return _failed(
            f"{address} is unreachable: {quoted([*_causes(error)][-1])}",
            f"{start}Check {where} in .env, that the server is running, and your network or proxy.",
        )
    if kinds & {"ReadTimeout", "APITimeoutError"}:
        return _failed(
            f"{address} was reached, but did not answer in time.",
            "A model that is still loading does this. Try again, then ask whoever runs the server.",
        )
    return _failed(
        f"{address} did not answer as expected. {type(error).__name__}: {quoted(error)}",
        f"Check COURSE_MODEL and {where} in .env, and that the network needs no sign-in.",
    )


def _failed(text: str, fix: str) -> Finding:
    return Finding("FAIL", text, fix)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__
