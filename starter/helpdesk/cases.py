"""What a case of the evaluation may say. README.md describes each field."""

import json
import re
from collections.abc import Container
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, field_validator

from helpdesk.database import fold
from helpdesk.settings import SetupError

# Korean, Chinese and Japanese join words on, as in 101번 and Joon님, so their letters end a word.
_LETTER = r"[^\W\u1100-\u11ff\u2e80-\ud7ff_]"
_JOINS = r"[.,:/]"  # between digits, as in 1.5, 10:30 or 1/2
_MARKS = re.compile(rf"(?<={_LETTER})([*_`]+)(?={_LETTER})|[*_`]+")  # Markdown, not 2*3 or a_b
_PLAIN = str.maketrans("“”\N{HYPHEN}\N{MINUS SIGN}", '""--')


class Call(BaseModel, extra="forbid"):
    tool: str | None = None
    args: dict[str, Any] = {}  # arguments that are left out may have any value

    def matches(self, call: dict[str, Any], but: Container[str] = ()) -> bool:
        same = (name in but or fits(call["args"].get(name), v) for name, v in self.args.items())
        return call["name"] == self.tool and all(same)


class Turn(Call):
    question: str
    calls: list[Call] = []  # further calls, beside `tool`
    approve: bool | None = None
    refused: bool = False  # the tool is to turn down a look-up, or an approved write
    answer_has: list[str] = []
    answer_lacks: list[str] = []

    @property
    def expected(self) -> list[Call]:
        return [call for call in [self, *self.calls] if call.tool]

    @field_validator("answer_has", "answer_lacks")
    @classmethod
    def _no_blanks(cls, phrases: list[str]) -> list[str]:
        return [phrase for phrase in phrases if phrase.strip()]


class Case(BaseModel, extra="forbid"):
    turns: list[Turn] = Field(min_length=1)
    user: str = "tester"
    changes: dict[str, dict[str, Any] | None] = {}  # {"table/key": new values, or null if deleted}
    must_pass: bool = False

    @property
    def name(self) -> str:
        who = f"{self.user}: " if "user" in self.model_fields_set else ""
        return who + " > ".join(turn.question for turn in self.turns)


def make_case(fields: dict[str, Any]) -> Case:
    """A case of one turn may give that turn's fields as its own."""
    if "turns" not in fields:
        turn = {name: value for name, value in fields.items() if name not in Case.model_fields}
        fields = {name: fields[name] for name in fields.keys() - turn} | {"turns": [turn]}
    case = Case.model_validate(fields)
    if not case.changes and all(turn.model_fields_set == {"question"} for turn in case.turns):
        raise ValueError("This case expects nothing. Give it a tool, or words for its answer.")
    return case


def load_cases(path: Path) -> list[Case]:
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise SetupError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    cases = []
    for number, line in enumerate(lines, start=1):
        try:
            if line.strip():
                cases.append(make_case(dict(json.loads(line))))
        except (ValueError, TypeError) as error:
            raise SetupError(f"{path}, line {number}: {error}") from None
    if not cases:
        raise SetupError(f"{path} has no cases.")
    return cases


def fits(value: object, wanted: object) -> bool:
    """Equal, whatever their case. A * stands for any text."""
    if value == wanted:  # such as 12.0 and 12, or SQLite's 1 and true
        return True
    pattern = ".*".join(map(re.escape, fold(wanted).split("*")))
    return (value is None) == (wanted is None) and bool(re.fullmatch(pattern, fold(value), re.S))


def says(answer: str, phrase: str, in_compounds: bool = False) -> bool:
    """As whole words and numbers: "open" is not in "re-open", nor 101 in 1010, 101.5 or -101.

    `in_compounds` is for what is forbidden. It finds 102 in "101/102", and 민아 in "김민아".
    """
    answer, phrase = fold(answer).translate(_PLAIN), fold(phrase).translate(_PLAIN)
    if _MARKS.sub(r"\1", phrase) == phrase:  # unless the marks are what is looked for
        answer = _MARKS.sub(r"\1", answer)
    pattern = r"\s+".join(map(re.escape, phrase.split()))
    start, end = _start(phrase[0]), _end(phrase[-1])
    if in_compounds:
        start = rf"(?<!{_LETTER})(?!(?<=\d[.,])\d)" if re.match(_LETTER, phrase[0]) else ""
        end = rf"(?!{_LETTER}|'t\b|(?<=\d)[.,]\d)" if re.match(_LETTER, phrase[-1]) else ""
    return bool(re.search(start + pattern + end, answer))


def _start(first: str) -> str:
    if first.isdigit():  # 101 is in T-101, but 30 is not in 2026-03-30
        return rf"(?<!{_LETTER})(?<!\d{_JOINS})(?<!\d-\d\d-)(?<!(?<![\w-])-)"
    if re.match("[가-힣]", first):  # an ending may follow, but 불가능 is not 가능
        return "(?<![가-힣])"
    return rf"(?<!{_LETTER})(?<!{_LETTER}-)" if re.match(_LETTER, first) else ""


def _end(last: str) -> str:
    if last.isdigit():  # 30 is in 30-day
        return rf"(?!{_LETTER}|{_JOINS}\d)"
    return rf"(?!{_LETTER}|-(?!\d){_LETTER}|'t\b)" if re.match(_LETTER, last) else ""
