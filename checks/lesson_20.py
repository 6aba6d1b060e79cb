"""Checks for 20 · Tracing an agent."""

import copy
import re
from collections.abc import Iterator
from typing import Any
from unittest.mock import patch

from langchain.agents import create_agent
from langchain_core.callbacks import BaseCallbackHandler, CallbackManager
from langchain_core.messages import RemoveMessage, ToolMessage
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.errors import GraphInterrupt
from opentelemetry.sdk.trace import ReadableSpan
from opentelemetry.trace import SpanContext, Status, StatusCode

from utils.exercises.registry import NotAttempted, Wrong, exercise
from utils.messages import tr

from .agent_probes import BlockModel, brief, count_stock, stock_call, texts
from .probes import require, require_tool


def _log_of(kind: Any, events: str) -> list[Any]:
    """Play events such as "a starts, a fails" to a new handler.

    "a#2" is another call of a, and "a/b" is a call of b inside a. A tool that "refuses" ends
    with a result whose status is "error".
    """
    log = kind()
    log.raise_error = True  # LangChain would only log the learner's exception
    outermost = CallbackManager([log], inheritable_handlers=[log])
    running: dict[str, Any] = {}
    for call, happens in map(str.split, events.split(", ")):
        if happens == "starts":
            above, _, name = call.rpartition("/")
            manager = running[above].get_child() if above else outermost
            running[call] = manager.on_tool_start({"name": name.partition("#")[0]}, "{}")
            continue
        try:
            if happens == "ends":
                running[call].on_tool_end("Done.")
            elif happens == "refuses":
                running[call].on_tool_end(ToolMessage("No.", tool_call_id="1", status="error"))
            elif happens == "pauses":
                running[call].on_tool_error(GraphInterrupt())
            else:
                running[call].on_tool_error(TimeoutError("slow"))
        except KeyError as error:
            raise Wrong(
                "For the events {events!r}, your handler raised KeyError at {event!r}. Keep each "
                "name under its run_id, and look it up when that run ends or fails.",
                events=events,
                event=f"{call} {happens}",
            ) from error
    return [tuple(outcome) for outcome in log.outcomes]


@exercise(
    "20.1",
    "A log that blames the wrong tool",
    hints=[
        "A second tool can start before the first has ended, and its name overwrites the first.",
        "Which argument is the same at a run's start and at its end, and differs between runs?",
    ],
)
def check_tool_log(ToolLog: Any) -> None:
    require(
        isinstance(ToolLog, type) and issubclass(ToolLog, BaseCallbackHandler),
        "ToolLog should be a class that extends BaseCallbackHandler.",
    )
    by_id = tr("Keep each name under its run_id, and look it up when that run ends or fails.")
    nested = "pay starts, bank starts, bank fails, pay ends"
    if _log_of(ToolLog, nested) == [("bank", "failed"), ("bank", "ok")]:
        raise NotAttempted(
            "For the events {events!r}, you logged bank twice. {advice}",
            events=nested,
            advice=by_id,
        )
    require(
        not ToolLog().outcomes,
        "A new ToolLog already holds another's outcomes. Make the list in __init__.",
    )
    as_given = tr("Leave the lines that choose the outcome as they are.")
    cases = [
        (nested, [("bank", "failed"), ("pay", "ok")], by_id),
        (
            "stock starts, price starts, rate starts, price fails, stock ends, rate ends",
            [("price", "failed"), ("stock", "ok"), ("rate", "ok")],
            by_id,
        ),
        (
            "rate starts, rate#2 starts, rate ends, rate#2 ends",
            [("rate", "ok"), ("rate", "ok")],
            by_id,
        ),
        (
            "pay starts, pay/bank starts, pay/bank ends, pay fails",
            [("bank", "ok"), ("pay", "failed")],
            by_id,
        ),
        ("pay starts, pay refuses", [("pay", "failed")], as_given),
        ("pay starts, pay pauses", [("pay", "paused")], as_given),
    ]
    for events, expected, advice in cases:
        outcomes = _log_of(ToolLog, events)
        require(
            outcomes == expected,
            "For the events {events!r}, a new ToolLog has {outcomes}, expected {expected}. "
            "{advice}",
            events=events,
            outcomes=outcomes,
            expected=expected,
            advice=advice,
        )


