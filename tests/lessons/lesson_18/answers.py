PRELUDE = """
import json
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.tools import tool
from utils import create_app

cancelled = []

@tool
def track_parcel(order_id: int) -> str:
    '''Find a parcel.'''
    return "In Busan."
"""

EVENT = """
def as_event(text):
    data = dict(text=text, type="token")
    return {}
"""

REVIEW = """
def review(approval, limit):
    def judge(name, args):
        if name != "refund_order":
            return dict(type="reject")
        if args["amount"] {over} limit:
            return dict(type="edit", args={args})
        return dict(type="approve")
    decisions = [judge(call["name"], call["args"]) for call in approval["tool_calls"]{calls}]
    return dict(decisions=decisions, approval_id=approval["id"])
"""
FAIR = {"over": ">", "args": "dict(args, amount=limit)", "calls": ""}

APP = """
@tool
def cancel_order(order_id: int) -> str:
    '''Cancel an order.'''
    cancelled.append(order_id)
    return "Cancelled."

def make_app(model, database):
    two = dict(allowed_decisions=["reject", "approve"])
    pause = HumanInTheLoopMiddleware(dict({rules}))
    agent = create_agent(model, [{tools}], middleware=[pause])
    return {result}
"""
GOOD = {
    "rules": "cancel_order=two, track_parcel=False",
    "tools": "cancel_order, track_parcel",
    "result": "create_app(agent, title='Orders', database=str(database))",
}

ANSWERS = {
    "18.1": {
        "right": EVENT.format(r'f"data: {json.dumps(data, ensure_ascii=False)}\n\n"'),
        "wrong": [
            (EVENT.format(r'f"data: {data}\n\n"'), "not valid JSON"),
            (EVENT.format(r'f"data: {json.dumps(data)}\n"'), "blank line"),
            (EVENT.format(r'f"data: {json.dumps(text)}\n\n"'), "The page would read"),
            (EVENT.format(r"""'data: {"type": "token", "text": "%s"}\n\n' % text"""), "unescaped"),
        ],
    },
    "18.2": {
        "right": REVIEW.format(**FAIR),
        "wrong": [
            (REVIEW.format(**FAIR | {"over": ">="}), "limit itself"),
            (REVIEW.format(**FAIR | {"args": "dict(amount=limit)"}), "all of the call's"),
            (REVIEW.format(**FAIR | {"calls": "[:1]"}), "one decision a call"),
            (
                REVIEW.format(**FAIR | {"args": "dict(order_id=args['order_id'], amount=limit)"}),
                "all of the call's",
            ),
            (REVIEW.format(**FAIR | {"args": "dict(args, amount=50_000)"}), "limit as the amount"),
            (
                REVIEW.format(**FAIR | {"args": "args.update(amount=limit) or args"}),
                "changed the approval",
            ),
            (REVIEW.format(**FAIR).replace('"reject"', '"reject", message="No."'), "takes only"),
        ],
    },
    "18.3": {
        "right": APP.format(**GOOD),
        "wrong": [
            (APP.format(**GOOD | {"rules": "refund_order=two"}), "without waiting"),
            (APP.format(**GOOD | {"rules": "cancel_order=True"}), "allowed_decisions"),
            (APP.format(**GOOD | {"rules": "track_parcel=two"}), "should run unasked"),
            (APP.format(**GOOD | {"tools": "cancel_order"}), "needs track_parcel"),
            (APP.format(**GOOD | {"result": "agent"}), "Return create_app's app"),
            (APP.format(**GOOD).replace('return "Cancelled."', ""), "Return a sentence"),
            (APP.format(**GOOD).replace("order_id: int", "order_id"), "annotate it as an int"),
            (APP.format(**GOOD).replace("order_id: int", "order_id: float"), "held [1003.0]"),
            (APP.format(**GOOD).replace("append(order_id)", "append(1003)"), "approved for 1001"),
        ],
    },
}

EQUIVALENT = {
    "18.3": {
        "without tool": "create_agent makes a tool of a plain function",
        "order_id not in cancelled -> True": "the exercise asks only to append",
        "without {order_id}": "any sentence will do",
        "| return create_app(agent.with_config": "no limit is asked for, and the app has its own",
    },
}
