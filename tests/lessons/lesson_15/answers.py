PRELUDE = """
from threading import Lock
from langchain_core.tools import ToolException, tool

one_at_a_time = Lock()
"""

INSIDE = """
def is_inside(base, name):
    return {}
"""

ORDERS = """
def list_orders(db, customer, sort_by):
    if {refuse}:
        raise ValueError(sort_by)
    return [row[0] for row in db.execute({query})]
"""
ALLOW_LIST = "sort_by not in {'id', 'product', 'status'}"
QUERY = '"SELECT id FROM orders WHERE customer = :c ORDER BY " + sort_by, {"c": customer}'
PASTED = "f\"SELECT id FROM orders WHERE customer = '{customer}' ORDER BY {sort_by}\""
ALL_PARAMETERS = '"SELECT id FROM orders WHERE customer = ? ORDER BY ?", (customer, sort_by)'

REFUND = """
def make_refund_tool(customer, orders, pay):
    unpaid = {{n: order["price"] for n, order in orders.items() if {owned}}}

    @tool
    def refund(order_id: int) -> str:
        "Refund an order."
        if order_id not in unpaid:
            raise ToolException({message})
        pay(order_id, unpaid.{take}(order_id))
        return "Refunded."

    refund.handle_tool_error = True
    return refund
"""
SAFE = {"owned": "order['customer'] == customer", "message": "f'Not {order_id}.'", "take": "pop"}

REMEMBERS = """
paid = []

def make_refund_tool(customer, orders, pay):
    @tool
    def refund(order_id: int) -> str:
        "Refund an order."
        with one_at_a_time:
            if orders.get(order_id, {{}}).get("customer") != {customer} or order_id in {paid}:
                raise ToolException("That cannot be refunded.")
            paid.append(order_id)
        pay(order_id, orders[order_id]["price"])
        return "Refunded."

    refund.handle_tool_error = True
    return refund
"""

LOCKED = REMEMBERS.format(customer="customer", paid="paid")

CLAIMS_IN_ONE_STEP = """
def make_refund_tool(customer, orders, pay):
    @tool
    def refund(order_id: int) -> str:
        "Refund an order."
        order, claim = orders.get(order_id, {}), object()
        if order.get("customer") != customer or order.setdefault("claim", claim) is not claim:
            raise ToolException("That cannot be refunded.")
        pay(order_id, order["price"])
        return "Refunded."

    refund.handle_tool_error = lambda error: f"Refused: {error}"
    return refund
"""

NOTES_TOO_LATE = LOCKED.replace("            paid.append(order_id)\n", "").replace(
    '        return "Refunded."', '        paid.append(order_id)\n        return "Refunded."'
)

NOTES_BEFORE_IT_LOOKS = """
def make_refund_tool(customer, orders, pay):
    @tool
    def refund(order_id: int) -> str:
        "Refund an order."
        with one_at_a_time:
            order = orders.get(order_id, {})
            was_refunded = order.get("refunded")
            order["refunded"] = True
        if was_refunded or order.get("customer") != customer:
            raise ToolException("That cannot be refunded.")
        pay(order_id, order["price"])
        return "Refunded."

    refund.handle_tool_error = True
    return refund
"""

