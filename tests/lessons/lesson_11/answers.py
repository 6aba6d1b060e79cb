PRELUDE = """
import operator
from collections import Counter
from typing import Annotated, TypedDict

from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.graph.message import add_messages
from langgraph.prebuilt import ToolNode
from langchain_openai import ChatOpenAI

def chatbot(state):
    return {"messages": [lessons_model.invoke(state["messages"])]}

lessons_model = ChatOpenAI.model_construct()  # it has no client, so it can reach nobody
"""

STATE = """
class ChatState(TypedDict):
    messages: {}
    topic: {}
"""

BASKET = """
def update_basket(basket, change):
    new = dict(basket)
    for product, quantity in change.items():
        new[product] = new.get(product, 0) + quantity
        if new[product] <= 0:
            del new[product]
    return new
"""

ROUTER = """
def route_with_review(state):
    calls = state["messages"][-1].tool_calls
    if not calls:
        return END
    return "review" if any(call["name"] == "issue_refund" for call in calls) else "tools"
"""

GRAPH = """
class Sourced(MessagesState):
    sources: list[str]

def route(state):
    reply = state["messages"][-1]
    if getattr(reply, "invalid_tool_calls", None):
        raise RuntimeError("Garbled.")
    return "run" if reply.tool_calls else "cite"

def cite(state):
    return {"sources": [m.name for m in state["messages"] if getattr(m, "status", "") == "success"]}

def build_sourced_graph(model, tools):
    bound = model.bind_tools(tools)
    graph = StateGraph(Sourced)
    graph.add_node("ask", lambda s: {"messages": bound.invoke(s["messages"])})
    graph.add_node("run", ToolNode(tools))
    graph.add_node("cite", cite)
    graph.add_edge(START, "ask")
    graph.add_conditional_edges("ask", route)
    graph.add_edge("run", "ask")
    return graph.compile().with_config({"recursion_limit": 10})
"""

TOPIC_NEVER_CLEARED = """
from langgraph.graph import MessagesState
class ChatState(MessagesState):
    topic: Annotated[str, lambda a, b: b or a]
"""

SOURCED_BY_COMMAND = """
from langgraph.types import Command

def build_sourced_graph(model, tools):
    class S(TypedDict):
        messages: Annotated[list, add_messages]
        sources: list
    def think(s):
        r = model.bind_tools(tools).invoke(s["messages"])
        return Command(update={"messages": [r]}, goto="run" if r.tool_calls else "cite")
    g = StateGraph(S).add_node("think", think).add_node("run", ToolNode(tools))
    g.add_node("cite", lambda s: {"sources": [m.name for m in s["messages"] if m.type == "tool"]})
    g.add_edge(START, "think").add_edge("run", "think")
    return g.compile().with_config(recursion_limit=10)
"""
SOURCES_PILE_UP = GRAPH.replace("list[str]", "Annotated[list, operator.add]")

ANSWERS = {
    "11.1": {
        "right": "class ChatState(MessagesState):\n    topic: str",
        "wrong": [
            (STATE.format("Annotated[list, operator.add]", "str"), "stayed a tuple"),
            (STATE.format("list[add_messages]", "str"), "still replaces"),
            (
                STATE.format("Annotated[list, add_messages]", "Annotated[str, operator.add]"),
                "no reducer",
            ),
            (
                STATE.format("Annotated[list, lambda old, new: add_messages(new, old)]", "str"),
                "messages held",
            ),
            (TOPIC_NEVER_CLEARED, "even an empty one"),
        ],
    },
    "11.4": {
        "right": [BASKET, "update_basket = lambda old, change: Counter(old) + Counter(change)"],
        "wrong": [
            ("update_basket = operator.or_", "Add the change"),
            (BASKET.replace("dict(basket)", "basket"), "Work on a copy"),
            (BASKET.replace("<= 0", "== 0"), "Below zero"),
            (BASKET.replace("<= 0", "< 0"), "At zero"),
            (BASKET.replace("<= 0", "<= 0 and product in basket"), "a new product too"),
            (
                BASKET.replace("return new", "return new if basket else dict(change)"),
                "empty basket",
            ),
            (
                """
def update_basket(basket, change):
    new = dict(basket)
    for p, n in change.items():
        if new.get(p, 0) + n <= 0:
            del new[p]
        else:
            new[p] = new.get(p, 0) + n
    return new
""",
                "only one of the two",
            ),
        ],
    },
    "11.2": {
        "right": ROUTER,
        "wrong": [
            (ROUTER.replace("in calls)", "in calls[:1])"), "not only the first"),
            (ROUTER.replace("return END", 'return "END"'), "use END"),
            (
                ROUTER.replace('call["name"] == "issue_refund"', '"refund" in call["name"]'),
                "whole name",
            ),
            (ROUTER.replace("not calls", 'state["messages"][-1].text'), "text beside"),
            (ROUTER.replace("[-1]", ".pop()"), "Only read"),
            (
                ROUTER.replace('call["name"] == "issue_refund"', '"issue_refund" in call["name"]'),
                "issue_refund_label",
            ),
        ],
    },
    "11.3": {
        "right": GRAPH,
        "wrong": [
            (GRAPH.replace("model.bind_tools(tools)", "model"), "bind_tools"),
            (GRAPH.replace('graph.add_edge("run", "ask")', ""), "back to the chatbot"),
            (GRAPH.replace("StateGraph(Sourced)", "StateGraph(MessagesState)"), "Declare that key"),
            (GRAPH.replace('.with_config({"recursion_limit": 10})', ""), "not set"),
            (
                GRAPH.replace('lambda s: {"messages": bound.invoke(s["messages"])}', "chatbot"),
                "through chatbot",
            ),
            (GRAPH.replace(": 10", ": 15"), "should be 10"),
            (GRAPH.replace("ToolNode(tools)", "ToolNode(tools[:1])"), "tools parameter"),
            (GRAPH.replace('invoke(s["messages"])', 'invoke(s["messages"][-1:])'), "Send it all"),
            (GRAPH.replace("[m.name", "sorted(m.name").replace('ess"]', 'ess")'), "in order"),
            (
                GRAPH.replace(
                    "    return graph", '    graph.add_edge("run", "cite")\n    return graph'
                ),
                "before the model had answered",
            ),
            (SOURCED_BY_COMMAND, "the calls that failed"),
            (GRAPH.replace('raise RuntimeError("Garbled.")', "pass"), "cannot be read"),
            (
                GRAPH.replace("if getattr(r", "if not reply.tool_calls and getattr(r"),
                "one good call",
            ),
            (SOURCES_PILE_UP, "takes no reducer"),
            (
                GRAPH.replace('raise RuntimeError("Garbled.")', 'return "ask"'),
                "asked the model again",
            ),
            (
                GRAPH.replace("if getattr(r", 'if len(state["messages"]) == 2 and getattr(r'),
                "took it for the answer",
            ),
            (
                GRAPH.replace(
                    "def cite(state):",
                    "def cite(state):\n"
                    '    at = max(n for n, m in enumerate(state["messages"]) if m.type == "human")',
                ).replace(
                    'm.name for m in state["messages"]', 'm.name for m in state["messages"][at:]'
                ),
                "each tool message",
            ),
        ],
    },
}

EQUIVALENT = {
    "11.3": {
        "without builder.add_edge('list_sources', END)": "A node with no way out ends a run.",
        "cannot be read.' -> ''": "The exercise asks only for the type.",
    }
}