@exercise(
    "20.2",
    "Repair the returns desk",
    hints=[
        "Read the system line under sent. Did the model make its number up?",
        'Try {"days": 7} | {"days": 30} in a cell. Which side wins?',
    ],
)
def check_fixed_prompt(fixed_prompt: Any, TEMPLATE: Any, DEFAULTS: Any) -> None:
    defaults = {"shop": "Volt", "days": 21}
    cases: list[dict[str, Any]] = [{"days": 14}, {"shop": "Ohm"}, {"shop": "Amp", "days": 0}, {}]
    for settings in cases:
        given = dict(settings)
        with patch.dict(DEFAULTS, defaults):
            try:
                prompt = fixed_prompt(given)
            except KeyError as error:
                raise Wrong(
                    "fixed_prompt({settings}) found no value for {key}. Take whatever settings "
                    "leaves out from DEFAULTS.",
                    settings=settings,
                    key=error,
                ) from None
            untouched = (settings, defaults) == (given, DEFAULTS)
        require(
            untouched,
            "fixed_prompt({settings}) changed settings or DEFAULTS. Merge them into a new dict.",
            settings=settings,
        )
        expected = TEMPLATE.format(**defaults | settings)
        fault = tr(
            "With DEFAULTS set to {defaults}, fixed_prompt({settings}) gave {prompt!r}, "
            "expected {expected!r}. A setting that is given wins, and the rest come from DEFAULTS.",
            defaults=defaults,
            settings=settings,
            prompt=prompt,
            expected=expected,
        )
        if settings is cases[0] and prompt == TEMPLATE.format(**defaults):
            raise NotAttempted(fault)
        require(prompt == expected, fault)


@exercise(
    "20.3",
    "Repair the stock desk",
    hints=[
        "Count the tools under offered. What is each of the two tools called?",
        'The first argument of @tool is a name: @tool("some_name", description=...). Build it '
        "from subject.",
    ],
)
def check_fixed_lookup(fixed_lookup: Any) -> None:
    tables: dict[str, dict[str, Any]] = {
        "weight": {"mouse": 90},
        "warranty": {"mouse": 24},
        "colour": {"mouse": "red"},
        "colours": {"mouse": "red or blue"},
        "height": {"mouse": 38},
    }
    tools = [require_tool(fixed_lookup(*each), "product") for each in tables.items()]
    names = [tool.name for tool in tools]
    clash = tr(
        "The tools for {subjects} are called {names}. An agent keeps only one tool of each name, "
        "so make the name from subject.",
        subjects=", ".join(tables),
        names=", ".join(names),
    )
    if set(names) == {"look_up"}:
        raise NotAttempted(clash)
    require(len(set(names)) == len(names), clash)
    for tool, (subject, table) in zip(tools, tables.items(), strict=True):
        require(
            re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", tool.name),
            "A provider would refuse the name {name!r}. Use letters, digits, _ and - only.",
            name=tool.name,
        )
        require(
            tool.description == f"Look up the {subject} of a product.",
            "The tool for {subject} is described as {description!r}. Keep its description.",
            subject=subject,
            description=tool.description,
        )
        answer = tool.invoke({"product": "mouse"})
        require(
            str(table["mouse"]) in str(answer),
            "The tool for {subject}, with the table {table}, said {answer!r} of a mouse. It "
            "should answer from the table that was passed in.",
            subject=subject,
            table=table,
            answer=answer,
        )


