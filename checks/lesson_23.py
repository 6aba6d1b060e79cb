"""Checks for lesson 23: context and memory."""

import re
from collections.abc import Collection, Sequence
from copy import deepcopy
from time import time
from typing import Any

from langchain.agents import create_agent
from langchain.agents.middleware import AgentMiddleware, ContextEditingMiddleware
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolMessage
from langchain_core.messages.utils import count_tokens_approximately as count_tokens
from langgraph.store.memory import InMemoryStore

from utils.exercises.registry import NotAttempted, exercise
from utils.messages import tr
from utils.models.scripted import ScriptedModel

from .agent_probes import brief
from .probes import require, require_tool

Memories = dict[str, dict[str, str]]  # user id -> topic -> fact


def _turn(number: int, *tools: str) -> list[BaseMessage]:
    """A question, one reply that calls all of `tools`, their results, and an answer."""
    calls = [
        {"name": name, "args": {"number": number}, "id": f"call_{number}_{n}"}
        for n, name in enumerate(tools)
    ]
    results = [
        ToolMessage(f"Record {number}.{n} of the shop.", tool_call_id=call["id"], name=call["name"])
        for n, call in enumerate(calls)
    ]
    work = [AIMessage("", tool_calls=calls), *results] if calls else []
    return [HumanMessage(f"Question {number}?"), *work, AIMessage(f"Answer {number}.")]


def _ask(middleware: Any, messages: Sequence[Any], context: Any = None, **options: Any) -> Any:
    """What a model behind this middleware is sent, and the thread that the run leaves."""
    model = ScriptedModel(turns=["Noted."], repeat=True)
    agent: Any = create_agent(model, middleware=[middleware], **options)
    result = agent.invoke({"messages": list(messages)}, {"recursion_limit": 10}, context=context)
    require(
        len(model.requests) == 1,
        "The agent's model was asked {count} times for one answer. Every path through the "
        "middleware should call handler once, and return what it gives.",
        count=len(model.requests),
    )
    return model.requests[0], result["messages"]


def _save(store: InMemoryStore, user_id: str, facts: dict[str, str]) -> None:
    """Save facts as the lesson's save_memory does."""
    for topic, fact in facts.items():
        memory = {"topic": topic, "fact": fact, "saved": time()}
        store.put(("memories", user_id), f"{topic}: {fact}", memory)


def _store_of(memories: Memories) -> InMemoryStore:
    store = InMemoryStore()
    for user_id, facts in memories.items():
        _save(store, user_id, facts)
    return store


def _facts(owner: str, count: int) -> dict[str, str]:
    return {f"topic-{owner}-{n:03}": f"fact-{owner}-{n:03}" for n in range(count)}


@exercise(
    "23.1",
    "Never send half a turn",
    hints=[
        'start_on="human" mends one fault. What does trim_messages return when nothing fits?',
        "If the trimmed list is empty, find the position of the last human message.",
        "enumerate gives positions, and messages[position:] is the turn that starts there.",
    ],
)
def never_send_half_a_turn(recent: Any) -> None:
    earlier = [_turn(1), _turn(2, "find", "find"), _turn(3, "find")]
    # A request ends with a new question or with results. One thread has only one turn.
    for turns in (
        [*earlier, _turn(4)[:1]],
        [*earlier, _turn(4, "find", "find")[:-1]],
        [_turn(1, "find")[:-1]],
        [_turn(1), _turn(2), _turn(1, "find")[:-1]],  # the customer asks the same again
    ):
        endings = [[m for turn in turns[n:] for m in turn] for n in range(len(turns))]
        thread = endings[0]
        sizes = [count_tokens(thread[n:]) for n in range(len(thread))]
        for budget in (limit for size in sizes for limit in (size, size - 1)):
            expected = next((e for e in endings if count_tokens(e) <= budget), endings[-1])
            _try_budget(recent, thread, budget, expected)
    greeted = [AIMessage("Welcome."), *_turn(1), *_turn(2)[:1]]
    require(
        recent(deepcopy(greeted), 1000) == greeted[1:],
        "A thread opens with the assistant's greeting, and all of it fits. The greeting belongs "
        "to no turn, so return the messages from the customer's first one on.",
    )


def _try_budget(
    recent: Any, thread: list[BaseMessage], budget: int, expected: list[BaseMessage]
) -> None:
    given = deepcopy(thread)
    got = recent(given, budget)
    story = tr(
        "For a thread of {size} tokens and a budget of {budget}",
        size=count_tokens(thread),
        budget=budget,
    )
    require(
        given == thread,
        "{story}, you changed the list that was passed in. Build a new one.",
        story=story,
    )
    require(
        isinstance(got, list) and all(isinstance(message, BaseMessage) for message in got),
        "{story}, you returned {got}. Return a list of messages.",
        story=story,
        got=brief(got),
    )
    if got and got[0].type != "human":
        raise NotAttempted(
            "{story}, your list starts with a message of type {kind!r}, in the middle of a "
            "turn. It must start with a customer's message.",
            story=story,
            kind=got[0].type,
        )
    advice = tr("Keep as many of the latest whole turns as fit, in order. An exact fit counts.")
    if got and got != thread[-len(got) :]:
        advice = tr(
            "Your list has a gap, or is out of order. Return the end of the thread in one piece: "
            "going back, stop at the first turn that does not fit."
        )
    if count_tokens(expected) > budget:
        advice = tr("Not even the latest turn fits, so return that turn, whole.")
    require(
        got == expected,
        "{story}, you returned {got}, and should return {expected}. {advice}",
        story=story,
        got=_outline(got),
        expected=_outline(expected),
        advice=advice,
    )


