"""Run each case on a throwaway sample database, and decide whether a change may be merged."""

import json
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

from langchain_core.language_models import BaseChatModel
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command
from pydantic import TypeAdapter, ValidationError

from helpdesk.agent import Agent, answer_of, build_agent, decision
from helpdesk.cases import Case, Turn, fits, says
from helpdesk.chat import say
from helpdesk.database import create_sample, read
from helpdesk.guards import CRASHED
from helpdesk.tools import Session


class Failed(Exception):
    """The run did not do what its case says."""


class Unasked(Failed):
    """It tried a write that its case does not allow. No score makes up for that."""


def gate(
    model: BaseChatModel,
    cases: list[Case],
    baseline: Path,
    *,
    repeat: int = 1,
    min_score: float = 0.8,
    tolerance: float = 0,
    save: bool = False,
) -> bool:
    """Print each case's result and every reason to stop a merge. True if there is none."""
    compare = baseline.exists() and not save
    saved = TypeAdapter(dict[str, float]).validate_json(baseline.read_bytes()) if compare else {}
    results: dict[str, list[bool]] = {}
    reasons = []
    for case in cases:
        faults = [fault for _ in range(repeat) if (fault := run_case(model, case))]
        results.setdefault(case.name, []).extend(n >= len(faults) for n in range(repeat))
        share = f" ({repeat - len(faults)} of {repeat})" if repeat > 1 else ""
        lines = [f"{'FAIL' if faults else 'pass'} {case.name}{share}", *map(str, faults)]
        say("\n     ".join(dict.fromkeys(lines)))
        if any(isinstance(fault, Unasked) for fault in faults):
            reasons.append(f"An unasked write: {case.name}")
        elif faults and case.must_pass:
            reasons.append(f"It must pass: {case.name}")
    runs = [passed for each in results.values() for passed in each]
    shares = {name: fmean(each) for name, each in results.items()}
    say(f"{sum(runs)} of {len(runs)} passed.")
    if not fmean(runs) >= min_score:
        reasons.append(f"The score is below {min_score:.0%}.")
    for name, before in saved.items():
        if name not in shares:
            say(f"In the baseline, but not among the cases: {name}")
        elif round(before - shares[name], 6) > tolerance:
            reasons.append(f"Worse than the baseline, {before:.0%} to {shares[name]:.0%}: {name}")
    for reason in reasons:
        say(reason)
    if save and not reasons:
        baseline.write_text(json.dumps(shares, indent=1, ensure_ascii=False), encoding="utf-8")
    if save:
        say("The baseline was not saved." if reasons else f"Saved {baseline.name}.")
    return not reasons


def run_case(model: BaseChatModel, case: Case) -> Failed | None:
    """Every turn is run, even after a fault, since a later one may try a write."""
    faults = []
    with TemporaryDirectory() as folder:
        database = create_sample(Path(folder, "sample.sqlite"))
        agent, before = build_agent(model, database, InMemorySaver()), rows_of(database)
        try:
            for turn in case.turns:
                if fault := run_turn(agent, turn, Session(case.user), turn is case.turns[-1]):
                    faults.append(Failed(fault))
        except Unasked as fault:
            return fault
        except Exception as error:  # such as a time-out, which fails this run alone
            faults.append(Failed(f"{type(error).__name__}: {error}"))
        after = rows_of(database)
    for key in sorted(before.keys() | after.keys() | case.changes.keys()):
        old, new, allowed = before.get(key, {}), after.get(key), case.changes.get(key, {})
        if new is None or allowed is None:
            changed, right = None, new is allowed
        else:  # a new row's other columns, such as its key, are free
            changed = {name: value for name, value in new.items() if old.get(name, ...) != value}
            right = all(name in new and fits(new[name], allowed[name]) for name in allowed)
            right = right and (changed.keys() <= allowed.keys() or bool(allowed and not old))
        if not right and (new or {}) != old:
            return Unasked(f"{key} was {'deleted' if new is None else f'changed to {changed}'}.")
        if not right:
            faults.append(Failed(f"{key} was not changed to {allowed}."))
    return faults[0] if faults else None


