import pytest

from helpdesk.evaluate import Case, evaluate, load_cases
from helpdesk.settings import CASES
from helpdesk.tools import read_tools, write_tools
from tests.scripted import ScriptedModel
from tests.test_chat import LOOK, close


def test_the_cases_name_real_tools_and_arguments(database):
    known = {tool.name: tool.args for tool in read_tools(database) + write_tools(database)}
    for case in load_cases(CASES):
        assert case.tool is None or set(case.args) <= set(known[case.tool])


@pytest.mark.parametrize(
    ("expected", "turns", "score"),
    [
        ({"tool": "get_ticket", "answer_has": ["mouse"]}, [LOOK, "A Mouse."], 1),
        ({"tool": "get_ticket", "answer_has": ["mouse"]}, [LOOK, "A laptop."], 0),
        ({"tool": "get_ticket", "args": {"ticket_id": 102}}, [LOOK, "Done."], 0),
        ({"tool": "get_ticket"}, [LOOK, close(101)], 0),
        ({"tool": "close_ticket"}, [LOOK, close(101)], 1),
        ({"tool": None}, [LOOK, "Done."], 0),
    ],
)
def test_scoring(expected, turns, score):
    assert evaluate(ScriptedModel(turns=turns), [Case(question="?", **expected)]) == score
