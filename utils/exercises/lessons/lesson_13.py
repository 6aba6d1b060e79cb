"""Checks for 13 · Several agents."""

from typing import Any

from langchain.agents import create_agent
from langchain_core.messages import AIMessage, HumanMessage, convert_to_messages
from langchain_core.runnables import RunnableConfig, RunnableLambda
from langgraph.graph import END
from langgraph.pregel import Pregel
from langgraph.types import Command

from utils.exercises.agent_probes import WatchedModel, brief, count_stock, stock_call, texts
from utils.exercises.probes import require, require_tool
from utils.exercises.registry import NotAttempted, exercise


@exercise(
    "13.1",
    "A specialist that says too much",
    hints=[
        "Whatever the inner function returns is what the supervisor has to read.",
        'Return only the text of the last message in result["messages"].',
    ],
)
def a_specialist_that_says_too_much(as_tool: Any) -> None:
    for question, answer in [("How many mice?", "We have 7."), ("Any cables?", "Yes, seven.")]:
        model = WatchedModel(turns=[stock_call(), answer])
        made = as_tool(create_agent(model, [count_stock]), "ask_stock", "Ask about stock.")
        specialist = require_tool(made, "question")
        require(
            (specialist.name, specialist.description) == ("ask_stock", "Ask about stock."),
            f"The tool is {specialist.name!r}: {specialist.description!r}. "
            "Keep the name and description that were passed in.",
        )
        got = specialist.invoke({"question": question})
        if isinstance(got, dict) and list(got) == ["messages"]:
            raise NotAttempted
        require(
            model.requests and texts(model.requests[0]) == [question],
            f"The specialist was never asked {question!r}. Pass it on as a human message.",
        )
        require(
            isinstance(got, str),
            f"The tool returned a {type(got).__name__}. The supervisor needs only text: use .text.",
        )
        require(
            got == answer,
            f"The specialist used a tool and then said {answer!r}, but yours returned "
            f"{brief(got)}. Its answer is the last message alone.",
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
    desks = {"ask_billing": "billing", "ask_repairs": "repairs"}

    def command_for(reply: AIMessage) -> Command[Any]:
        got = hand_off(reply, desks)
        require(isinstance(got, Command), f"You returned {brief(got)}. Return a Command.")
        return got

    for name, expected in [*desks.items(), ("ask_lawyer", "human")]:
        got = command_for(AIMessage("", tool_calls=[{"name": name, "args": {}, "id": "call_1"}]))
        require(
            got.goto in (expected, [expected]),
            f"With desks={desks} and a call to {name}, goto is {got.goto!r}, not {expected!r}.",
        )
        require(
            not (got.update or {}).get("messages"),
            f"For a call to {name} you added a message to the state. No tool result will follow "
            "that call, so the next model would refuse the conversation. Leave it out.",
        )
    got = command_for(AIMessage("Hello."))
    require(got.goto in (END, [END]), f"With no tool call, goto is {got.goto!r}. It should be END.")
    added = (got.update or {}).get("messages", [])
    require(
        texts(convert_to_messages(added if isinstance(added, list) else [added])) == ["Hello."],
        'With no tool call, the reply is the answer, and it was lost. Add it to "messages".',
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
    places: list[tuple[int, str]] = []

    def specialist(opinion: str) -> RunnableLambda[Any, Any]:
        def reply(state: dict[str, Any], config: RunnableConfig) -> dict[str, Any]:
            where = config.get("metadata", {})
            places.append(
                (where.get("langgraph_step", 0), where.get("langgraph_checkpoint_ns", ""))
            )
            asked = state["messages"]
            question = convert_to_messages(asked if isinstance(asked, list) else [asked])[-1].text
            return {"messages": [HumanMessage(question), AIMessage(f"{question} {opinion}")]}

        return RunnableLambda(reply)

    for opinions in [{"sales": "Yes.", "legal": "No."}, {"a": "Yes.", "b": "No.", "c": "Later."}]:
        places.clear()
        graph = build_panel({name: specialist(opinion) for name, opinion in opinions.items()})
        require(
            isinstance(graph, Pregel),
            f"You returned a {type(graph).__name__}. Return builder.compile(), with its limit.",
        )
        got = graph.invoke({"question": "Ship it?"}).get("answers")
        expected = [f"{name}: Ship it? {opinion}" for name, opinion in opinions.items()]
        require(
            isinstance(got, list) and sorted(map(str, got)) == sorted(expected),
            f"Expected the answers {expected}, but got {brief(got)}. Each branch should ask its "
            'own specialist the question, and add one "name: answer" to the list.',
        )
        steps, branches = zip(*places, strict=True)
        require(
            len(set(steps)) == 1 and len(set(branches)) == len(opinions),
            "The answers are right, but the specialists were asked one after another. "
            "Give each a branch of its own from START.",
        )
