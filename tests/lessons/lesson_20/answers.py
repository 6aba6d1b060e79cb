PRELUDE = """
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import HumanMessage, RemoveMessage
from langchain_core.tools import StructuredTool, tool
from langgraph.errors import GraphBubbleUp
from opentelemetry.trace import StatusCode

DEFAULTS = {"shop": "our shop", "days": 30}
TEMPLATE = "You work for {shop}. Returns are accepted within {days} days."
"""

LOG = """
class ToolLog(BaseCallbackHandler):
    def __init__(self):
        self.outcomes, self.started = [], []
    def on_tool_start(self, serialized, input_str, **kwargs):
        self.started.append((kwargs["run_id"], serialized["name"]))
    def on_tool_end(self, output, **kwargs):
        refused = getattr(output, "status", "") == "error"
        self.outcomes.append(({ended}, "failed" if refused else "ok"))
    def on_tool_error(self, error, **kwargs):
        paused = isinstance(error, GraphBubbleUp)
        self.outcomes.append(({failed}, "paused" if paused else "failed"))
"""
BY_ID = 'dict(self.started)[kwargs["run_id"]]'
STACK = "self.started.pop()[1]"

PROMPT = """
def fixed_prompt(settings):
    {before}
    return TEMPLATE.format(**{values})
"""

LOOKUP = """
def fixed_lookup(subject, table):
    def look_up(product: str) -> str:
        return str({table}.get(product))
    return StructuredTool.from_function(look_up, name={name}, description={description})
"""
LOOKUP_PARTS = {
    "table": "table",
    "name": "subject",
    "description": "f'Look up the {subject} of a product.'",
}

HIDDEN = """
def hidden_failures(spans):
    failed = lambda span: {failed}
    by_id = {{span.context.span_id: span for span in spans}}
    def walk(parent):
        for span in sorted(spans, key=lambda span: span.start_time):
            if span.parent == parent:
                yield from (span, *walk(span.context))
    return [s.name for s in {order} if failed(s) and {hidden}]
"""
HIDDEN_PARTS = {
    "failed": "span.status.status_code == StatusCode.ERROR",
    "order": "sorted(spans, key=lambda span: span.start_time)",
    "hidden": "s.parent and not failed(by_id[s.parent.span_id])",
}

EDIT = """
def edit_question(agent, thread, text):
    history = [s for s in agent.get_state_history(thread) if s.values["messages"]]
    ids = [m.id for m in agent.get_state(thread).values["messages"]]
    ends = [(s, s.values["messages"][-1]) for s in history]
    asked = [s for s, last in ends if last.type == "human" and {stands}][{which}]
    gone = [RemoveMessage(m.id) for m in asked.values["messages"][:-1] if {gone}]
    new = HumanMessage(text, id={id})
    fork = agent.update_state({config}, {{"messages": [*gone, new]}}, as_node="__start__")
    return agent.invoke(None, fork)["messages"][-1]{text}
"""
EDIT_PARTS = {
    "stands": "last.id in ids",
    "gone": "m.id not in ids",
    "which": 0,
    "id": "asked.values['messages'][-1].id",
    "config": "asked.config",
    "text": ".text",
}
EDIT_BY_REMOVING = """
def edit_question(agent, thread, text):
    messages = agent.get_state(thread).values["messages"]
    last = max(at for at, message in enumerate(messages) if message.type == "human")
    changes = [*(RemoveMessage(message.id) for message in messages[last:]), ("user", text)]
    return agent.invoke({"messages": changes}, thread)["messages"][-1].text
"""
EDIT_AFRESH = """
def edit_question(agent, thread, text):
    messages = agent.get_state(thread).values["messages"]
    last = max(at for at, message in enumerate(messages) if message.type == "human")
    {}
    result = agent.invoke({{"messages": [*messages[:last], ("user", text)]}}, thread)
    return result["messages"][-1].text
"""

