PRELUDE = """
from langchain.agents import create_agent
from langchain.agents.structured_output import ProviderStrategy
from langchain_core.messages import HumanMessage
from langgraph.errors import GraphRecursionError
from pydantic import BaseModel
"""

ASK = """
def ask(agent, question):
    state = agent.invoke({"messages": [HumanMessage(question)]}, {"recursion_limit": 10})
    return state["messages"][-1].content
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
    agent = create_agent(model, tools, system_prompt="Be brief.")
    messages = history + [HumanMessage(question)]
    try:
        return agent.invoke({"messages": messages}, {"recursion_limit": 6})["messages"][-1].text
    except GraphRecursionError:
        return "Stopped."
"""

ANSWERS = {
    "10.1": {
        "right": ASK,
        "wrong": [
            (ASK.replace('"messages": [HumanMessage(question)]', '"input": question'), "ignores"),
            (ASK.replace('["messages"][-1].content', '["output"]'), 'no "output"'),
            (ASK.replace("[-1]", "[1]"), "last message"),
        ],
    },
    "10.2": {
        "right": PROGRESS,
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
        ],
    },
    "10.3": {
        "right": AVAILABILITY,
        "wrong": [
            (AVAILABILITY.replace(", response_format=ProviderStrategy(Stock)", ""), "no schema"),
            (AVAILABILITY.replace('["structured_response"]', ""), '"structured_response"'),
            (AVAILABILITY.replace("    product: str\n", ""), "exactly product"),
        ],
    },
    "10.4": {
        "right": MIGRATED,
        "wrong": [
            (MIGRATED.replace(": 6", ": 3"), "two steps for each"),
            (MIGRATED.replace(": 6", ": 10"), "asked 5 times"),
            (MIGRATED.replace("history + ", ""), "the history, then"),
            (MIGRATED.replace("except GraphRecursionError", "except KeyError"), "Catch it"),
        ],
    },
}
