"""Checks for 11 · Agents as graphs."""

from contextlib import suppress
from copy import deepcopy
from typing import Any

from langchain_core.messages import AIMessage, HumanMessage, ToolMessage, convert_to_messages
from langgraph.errors import GraphRecursionError
from langgraph.graph import END, START, StateGraph
from langgraph.pregel import Pregel

from utils.exercises.registry import NotAttempted, Wrong, exercise
from utils.messages import tr

from .agent_probes import GarblingModel, WatchedModel, brief, stock_call, texts
from .probes import require
from .two_tools import ChattyModel, both_tools, require_both_offered, shelf_call


class _HalfGarblingModel(GarblingModel, ChattyModel):
    """A turn of calls comes with a few words, and so with a garbled call beside the good ones."""


def _reply(*calls: dict[str, Any], text: str = "") -> AIMessage:
    numbered = [{"args": {}, "id": f"call_{n}", **call} for n, call in enumerate(calls, start=1)]
    return AIMessage(text, tool_calls=numbered)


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
        require(key in graph.channels, "ChatState has no key called {key}. It needs both.", key=key)
    state = graph.invoke({"messages": [("human", "Hi.")], "topic": "prices"})
    require(
        state["topic"] == "refunds",
        "A node changed topic from 'prices' to 'refunds', and it became {topic}. topic should "
        "be replaced, so it takes no reducer.",
        topic=brief(state["topic"]),
    )
    messages = state["messages"]
    if len(messages) == 1 and isinstance(messages[0], AIMessage):
        raise NotAttempted(
            "The reply still replaces the question. The reducer goes in Annotated[...]."
        )
    require(
        ("human", "Hi.") not in messages,
        "The question was kept, but ('human', 'Hi.') stayed a tuple. Use add_messages, which "
        "also turns it into a message.",
    )
    require(
        texts(messages) == ["Hi.", "Hello."],
        "After 'Hi.' and the reply 'Hello.', messages held {messages}. Use add_messages.",
        messages=texts(messages),
    )
    clearing = StateGraph(ChatState)
    clearing.add_node("clear", lambda _: {"topic": ""})
    clearing.add_edge(START, "clear")
    topic = clearing.compile().invoke({"messages": [], "topic": "prices"})["topic"]
    require(
        topic == "",
        "A node changed topic from 'prices' to '', and it became {topic}. Every update "
        "replaces topic, even an empty one, so it takes no reducer.",
        topic=brief(topic),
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
    stock, policy = stock_call(), {"name": "refund_policy", "args": {"topic": "issue_refund"}}
    for reply, expected, advice in [
        (_reply(text="Done."), END, tr("Look at the last message only, and use END.")),
        (_reply(stock), "tools", tr("Other calls go to the tools.")),
        (_reply(refund), "review", tr("Test for a refund first.")),
        (_reply(stock, refund), "review", tr("Look at every call, not only the first.")),
        (_reply(refund, stock), "review", tr("Look at every call, not only the last.")),
        (_reply(stock, refund, stock), "review", tr("Look at every call.")),
        (_reply(stock, policy), "tools", tr("Compare each call's whole name, and nothing else.")),
        (
            _reply({"name": "issue_refund_label"}),
            "tools",
            tr("Compare each call's whole name, and nothing else."),
        ),
        (
            _reply(refund, text="One moment."),
            "review",
            tr("A reply may have text beside its calls."),
        ),
        (_reply(text="I cannot use issue_refund."), END, tr("Go by the calls, not by the text.")),
    ]:
        names = [call["name"] for call in reply.tool_calls]
        for messages in ([*earlier, reply], [earlier[0], reply]):
            state = {"messages": deepcopy(messages)}
            got = route_with_review(state)
            require(
                got == expected,
                "For a last message with the text {content!r} and the calls {names}, you "
                "returned {got}, not {expected!r}. {advice}",
                content=reply.content,
                names=names,
                got=brief(got),
                expected=expected,
                advice=advice,
            )
            require(
                state == {"messages": messages},
                "Your router changed the state, so the next node would not find the calls. "
                "Only read it.",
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
    def build(model: WatchedModel | GarblingModel) -> Any:
        graph = build_sourced_graph(model, both_tools())
        require(
            isinstance(graph, Pregel),
            "You returned a {kind}. Return builder.compile(), with its limit.",
            kind=type(graph).__name__,
        )
        return graph

    request = {"messages": [("human", "What is in stock?")]}
    model = ChattyModel(turns=[[shelf_call(), stock_call()], stock_call("cable"), "7 of each."])
    graph = build(model)
    try:
        states = list(graph.stream(request, stream_mode="values"))
    except GraphRecursionError:
        raise Wrong("A run with two rounds of tool calls hit the limit. Set it to 10.") from None
    require_both_offered(model, "Call model.bind_tools(tools) for the chatbot node.")
    _require_agent_loop(model, states[-1])
    _require_sources(states[-1], ["find_shelf", "count_stock", "count_stock"])
    require(
        not any(state.get("sources") for state in states if "7 of each." not in _said(state)),
        "sources was set before the model had answered. Only the way out should lead to that node.",
    )

    graph = build(WatchedModel(turns=["Hello."], repeat=True))
    _require_sources(graph.invoke(request), [])
    follow_up = [*states[-1]["messages"], HumanMessage("Thank you.")]
    _require_sources(graph.invoke({"messages": follow_up}), states[-1]["sources"])
    _require_sources(graph.invoke(request), [])
    failed = deepcopy(states[-1]["messages"])
    [each for each in failed if each.type == "tool"][1].status = "error"
    sources = graph.invoke({"messages": failed}).get("sources")
    require(
        sources == ["find_shelf", "count_stock"],
        'Of three tool messages, the second has the status "error", and sources is {sources}. '
        "Leave out the calls that failed, and only those.",
        sources=brief(sources),
    )
    sources = graph.invoke(deepcopy(states[-1])).get("sources")
    require(
        sources == states[-1]["sources"],
        "Run again on its own final state, with no new call, the graph made sources "
        "{sources}. The node sets the whole list, so sources takes no reducer.",
        sources=brief(sources),
    )

    limit = (graph.config or {}).get("recursion_limit")
    require(
        limit == 10,
        "The graph's recursion limit is {limit}, and should be 10. with_config returns a new "
        "graph that has the limit: return that one.",
        limit=limit or tr("not set"),
    )
    for turns in (["One moment."], [stock_call(), "One moment."]):
        garbling = GarblingModel(turns=turns, repeat=True)
        with suppress(RuntimeError):
            build(garbling).invoke(request)
            raise Wrong(
                "The reply had a call that cannot be read, and the graph took it for the answer. "
                "Raise RuntimeError if a reply has invalid_tool_calls, as build_graph does."
            )
        # The GraphRecursionError of a graph that only goes round again is a RuntimeError too.
        require(
            len(garbling.requests) <= len(turns),
            "After a call that cannot be read, the graph asked the model again. Raise "
            "RuntimeError at that reply, as build_graph does.",
        )
    with suppress(RuntimeError):
        build(_HalfGarblingModel(turns=[stock_call(), ""])).invoke(request)
        raise Wrong(
            "A reply had one good call and one that cannot be read, and the graph passed over "
            "the second. Raise RuntimeError at any reply that has invalid_tool_calls, even if "
            "it has tool_calls too."
        )


def _said(state: dict[str, Any]) -> list[str]:
    return texts(convert_to_messages(state["messages"]))


def _require_agent_loop(model: WatchedModel, state: dict[str, Any]) -> None:
    said = _said(state)
    require(
        {"mouse: 7 in stock", "mouse: shelf B"} <= set(said),
        "The tools' results are missing from {said}. Route tool calls to a tool node that is "
        "made from the tools parameter, and keep add_messages on the messages.",
        said=brief(said),
    )
    require(
        len(model.requests) == 3,
        "The model never saw the tool's result. Add an edge from the tools back to the chatbot.",
    )
    require(
        said[0] == "What is in stock?" and said[-1] == "7 of each.",
        "The messages ended as {said}. They should run from the question to the answer.",
        said=brief(said),
    )
    require(
        texts(model.requests[-1]) == said[:-1],
        'For its answer the model was sent {requests}. Send it all of state["messages"].',
        requests=brief(texts(model.requests[-1])),
    )


def _require_sources(state: dict[str, Any], expected: list[str]) -> None:
    require(
        "sources" in state,
        'The final state has no "sources". Declare that key in the state, route to your new '
        "node where the graph used to end, and have it return a list even when no tool ran.",
    )
    require(
        state["sources"] == expected,
        "The conversation's tool messages came from {expected}, but sources is {sources}. "
        "List the name of each tool message in the state, in order.",
        expected=expected,
        sources=brief(state["sources"]),
    )


@exercise(
    "11.4",
    "A reducer of your own",
    hints=[
        "Start from a copy, dict(basket). A product may be in either dictionary, or in both.",
        "For each product in change, add its quantity to basket.get(product, 0).",
        "Last, build a dictionary of only those products whose quantity is above zero.",
    ],
)
def a_reducer_of_your_own(update_basket: Any) -> None:
    cases: list[tuple[dict[str, int], dict[str, int], dict[str, int], str]] = [
        ({"mouse": 2}, {"mouse": 3}, {"mouse": 5}, tr("Add the change to what was there.")),
        ({}, {"mouse": 1}, {"mouse": 1}, tr("A new product starts from zero.")),
        ({"pen": 1, "bag": 2}, {}, {"pen": 1, "bag": 2}, tr("What is not mentioned stays.")),
        (
            {"pen": 1, "cable": 5, "bag": 1},
            {"mouse": 1, "cable": -2, "bag": 1},
            {"pen": 1, "cable": 3, "bag": 2, "mouse": 1},
            tr("Apply every part of the change, and keep the rest of the basket."),
        ),
        ({"pen": 1, "cable": 2}, {"cable": -2}, {"pen": 1}, tr("At zero, a product leaves.")),
        ({"cable": 2}, {"cable": -3}, {}, tr("Below zero, a product leaves too.")),
        ({"pen": 1}, {"cable": -1, "bag": 0}, {"pen": 1}, tr("That holds for a new product too.")),
        ({}, {"pen": 1, "cable": -1, "bag": 0}, {"pen": 1}, tr("An empty basket is no exception.")),
    ]
    for basket, change, expected, advice in cases:
        arguments = dict(basket), dict(change)
        call = f"update_basket({basket}, {change})"
        try:
            got = update_basket(*arguments)
        except KeyError as error:
            raise Wrong(
                "{call} raised KeyError: {error}. A product may be in only one of the two "
                "dictionaries. .get(product, 0) and .pop(product, None) allow for that.",
                call=call,
                error=error,
            ) from None
        require(
            got == expected,
            "{call} returned {got}, not {expected}. {advice}",
            call=call,
            got=brief(got),
            expected=expected,
            advice=advice,
        )
        require(
            arguments == (basket, change),
            "After {call}, its arguments were {arguments} and {arguments2}. A second call "
            "with them would give another result. Work on a copy.",
            call=call,
            arguments=arguments[0],
            arguments2=arguments[1],
        )
