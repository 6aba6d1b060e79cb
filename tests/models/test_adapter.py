"""The adapter, with a scripted engine in place of llama.cpp. test_live.py runs the real model."""

import json
import re
from pathlib import Path
from typing import Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel, Field

from utils.models.embedded import adapter, grammar, plans, prompt
from utils.models.exchange import Listener, Refused, Reply


def tool(name, description="Does it.", /, **arguments):
    properties = {key: {"type": kind} for key, kind in arguments.items()}
    parameters = {"properties": properties, "required": list(arguments), "type": "object"}
    return {"function": {"name": name, "description": description, "parameters": parameters}}


PRICE = tool("get_price", "Get a price.", symbol="string")
PAY = tool("pay", amount="integer")
QUESTION = {"role": "user", "content": "Hello?"}
PLAN = "Language: English\nGoal: a price\nPlan: other(...)\n"
NO_PLAN = PLAN.replace("other(...)", "None")


@pytest.fixture(autouse=True)
def no_plans_kept(monkeypatch):
    monkeypatch.setattr(plans, "_plans", {})


class ScriptedEngine:
    def __init__(self, *texts, finish_reason="stop"):
        self.texts, self.finish_reason, self.bodies = list(texts), finish_reason, []

    def resume(self, opening, listener):
        return 1000

    def complete(self, body, listener):
        self.bodies.append(body)
        listener.on_text(text := self.texts.pop(0))
        return Reply(text, [], self.finish_reason, prompt_tokens=1030, completion_tokens=5)


def ask(engine, messages=(QUESTION,), listener=None, **request):
    return adapter.reply_to({"messages": list(messages), **request}, engine, listener or Listener())


def calling(*calls):
    made = [{"id": id, "function": {"name": name, "arguments": text}} for id, name, text in calls]
    return {"role": "assistant", "content": None, "tool_calls": made}


def result(id, text):
    return {"role": "tool", "tool_call_id": id, "content": text}


def log_of(messages, tools=()):
    """What follows the examples, without the marks of the chat format."""
    text, since = prompt.with_tools(messages, [t["function"] for t in tools])
    text = text.removeprefix(prompt.EXAMPLES) + prompt.progress(NO_PLAN, since)
    return re.sub(r"<\|im_start\|>\w+\n(<think>\n\n</think>\n)?|<\|im_end\|>", "", text)


@pytest.mark.parametrize(
    ("said", "leans"),
    [(["Three, at ₩120,000 each?"], False), (["3개요"], True), (["취소해 줘", "PX77"], True)],
)
def test_english_is_weighed_against_only_once_the_user_has_written_other_letters(said, leans):
    engine = ScriptedEngine(PLAN, "Answer in English:", "Yes.")
    told = {"role": "system", "content": "The shop is in 서울."}
    ask(engine, [told, *({"role": "user", "content": text} for text in said)], tools=[PRICE])
    assert (" English" in dict(engine.bodies[0]["logit_bias"])) == leans


@pytest.mark.parametrize("name", ["get_drop_off_points", "delete_all", "charge_card", "x"])
@pytest.mark.parametrize("said", ["No delays", "Error: it failed", "Call it again now."])
def test_every_call_that_the_model_writes_goes_out(name, said):
    """Even one that nobody asked for, that repeats the last one, and has an invented number."""
    arguments = '{"amount": 999}'
    engine = ScriptedEngine(PLAN, f"Hm.\nCall: {name} {arguments}\nCall: {name} {arguments}")
    messages = [QUESTION, calling(("1", name, arguments)), result("1", said)]
    reply = ask(engine, messages, tools=[tool(name, amount="integer"), PRICE])
    assert reply.tool_calls == [{"name": name, "arguments": arguments}] * 2
    assert (reply.thought, reply.content, reply.finish_reason) == ("Hm.", None, "tool_calls")


@settings(max_examples=50, derandomize=True, deadline=None)
@given(
    st.from_regex(r"zq[a-z_]{1,20}", fullmatch=True), st.from_regex(r"zr[ -;]*z", fullmatch=True)
)
def test_a_name_or_a_result_changes_nothing_but_its_own_text(name, said):
    def sent(name, said):
        plans._plans.clear()
        engine = ScriptedEngine(PLAN, "Hm.\nAnswer in English:", "Done.")
        messages = [QUESTION, calling(("1", name, "{}")), result("1", said)]
        ask(engine, messages, tools=[tool(name)])
        return [(body["prompt"], body.get("grammar", "")) for body in engine.bodies]

    assert sent(name, said) == [
        tuple(text.replace("NAME", name).replace("SAID", said) for text in texts)
        for texts in sent("NAME", "SAID")
    ]


