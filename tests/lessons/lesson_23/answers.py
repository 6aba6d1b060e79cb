PRELUDE = """
from dataclasses import dataclass
from langchain.agents.middleware import ClearToolUsesEdit, ContextEditingMiddleware, wrap_model_call
from langchain.tools import ToolRuntime
from langchain_core.messages import SystemMessage, trim_messages
from langchain_core.messages.utils import count_tokens_approximately as count_tokens
from langchain_core.tools import tool

@dataclass
class Session:
    user_id: str

def namespace_of(runtime):
    return ("memories", runtime.context.user_id.replace("%", "%25").replace(".", "%2E"))

class ClearOnceRead(ClearToolUsesEdit):
    def apply(self, messages, **options):
        before = messages[:]
        super().apply(messages, **options)
        at = len(messages) - 1
        while messages[at].type == "tool":
            messages[at], at = before[at], at - 1
"""

BY_HAND = """
def recent(messages, budget):
    starts = [n for n in range(len(messages)) if messages[n].type == "human"]
    for start in starts:
        if count_tokens(messages[start:]) <= budget:
            break
    return messages[start:]
"""
SKIPPING = """
def recent(messages, budget):
    starts = [n for n, message in enumerate(messages) if message.type == "human"]
    *turns, kept = [messages[a:b] for a, b in zip(starts, [*starts[1:], None])]
    for turn in reversed(turns):
        if count_tokens(turn + kept) <= budget:
            kept = turn + kept
    return kept
"""
TRIMMED = """
def recent(messages, budget):
    return trim_messages(messages, max_tokens=budget, token_counter=count_tokens, {}) {}
"""

TIDY = """
edit = ClearOnceRead(2000, keep=2, exclude_tools=("pay_refund",), placeholder="Again, please.")
tidy = ContextEditingMiddleware(edits=[edit])
"""

FORGET = """
@tool
def forget_me(runtime: ToolRuntime[Session]) -> str:
    '''Forget the customer.'''
    mine, found = namespace_of(runtime), []
    while page := runtime.store.search(mine, limit=100, offset=len(found)):
        found += page
    for item in found:
        runtime.store.delete(item.namespace, item.key)
    return f"I forgot {len(found):,} things."
"""
ONE_SEARCH = FORGET.replace("while page", "if page")

REMIND = """
@wrap_model_call
def remind(request, handler):
    found = request.runtime.store.search(namespace_of(request.runtime), limit=10**9)
    if found:
        parts = [request.system_prompt] if request.system_prompt else []
        parts += [f"- {item.value['fact']} ({item.value['topic']})" for item in found]
        request = request.override(system_message=SystemMessage(" ".join(parts)))
    return handler(request)
"""
CACHED = "seen = {}\n" + REMIND.replace(
    "    if found:",
    "    found = seen.setdefault(request.runtime.context.user_id, found)\n    if found:",
)

