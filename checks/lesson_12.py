"""Checks for lesson 12: memory and approval."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial, wraps
from typing import Any
from uuid import uuid4

from langchain.agents import create_agent
from langchain.agents.middleware import wrap_tool_call
from langchain_core.messages import BaseMessage
from langchain_core.outputs import ChatResult
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from utils.exercises.registry import NotAttempted, Wrong, exercise
from utils.messages import tr
from utils.models.scripted import ScriptedModel

from .agent_probes import brief, texts
from .block_replies import BlockModel, require_joined
from .probes import require, require_tool


def _thread(name: str) -> RunnableConfig:
    return {"configurable": {"thread_id": name}, "recursion_limit": 10}


def _calling(tool: BaseTool, **args: Any) -> Any:
    """An agent whose scripted model makes this one call."""
    model = ScriptedModel(turns=[{"name": tool.name, "args": args}, "Done."])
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
        "The model can fill in {extra}, so it can be talked into any value. The schema should "
        "have {value}. What our program knows comes from a parameter runtime: ToolRuntime.",
        extra=", ".join(extra),
        value=tr("only {name}", name=arguments[0]) if arguments else tr("no arguments"),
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
        "After {story}, the model was sent {text!r}. Return a sentence that says what happened.",
        story=story,
        text=text,
    )


def _watched(tool: BaseTool, returned: list[Any]) -> BaseTool:
    """A copy that notes what its function returns, before LangChain turns that into text."""
    function = getattr(tool, "func", None)
    if function is None or tool.response_format != "content":
        return tool

    @wraps(function)
    def noting(*args: Any, **kwargs: Any) -> Any:
        returned.append(result := function(*args, **kwargs))
        return result

    return tool.model_copy(update={"func": noting})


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
        ("mina kim", "Any mice?", "Plenty."),  # not translated
        ("kim", "Any pads?", "A few."),
        ("mina", "Which is my order?", "It is 1002."),
        ("joon", "Goodbye.", "Come again."),
    ]
    # A name that comes with a request is equal to the last one, but is never the same object.
    chats = [("".join(list(customer)), text, answer) for customer, text, answer in chats]
    model = ScriptedModel(turns=[answer for _, _, answer in chats], repeat=True)
    agent = create_agent(model, checkpointer=InMemorySaver())
    said: dict[str, list[str]] = {}
    for number, (customer, text, answer) in enumerate(chats, start=1):
        got = reply(agent, customer, text)
        require(
            len(model.requests) == number, "Each reply should invoke the agent passed in, once."
        )
        sent, own = texts(model.requests[-1]), said.setdefault(customer, [])
        fault = tr(
            "When {customer} wrote {text!r}, the model was sent {sent}.",
            customer=customer,
            text=text,
            sent=sent,
        )
        for other, words in said.items():
            if other != customer and words[-1] in sent:
                raise NotAttempted(
                    "{fault} Some are {other}'s words: the thread_id must differ from one "
                    "customer to the next.",
                    fault=fault,
                    other=other.title(),
                )
        require(sent and text in sent[-1], "{fault} Send the text as the new message.", fault=fault)
        require(
            sent[:-1] == own,
            "{fault} Before it should come {own}. The thread_id must be the same each time "
            "that a customer writes.",
            fault=fault,
            own=own,
        )
        require(
            got == answer,
            "The model said {answer!r}, but you returned {got}.",
            answer=answer,
            got=brief(got),
        )
        own += [sent[-1], answer]
    in_blocks = create_agent(BlockModel(turns=["We are."]), checkpointer=InMemorySaver())
    require_joined(reply(in_blocks, "mina", "Are you open?"), "We are.")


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
    returned: list[Any] = []
    tool = _watched(_tool_taking_only(list_orders), returned)
    for customer, expected in {"mina": [1002, 1003], "joon": [1001], "sora": [], "min": []}.items():
        context = Session(customer=customer)
        result = _calling(tool).invoke(_QUESTION, _thread("1"), context=context)["messages"][2]
        text = str(result.text)
        fault = tr(
            "With {customer} signed in, the result was {content!r}",
            customer=customer,
            content=result.content,
        )
        require(
            not result.content or isinstance(result.content, str),
            "{fault}. Return one string.",
            fault=fault,
        )
        listed = [int(n) for n in re.findall(r"\d+", text) if n in ("1001", "1002", "1003")]
        require(
            sorted(set(listed)) == expected,
            "{fault}, but that customer's orders are {expected}. Compare every order's "
            "customer with runtime.context.customer, and put something between the numbers.",
            fault=fault,
            expected=expected,
        )
        require(
            "no orders" not in text.lower() if expected else text.strip() == "No orders.",
            '{fault}. Return "No orders." when there are none, and only then.',
            fault=fault,
        )
    for value in returned:
        require(
            not isinstance(value, list | tuple | set | dict),
            "list_orders returned {value}, which is not text. Return one string.",
            value=brief(value),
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
            if_small = _try_voucher(tool, vouchers, amount)
        _try_voucher(tool, vouchers, 10_001, {"type": "approve"})
        if_sent = _try_voucher(tool, vouchers, 50_000, {"type": "approve"})
        for answer in (
            {"type": "reject"},
            {"type": "later"},
            {"type": "edit", "amount": 100},
            {"type": "reject", "message": "I cannot approve this."},
            {"type": "disapprove"},
        ):
            if_refused = _try_voucher(tool, vouchers, 50_000, answer)
            require(
                if_refused != if_sent,
                "After the answer {answer}, nothing was sent, but the tool returned "
                "{if_sent!r}, just as after an approval. The model knows only what the result "
                "tells it.",
                answer=answer,
                if_sent=if_sent,
            )
            require(
                if_refused != if_small,
                "A small voucher was sent, but the tool returned {if_small!r}, just as after a "
                "refusal. The model knows only what the result tells it.",
                if_small=if_small,
            )


def _try_voucher(tool: BaseTool, vouchers: list[int], amount: int, answer: Any = None) -> str:
    """Ask for one voucher, answer its pause if it should have one, and give the tool's words."""
    before = list(vouchers)
    agent, thread = _calling(tool, amount=amount), _thread("1")
    result = agent.invoke(_QUESTION, thread)
    pauses = agent.get_state(thread).interrupts
    story = tr("a voucher of {amount:,} won", amount=amount)
    require(
        answer or not pauses, "For {story}, the tool paused. Pause only above 10,000.", story=story
    )
    if answer:
        require(
            pauses,
            "For {story}, the tool did not pause. Call interrupt above 10,000, and not inside "
            "`try ... except Exception`: it pauses by raising an exception.",
            story=story,
        )
        require(
            vouchers == before,
            "For {story}, vouchers changed before anyone had decided. Append after interrupt.",
            story=story,
        )
        require(
            str(amount) in str(pauses[0].value).replace(",", ""),
            "For {story}, the reviewer was shown {value!r}. Include the amount.",
            story=story,
            value=pauses[0].value,
        )
        result = agent.invoke(Command(resume=answer), thread)
        story += tr(" and the answer {answer}", answer=answer)
        require(
            "__interrupt__" not in result,
            "After {story}, the tool paused again. Call interrupt once, and keep its answer.",
            story=story,
        )
    expected = [*before, amount] if answer in (None, {"type": "approve"}) else before
    require(
        vouchers == expected,
        "After {story}, vouchers went from {before} to {vouchers}, and should be {expected}. "
        'Append a small voucher always, and a large one only when "type" is "approve".',
        story=story,
        before=before,
        vouchers=vouchers,
        expected=expected,
    )
    return _sentence(result["messages"][-2], story)


