PRELUDE = """
from collections import defaultdict
from threading import Lock

from fastapi import FastAPI, HTTPException, Request
from langchain.agents import create_agent
from langchain.agents.middleware import PIIMiddleware
from langgraph.types import Command
"""

GUARD = """
def one_at_a_time(run):
    running, guard = set(), Lock()
    def guarded(thread_id, text):
        with guard:
            if thread_id in running:
                return "busy"
            running.add(thread_id)
        try:
            return run(thread_id, text)
        finally:
            running.discard(thread_id)
    return guarded
"""
REFUSE = 'return "busy"'

READER = """
def make_reader(user_of, threads):
    app = FastAPI()
    @app.get("/threads/{thread_id}")
    def read_thread(thread_id: str, request: Request):
        user = user_of(request.headers.get("Authorization", "")[7:])
        if not user:
            raise HTTPException(401)
        thread = threads.get(thread_id)
        if thread and thread["owner"] == user:
            return thread["messages"]
        raise HTTPException(404, f"No thread {thread_id}")
    return app
"""
MISSING = '        raise HTTPException(404, f"No'
SIGN_IN = "        if not user:"

APPROVE = """
lock = Lock()
def approve(agent, thread_id, approval_id, **options):
    note = dict(approval=approval_id)
    config = dict(configurable=dict(thread_id=thread_id), metadata=note)
    with lock:
        if any(list(agent.checkpointer.list(config, filter=note))):
            return False
        waiting = agent.get_state(config).interrupts
        pauses = sorted(waiting, key=lambda pause: pause.id != approval_id)
        if not pauses or pauses[0].id != approval_id:
            return False
        yes = [dict(type="approve")] * len(pauses[0].value["action_requests"])
        agent.invoke(Command(resume={pauses[0].id: dict(decisions=yes)}), config, **options)
        return True
"""

LOOKS_BEFORE_LOCKING = """
lock = Lock()
def approve(agent, thread_id, approval_id, **options):
    note = dict(approval=approval_id)
    config = dict(configurable=dict(thread_id=thread_id), metadata=note)
    waiting = {pause.id: pause.value for pause in agent.get_state(config).interrupts}
    if approval_id not in waiting:
        return False
    with lock:
        if agent.get_state(config).next and list(agent.checkpointer.list(config, filter=note)):
            return False  # cut short
        yes = [dict(type="approve")] * len(waiting[approval_id]["action_requests"])
        agent.invoke(Command(resume={approval_id: dict(decisions=yes)}), config, **options)
        return True
"""

PRIVATE = """
def private_agent(model, tools):
    found = "(?<![0-9])010(-?[0-9]{4}){2}(?![0-9])"
    hide = PIIMiddleware("mobile", detector=found, apply_to_tool_results=True)
    return create_agent(model, tools, middleware=[hide])
"""


def edit(source, old, new):
    assert old in source, old
    return source.replace(old, new)


