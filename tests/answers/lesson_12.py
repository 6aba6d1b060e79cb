PRELUDE = """
from dataclasses import dataclass
from uuid import uuid4
from langchain.tools import ToolRuntime
from langchain_core.tools import tool
from langgraph.types import interrupt

ORDERS = {1001: {"customer": "joon"}, 1002: {"customer": "mina"}, 1003: {"customer": "mina"}}
vouchers, credit = [], {}

@dataclass
class Session:
    customer: str
"""

REPLY = """
def reply(agent, customer, text):
    config = {{"configurable": {{"thread_id": {}}}}}
    return agent.invoke({{"messages": text}}, config)["messages"][-1].content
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
    credit[{}] = amount
    return "Done."
"""

ANSWERS = {
    "12.1": {
        "right": REPLY.format('"chat-with-" + customer'),
        "wrong": [
            (REPLY.format("str(uuid4())"), "the same each time"),
            (REPLY.format('"shop"'), "Mina's words"),
        ],
    },
    "12.2": {
        "right": ORDERS.format(*RUNTIME, 'f"Your orders: {mine}" if mine else "No orders."'),
        "wrong": [
            (ORDERS.format("customer: str", "customer", "str(mine)"), "can fill in customer"),
            (ORDERS.format(*RUNTIME, "str(mine[:1])"), "orders are [1002, 1003]"),
            (ORDERS.format(*RUNTIME, "str(mine)"), 'Return "No orders."'),
        ],
    },
    "12.3": {
        "right": VOUCHER.format(**GOOD),
        "wrong": [
            (VOUCHER.format(**GOOD | {"large": "amount >= 10_000"}), "only above 10,000"),
            (VOUCHER.format(**GOOD | {"refused": "not answer"}), "'reject'"),
            (VOUCHER.format(**GOOD | {"refused": 'answer["type"] == "reject"'}), "'later'"),
            (
                VOUCHER.format(**GOOD | {"before": "if amount > 10_000: vouchers.append(amount)"}),
                "before anyone had decided",
            ),
        ],
    },
    "12.4": {
        "right": CREDIT.format('f"{thread}/{runtime.tool_call_id}"'),
        "wrong": [
            (CREDIT.format("uuid4()"), "same as last time"),
            (CREDIT.format("thread, amount"), "call's id"),
            (CREDIT.format("runtime.tool_call_id"), "thread's id"),
        ],
    },
}
