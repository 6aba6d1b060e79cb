PRELUDE = """
from langchain.agents.middleware import ToolRetryMiddleware, wrap_tool_call
from langchain_core.messages import ToolMessage
from langchain_core.tools import ToolException

READ_ONLY = {"check_stock", "find_price"}
"""

HANDLER = """
def on_error(error, request):
    match error:
        case ToolException():
            return f"Error: {{error}}"
        case TimeoutError():
            return {timeout}
    {otherwise}
"""
NAMED = '"No answer from " + request.tool.name'

RETRY = "safe_retry = ToolRetryMiddleware(on_failure='error', {})"

COST = """
def loop_cost(requests, first, growth, price):
    return {}
"""

REPEATS = """
seen = []
@wrap_tool_call
def no_repeats(request, handler):
    call = request.tool_call
    seen.append(call["args"])
    calls = [c for m in request.state["messages"] for c in getattr(m, "tool_calls", [])]
    if {repeat}:
        return ToolMessage("Use the result you have.", tool_call_id=call["id"], status={status!r})
    return handler(request)
"""
SAME = 'sum(c["name"] == call["name"] and c["args"] == call["args"] for c in calls)'
EARLIER = SAME.replace("in calls", 'in calls[: -len(request.state["messages"][-1].tool_calls)]')

SEARCH = """
@wrap_tool_call
def {name}(request, handler):
    call, messages = request.tool_call, request.state["messages"]
    asked = [at for at, m in enumerate(messages) if m.type == "human"]
    before = {before}
    failed = [m.tool_call_id for m in before if getattr(m, "status", "") == "error"]
    calls = [c for m in before for c in getattr(m, "tool_calls", []){which} if {counts}]
    if any(c["name"] == call["name"] and {same} for c in calls):
        {also}
        return ToolMessage("Use the result you have.", tool_call_id={id}, status="error")
    return handler(request)
"""
NO_LOOPS = {
    "name": "no_loops",
    "before": "messages[asked[-1] : -1]",
    "which": "",
    "counts": "c['id'] not in failed",
    "same": "c['args'] == call['args']",
    "also": "pass",
    "id": "call['id']",
}
NO_REPEATS = NO_LOOPS | {"name": "no_repeats"}

BACKWARDS = """
@wrap_tool_call
def no_loops(request, handler):
    call, worked = request.tool_call, set()
    for message in reversed(request.state["messages"]):
        names = [old["name"] for old in getattr(message, "tool_calls", [])]
        if message.type == "human" or set(names) - READ_ONLY:
            break
        if message.type == "tool" and message.status == "success":
            worked.add(message.tool_call_id)
        if message.type == "ai":
            for old in message.tool_calls:
                if old["id"] in worked and old | {"id": call["id"]} == call:
                    return ToolMessage("Use its result.", tool_call_id=call["id"], status="error")
            worked = set()
    return handler(request)
"""

FORGETS_AT_THE_RESULT = """
@wrap_tool_call
def no_loops(request, handler):
    done, asked, call = [], {}, request.tool_call
    for message in request.state["messages"]:
        if message.type == "human" or message.name in ("add_stock", "sell"):
            done = []
        elif message.type == "ai":
            asked = {c["id"]: (c["name"], c["args"]) for c in message.tool_calls}
        elif message.status != "error":
            done.append(asked[message.tool_call_id])
    if (call["name"], call["args"]) in done:
        return ToolMessage("Use its result.", tool_call_id=call["id"], status="error")
    return handler(request)
"""

EXACT_TYPE = """
def on_error(error, request):
    match error:
        case _ if type(error) is ToolException:
            return f"{error}"
        case TimeoutError():
            return request.tool_call["name"] + " took too long."
    raise error
"""

ROUNDED_DOLLARS = """
def loop_cost(requests, first, growth, price):
    return round(price * 1e-6 * requests * (2 * first + (requests - 1) * growth) / 2, 4)
"""

ROUNDED_TOKENS = """
def loop_cost(requests, first, growth, price):
    return price * 1e-6 * requests * ((2 * first + (requests - 1) * growth) // 2)
"""

