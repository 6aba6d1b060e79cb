PRELUDE = """
import operator
from typing import Annotated, TypedDict

from langchain_core.runnables.config import ContextThreadPoolExecutor
from langchain_core.tools import StructuredTool
from langgraph.errors import GraphBubbleUp
from langgraph.graph import END, START, StateGraph
from langgraph.types import Command

class Panel(TypedDict):
    question: str
    answers: Annotated[list, operator.add]

"""

NODE = """
def node_for(name, agent):
    def node(state):
        try:
            reply = agent.invoke({"messages": [("user", state["question"])]})["messages"][-1]
        except GraphBubbleUp:
            raise
        except Exception:
            return {"answers": [name + " failed."]}
        return {"answers": [name + ": " + reply.text]}
    return node
"""
PRELUDE += NODE

AS_TOOL = """
def as_tool(agent, name, description):
    def ask(question: str):
        messages = agent.invoke({"messages": question})["messages"]
        last = messages[-1]
        if last.type == "tool":
            at = max(n for n, m in enumerate(messages) if m.type == "ai")
            return " ".join(m.text for m in messages[at + 1 :])
        return "No answer." if last.invalid_tool_calls else last.text or "Nothing."
    return StructuredTool.from_function(ask, name=name, description=description)
"""

HAND_OFF = """
def hand_off(reply, desks):
    if not reply.tool_calls:
        return Command(update={"messages": [("ai", reply.text)]}, goto=END)
    name = reply.tool_calls[0]["name"]
    return Command(goto=desks[name] if name in desks else "human")
"""

EARLY = 'early = lambda result: {"messages": result["messages"][:2]}'
PANEL = """
def build_panel(specialists):
    graph = StateGraph(Panel)
    previous = START
    for name, agent in specialists.items():
        graph.add_node(name, node_for(name, agent))
        graph.add_edge(previous, name)
    return graph.compile()
"""

ONE_NODE = """
def build_panel(specialists):
    def ask_all(state):
        nodes = [node_for(name, agent) for name, agent in specialists.items()]
        with ContextThreadPoolExecutor() as pool:
            return {"answers": list(pool.map(lambda node: node(state)["answers"][0], nodes))}
    return StateGraph(Panel).add_node(ask_all).add_edge(START, "ask_all").compile()
"""

REPR_OF_BLOCKS = """
def as_tool(agent, name, description):
    def ask(question: str) -> str:
        *_, last = agent.invoke({"messages": question})["messages"]
        return str(last.content)
    return StructuredTool.from_function(ask, name=name, description=description)
"""

READS_CONTENT = """
def node_for(name, agent):
    def node(state):
        reply = agent.invoke({{"messages": state["question"]}})["messages"][-1]
        return {{"answers": [{}]}}
    return node
"""

ANSWERS = {
    "13.1": {
        "right": AS_TOOL,
        "wrong": [
            (AS_TOOL.replace("last.text", "last"), "only text"),
            (AS_TOOL.replace('"No answer."', "last.text"), "garbled call"),
            (AS_TOOL.replace("[-1]", "[1]"), "last message alone"),
            (AS_TOOL.replace("name=name", 'name="ask_stock"'), "Keep the name"),
            (AS_TOOL.replace("last = messages[-1]", 'return {"messages": messages}'), "only text"),
            (AS_TOOL.replace(".text", ".content"), "not its .content"),
            (REPR_OF_BLOCKS, "joins them"),
            (
                """
from langchain_core.tools import tool
def as_tool(agent, name, description):
    past = []
    @tool(name, description=description)
    def ask(question: str) -> str:
        past[:] = agent.invoke({"messages": past + [("human", question)]})["messages"]
        last = past[-1]
        return last.text
    return ask
""",
                "new question alone",
            ),
            (AS_TOOL.replace(' or "Nothing."', ""), "said nothing"),
            (AS_TOOL.replace("[at + 1 :]", "[-1:]"), "three return_direct results"),
            (AS_TOOL.replace("[at + 1 :]", ' if m.type == "tool"'), "no earlier result"),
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
            (HAND_OFF.replace("[0]", "[-1]"), "first call"),
            (HAND_OFF.replace('("ai", reply.text)', "reply.text"), "the reply itself"),
            (HAND_OFF.replace("not reply.tool_calls", "reply.text"), "One moment."),
            (HAND_OFF.replace("desks[name]", "desks.pop(name)"), "Only read"),
            (HAND_OFF.replace("reply.text)]", "reply.text)] if reply.text else []"), "it was lost"),
        ],
    },
    "13.3": {
        "right": [PANEL, ONE_NODE],
        "wrong": [
            (PANEL.replace("(previous, name)", "(previous, name); previous = name"), "one after"),
            (PANEL.replace("node_for(name,", "node_for('agent',"), '"name: answer"'),
            (PANEL.replace("graph.compile()", "graph"), "compile()"),
            (READS_CONTENT.format('f"{name}: {reply.content}"') + PANEL, "not its .content"),
            (READS_CONTENT.format('name + ": " + reply.content') + PANEL, "not its .content"),
            (ONE_NODE.replace("pool.map", "map"), "one after"),
            (NODE.replace("except Exception", "except KeyError") + PANEL, "legal raised"),
            (NODE.replace('[name + " failed."]', "[]") + PANEL, "names legal"),
            (NODE.replace("GraphBubbleUp", "KeyError") + PANEL, "took that for a failure"),
            (NODE.replace('("user",', '("ai",') + PANEL, "as a human message"),
            (
                PANEL.replace(
                    "node_for(name, agent)", "lambda state: node_for(name, agent)(state)"
                ),
                "the same specialist",
            ),
            (
                EARLY + PANEL.replace("name, agent))", "name, agent | early))"),
                "before the final one",
            ),
            (NODE.replace("except Exception", "except OSError") + PANEL, "raised ValueError"),
            (
                NODE.replace("except GraphBubbleUp", "except (GraphBubbleUp, RecursionError)")
                + PANEL,
                "raised GraphRecursionError",
            ),
        ],
    },
}

NO_LIMIT_ASKED = "The exercise names no limit, and the graph has no loop."
EQUIVALENT = {
    "13.2": {
        "invalid_tool_calls ->": "the exercise does not ask for it",
        "only the first of reply.tool_calls": "The loop returns at the first call.",
    },
    "13.3": {
        "without 'ask'": "That list is only for the drawing: a Send names its own node.",
        "without builder.add_edge('ask', END)": "A node with no way out ends its branch.",
        "-> builder.compile()": NO_LIMIT_ASKED,
        "without recursion_limit=8": NO_LIMIT_ASKED,
        "8 -> ": NO_LIMIT_ASKED,
        "without {type(error).__name__}": "The exercise does not ask for the kind of failure.",
    },
}
