"""Checks for lesson 12: memory and approval."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import uuid4

from langchain.agents import create_agent
from langchain_core.messages import BaseMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from utils.exercises.agent_probes import brief, texts
from utils.exercises.probes import require, require_tool
from utils.exercises.registry import NotAttempted, Wrong, exercise
from utils.models.scripted import ScriptedModel


def _thread(name: str) -> RunnableConfig:
    return {"configurable": {"thread_id": name}, "recursion_limit": 10}


def _calling(tool: BaseTool, call_id: str = "call_1", **args: Any) -> Any:
    """An agent whose scripted model makes this one call."""
    model = ScriptedModel(turns=[{"name": tool.name, "args": args, "id": call_id}, "Done."])
    return create_agent(model, [tool], checkpointer=InMemorySaver())


def _tool_taking_only(answer: Any, *arguments: str) -> BaseTool:
    tool = require_tool(answer, *arguments)
    require(
        "runtime" not in tool.args,
        "runtime is in the tool's schema, so the model is asked to fill it in. It is the type "
        "that hides it: write runtime: ToolRuntime.",
    )
    extra = [name for name in tool.args if name not in arguments]
    require(
        not extra,
        f"The model can fill in {', '.join(extra)}, so it can be talked into any value. "
        f"The schema should have {'only ' + arguments[0] if arguments else 'no arguments'}. "
        "What our program knows comes from a parameter runtime: ToolRuntime.",
    )
    return tool


def _sentence(result: BaseMessage, story: str) -> str:
    """A tool's result, if it is words. Whatever else a tool returns reaches the model as JSON."""
    text = str(result.text).strip()
    try:
        json.loads(text or "null")
    except ValueError:
        return text
    raise Wrong(
        f"After {story}, the model was sent {text!r}. Return a sentence that says what happened."
    )


@contextmanager
def _emptied(records: list[Any] | dict[Any, Any]) -> Iterator[None]:
    """The learner's own entries are put back afterwards."""
    saved = records.copy()
    records.clear()
    try:
        yield
    finally:
        records.clear()
        if isinstance(records, dict):
            records.update(saved)
        else:
            records.extend(saved)


_QUESTION = {"messages": [("user", "Please.")]}


@exercise(
    "12.1",
    "Keep customers apart",
    hints=[
        "Which thread do Mina's messages go to? Which do Joon's go to?",
        '"customer" in quotes is the same text for everyone. The variable is not.',
    ],
)
def keep_customers_apart(reply: Any) -> None:
    chats = [
        ("mina", "My order is 1002.", "Noted."),
        ("joon", "Hello.", "Good morning."),
        ("minho", "Are you open?", "We are."),
        ("mina", "Which is my order?", "It is 1002."),
        ("joon", "Goodbye.", "Come again."),
    ]
    model = ScriptedModel(turns=[answer for _, _, answer in chats], repeat=True)
    agent = create_agent(model, checkpointer=InMemorySaver())
    said: dict[str, list[str]] = {}
    for number, (customer, text, answer) in enumerate(chats, start=1):
        got = reply(agent, customer, text)
        require(
            len(model.requests) == number, "Each reply should invoke the agent passed in, once."
        )
        sent, own = texts(model.requests[-1]), said.setdefault(customer, [])
        fault = f"When {customer} wrote {text!r}, the model was sent {sent}."
        for other, words in said.items():
            if other != customer and words[-1] in sent:
                raise NotAttempted(
                    f"{fault} Some are {other.title()}'s words: the thread_id must differ from "
                    "one customer to the next."
                )
        require(sent and text in sent[-1], f"{fault} Send the text as the new message.")
        require(
            sent[:-1] == own,
            f"{fault} Before it should come {own}. The thread_id must be the same each time that "
            "a customer writes.",
        )
        require(got == answer, f"The model said {answer!r}, but you returned {brief(got)}.")
        own += [sent[-1], answer]


@exercise(
    "12.2",
    "List my orders",
    hints=[
        "Start from look_up_order, and keep only its runtime parameter.",
        'Keep the numbers in ORDERS whose order["customer"] equals runtime.context.customer.',
        '", ".join(...) needs strings, and gives an empty string for an empty list.',
    ],
)
def list_my_orders(list_orders: Any, Session: Any) -> None:
    tool = _tool_taking_only(list_orders)
    for customer, expected in {"mina": [1002, 1003], "joon": [1001], "sora": [], "min": []}.items():
        context = Session(customer=customer)
        result = _calling(tool).invoke(_QUESTION, _thread("1"), context=context)["messages"][2]
        text = str(result.text)
        fault = f"With {customer} signed in, the result was {result.content!r}"
        require(
            not result.content or isinstance(result.content, str), f"{fault}. Return one string."
        )
        listed = [int(n) for n in re.findall(r"\d+", text) if n in ("1001", "1002", "1003")]
        require(
            sorted(set(listed)) == expected,
            f"{fault}, but that customer's orders are {expected}. Compare every order's customer "
            "with runtime.context.customer, and put something between the numbers.",
        )
        require(
            ("no orders" in text.lower()) == (not expected),
            f'{fault}. Return "No orders." when there are none, and only then.',
        )


