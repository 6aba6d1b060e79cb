"""Checks for lesson 22: many tools."""

import copy
import math
from collections.abc import Sequence
from numbers import Real
from typing import Any

from langchain.agents import create_agent
from langchain.agents.middleware import AgentMiddleware
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolMessage
from langchain_core.tools import BaseTool, StructuredTool, ToolException

from utils.exercises.registry import NotAttempted, Wrong, exercise
from utils.messages import tr

from .agent_probes import WatchedModel, brief
from .probes import require

_RANKINGS = {"Q1": ["a", "b", "c", "d"], "Q2": ["d", "c", "b", "a"], "Q3": ["b", "d", "a", "c"]}


@exercise(
    "22.1",
    "A score that miscounts",
    hints=[
        "What does any(...) say when only one of two tools is found? And of an empty list?",
        "Use all(...), and leave out the cases whose list is empty before you divide.",
    ],
)
def check_recall(recall: Any) -> None:
    def score(cases: list[tuple[str, list[str]]], k: int) -> float:
        share = recall(copy.deepcopy(cases), lambda question: list(_RANKINGS[question]), k)
        require(isinstance(share, Real), "recall gave {got}. Return a number.", got=brief(share))
        return float(share)

    half_found = [("Q1", ["a", "d"])]
    small_talk = [("Q1", ["a"]), ("Q2", []), ("Q3", ["c"])]
    if score(half_found, 2) == 1 and math.isclose(score(small_talk, 2), 1 / 3):
        raise NotAttempted("A case that needs two tools counts as found when only one of them is.")
    first_k = tr("Look at the first k names that rank(question) gives, no more and no fewer.")
    every = tr("A case counts only if every tool that it needs is among the first k.")
    probes = [
        ([("Q1", ["b"])], 2, 1, first_k),
        ([("Q1", ["c"])], 2, 0, first_k),
        ([("Q1", ["c"])], 3, 1, first_k),
        (half_found, 2, 0, every),
        ([("Q1", ["a", "d", "b"])], 3, 0, every),
        ([("Q1", ["a", "b"])], 2, 1, tr("The needed tools may take up all k places.")),
        ([("Q1", ["b", "a"])], 2, 1, tr("The order of the needed tools does not matter.")),
        ([("Q1", ["a"]), ("Q2", ["a"]), ("Q3", ["b"])], 1, 2 / 3, tr("Give the share, unrounded.")),
        (
            [("Q1", ["a"]), ("Q1", ["a"]), ("Q1", ["d"])],
            1,
            2 / 3,
            tr("Count every case, even if its question is repeated."),
        ),
        (small_talk, 2, 1 / 2, tr("A case that needs no tool is neither a hit nor a miss.")),
    ]
    for cases, k, expected, advice in probes:
        share = score(cases, k)
        rankings = {question: _RANKINGS[question] for question, _ in cases}
        require(
            math.isclose(share, expected),
            "For the cases {cases}, the rankings {rankings} and k={k}, recall gave {share:g}, "
            "expected {expected:g}. {advice}",
            cases=cases,
            rankings=rankings,
            k=k,
            share=share,
            expected=expected,
            advice=advice,
        )


_NAMES = ["price", "stock", "track", "refund", "manual", "hours"]
# "secret" is in the index, but not in the agent.
_NEAREST = {
    "Any left?": ["secret", "stock", "hours", "price", "track", "manual", "refund"],
    "Where is it?": ["manual", "track", "secret", "refund", "stock", "hours", "price"],
    "Still on sale?": ["hours", "stock", "refund", "price", "secret", "manual", "track"],
}


def _rank(question: Any) -> list[str]:
    require(
        isinstance(question, str) and question in _NEAREST,
        'rank was given {got}. Give it the .text of one message whose type is "human".',
        got=brief(question),
    )
    return list(_NEAREST[question])


def _require_offer(picker: Any, said: list[str], expected: list[str], told: str) -> None:
    """Both requests of a run, before a tool's result and after it, must offer `expected`."""
    require(
        isinstance(picker, AgentMiddleware),
        "You returned {got}. Return a function that has @wrap_model_call on the line above def.",
        got=brief(picker),
    )
    messages: list[Any] = [SystemMessage("Be brief.")]
    for text in said:
        blocks: list[Any] = [{"type": "text", "text": part} for part in (text[:3], text[3:])]
        messages += [HumanMessage(blocks), AIMessage("Let me see.")]
    tools = [StructuredTool.from_function(lambda: "Done.", None, name, "A toy.") for name in _NAMES]
    model = WatchedModel(turns=[{"name": expected[0]}, "Done."])
    agent = create_agent(model, tools, middleware=[picker])
    agent.invoke({"messages": messages[:-1]}, {"recursion_limit": 10})
    offered = [[tool.name for tool in sent.get("tools", [])] for sent in model.options]
    require(len(offered) == 2, "Call handler once for each request, and return what it gives.")
    for got in offered:
        if got == _NAMES:
            advice = tr("Pass handler the copy that request.override(tools=...) returns.")
        elif sorted(got) == sorted(expected):
            advice = tr("Keep the order of request.tools.")
        elif len(got) != len(set(got)):
            advice = tr("Offer each tool once.")
        else:
            advice = told
        require(
            got == expected,
            "The agent has {names}. The customer said {said}, for which rank gives {ranked}. "
            "You offered {got}, expected {expected}. {advice}",
            names=_NAMES,
            said=said,
            ranked=[_NEAREST[text] for text in said],
            got=got,
            expected=expected,
            advice=advice,
        )


