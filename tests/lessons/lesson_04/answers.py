PRELUDE = """
from langchain_core.messages import HumanMessage, ToolMessage
import pydantic
from pydantic import ValidationError

def fits(some_tool, args):
    try:
        return some_tool.args_schema(**args) is not None
    except pydantic.ValidationError:
        return False
"""

ANSWER_CALL = """
def answer_call(call, some_tool):
    return some_tool.invoke(call)
"""

RUN_SAFELY = """
def run_safely(call, tools):
    text, status = f"Try one of {[each.name for each in tools]}", "error"
    for each in tools:
        if each.name == call["name"]:
            try:
                text, status = each.invoke(call["args"]), "success"
            except ValidationError as error:
                if hasattr(error, "errors") and fits(each, call["args"]):
                    raise
                text = error
    return ToolMessage(str(text), tool_call_id=call["id"], status=status)
"""

VALIDATE_FIRST = """
def run_safely(call, tools):
    found = [each for each in tools if each.name == call["name"]]
    if not found:
        names = " ".join(each.name for each in tools)
        return ToolMessage(names, tool_call_id=call["id"], status="error")
    try:
        found[0].args_schema.model_validate(call["args"])
    except ValidationError as error:
        return ToolMessage(str(error), tool_call_id=call["id"], status="error")
    return found[0].invoke(call)
"""

ANSWER_WITHIN = """
def answer_within(model, tools, question, rounds):
    messages = [("user", question)]
    while True:
        choice = "auto" if rounds else "none"
        reply = model.bind_tools(tools, tool_choice=choice).invoke(messages)
        if not reply.tool_calls:
            return reply.text
        messages += [reply]
        for call in reply.tool_calls:
            messages += [each.invoke(call) for each in tools if each.name == call["name"]]
        rounds -= 1
"""

WOULD_ACCEPT = """
def would_accept(messages):
    rest = list(messages)
    while rest:
        message, *rest = rest
        if isinstance(message, ToolMessage):
            return False
        ids = [call["id"] for call in getattr(message, "tool_calls", [])]
        results = [getattr(each, "tool_call_id", "") for each in rest[: len(ids)]]
        if sorted(results) != sorted(ids):
            return False
        rest = rest[len(ids) :]
    return True
"""

SAME_IDS = """
def would_accept(messages):
    asked = [c["id"] for m in messages if m.type == "ai" for c in m.tool_calls]
    return sorted(asked) == sorted(m.tool_call_id for m in messages if m.type == "tool")
"""

EMPTIES_THE_CALLS = """
def would_accept(messages):
    owed = []
    for m in messages:
        if m.type == "tool":
            if m.tool_call_id not in owed:
                return False
            owed.remove(m.tool_call_id)
        elif owed:
            return False
        elif m.type == "ai":
            while m.tool_calls:
                owed.append(m.tool_calls.pop()["id"])
    return not owed
"""

