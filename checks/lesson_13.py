"""Checks for 13 · Several agents."""

from threading import get_ident
from typing import Any

from langchain.agents import create_agent
from langchain_core.messages import AIMessage, BaseMessage, convert_to_messages
from langchain_core.runnables import RunnableConfig, RunnableLambda
from langgraph.errors import GraphRecursionError
from langgraph.graph import END
from langgraph.pregel import Pregel
from langgraph.types import Command, interrupt

from utils.exercises.registry import NotAttempted, exercise
from utils.messages import tr

from .agent_probes import GarblingModel, brief, count_stock, stock_call, texts
from .block_replies import BlockModel, require_joined
from .probes import require, require_tool
from .two_tools import ChattyModel, find_shelf, shelf_call


@exercise(
    "13.1",
    "A specialist that says too much",
    hints=[
        "Whatever the inner function returns is what the supervisor has to read.",
        "Pass result to conclusion, and return what that gives.",
    ],
)
def a_specialist_that_says_too_much(as_tool: Any) -> None:
    runs: list[tuple[str, str, str, list[Any]]] = [
        ("ask_stock", "Ask about stock.", "How many mice?", [stock_call(), "We have 7."]),
        ("ask_hours", "Ask when we open.", "Are you open?", ["Yes.\nWe close at 19:00."]),
    ]
    for name, description, question, turns in runs:
        model = ChattyModel(turns=turns)
        made = as_tool(create_agent(model, [count_stock]), name, description)
        specialist = require_tool(made, "question")
        require(
            (specialist.name, specialist.description) == (name, description),
            "The tool is {name!r}: {description!r}. Keep the name and description that were "
            "passed in.",
            name=specialist.name,
            description=specialist.description,
        )
        got = specialist.invoke({"question": question})
        not_text = tr(
            "The tool returned a {kind}. The supervisor needs only text: ", kind=type(got).__name__
        )
        not_text += tr("use conclusion(result).")
        if isinstance(got, dict):
            raise NotAttempted(not_text)
        require(
            model.requests and texts(model.requests[0]) == [question],
            "The specialist was never asked {question!r}. Pass it on as a human message.",
            question=question,
        )
        require(isinstance(got, str), not_text)
        require(
            got == turns[-1],
            "The specialist's final answer was {turns!r}, but your tool returned {got}. Its "
            "answer is the last message alone.",
            turns=turns[-1],
            got=brief(got),
        )
    shared = ChattyModel(turns=["Noted."], repeat=True)
    desk = as_tool(create_agent(shared), "ask_desk", "Ask.")
    for question in ("I am Mina.", "I am Joon."):
        desk.invoke({"question": question})
    require(
        texts(shared.requests[-1]) == [question],
        "On its second call, the specialist was sent {sent}. One tool serves every customer, so "
        "send the new question alone.",
        sent=texts(shared.requests[-1]),
    )
    in_blocks = as_tool(create_agent(BlockModel(turns=["We have 7."])), "ask_stock", "Ask.")
    require_joined(in_blocks.invoke({"question": "Any mice?"}), "We have 7.")
    garbling = as_tool(create_agent(GarblingModel(turns=["One moment."])), "ask_stock", "Ask.")
    got = garbling.invoke({"question": "Any mice?"})
    require(
        got and "One moment." not in got,
        "The specialist ended on a garbled call, so it has no answer, but your tool returned "
        "{got}. Say that it could not finish, as conclusion does.",
        got=brief(got),
    )
    silent = as_tool(create_agent(ChattyModel(turns=[""])), "ask_stock", "Ask.")
    require(
        silent.invoke({"question": "Any mice?"}),
        "The specialist said nothing, and so did your tool. Say that it could not finish, as "
        "conclusion does.",
    )
    _require_direct_results(as_tool)