def _outline(messages: list[BaseMessage]) -> str:
    if not messages:
        return tr("no messages")
    return tr(
        "{count} message(s) from {first!r} on", count=len(messages), first=str(messages[0].text)
    )


@exercise(
    "23.2",
    "Keep the receipts",
    hints=[
        "Start from clear. All four settings belong to the ClearOnceRead inside it.",
        "They are trigger, keep, exclude_tools (a list of names) and placeholder.",
    ],
)
def keep_the_receipts(tidy: Any) -> None:
    require(
        isinstance(tidy, ContextEditingMiddleware),
        "tidy is a {kind}. It should be ContextEditingMiddleware(edits=[...]).",
        kind=type(tidy).__name__,
    )
    require(
        all(hasattr(e, "apply") and not isinstance(e, type) for e in tidy.edits),
        "edits is {got}. It should be a list that holds one ClearOnceRead(...).",
        got=brief(tidy.edits),
    )
    for edit in tidy.edits:
        for setting in ("trigger", "keep"):
            require(
                isinstance(getattr(edit, setting, 0), int | float),
                "{setting} is {got}. In ClearOnceRead, it is a plain number.",
                setting=setting,
                got=brief(getattr(edit, setting, 0)),
            )
        require(
            isinstance(getattr(edit, "exclude_tools", ()), Collection),
            "exclude_tools should be a list of the tools' names, as strings.",
        )
    tools = ["look_up_order", "pay_refund", "check_stock", "look_up_order", "check_stock", "find"]
    thread = [message for n, name in enumerate(tools) for message in _turn(n, name)]
    results = [message.text for message in thread if message.type == "tool"]

    def results_sent(tokens: int) -> list[str]:
        padding = tokens - count_tokens([*thread, HumanMessage("")])
        sent, _ = _ask(tidy, [*thread, HumanMessage("and " * padding)])  # four characters a token
        require(
            all(call["args"] for message in sent for call in getattr(message, "tool_calls", [])),
            "A call lost its arguments, so the model could not repeat it. Leave "
            "clear_tool_inputs off.",
        )
        return [str(message.text) for message in sent if message.type == "tool"]

    require(
        results_sent(2000) == results,
        "In a thread of exactly 2,000 tokens, results were cleared. Look at trigger.",
    )
    sent = results_sent(2001)
    cleared = [n + 1 for n, text in enumerate(sent) if text != results[n]]
    require(cleared, "In a thread of 2,001 tokens, nothing was cleared. Look at trigger and keep.")
    require(2 not in cleared, "The result of pay_refund was cleared. Look at exclude_tools.")
    require(
        cleared == [1, 3, 4],
        "Of the results of {tools}, numbers {cleared} were cleared, and it should be "
        "[1, 3, 4]. Keep the latest two, and exclude only pay_refund.",
        tools=tools,
        cleared=cleared,
    )
    require(
        "again" in sent[0].lower(),
        'A cleared result reads {text!r}. Set a placeholder with the word "again" in it.',
        text=sent[0],
    )
    # Clearing this one result is enough to bring the thread back under the trigger.
    next(message for message in thread if message.type == "tool").content = "and " * 100_000
    request, _ = _ask(tidy, [*thread, HumanMessage("Thank you.")])
    require(
        [message.text for message in request if message.type == "tool"] == sent,
        "After one very long result was cleared, other old results were left. Clear all but "
        "the latest two: leave clear_at_least at 0.",
    )
    *together, _ = _turn(9, "find", "check_stock", "find", "find")
    request, _ = _ask(tidy, [*thread, *together])
    require(
        [message.text for message in request[-4:]] == [message.text for message in together[-4:]],
        "The model made four calls together, and a result was cleared before it had read it. "
        "Use ClearOnceRead.",
    )