def _spans(*paths: str) -> list[ReadableSpan]:
    """A span for each path, such as "agent/pay!", started in that order. "!" marks a failure."""
    made: list[ReadableSpan] = []
    latest: dict[str, int] = {}
    for number, path in enumerate(paths, start=1):
        above, _, name = path.rpartition("/")
        latest[path] = pow(5, number - 1, 23)  # like real ids, these are in no order
        code = StatusCode.OK if number % 2 else StatusCode.UNSET  # neither is a failure
        made.append(
            ReadableSpan(
                name.removesuffix("!"),
                context=SpanContext(1, latest[path], is_remote=False),
                parent=SpanContext(1, latest[above], is_remote=False) if above else None,
                attributes={},
                status=Status(StatusCode.ERROR, "slow") if name.endswith("!") else Status(code),
                start_time=number,
                end_time=100 - number,
            )
        )
    return made


def _in_several_orders(spans: list[ReadableSpan]) -> Iterator[list[ReadableSpan]]:
    yield from (spans[:], spans[::-1], spans[1::2] + spans[::2])


@exercise(
    "20.4",
    "Find the failures that nobody saw",
    hints=[
        "A span failed if not span.status.is_ok. Its parent is the span whose context.span_id "
        "equals span.parent.span_id.",
        "First collect the span_id of every span that did not fail. Then keep the failed spans "
        "that have a parent among those, and sort them by start_time.",
    ],
)
def check_hidden_failures(hidden_failures: Any) -> None:
    parent = tr("Count a failed span only if its own parent, found by context, did not fail.")
    in_order = tr("Sort by start_time. When branches run in parallel, walk gives another order.")
    cases: list[tuple[list[str], list[str], str]] = [
        (["agent", "agent/pay", "agent/chat"], [], tr("Nothing failed. Read span.status.is_ok.")),
        (["agent", "agent/pay!"], ["pay"], parent),
        (["agent!", "agent!/pay!"], [], tr("That failure reached the caller, so nothing hid it.")),
        (["agent", "agent/pay!", "agent/pay!/bank!"], ["pay"], parent),
        (["agent!", "agent!/pay", "agent!/pay/bank!"], ["bank"], parent),
        (
            ["agent", "agent/pay!", "agent/pay!/bank!", "agent/pay", "agent/pay/mail!"],
            ["pay", "mail"],
            parent,
        ),
        (
            ["agent", "agent/rate!", "agent/rate!", "agent/stock!", "agent/mail!"],
            ["rate", "rate", "stock", "mail"],
            tr("List every one, repeats too, sorted by start_time."),
        ),
        (
            ["agent", "agent/pay", "agent/stock", "agent/stock/rate!", "agent/pay/bank!"],
            ["rate", "bank"],
            parent,
        ),
    ]
    for paths, expected, advice in cases:
        for spans in _in_several_orders(_spans(*paths)):
            found = hidden_failures(spans)
            only_order = isinstance(found, list) and sorted(found, key=str) == sorted(expected)
            require(
                found == expected,
                "The spans, in the order that they started, were {paths} (! marks a failure). "
                "You returned {found}, expected {expected}. {advice}",
                paths=", ".join(paths),
                found=brief(found),
                expected=expected,
                advice=in_order if only_order else advice,
            )


def _edit_advice(sent: list[str], kept: list[str], text: str) -> str:
    if text not in sent:
        return tr("The new wording never reached the model. Put text in the question's place.")
    if sent[:-1][: len(kept)] != kept:
        return tr(
            "Earlier messages are missing or changed. Edit the last human message, and keep all "
            "that came before it. If you fork, take the newest checkpoint that ends with it."
        )
    return tr(
        "Part of the old turn is still there. Remove the question and all that followed it, or "
        "fork from the checkpoint that ends with it, and keep that message's id."
    )