ANSWERS = {
    "04.1": {
        "right": ANSWER_CALL,
        "wrong": [
            (ANSWER_CALL.replace("invoke(call)", 'invoke(call["args"])'), "not a ToolMessage"),
            (
                ANSWER_CALL.replace("invoke(call)", 'invoke({**call, "id": "call_1"})'),
                "Take it from the call's id",
            ),
            (ANSWER_CALL.replace("invoke(call)", "invoke(call.args)"), "no attribute 'args'"),
            (
                ANSWER_CALL.replace(
                    "some_tool.invoke(call)",
                    'ToolMessage(str(some_tool.invoke(call)), tool_call_id=call["id"])',
                ),
                "holds another one",
            ),
            (
                ANSWER_CALL.replace("(call)", '({**call, "args": call.pop("args")})'),
                "changed the dict",
            ),
            (
                """
def answer_call(call, some_tool):
    result = some_tool.invoke(call["args"])
    return ToolMessage(content=f"{result or ''}", tool_call_id=call["id"])
""",
                "result '0'",
            ),
        ],
    },
    "04.2": {
        "right": [RUN_SAFELY, VALIDATE_FIRST],
        "wrong": [
            (RUN_SAFELY.replace("raise", "pass"), "the tool's own code"),
            (
                RUN_SAFELY.replace(
                    'fits(each, call["args"])', "error.title != each.args_schema.__name__"
                ),
                "the tool's own code",
            ),
            (VALIDATE_FIRST.replace("args_schema", "tool_call_schema"), "escaped"),
            (RUN_SAFELY.replace("except ValidationError", "except Exception"), "Catch only"),
            (RUN_SAFELY.replace("except ValidationError", "except ValueError"), "Catch only"),
            (RUN_SAFELY.replace("ValidationError", "(ValidationError, KeyError)"), "Catch only"),
            (RUN_SAFELY.replace("try:", "try:\n                each.invoke(call)"), "run it once"),
            (RUN_SAFELY.replace("text = error", "text = error.errors()[0]"), "Pass on str(error)"),
            (RUN_SAFELY.replace("str(text)", 'str(text or "None")'), "not the tool's result"),
            (RUN_SAFELY.replace('== call["name"]', '== call["name"].lower()'), 'status="error"'),
            (RUN_SAFELY.replace(", status=status", ""), 'needs status="error"'),
            (RUN_SAFELY.replace("except ValidationError", "except KeyError"), "escaped"),
            (RUN_SAFELY.replace("text = error", 'text = "Failed"'), "Pass on str(error)"),
            (RUN_SAFELY.replace("{[each.name for each in tools]}", "mine"), "List the names"),
            (RUN_SAFELY.replace('invoke(call["args"])', "invoke(call)"), "holds another one"),
            (
                RUN_SAFELY.replace('each.name == call["name"]', 'call["name"] in each.name'),
                'needs status="error"',
            ),
            (
                """
from pydantic import ValidationError
def run_safely(call, tools):
    for each in tools:
        if call["name"] in each.name:
            try:
                return ToolMessage(str(each.invoke(call["args"])), tool_call_id=call["id"])
            except ValidationError as error:
                return ToolMessage(str(error), tool_call_id=call["id"], status="error")
    return ToolMessage(
        "Choose from " + ", ".join(t.name for t in tools),
        tool_call_id=call["id"],
        status="error",
    )
""",
                "called exactly",
            ),
            (
                """
from pydantic import ValidationError
def run_safely(call, tools):
    for each in tools:
        if each.name == call["name"]:
            try:
                return ToolMessage(str(each.invoke(call["args"])), tool_call_id=call["id"])
            except (
                ValidationError,
                __import__("langchain_core.tools").tools.ToolException,
            ) as error:
                return ToolMessage(str(error), tool_call_id=call["id"], status="error")
    return ToolMessage(
        "Choose from " + ", ".join(t.name for t in tools),
        tool_call_id=call["id"],
        status="error",
    )
""",
                "Catch only ValidationError",
            ),
            (
                VALIDATE_FIRST.replace(
                    "return found",
                    "try: return found[0].invoke(call)\n    except OSError: return found",
                ),
                "run it once",
            ),
        ],
    },
    "04.3": {
        "right": [ANSWER_WITHIN, ANSWER_WITHIN.replace('"none"', '{"type": "none"}')],
        "wrong": [
            (ANSWER_WITHIN.replace("messages += [reply]", "pass"), "Add each reply to the list"),
            (
                ANSWER_WITHIN.replace(
                    "invoke(messages)", "invoke(messages if rounds else question)"
                ),
                "send the whole list in every request",
            ),
            (ANSWER_WITHIN.replace("in reply.tool_calls", "in reply.tool_calls[:1]"), "every one"),
            (ANSWER_WITHIN.replace("rounds -= 1", "pass"), "Request 3 had tool_choice='auto'"),
            (ANSWER_WITHIN.replace("reply.text", "reply"), "Return the text"),
            (ANSWER_WITHIN.replace("reply.text", "reply.content"), "not its .content"),
            (ANSWER_WITHIN.replace("not reply.tool_calls", "reply.content"), "both text and calls"),
            (ANSWER_WITHIN.replace('"auto"', '"any"'), "Leave the choice to the model"),
            (ANSWER_WITHIN.replace("question)]", "'Hello')]"), "does not hold the question"),
            (ANSWER_WITHIN.replace("bind_tools(tools,", "bind_tools(tools[:1],"), "whole list"),
            (
                ANSWER_WITHIN.replace("while True:", "rounds = rounds or 1\n    while True:"),
                "rounds=0",
            ),
        ],
    },
    "04.4": {
        "right": WOULD_ACCEPT,
        "wrong": [
            (SAME_IDS, "A result comes after its call"),
            (WOULD_ACCEPT.replace("sorted", "list"), "any order"),
            (WOULD_ACCEPT.replace("sorted", "len"), "id is not the call's"),
            (WOULD_ACCEPT.replace("isinstance(message, ToolMessage)", "False"), "No call asked"),
            (WOULD_ACCEPT.replace("return True", "pass"), "Return True or False"),
            (
                """
def would_accept(messages):
    waiting = []
    ids = [m.tool_call_id for m in messages if m.type == "tool"]
    if len(ids) != len(set(ids)):
        return False
    for m in messages:
        if m.type == "tool":
            if m.tool_call_id not in waiting:
                return False
            waiting.remove(m.tool_call_id)
        else:
            if waiting:
                return False
            if m.type == "ai":
                waiting = [c["id"] for c in m.tool_calls]
    return not waiting
""",
                "use an id again",
            ),
            (
                """
def would_accept(messages):
    waiting = []
    for m in messages:
        if m.type == "tool":
            if m.tool_call_id not in waiting:
                return False
            waiting.remove(m.tool_call_id)
        else:
            if waiting:
                return False
            waiting = [c["id"] for c in getattr(m, "tool_calls", [])]
    return True
""",
                "The messages end while",
            ),
            (EMPTIES_THE_CALLS, "changed the list"),
            (WOULD_ACCEPT.replace("return True", "return bool(messages)"), "messages []"),
            (
                WOULD_ACCEPT.replace(
                    "list(messages)",
                    'messages[1:] if messages and messages[0].type == "ai" else messages',
                ),
                "has its result",
            ),
        ],
    },
}

EQUIVALENT = {
    "04.4": {"invalid_tool_calls ->": "the exercise does not ask for it"},
    "04.2": {
        "without {call['name']}": "Only the names that exist are asked for.",
        "', ' -> ''": "The names are all still there.",
        "ValidationError -> Exception": "The arguments fit, so any other error is raised again.",
        "str(error) -> error": "ToolMessage turns it into text.",
    },
    "04.3": {
        "HumanMessage(question) -> question": "A string is short for a HumanMessage.",
        **dict.fromkeys(
            ["invalid_tool_calls", "Invalid JSON", "tool_call_id=", "'error'", "'id' ->"],
            "The exercise does not ask for broken JSON to be handled. test_claims.py tries it.",
        ),
    },
}
