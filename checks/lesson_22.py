"""Checks for lesson 22: many tools."""

import copy
import math
from numbers import Real
from typing import Any

from langchain.agents import create_agent
from langchain.agents.middleware import AgentMiddleware
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolMessage
from langchain_core.tools import BaseTool, StructuredTool, ToolException

from utils.exercises.registry import NotAttempted, exercise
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
        ([("Q1", ["b", "a"])], 2, 1, tr("The order of the needed tools does not matter.")),
        ([("Q1", ["a"]), ("Q2", ["a"]), ("Q3", ["b"])], 1, 2 / 3, tr("Give the share, unrounded.")),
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


@exercise(
    "22.2",
    "Follow a follow-up",
    hints=[
        'First make a list of the .text of each message whose type is "human".',
        'The last n items of a list are items[-n:]. Join them with "\\n".join(...).',
    ],
)
def check_search_text(search_text: Any) -> None:
    talk = [
        SystemMessage("Be brief."),
        HumanMessage("Hello."),
        AIMessage("Good morning."),
        HumanMessage("Price of a mouse?"),
        AIMessage("35,000 won."),
        HumanMessage("And a laptop?"),
        AIMessage("", tool_calls=[{"name": "get_price", "args": {}, "id": "1"}]),
        ToolMessage("1,500,000 won.", tool_call_id="1"),
    ]
    blocks = HumanMessage([{"type": "text", "text": part} for part in ("재고 ", "있어요?")])
    latest = tr("Keep the customer's messages first, then take the last n, one to a line.")
    probes: list[tuple[list[BaseMessage], int, str, str]] = [
        (talk, 1, "And a laptop?", latest),
        (
            talk,
            2,
            "Price of a mouse?\nAnd a laptop?",
            tr("{latest} The oldest comes first.", latest=latest),
        ),
        (talk[:6], 3, "Hello.\nPrice of a mouse?\nAnd a laptop?", latest),
        (
            talk[:4],
            3,
            "Hello.\nPrice of a mouse?",
            tr("With fewer than n, use all that there are."),
        ),
        ([blocks], 1, "재고 있어요?", tr("Content may be a list of blocks, so read .text.")),
    ]
    for messages, n, expected, advice in probes:
        given = copy.deepcopy(messages)
        kinds = ", ".join(message.type for message in messages)
        try:
            text = search_text(given, n)
        except TypeError as error:
            require(
                messages != [blocks],
                "search_text raised TypeError: {error}. {advice}",
                error=error,
                advice=advice,
            )
            raise
        require(
            text == expected,
            "For the messages {kinds} and n={n}, search_text gave {got}, expected "
            "{expected!r}. {advice}",
            kinds=kinds,
            n=n,
            got=brief(text),
            expected=expected,
            advice=advice,
        )
        require(given == messages, "search_text changed the list of messages. Build a new list.")


def _play(
    middleware: Any, names: list[str], turns: list[list[str]], broken: int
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
    messages = agent.invoke({"messages": [HumanMessage("Go.")]}, {"recursion_limit": 40})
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
    for name, first in [("issue_refund", "check_refund"), ("send_parcel", "verify_address")]:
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


@exercise(
    "22.4",
    "A list that holds still",
    hints=[
        "Make a new list: offered, and then each picked name that is not in offered.",
        "Return that list if its length is at most limit, and picked if it is not.",
    ],
)
def check_next_tools(next_tools: Any) -> None:
    same = tr("Nothing new was picked, so the list must stay exactly as it was.")
    full = tr("Exactly limit names are allowed, and a name in both lists counts once.")
    at_end = tr("Add each new name once, at the end, in the order picked.")
    probes = [
        (["c", "a", "b"], ["b", "c"], 5, ["c", "a", "b"], same),
        (["c", "a", "b"], ["a"], 3, ["c", "a", "b"], full),
        ([], ["b", "a"], 4, ["b", "a"], at_end),
        (["c", "a"], ["e", "a", "b"], 6, ["c", "a", "e", "b"], at_end),
        (["c", "a"], ["e", "a", "b"], 4, ["c", "a", "e", "b"], full),
        (
            ["c", "a", "d"],
            ["e", "a", "b"],
            4,
            ["e", "a", "b"],
            tr("Past the limit, return picked."),
        ),
        (["c"], ["e", "a", "b"], 2, ["e", "a", "b"], tr("Past the limit, return picked.")),
    ]
    for offered, picked, limit, expected, advice in probes:
        given = list(offered), list(picked)
        names = next_tools(*given, limit)
        call = f"next_tools({offered}, {picked}, {limit})"
        require(
            names == expected,
            "{call} gave {got}, expected {expected}. {advice}",
            call=call,
            got=brief(names),
            expected=expected,
            advice=advice,
        )
        require(
            given == (offered, picked),
            "{call} changed a list that it was given. Copy it.",
            call=call,
        )