ANSWERS = {
    "20.1": {
        "right": LOG.format(ended=BY_ID, failed=BY_ID),
        "wrong": [
            (LOG.format(ended=STACK, failed=STACK), "price fails"),
            (
                LOG.format(ended=BY_ID, failed=BY_ID).replace("if refused", "if False"),
                "pay refuses",
            ),
            (LOG.format(ended=BY_ID, failed=BY_ID).replace("if paused", "if False"), "pay pauses"),
            (
                LOG.format(
                    ended='dict(self.started)[kwargs["parent_run_id"] or kwargs["run_id"]]',
                    failed=BY_ID,
                ),
                "pay/bank ends",
            ),
            (LOG.format(ended=BY_ID, failed="self.started[-1][1]"), "ends or fails"),
            (LOG.format(ended="kwargs['name']", failed=BY_ID), "KeyError at 'pay ends'"),
            (
                """
class ToolLog(BaseCallbackHandler):
    outcomes = []
    names = {}
    def on_tool_start(self, serialized, input_str, *, run_id, **kwargs):
        self.names[run_id] = serialized["name"]
    def on_tool_end(self, output, *, run_id, **kwargs):
        self.outcomes.append((self.names.pop(run_id), "ok"))
    def on_tool_error(self, error, *, run_id, **kwargs):
        self.outcomes.append((self.names.pop(run_id), "failed"))
""",
                "__init__",
            ),
            (
                """
class ToolLog(BaseCallbackHandler):
    def __init__(self):
        self.outcomes, self.names = [], {}
    def on_tool_start(self, serialized, input_str, *, parent_run_id, **kwargs):
        self.names[parent_run_id] = serialized["name"]
    def on_tool_end(self, output, *, parent_run_id, **kwargs):
        self.outcomes.append((self.names.pop(parent_run_id), "ok"))
    def on_tool_error(self, error, *, parent_run_id, **kwargs):
        self.outcomes.append((self.names.pop(parent_run_id), "failed"))
""",
                "under its run_id",
            ),
        ],
    },
    "20.2": {
        "right": [
            PROMPT.format(before="", values="{**DEFAULTS, **settings}"),
            PROMPT.format(before="", values="{k: settings.get(k, v) for k, v in DEFAULTS.items()}"),
        ],
        "wrong": [
            (PROMPT.format(before="", values="settings"), "no value for 'shop'"),
            (PROMPT.format(before="DEFAULTS.update(settings)", values="DEFAULTS"), "changed"),
            (PROMPT.format(before="", values="DEFAULTS | {'days': 7}"), "within 14 days"),
            (
                PROMPT.format(
                    before="", values="{k: settings.get(k) or v for k, v in DEFAULTS.items()}"
                ),
                "within 0 days",
            ),
            (
                """
def fixed_prompt(settings):
    return TEMPLATE.format(**(settings or DEFAULTS))
""",
                "leaves out",
            ),
        ],
    },
    "20.3": {
        "right": LOOKUP.format(**LOOKUP_PARTS),
        "wrong": [
            (LOOKUP.format(**LOOKUP_PARTS | {"name": "'look_up_stock'"}), "one tool of each name"),
            (LOOKUP.format(**LOOKUP_PARTS | {"name": "f'look up {subject}'"}), "would refuse"),
            (LOOKUP.format(**LOOKUP_PARTS | {"description": "'Look up.'"}), "Keep its description"),
            (LOOKUP.format(**LOOKUP_PARTS | {"table": "{'mouse': 120}"}), "that was passed in"),
            (
                """
def fixed_lookup(subject, table):
    @tool("look_up_" + subject[:3], description=f"Look up the {subject} of a product.")
    def look_up(product: str) -> str:
        return str(table.get(product.lower().removesuffix("s"), "Unknown product."))
    return look_up
""",
                "only one tool of each name",
            ),
        ],
    },
    "20.4": {
        "right": HIDDEN.format(**HIDDEN_PARTS),
        "wrong": [
            (HIDDEN.format(**HIDDEN_PARTS | {"hidden": "True"}), "reached the caller"),
            (HIDDEN.format(**HIDDEN_PARTS | {"order": "spans"}), "['pay', 'mail']. Sort by"),
            (HIDDEN.format(**HIDDEN_PARTS | {"order": "walk(None)"}), "run in parallel"),
            (
                HIDDEN.format(**HIDDEN_PARTS | {"order": "map(by_id.get, sorted(by_id))"}),
                "Sort by start_time",
            ),
            (
                HIDDEN.format(**HIDDEN_PARTS | {"hidden": "not failed(by_id[1])"}),
                "its own parent",
            ),
            (
                HIDDEN.format(
                    **HIDDEN_PARTS | {"failed": "span.status.status_code != StatusCode.OK"}
                ),
                "Nothing failed",
            ),
        ],
    },
    "20.5": {
        "right": [EDIT.format(**EDIT_PARTS), EDIT_BY_REMOVING],
        "wrong": [
            (EDIT.format(**EDIT_PARTS | {"which": -1}), "newest checkpoint"),
            (EDIT_BY_REMOVING.replace("max(", "min("), "Edit the last human message"),
            (
                EDIT_BY_REMOVING.replace("messages[last:]", "(messages[last], messages[-1])"),
                "Part of the old turn is still there",
            ),
            (
                EDIT_BY_REMOVING.replace('("user", text)', '("user", messages[last].text)'),
                "new wording never reached",
            ),
            (EDIT.format(**EDIT_PARTS | {"stands": True}), "'Webcams?' was withdrawn"),
            (EDIT.format(**EDIT_PARTS | {"gone": False}), "'Bags?' was withdrawn"),
            (EDIT.format(**EDIT_PARTS | {"id": None}), "keep that message's id"),
            (EDIT.format(**EDIT_PARTS | {"config": "thread"}), "The model was sent"),
            (EDIT.format(**EDIT_PARTS | {"text": ".content"}), "return its .text"),
            (EDIT.format(**EDIT_PARTS | {"text": ""}), "expected the text"),
            (EDIT_AFRESH.format("thread = {'configurable': {'thread_id': text}}"), "now holds"),
            (
                EDIT_AFRESH.format(
                    "agent.checkpointer.delete_thread(thread['configurable']['thread_id'])"
                ),
                "has gone",
            ),
            (
                """
def edit_question(agent, thread, text):
    from langchain_core.messages import HumanMessage
    last = [m for m in agent.get_state(thread).values["messages"] if m.type == "human"][-1]
    point = next(
        s
        for s in list(agent.get_state_history(thread))[::-1]
        if s.values["messages"] and s.values["messages"][-1].text == last.text
    )
    fork = agent.update_state(
        point.config, {"messages": [HumanMessage(text, id=last.id)]}, as_node="__start__"
    )
    return agent.invoke(None, fork)["messages"][-1].text
""",
                "Earlier messages are missing",
            ),
        ],
    },
}

EQUIVALENT = {
    "20.5": {
        "without **options": "the exercise does not ask for it",
        "without as_node=": "at that checkpoint, LangGraph works out the same node itself",
        ".id == last.id": "the exercise asks about messages, which any checkpoint is given afresh",
        **dict.fromkeys(
            ["__interrupt__", "Waiting for", "lines", "for message in", "message.type"],
            "final_text is lesson 12's: the exercise asks only for an ordinary answer",
        ),
    }
}
