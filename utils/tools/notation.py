"""Rewrite arithmetic as people and models type it (2^3, 1,234 × 2) in Python's notation."""

import re

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_SIGNS = str.maketrans({**dict.fromkeys("×✕·⋅∗", "*"), **dict.fromkeys("−–", "-")})
_SYMBOLS = str.maketrans({"÷": "/", "^": "**", "π": "pi", "√": "sqrt", "￦": "₩"})
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")

_NUMBER = r"(?:\d+\.?\d*|\.\d+)"
_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?!\d|,\d)")
_CURRENCY = re.compile(r"[$€£₩](?= ?[\d.])|(?<=\d) ?(?:원|won\b|krw\b)")
# A % that has a number or a bracket after it is a remainder, as in 10 % 3 and 10 % -3.
_PERCENT = re.compile(rf"(?<![\w.])({_NUMBER})(?:%| %(?! ?-[\d.(]))(?! ?[\d.(])")


def to_python(expression: str) -> str:
    """The same sum in Python's notation. Raises ValueError where it has two readings."""
    text = " ".join(expression.translate(_FULL_WIDTH).lower().split()).rstrip("=? ")
    text = text.translate(_SIGNS).translate(_SYMBOLS)
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda power: f"**({power[0].translate(_RAISED)})", text)
    text = _without_currency(text)
    text = _GROUPED.sub(lambda number: number[0].replace(",", ""), text)
    text = re.sub(r"(?<=[\d)%])(?<!\b0(?=x)) ?x ?(?=[-\d.(])", " * ", text)  # but not 0x10
    text = re.sub(rf"sqrt ?({_NUMBER})", r"sqrt(\1)", text)
    text = re.sub(r"\bmath\.", "", text)
    if re.search(r"\d%(?: [\d.]| ?\()", text):
        raise ValueError("That % could be a percentage or a remainder. Write 20% * 50 or 20 % 50.")
    text = _PERCENT.sub(r"percent(\1)", text)
    return re.sub(r"(percent\([\d.]+\)) ?of\b", r"\1 *", text).strip()


def _without_currency(text: str) -> str:
    marks = {mark if mark in "$€£" else "₩" for mark in _CURRENCY.findall(text)}
    if len(marks) > 1:
        raise ValueError("The amounts are in different currencies. Convert them to one first.")
    return _CURRENCY.sub(" ", text)
