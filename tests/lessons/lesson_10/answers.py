PRELUDE = """
from langchain.agents import create_agent
from langchain.agents.middleware import ModelCallLimitMiddleware
from langchain.agents.middleware.model_call_limit import ModelCallLimitExceededError
from langchain.agents.structured_output import ProviderStrategy
from langchain_core.messages import HumanMessage
from langgraph.errors import GraphRecursionError
from pydantic import BaseModel
from utils.tools import calculator

shop_tools = [calculator]
"""

ASK = """
def final_answer(agent, question):
    try:
        state = agent.with_config(recursion_limit=8).invoke({"messages": [HumanMessage(question)]})
        at = max(n for n, m in enumerate(state["messages"]) if m.type == "ai")
        if state["messages"][at].invalid_tool_calls:
            return "Sorry, I could not finish."
        if results := state["messages"][at + 1 :]:
            return " ".join("Failed." if m.status == "error" else m.text for m in results)
        return state["messages"][-1].text or "Sorry, I could not finish."
    except GraphRecursionError:
        return "Sorry, I could not finish."
"""

PROGRESS = """
def tools_called(agent, question):
    for state in agent.stream({"messages": question}, stream_mode="values"):
        for call in getattr(state["messages"][-1], "tool_calls", []):
            yield call["name"]
"""

PROGRESS_AFTERWARDS = """
def tools_called(agent, question):
    for message in agent.invoke({"messages": question})["messages"]:
        yield from (call["name"] for call in getattr(message, "tool_calls", []))
"""

PROGRESS_FROM_RESULTS = """
def tools_called(agent, question):
    for update in agent.stream({"messages": question}, stream_mode="updates"):
        if "tools" in update:
            yield from (message.name for message in update["tools"]["messages"])
"""

PROGRESS_FROM_CHUNKS = """
def tools_called(agent, question):
    for chunk, details in agent.stream({"messages": question}, stream_mode="messages"):
        yield from (call["name"] for call in getattr(chunk, "tool_calls", []))
"""

AVAILABILITY = """
class Stock(BaseModel):
    in_stock: bool
    product: str

def availability(model, tools, question):
    agent = create_agent(model=model, tools=tools, response_format=ProviderStrategy(Stock))
    return agent.invoke({"messages": question})["structured_response"]
"""

MIGRATED = """
def answer(model, tools, history, question):
    limits = [ModelCallLimitMiddleware(thread_limit=3, exit_behavior="error")]
    agent = create_agent(model, tools, system_prompt="Be brief.", middleware=limits)
    messages = history + [HumanMessage(question)]
    try:
        *_, before, last = agent.invoke({"messages": messages})["messages"]
    except ModelCallLimitExceededError:
        return "Stopped."
    return f"{before.text} {last.text}" if before.type == last.type == "tool" else last.text
"""

AT_LIMIT = "except ModelCallLimitExceededError"
BY_STEPS = MIGRATED.replace(", middleware=limits)", ").with_config(recursion_limit=6)").replace(
    AT_LIMIT, "except GraphRecursionError"
)

STREAMED = """
def answer(model, tools, history, question):
    agent = create_agent(model, tools, system_prompt="Be brief.").with_config(recursion_limit=6)
    try:
        for state in agent.stream({"messages": [*history, question]}, stream_mode="values"):
            messages = state["messages"]
            at = max((n for n, m in enumerate(messages) if m.type == "ai"), default=0)
    except GraphRecursionError:
        if not {m.name for m in messages[at + 1 :]} <= {t.name for t in tools if t.return_direct}:
            return "Stopped."
    return " ".join(m.text for m in messages[at + 1 :] or messages[at:])
"""

EACH_NAME_ONCE = """
def tools_called(agent, question):
    for state in agent.stream({"messages": [HumanMessage(question)]}, stream_mode="values"):
        calls = getattr(state["messages"][-1], "tool_calls", ())
        yield from dict.fromkeys(call["name"] for call in calls)
"""

