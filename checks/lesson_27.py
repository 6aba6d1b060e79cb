"""Checks for lesson 27: a model that writes code."""

from typing import Any

from langchain.agents import create_agent
from langchain_core.tools import ToolException, tool
from pydantic_monty import MontyError

from utils.exercises.registry import NotAttempted, Wrong, exercise
from utils.models.scripted import ScriptedModel

from .probes import require, require_tool

# Each of these ends by itself, so that an answer with no limits cannot hang the check.
BUSY = "import time\nend = time.monotonic() + {}\nwhile time.monotonic() < end:\n    pass\n'done'"
SLEEPY = "import time\ntime.sleep(0.05)\n'awake'"
LARGE = "len('x' * 12_000_000)"


def _outcome(calculate: Any, code: str) -> Any:
    try:
        return calculate(code)
    except MontyError as error:
        return error


def _is_error(got: Any, words: str) -> bool:
    return isinstance(got, str) and got.startswith("Error:") and words in got


@exercise(
    "27.1",
    "A sandbox with no limits",
    hints=[
        "checkout takes limits=, a dictionary like LIMITS.",
        "The keys are max_feed_duration_secs, max_memory and max_total_sleep_secs.",
        "Put the with block inside try, and return a string from except MontyError as error.",
    ],
)
def a_sandbox_with_no_limits(calculate: Any) -> None:
    large = _outcome(calculate, LARGE)
    if large == "12000000" and isinstance(_outcome(calculate, "1 / 0"), MontyError):
        raise NotAttempted("A script can still take any amount of memory, and its errors escape.")
    for code, expected in (
        ("kept = 6\nkept * 7", "42"),
        ("1 - 1", "0"),
        ("len('x' * 8_000_000)", "8000000"),
    ):
        got = _outcome(calculate, code)
        require(
            got == expected,
            "For the script {code!r}, expected the text {expected!r}, but got {got!r}.",
            code=code,
            expected=expected,
            got=got,
        )
    for code, words in (("1 / 0", "division by zero"), ("(1 +", "EOF"), ("kept", "not defined")):
        got = _outcome(calculate, code)
        require(
            not isinstance(got, MontyError),
            "The script {code!r} raised {kind}. Catch MontyError, which covers every kind.",
            code=code,
            kind=type(got).__name__,
        )
        require(
            _is_error(got, words),
            "The script {code!r} should fail, in a new session, but gave {got!r}. Return text "
            "that starts with Error: and includes the error's message.",
            code=code,
            got=got,
        )
    require(
        _is_error(large, "memory"),
        "A script that takes 12,000,000 bytes gave {got!r}. Set max_memory to 10,000,000.",
        got=large,
    )
    slow = _outcome(calculate, BUSY.format(1.8))
    require(
        _is_error(slow, ""),
        "A script that runs for 1.8 seconds gave {got!r}. Set max_feed_duration_secs to 1.",
        got=slow,
    )
    require(
        # A busy computer may hold up one try for longer than the limit.
        any(_outcome(calculate, BUSY.format(0.6)) == "done" for _ in range(3)),
        "A script that runs for only 0.6 seconds was stopped. Set max_feed_duration_secs to 1.",
    )
    sleepy = _outcome(calculate, SLEEPY)
    require(
        _is_error(sleepy, ""),
        "A script that sleeps gave {got!r}. Sleeping does not count as running, so it could "
        "wait for ever. Set max_total_sleep_secs to 0.",
        got=sleepy,
    )


def _result_of(run_python: Any, code: str, upload: Any) -> Any:
    model = ScriptedModel(turns=[{"name": run_python.name, "args": {"code": code}}, "Done."])
    agent: Any = create_agent(model, [run_python], context_schema=type(upload))
    try:
        result = agent.invoke({"messages": ["Go."]}, {"recursion_limit": 10}, context=upload)
    except ToolException:
        raise Wrong(
            "The script {code!r} ended the run with a ToolException. Set handle_tool_error.",
            code=code,
        ) from None
    return result["messages"][2]