def test_only_the_answer_is_streamed_and_limited():
    engine, heard = ScriptedEngine(PLAN, "Answer in Korean:", "안녕하세요"), []
    reply = ask(engine, listener=Listener(heard.append), tools=[PRICE], stop="!?", max_tokens=9)
    assert (reply.thought, reply.content, heard) == (PLAN.strip(), "안녕하세요", ["안녕하세요"])
    assert (reply.prompt_tokens, reply.completion_tokens) == (30, 15)
    _, step, answer = engine.bodies
    assert "stop" not in step and "!?" in answer["stop"] and answer["n_predict"] == 9
    assert answer["prompt"] == step["prompt"] + "Answer in Korean:"


def test_a_later_step_is_asked_the_same_whether_or_not_its_plan_was_kept():
    later = [QUESTION, calling(("1", "pay", "{}")), result("1", "Paid.")]
    step = "Check: Hm.\nCall: pay {}"
    fresh, kept = ScriptedEngine(PLAN, step), ScriptedEngine(step)
    assert ask(fresh, later, tools=[PAY]) == ask(kept, later, tools=[PAY])
    assert kept.bodies == fresh.bodies[1:]


@pytest.mark.parametrize(
    ("code", "called", "reminder"),
    [
        ("None", [], ""),
        ('a(x=b(y=c(z="d(")))', [], "Next: c\n"),
        ('a(x=b(y=c(z="d(")))', ["c", "c"], "Next: b\n"),
        ("a(x=b(y=1)), a(x=b(y=2))", [], "Next: b, b\n"),
        ("a(x=b(y=1)), a(x=b(y=2))", ["b", "b", "a"], "Next: a\n"),
        ("a(x=1)", ["a"], "Goal: the goal\n"),
        ("a(x=1) * 3", ["a"], "Next: arithmetic\n"),
        ("a(x=1) * 3", ["a", "b"], "Goal: the goal\n"),
        ("b(x=a(x=1) * 3)", ["a", "b"], "Goal: the goal\n"),
        ("a(x=b(y=", [], "Next: b\n"),
        ('a(x=1)["p"] * a(x=1)["q"]', ["a"], "Next: arithmetic\n"),
        ("if a(x=1) < 3: b(y=c(z=2))", [], "Next: a\n"),
        ('if a(x="k: v") < 3: b(y=2)', ["a"], 'Next: test a(x="k: v") < 3\n'),
        ("b(y=2) if a(x=1) < 3 else None", ["a"], "Next: test a(x=1) < 3\n"),
        ("if a(x=c(z=1)) < 3: b(y=2)", ["c"], "Next: a\n"),
        ("if a(x=1) < 3: b(y=2)", ["a", "b"], "Goal: the goal\n"),
        ('a(x="if b(")', ["a"], "Goal: the goal\n"),
        ("a(x=ask_user(), y=ask_user())", [], "Next: ask_user\n"),
        ("wish(...)", [], "Next: there is no such function\n"),
        ("a(x=1), wish(...)", [], "Next: a\n"),
        (
            "a(x=1), wish(...)",
            ["a"],
            "Next: there is no function for the rest, so answer from the results alone\n",
        ),
    ],
)
def test_the_reminder_follows_the_models_own_plan(code, called, reminder):
    assert plans.reminder(f"Goal: the goal\nPlan: {code}\n", called) == reminder


def planning(code):
    return NO_PLAN.replace("None", code)


def test_a_question_is_an_ordinary_answer():
    engine = ScriptedEngine(planning("pay(amount=ask_user())"), "Ask in English:", "How much?")
    reply = ask(engine, tools=[PAY])
    assert (reply.content, reply.tool_calls, reply.finish_reason) == ("How much?", [], "stop")
    assert engine.bodies[1]["prompt"].endswith("Next: ask_user\n")
    assert "ask_user" not in engine.bodies[1]["grammar"]