def _require_edits(
    edit_question: Any, questions: list[str], edits: list[str], withdrawn: int | None = None
) -> None:
    """Each question, and each edit, is answered with a call and then a numbered reply."""
    replies = [f"Answer {number}." for number in range(1, 10)]
    model = BlockModel(turns=[turn for reply in replies for turn in (stock_call(), reply)])
    agent: Any = create_agent(model, [count_stock], checkpointer=InMemorySaver())
    thread: RunnableConfig = {"configurable": {"thread_id": questions[0]}, "recursion_limit": 10}
    for question in questions:
        messages = agent.invoke({"messages": [("user", question)]}, thread)["messages"]
    said = texts(messages)
    turns = [messages[at : at + 4] for at in range(0, len(messages), 4)]

    story = tr("The thread's questions were {questions!r}.", questions=questions)
    advice = None
    if withdrawn is not None:
        removals = [RemoveMessage(message.id) for message in turns.pop(withdrawn)]
        agent.update_state(thread, {"messages": removals})
        story += " " + tr("The turn of {text!r} was withdrawn.", text=questions[withdrawn])
        advice = tr(
            "Old checkpoints still hold it. Find the question in get_state(thread), and remove "
            "from the fork any message that is no longer there."
        )
    kept = [text for turn in turns[:-1] for text in texts(turn)]

    for number, text in enumerate(edits, start=len(questions)):
        story += " " + tr("The last was edited to {text!r}.", text=text)
        model_had = len(model.requests)
        answer = edit_question(agent, copy.deepcopy(thread), text)
        requests = [texts(request) for request in model.requests[model_had:]]
        require(
            requests,
            "{story} The model was not asked again. Invoke the agent on the fork.",
            story=story,
        )
        require(
            requests[0] == [*kept, text],
            "{story} The model was sent {sent!r}, expected {expected!r}. {advice}",
            story=story,
            sent=requests[0],
            expected=[*kept, text],
            advice=advice or _edit_advice(requests[0], kept, text),
        )
        require(
            len(requests) == 2,
            "{story} The new answer needs 2 requests, and you made {count}. Invoke once.",
            story=story,
            count=len(requests),
        )
        require(
            not isinstance(answer, list),
            "You returned {answer}. A reply's content may be a list of blocks, so return its "
            ".text.",
            answer=brief(answer),
        )
        require(
            answer == replies[number],
            "{story} You returned {answer}, expected the text {expected!r}.",
            story=story,
            answer=brief(answer),
            expected=replies[number],
        )
        now = texts(agent.get_state(thread).values.get("messages", []))
        require(
            now == [*requests[-1], answer],
            "{story} The thread now holds {now}. Make the fork in the thread that was passed in.",
            story=story,
            now=now,
        )
        history = [texts(s.values.get("messages", [])) for s in agent.get_state_history(thread)]
        require(
            said in history,
            "{story} The old answer has gone from the thread's history.",
            story=story,
        )


@exercise(
    "20.5",
    "The edit button",
    hints=[
        "Find the last human message in get_state(thread). get_state_history is newest first: "
        "take the first snapshot whose last message has that id.",
        "Copy that message with new content, as the lesson's fork does, so that it keeps its id.",
        "The update is RemoveMessage(REMOVE_ALL_MESSAGES), then the thread's messages before the "
        "question, then the copy. That constant is in langgraph.graph.message.",
        'Pass the snapshot\'s config to update_state, with as_node="__start__". Invoke the agent '
        "with None and the config that comes back.",
    ],
)
def check_edit_question(edit_question: Any) -> None:
    require(callable(edit_question), "edit_question should be a function of agent, thread, text.")
    _require_edits(edit_question, ["Any mice?"], ["Any cables?"])
    _require_edits(edit_question, ["Any pads?", "Bags?", "Webcams?"], ["Tablets?", "Speakers?"])
    _require_edits(edit_question, ["More?", "Bags?", "More?"], ["Bags?", "Pads?"])
    _require_edits(edit_question, ["Pads?", "Bags?", "Webcams?"], ["Tablets?"], withdrawn=2)
    _require_edits(edit_question, ["Pads?", "Bags?", "Webcams?"], ["Tablets?"], withdrawn=1)