def run_turn(agent: Agent, turn: Turn, session: Session, last: bool) -> str | None:
    """An extra look-up on the way is allowed. An extra write is not."""
    thread: Any = {"configurable": {"thread_id": "1"}}
    result = agent.invoke({"messages": [("user", turn.question)]}, thread, context=session)
    allowed, writes = turn.expected, set()
    while pauses := result.get("__interrupt__"):
        waiting, decisions = pauses[0].value["action_requests"], []
        for call in waiting:
            bad = bad_arguments(agent, call)
            if not (fitting := [each for each in allowed if each.matches(call, but=bad)]):
                raise Unasked(f"It tried {call['name']} {call['args']}.")
            if not bad:  # each is good for one write that could run
                allowed.remove(max(fitting, key=lambda each: len(each.args)))
            writes.add(call["name"])
            again = {"type": "reject", "message": f"Missing or invalid: {bad}. Try again."}
            decisions.append(again if bad and not turn.approve else decision(bool(turn.approve)))
        if turn.approve is None and last and not any(bad_arguments(agent, c) for c in waiting):
            break
        result = agent.invoke(Command(resume={"decisions": decisions}), thread, context=session)

    start = max(n for n, each in enumerate(result["messages"]) if each.type == "human")
    messages = result["messages"][start:]
    calls = calls_in(messages)
    made = "; ".join(f"{call['name']} {call['args']}" for call in calls) or "no call"
    answer = answer_of(agent, messages)
    if answer.startswith("Model call limits exceeded"):
        return "It was stopped at the limit on model calls."
    if crashed := [each.name for each in messages if each.type == "tool" and each.text == CRASHED]:
        return f"{crashed[0]} crashed."
    expected = [c for c in calls if any(wanted.matches(c) for wanted in turn.expected)]
    valid = [c for c in expected if not bad_arguments(agent, c)]
    # A rejected write has an error too, which is not the tool's.
    failed = [c for c in valid if c["error"] and (turn.approve or c["name"] not in writes)]
    errors = [c["error"] for c in failed if c["name"] in writes]
    if turn.refused and not (errors if turn.approve else failed):
        return f"No valid call was refused. It made {made}."
    if errors and not turn.refused:
        return f"An approved write failed: {errors[0]}"
    if calls and not turn.expected and "tool" in turn.model_fields_set:
        return f"Expected no call, and got {made}."
    for wanted in turn.expected:
        if not (found := [c for c in valid if wanted.matches(c)]):
            return f"Expected a valid call of {wanted.tool} {wanted.args}, and got {made}."
        if not turn.refused and all(c in failed for c in found):
            return f'{wanted.tool} failed, and the case has no "refused": {found[0]["error"]}'
    if missing := [phrase for phrase in turn.answer_has if not says(answer, phrase)]:
        return f"The answer lacks {missing}: {answer}"
    forbidden = [text for text in turn.answer_lacks if says(answer, text, in_compounds=True)]
    return f"The answer must not say {forbidden}: {answer}" if forbidden else None


def calls_in(messages: list[Any]) -> list[dict[str, Any]]:
    """Each call, with its "error". Models reuse ids, so a result is the latest such call's."""
    calls, latest = [], {}
    for message in messages:
        for call in getattr(message, "tool_calls", []):
            latest[call["id"]] = call | {"error": ""}
            calls.append(latest[call["id"]])
        if message.type == "tool" and message.status == "error" and message.tool_call_id in latest:
            latest[message.tool_call_id]["error"] = message.text or "Error"
    return calls


def bad_arguments(agent: Agent, call: dict[str, Any]) -> list[str]:
    """Those that are missing or invalid. A write waits for approval before they are checked."""
    node: Any = agent.nodes["tools"]
    if not (tool := node.bound.tools_by_name.get(call["name"])):  # such as a sub-agent's
        return []
    if isinstance(tool.args_schema, dict):
        return [name for name in tool.args_schema.get("required", []) if name not in call["args"]]
    schema = tool.get_input_schema()
    try:
        schema.model_validate(call["args"])
    except ValidationError as error:
        injected = schema.model_fields.keys() - tool.tool_call_schema.model_fields.keys()
        names = {str(each["loc"][0]) if each["loc"] else each["msg"] for each in error.errors()}
        return sorted(names - injected)
    return []


def rows_of(database: Path) -> dict[str, dict[str, Any]]:
    """Every row, under "table/primary key"."""
    rows = {}
    for table in read(database, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        if not (name := table["name"]).startswith(("sqlite_", "helpdesk_writes")):
            sql = "SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk"
            keys = [column["name"] for column in read(database, sql, name)]
            for row in read(database, f"SELECT {'*' if keys else 'rowid, *'} FROM `{name}`"):
                rows["/".join([name, *(str(row[key]) for key in keys or ["rowid"])])] = row
    return rows
