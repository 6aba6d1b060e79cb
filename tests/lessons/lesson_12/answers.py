PRELUDE = """
from dataclasses import dataclass
from uuid import uuid4
from langchain.tools import ToolRuntime
from langchain_core.tools import tool
from langgraph.types import interrupt

ORDERS = {
    1001: {"customer": "joon", "item": "laptop", "paid": 1_500_000},
    1002: {"customer": "mina", "item": "mouse", "paid": 35_000},
    1003: {"customer": "mina", "item": "keyboard", "paid": 120_000},
}
vouchers, credit = [], {}

@dataclass
class Session:
    customer: str
"""

REPLY = """
def reply(agent, customer, text):
    config = {{"configurable": {{"thread_id": {}}}}}
    return agent.invoke({{"messages": text}}, config)["messages"][-1].text
"""

ORDERS = """
@tool
def list_orders({}) -> str:
    '''List orders.'''
    mine = [number for number in ORDERS if ORDERS[number]["customer"] == {}]
    return {}
"""
RUNTIME = ("runtime: ToolRuntime[Session]", "runtime.context.customer")

VOUCHER = """
@tool
def send_voucher(amount: int) -> str:
    '''Send a voucher.'''
    {before}
    if {large}:
        answer = interrupt(f"Send {{amount:,}} won?")
        if {refused}:
            return "Not sent."
    vouchers.append(amount)
    return "Sent."
"""
GOOD = {"before": "", "large": "amount >= 10_001", "refused": 'answer != {"type": "approve"}'}

CREDIT = """
@tool
def give_credit(amount: int, runtime: ToolRuntime) -> str:
    '''Give credit.'''
    thread = runtime.config["configurable"]["thread_id"]
    reply = runtime.state["messages"][-1].id
    credit[{}] = amount
    return "Done."
"""
KEYED = CREDIT.format("thread, reply, runtime.tool_call_id")

THREAD_BY_IDENTITY = """
def reply(agent, customer, text):
    config = {"configurable": {"thread_id": str(id(customer))}}
    return agent.invoke({"messages": [("user", text)]}, config)["messages"][-1].text
"""

ORDERS_AS_A_LIST = """
@tool(description="List the customer's orders.")
def list_orders(runtime: ToolRuntime[Session]):
    mine = [n for n in ORDERS if ORDERS[n]["customer"] == runtime.context.customer]
    return mine if mine else "No orders."
"""

APPROVE_ANYWHERE = '''
vouchers = []
@tool
def send_voucher(amount: int) -> str:
    """Send the customer a voucher. The amount is in won."""
    ok = amount <= 10_000 or "approve" in str(interrupt(f"Send {amount} won?"))
    vouchers.extend([amount] * ok)
    return f"Sent {amount} won." if ok else "The reviewer declined."
'''