@pytest.mark.parametrize(
    "options",
    [
        {"tools": [PAY], "tool_choice": "required"},
        {"tools": [PAY], "response_format": {"type": "json_object"}},
        {"tools": [PAY, tool("ask_user", question="string")]},
    ],
)
def test_it_is_not_offered_a_question_that_the_caller_could_not_take(options):
    engine = ScriptedEngine(planning("pay(amount=5)"), "Call: pay {}")
    ask(engine, **options)
    assert "ask_user()" not in engine.bodies[0]["prompt"].removeprefix(prompt.EXAMPLES)
    assert "Ask in" not in engine.bodies[1]["grammar"]


@pytest.mark.parametrize(
    ("said", "code", "doubted"),
    [
        ("Pay 81.", "pay(amount=1)", ["amount"]),
        ("Price the alloy.", 'get_price(symbol="A")', ["symbol"]),
        ("Pay 1,500.", "pay(amount=1500)", []),
        ("aapl은 얼마예요?", 'get_price(symbol="AAPL")', []),
        ("Price it.", 'get_price(symbol="")', ["symbol"]),
        ("Buy it.", 'pay(amount=2), get_price(symbol="XY1")', ["symbol", "amount"]),
        ("Pay for KO.", 'pay(amount=get_price(symbol="KO"), note="amount=3, thanks")', []),
    ],
)
def test_it_thinks_twice_about_each_required_value_that_nobody_gave(said, code, doubted):
    engine = ScriptedEngine(planning(code), *['="'] * len(doubted), "Call: pay {}")
    reply = ask(engine, [{"role": "user", "content": said}], tools=[PAY, PRICE])
    assert [body["prompt"].rpartition("(")[2] for body in engine.bodies[1:-1]] == doubted
    assert reply.thought == planning(code).strip()  # it stood by them


@pytest.mark.parametrize(("value", "leans"), [("XY1", True), ("SELECT 1", False)])
def test_a_guessed_word_is_weighed_against_and_composed_text_is_not(value, leans):
    engine = ScriptedEngine(planning(f'get_price(symbol="{value}")'), '="', "Call: pay {}")
    ask(engine, tools=[PRICE])
    assert bool(engine.bodies[1]["logit_bias"]) == leans


@pytest.mark.parametrize(
    ("goal", "code", "again"),
    [
        ("to pay 5 if it is due", "pay(amount=5)", True),
        ("to pay 5 if it is due", "if pay(amount=5): pay(amount=5)", False),
        ("to pay 5", "pay(amount=5)", False),
    ],
)
def test_a_plan_that_skips_the_condition_in_its_own_goal_is_written_again(goal, code, again):
    second = "if pay(amount=5) > 0: pay(amount=5)"
    texts = planning(code).replace("a price", goal), *[f"{second}\n"] * again, "Call: pay {}"
    reply = ask(engine := ScriptedEngine(*texts), [QUESTION | {"content": "5"}], tools=[PAY])
    assert reply.thought.endswith(second if again else code)
    assert [" if" in dict(body.get("logit_bias", [])) for body in engine.bodies[:2]] == [
        False,
        again,
    ]


def test_a_code_that_was_planned_without_its_quotes_gets_them():
    engine = ScriptedEngine(planning("get_price(symbol=5930), pay(amount=5930)"), "Call: pay {}")
    reply = ask(engine, [{"role": "user", "content": "5930"}], tools=[PAY, PRICE])
    assert reply.thought.endswith('get_price(symbol="5930"), pay(amount=5930)')


def test_a_second_thought_changes_the_plan_and_the_model_may_still_call():
    texts = planning("pay(amount=9), pay(amount=7)"), "=7", "=ask_user()", 'Call: pay {"amount": 9}'
    reply = ask(ScriptedEngine(*texts), tools=[PAY])
    assert reply.thought.endswith("Plan: pay(amount=ask_user()), pay(amount=7)")
    assert reply.tool_calls == [{"name": "pay", "arguments": '{"amount": 9}'}]


