import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from utils.tools import calculator


def answer(expression):
    call = {"type": "tool_call", "id": "1", "name": "calculator"}
    return calculator.invoke({**call, "args": {"expression": expression}})


@pytest.mark.parametrize(
    ("expression", "result"),
    [
        ("2^3", "8"),
        ("2^3 + 1", "9"),
        ("-2^2", "-4"),
        ("2^-1", "0.5"),
        ("1,234 * 2", "2468"),
        ("1,500,000.50 + 35,000", "1535000.5"),
        ("3 × 4", "12"),
        ("3 x 4", "12"),
        ("10x10", "100"),
        ("12 ÷ 4 − 1", "2"),
        ("（１＋２）＊３", "9"),
        ("0.1 + 0.2", "0.3"),
        ("1/3", "0.3333333333"),
        ("1/3 * 3", "1"),
        ("(1/3 * 3) // 1", "1"),
        ("123456789123456789 * 987654321987654321", "121932631356500531347203169112635269"),
        ("0.12345678901234567891 + 0", "0.12345678901234567891"),
        ("3²", "9"),
        ("√16 + sqrt(9) + abs(-1)", "8"),
        ("8^(1/3)", "2"),
        ("1.0001^10000", "2.7181459268"),
        ("round(2.5)", "3"),
        ("round(1,234.565, 2)", "1234.57"),
        ("round(1250, -2)", "1300"),
        ("15% of 200", "30"),
        ("200 * 15% -5", "25"),
        ("10000 * (1 - 20%)", "8000"),
        ("10 % 3", "1"),
        ("10%3", "1"),
        ("2 * ₩35,000 + 120,000 won", "190000"),
        (" 1e3 +\n2 = ?", "1002"),
        ("0 * -1", "0"),
    ],
)
def test_what_people_type(expression, result):
    message = answer(expression)
    assert (message.status, message.content) == ("success", result)


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("9**9**9", "too large"),
        ("1e999999999", "too large"),
        ("0.1 ^ 999999", "too small"),
        ("10^99 * 10^99", "too large"),
        ("(" * 100 + "1" + ")" * 100, "nested"),
        ("-" * 499 + "1", "nested"),
        ("1+" * 1000 + "1", "500 characters"),
        ("1/0", "zero"),
        ("5 % 0", "zero"),
        ("0^-1", "zero"),
        ("sqrt(-1)", "negative"),
        ("round(1, 99)", "decimal places"),
        ("100 + 10%", "percentage is of"),
        ("20% 50", "remainder"),
        ("$5 + 1000 won", "currencies"),
        *(
            (text, "not arithmetic")
            for text in [
                *("", "...", "sqrt", "-sqrt", "sqrt(1, 2)", "2(3)", "1,5 * 2", "0,123", "1.234,56"),
                *("1 000", "0x10", "½", "1 # 2", "1; 2", "True + 1", "1 < 2", "'a' * 9", "[1]"),
                *("1 << 99", "x = 1", "len('a')", "(1).real", "1 if 1 else 2", "2j", "1\0"),
            ]
        ),
    ],
)
def test_the_rest_is_a_tool_error(expression, words):
    message = answer(expression)
    assert message.status == "error"
    assert words in message.content


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*"0129.,+-*/^%()e x²√", "sqrt", "round", "pi"]), max_size=12))
def test_any_text_gives_a_number_or_a_tool_error(parts):
    message = answer("".join(parts))
    assert message.status == "error" or re.fullmatch(r"-?\d+(\.\d+)?", message.content)
    assert len(message.content) < 250


@settings(derandomize=True, max_examples=100, deadline=None)
@given(*[st.decimals(-(10**9), 10**9, places=2)] * 3)
def test_money_is_exact(a, b, c):
    expected = Fraction(a) * Fraction(b) - Fraction(c)
    assert Fraction(answer(f"{a:,} × {b:,} - {c:,}").content) == expected
