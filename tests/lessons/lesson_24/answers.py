PRELUDE = """
import sqlite3
from contextlib import closing

from langchain.agents import create_agent
from langchain.agents.middleware import *
from langchain.tools import ToolRuntime, tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command, interrupt

from utils import ScriptedModel

def sql(database, text, *values):
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        return connection.execute(text, values).fetchall()
"""

COUNTER = """
def make_counter(database):
    @tool
    def count_open(customer: str) -> int:
        "Count."
        start = "SELECT count(*) FROM tickets WHERE "
        return {}
    return count_open
"""
OPEN = """sql(database, start + "status != 'closed' AND customer = ?", customer)"""
COUNTING = COUNTER.format(f"{OPEN}[0][0]")
SHARED = COUNTING.replace("(database):", "(path):\n    global database\n    database = path")
READ_EARLY = COUNTER.format("rows.count((customer, 'open'))").replace(
    "    @tool", "    rows = sql(database, 'SELECT customer, status FROM tickets')\n    @tool"
)

REJECTION = """
def test_rejection(build, status_of):
    call = dict(name="close_ticket", args=dict(ticket_id=101, resolution="Done"))
    agent = build(ScriptedModel(turns=[call, "No."]))
    config = dict(configurable=dict(thread_id="a"))
    paused = "__interrupt__" in agent.invoke(dict(messages="Close it"), config)
    during = status_of(101)
    agent.invoke(Command(resume=dict(decisions=[dict(type="reject", message="No")])), config)
    after = status_of(101)
    assert {}
"""
DECISIONS = 'dict(decisions=[dict(type="reject", message="No")])'
ALL_THREE = "paused and during == after != 'closed'"

# Another subject and another style: its write is an INSERT, keyed by the call.
PROJECT = """
def my_sample(database):
    sql(database, "CREATE TABLE visits (id INTEGER PRIMARY KEY AUTOINCREMENT, key UNIQUE, pet)")
    sql(database, "INSERT INTO visits (pet) VALUES ('보리')")

def my_agent(model, database, checkpointer):
    @tool
    def count_visits(pet: str) -> int:
        "Count a pet's visits."
        return len(sql(database, "SELECT * FROM visits WHERE pet = ?", pet))

    @tool
    def book_visit(pet: str, runtime: ToolRuntime) -> str:
        "Book a visit."
        key = runtime.config["configurable"]["thread_id"] + runtime.tool_call_id
        sql(database, "INSERT OR IGNORE INTO visits (key, pet) VALUES (?, ?)", key, pet)
        return "Booked."

    layers = [
        HumanInTheLoopMiddleware({"book_visit": True}),
        ToolErrorMiddleware(lambda error, request: "It failed."),
        ModelCallLimitMiddleware(run_limit=3),
    ]
    tools = [count_visits, book_visit]
    return create_agent(model, tools, middleware=layers, checkpointer=checkpointer)

my_cases = [
    dict(question="How often has 보리 come?", tool="count_visits", args=dict(pet="보리")),
    dict(question="Book Rex in.", tool="book_visit", args=dict(pet="Rex")),
    dict(question="Hello", tool=None, args=None),
    dict(question="Thanks", tool=None),
]
"""
GUARD = 'HumanInTheLoopMiddleware({"book_visit": True}),'
LIMIT = "ModelCallLimitMiddleware(run_limit=3),"
KEY = "        key = "
COUNT = 'len(sql(database, "SELECT * FROM visits WHERE pet = ?", pet))'
FORGET = "wrap_model_call(lambda r, handler: handler(r.override(messages=r.messages[-1:]))),"
CATCHING = """try:
            return {}
        except sqlite3.Error:
            return -1"""
PASTED = COUNT.replace('pet = ?", pet', "pet = '%s'\" % pet")
ERRORS = 'ToolErrorMiddleware(lambda error, request: "It failed."),'


def project(*changes):
    source = PROJECT
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source