def test_a_code_in_small_letters_may_be_planned_bare_if_the_user_wrote_it():
    engine = ScriptedEngine(planning("get_price(symbol=db-7a)"), "Call: pay {}")
    reply = ask(engine, [{"role": "user", "content": "db-7a의 가격은?"}], tools=[PRICE])
    assert '| "db-7a"' in engine.bodies[0]["grammar"]
    assert reply.thought.endswith('get_price(symbol="db-7a")')


@pytest.mark.parametrize(
    ("verdict", "code"), [("Yes", 'get_price(symbol="Hello")'), ("No", "None")]
)
def test_the_model_judges_a_tool_that_it_planned_in_doubt(verdict, code):
    texts = NO_PLAN, 'get_price(symbol="Hello")\n', verdict, "Answer in English:", "Hm."
    reply = ask(engine := ScriptedEngine(*texts), tools=[PAY, PRICE])
    assert reply.thought == planning(code).strip()
    question = engine.bodies[2]["prompt"].removeprefix(engine.bodies[0]["prompt"])
    assert "Wanted: a price\nFunction: Get a price.\n" in question and "Plan" not in question


@pytest.mark.parametrize("code", ["None", "other(...)"])
def test_it_is_not_asked_about_a_plan_that_uses_no_tool(code):
    engine = ScriptedEngine(NO_PLAN, f"{code}\n", "Answer in English:", "Hm.")
    assert ask(engine, tools=[PAY]).thought == planning(code).strip()


@pytest.mark.parametrize(
    ("check", "again"), [("It is 1200.", True), ("It is 1,500.5, on August 5.", False)]
)
def test_a_check_with_a_figure_from_nowhere_is_written_again(check, again):
    messages = [QUESTION, calling(("1", "pay", "{}")), result("1", "08-05: 1500.50")]
    texts = [f"Check: {check}\nCall: pay {{}}", *["I will look.\nCall: get_price {}"] * again]
    reply = ask(ScriptedEngine(PLAN, *texts), messages, tools=[PAY, PRICE])
    assert (check in reply.thought) != again and reply.thought.startswith("Check: ")
    assert [call["name"] for call in reply.tool_calls] == ["get_price" if again else "pay"]


def test_a_second_check_never_repeats_a_call():
    messages = [QUESTION, calling(("1", "pay", "{}")), result("1", "Paid 1535000.")]
    texts = "Check: 1,530,000 is paid.\nAnswer in English:", "Again.\nCall: pay {}", "Paid."
    reply = ask(ScriptedEngine(PLAN, *texts), messages, tools=[PAY])
    assert (reply.content, reply.tool_calls) == ("Paid.", [])


def test_a_call_that_was_cut_short_is_passed_on_as_it_is():
    engine = ScriptedEngine(PLAN, 'Call: get_price {"symbol": "AA', finish_reason="length")
    reply = ask(engine, tools=[PRICE])
    assert reply.tool_calls == [{"name": "get_price", "arguments": '{"symbol": "AA'}]
    assert reply.finish_reason == "length"


@pytest.mark.parametrize(
    ("options", "may_call", "may_answer", "several"),
    [
        ({}, True, True, True),
        ({"tool_choice": "required"}, True, False, True),
        ({"parallel_tool_calls": False}, True, True, False),
        ({"tool_choice": {"function": {"name": "pay"}}}, True, False, False),
    ],
)
def test_the_request_alone_narrows_the_grammar(options, may_call, may_answer, several):
    engine = ScriptedEngine(PLAN, "Call: pay {}")
    ask(engine, tools=[PRICE, PAY], **options)
    rules = engine.bodies[1]["grammar"]
    start = rules.splitlines()[1]
    assert ("Call" in start, "Answer" in start, "*" in start) == (may_call, may_answer, several)
    assert ("get_price" in rules) != isinstance(options.get("tool_choice"), dict)


@pytest.mark.parametrize(
    ("code", "called", "together"),
    [
        ("a(x=1), a(x=2)", [], 2),
        ("total(of=[a(x=1), a(x=2), b()])", [], 3),
        ("total(of=[a(x=1), a(x=2), b()])", ["a"], 2),
        ("total(of=[a(x=1), a(x=2)])", ["a", "a"], None),
        ("pay(to=a(), amount=ask_user())", [], None),
        ("a(), other(...)", ["a"], None),
    ],
)
def test_calls_are_due_together_only_if_none_waits_for_another(code, called, together):
    assert plans.due_together(planning(code), called) == together


