PRELUDE = """
import json
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.tools import tool
from utils import create_app

cancelled = []

def sse(event):
    return f"data: {json.dumps(event)}\\n\\n"

@tool
def track_parcel(order_id: int) -> str:
    '''Find a parcel.'''
    return "In Busan."
"""

EVENTS = """
async def answer_events(agent, text):
    said = ""
    try:
        async for part in agent.astream(dict(messages=text), stream_mode="messages", version="v2"):
            piece = part["data"][0]
            if piece.type != "tool" and piece.text:
                said += piece.text
                yield sse(dict(type="token", text=piece.text))
    except Exception as error:
        yield sse(dict(type="error", detail="Sorry."))
    yield sse(dict(type="done", answer=said))
"""
DONE = '    yield sse(dict(type="done", answer=said))'
COLLECTED = EVENTS.replace("async for part in", "for part in [each async for each in").replace(
    'version="v2"):', 'version="v2")]:'
)
DONE_AFTER_ERROR = (
    EVENTS.replace("answer_events", "inner")
    + """
async def answer_events(agent, text):
    failed = False
    try:
        async for event in inner(agent, text):
            failed = '"error"' in event
            yield event
            if failed:
                break
    finally:
        if failed:
            yield sse(dict(type="done"))
"""
)
BUFFERED = (
    EVENTS.replace("answer_events", "inner")
    + """
async def answer_events(agent, text):
    for event in [each async for each in inner(agent, text)]:
        yield event
"""
)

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
        "right": EVENTS,
        "wrong": [
            (EVENTS.replace('"Sorry."', "repr(error)"), "with a key in it"),
            (EVENTS.replace('detail="Sorry."', 'text="Sorry."'), 'Give it a "detail"'),
            (EVENTS.replace("except Exception", "except RuntimeError"), "KeyError got out"),
            (EVENTS.replace("except Exception", "except BaseException"), "tab was closed"),
            (EVENTS.replace(DONE, f"    finally:\n    {DONE}"), "tab was closed"),
            (EVENTS.replace(DONE, f"    {DONE}"), "went well"),
            (EVENTS.replace(DONE, ""), "run that failed"),
            (EVENTS.replace(DONE, '    yield dict(type="done")'), "through sse()"),
            (EVENTS.replace("text=piece.text", "text=piece.content"), ".text"),
            (EVENTS.replace("messages=text", "messages='Hi'"), "both parameters"),
            (BUFFERED, "as it comes"),
            (COLLECTED, "before the failure were never sent"),
            (DONE_AFTER_ERROR, "tab was closed"),
            (EVENTS.replace(", answer=said", ""), "Pass on the done event"),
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
            (
                """
def review(approval, limit):
    def decide(call):
        amount = call["args"]["amount"]
        if call["name"] != "refund_order":
            return {"type": "reject"}
        if amount > limit:
            return {"type": "edit", "args": dict(call["args"], amount=limit)}
        return {"type": "approve"}
    return dict(approval_id=approval["id"], decisions=list(map(decide, approval["tool_calls"])))
""",
                "look at the name first",
            ),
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
            (APP.format(**GOOD).replace("order_id: int", "order_id: str"), "order_id as an int"),
            (APP.format(**GOOD).replace("append(order_id)", "append(1003)"), "approved for 1001"),
            (
                APP.format(**GOOD | {"rules": "cancel_order=dict(allowed_decisions=['approve'])"}),
                "choices are: approve. Set allowed_decisions to both",
            ),
        ],
    },
}

EQUIVALENT = {
    "18.2": {"not in (int, float)": "the exercise does not ask for it"},
    "18.1": {"| logging.exception": "how the server logs a failure is up to the learner"},
    "18.3": {
        "without tool": "create_agent makes a tool of a plain function",
        "order_id not in cancelled -> True": "the exercise asks only to append",
        "without {order_id}": "any sentence will do",
        "| return create_app(agent.with_config": "no limit is asked for, and the app has its own",
    },
}