ANSWERS = {
    "10.1": {
        "right": [ASK, ASK.replace("except GraphRecursionError", "except RecursionError")],
        "wrong": [
            (ASK.replace('"messages": [HumanMessage(question)]', '"input": question'), "ignores"),
            (ASK.replace("[-1]", "[1]"), "last message"),
            (ASK.replace(".text", ""), "text of the last message"),
            (ASK.replace(".text", ".content"), "not its .content"),
            (ASK.replace("HumanMessage(question)", '("ai", question)'), "human message"),
            (ASK.replace("HumanMessage(question)", '"How many mice?"'), "Are you open?"),
            (ASK.replace(".text or", ".text  #"), "Apologise then too"),
            (ASK.replace('state["messages"][at].invalid_tool_calls', "False"), "garbled call"),
            (
                ASK.replace(
                    'state["messages"][at].invalid_tool_calls',
                    'any(m.invalid_tool_calls for m in state["messages"] if m.type == "ai")',
                ),
                "the last reply only",
            ),
            (ASK.replace("[at]", "[-1]"), "has no invalid_tool_calls"),
            (ASK.replace("in results", "in results[-1:]"), "gathers them all"),
            (ASK.replace("=8", "=4"), "two steps for each"),
            (ASK.replace("=8", "=10"), "asked 5 times"),
            (ASK.replace("except GraphRecursionError", "except KeyError"), "Catch it"),
            (ASK.replace("except GraphRecursionError", "except Exception"), "Catch only"),
            (ASK.replace("except GraphRecursionError", "except RuntimeError"), "Catch only"),
            (ASK.replace("Sorry, I could not finish.", "Stopped."), "At the limit you returned"),
            (
                """
def final_answer(agent, question):
    sorry = "Sorry, I could not finish."
    try:
        result = agent.with_config(recursion_limit=8).invoke(
            {"messages": [("human", question)]}
        )
    except GraphRecursionError:
        return sorry
    if result["messages"][-1].type == "tool":
        return " ".join(m.text for m in result["messages"][-3:] if "in stock" in m.text)
    return next((m.text for m in result["messages"][::-1] if m.type == "ai" and m.text), sorry)
""",
                "no text",
            ),
            (
                ASK.replace(
                    'state["messages"][at].invalid_tool_calls',
                    'getattr(state["messages"][-1], "invalid_tool_calls", None)',
                ),
                "beside a return_direct one",
            ),
            (
                ASK.replace("in results", 'in state["messages"] if m.type == "tool"'),
                "before the last reply",
            ),
            (ASK.replace('"Failed."', "m.text"), "written for the model"),
        ],
    },
    "10.2": {
        "right": [PROGRESS, PROGRESS_FROM_CHUNKS],
        "wrong": [
            (PROGRESS.replace("[]):", "[])[:1]:"), "every call"),
            (PROGRESS.replace("yield", "return"), "Use yield"),
            (PROGRESS_AFTERWARDS, "Use stream"),
            (PROGRESS.replace('state["messages"]', 'state["data"]'), 'version="v2"'),
            (
                PROGRESS.replace(
                    'getattr(state["messages"][-1], "tool_calls", [])',
                    'state["messages"][-1].tool_calls',
                ),
                "Only a model's messages",
            ),
            (PROGRESS_FROM_RESULTS, "name"),
            (PROGRESS.replace('"messages": question', '"input": question'), "ignores"),
            (EACH_NAME_ONCE, "repeats included"),
            (EACH_NAME_ONCE.replace("dict.fromkeys", "set"), "repeats included"),
            (PROGRESS.replace("[]):", "[])[::-1]:"), "in order"),
            (
                """
def tools_called(agent, question):
    for update in agent.stream({"messages": [question]}, stream_mode="updates"):
        for message in update.get("tools", {}).get("messages", []):
            yield message.name
""",
                "not from the tools' results",
            ),
            (
                PROGRESS.replace("agent.stream(", "list(agent.stream(").replace(
                    '"values")', '"values"))'
                ),
                "no list in between",
            ),
        ],
    },
    "10.3": {
        "right": AVAILABILITY,
        "wrong": [
            (AVAILABILITY.replace(", response_format=ProviderStrategy(Stock)", ""), "no schema"),
            (AVAILABILITY.replace('["structured_response"]', ""), '"structured_response"'),
            (AVAILABILITY.replace("    product: str\n", ""), "exactly product"),
            (AVAILABILITY.replace("tools=tools", "tools=shop_tools"), "tools parameter"),
            (AVAILABILITY.replace('"messages": question', '"input": question'), "ignores"),
            (AVAILABILITY.replace("in_stock: bool", "in_stock: int"), "in_stock: bool"),
            (AVAILABILITY.replace("product: str", "product: object"), "the type str"),
            (AVAILABILITY.replace("product: str", "product: str | None"), "product=None"),
            (AVAILABILITY.replace(": question", ': "Any keyboards?"'), "that was passed in"),
        ],
    },
    "10.4": {
        "right": [MIGRATED, STREAMED],
        "wrong": [
            (MIGRATED.replace(".text", ".content"), "not its .content"),
            (MIGRATED.replace("{before.text} ", ""), "lost neither result"),
            (MIGRATED.replace("=3", "=2"), "allow three requests"),
            (BY_STEPS, "The third request called a return_direct tool"),
            (MIGRATED.replace('"error"', '"end"'), "not 'Stopped.'"),
            (MIGRATED.replace("=limits)", "=limits).with_config(recursion_limit=6)"), "no other"),
            (MIGRATED.replace("=3", "=5"), "asked 5 times"),
            (MIGRATED.replace("history + ", ""), "the history, then"),
            (MIGRATED.replace(AT_LIMIT, "except KeyError"), "catch the error"),
            (MIGRATED.replace(AT_LIMIT, "except Exception"), "Catch only"),
            (
                MIGRATED.replace("messages = history + ", "messages = history; messages += "),
                "left it alone",
            ),
            (MIGRATED.replace("history + ", "history[-2:] + "), "the history, then"),
            (
                MIGRATED.replace("(model, tools, system", "(model, shop_tools, system"),
                "tools parameter",
            ),
            (
                STREAMED.replace("except GraphRecursionError", "except RuntimeError").replace(
                    "if not {", "if not at or not {"
                ),
                "raised RuntimeError",
            ),
            (MIGRATED.replace("else last.text", 'else last.text or "Stopped."'), "was empty"),
        ],
    },
}

NO_LIMIT_ASKED = "The exercise names no limit."
EQUIVALENT = {
    "10.2": {
        "without stream_mode='updates'": "That is an agent's default mode.",
        "0 -> -1": "The model's update holds one message.",
    },
    "10.3": {
        "without 'recursion_limit'": NO_LIMIT_ASKED,
        "'recursion_limit' -> 'other'": NO_LIMIT_ASKED,
        "10 -> ": NO_LIMIT_ASKED,
        "without strict=True": "The exercise asks only for ProviderStrategy.",
        "bool | None -> bool": "The exercise allows None, and does not ask for it.",
        "True -> False": "The exercise asks only for ProviderStrategy.",
    },
}