ANSWERS = {
    "23.1": {
        "right": BY_HAND,
        "wrong": [
            (TRIMMED.format('strategy="last"', ""), "in the middle of a turn"),
            (TRIMMED.format('start_on="human"', ""), "Not even the latest turn fits"),
            (TRIMMED.format('start_on="human"', "or messages"), "Not even the latest turn fits"),
            (TRIMMED.format('start_on="human"', "or messages[-1:]"), "type 'tool'"),
            (BY_HAND.replace("[n for n", "[messages.index(messages[n]) for n"), "should return"),
            (BY_HAND.replace("<=", "<"), "An exact fit counts"),
            (SKIPPING, "has a gap"),
            (BY_HAND.replace("in starts", "in starts[::-1]"), "as many of the latest"),
            (BY_HAND.replace("return", "del messages[:start]; return"), "changed the list"),
            (BY_HAND.replace("return ", ""), "Return a list"),
            (TRIMMED.format('start_on="human"', "or messages[-4:]"), "in the middle of a turn"),
            (BY_HAND.replace("in starts", "in [0, *starts]"), "belongs to no turn"),
        ],
    },
    "23.2": {
        "right": TIDY,
        "wrong": [
            (TIDY + "tidy = edit", "should be ContextEditingMiddleware"),
            (TIDY.replace("2000", "('tokens', 2000)"), "a plain number"),
            (TIDY.replace("keep=2", "keep=('messages', 2)"), "a plain number"),
            (TIDY.replace("[edit]", "[ClearToolUsesEdit]"), "ClearOnceRead(...)"),
            (TIDY.replace("ClearOnceRead", "ClearToolUsesEdit"), "before it had read it"),
            (TIDY.replace("2000", "150"), "exactly 2,000"),
            (TIDY.replace("2000, ", ""), "nothing was cleared"),
            (TIDY.replace("keep=2", "keep=1"), "Keep the latest two"),
            (TIDY.replace('("pay_refund",)', '"pay_refund"'), "pay_refund was cleared"),
            (TIDY.replace("keep=2", "keep=2, clear_tool_inputs=True"), "lost its arguments"),
            (TIDY.replace("Again, please.", "[cleared]"), "Set a placeholder"),
            (TIDY.replace("keep=2", "keep=2, clear_at_least=2000"), "leave clear_at_least"),
        ],
    },
    "23.3": {
        "right": [FORGET, FORGET.replace("I forgot {len(found):,} things", "{len(found)}개 삭제")],
        "wrong": [
            (FORGET.replace("(runtime:", "(user_id: str, runtime:"), "can fill in user_id"),
            (ONE_SEARCH.replace("limit=100, ", ""), "1,224 remain"),
            (ONE_SEARCH.replace("limit=100", "limit=1000"), "234 remain"),
            (FORGET.replace("of(runtime)", "of(runtime)[:1]"), "other customers lost theirs"),
            (FORGET.replace("item.key", "item.value['fact']"), "none was deleted"),
            (FORGET.replace("{len(found):,}", "all"), "with the number 3"),
            (FORGET.replace('f"I forgot {len(found):,} things."', "len(found)"), "a sentence"),
        ],
    },
    "23.4": {
        "right": REMIND,
        "wrong": [
            (REMIND.replace("@wrap_model_call", ""), "Is @wrap_model_call"),
            (
                REMIND.replace("of(request.runtime)", "of(request.runtime)[:1]"),
                "another customer's",
            ),
            (
                REMIND.replace("in found]", "in {i.value['topic']: i for i in found}.values()]"),
                "two allergies",
            ),
            (REMIND.replace("10**9", "50"), "all of the memories"),
            (REMIND.replace("request = request", "request"), "it returns a copy"),
            (REMIND.replace("parts +=", "parts ="), "agent's own prompt"),
            (REMIND.replace(" ({item.value['topic']})", ""), "topic and fact"),
            (REMIND.replace("if found:", "if True:"), "unchanged"),
            (
                REMIND.replace("[request.system_prompt] if", "[str(request.system_prompt)]  # if"),
                "became a word",
            ),
            (
                REMIND.replace("(system_message=", "(messages=[], system_message="),
                "messages changed",
            ),
            (CACHED, "In every request"),
            (
                REMIND.replace("if found:", "if found and request.messages[-1].type == 'human':"),
                "human, ai, tool",
            ),
            (
                """
def memories_of(runtime):
    namespace, items = (namespace_of(runtime), [])
    while True:
        page = runtime.store.search(namespace, limit=100, offset=len(items))
        if not page:
            return items
        items += page
from langchain_core.messages import SystemMessage
@wrap_model_call
def remind(request, handler):
    items = memories_of(request.runtime)
    if not items:
        return handler(request)
    facts = "The customer said:\\n" + "\\n".join(
        f"{i.key}: {i.value['fact']}" for i in {x.value["fact"]: x for x in items}.values()
    )
    return handler(
        request.override(
            system_message=SystemMessage(f"{request.system_prompt or ''}\\n{facts}".strip())
        )
    )
""",
                "It lacks",
            ),
        ],
    },
}

EQUIVALENT = {
    "23.1": {"rules": "the exercise has no system messages, and a test of the lesson does"},
    "23.4": {
        "'\\n' -> 'other'": "the exercise does not say what stands between the memories",
        "'' -> 'other'": "with no prompt of the agent's own, any words may introduce the memories",
    },
}
