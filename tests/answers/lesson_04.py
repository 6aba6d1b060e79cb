PRELUDE = """
from langchain_core.messages import HumanMessage, ToolMessage
from pydantic import ValidationError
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
                text = error
    return ToolMessage(str(text), tool_call_id=call["id"], status=status)
"""

ANSWER_WITHIN = """
def answer_within(model, tools, question, rounds):
    messages = [("user", question)]
    while True:
        choice = "auto" if rounds else "none"
        reply = model.bind_tools(tools, tool_choice=choice).invoke(messages)
        if not reply.tool_calls:
            return reply.content
        messages += [reply]
        for call in reply.tool_calls:
            messages += [each.invoke(call) for each in tools if each.name == call["name"]]
        rounds -= 1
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
        ],
    },
    "04.2": {
        "right": RUN_SAFELY,
        "wrong": [
            (RUN_SAFELY.replace(", status=status", ""), 'needs status="error"'),
            (RUN_SAFELY.replace("except ValidationError", "except KeyError"), "escaped"),
            (RUN_SAFELY.replace("text = error", 'text = "Failed"'), "Pass on str(error)"),
            (RUN_SAFELY.replace("{[each.name for each in tools]}", "mine"), "List the names"),
        ],
    },
    "04.3": {
        "right": ANSWER_WITHIN,
        "wrong": [
            (ANSWER_WITHIN.replace("messages += [reply]", "pass"), "Add each reply to the list"),
            (ANSWER_WITHIN.replace("in reply.tool_calls", "in reply.tool_calls[:1]"), "every one"),
            (ANSWER_WITHIN.replace("rounds -= 1", "pass"), "Request 3 allowed tool calls"),
            (ANSWER_WITHIN.replace("reply.content", "reply"), "Return the text"),
        ],
    },
}
