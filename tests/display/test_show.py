import subprocess
import sys
from html.parser import HTMLParser
from types import SimpleNamespace
from typing import Literal

import IPython.display
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.tools import StructuredTool, tool
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolRuntime
from pydantic import BaseModel, Field

from utils import ScriptedModel, show
from utils.display.dispatch import views_of
from utils.settings import CourseError


def plain(thing):
    return views_of(thing)[0]["text/plain"]


def columns(thing):
    rows = plain(thing).split("\n\n")[-1].splitlines()[2:]
    return [[text.strip() for text in row.split("  ") if text] for row in rows]


def tool_with(schema, description="Does it."):
    return StructuredTool(name="it", description=description, args_schema=schema, func=print)


class Line(BaseModel):
    product: str = Field(description="상품")
    quantity: int = Field(1, ge=1, lt=10)


class Category(BaseModel):
    parent: "Category | None" = None


def test_a_tool_shows_what_the_model_is_sent_and_no_hidden_argument():
    @tool
    def order(lines: list[Line], runtime: ToolRuntime, unit: Literal["C", "F"] | None = None):
        """Place an order."""

    assert plain(order).startswith("Tool: order\nPlace an order.\n")
    assert columns(order) == [
        ["lines", "array of object", "yes"],
        ["lines[].product", "string", "yes", "상품"],
        ["lines[].quantity", "integer (at least 1, below 10)", "no, default 1"],
        ["unit", '"C" or "F" or null', "no, default null"],
    ]


def test_unusual_schemas():
    assert plain(tool_with({"type": "object", "properties": {}})).endswith("No arguments.")
    loose = {"type": "object", "properties": {"a": True, "b": {"type": ["string", "null"]}}}
    assert columns(tool_with(loose)) == [["a", "any", "no"], ["b", "string or null", "no"]]
    assert columns(tool_with(Category))[0][0] == "parent"
    assert len(views_of([tool_with(Line), tool_with(Category)])) == 2


def test_a_table_lines_up_hangul_and_numbers_and_allows_gaps():
    assert plain([{"item": "노트북", "won": 1500000}, {"item": "pen", "won": 5, "new": True}]) == (
        "item        won  new\n------  -------  ----\n노트북  1500000\npen           5  True"
    )


def test_a_long_table_is_cut_and_says_so():
    text = plain([{"n": n} for n in range(5000)])
    assert text.endswith("99\nThe first 100 of 5,000 rows.")


def builder(name="tools"):
    graph = StateGraph(MessagesState)
    graph.add_node(name, lambda state: {})
    graph.add_node("chat", lambda state: {})
    graph.add_edge(name, "chat")
    graph.add_conditional_edges("chat", lambda state: "done", {"done": END, name: name})
    return graph.add_edge(START, "chat")


def test_a_graph_is_mermaid_without_colours_and_a_list_of_edges():
    (view,) = views_of(builder().compile())
    assert view["text/plain"].splitlines() == [
        "START -> chat",
        "chat -> tools (conditional)",
        "chat -> END (conditional: done)",
        "tools -> chat",
    ]
    assert [line.strip() for line in view["text/vnd.mermaid"].splitlines()[3:]] == [
        'n0(["START"])',
        'n1["chat"]',
        'n2["tools"]',
        'n3(["END"])',
        "n0 --> n1",
        "n1 -.-> n2",
        'n1 -.->|"done"| n3',
        "n2 --> n1",
    ]


def test_a_nodes_name_stays_text():
    (view,) = views_of(builder('<b>"환불"').compile())
    assert 'n2["#60;b#62;#34;환불#34;"]' in view["text/vnd.mermaid"]


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.seen = set()
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.seen.add(tag)


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(st.text())
@example("</td><i>3 < 4 & 5</i>")
def test_any_text_stays_text(text):
    call = {"name": text, "args": {text: text}, "id": "a"}
    reply = AIMessage(text, name=text, tool_calls=[call], response_metadata={"model_name": text})
    schema = {"type": "object", "properties": {f"x{text}": {"description": text}}}
    for thing in [
        [("user", text), reply, ToolMessage(text, tool_call_id="a")],
        [{text: text}],
        tool_with(schema, description=text),
    ]:
        seen = Tags(views_of(thing)[0]["text/html"]).seen
        assert seen <= {"div", "table", "tr", "th", "td", "br", "p", "b"}


@pytest.mark.parametrize(
    ("thing", "advice"),
    [
        (8000, "got int. Use print"),
        ({"price": 1}, "got dict. Use print"),
        (["a", 1], "got list"),
        (len, "put @tool"),
        (StructuredTool, r"StructuredTool\(\)"),
        (builder(), "compile"),
        (ScriptedModel(turns=[]), "invoke"),
        ({"messages": [3]}, "could not read these as messages"),
        ([("tool", "no id")], "could not read these as messages"),
    ],
)
def test_anything_else_gets_advice(thing, advice):
    with pytest.raises(CourseError, match=advice):
        show(thing)


def test_a_notebook_gets_both_forms(monkeypatch):
    shown = []
    monkeypatch.setattr(IPython, "get_ipython", SimpleNamespace)
    monkeypatch.setattr(IPython.display, "display", lambda view, raw: shown.append(view))
    show(AIMessage("Hi"))
    assert [sorted(view) for view in shown] == [["text/html", "text/plain"]]


def test_a_script_gets_text_and_loads_nothing_heavy():
    script = (
        "import sys; from utils import show; show(('user', 'Hi')); show([{'a': 1}]); "
        "print({'langgraph', 'pandas', 'IPython'} & set(sys.modules))"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.stdout == "Question  Hi\na\n-\n1\nset()\n", result.stderr