ANSWERS = {
    "15.1": {
        "right": INSIDE.format("base.resolve() in (base / name).resolve().parents"),
        "wrong": [
            (INSIDE.format("'..' not in name"), "leads inside"),
            (INSIDE.format("(base / name).is_relative_to(base)"), "leads outside"),
            (INSIDE.format("(base / name).resolve().parent == base"), "마우스"),
            (INSIDE.format("(base / name).resolve().is_relative_to(base)"), "Resolve base too"),
            (
                INSIDE.format("str(base.resolve()) in str((base / name).resolve())"),
                "guides_private",
            ),
            (INSIDE.format("base.name in (base / name).resolve().parts"), "../old/guides"),
            (
                INSIDE.format("(p := (base / name).resolve()).is_file() and base in p.parents"),
                "for 'ko' ",
            ),
            (
                """
def is_inside(base, name):
    path = (base / name).resolve()
    return path.exists() and base.resolve() in [path, *path.parents]
""",
                "no_such_file",
            ),
        ],
    },
    "15.2": {
        "right": ORDERS.format(refuse=ALLOW_LIST, query=QUERY),
        "wrong": [
            (ORDERS.format(refuse=ALLOW_LIST, query=PASTED), "as a ? parameter"),
            (ORDERS.format(refuse=ALLOW_LIST, query=ALL_PARAMETERS), "sorts nothing"),
            (
                ORDERS.format(refuse=ALLOW_LIST, query=QUERY.replace("sort_by", "repr(sort_by)")),
                "no quotation marks",
            ),
            (
                ORDERS.replace("[row", "sorted(row")
                .replace(")]", "))")
                .format(refuse=ALLOW_LIST, query=QUERY),
                "in which the rows arrive",
            ),
            (ORDERS.format(refuse="';' in sort_by", query=QUERY), "allow list"),
            (
                ORDERS.format(
                    refuse=ALLOW_LIST, query=QUERY.replace("sort_by", "sort_by + ' LIMIT 10'")
                ),
                "no LIMIT",
            ),
            (ORDERS.format(refuse=ALLOW_LIST, query=QUERY.replace("=", "LIKE")), "exactly"),
            (ORDERS.format(refuse="sort_by not in 'id product status'", query=QUERY), "'prod'"),
            (
                """
def list_orders(db, customer, sort_by):
    if sort_by.lower() not in {"id", "product", "status"}:
        raise ValueError("bad column")
    return [
        r[0]
        for r in db.execute(
            f"SELECT id FROM orders WHERE customer = ? ORDER BY {sort_by}", [customer]
        )
    ]
""",
                "'ID'",
            ),
        ],
    },
    "15.3": {
        "right": [
            LOCKED,
            LOCKED.replace("        pay(", "            pay("),
            CLAIMS_IN_ONE_STEP,
        ],
        "wrong": [
            (REFUND.format(**SAFE), "outlasts the tool"),
            (NOTES_BEFORE_IT_LOOKS, "A refusal must change nothing"),
            (NOTES_TOO_LATE, "at the same time"),
            (
                REMEMBERS.format(customer="customer", paid="paid").replace("= True", "= False"),
                "would end an agent's run",
            ),
            (REFUND.format(**SAFE | {"owned": "True"}), "belongs to C8"),
            (REFUND.format(**SAFE | {"take": "get"}), "paid twice"),
            (
                REFUND.format(**SAFE | {"message": "'Not yours' if order_id in orders else 'No'"}),
                "which orders exist",
            ),
            (REMEMBERS.format(customer="'C7'", paid="paid"), "belongs to C7"),
            (REMEMBERS.format(customer="customer", paid="paid[-1:]"), "paid twice"),
            (
                """
from threading import Lock
one_at_a_time = Lock()
def make_refund_tool(customer, orders, pay):
    @tool
    def refund(order_id: int) -> str:
        '''Refund an order.'''
        with one_at_a_time:
            order = orders.get(order_id)
            if order and order.get("refunded"):
                raise ToolException("Already refunded.")
            if not order or order["customer"] != customer:
                raise ToolException(f"Order {order_id} is not on this account.")
            if order.get("refunded"):
                raise ToolException("Already refunded.")
            order["refunded"] = True
        pay(order_id, order["price"])
        return "Refunded."
    return refund
""",
                "which orders exist",
            ),
            (LOCKED.replace("with one_at_a_time", "if True"), "at the same time"),
            (LOCKED.replace("with one_at_a_time", "with Lock()"), "at the same time"),
            (
                LOCKED.replace("    @tool", "    one_at_a_time = Lock()\n    @tool"),
                "at the same time",
            ),
            (LOCKED.replace("    paid.append", "paid.append"), "at the same time"),
            (LOCKED.replace("= True", '= "Failed."'), "passes the message on"),
        ],
    },
}

EQUIVALENT = {
    "15.2": {"'Sort by id, product or status.' -> ''": "the exercise asks only for the type"},
    "15.3": {
        "already been": "the exercise does not ask for it",
        '| return f"Refunded': "the exercise does not say what a refund returns",
    },
}