ANSWERS = {
    "14.1": {
        "right": [
            HANDLER.format(timeout=NAMED, otherwise="raise error"),
            HANDLER.format(timeout=NAMED, otherwise="raise RuntimeError('A bug') from error"),
        ],
        "wrong": [
            (HANDLER.format(timeout=f"{NAMED} + str(error)", otherwise=""), "gives away"),
            (HANDLER.format(timeout="'check_stock is slow'", otherwise=""), "Name the tool"),
            (HANDLER.format(timeout=NAMED, otherwise="return 'Failed.'"), "hides a bug"),
            (HANDLER.format(timeout="request.name", otherwise=""), "Your code raised"),
            (
                HANDLER.format(timeout=NAMED, otherwise="").replace("TimeoutError", "OSError"),
                "For ConnectionError",
            ),
            ("def on_error(error, request): return f'{error}'", "the exception's text"),
            (EXACT_TYPE, "OutOfStock"),
            (
                HANDLER.format(timeout=NAMED, otherwise="").replace("{error}", "{error!r}"),
                "return str(error)",
            ),
            (
                HANDLER.format(timeout=NAMED, otherwise="").replace(
                    "TimeoutError()", "_ if type(error) is TimeoutError"
                ),
                "subclasses",
            ),
        ],
    },
    "14.2": {
        "right": RETRY.format(
            "max_retries=3, tools=['check_stock'], retry_on=lambda e: isinstance(e, TimeoutError)"
        ),
        "wrong": [
            (
                RETRY.format("max_retries=4, tools=['check_stock'], retry_on=(TimeoutError,)"),
                "Attempts made: 5",
            ),
            (RETRY.format("max_retries=3, retry_on=(TimeoutError,)"), "could pay 4 times"),
            (RETRY.format("max_retries=3, tools=['check_stock']"), "Narrow retry_on"),
            (RETRY.format("max_retries=3, retry_on=(TimeoutError)"), "Mind the comma"),
            (
                RETRY.format("max_retries=3, tools=['check_stock'], retry_on=(OSError,)"),
                "raised ConnectionError",
            ),
        ],
    },
    "14.3": {
        "right": COST.format("requests * (first + growth * (requests - 1) / 2) / 1e6 * price"),
        "wrong": [
            (COST.format("requests * first * price"), "a million tokens"),
            (COST.format("(first + growth * (requests - 1)) * price / 1e6"), "Every request"),
            (COST.format("requests * (first + growth) * price / 1e6"), "not grown yet"),
            (
                COST.format("sum(first + 50 * n for n in range(requests)) * price / 1e6"),
                "that are passed in",
            ),
            (ROUNDED_DOLLARS, "Round neither"),
            (ROUNDED_TOKENS, "Round neither"),
            (
                COST.format(
                    "round(sum(first + growth * n for n in range(requests)) * price / 1e6, 2)"
                ),
                "Round neither",
            ),
        ],
    },
    "14.4": {
        "right": [
            REPEATS.format(repeat=EARLIER, status="error"),
            SEARCH.format(**NO_REPEATS),
        ],
        "wrong": [
            (REPEATS.format(repeat=f"{SAME} > 0", status="error"), "leave the last message"),
            (REPEATS.format(repeat=f"{SAME} > 1", status="success"), 'status="error"'),
            (REPEATS.format(repeat="call in calls[:-1]", status="error"), 'ignore their "id"'),
            (
                REPEATS.format(repeat="seen.count(call['args']) > 1", status="error"),
                "another conversation",
            ),
            (SEARCH.format(**NO_REPEATS | {"which": "[:1]"}), "in one message"),
            (SEARCH.format(**NO_REPEATS | {"before": "messages[-3:-1]"}), "all earlier calls"),
            (
                SEARCH.format(**NO_REPEATS | {"same": "str(c['args']) == str(call['args'])"}),
                "as dicts",
            ),
            (SEARCH.format(**NO_REPEATS | {"also": "handler(request)"}), "Call handler once"),
            (SEARCH.format(**NO_REPEATS | {"id": "calls[0]['id']"}), "no result of its own"),
            (
                """
@wrap_tool_call
def no_repeats(request, handler):
    c = request.tool_call
    for m in request.state["messages"]:
        for old in getattr(m, "tool_calls", []):
            if old["id"] != c["id"] and old["name"] == c["name"] and old["args"] == c["args"]:
                return ToolMessage(
                    "Use the result that you have.", tool_call_id=c["id"], status="error"
                )
    return handler(request)
""",
                "unique only in its reply",
            ),
            (REPEATS.format(repeat=f"{SAME} > 1", status="error"), "neither has a result yet"),
            (
                SEARCH.format(**NO_REPEATS | {"same": "call['args'].items() <= c['args'].items()"}),
                "the whole of",
            ),
            (
                SEARCH.format(
                    **NO_REPEATS | {"same": "c['args'] == messages[-1].tool_calls[0]['args']"}
                ),
                "request.tool_call alone",
            ),
        ],
    },
    "14.5": {
        "right": BACKWARDS,
        "wrong": [
            (SEARCH.format(**NO_LOOPS), "the id call_1"),
            (BACKWARDS.replace("            worked = set()\n", ""), "the id call_1"),
            (BACKWARDS.replace("set(names) - READ_ONLY", "False"), "forget the calls so far"),
            (BACKWARDS.replace("set(names) - READ_ONLY", '"add_stock" in names'), "sell(mouse)"),
            (FORGETS_AT_THE_RESULT, "at the same time"),
            (BACKWARDS.replace('["messages"])', '["messages"][:-1])'), "at the same time"),
            (BACKWARDS.replace("(names)", "(names[:1])"), "at the same time"),
            (BACKWARDS.replace("(names)", "(names[-1:])"), "at the same time"),
            (BACKWARDS.replace("message.tool_call_id", "message.id"), "whose tool_call_id"),
            (SEARCH.format(**NO_LOOPS | {"before": "messages[:-1]"}), "latest message"),
            (
                SEARCH.format(**NO_LOOPS | {"before": "messages[asked[:2][-1] : -1]"}),
                "latest message",
            ),
            (SEARCH.format(**NO_LOOPS | {"counts": "True"}), "The first one failed"),
            (
                SEARCH.format(**NO_LOOPS | {"counts": "not failed"}),
                "Expected: ran, refused, refused",
            ),
            (BACKWARDS.replace('old["id"] in worked', "worked"), "only the piano failed"),
            (
                BACKWARDS.replace(
                    "- READ_ONLY",
                    '- READ_ONLY and call["name"] != "find_price"',
                ),
                "forget the calls so far",
            ),
        ],
    },
}

EQUIVALENT = {
    "14.1": {
        "str(error) -> error": "the ToolMessage turns it into the same text",
        "without return None": "a function returns None by default",
    },
    "14.4": {
        "1 -> 2 | earlier": "the message before a call is a question or a result, never a call"
    },
    "14.5": {
        "without done, asked = ": "a question and a reply come before any result, and set both",
        "without message.type == 'tool'": "only results are left by then",
    },
}
