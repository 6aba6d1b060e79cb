"""Nothing from the adapter's worked examples shows in what the model is recorded as saying."""

import calendar
import json
import re
from importlib.resources import files

import pytest

from utils import DATA_DIR

EXAMPLES = files("utils.models.embedded").joinpath("examples.txt").read_text(encoding="utf-8")
NAME = r"[A-Z][A-Za-z]+(?: [A-Z][a-z]+)*"


def distinctive_terms():
    """The examples' ids, function names and proper names. A month can be read off any date.

    ask_user is offered with every request, so a plan may name it.
    """
    said = "\n".join(re.findall(r"(?m)^(?:Message|Result of \w+|Answer in \w+): (.*)", EXAMPLES))
    ids = re.findall(r"\b(?:[A-Z]|\d+)-\d+\b", EXAMPLES)
    functions = re.findall(r"(?m)^(\w+_\w+)\(", EXAMPLES)
    within_a_sentence = re.findall(rf'(?:(?<=[a-z,] )|(?<=")){NAME}', said)
    a_whole_result = re.findall(rf"(?m)^{NAME}$", said)
    return {*ids, *functions, *within_a_sentence, *a_whole_result} - {
        *calendar.month_name,
        "ask_user",
    }


def leaks(request, response):
    sent, said = (json.dumps(each, ensure_ascii=False) for each in (request, response))
    said = said.replace("\\n", " ")
    return sorted(
        term
        for term in TERMS
        if re.search(rf"\b{re.escape(term)}\b", said, re.ASCII) and term.lower() not in sent.lower()
    )


TERMS = distinctive_terms()


def test_a_leak_is_found_unless_the_request_had_it_too():
    reply = {"thought": 'Plan:\nday_rate(sailing="F-12") for Oh Minji, on Wolf Hall'}
    assert {"F-12", "Wolf Hall", "Oh Minji", "day_rate"} <= set(leaks("My order?", reply))
    assert leaks("My seat is F-12.", "You have F-12.") == []


@pytest.mark.parametrize(
    "path", sorted((DATA_DIR / "recordings").glob("*.json")), ids=lambda path: path.stem
)
def test_no_recorded_response_repeats_an_example(path):
    for exchange in json.loads(path.read_text(encoding="utf-8"))["exchanges"]:
        assert leaks(exchange["request"], exchange["response"]) == []