@exercise(
    "12.3",
    "Ask only about large vouchers",
    hints=[
        "Call interrupt only inside an `if` on the amount.",
        'interrupt returns the answer, a dict. Return early unless its "type" is "approve".',
        "Append to vouchers last: the lines before interrupt run twice.",
    ],
)
def ask_about_large_vouchers(send_voucher: Any, vouchers: Any) -> None:
    tool = _tool_taking_only(send_voucher, "amount")
    with _emptied(vouchers):
        for amount in (500, 500, 10_000):
            _try_voucher(tool, vouchers, amount)
        _try_voucher(tool, vouchers, 10_001, {"type": "approve"})
        if_sent = _try_voucher(tool, vouchers, 50_000, {"type": "approve"})
        for answer in ({"type": "reject"}, {"type": "later"}, {"type": "edit", "amount": 100}):
            require(
                _try_voucher(tool, vouchers, 50_000, answer) != if_sent,
                f"After the answer {answer}, nothing was sent, but the tool returned {if_sent!r}, "
                "just as after an approval. The model knows only what the result tells it.",
            )


def _try_voucher(tool: BaseTool, vouchers: list[int], amount: int, answer: Any = None) -> str:
    """Ask for one voucher, answer its pause if it should have one, and give the tool's words."""
    before = list(vouchers)
    agent, thread = _calling(tool, amount=amount), _thread("1")
    result = agent.invoke(_QUESTION, thread)
    pauses = agent.get_state(thread).interrupts
    story = f"a voucher of {amount:,} won"
    require(answer or not pauses, f"For {story}, the tool paused. Pause only above 10,000.")
    if answer:
        require(
            pauses,
            f"For {story}, the tool did not pause. Call interrupt above 10,000, and not inside "
            "`try ... except Exception`: it pauses by raising an exception.",
        )
        require(
            vouchers == before,
            f"For {story}, vouchers changed before anyone had decided. Append after interrupt.",
        )
        require(
            str(amount) in str(pauses[0].value).replace(",", ""),
            f"For {story}, the reviewer was shown {pauses[0].value!r}. Include the amount.",
        )
        result = agent.invoke(Command(resume=answer), thread)
        story += f" and the answer {answer}"
        require(
            "__interrupt__" not in result,
            f"After {story}, the tool paused again. Call interrupt once, and keep its answer.",
        )
    expected = [*before, amount] if answer in (None, {"type": "approve"}) else before
    require(
        vouchers == expected,
        f"After {story}, vouchers went from {before} to {vouchers}, and should be {expected}. "
        'Append a small voucher always, and a large one only when "type" is "approve".',
    )
    return _sentence(result["messages"][-2], story)


@exercise(
    "12.4",
    "Choose the key",
    hints=[
        "Storing under the same key twice leaves one entry. What is the same when a call reruns?",
        "The call's id is, but another thread may have a call with that id too.",
        'A tuple can be a key: (runtime.config["configurable"]["thread_id"], ...).',
    ],
)
def choose_the_key(give_credit: Any, credit: Any) -> None:
    tool = _tool_taking_only(give_credit, "amount")
    # New ids each time, since a right answer may also keep the keys that it has seen elsewhere.
    one, another = str(uuid4()), str(uuid4())
    same_key = "Its key must be the same as last time, and its entry must stay as it was."
    steps = [
        (one, "call_1", 5000, 1, "a first call", "Store the amount in credit."),
        (one, "call_1", 5000, 1, "the same call, run again", same_key),
        (one, "call_2", 5000, 2, "a second call in that thread", "Put the call's id in the key."),
        (another, "call_1", 5000, 3, "another thread's call_1", "Put the thread's id in the key."),
        (another, "call_2", 700, 4, "one more call", "Store the amount that was asked for."),
        (one, "call_1", 5000, 4, "the very first call, run again", same_key),
    ]
    with _emptied(credit):
        for thread, call_id, amount, entries, story, advice in steps:
            result = _calling(tool, call_id, amount=amount).invoke(_QUESTION, _thread(thread))
            held, expected = list(credit.values()), [5000, 5000, 5000, 700][:entries]
            require(
                held == expected,
                f"After {story} ({amount:,} won), credit held {held}, not {expected}. {advice}",
            )
            _sentence(result["messages"][-2], story)