ANSWERS = {
    "29.1": {
        "right": GUARD,
        "wrong": [
            (edit(GUARD, "if thread_id in running", "if running"), "its own lock"),
            (edit(GUARD, "if thread_id in running", "if False"), "request 2"),
            (edit(GUARD, REFUSE, f"running.discard(thread_id); {REFUSE}"), "request 3"),
            (edit(GUARD, REFUSE, f"run(thread_id, text); {REFUSE}"), "not be run"),
            (edit(GUARD, "running.discard(thread_id)", "pass"), "was free"),
            (edit(GUARD, "return run(", "run("), "gave None"),
            (edit(GUARD, "finally:", "except OSError: pass\n        finally:"), "hid it"),
            (
                edit(GUARD, "return run(thread_id, text)", "got = run(thread_id, text)")
                .replace("finally:", "except KeyError: pass\n        else:")
                .replace("discard(thread_id)", "discard(thread_id); return got"),
                "stayed busy",
            ),
        ],
    },
    "29.2": {
        "right": READER,
        "wrong": [
            (edit(READER, ' and thread["owner"] == user', ""), "for another's thread"),
            (edit(READER, 'thread["owner"] == user', 'user in thread["owner"]'), "another's"),
            (
                edit(READER, MISSING, f"        if thread: raise HTTPException(403)\n{MISSING}"),
                "403",
            ),
            (
                edit(READER, MISSING, f"        if thread: raise HTTPException(404)\n{MISSING}"),
                "same words",
            ),
            (
                edit(READER, SIGN_IN, "        if not user and thread_id in threads:"),
                "who it is first",
            ),
            (edit(READER, SIGN_IN, "        if False:"), "same 401"),
            (edit(READER, 'return thread["messages"]', "return thread"), "their own thread"),
            (edit(READER, "threads.get(thread_id)", "threads[thread_id]"), "missing one"),
            (
                """
from fastapi import FastAPI, HTTPException, Request
def make_reader(user_of, threads):
    app = FastAPI()
    @app.get("/threads/{thread_id}")
    def read_thread(thread_id: str, request: Request):
        user = user_of(request.headers.get("Authorization", "").removeprefix("Bearer "))
        if user is None:
            raise HTTPException(401, "Sign in.")
        if thread_id not in threads:
            raise HTTPException(404, f"No thread {thread_id}.")
        if threads[thread_id]["owner"].lower() != user.lower():
            raise HTTPException(404, f"No thread {thread_id}.")
        return threads[thread_id]["messages"]
    return app
""",
                "another's thread",
            ),
        ],
    },
    "29.3": {
        "right": [APPROVE, edit(APPROVE, "{pauses[0].id:", "{approval_id:")],
        "wrong": [
            (edit(APPROVE, "sorted(waiting,", "sorted(waiting[:1],"), "among all the interrupts"),
            (edit(APPROVE, "sorted(waiting,", "sorted(waiting[-1:],"), "among all the interrupts"),
            (
                edit(
                    APPROVE,
                    "{pauses[0].id: dict(decisions=yes)}",
                    "{pause.id: dict(decisions=yes) for pause in pauses}",
                ),
                "paid [1, 2, 3]",
            ),
            (
                edit(APPROVE, "{pauses[0].id: dict(decisions=yes)}", "dict(decisions=yes)"),
                "under approval_id",
            ),
            (edit(APPROVE, " or pauses[0].id != approval_id", ""), "Compare the ids"),
            (
                edit(APPROVE, "pauses[0].id != approval_id", "approval_id not in pauses[0].id"),
                "Compare",
            ),
            (edit(APPROVE, "not pauses or ", ""), "no pause at all"),
            (edit(APPROVE, ' * len(pauses[0].value["action_requests"])', ""), "has 3 call(s)"),
            (edit(APPROVE, '"approve"', '"reject"'), "It closed []"),
            (edit(APPROVE, "return False", "return"), "returned None, not False"),
            (edit(APPROVE, "    return True", ""), "returned None"),
            (edit(APPROVE, "config, **options", "config"), "Pass on **options"),
            (edit(APPROVE, ", **options", ""), "Pass on **options"),
            (edit(APPROVE, ", metadata=note", ""), "a second click paid again"),
            (edit(APPROVE, "with lock", "with Lock()"), "inside the lock"),
            (LOOKS_BEFORE_LOCKING, "Read the state inside the lock"),
            (edit(LOOKS_BEFORE_LOCKING, "False  # cut short", "True"), "After a tool had failed"),
            (
                """
def approve(agent, thread_id, approval_id):
    config = {"configurable": {"thread_id": thread_id}}
    for pause in [p for s in agent.get_state_history(config) for p in s.interrupts]:
        if pause.id == approval_id:
            agent.invoke(
                Command(
                    resume={
                        "decisions": [
                            {"type": "approve"} for _ in pause.value["action_requests"]
                        ]
                    }
                ),
                config,
            )
            return True
    return False
""",
                "Compare the ids first",
            ),
            (edit(APPROVE, '.value["action_requests"])', ".value)"), "has 1 call(s)"),
        ],
    },
    "29.4": {
        "right": [PRIVATE, edit(PRIVATE, '"mobile",', '"mobile", strategy="hash",')],
        "wrong": [
            (edit(PRIVATE, ", apply_to_tool_results=True", ""), "not covered by default"),
            (edit(PRIVATE, "=True", "=True, apply_to_input=False"), "010-4821-7735"),
            (edit(PRIVATE, '"mobile",', '"mobile", strategy="mask",'), "saw digits"),
            (edit(PRIVATE, "-?", "-"), "01093576648"),
            (edit(PRIVATE, '(?![0-9])"', '" + r"\\b"'), "로"),
            (edit(PRIVATE, "(?<![0-9])", ""), "8801012345678"),
            (edit(PRIVATE, "(?![0-9])", ""), "0101234567890"),
            (edit(PRIVATE, "010(-?[0-9]{4}){2}", "[0-9-]{8,}"), "is no phone number"),
            (edit(PRIVATE, "model, tools, m", "model, [], m"), "the tools that were passed in"),
            (
                """
def private_agent(model, tools):
    return create_agent(
        model,
        tools,
        middleware=[
            PIIMiddleware("phone", detector=r"\\d{3}-?\\d{4}-?\\d{4}", apply_to_tool_results=True)
        ],
    )
""",
                "no phone number",
            ),
            (edit(PRIVATE, "(-?[0-9]{4}){2}", "((-[0-9]{4}){2}|[0-9]{8})"), "010-60427519"),
            (edit(PRIVATE, "010(", "01[0-9]("), "017-2233-4455"),
            (edit(PRIVATE, "{4}){2}", "{3,4}){2}"), "010-222-3344"),
        ],
    },
}

EQUIVALENT = {
    "29.2": {
        "'Sign in.' ->": "a refusal's wording is the learner's own",
        "'There is no such thread.' ->": "a refusal's wording is the learner's own",
    },
    "29.3": {"'sync'": "it matters only when the process dies"},
    "29.4": {"'phone' ->": "any name will do"},
}
