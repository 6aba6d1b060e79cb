PRELUDE = """
import operator
from typing import Annotated, TypedDict

from langchain_core.tools import StructuredTool
from langgraph.graph import END, START, StateGraph
from langgraph.types import Command

class Panel(TypedDict):
    question: str
    answers: Annotated[list, operator.add]

def node_for(name, agent):
    def node(state):
        reply = agent.invoke({"messages": [("user", state["question"])]})["messages"][-1]
        return {"answers": [name + ": " + reply.content]}
    return node
"""

AS_TOOL = """
def as_tool(agent, name, description):
    def ask(question: str):
        return agent.invoke({"messages": question})["messages"][-1].content
    return StructuredTool.from_function(ask, name=name, description=description)
"""

HAND_OFF = """
def hand_off(reply, desks):
    if not reply.tool_calls:
        return Command(update={"messages": [("ai", reply.text)]}, goto=END)
    name = reply.tool_calls[0]["name"]
    return Command(goto=desks[name] if name in desks else "human")
"""

PANEL = """
def build_panel(specialists):
    graph = StateGraph(Panel)
    previous = START
    for name, agent in specialists.items():
        graph.add_node(name, node_for(name, agent))
        graph.add_edge(previous, name)
    return graph.compile()
"""

ANSWERS = {
    "13.1": {
        "right": AS_TOOL,
        "wrong": [
            (AS_TOOL.replace("[-1].content", "[-1]"), "only text"),
            (AS_TOOL.replace("[-1]", "[-2]"), "last message alone"),
        ],
    },
    "13.2": {
        "right": HAND_OFF,
        "wrong": [
            (
                HAND_OFF.replace('"human")', '"human", update={"messages": [reply]})'),
                "Leave it out",
            ),
            (HAND_OFF.replace('else "human"', "else END"), "not 'human'"),
            (HAND_OFF.replace('update={"messages": [("ai", reply.text)]}, ', ""), "it was lost"),
        ],
    },
    "13.3": {
        "right": PANEL,
        "wrong": [
            (PANEL.replace("(previous, name)", "(previous, name); previous = name"), "one after"),
            (PANEL.replace("node_for(name,", "node_for('agent',"), '"name: answer"'),
            (PANEL.replace("graph.compile()", "graph"), "compile()"),
        ],
    },
}
