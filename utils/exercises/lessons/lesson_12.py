"""Checks for lesson 12: memory and approval."""

from typing import Any

from langchain.agents import create_agent
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from utils.exercises.probes import require, require_tool
from utils.exercises.registry import NotAttempted, exercise
from utils.models.scripted import ScriptedModel


def _thread(name: str) -> RunnableConfig:
    return {"configurable": {"thread_id": name}, "recursion_limit": 10}


def _calling(tool: BaseTool, call_id: str = "call_1", **args: Any) -> Any:
    """An agent whose scripted model makes this one call."""
    model = ScriptedModel(turns=[{"name": tool.name, "args": args, "id": call_id}, "Done."])
    return create_agent(model, [tool], checkpointer=InMemorySaver())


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
    model = ScriptedModel(turns=["Noted.", "Hello.", "It is 1002."], repeat=True)
    agent = create_agent(model, checkpointer=InMemorySaver())
    reply(agent, "mina", "My order is 1002.")
    reply(agent, "joon", "Hello.")
    answer = reply(agent, "mina", "Which is my order?")
    if len(agent.get_state(_thread("customer")).values.get("messages", [])) == 6:
        raise NotAttempted
    require(len(model.requests) == 3, "Each reply should invoke the agent that it is given, once.")
    for_joon, for_mina = ([str(m.text) for m in sent] for sent in model.requests[1:])
    require(
        "My order is 1002." not in for_joon,
        f"When Joon said hello, the model was sent {for_joon}. Those are Mina's words: "
        "the thread_id must differ from one customer to the next.",
    )
    require(
        "My order is 1002." in for_mina,
        f"Mina gave her order number, but at her next message the model was sent only {for_mina}. "
        "The thread_id must be the same each time that she writes.",
    )
    require(answer == "It is 1002.", f"The model said 'It is 1002.', but you returned {answer!r}.")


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
    tool = require_tool(list_orders)
    require(
        not tool.args,
        f"The model can fill in {', '.join(tool.args)}, so it can be talked into any value. "
        "Take only a parameter called runtime, of type ToolRuntime[Session].",
    )
    for customer, expected in {"mina": [1002, 1003], "joon": [1001], "sora": []}.items():
        context = Session(customer=customer)
        result = _calling(tool).invoke(_QUESTION, _thread("1"), context=context)
        text = str(result["messages"][2].text)
        require(
            [number for number in (1001, 1002, 1003) if str(number) in text] == expected,
            f"With {customer} signed in, the result was {text!r}, but that customer's orders are "
            f"{expected}. Compare every order's customer with runtime.context.customer.",
        )
        require(
            expected or "no orders" in text.lower(),
            f'For a customer with no orders, the result was {text!r}. Return "No orders."',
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
    tool = require_tool(send_voucher, "amount")
    cases = [(500, ""), (10_000, ""), (10_001, "approve"), (50_000, "reject"), (50_000, "later")]
    for amount, decision in cases:
        vouchers.clear()
        agent, thread = _calling(tool, amount=amount), _thread("1")
        result = agent.invoke(_QUESTION, thread)
        pauses = agent.get_state(thread).interrupts
        story = f"a voucher of {amount:,} won"
        require(
            bool(pauses) == bool(decision),
            f"For {story}, the tool {'paused' if pauses else 'did not pause'}. "
            "It should call interrupt only above 10,000.",
        )
        if decision:
            require(
                not vouchers,
                f"For {story}, vouchers held {vouchers} before anyone had decided. "
                "Append after interrupt.",
            )
            require(
                str(amount) in str(pauses[0].value).replace(",", ""),
                f"For {story}, the reviewer was shown {pauses[0].value!r}. Include the amount.",
            )
            result = agent.invoke(Command(resume={"type": decision}), thread)
            story += f" and the answer {{'type': {decision!r}}}"
        expected = [amount] if decision in ("", "approve") else []
        require(
            vouchers == expected,
            f"After {story}, vouchers held {vouchers}, not {expected}. "
            'Send a small voucher always, and a large one only when "type" is "approve".',
        )
        require(
            str(result["messages"][-2].text) not in ("", "null", "None"),
            f"After {story}, the tool returned nothing. Tell the model what happened.",
        )
    vouchers.clear()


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
    tool = require_tool(give_credit, "amount")
    steps = [
        ("a", "call_1", 1, "a first call", "Store the amount in credit."),
        ("a", "call_1", 1, "the same call, run again", "Its key must be the same as last time."),
        ("a", "call_2", 2, "a second call in that thread", "Put the call's id in the key."),
        ("b", "call_1", 3, "another thread's call_1", "Put the thread's id in the key too."),
    ]
    credit.clear()
    for thread, call_id, entries, story, advice in steps:
        _calling(tool, call_id, amount=5000).invoke(_QUESTION, _thread(thread))
        require(
            list(credit.values()) == [5000] * entries,
            f"After {story} for 5,000 won, credit held {list(credit.values())}, "
            f"not {[5000] * entries}. {advice}",
        )
    credit.clear()
