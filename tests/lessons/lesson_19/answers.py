PRELUDE = """
from langchain.agents import create_agent
from langchain_core.messages import HumanMessage, ToolMessage
from langchain_core.tools import BaseTool
from langgraph.checkpoint.memory import InMemorySaver
"""

TILL = """
def make_till():
    class Till(BaseTool):
        name: str = "till"
        description: str = "Add a sale."
        {field}
        def _run(self, amount: int):
            {body}
    return Till()
"""

AGENT = """
def ask_agent(model, tools, text):
    agent = create_agent(model, tools, system_prompt="Be brief.", checkpointer=InMemorySaver())
    state = agent.invoke({inputs}, dict(configurable=dict(thread_id="x"), {limit}))
    return state["messages"][-1]{part}
"""
INPUTS = "dict(messages=[HumanMessage(text)])"
LIMIT = "recursion_limit=9"

MEND = """
def mend(messages):
    out, waiting = [], []
    for message in [*messages, None]:
        if isinstance(message, ToolMessage):
            {tick_off}
        else:
            out += [ToolMessage("Interrupted.", tool_call_id=i, status="error") for i in waiting]
            waiting = [call["id"] for call in getattr(message, "tool_calls", [])]{which}
        out.append(message)
    return out[:-1]
"""
TICK_OFF = "waiting = [i for i in waiting if i != message.tool_call_id]"

ANSWERS = {
    "19.1": {
        "right": TILL.format(
            field="sales: list = []", body="self.sales.append(amount); return sum(self.sales)"
        ),
        "wrong": [
            (TILL.format(field="", body="self.takings = amount"), "has no field"),
            (TILL.format(field="takings: int = 0", body="return amount"), "running total"),
            (
                TILL.format(
                    field="global total; total = 0",
                    body="global total; total += amount; return total",
                ),
                "a second till",
            ),
        ],
    },
    "19.2": {
        "right": AGENT.format(inputs=INPUTS, limit=LIMIT, part=".text"),
        "wrong": [
            (AGENT.format(inputs="dict(input=text)", limit=LIMIT, part=".text"), "was sent []"),
            (
                AGENT.format(inputs=INPUTS.replace("text", "'Hi.'"), limit=LIMIT, part=".text"),
                "your text parameter",
            ),
            (AGENT.format(inputs=INPUTS, limit=LIMIT, part=""), "last message's text"),
            (AGENT.format(inputs=INPUTS, limit=LIMIT, part=".content"), "return its .text"),
            (AGENT.format(inputs=INPUTS, limit="recursion_limit=25", part=".text"), "at 9"),
            (
                AGENT.format(inputs="dict(messages=[('ai', text)])", limit=LIMIT, part=".text"),
                "role",
            ),
            (AGENT.format(inputs=INPUTS, limit="", part=".text"), "Keep recursion_limit"),
            (
                AGENT.format(inputs=INPUTS, limit="", part=".text").replace('"x"', f'"x", {LIMIT}'),
                "not inside it",
            ),
            (
                AGENT.format(inputs=INPUTS, limit=LIMIT, part=".text").replace(
                    "InMemorySaver()", "None"
                ),
                "no checkpointer",
            ),
            (
                AGENT.format(inputs=INPUTS, limit=LIMIT, part=".text").replace("[-1]", "[3]"),
                "last message's text",
            ),
        ],
    },
    "19.3": {
        "right": MEND.format(tick_off=TICK_OFF, which=""),
        "wrong": [
            (MEND.format(tick_off=TICK_OFF, which="[:1]"), "call 'b' has no result"),
            (MEND.format(tick_off="pass", which=""), "did not need"),
            (
                MEND.format(tick_off=TICK_OFF, which=" * (not getattr(message, 'text', ''))"),
                "text beside",
            ),
            (MEND.format(tick_off=TICK_OFF, which="").replace("Interrupted.", "0"), "Say in words"),
            (
                MEND.format(tick_off=TICK_OFF, which="").replace(
                    "else:", "elif message is None or message.type in ('human', 'ai'):"
                ),
                "followed by a system message",
            ),
            (
                MEND.format(tick_off=TICK_OFF, which="").replace(
                    "for i in waiting]",
                    "for i in waiting if not getattr(message, 'tool_calls', 0)]",
                ),
                "two replies in a row",
            ),
            (MEND.format(tick_off=TICK_OFF, which="").replace("error", "success"), "a success"),
            ("def mend(messages): return messages[:1]", "Keep them all"),
            (MEND.format(tick_off="waiting = waiting[1:]", which=""), "the second one answered"),
            (
                MEND.format(tick_off=TICK_OFF, which="").replace(
                    "return out[:-1]", "return messages if out[:-1] == messages else out[:-1]"
                ),
                "Build a new one",
            ),
            (
                """
def mend(messages):
    out, waiting = [], []
    for m in messages:
        if m.type == "tool":
            waiting = [i for i in waiting if i != m.tool_call_id]
        else:
            out += [ToolMessage("Cut short.", tool_call_id=i, status="error") for i in waiting]
            waiting = [
                c["id"]
                for c in getattr(m, "tool_calls", [])
                if c["id"] not in {x.tool_call_id for x in messages if x.type == "tool"}
            ]
        out.append(m)
    return out + [ToolMessage("Cut short.", tool_call_id=i, status="error") for i in waiting]
""",
                "two replies in a row",
            ),
        ],
    },
}

EQUIVALENT = {
    "19.3": {"invalid_tool_calls": "the exercise does not ask for it"},
    "19.1": {
        "-> '' | description": "the description needs its type, and no particular words",
        "int -> float": "the totals are the same",
    },
    "19.2": {
        "without config": "entry 22's config is as good: a thread, and the same limit",
        "'1' -> 'other'": "the thread may have any id",
        "9 -> ": "there is still a limit, with room for a healthy run",
    },
}
