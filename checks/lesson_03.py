"""Checks for 03 · Tools as classes."""

from contextlib import suppress
from typing import Any

from langchain_core.messages import ToolMessage
from langchain_core.tools import BaseTool, ToolException
from pydantic import ValidationError

from utils.exercises.registry import NotAttempted, Wrong, exercise
from utils.messages import tr

from .probes import is_refused, require, require_tool


@exercise(
    "03.1",
    "Nobody is checking",
    hints=[
        "Compare the class with CalculatorTool. Which of the four parts is missing?",
        "Nothing connects PointsTool to PointsInput. Set args_schema, with its type hint.",
    ],
)
def nobody_is_checking(PointsTool: Any) -> None:
    tool = _make(PointsTool)
    if tool.args_schema is None:
        require(
            set(PointsTool.model_fields) == set(BaseTool.model_fields),
            "The class has a new field, but args_schema is still not set. Check its spelling.",
        )
        require(_price_reaches_run_unchecked(tool), "Leave _run as it was, and set args_schema.")
        raise NotAttempted("args_schema is still not set, so nothing checks the price.")
    require_tool(tool, "price")
    for price, allowed in [(-500, False), (-1, False), (0, True)]:
        require(
            is_refused(tool, {"price": price}) != allowed,
            "A price of {price} was {value}. Use PointsInput, with its lower limit of 0, as "
            "the schema.",
            price=price,
            value=tr("refused") if allowed else tr("accepted"),
        )
    cases: list[tuple[int | str, int]] = [(35_000, 350), ("35000", 350), (199, 1)]
    for given, points in cases:
        got = tool.invoke({"price": given})
        require(
            got == points,
            "For a price of {given!r} the tool gave {got!r}, not {points}. Leave _run as it was.",
            given=given,
            got=got,
            points=points,
        )
    require(_run_is_unchanged(tool), "Leave _run as it was, and set args_schema.")


@exercise(
    "03.2",
    "Dividing by zero",
    hints=[
        "In _run, test for the one bad case first, then do what CalculatorTool does.",
        'The bad case is operation == "divide" and b == 0. Raise ToolException("...") for it.',
        "handle_tool_error is a field like name. Give it a default in the class, with a type hint.",
    ],
)
def dividing_by_zero(SafeCalculatorTool: Any) -> None:
    tool = require_tool(_make(SafeCalculatorTool), "a", "operation", "b")
    for a, operation, b, expected in [
        (9, "divide", 2, 4.5),
        (0, "divide", 5, 0),
        (9, "divide", -3, -3),
        (1, "divide", 0.25, 4),
        (1, "divide", 128, 0.0078125),
        (7, "multiply", 0, 0),
        (7, "multiply", 3, 21),
        (7, "add", 2, 9),
        (7, "subtract", 0, 7),
        (7, "add", 0, 7),
        (7, "subtract", 9, -2),
        (10**17, "add", 1, 10**17 + 1),
    ]:
        arguments = {"a": a, "operation": operation, "b": b}
        got = tool.invoke(arguments)
        require(
            got == expected,
            "For {arguments} the tool gave {got!r}, not {expected}. Only dividing by 0 is an "
            "error, and every other sum works as before.",
            arguments=arguments,
            got=got,
            expected=expected,
        )
    for a, zero in [(7, 0), (0, 0), (-3, 0.0)]:
        message = _handled_error(
            tool, {"a": a, "operation": "divide", "b": zero}, tr("Dividing {a} by 0", a=a)
        )
        require(
            "zero" in message.lower(),
            'The message is {message!r}. It needs the word "zero".',
            message=message,
        )