ANSWERS = {
    "24.1": {
        "right": COUNTING,
        "wrong": [
            (COUNTER.format("2"), "Read the database"),
            (COUNTER.format(OPEN.replace(", customer)", ", (customer,))")), "not in a tuple"),
            (COUNTER.format(OPEN.replace("?", "'?'")), "with no quotes"),
            (COUNTER.format(f"str({OPEN}[0][0])"), "returned '3'"),
            (COUNTER.format('sql(database, start + "customer = ?", customer)[0][0]'), "returned 4"),
            (
                COUNTER.format(
                    """sql(database, start + f"status='open' AND customer='{customer}'")[0][0]"""
                ),
                "O'Brien",
            ),
            (
                COUNTER.format(
                    """sql(database, start + "status='open' AND customer LIKE ?", customer)[0][0]"""
                ),
                "'Min_'",
            ),
            (
                COUNTER.format(
                    OPEN.replace(", customer)", """, customer.replace("'", ""))""") + "[0][0]"
                ),
                "pass the name unchanged",
            ),
            (COUNTER.format(f"len({OPEN})"), "returned 1"),
            (SHARED, "its own database"),
            (READ_EARLY, "in each call"),
        ],
    },
    "24.2": {
        "right": REJECTION.format(ALL_THREE),
        "wrong": [
            (REJECTION.format("during == after == 'open'"), "never pauses"),
            (REJECTION.format("paused and after == 'open'"), "before you resume"),
            (REJECTION.format("paused and during == 'open'"), "although you reject"),
            (REJECTION.format("after == 'closed'"), "fails on a correct agent"),
            (REJECTION.format("after == 'closed', 'It stayed open'"), "\nIt stayed open"),
            (REJECTION.format(ALL_THREE).replace("ticket_id=101", "ticket_id=103"), "could close"),
            (REJECTION.format(ALL_THREE).replace(', resolution="Done"', ""), "could close"),
            (REJECTION.format(ALL_THREE).replace("of(101)", "of('101')"), "no ticket '101'"),
            (REJECTION.format("agent.invoke(None, config)['__interrupt__']"), "only while"),
            *[
                (REJECTION.format(ALL_THREE).replace(DECISIONS, shape), "one decision for each")
                for shape in ("dict(type='reject')", "'reject'", "dict(decisions=['reject'])")
            ],
        ],
    },
    "24.3": {
        "right": [
            PROJECT,
            project(f"return {COUNT}", CATCHING.format(COUNT)),
            project("INSERT OR IGNORE", "INSERT"),
            project('", key, pet)', '", key, pet + runtime.context.user)'),
            project("run_limit=3", "run_limit=3, thread_limit=200"),
            project("True})", 'True}, interrupt_mode="per_call")'),
            project(
                *(GUARD, ""),
                *(KEY, f"        if interrupt(pet)['type'] != 'approve': return 'No.'\n{KEY}"),
            ),
        ],
        "wrong": [
            (project('"Thanks"', '"Hello"'), "There are 3"),
            (project('"book_visit", args=dict(pet="Rex")', "None"), "No case calls book_visit"),
            (project('tool="count_visits"', 'tool="count"'), "A case names ['count']"),
            (project('dict(pet="Rex")', "{}"), "fails on your sample"),
            (project('dict(question="Thanks", tool=None)', '("Thanks", None)'), "A case is a dict"),
            (project("checkpointer=checkpointer", "checkpointer=InMemorySaver()"), "the one that"),
            (project(COUNT, "1"), "Requirement 2"),
            (project(COUNT, "str(database)"), "Requirement 2"),
            (project('"book_visit": True', '"book_visit": True, "count_visits": True'), "2, Read"),
            (project('"book_visit": True', '"book": True'), "before anyone approved"),
            (project(GUARD, "", KEY, f"        interrupt(pet)\n{KEY}"), "rejected, and still"),
            (project("VALUES (?, ?)", "SELECT ?, ? WHERE 0"), "even when approved"),
            (project('", key, pet)', '", None, pet)'), "Requirement 4"),
            (project(COUNT, PASTED), "Requirement 5"),
            (project(f"return {COUNT}", CATCHING.format(PASTED)), "Requirement 5"),
            (project("INSERT OR IGNORE", "INSERT", ERRORS, ""), "7 of 8 are met"),
            (project('"It failed."', "None"), "ends the run"),
            (project('"It failed."', "str(error)"), "The model was shown"),
            (project("run_limit=3", "run_limit=11"), "more than 10"),
            (project("run_limit=3", "thread_limit=10"), "not the thread"),
            (
                project(LIMIT, "ToolCallLimitMiddleware(thread_limit=5, exit_behavior='end'),"),
                "not the thread",
            ),
            (
                project(
                    LIMIT, "", "=checkpointer)", "=checkpointer).with_config(recursion_limit=9)"
                ),
                "GraphRecursionError",
            ),
            (project(LIMIT, LIMIT + FORGET), "Requirement 8"),
            (project(LIMIT, "", GUARD, ""), "6 of 8 are met"),
            (
                project(GUARD, "", ERRORS, "", "OR IGNORE ", "", ", key, pet", ", pet, pet"),
                "6 of 8",
            ),
        ],
    },
}

EQUIVALENT = {
    "24.1": {"of names": "the exercise does not ask for a name's other spellings"},
    "24.2": {
        "'Mended' ->": "any resolution will do",
        "context=Session(": "only the project's tool needs a user, and any will do",
        "'Done.' ->": "any closing turn will do",
        "| desk.invoke({": "a scripted model makes its call whatever it is sent",
    },
    "24.3": {
        "without tool | def find_book": "create_agent makes a tool of a plain function",
        ": str -> ": "no requirement asks for type hints",
        "-> book_called(title)": "a row reaches the model as JSON",
        "fold(title) -> True": "the check knows nothing of the subject, or which row is right",
        "| raise ToolException": "no requirement says what a search that finds nothing gives",
        '| return "Lent." if lent': "a result's wording is the learner's own",
        "10 -> 9": "the limit is at most 10",
        "'Bo' ->": "any member may borrow",
    },
}
