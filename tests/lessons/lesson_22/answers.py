PRELUDE = """
from langchain.agents.middleware import AgentMiddleware, wrap_model_call, wrap_tool_call
from langchain_core.messages import ToolMessage
"""

RECALL = """
def recall(cases, rank, k):
    kept = [case for case in cases if {keep}]
    hits = sum({every}(name in rank(q)[:{k}] for name in needed) for q, needed in kept)
    return hits / len({among})
"""
RIGHT_RECALL = {"keep": "case[1]", "every": "all", "k": "k", "among": "kept"}

PICKER = """
def make_picker(rank, always, k):
    @wrap_model_call
    def picker(request, handler):
        text = [m for m in request.messages if m.type == "human"][-1].text
        names = [tool.name for tool in request.tools]
        nearest = [name for name in rank(text) if name in names and name not in always][:k]
        request = request.override(tools=[t for t in request.tools if t.name in always + nearest])
        return handler(request)
    return picker
"""

GATE = """
def only_after(name, first):
    seen = []

    def is_open(state):
        results = [m for m in state["messages"] if isinstance(m, ToolMessage)]
        seen.extend(m for m in results if m.name == first)
        return {is_open}

    @wrap_model_call
    def hide(request, handler):
        if not is_open(request.state):
            request = request.override(tools=[t for t in request.tools if t.name != {name}])
        return handler(request)

    @wrap_tool_call
    def refuse(request, handler):
        if {called} == name and not is_open(request.state):
            {also}
            return ToolMessage({text}, tool_call_id={id}, status={status!r})
        return handler(request)

    return {layers}
"""
RIGHT_GATE = {
    "is_open": "any(m.name == first and m.status == 'success' for m in results)",
    "name": "name",
    "called": "request.tool_call['name']",
    "also": "pass",
    "text": "first + ' comes first.'",
    "id": "request.tool_call['id']",
    "status": "error",
    "layers": "[refuse, hide]",
}
GATE_AS_A_CLASS = """
class Gate(AgentMiddleware):
    def __init__(self, later, first):
        self.later, self.first = later, first

    def shut(self, state):
        results = [(m.name, m.status) for m in state["messages"] if m.type == "tool"]
        return [] if (self.first, "success") in results else [self.later]

    def wrap_model_call(self, request, handler):
        tools = [t for t in request.tools if t.name not in self.shut(request.state)]
        return handler(request.override(tools=tools))

    def wrap_tool_call(self, request, handler):
        call = request.tool_call
        if call["name"] in self.shut(request.state):
            return ToolMessage(f"Use {self.first}.", tool_call_id=call["id"], status="error")
        return handler(request)

def only_after(name, first):
    return [Gate(name, first)]
"""

STEADY = """
def make_steady_picker(rank, k):
    @wrap_model_call
    def picker(request, handler):
        taken = []
        tools = {tool.name: tool for tool in request.tools}
        for message in request.messages:
            if message.type == "human":
                taken += [name for name in rank(message.text) if name in tools][:k]
        return handler(request.override(tools=[tools[name] for name in tools if name in taken]))
    return picker
"""
REMEMBERING = STEADY.replace("        taken = []\n", "").replace("k):", "k, taken=[]):")


def gate(**changes):
    return GATE.format(**RIGHT_GATE | changes)