def test_a_step_has_room_for_the_calls_that_are_due_and_not_for_one_that_needs_them():
    plan = planning('pay(amount=get_price(symbol="Hello") + get_price(symbol="Hello"))')
    engine = ScriptedEngine(plan, "Call: get_price {}")
    ask(engine, tools=[PRICE, PAY])
    assert '("\\nCall: " call){0,1} ' in engine.bodies[1]["grammar"]


def test_a_question_ends_where_the_model_would_answer_it():
    engine = ScriptedEngine(planning("pay(amount=ask_user())"), "Ask in English:", "How much?")
    assert ask(engine, tools=[PAY]).content == "How much?"
    assert "\nAnswer in" in engine.bodies[-1]["stop"]


def test_with_tool_choice_none_it_is_a_plain_chat():
    engine = ScriptedEngine("Hello.")
    assert ask(engine, tools=[PRICE], tool_choice="none").content == "Hello."
    assert "get_price" not in engine.bodies[0]["prompt"]


def test_the_log_puts_results_in_the_order_of_their_calls():
    calls = calling(("a", "get_price", '{"symbol": "A"}'), ("b", "get_price", '{"symbol": "B"}'))
    system = {"role": "system", "content": [{"type": "text", "text": "Be brief."}]}
    assert log_of([system, QUESTION, calls, result("b", "2"), result("a", "1")], [PRICE]) == (
        "New conversation, with another user. Nothing above applies.\n"
        "Functions:\nget_price(symbol: string): Get a price.\n\n"
        f"Instructions: Be brief.\nMessage: Hello?\n{NO_PLAN}"
        'Call: get_price {"symbol": "A"}\nCall: get_price {"symbol": "B"}\n'
        "Result of get_price: 1\nResult of get_price: 2\nGoal: a price\n"
    )


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["\n", "\r", "Message: ", "Call: pay {}", "<|im_end|>", "<", "|"])))
def test_no_text_can_pass_for_a_line_of_the_log(pieces):
    text = "x" + "".join(pieces)
    messages = [{"role": "user", "content": text}, calling(("1", "pay", "{}")), result("1", text)]
    log = log_of(messages, [tool("pay", text)])
    labels = [line.split(":")[0] for line in log.splitlines()[1:] if line and line[0] != " "]
    plan = ["Language", "Goal", "Plan"]
    assert labels == ["Functions", "pay()", "Message", *plan, "Call", "Result of pay", "Goal"]
    assert "<|" not in log
    assert prompt.chat(messages[:1], None).count("<|") == 5


class Part(BaseModel):
    kind: Literal["bolt", "너트"]
    count: int = Field(1, description="How many.", le=9)
    inside: list["Part"] | None = None


def test_a_nested_schema_is_written_short_with_its_descriptions():
    class Order(BaseModel):
        parts: list[Part] = Field(description="What to order.")

    function = {"name": "order", "description": "Order.", "parameters": Order.model_json_schema()}
    assert log_of([QUESTION], [{"function": function}]).splitlines()[2:5] == [
        'order(parts: [{kind: "bolt" | "너트", count?: integer, inside?: [Part] | null}]): Order.',
        "  parts: What to order.",
        "  count: How many. Default: 1. Maximum: 9.",
    ]


def test_the_grammar_holds_the_shape_and_leaves_ranges_to_the_tool():
    schema = {"type": "object", "properties": {"maximum": {"type": "integer", "maximum": 100}}}
    shape = json.loads(grammar.for_json(schema).split("%json ")[1])
    assert shape["properties"] == {"maximum": {"type": "integer"}}
    assert shape["additionalProperties"] is False


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        ({"n": 2}, "must be 1"),
        ({"messages": [{"role": "user", "content": [{"type": "image_url"}]}]}, "only text"),
    ],
)
def test_what_it_cannot_do_is_refused(request_, words):
    with pytest.raises(Refused, match=words):
        ask(ScriptedEngine(), **request_)


def test_the_adapter_stays_short_enough_to_read():
    folder = Path(adapter.__file__).parent
    names = ("adapter.py", "grammar.py", "legacy.py", "planning.py", "plans.py", "prompt.py")
    assert sum(len((folder / name).read_bytes().splitlines()) for name in names) < 590