@exercise(
    "22.2",
    "Tools that are always offered",
    hints=[
        "Start from picking. Before you pick, set aside the tools that are named in always.",
        "pick(question, others, k, rank) gives the nearest k of the others. Then go through "
        "request.tools, and keep each tool that is in always or was picked.",
    ],
)
def check_make_picker(make_picker: Any) -> None:
    first, second, third = _NEAREST
    for always, k, conversations in [
        ([], 2, [([first], ["stock", "hours"]), ([first, second], ["track", "manual"])]),
        (["refund"], 1, [([first], ["stock", "refund"]), ([third], ["refund", "hours"])]),
        (["track", "price"], 2, [([third, second], ["price", "track", "refund", "manual"])]),
        (["secret", "hours"], 1, [([third], ["stock", "hours"])]),
    ]:
        given = list(always)
        picker = make_picker(_rank, given, k)
        told = tr(
            "Here always={always} and k={k}. Search with the latest message, and give the k "
            "places to tools that are in request.tools and not in always.",
            always=always,
            k=k,
        )
        try:
            for said, expected in conversations:
                _require_offer(picker, said, expected, told)
        except Wrong:
            require(
                set(given) <= set(always),
                "The list always grew from {before} to {after}, so one request's tools were "
                "offered in the next. Make a new list for each request.",
                before=always,
                after=given,
            )
            raise


def _play(
    middleware: Any,
    names: list[str],
    turns: list[list[str]],
    broken: int,
    earlier: Sequence[BaseMessage] = (),
) -> tuple[list[list[str]], list[str], list[BaseMessage]]:
    """The tools offered at each turn, the tools that ran, and the conversation.

    Each turn is the names that the model calls at once. The run numbered `broken` fails, if any.
    """
    ran: list[str] = []

    def toy_tool(name: str) -> BaseTool:
        def run() -> str:
            ran.append(name)
            if len(ran) == broken:
                raise ToolException("The system is down.")
            return f"{name} ran"

        return StructuredTool.from_function(
            run, name=name, description="A toy tool.", handle_tool_error=True
        )

    model = WatchedModel(turns=[*([{"name": name} for name in turn] for turn in turns), "Done."])
    agent = create_agent(model, [toy_tool(name) for name in names], middleware=middleware)
    start: Any = {"messages": [*earlier, HumanMessage("Go.")]}
    messages = agent.invoke(start, {"recursion_limit": 40})
    offered = [sorted(tool.name for tool in sent.get("tools", [])) for sent in model.options]
    return offered, ran, messages["messages"]


def _require_gate(
    middleware: Any,
    name: str,
    first: str,
    turns: list[list[str]],
    opens: int | None,
    advice: str,
    broken: int,
) -> None:
    """Play `turns`, in which `name` should be usable from the turn numbered `opens` onwards."""
    names = [first, name, "get_price"]
    offered, ran, messages = _play(middleware, names, turns, broken)
    told = (
        tr(
            "With only_after({name!r}, {first!r}), the model called {calls}.",
            name=name,
            first=first,
            calls=tr(", then ").join(" + ".join(turn) for turn in turns),
        )
        + ["", tr(" The first call failed."), tr(" The second call failed.")][broken]
    )
    usable = [
        sorted(each for each in names if each != name or (opens is not None and number >= opens))
        for number in range(len(turns) + 1)
    ]
    require(
        len(offered) == len(usable),
        "{told} It was asked {got} times, not {expected}. Call handler once for each request "
        "to the model.",
        told=told,
        got=len(offered),
        expected=len(usable),
    )
    for number, (got, expected) in enumerate(zip(offered, usable, strict=True), 1):
        require(
            got == expected,
            "{told} Request {number} offered {got}, expected {expected}. {advice}",
            told=told,
            number=number,
            got=got,
            expected=expected,
            advice=advice,
        )
    calls = [(each, each in usable[at]) for at, turn in enumerate(turns) for each in turn]
    should_run = sorted(each for each, may_run in calls if may_run)
    require(
        sorted(ran) == should_run,
        "{told} The tools that ran were {ran}, expected {expected}. Hiding does not stop a "
        "call: in @wrap_tool_call, refuse an early one and call handler once for the rest.",
        told=told,
        ran=sorted(ran),
        expected=should_run,
    )
    ids = [call["id"] for message in messages for call in getattr(message, "tool_calls", [])]
    results = {m.tool_call_id: m for m in messages if isinstance(m, ToolMessage)}
    for call_id, (each, may_run) in zip(ids, calls, strict=True):
        require(
            call_id in results,
            "{told} The call to {name} got no result. Return handler(request), or a "
            'ToolMessage with tool_call_id=request.tool_call["id"].',
            told=told,
            name=each,
        )
        result = results[call_id]
        require(
            may_run or (result.status == "error" and first in result.text),
            "{told} The refusal has status {status!r} and text {text}. Give it "
            'status="error", and name {first} in it.',
            told=told,
            status=result.status,
            text=brief(result.text),
            first=first,
        )


