"""The shop assistant: three tools, one of which pays money and so waits for approval."""

from pathlib import Path

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain.tools import ToolRuntime
from langchain_core.tools import BaseTool, ToolException, tool
from langgraph.pregel import Pregel

from utils.app.storage import transaction
from utils.models.choose import get_model

# Sample data: made-up orders, with what each cost in won.
ORDERS = {1001: ("laptop", 1_500_000), 1002: ("mouse", 35_000), 1003: ("keyboard", 120_000)}

TITLE = "Shop assistant"
DESCRIPTION = (
    "Ask about products or the refund policy, or ask for a refund. The shop is sample data and no "
    "money moves. Its made-up orders are "
    + ", ".join(f"{number} ({item}, {paid:,} won)" for number, (item, paid) in ORDERS.items())
    + "."
)
# Lesson 18 asks each of these, which is how they come to have recordings.
EXAMPLES = (
    "How much is the keyboard?",
    "마우스 가격은 얼마예요?",
    "How many days do I have to ask for a refund?",
    "Refund 35,000 won for order 1002.",
)

_LEDGER = """CREATE TABLE IF NOT EXISTS refunds (
    order_id INTEGER PRIMARY KEY, amount INTEGER NOT NULL, paid_by TEXT NOT NULL
)"""


def make_assistant(database: Path) -> Pregel:
    from utils.tools import search_policy, search_products  # slow to import, and only needed here

    approval = HumanInTheLoopMiddleware(
        {"refund_order": {"allowed_decisions": ["approve", "edit", "reject"]}},
        edit_notice="A reviewer changed this call.",
    )
    return create_agent(
        get_model(),
        tools=[search_products, search_policy, make_refund_tool(database)],
        system_prompt="You are the assistant of an electronics shop.",
        middleware=[approval],
    ).with_config(recursion_limit=20)


def make_refund_tool(database: Path) -> BaseTool:
    @tool
    def refund_order(order_id: int, amount: int, runtime: ToolRuntime) -> str:
        """Pay a refund for an order. The amount is in won."""
        if order_id not in ORDERS:
            raise ToolException(f"There is no order {order_id}. Nothing was paid.")
        _, cost = ORDERS[order_id]
        if not 0 < amount <= cost:
            raise ToolException(f"Nothing was paid: the amount must be from 1 to {cost:,} won.")
        # The same call may run twice, after a crash. It must then pay nothing and say the same.
        # Some models reuse call ids. The id of the graph's task is new unless it is that rerun.
        this_call = f"{runtime.execution_info.task_id}/{runtime.tool_call_id}"  # type: ignore[union-attr]
        with transaction(database) as db:
            db.execute(_LEDGER)
            db.execute(
                "INSERT OR IGNORE INTO refunds VALUES (?, ?, ?)", (order_id, amount, this_call)
            )
            refund = db.execute("SELECT * FROM refunds WHERE order_id = ?", (order_id,)).fetchone()
        if refund["paid_by"] != this_call:
            raise ToolException(f"Order {order_id} was already refunded, so it was not paid again.")
        return f"Refunded {refund['amount']:,} won for order {order_id}."

    refund_order.handle_tool_error = True
    return refund_order
