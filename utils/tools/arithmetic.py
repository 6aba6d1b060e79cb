"""A calculator that never calls `eval`, and works in fractions so that 0.1 + 0.2 is 0.3."""

import ast
import decimal
import operator
import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate
from typing import Annotated

from langchain_core.tools import ToolException, tool
from simpleeval import InvalidExpression, SimpleEval

from utils.tools.notation import to_python

MAX_LENGTH = 500
MAX_BRACKETS = 30  # inside one another
MAX_DIGITS = 100  # before the decimal point, at any step
_EXACT_BITS = 2_000  # a fraction longer than this is rounded, which keeps every step quick

_TOKENS = re.compile(
    r"(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|\b(?:sqrt|abs|round|percent|pi)\b|[-+*/%(), ])*+",
    re.ASCII,
)
_NOT_ARITHMETIC = (
    "That is not arithmetic that I can read. Use numbers such as 1234.5, "
    "the signs + - * / ^ %, brackets, sqrt, abs and round."
)
_OUT_OF_RANGE = f"A number is too large or too small. The limit is {MAX_DIGITS} digits."
_PI = Fraction("3.14159265358979323846264338327950288419716939937510")


@tool
def calculator(expression: Annotated[str, "The sum to work out, using numbers and + - * /"]) -> str:
    """Calculate the result of an arithmetic expression."""
    try:
        with decimal.localcontext(_context()):
            return _as_text(_evaluate(expression))
    except ZeroDivisionError:
        raise ToolException("Cannot divide by zero.") from None
    except decimal.DecimalException:
        raise ToolException(_OUT_OF_RANGE) from None
    except RecursionError:
        raise ToolException("The expression is nested too deeply. Split it into steps.") from None
    except (SyntaxError, TypeError, InvalidExpression):
        raise ToolException(_NOT_ARITHMETIC) from None
    except ValueError as error:
        raise ToolException(str(error)) from None


calculator.handle_tool_error = True


def _context() -> decimal.Context:
    """Stops at a number past the limits before the work of computing it."""
    traps = [decimal.Overflow, decimal.Subnormal, decimal.InvalidOperation, decimal.DivisionByZero]
    return decimal.Context(
        prec=MAX_DIGITS + 20,
        rounding=decimal.ROUND_HALF_UP,
        Emax=MAX_DIGITS - 1,
        Emin=-MAX_DIGITS,
        traps=traps,
    )


def _evaluate(expression: str) -> Fraction:
    if len(expression) > MAX_LENGTH:
        raise ValueError(f"The expression is over {MAX_LENGTH} characters. Split it into steps.")
    text = to_python(expression)
    if not _TOKENS.fullmatch(text):
        raise ValueError(_NOT_ARITHMETIC)
    if max(accumulate((c == "(") - (c == ")") for c in text), default=0) > MAX_BRACKETS:
        raise RecursionError
    tree = ast.parse(text, mode="eval")
    _refuse_added_percentages(tree)

    evaluator = SimpleEval(operators=_OPERATORS, functions=_FUNCTIONS, names={"pi": _PI})
    evaluator.nodes = {
        kind: evaluator.nodes[kind] for kind in (ast.BinOp, ast.UnaryOp, ast.Call, ast.Name)
    }
    # From the digits as typed: Python has already rounded the node's own value to a float.
    evaluator.nodes[ast.Constant] = lambda node: Fraction(
        +Decimal(text[node.col_offset : node.end_col_offset])
    )
    result = evaluator.eval(text, previously_parsed=tree.body)
    if not isinstance(result, Fraction):  # a function's name, with no brackets after it
        raise ValueError(_NOT_ARITHMETIC)
    return result


def _refuse_added_percentages(tree: ast.AST) -> None:
    """100 + 10% is 110 to a shopper and 100.1 to a spreadsheet. 1 - 20% has one reading."""
    for node in ast.walk(tree):
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
            others = [side for side in (node.left, node.right) if not _is_percentage(side)]
            if len(others) == 1 and not (others[0] is node.left and _is_one(node.left)):
                raise ValueError("Say what the percentage is of, as in 200 * (1 - 15%).")


def _is_percentage(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "percent"


def _is_one(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and node.value == 1


def _decimal(number: Fraction) -> Decimal:
    return Decimal(number.numerator) / number.denominator


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    bits = max(base.numerator.bit_length(), base.denominator.bit_length())
    if exponent.denominator == 1 and bits * abs(exponent) <= _EXACT_BITS:
        return base**exponent.numerator
    if base < 0 and exponent.denominator != 1:
        raise ValueError("Cannot take a root of a negative number.")
    if base == 0 and exponent < 0:
        raise ZeroDivisionError
    return Fraction(_decimal(base) ** _decimal(exponent))


def _round(number: Fraction, places: Fraction = Fraction(0)) -> Fraction:
    """Halves go away from zero, as at a till. Python's own round(2.5) is 2."""
    if places.denominator != 1 or abs(places) > 20:
        raise ValueError("round takes a whole number of decimal places, up to 20.")
    return Fraction(_decimal(number).quantize(Decimal(1).scaleb(-places.numerator)))


def _bounded(operation: Callable[..., Fraction | int]) -> Callable[..., Fraction]:
    def apply(*numbers: Fraction) -> Fraction:
        if not all(isinstance(number, Fraction) for number in numbers):
            raise ValueError(_NOT_ARITHMETIC)
        result = Fraction(operation(*numbers))
        rounded = _decimal(result)  # raises when out of range
        return result if result.denominator.bit_length() <= _EXACT_BITS else Fraction(rounded)

    return apply


_OPERATORS = {
    ast.Add: _bounded(operator.add),
    ast.Sub: _bounded(operator.sub),
    ast.Mult: _bounded(operator.mul),
    ast.Div: _bounded(operator.truediv),
    ast.FloorDiv: _bounded(operator.floordiv),
    ast.Mod: _bounded(operator.mod),
    ast.Pow: _bounded(_power),
    ast.USub: _bounded(operator.neg),
    ast.UAdd: _bounded(operator.pos),
}
_FUNCTIONS = {
    "sqrt": _bounded(lambda number: _power(number, Fraction(1, 2))),
    "abs": _bounded(abs),
    "round": _bounded(_round),
    "percent": _bounded(lambda number: number / 100),
}


def _as_text(number: Fraction) -> str:
    """Every digit if they end within 20 places. Otherwise 10 places, more for a small number."""
    value = _decimal(number)
    if 10**20 % number.denominator:
        value = value.quantize(Decimal(1).scaleb(min(-10, value.adjusted() - 9)))
    return f"{value.normalize():f}"