def _require_unknown_name_passed_on(middleware: Any, names: list[str]) -> None:
    """A call to a tool that the agent lacks should get the result that it gets with no gate."""
    turns = [["get_weather"]]
    usual = _play([], names, turns, 0)[2][2]
    try:
        messages = _play(middleware, names, turns, 0)[2]
    except AttributeError:  # request.tool is None
        messages = []
    require(
        any(message.type == "tool" and message.text == usual.text for message in messages),
        "The model called get_weather, which the agent lacks, and did not get the usual error "
        'back. For such a call request.tool is None: read request.tool_call["name"], and pass '
        "the call on to handler.",
    )


def _require_mention_is_no_result(middleware: Any, name: str, first: str) -> None:
    """Neither a customer nor another tool unlocks `name` by naming `first`."""
    said = f"{first} ran"  # not translated
    earlier = [
        HumanMessage(said, name=first),
        AIMessage("", tool_calls=[{"name": "get_price", "args": {}, "id": "earlier"}]),
        ToolMessage(said, name="get_price", tool_call_id="earlier"),
    ]
    offered, ran, _ = _play(middleware, [first, name], [[name]], 0, earlier)
    require(
        name not in offered[0] and not ran,
        "Other messages only named {first}, and that unlocked {name}. Count only a ToolMessage, "
        "and go by its name, not its text.",
        first=first,
        name=name,
    )


@exercise(
    "22.3",
    "One tool only after another",
    hints=[
        "Define two functions inside only_after, modelled on hide and refuse, and return both.",
        'Both need the same test: has request.state["messages"] a message whose type is "tool", '
        'whose name is first, and whose status is not "error"?',
        "Keep no variable that remembers the answer: one agent serves many conversations.",
    ],
)
def check_only_after(only_after: Any) -> None:
    until = tr("Leave out that one tool until the other has a result, and offer it from then on.")
    worked = tr('Count only a ToolMessage with that name whose status is not "error".')
    fresh = tr('This was a new conversation: read request.state["messages"], and remember nothing.')
    pairs = [
        ("issue_refund", "check_refund"),
        # In the rest, one tool's name is a part of another's, each way round. The third tool is
        # always get_price.
        ("ship", "verify_shipment"),
        ("quote", "price"),
        ("get_price_list", "sign_in"),
        ("order", "get_price_list"),
    ]
    for name, first in pairs:
        middleware = only_after(name, first)
        require(
            isinstance(middleware, list | tuple)
            and all(isinstance(layer, AgentMiddleware) for layer in middleware),
            "only_after gave {got}. Return a list of middleware: functions with "
            "@wrap_model_call or @wrap_tool_call on the line above def.",
            got=brief(middleware),
        )
        stories = [
            ([[name], [first], [name]], 2, until, 0),
            ([[name]], None, fresh, 0),
            ([["get_price"], [name]], None, worked, 0),
            ([[first], [name], [first], [name]], 3, worked, 1),
            ([["get_price"], [first], ["get_price"], [name], [name]], 2, until, 0),
            ([[first, name]], 1, until, 0),
            ([[first], [first], [name]], 1, until, 2),
        ]
        for turns, opens, advice, broken in stories:
            _require_gate(middleware, name, first, turns, opens, advice, broken)
        _require_unknown_name_passed_on(middleware, [first, name])
        _require_mention_is_no_result(middleware, name, first)
        *_, earlier = _play(middleware, [first, name], [[first]], 0)
        offered, ran, _ = _play(middleware, [first, name], [[name]], 0, earlier)
        require(
            name in offered[0] and ran == [name],
            "{first} had worked, and then the customer wrote again. {name} should still be "
            "offered and run: search the whole conversation.",
            first=first,
            name=name,
        )


@exercise(
    "22.4",
    "Picking that spares the cache",
    hints=[
        'Call pick once for each message in request.messages whose type is "human".',
        "Collect the names in a set that you make inside the middleware. Then go through "
        "request.tools, and keep each tool whose name is in it.",
    ],
)
def check_make_steady_picker(make_steady_picker: Any) -> None:
    first, second, third = _NEAREST
    for k, conversations in {
        2: [
            ([first], ["stock", "hours"]),
            ([first, third], ["stock", "hours"]),
            ([first, second, third], ["stock", "track", "manual", "hours"]),
            ([second], ["track", "manual"]),
        ],
        1: [([third, second, first, first], ["stock", "manual", "hours"]), ([first], ["stock"])],
    }.items():
        picker = make_steady_picker(_rank, k)
        told = tr(
            "Here k={k}. Take k of request.tools for each of the customer's messages in this "
            "conversation, and remember nothing between requests.",
            k=k,
        )
        for said, expected in conversations:
            _require_offer(picker, said, expected, told)