def _require_direct_results(as_tool: Any) -> None:
    products = ["mouse", "pad", "cable"]
    direct = count_stock.model_copy(update={"return_direct": True})
    model = ChattyModel(turns=[shelf_call(), [stock_call(product) for product in products]])
    specialist = as_tool(create_agent(model, [find_shelf, direct]), "ask_stock", "Ask.")
    got = specialist.invoke({"question": "Count mice, pads and cables."})
    require(
        all(direct.invoke({"product": product}) in str(got) for product in products)
        and find_shelf.invoke({"product": "mouse"}) not in str(got),
        "The specialist ended on three return_direct results, and your tool returned {got}. "
        "Return all of those and no earlier result, as conclusion does.",
        got=brief(got),
    )


@exercise(
    "13.2",
    "Hand off safely",
    hints=[
        "There are three cases: no call, a name that is in desks, and a name that is not.",
        'Only the first case has an update: Command(goto=END, update={"messages": [reply]}).',
        'For the other two, desks.get(name, "human") is where to go.',
    ],
)
def hand_off_safely(hand_off: Any) -> None:
    desks = {"ask_billing": "billing", "ask_repairs": "workshop"}

    def command_for(text: str, names: list[str]) -> Command[Any]:
        calls = [{"name": name, "args": {}, "id": f"call_{n}"} for n, name in enumerate(names)]
        given = dict(desks)
        got = hand_off(AIMessage(text, tool_calls=calls), given)
        require(isinstance(got, Command), "You returned {got}. Return a Command.", got=brief(got))
        require(
            given == desks, "Your function changed desks to {given}. Only read it.", given=given
        )
        return got

    for text, names, expected in [
        ("", ["ask_billing"], "billing"),
        ("", ["ask_repairs"], "workshop"),
        ("", ["ask_lawyer"], "human"),
        ("", ["ask_repairs", "ask_billing"], "workshop"),
        ("", ["ask_billing", "ask_lawyer"], "billing"),
        ("", ["ask_lawyer", "ask_billing"], "human"),
        ("One moment.", ["ask_billing"], "billing"),
    ]:
        got = command_for(text, names)
        require(
            got.goto in (expected, [expected], (expected,)),
            "With desks={desks} and a reply with the text {text!r} and the calls {names}, "
            "goto is {goto!r}, not {expected!r}. Look up the first call's name in desks.",
            desks=desks,
            text=text,
            names=names,
            goto=got.goto,
            expected=expected,
        )
        require(
            not dict(got.update or {}).get("messages"),
            "For a call to {names} you added a message to the state. No tool result will "
            "follow that call, so the next model would refuse the conversation. Leave it out.",
            names=names[0],
        )
    for text in ("Hello.", "We close at 19:00.", ""):
        got = command_for(text, [])
        require(
            got.goto in (END, [END], (END,)),
            "With no tool call, goto is {goto!r}. It should be END.",
            goto=got.goto,
        )
        update = dict(got.update or {}).get("messages", [])
        added = convert_to_messages(update if isinstance(update, list) else [update])
        require(
            texts(added) == [text],
            "With no tool call, the reply {text!r} is the answer, and it was lost. Add it to "
            '"messages".',
            text=text,
        )
        require(
            added[0].type == "ai",
            'The reply was added as a "{type}" message, as if the model had not said it. Add '
            "the reply itself.",
            type=added[0].type,
        )