ANSWERS = {
    "22.1": {
        "right": RECALL.format(**RIGHT_RECALL),
        "wrong": [
            (RECALL.format(**RIGHT_RECALL | {"every": "any"}), "every tool that it needs"),
            (RECALL.format(**RIGHT_RECALL | {"keep": "True"}), "neither a hit nor a miss"),
            (RECALL.format(**RIGHT_RECALL | {"among": "cases"}), "neither a hit nor a miss"),
            (RECALL.format(**RIGHT_RECALL | {"k": "4"}), "first k names"),
            (
                """
def recall(cases, rank, k):
    found = [set(needed) <= set(rank(q)[:k]) for q, needed in dict(cases).items() if needed]
    return sum(found) / len(found)
""",
                "is repeated",
            ),
            (
                """
def recall(cases, rank, k):
    found = [set(needed) < set(rank(q)[:k]) for q, needed in cases if needed]
    return sum(found) / len(found)
""",
                "all k places",
            ),
        ],
    },
    "22.2": {
        "right": PICKER,
        "wrong": [
            (PICKER.replace(".text", ".content"), "Give it the .text"),
            (PICKER.replace(' if m.type == "human"', ""), "rank was given 'Done.'"),
            (PICKER.replace("[-1]", "[0]"), "the latest message"),
            (PICKER.replace(" and name not in always", ""), "not in always"),
            (
                PICKER.replace("request = ", "always.extend(nearest)\n        request = "),
                "always grew",
            ),
            (PICKER.replace("name in names and ", ""), "are in request.tools"),
            (PICKER.replace("request = request", "request"), "the copy that"),
            (PICKER.replace("t in request.tools if", "t in request.tools[::-1] if"), "the order"),
            (PICKER.replace("    @wrap_model_call\n", ""), "has @wrap_model_call"),
        ],
    },
    "22.3": {
        "right": [gate(), gate(called="request.tool and request.tool.name"), GATE_AS_A_CLASS],
        "wrong": [
            (gate(layers="[hide]"), "Hiding does not stop a call"),
            (gate(layers="[refuse]"), "Request 1 offered"),
            (gate(layers="hide"), "a list of middleware"),
            (gate(is_open="bool(seen)"), "a new conversation"),
            (gate(is_open="any(m.name == first for m in results)"), "The first call failed"),
            (gate(is_open="any(m.status == 'success' for m in results)"), "with that name"),
            (
                gate(is_open="any(m.name == first and m.status != 'error' for m in results[-1:])"),
                "from then on",
            ),
            (
                gate(
                    is_open="any(m.text.startswith(first) and m.status != 'error' for m in results)"
                ),
                "only named check_refund",
            ),
            (
                gate(
                    is_open="any(m.name == first and getattr(m, 'status', '') != 'error'"
                    " for m in state['messages'])"
                ),
                "only named check_refund",
            ),
            (gate(name="'issue_refund'"), "only_after('ship'"),
            (gate().replace("t.name != name", "t.name not in name"), "Leave out that one tool"),
            (
                gate(is_open="any(m.status != 'error' and m.name in first for m in results)"),
                "with that name",
            ),
            (gate(also="handler(request)"), "The tools that ran"),
            (gate(called="request.tool.name"), "request.tool is None"),
            (gate(status="success"), 'status="error"'),
            (gate(text="'Not yet.'"), "name check_refund"),
            (
                gate(is_open="{m.name: m.status for m in results}.get(first) == 'success'"),
                "The second call failed",
            ),
            (
                """
def only_after(name, first):
    def unlocked(request):
        return any(
            m.type == "tool" and m.name == first and m.status != "error"
            for m in request.state["messages"][
                max(i for i, x in enumerate(request.state["messages"]) if x.type == "human") :
            ]
        )
    @wrap_model_call
    def hide_it(request, handler):
        return handler(
            request
            if unlocked(request)
            else request.override(tools=[t for t in request.tools if t.name != name])
        )
    @wrap_tool_call
    def refuse_it(request, handler):
        if request.tool_call["name"] == name and not unlocked(request):
            return ToolMessage(
                f"Call {first} first.", tool_call_id=request.tool_call["id"], status="error"
            )
        return handler(request)
    return [hide_it, refuse_it]
""",
                "whole conversation",
            ),
            (
                """
def only_after(name, first):
    def unlocked(request):
        return any(
            m.type == "tool" and m.name == first and m.status != "error"
            for m in request.state["messages"]
        )
    @wrap_model_call
    def hide_it(request, handler):
        return handler(
            request
            if unlocked(request)
            else request.override(tools=[t for t in request.tools if name not in t.name])
        )
    @wrap_tool_call
    def refuse_it(request, handler):
        if request.tool_call["name"] == name and not unlocked(request):
            return ToolMessage(
                f"Call {first} first.", tool_call_id=request.tool_call["id"], status="error"
            )
        return handler(request)
    return [hide_it, refuse_it]
""",
                "Leave out that one tool",
            ),
        ],
    },
    "22.4": {
        "right": STEADY,
        "wrong": [
            (STEADY.replace("taken +=", "taken ="), "each of the customer's messages"),
            (STEADY.replace("request.messages:", "request.messages[-5:]:"), "each of the"),
            (STEADY.replace("in tools if name in taken", "in taken"), "each tool once"),
            (STEADY.replace(".text", ".content"), "Give it the .text"),
            (REMEMBERING.replace("taken += ", "taken[:0] = "), "remember nothing"),
        ],
    },
}

EQUIVALENT = {
    "22.3": {"_until_": "the exercise does not ask for it"},
}