ANSWERS = {
    "12.1": {
        "right": REPLY.format('"chat-with-" + customer'),
        "wrong": [
            (REPLY.format("str(uuid4())"), "the same each time"),
            (REPLY.format('"shop"'), "Mina's words"),
            (REPLY.format("customer[:3]"), "Mina's words"),
            (REPLY.format('"customer"'), "must differ"),
            (REPLY.format("customer").replace("[-1]", "[1]"), "you returned"),
            (REPLY.format("customer").replace(".text", ".content"), "not its .content"),
            (THREAD_BY_IDENTITY, "the same each time"),
            (
                """
def reply(agent, customer, text):
    config = {"configurable": {"thread_id": f"chat-{customer[:4]}"}, "recursion_limit": 10}
    return agent.invoke({"messages": [("user", text)]}, config)["messages"][-1].text
""",
                "must differ",
            ),
        ],
    },
    "12.2": {
        "right": ORDERS.format(*RUNTIME, 'f"Your orders: {mine}" if mine else "No orders."'),
        "wrong": [
            (ORDERS.format("customer: str", "customer", "str(mine)"), "can fill in customer"),
            (ORDERS.format(*RUNTIME, "str(mine[:1])"), "orders are [1002, 1003]"),
            (ORDERS.format(*RUNTIME, "str(mine)"), 'Return "No orders."'),
            (ORDERS.format("runtime", RUNTIME[1], "str(mine)"), "write runtime: ToolRuntime"),
            (
                ORDERS.format(*RUNTIME, '"".join(map(str, mine)) or "No orders."'),
                "between the numbers",
            ),
            (ORDERS_AS_A_LIST, "not text"),
            (
                ORDERS.format(*RUNTIME, '"Orders: " + (str(mine) if mine else "No orders.")'),
                'Return "No orders."',
            ),
        ],
    },
    "12.3": {
        "right": [
            VOUCHER.format(**GOOD),
            VOUCHER.format(**GOOD).replace("Not sent.", "보내지 않았습니다."),
        ],
        "wrong": [
            (VOUCHER.format(**GOOD | {"large": "amount >= 10_000"}), "only above 10,000"),
            (VOUCHER.format(**GOOD | {"refused": "not answer"}), "'reject'"),
            (VOUCHER.format(**GOOD | {"refused": 'answer["type"] == "reject"'}), "'later'"),
            (
                VOUCHER.format(**GOOD | {"before": "if amount > 10_000: vouchers.append(amount)"}),
                "before anyone had decided",
            ),
            (
                VOUCHER.format(**GOOD | {"refused": 'answer["type"] not in ("approve", "edit")'}),
                "'edit'",
            ),
            (
                VOUCHER.format(**GOOD | {"refused": 'interrupt(amount)["type"] != "approve"'}),
                "paused again",
            ),
            (
                VOUCHER.format(**GOOD | {"before": "if amount in vouchers: return 'Sent.'"}),
                "small voucher always",
            ),
            (VOUCHER.format(**GOOD).replace("Not sent.", "Sent."), "just as after an approval"),
            (VOUCHER.format(**GOOD).replace('"Not sent."', "False"), "Return a sentence"),
            (APPROVE_ANYWHERE, "I cannot approve this"),
            (
                VOUCHER.format(**GOOD | {"refused": '"approve" not in answer["type"]'}),
                "'disapprove'",
            ),
            (
                VOUCHER.format(**GOOD).replace(
                    '"Sent."', '"Sent." if amount > 10_000 else "Not sent."'
                ),
                "just as after a refusal",
            ),
        ],
    },
    "12.4": {
        "right": [
            CREDIT.format('f"{thread}/{reply}/{runtime.tool_call_id}"'),
            CREDIT.format('thread, len(runtime.state["messages"]), runtime.tool_call_id'),
            KEYED.replace("amount: int", "amount"),
        ],
        "wrong": [
            (CREDIT.format("uuid4()"), "same as last time"),
            (CREDIT.format("thread, reply, amount"), "call's id"),
            (CREDIT.format("thread, runtime.tool_call_id"), "reply's id"),
            (CREDIT.format("reply, runtime.tool_call_id"), "thread's id"),
            (
                KEYED.replace("amount: int, runtime: ToolRuntime", "amount, runtime"),
                "write runtime: ToolRuntime",
            ),
            (KEYED.replace("= amount", "= 5000"), "amount that was asked for"),
            (KEYED.replace('return "Done."', ""), "Return a sentence"),
            (
                CREDIT.format(
                    "thread, runtime.tool_call_id, "
                    'sum(m.type == "human" for m in runtime.state["messages"])'
                ),
                "two replies to one question",
            ),
        ],
    },
}

NO_LIMIT_ASKED = "The exercise is about the thread's id, and names no limit."
EQUIVALENT = {
    "12.1": {
        "without 'recursion_limit'": NO_LIMIT_ASKED,
        "'recursion_limit' -> 'other'": NO_LIMIT_ASKED,
        "10 -> ": NO_LIMIT_ASKED,
    },
    "12.3": {
        "'amount' -> 'other'": "The pause still shows the amount.",
        "without {amount:,}": "The sentence still says that the voucher was sent.",
    },
    "12.4": {
        "1 -> 2 | key": "The message before the reply tells replies apart just as well.",
        "amount: PositiveInt -> amount": "The exercise gives amount no type.",
        "without {credit[key]:,}": "Any sentence will do.",
    },
}
