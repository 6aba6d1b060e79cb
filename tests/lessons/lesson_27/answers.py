PRELUDE = """
from dataclasses import dataclass
from langchain.tools import ToolRuntime
from langchain_core.tools import ToolException, tool
from pydantic_monty import Monty, MontyError, MontyRuntimeError
from tests.lessons.saved import pasted
import re

lesson = pasted(
    "27", "def report(", "def defines(", "def run_script(", "def lend(",
    re=re, Monty=Monty, MontyError=MontyError, ToolException=ToolException,
)
run_script, lend, sales = lesson.run_script, lesson.lend, [{"quantity": 1}]

@dataclass
class Upload:
    rows: list
"""

CALCULATE = """
def calculate(code):
    limits = dict(max_memory=10**7, max_feed_duration_secs=1.0, max_total_sleep_secs=0)
    with Monty() as pool:
        with pool.checkout(limits=limits) as session:
            try:
                value = session.feed_run(code)
            except MontyError as error:
                return "Error: " + lesson.report(error)
    return f"{value}"
"""

RUN_PYTHON = """
@tool("python")
def run_python(runtime: ToolRuntime[Upload], code: str):
    '''Print something about rows.'''
    return run_script(code, rows=runtime.context.rows)

run_python.handle_tool_error = True
"""
CAUGHT = RUN_PYTHON.replace(
    "    return run_script(code, rows=runtime.context.rows)",
    "    try:\n        return run_script(code, runtime.context.rows)\n"
    "    except ToolException as error:\n        return str(error)",
)

RATION = """
def ration(tools, most):
    left = [most]
    def wrap(one):
        def call(*args, **kwargs):
            left[0] -= 1
            if left[0] < 0:
                raise RuntimeError("No more.")
            return lend(one)(*args, **kwargs)
        return call
    return {one.name: wrap(one) for one in tools}
"""
RAN_FIRST = RATION.replace("raise R", "lend(one)(*args, **kwargs)\n                raise R")
ONE_COUNT = "left = [0]\n" + RATION.replace("left = [most]", "left[0] = most")
NO_LEND = RATION.replace(
    "lend(one)(*args, **kwargs)", "one.invoke(dict(zip(one.args, args), **kwargs))"
)

ANSWERS = {
    "27.1": {
        "right": CALCULATE,
        "wrong": [
            (CALCULATE.replace("max_memory=10**7, ", ""), "Set max_memory"),
            (CALCULATE.replace(", max_feed_duration_secs=1.0", ""), "Set max_feed_duration_secs"),
            (CALCULATE.replace(", max_total_sleep_secs=0", ""), "Set max_total_sleep_secs"),
            (CALCULATE.replace("except MontyError", "except MontyRuntimeError"), "every kind"),
            (CALCULATE.replace(" + lesson.report(error)", ""), "the error's message"),
            (CALCULATE.replace('f"{value}"', "value"), "expected the text"),
            (CALCULATE.replace("secs=1.0", "secs=0.5"), "only 0.6 seconds"),
            (CALCULATE.replace("10**7", "5_000_000"), "8_000_000"),
            (CALCULATE.replace("{value}", "{value or ''}"), "'1 - 1'"),
        ],
    },
    "27.2": {
        "right": RUN_PYTHON,
        "wrong": [
            (RUN_PYTHON.replace("= True", "= False"), "Set handle_tool_error"),
            (RUN_PYTHON.replace("= True", "= 'It failed.'"), "own message"),
            (RUN_PYTHON.replace("runtime.context.rows", "sales"), "this user's rows"),
            (RUN_PYTHON.replace("code: str", "code: str, rows: list = ()"), "only code"),
            (RUN_PYTHON.replace("about rows", "useful"), "does not mention rows"),
            (CAUGHT, "as a success"),
            (RUN_PYTHON.replace("context.rows", "context.rows or sales"), "rows, []"),
            (RUN_PYTHON.replace("= True", "= lambda e: str(e).splitlines()[-1]"), "own message"),
        ],
    },
    "27.3": {
        "right": RATION,
        "wrong": [
            (RATION.replace("< 0", "<= 0"), "within the ration"),
            (RATION.replace("< 0", "< -1"), "did not raise"),
            (
                RATION.replace("def wrap(one):", "def wrap(one):\n        left = [most]"),
                "one count",
            ),
            (RATION.replace("lend(one)", "one.func"), "through lend"),
            (RATION.replace("return lend", "lend"), "return the result"),
            (RATION.replace("(one)(*args, **kwargs)", "(one)(*args)"), "pass both on"),
            (RATION.replace(", **kwargs", ""), "pass both on"),
            (RATION.replace("raise RuntimeError", "return RuntimeError"), "not with return"),
            (RATION.replace("raise RuntimeError", "return "), "not with return"),
            (RAN_FIRST, "still ran"),
            (ONE_COUNT, "start a new count"),
            (NO_LEND, "the ValueError that lend makes"),
            (RATION.replace("left[0] < 0", "most and left[0] < 0"), "most=0"),
        ],
    },
}

EQUIVALENT = {
    "27.1": {
        "10000000 -> 10000001": "the sandbox's own overhead hides a byte",
        "10000000 -> 9999999": "the sandbox's own overhead hides a byte",
        "MontyError -> Exception": "every failure of a script is a MontyError",
    },
    "27.2": {"code: str -> code": "the exercise does not ask for the annotation"},
    "27.3": {
        "f'A script may make only {most} tool calls.' -> ''": "any message will do",
        "without {most}": "any message will do",
    },
}