class _NumberingModel(ScriptedModel):
    """Its replies have the same ids in every thread."""

    def _generate(self, *args: Any, **kwargs: Any) -> ChatResult:
        result = super()._generate(*args, **kwargs)
        result.generations[0].message.id = f"reply_{len(self.requests)}"
        return result


class _Crash(Exception):
    """The server dies after a tool has run, and before its result is saved."""


@exercise(
    "12.4",
    "Choose the key",
    hints=[
        "Storing under the same key twice leaves one entry. What is the same when a call reruns?",
        "The call's id is, but another reply or another thread may have a call with that id too.",
        "A tuple can be a key: the thread's id, the reply's id and the call's id.",
    ],
)
def choose_the_key(give_credit: Any, credit: Any) -> None:
    tool = _tool_taking_only(give_credit, "amount")
    crashes: list[_Crash] = []

    @wrap_tool_call
    def crashing(request: Any, handler: Any) -> Any:
        result = handler(request)
        if crashes:
            raise crashes.pop()
        return result

    def conversation(*replies: list[int], one_question: bool = False) -> Callable[[Any], Any]:
        turns: list[Any] = []
        for amounts in replies:
            calls = [
                {"name": tool.name, "args": {"amount": amount}, "id": f"call_{number}"}
                for number, amount in enumerate(amounts, start=1)
            ]
            turns += [calls] if one_question else [calls, "Done."]
        model = _NumberingModel(turns=[*turns, "Done."])
        agent = create_agent(model, [tool], middleware=[crashing], checkpointer=InMemorySaver())
        # A new id each time, since a right answer may also keep the keys that it has seen.
        return partial(agent.invoke, config=_thread(str(uuid4())))

    def require_held(expected: list[int], story: str, advice: str) -> None:
        require(
            sorted(credit.values(), key=str) == sorted(expected, key=str),
            "After {story}, credit held {held}, not {expected}. {advice}",
            story=story,
            held=list(credit.values()),
            expected=expected,
            advice=advice,
        )

    with _emptied(credit):
        run = conversation([5000], [5000])
        crashes.append(_Crash())
        with suppress(_Crash):
            run(_QUESTION)
        require_held([5000], tr("a first call"), tr("Store the amount in credit."))
        result, story = run(None), tr("the same call, run again")
        same_key = tr("Its key must be the same as last time, and its entry must stay as it was.")
        require_held([5000], story, same_key)
        _sentence(result["messages"][-2], story)

        run(_QUESTION)
        story = tr("a later reply in that thread, whose call is call_1 too")
        require_held([5000] * 2, story, tr("Put the reply's id in the key."))
        result, story = conversation([5000])(_QUESTION), tr("another thread's call_1")
        require_held([5000] * 3, story, tr("Put the thread's id in the key."))
        _sentence(result["messages"][-2], story)

        run = conversation([700], [900, 900])
        run(_QUESTION)
        advice = tr("Store the amount that was asked for.")
        require_held([5000] * 3 + [700], tr("one more call"), advice)
        run(_QUESTION)
        story = tr("two calls in one reply")
        require_held([5000] * 3 + [700, 900, 900], story, tr("Put the call's id in the key."))

        conversation([40], [40], one_question=True)(_QUESTION)
        story = tr("two replies to one question, each with a call_1")
        held = [5000] * 3 + [700, 900, 900, 40, 40]
        require_held(held, story, tr("Put the reply's id in the key."))