@exercise(
    "23.3",
    "Forget me",
    hints=[
        "Start from recall_memories. Each item that it reads has a namespace and a key.",
        "One search stops at its limit. memories_of(runtime) gives every item.",
    ],
)
def forget_me_alone(forget_me: Any, Session: Any) -> None:
    tool = require_tool(forget_me)
    require(
        not tool.args,
        "The model can fill in {extra}, so it could be talked into forgetting somebody else. "
        "The only parameter should be runtime: ToolRuntime[Session].",
        extra=", ".join(tool.args),
    )
    counts = {"minho": 2, "min": 3, "sora": 0, "hana": 1234}
    store = _store_of({user_id: _facts(user_id, count) for user_id, count in counts.items()})
    for user_id in ("min", "sora", "hana"):
        had, counts[user_id] = counts[user_id], 0
        model = ScriptedModel(turns=[{"name": tool.name}, "Done."])
        agent: Any = create_agent(model, [tool], store=store)
        result = agent.invoke({"messages": [("user", "Forget me.")]}, context=Session(user_id))
        left = {name: len(store.search(("memories", name), limit=2000)) for name in counts}
        story = tr("With {user_id} signed in, who had {had:,} memories", user_id=user_id, had=had)
        require(
            not had or left[user_id] < had,
            "{story}, none was deleted. Delete each item's key from runtime.store, in the "
            "namespace that namespace_of(runtime) gives.",
            story=story,
        )
        require(
            not left[user_id],
            "{story}, {left:,} remain. One search stops at its limit: search again from the "
            "start, until nothing is found.",
            story=story,
            left=left[user_id],
        )
        require(
            left == counts,
            "{story}, other customers lost theirs. Put the user's id in the namespace.",
            story=story,
        )
        text = str(result["messages"][2].text)
        require(
            str(had) in re.findall(r"-?\d+", text.replace(",", "")) and re.search(r"[^\W\d]", text),
            "{story}, the result was {text}. Return a sentence with the number {had}.",
            story=story,
            text=brief(text),
            had=had,
        )


@exercise(
    "23.4",
    "Remember without being asked",
    hints=[
        "Start from trim, for the shape, and use memories_of(request.runtime).",
        "With no memories, return handler(request) at once.",
        'request.system_prompt or "" is text even when the agent has no prompt.',
    ],
)
def remember_unasked(remind: Any, Session: Any) -> None:
    require(
        isinstance(remind, AgentMiddleware),
        "remind is a {kind}. Is @wrap_model_call on the line above def?",
        kind=type(remind).__name__,
    )
    memories = {
        "minho": _facts("a", 3),
        "min": _facts("b", 1),
        "joon": {"home": "Daegu", "office": "Daegu"},
        "hana": _facts("c", 1001),
        "sora": {},
    }
    store = _store_of(memories)
    for prompt in ("You work in a shop.", "Be brief.", None):
        for user_id in memories:
            said = [*_turn(1), HumanMessage("Hello.")]
            words = [message.text for message in said]
            sent, saved = _ask(remind, said, Session(user_id), store=store, system_prompt=prompt)
            system = str(sent.pop(0).text) if sent and sent[0].type == "system" else None
            require(
                [m.text for m in sent] == words and [m.text for m in saved] == [*words, "Noted."],
                "With {user_id} signed in, the conversation's messages changed. Override only "
                "system_message.",
                user_id=user_id,
            )
            _judge_prompt(system, prompt, user_id, memories)
        memories["min"] = dict.fromkeys(memories["min"], f"a change after {len(prompt or '')} days")
        _save(store, "min", memories["min"])
    for fact in ("peanuts", "shellfish"):
        _save(store, "sora", {"allergy": fact})
    sent, _ = _ask(remind, _turn(1)[:1], Session("sora"), store=store)
    require(
        "peanuts" in sent[0].text and "shellfish" in sent[0].text,
        "A customer has saved two allergies, and the model was not sent both. A topic may have "
        "several facts.",
    )
    # The first request of a thread, and one that follows a tool's result.
    for said in (_turn(1)[:1], _turn(1, "find")[:-1]):
        sent, _ = _ask(remind, said, Session("minho"), store=store)
        require(
            sent[0].type == "system" and all(f in sent[0].text for f in memories["minho"].values()),
            "For the messages {kinds}, the model was not sent the customer's memories. Add "
            "them in every request, since a system prompt is not kept from one to the next.",
            kinds=", ".join(message.type for message in said),
        )


def _judge_prompt(system: str | None, prompt: str | None, user_id: str, memories: Memories) -> None:
    own, text = memories[user_id], system or ""
    fault = tr(
        "With {user_id} signed in, who has {count} memories, and system_prompt={prompt!r}, the "
        "model's system prompt was {system}.",
        user_id=user_id,
        count=len(own),
        prompt=prompt,
        system=brief(system),
    )
    others = [fact for name in memories if name != user_id for fact in memories[name].values()]
    require(
        not any(fact in text for fact in others),
        "{fault} It has another customer's memory. Take the user's id from the context, in "
        "every request.",
        fault=fault,
    )
    require(
        own or system == prompt,
        "{fault} With no memories, pass the request on unchanged.",
        fault=fault,
    )
    require(
        not own or system != prompt,
        "{fault} Nothing was added. request.override(...) changes nothing: it returns a copy, "
        "and that copy is what handler needs.",
        fault=fault,
    )
    require(
        text.startswith(prompt or ""),
        "{fault} It should start with the agent's own prompt.",
        fault=fault,
    )
    require(
        prompt or not text.startswith("None"),
        '{fault} A missing prompt became a word. Write request.system_prompt or "".',
        fault=fault,
    )
    missing = [part for memory in own.items() for part in memory if part not in text]
    require(
        not missing,
        "{fault} It lacks {missing}. In every request, read all of the memories, as "
        "memories_of does, and add each one's topic and fact.",
        fault=fault,
        missing=brief(missing),
    )
