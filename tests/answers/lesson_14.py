PRELUDE = """
from langchain.agents.middleware import ToolRetryMiddleware, wrap_tool_call
from langchain_core.messages import ToolMessage
from langchain_core.tools import ToolException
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

ANSWERS = {
    "14.1": {
        "right": HANDLER.format(timeout=NAMED, otherwise="raise error"),
        "wrong": [
            (HANDLER.format(timeout=f"{NAMED} + str(error)", otherwise=""), "gives away"),
            (HANDLER.format(timeout="'check_stock is slow'", otherwise=""), "Name the tool"),
            (HANDLER.format(timeout=NAMED, otherwise="return 'Failed.'"), "hides a bug"),
            (HANDLER.format(timeout="request.name", otherwise=""), "Your code raised"),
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
        ],
    },
    "14.3": {
        "right": COST.format("requests * (first + growth * (requests - 1) / 2) / 1e6 * price"),
        "wrong": [
            (COST.format("requests * first * price"), "a million tokens"),
            (COST.format("(first + growth * (requests - 1)) * price / 1e6"), "Every request"),
            (COST.format("requests * (first + growth) * price / 1e6"), "not grown yet"),
        ],
    },
    "14.4": {
        "right": REPEATS.format(repeat=f"{SAME} > 1", status="error"),
        "wrong": [
            (REPEATS.format(repeat=f"{SAME} > 0", status="error"), "leave the last message"),
            (REPEATS.format(repeat=f"{SAME} > 1", status="success"), 'status="error"'),
            (REPEATS.format(repeat="call in calls[:-1]", status="error"), 'ignore their "id"'),
            (
                REPEATS.format(repeat="seen.count(call['args']) > 1", status="error"),
                "another conversation",
            ),
        ],
    },
}
