"""A graph as Mermaid text, which JupyterLab draws offline, and as a list of its edges.

LangGraph's own drawing has fixed colours that cannot be read in the dark theme.
"""

import re

from langchain_core.runnables.graph import Edge, Graph

from utils.display.layout import View
from utils.messages import tr

_ENDS = {"__start__": "START", "__end__": "END"}


def graph_view(graph: Graph) -> View:
    nodes = _in_reading_order(graph)
    edges = sorted(
        graph.edges, key=lambda e: (nodes.index(e.source), nodes.index(e.target), str(e.data))
    )
    joined = {node for edge in edges for node in (edge.source, edge.target)}
    alone = [_name(node) for node in nodes if node not in joined]
    lines = [*map(_in_words, edges), *(tr("{node} (no edges)", node=node) for node in alone)]
    return {"text/plain": "\n".join(lines), "text/vnd.mermaid": _mermaid(nodes, edges, lines)}


def _in_reading_order(graph: Graph) -> list[str]:
    """Breadth first from START with END last, and the same on every run."""
    order = [node for node in graph.nodes if node == "__start__"]
    for node in order:  # grows as it is read
        order.extend(sorted({e.target for e in graph.edges if e.source == node} - set(order)))
    order.extend(sorted(set(graph.nodes) - set(order)))
    return sorted(order, key=lambda node: node == "__end__")


def _in_words(edge: Edge) -> str:
    notes = [tr("conditional")] * edge.conditional
    notes += [str(edge.data)] if edge.data is not None else []
    arrow = f"{_name(edge.source)} -> {_name(edge.target)}"
    return f"{arrow} ({': '.join(notes)})" if notes else arrow


def _mermaid(nodes: list[str], edges: list[Edge], in_words: list[str]) -> str:
    fits_across = sum(len(_name(node)) + 8 for node in nodes) <= 80
    lines = [
        f"flowchart {'LR' if fits_across else 'TD'}",
        "accTitle: " + tr("The nodes and edges of the graph"),
        "accDescr: " + re.sub(r"[^\w .,()]", " ", ", ".join(in_words).replace("->", "to")),
    ]
    for number, node in enumerate(nodes):
        label = _quoted(_name(node))
        lines.append(f"n{number}([{label}])" if node in _ENDS else f"n{number}[{label}]")
    for edge in edges:
        arrow = "-.->" if edge.conditional else "-->"
        label = f"|{_quoted(str(edge.data))}|" if edge.data not in (None, "") else ""
        lines.append(f"n{nodes.index(edge.source)} {arrow}{label} n{nodes.index(edge.target)}")
    return "\n    ".join(lines)


def _name(node: str) -> str:
    return _ENDS.get(node, node)


def _quoted(text: str) -> str:
    """Mermaid reads labels as HTML and Markdown, so punctuation goes in as character codes."""
    return '"' + re.sub(r"[^\w .]|\b_|_\b", lambda found: f"#{ord(found[0])};", text) + '"'
