PRELUDE = """
import copy
import json
from collections import Counter

from utils import ScriptedModel
"""

SHIPPING = """
def test_shipping(fee_tool):
    for total, fee in {}.items():
        assert fee_tool.invoke(dict(total=total)) == fee
"""

OUTAGE = """
def test_outage(build):
    model = ScriptedModel(turns=[dict(name="check_stock", args=dict(product="laptop")), "Sorry."])
    *_, result, answer = build(model).invoke(dict(messages="Any laptops?"))["messages"]
    assert {}
"""
BOTH_FACTS = OUTAGE.format("result.status == 'error' and 'shop_admin' not in result.text")

SAME = """
def same_calls(expected, actual):
    def keys(calls):
        return {}(json.dumps([c["name"], c["args"]], sort_keys={}) for c in calls)
    return keys(expected) == keys(actual)
"""

RAISES = """
def test_shipping(fee_tool):
    if [fee_tool.invoke(dict(total=n)) for n in (49_999, 50_000, 60_000)] != [3_000, 0, 0]:
        raise ValueError("Wrong fees")
"""

ASSERT_IN_A_LOOP = """
def test_outage(build):
    call = {"name": "check_stock", "args": {"product": "mouse"}}
    m = ScriptedModel(turns=[call, "Sorry."])
    build(m).invoke({"messages": "Stock?"})
    for r in [x for x in m.requests[-1] if x.type == "tool"]:
        assert (r.status, "shop_admin" in r.text) == ("error", False)
"""

WHOLE_WORD_ONLY = """
def test_outage(build):
    call = {"name": "check_stock", "args": {"product": "mouse"}}
    m = ScriptedModel(turns=[call, "Sorry."])
    build(m).invoke({"messages": "Stock?"})
    [r] = [x for x in m.requests[-1] if x.type == "tool"]
    assert (r.status, "shop_admin" in r.text.split()) == ("error", False)
"""

ARGUMENTS_AS_TEXT = """
def same_calls(expected, actual):
    e, a = ([(c["name"], str(sorted(c["args"].items()))) for c in x] for x in (expected, actual))
    return all(e.count(c) == a.count(c) for c in e + a)
"""

LISTS_IN_ANY_ORDER = """
def same_calls(expected, actual):
    def key(call):
        args = {k: sorted(v) if isinstance(v, list) else v for k, v in call["args"].items()}
        return json.dumps([call["name"], args], sort_keys=True)
    return Counter(map(key, expected)) == Counter(map(key, actual))
"""

RUN = """
def run_passes(build, stock, question, expected):
    mine = copy.deepcopy(stock)
    agent = build(mine)
    try:
        result = agent.invoke(dict(messages=question))
        if result.get("__interrupt__"):
            return False
        messages = result["messages"]
    except Exception:
        return False
    if any(getattr(m, "status", None) == "error" for m in messages):
        return False
    return mine == expected
"""

ANSWERS = {
    "17.1": {
        "right": [
            SHIPPING.format({49_999: 3_000, 50_000: 0, 50_001: 0}),
            RAISES,
        ],
        "wrong": [
            (SHIPPING.format({10_000: 3_000, 90_000: 0}), "at exactly 50,000"),
            (SHIPPING.format({50_000: 3_000}), "fails on a correct tool"),
            (SHIPPING.format({}), "charges 300 won"),
            (
                "def test_shipping(fee_tool): assert fee_tool.invoke(dict(total=1)) >= 0",
                "charges 300 won",
            ),
        ],
    },
    "17.2": {
        "right": OUTAGE.format("result.status != 'success' and 'shop_admin' not in result.text"),
        "wrong": [
            (
                OUTAGE.format("result.status == 'error' and 'shop_admin' not in result.content"),
                "not in its .content",
            ),
            (
                OUTAGE.format("result.status == 'error' and 'shop_admin' not in answer.text"),
                ".text",
            ),
            (OUTAGE.format("'shop_admin' not in result.text"), ".status"),
            (OUTAGE.format("'shop_admin' in result.text"), "fails on a correct agent"),
            (
                OUTAGE.format("result.status == 'error' and 'db-7' not in result.text"),
                "shop_admin today",
            ),
            (OUTAGE.format("result.text == 'The warehouse is down.'"), "fails on a correct agent"),
            (BOTH_FACTS.replace("product=", "item="), "never reached the warehouse"),
            (BOTH_FACTS.replace("check_stock", "count_stock"), "never reached the warehouse"),
            (ASSERT_IN_A_LOOP, "no tool result at all"),
            (WHOLE_WORD_ONLY, "Login failed"),
        ],
    },
    "17.3": {
        "right": SAME.format("Counter", True),
        "wrong": [
            (SAME.format("list", True), "order of the calls"),
            (SAME.format("set", True), "repeats"),
            (SAME.format("sorted", False), "key order"),
            (SAME.format("Counter", "True).lower("), "exactly"),
            (ARGUMENTS_AS_TEXT, "key order"),
            (LISTS_IN_ANY_ORDER, "exactly"),
            (
                """
def same_calls(expected, actual):
    def tally(calls):
        return Counter((c["name"], tuple(sorted(c["args"].items()))) for c in calls)
    return tally(expected) == tally(actual)
""",
                "Compare them with ==",
            ),
            (
                """
def same_calls(expected, actual):
    def in_order(calls):
        return sorted((c["name"], c["args"]) for c in calls)
    return in_order(expected) == in_order(actual)
""",
                "cannot be sorted",
            ),
        ],
    },
    "17.4": {
        "right": [RUN, RUN.replace("copy.deepcopy(stock)", "json.loads(json.dumps(stock))")],
        "wrong": [
            (RUN.replace("copy.deepcopy", "dict"), "shares the inner"),
            (RUN.replace("mine == expected", "stock == expected"), "just the expected change"),
            (RUN.replace("mine == expected", "True"), "did nothing"),
            (
                RUN.replace(
                    "return mine", 'return any(m.type == "tool" for m in messages) and mine'
                ),
                "needs no tool call",
            ),
            (
                RUN.replace(
                    "mine == expected", "all(mine.get(k) == expected[k] for k in expected)"
                ),
                "added a product",
            ),
            (RUN.replace("in messages", "in messages[-2:]"), "every tool result"),
            (RUN.replace("except Exception", "except TimeoutError"), "got out of your function"),
            (
                RUN.replace(
                    "Exception:\n        return False", "Exception:\n        messages = []"
                ),
                "timed out after",
            ),
            (RUN.replace('result.get("__interrupt__")', "False"), "pauses fails"),
            (RUN.replace("messages=question", "input=question"), "never asked"),
            (
                RUN.replace("build(mine)", "build(mine).with_retry(wait_exponential_jitter=False)"),
                "the question once",
            ),
        ],
    },
}

EQUIVALENT = {
    "17.1": {
        "10000 -> ": "any total below the boundary will do",
        "1500000 -> ": "any total above the boundary will do",
    },
    "17.2": {
        "'mouse' -> 'other'": "the warehouse is down for every product",
        "'Done.' -> 'other'": "the closing turn may say anything",
        "| build(scripted).invoke": "a script makes its call whatever it is asked",
    },
}