@exercise(
    "03.3",
    "A coupon that runs out",
    hints=[
        "Follow WeatherTool. price goes in a schema; amount and uses_left are fields of the class.",
        "In _run, raise ToolException if self.uses_left is 0. Otherwise take one from it.",
        "max(price - self.amount, 0) is never below 0. Set handle_tool_error as in 03.2.",
    ],
)
def coupon_that_runs_out(CouponTool: Any) -> None:
    _require_class(CouponTool)
    for name in ("amount", "uses_left"):
        require(
            name in CouponTool.model_fields,
            "The class needs a field: {name}: int. Declare it beside name, and write no __init__.",
            name=name,
        )
    for amount, prices in [(5_000, [35_000, 3_000]), (700, [1_000, 700, 1, 120_000])]:
        made = f"CouponTool(amount={amount}, uses_left={len(prices)})"
        tool = require_tool(CouponTool(amount=amount, uses_left=len(prices)), "price")
        require(
            list(tool.args) == ["price"],
            "The model could set {args}. Only price belongs in the schema.",
            args=", ".join(tool.args),
        )
        require(tool.args_schema, "The class has no args_schema, so nothing checks the price.")
        require(
            tool.name.strip() and tool.description.strip(),
            "The tool's name or description is empty, so a model cannot tell what it is for.",
        )
        for bad in (0, -500, 10.5):
            require(
                is_refused(tool, {"price": bad}),
                "A price of {bad} was accepted. It must be a whole number above 0.",
                bad=bad,
            )
        for used, price in enumerate(prices, start=1):
            require(
                not is_refused(CouponTool(amount=amount, uses_left=1), {"price": price}),
                "A price of {price} was refused. Any whole number above 0 is allowed.",
                price=price,
            )
            got, expected = tool.invoke({"price": price}), max(price - amount, 0)
            require(
                got == expected,
                "Use {used} of {made}, on a price of {price}, gave {got!r} and not "
                "{expected}. While a use is left, take off self.amount, but never go below 0.",
                used=used,
                made=made,
                price=price,
                got=got,
                expected=expected,
            )
            _require_uses(
                tool, len(prices) - used, tr("After use {used} of {made}", used=used, made=made)
            )
        _handled_error(tool, {"price": 35_000}, tr("Using a coupon with no uses left"))
        _require_uses(tool, 0, tr("After a refusal"))


def _require_class(answer: Any) -> None:
    require(
        isinstance(answer, type) and issubclass(answer, BaseTool),
        "Expected a class that inherits from BaseTool, but got a {kind}. Define it with "
        "class, and do not assign an instance to the same name.",
        kind=type(answer).__name__,
    )


def _make(answer: Any) -> BaseTool:
    _require_class(answer)
    try:
        tool: BaseTool = answer()
    except ValidationError as error:
        for problem in error.errors():
            require(
                problem["type"] != "missing",
                "The field {name} has no value. In the class, its type hint goes after the "
                "colon, and its value after an = sign.",
                name=".".join(map(str, problem["loc"])),
            )
        raise
    return tool


def _price_reaches_run_unchecked(tool: BaseTool) -> bool:
    try:
        tool.invoke({"price": "35000"})
    except TypeError:
        return True
    return False


def _run_is_unchanged(tool: BaseTool) -> bool:
    """Called with no schema before it, _run neither converts a price nor limits it."""
    try:
        with suppress(TypeError):
            tool._run(price="35000")
            return False
        return bool(tool._run(price=-500) == -5)
    except (ValueError, ToolException):
        return False


def _require_uses(tool: Any, expected: int, when: str) -> None:
    require(
        tool.uses_left == expected,
        "{when}, uses_left is {uses_left} and not {expected}. Take one from self.uses_left "
        "each time the coupon is applied, and only then.",
        when=when,
        uses_left=tool.uses_left,
        expected=expected,
    )


def _handled_error(tool: BaseTool, arguments: dict[str, Any], what: str) -> str:
    """The message of the ToolException that these arguments must cause."""
    call = {"type": "tool_call", "id": "call_1", "name": tool.name, "args": arguments}
    try:
        result: ToolMessage = tool.invoke(call)
    except ToolException:
        raise Wrong(
            "{what} raises ToolException, which is right, but invoke lets it escape. Set "
            "handle_tool_error: bool = True in the class.",
            what=what,
        ) from None
    require(
        result.status == "error",
        "{what} gave {content!r} as if it had worked. Raise a ToolException, so that the "
        "result is marked as an error.",
        what=what,
        content=result.content,
    )
    require(
        result.text.strip(),
        "{what} gave an empty message. Tell the model what went wrong.",
        what=what,
    )
    return str(result.text)