@exercise(
    "27.2",
    "Let the agent write the code",
    hints=[
        "Start from analyse_sales. This tool needs no solve, no model and no artifact.",
        "Its parameters are code: str and runtime: ToolRuntime[Upload].",
        "run_script raises ToolException. After the function, set handle_tool_error to True.",
    ],
)
def let_the_agent_write_the_code(run_python: Any, Upload: Any) -> None:
    require_tool(run_python, "code")
    require(
        list(run_python.args) == ["code"],
        "The model can fill in {names}. It should give only code: the rows come from the context.",
        names=", ".join(run_python.args),
    )
    code = "print(sum(row.get('n', 1) for row in rows))"
    for numbers in ([3, 4], [50, 60, 1], []):
        result = _result_of(run_python, code, Upload([{"n": n} for n in numbers]))
        require(
            result.text.strip() == str(sum(numbers)),
            "A script that prints the sum of this user's rows, {numbers}, gave {got!r}. Return "
            "what run_script gives for runtime.context.rows.",
            numbers=numbers,
            got=result.text[:200],
        )
    for code, parts in (
        ("row = rows[0]\nprint(row['units'])", ["line 2", "KeyError"]),
        ("print('x' * 5000)", ["2,000"]),
    ):
        result = _result_of(run_python, code, Upload([{"n": 1}]))
        require(
            all(part in result.text for part in parts),
            "For the script {code!r}, the model was told {got!r}. It needs run_script's own "
            "message to mend the script.",
            code=code,
            got=result.text[:200],
        )
        require(
            result.status == "error",
            "A failed script came back as a success. Let the ToolException out of the function, "
            "and set handle_tool_error.",
        )
    for word in ("rows", "print"):
        require(
            word in run_python.description.lower(),
            "The description does not mention {word}, so the model cannot know to use it.",
            word=word,
        )


def _raised(function: Any, *args: Any) -> Exception | None:
    try:
        function(*args)
    except Exception as error:
        return error
    return None


@exercise(
    "27.3",
    "A ration of calls",
    hints=[
        "Keep the count inside ration, in a list that all its functions share.",
        "Write an inner function that takes one tool and returns the function for that tool.",
        "That function takes *args and **kwargs. It tests the count, adds to it, and then returns "
        "lend(the_tool)(*args, **kwargs).",
    ],
)
def a_ration_of_calls(ration: Any) -> None:
    ran: list[int] = []

    @tool
    def double(number: int) -> int:
        """Double a number."""
        ran.append(number)
        return number * 2

    @tool
    def negate(number: int) -> int:
        """Negate a number."""
        ran.append(number)
        return -number

    for most in (3, 5):
        functions = ration([double, negate], most)
        require(
            isinstance(functions, dict) and set(functions) == {"double", "negate"},
            "For the tools double and negate, return a dictionary with those two names as keys.",
        )
        another = ration([double], most)  # another user's, which must not disturb this count
        _raised(another["double"], 1)
        ran.clear()
        try:
            got = [functions["double"](4), functions["negate"](number=7)]
            failure = _raised(functions["double"], "four")
            for _ in range(most - 3):
                functions["negate"](1)
        except RuntimeError:
            raise Wrong(
                "With most={most}, a call within the ration was refused. Allow exactly that many, "
                "and start a new count in each call of ration.",
                most=most,
            ) from None
        except (TypeError, ValueError) as error:
            raise Wrong(
                "double(4) or negate(number=7) raised {kind}. A script may give arguments by "
                "position or by name, so take *args and **kwargs, and pass both on.",
                kind=type(error).__name__,
            ) from None
        require(
            got == [8, -7],
            "double(4) and negate(number=7) gave {got!r}, not [8, -7]. Each function must call "
            "its own tool, and return the result.",
            got=got,
        )
        require(
            failure is not None and len(ran) == most - 1,
            "double('four') should be refused by the tool's schema, and each good call should run "
            "once. Call the tool through lend.",
        )
        for name, function in functions.items():
            before = len(ran)
            refusal = _raised(function, 1)
            require(
                refusal is not None or len(ran) > before,
                "With no calls left, {name} did not run its tool, but it returned as if it had. "
                "Refuse with raise RuntimeError(...), and not with return.",
                name=name,
            )
            require(
                isinstance(refusal, RuntimeError),
                "After {most} calls, one of which failed, {name} did not raise RuntimeError. Keep "
                "one count for all the tools, and add to it before the call.",
                most=most,
                name=name,
            )
        require(len(ran) == most - 1, "A refused call still ran its tool. Test the count first.")
    require(
        isinstance(_raised(ration([double], 0)["double"], 1), RuntimeError),
        "With most=0, a call was allowed. Test the count first.",
    )

    @tool
    def refuse() -> str:
        """Refuse."""
        raise ToolException("No.")

    refuse.handle_tool_error = True
    function = ration([refuse], 1)["refuse"]
    require(
        isinstance(_raised(function), ValueError),
        "A tool raised ToolException, and the script did not get the ValueError that lend makes "
        "of it. Call the tool through lend, and let its errors out.",
    )
    require(
        isinstance(_raised(function), RuntimeError),
        "With most=1, a tool ran and failed, and a second call was allowed. Count the calls that "
        "fail too.",
    )
