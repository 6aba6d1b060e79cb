PRELUDE = """
import operator
from typing import Annotated, TypedDict

from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.graph.message import add_messages
from langgraph.prebuilt import ToolNode
"""

STATE = """
class ChatState(TypedDict):
    messages: {}
    topic: {}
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

def cite(state):
    return {"sources": [m.name for m in state["messages"] if m.type == "tool"]}

def build_sourced_graph(model, tools):
    bound = model.bind_tools(tools)
    graph = StateGraph(Sourced)
    graph.add_node("ask", lambda s: {"messages": bound.invoke(s["messages"])})
    graph.add_node("run", ToolNode(tools))
    graph.add_node("cite", cite)
    graph.add_edge(START, "ask")
    graph.add_conditional_edges("ask", lambda s: "run" if s["messages"][-1].tool_calls else "cite")
    graph.add_edge("run", "ask")
    return graph.compile().with_config({"recursion_limit": 10})
"""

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
        ],
    },
    "11.2": {
        "right": ROUTER,
        "wrong": [
            (ROUTER.replace("in calls)", "in calls[:1])"), "not only the first"),
            (ROUTER.replace("return END", 'return "END"'), "use END"),
        ],
    },
    "11.3": {
        "right": GRAPH,
        "wrong": [
            (GRAPH.replace("model.bind_tools(tools)", "model"), "bind_tools"),
            (GRAPH.replace('graph.add_edge("run", "ask")', ""), "back to the chatbot"),
            (GRAPH.replace("StateGraph(Sourced)", "StateGraph(MessagesState)"), "Declare that key"),
            (GRAPH.replace('.with_config({"recursion_limit": 10})', ""), "nothing stopped it"),
        ],
    },
}
