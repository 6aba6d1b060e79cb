"""Checks for 11 · Agents as graphs."""

from typing import Any

from langchain_core.messages import AIMessage, HumanMessage, ToolMessage
from langgraph.errors import GraphRecursionError
from langgraph.graph import END, START, StateGraph
from langgraph.pregel import Pregel

from utils.exercises.agent_probes import (
    WatchedModel,
    brief,
    count_stock,
    require_tools_offered,
    stock_call,
    stuck_model,
    texts,
)
from utils.exercises.probes import require
from utils.exercises.registry import NotAttempted, Wrong, exercise


def _reply(*calls: dict[str, Any]) -> AIMessage:
    numbered = [{"args": {}, "id": f"call_{n}", **call} for n, call in enumerate(calls, start=1)]
    return AIMessage("", tool_calls=numbered)


@exercise(
    "11.1",
    "A state that forgets",
    hints=[
        "A key without a reducer is replaced by each update.",
        "Give messages the type Annotated[list, add_messages], and leave topic as it is.",
    ],
)
def a_state_that_forgets(ChatState: Any) -> None:
    builder = StateGraph(ChatState)
    builder.add_node("reply", lambda _: {"messages": [AIMessage("Hello.")], "topic": "refunds"})
    builder.add_edge(START, "reply")
    graph = builder.compile()
    for key in ("messages", "topic"):
        require(key in graph.channels, f"ChatState has no key called {key}. It needs both.")
    state = graph.invoke({"messages": [("human", "Hi.")], "topic": "prices"})
    require(
        state["topic"] == "refunds",
        f"A node changed topic from 'prices' to 'refunds', and it became {brief(state['topic'])}. "
        "topic should be replaced, so it takes no reducer.",
    )
    if len(state["messages"]) == 1:
        if ChatState.__annotations__["messages"] is list:
            raise NotAttempted
        raise Wrong("The reply still replaces the question. The reducer goes in Annotated[...].")
    require(
        isinstance(state["messages"][0], HumanMessage),
        "Both messages were kept, but ('human', 'Hi.') stayed a tuple. "
        "Use add_messages, which also turns it into a message.",
    )


@exercise(
    "11.2",
    "A third way out",
    hints=[
        'Collect the names in state["messages"][-1].tool_calls.',
        'Test for "issue_refund" among all the names first, then for any name at all.',
    ],
)
def a_third_way_out(route_with_review: Any) -> None:
    refund = {"name": "issue_refund"}
    earlier = [HumanMessage("Refund it."), _reply(refund), ToolMessage("ok", tool_call_id="call_1")]
    for label, reply, expected, advice in [
        ("no tool call", AIMessage("Done."), END, "Look at the last message only, and use END."),
        ("a call to count_stock", _reply(stock_call()), "tools", "Other calls go to the tools."),
        ("a call to issue_refund", _reply(refund), "review", "Test for a refund first."),
        (
            "calls to count_stock and issue_refund",
            _reply(stock_call(), refund),
            "review",
            "Look at every call, not only the first.",
        ),
        (
            "calls to issue_refund and count_stock",
            _reply(refund, stock_call()),
            "review",
            "Look at every call, not only the last.",
        ),
    ]:
        got = route_with_review({"messages": [*earlier, reply]})
        require(
            got == expected,
            f"For a last message with {label}, you returned {brief(got)}, not {expected!r}. "
            + advice,
        )


@exercise(
    "11.3",
    "A graph that lists its sources",
    hints=[
        'Your state needs "sources": list beside "messages". Start from build_graph.',
        'The new node returns {"sources": [...]}, from the messages whose .type is "tool".',
        'Give add_conditional_edges the map {"tools": "tools", END: "list_sources"}.',
    ],
)
def a_graph_that_lists_its_sources(build_sourced_graph: Any) -> None:
    def run(model: WatchedModel) -> dict[str, Any]:
        graph = build_sourced_graph(model, [count_stock])
        require(
            isinstance(graph, Pregel),
            f"You returned a {type(graph).__name__}. Return builder.compile(), with its limit.",
        )
        state: dict[str, Any] = graph.invoke({"messages": [HumanMessage("What is in stock?")]})
        return state

    model = WatchedModel(turns=[stock_call(), stock_call("cable"), "7 of each."])
    try:
        state = run(model)
    except GraphRecursionError:
        raise Wrong("A run with two tool calls hit the limit. Set it to 10.") from None
    require_tools_offered(model, "Call model.bind_tools(tools) for the chatbot node.")
    said = texts(state["messages"])
    require("mouse: 7 in stock" in said, "The tool never ran. Route tool calls to a tool node.")
    require(
        len(model.requests) == 3,
        "The model never saw the tool's result. Add an edge from the tools back to the chatbot.",
    )
    require(
        said[0] == "What is in stock?" and said[-1] == "7 of each.",
        f"The messages ended as {brief(said)}. They should run from the question to the answer.",
    )
    require(
        "sources" in state,
        'The final state has no "sources". Declare that key in the state, '
        "and route to your new node where the graph used to end.",
    )
    require(
        state["sources"] == ["count_stock", "count_stock"],
        f"After two calls to count_stock, sources is {brief(state['sources'])}. "
        "List the name of each tool message.",
    )
    sources = run(WatchedModel(turns=["Hello."])).get("sources")
    require(sources == [], f"With no tool call, sources is {brief(sources)}, not [].")
    try:
        run(stuck_model())
    except GraphRecursionError:
        return
    raise Wrong("A model made 20 tool calls in a row and nothing stopped it. Set recursion_limit.")
