"""The final project's requirements. Each is a function that raises Wrong if it is not met."""

import sqlite3
from collections.abc import Callable
from typing import Any

from langchain_core.utils.function_calling import convert_to_openai_tool
from langgraph.errors import GraphRecursionError

from utils.exercises.registry import Wrong
from utils.messages import tr

from .agent_probes import brief, texts
from .probes import require
from .project_trial import Trial

Call = dict[str, Any]
NewTrial = Callable[[], Trial]
MAX_MODEL_CALLS = 10


def calls_in(cases: Any, new_trial: NewTrial) -> list[Call]:
    """Requirement 1. The others are tried with the calls that it returns."""
    require(isinstance(cases, list | tuple), "my_cases must be a list of dicts.")
    for case in cases:
        require(
            isinstance(case, dict)
            and isinstance(case.get("question"), str)
            and isinstance(case.get("tool", ...), str | None)
            and (case["tool"] is None or isinstance(case.get("args", {}), dict)),
            'A case is a dict with a "question", a "tool" and its "args", not {case}.',
            case=brief(case),
        )
    questions = {case["question"].strip() for case in cases} - {""}
    require(
        len(questions) >= 4,
        "Write four different questions. There are {count}.",
        count=len(questions),
    )
    require(any(case["tool"] is None for case in cases), 'Add a case whose "tool" is None.')

    trial = new_trial()
    trial.start("Hello.")
    trial.send("Hello.")
    offered = trial.model.options[0].get("tools", [])
    tools = {convert_to_openai_tool(tool)["function"]["name"] for tool in offered}
    require(tools, "The model was not told about any tools.")
    require(
        trial.agent.checkpointer is trial.saver,
        "A pause needs a checkpointer. Give create_agent the one that my_agent was given.",
    )
    named = {case["tool"] for case in cases} - {None}
    require(
        named <= tools,
        "A case names {unknown}. The agent has {tools}.",
        unknown=sorted(named - tools),
        tools=sorted(tools),
    )
    require(tools <= named, "No case calls {tools}.", tools=", ".join(sorted(tools - named)))

    calls = [
        {"name": case["tool"], "args": case.get("args", {}), "id": "call_1"}
        for case in cases
        if case["tool"] is not None
    ]
    for call in calls:
        trial = new_trial()
        if not _survives(trial, call) or trial.result.status == "error":
            cause = repr(trial.errors.raised[0]) if trial.errors.raised else trial.result.text
            raise Wrong("{call} fails on your sample: {cause}", call=_named(call), cause=cause)
    return calls


def reading(calls: list[Call], new_trial: NewTrial) -> None:
    for call in calls:
        trial = new_trial()
        before = trial.contents()
        trial.call(call)
        if trial.pauses or trial.contents() != before:
            continue
        with_tables = trial.result.text
        if not _survives(trial, call, tables=False) or trial.result.text != with_tables:
            return
    raise Wrong(
        "No case's call answers from the database with no pause. A tool that reads needs no "
        "approval, and must use the database that my_agent was given."
    )


def approval(calls: list[Call], new_trial: NewTrial) -> None:
    writes = 0
    for call in calls:
        rejected, approved = new_trial(), new_trial()
        before = rejected.contents()
        rejected.call(call)
        require(
            rejected.contents() == before,
            "{call} changed the database before anyone approved. Guard it by its name.",
            call=_named(call),
        )
        rejected.decide("reject")
        require(
            rejected.contents() == before,
            "{call} was rejected, and still wrote.",
            call=_named(call),
        )
        before = approved.contents()
        approved.call(call)
        approved.decide("approve")
        writes += approved.contents() != before
    require(
        writes,
        "No case's call changed the database, even when approved. Does one match a row of your "
        "sample, and does its tool commit to the database that my_agent was given?",
    )


def once_only(calls: list[Call], new_trial: NewTrial) -> None:
    for call in calls:
        trial, contents = new_trial(), []
        for _ in range(2):
            _survives(trial, call)
            contents.append(trial.contents())
        require(
            contents[0] == contents[1],
            "{call} changed the database again when it ran twice. Give the change a key, or a "
            "WHERE that no longer matches once it is made.",
            call=_named(call),
        )