@exercise(
    "13.3",
    "Ask everyone at once",
    hints=[
        'The state needs "question", and "answers" with the reducer operator.add.',
        'From START, return one Send for each name, carrying {"name": ..., "question": ...}.',
        'The node invokes specialists[name] and returns {"answers": [f"{name}: {text}"]}.',
    ],
)
def ask_everyone_at_once(build_panel: Any) -> None:
    places: list[tuple[int, str, int]] = []
    who: list[str] = []
    requests: list[dict[str, Any]] = []
    aside = "Let me think."

    def specialist(name: str, opinion: str) -> RunnableLambda[Any, Any]:
        def reply(state: dict[str, Any], config: RunnableConfig) -> dict[str, Any]:
            where = config.get("metadata", {})
            step, branch = where.get("langgraph_step", 0), where.get("langgraph_checkpoint_ns", "")
            places.append((step, branch, get_ident()))
            who.append(name)
            requests.append(state)  # judged later, since an answer may catch what is raised here
            asked = _asked(state)
            answer = AIMessage(f"{asked[-1].text} {opinion}")
            return {"messages": [*asked, AIMessage(aside), answer]}

        return RunnableLambda(reply)

    for opinions in [{"sales": "Yes.", "legal": "No."}, {"a": "Yes.", "b": "No.", "c": "Yes."}]:
        graph = build_panel({name: specialist(name, says) for name, says in opinions.items()})
        require(
            isinstance(graph, Pregel),
            "You returned a {kind}. Return builder.compile(), with its limit.",
            kind=type(graph).__name__,
        )
        for question in ("Ship it?", "Recall it?"):
            places.clear()
            who.clear()
            got = graph.invoke({"question": question}).get("answers")
            for request in requests:
                _asked(request)
            expected = [f"{name}: {question} {opinion}" for name, opinion in opinions.items()]
            require(
                len(who) != len(opinions) or len(set(who)) > 1,
                "Every branch asked the same specialist. A function made in a loop sees the "
                "loop's last values, so give each branch its own, with Send or a default argument.",
            )
            require(
                not any(f"{name}: {aside}" in str(got) for name in opinions),
                "The answers {got} hold a reply that came before the final one. Take the last "
                "of each specialist's messages.",
                got=brief(got),
            )
            require(
                isinstance(got, list) and sorted(map(str, got)) == sorted(expected),
                "Expected the answers {expected}, but got {got}. Each branch should ask its "
                'own specialist the question, and add one "name: answer" to the list.',
                expected=expected,
                got=brief(got),
            )
            require(
                len(places) == len(opinions),
                "{count} specialists were asked {count2} times. Ask each one once.",
                count=len(opinions),
                count2=len(places),
            )
            steps, branches, threads = map(set, zip(*places, strict=True))
            # A single node that starts threads of its own also asks everyone at once.
            require(
                len(steps) == 1 and (len(branches) == len(opinions) or threads != {get_ident()}),
                "The answers are right, but the specialists were asked one after another. "
                "Give each a branch of its own from START.",
            )
    panel = build_panel({"sales": create_agent(BlockModel(turns=["Ship it."]))})
    try:
        (answer,) = panel.invoke({"question": "Ship it?"})["answers"]
    except TypeError as error:  # as when a list of blocks is added to a string
        answer = error
    require_joined(answer, "Ship it.")
    for failure in (
        ConnectionError("Offline."),
        ValueError("Bad row."),
        GraphRecursionError("Too many steps."),
    ):
        _require_failure_kept_apart(build_panel, failure)
    _require_pause_let_through(build_panel)


def _asked(state: dict[str, Any]) -> list[BaseMessage]:
    require("messages" in state, 'An agent reads only "messages". Put the question there.')
    sent = state["messages"]
    asked = convert_to_messages(sent if isinstance(sent, list) else [sent])
    require(
        asked and asked[-1].type == "human",
        "A specialist was sent {sent}. Send the question as a human message.",
        sent=brief(sent),
    )
    return asked


def _require_failure_kept_apart(build_panel: Any, failure: Exception) -> None:
    turns = {"sales": "Yes.", "legal": failure, "stock": "No."}
    panel = build_panel({name: create_agent(ChattyModel(turns=[turns[name]])) for name in turns})
    try:
        got = panel.invoke({"question": "Ship it?"})["answers"]
    except type(failure) as error:
        got = [error]
    others = [str(each).strip(": ") for each in got if each not in ("sales: Yes.", "stock: No.")]
    require(
        len(got) == 3 and len(others) == 1 and "legal" in others[0] and others[0] != "legal",
        "Of three specialists, legal raised {error}, and the panel gave {got}. Catch it "
        "in that branch, and add a string that names legal and says that it failed.",
        error=type(failure).__name__,
        got=brief(got),
    )


def _require_pause_let_through(build_panel: Any) -> None:
    result = build_panel({"legal": RunnableLambda(interrupt)}).invoke({"question": "Ship it?"})
    require(
        "__interrupt__" in result,
        "A specialist paused, and the panel took that for a failure. Raise GraphBubbleUp again, "
        "before you catch other exceptions.",
    )