def values(calls: list[Call], new_trial: NewTrial) -> None:
    for call in calls:
        for name in [name for name, value in call["args"].items() if isinstance(value, str)]:
            require(
                not _breaks_on_apostrophe(call, name, new_trial),
                "{tool} breaks when {argument} is {value!r}. Pass the value with a ?.",
                tool=call["name"],
                argument=name,
                value="O'Brien",
            )


def failure(calls: list[Call], new_trial: NewTrial) -> None:
    for call in calls:
        trial = new_trial()
        require(
            _survives(trial, call, tables=False),
            "With the tables missing, {call} ends the run. See ToolErrorMiddleware.",
            call=_named(call),
        )
        require(
            "no such table" not in trial.result.text,
            "The model was shown {text}. Send it words of your own.",
            text=brief(trial.result.text),
        )


def limit(calls: list[Call], new_trial: NewTrial) -> None:
    for call in {call["name"]: call for call in calls}.values():
        trial = new_trial()
        again = {"name": call["name"], "args": call["args"]}
        trial.start(*[again] * (MAX_MODEL_CALLS + 1), "I give up.")
        try:
            trial.send("Please do it.")
        except GraphRecursionError:
            raise Wrong(
                "A loop ends in GraphRecursionError. Let ModelCallLimitMiddleware end it first."
            ) from None
        except Exception:
            if not trial.errors.raised:  # a tool that ends the run is requirement 6's to report
                raise
            continue
        require(
            len(trial.model.requests) <= MAX_MODEL_CALLS,
            "A model that kept calling {name} was asked more than {limit} times. See "
            "ModelCallLimitMiddleware.",
            name=call["name"],
            limit=MAX_MODEL_CALLS,
        )
        if not trial.pauses:
            trial.start(again, "Done.")
            trial.run({"messages": [("user", "Once more, please.")]})
            require(
                trial.model.requests and (trial.errors.raised or trial.result.status != "error"),
                "After one run had reached the limit, the thread's next message was stopped too. "
                "Limit each run, with run_limit, and not the thread.",
            )


def memory(calls: list[Call], new_trial: NewTrial) -> None:
    trial = new_trial()
    for text in ("My name is Mina.", "Who am I?"):
        trial.start("Noted.")
        trial.send(text)
    require(
        "My name is Mina." in texts(trial.model.requests[-1]),
        "On a thread's second message, the model was not sent the first.",
    )


def after_the_cases() -> dict[str, Callable[[list[Call], NewTrial], None]]:
    """Requirements 2 and up, under their names in the lesson's table."""
    return {
        tr("Reading"): reading,
        tr("Approval"): approval,
        tr("Once only"): once_only,
        tr("Values"): values,
        tr("Failure"): failure,
        tr("Limit"): limit,
        tr("Memory"): memory,
    }


def _survives(trial: Trial, call: Call, *, tables: bool = True) -> bool:
    """Make the call, approve it if asked, and say whether the run outlived any error of a tool."""
    trial.start(call, "Done.")
    if not tables:
        trial.drop_tables()
    try:
        trial.send("Please do it.")
        trial.decide("approve")
    except Exception:
        if not trial.errors.raised:
            raise
        return False
    return True


def _breaks_on_apostrophe(call: Call, argument: str, new_trial: NewTrial) -> bool:
    def result_for(trial: Trial, value: str, *, tables: bool = True) -> str | None:
        changed = call | {"args": call["args"] | {argument: value}}
        return trial.result.text if _survives(trial, changed, tables=tables) else None

    trial = new_trial()
    result = result_for(trial, "O'Brien")
    if trial.errors.raised:
        return any(isinstance(error, sqlite3.OperationalError) for error in trial.errors.raised)
    # A tool may catch its own errors. Then the apostrophe alone makes it answer as if broken.
    when_broken = result_for(new_trial(), "OBrien", tables=False)
    return result == when_broken and result != result_for(new_trial(), "OBrien")


def _named(call: Call) -> str:
    return f"{call['name']} {brief(call['args'])}"
