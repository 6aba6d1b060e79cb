"""Lesson 27's own cells, used as a job would use them."""

import re
import warnings
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from unittest.mock import MagicMock

import pandas as pd
import pytest
from langchain.agents import create_agent
from langchain_core.messages import AIMessage
from langchain_core.tools import ToolException, tool
from langgraph.types import Command
from pydantic import TypeAdapter
from pydantic_monty import Monty, MontyError

from checks.agent_probes import BlockModel
from tests.lessons.saved import pasted
from utils import ScriptedModel

CELLS = (
    *("def load_rows(", "def describe(", "def code_in(", "def report(", "def defines("),
    "def run_script(",
    *("def solve(", "def analyse_sales(", "def lend(", "def check_stock("),
    *("def run_with_orders(", "def make_restocker(", "def ration("),
)
THREAD = {"configurable": {"thread_id": "one"}}


@pytest.fixture
def lesson(tmp_path):
    path = tmp_path / "sales.csv"
    path.write_text("quantity,price\n2,10\n", encoding="utf-8")
    names = {"re": re, "pd": pd, "tool": tool, "ToolException": ToolException, "show": print}
    names |= {"Monty": Monty, "MontyError": MontyError, "create_agent": create_agent}
    names |= {"ScriptedModel": ScriptedModel, "model": ScriptedModel(turns=["print(1)"])}
    return pasted("27", *CELLS, sales_file=path, warnings=warnings, **names)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp949"])
def test_a_csv_of_ones_own(lesson, tmp_path, encoding):
    path = tmp_path / "내 파일.csv"
    path.write_bytes('코드,국가,수량\r\n007,NA,2\r\n008,"서울, 한국",\r\n'.encode(encoding))
    rows = lesson.load_rows(path, ["수량"], encoding.removesuffix("-sig"))
    assert rows == [
        {"코드": "007", "국가": "NA", "수량": 2},
        {"코드": "008", "국가": "서울, 한국", "수량": None},
    ]
    assert "'수량', such as 2, or None" in lesson.describe(rows)
    assert lesson.run_script("print(rows[1]['국가'])", rows) == "서울, 한국"


def test_names_that_recur_are_listed_and_no_others(lesson):
    rows = [{"city": ["Oslo", "서울"][n % 2], "email": f"{n}@example.com"} for n in range(6)]
    assert lesson.describe(rows).splitlines()[1:] == [
        "- 'city', one of 'Oslo', '서울'",
        "- 'email', such as '0@example.com'",
    ]


@pytest.mark.parametrize(
    ("text", "words"), [('n\n"1,200"\n', "1,200"), ("n\n" + "1\n" * 500_001, "Use SQL")], ids="ab"
)
def test_a_file_that_cannot_be_used_says_why(lesson, tmp_path, text, words):
    (tmp_path / "bad.csv").write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=words):
        lesson.load_rows(tmp_path / "bad.csv", ["n"])


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("while True: pass", "time"),
        ("while True: print('x' * 1000)", "time"),
        ("import time\ntime.sleep(60)", "sleep limit"),
        ("[0] * 10**10", "memory limit"),
        ("raise ValueError('x' * 10**6)", "ValueError"),
        ("def f(): f()\nf()", "RecursionError"),
        ("x = (", "SyntaxError"),
        ("len(rows)", "printed nothing"),
        ("print('x' * 2000)", "over 2,000"),
        ("rows = [{'quantity': 5}]\nprint(rows)", "already defined"),
        ("if True:\n    rows: list = [{'n': 99}]\nprint(rows)", "already defined"),
        ("rows = [{'n': 99}]  # sample rows\nprint(rows)", "already defined"),
        ("n, rows = 1, [{'n': 99}]; print(rows)", "already defined"),
        ("rows = [{'rows': 99}]\nprint(rows)", "already defined"),
        ("def ping(): return 5\nprint(ping())", "already defined"),
        ("while True: ping()", "suspension limit"),
    ],
)
def test_a_bad_script_is_a_short_error(lesson, code, words):
    if words == "time":
        lesson.LIMITS["max_feed_duration_secs"] = 0.1
    with pytest.raises(ToolException, match=words) as caught:
        lesson.run_script(code, [], {"ping": lambda: 1})
    assert len(str(caught.value)) < 2000


@pytest.mark.parametrize(
    "code",
    [
        "rows = [\n    row\n    for row in rows\n    if row['n'] > 1\n]\nprint(len(rows))",
        "print(len(dict(\n    rows=1\n)))",
    ],
)
def test_a_script_may_filter_the_rows_however_it_is_laid_out(lesson, code):
    assert lesson.run_script(code, [{"n": 1}, {"n": 2}]) == "1"


def test_a_script_reaches_neither_our_file_nor_our_rows_nor_the_next_script(lesson):
    for mode in "rw":
        with pytest.raises(ToolException, match="PermissionError"):
            lesson.run_script(f"print(open({lesson.sales_file.as_posix()!r}, {mode!r}))")
    lesson.run_script("secret = rows.pop()\nprint(secret)", lesson.sales)
    assert len(lesson.sales) == 1
    with pytest.raises(ToolException, match="NameError"):
        lesson.run_script("print(secret)")


def test_solve_reads_blocks_and_gives_up(lesson):
    writer = BlockModel(turns=["Here:\n```python\nprint(x)\n```", "``` \r\nprint(2)\n```\nOK."])
    assert lesson.solve(writer, "?", "", lesson.run_script) == ("2", "print(2)")
    assert "NameError" in writer.requests[1][-1].text
    with pytest.raises(ToolException, match="3 attempts"):
        lesson.solve(ScriptedModel(turns=["x"] * 3), "?", "", lesson.run_script)


def test_two_users_at_once_and_an_empty_file(lesson):
    together = Barrier(2, timeout=60)

    class Writer:
        def invoke(self, messages):
            together.wait()
            return AIMessage("print(sum(row['n'] for row in rows))")

    def result_for(rows):
        call = {"name": "analyse_sales", "args": {"question": "Total?"}}
        agent = create_agent(ScriptedModel(turns=[call, "Done."]), [lesson.analyse_sales])
        return agent.invoke({"messages": ["Go."]}, context=lesson.Upload(rows))["messages"][2]

    lesson.model = Writer()
    with ThreadPoolExecutor(2) as threads:
        results = list(threads.map(result_for, [[{"n": 1}, {"n": 2}], [{"n": 40}]]))
    assert [result.text for result in results] == ["3", "40"]
    assert result_for([]).status == "error"


def test_a_lent_tool_keeps_its_schema_and_its_secrets(lesson, caplog):
    @tool
    def fetch(number: int) -> int:
        """Fetch."""
        raise ToolException("No such number.") if number else ConnectionError("db-7")

    fetch.handle_tool_error = True
    cases = {"0": "not working", "1": "No such", "'a'": "validation", "1, 2": "takes only"}
    cases["0, numbr=1"] = "takes only"
    for arguments, words in cases.items():
        with pytest.raises(ToolException) as caught:
            lesson.run_script(f"print(fetch({arguments}))", functions={"fetch": lesson.lend(fetch)})
        assert words in str(caught.value) and "db-7" not in str(caught.value)
    assert "db-7" in caplog.text


def test_a_script_can_look_up_150_products(lesson):
    assert lesson.run_with_stock("print(sum(check_stock('laptop') for _ in range(150)))") == "600"


@pytest.mark.parametrize("decision", ["reject", "yes?", {"type": "reject"}])
def test_nothing_is_bought_without_approval(lesson, decision):
    bought = {}
    graph = lesson.make_restocker(ScriptedModel(turns=lesson.two_attempts), bought.setdefault)
    graph.invoke({"request": "Restock."}, THREAD)
    graph.invoke(Command(resume=decision), THREAD)
    assert bought == {}


def test_a_crash_while_buying_buys_nothing_twice_and_a_new_request_buys_again(lesson):
    bought, keys = {}, []

    def buy(key, order):
        bought.setdefault(key, order)
        keys.append(key)
        if len(keys) == 1:
            raise ConnectionError

    graph = lesson.make_restocker(ScriptedModel(turns=lesson.two_attempts, repeat=True), buy)
    shown = graph.invoke({"request": "Restock."}, THREAD)["__interrupt__"][0].value
    with pytest.raises(ConnectionError):
        graph.invoke(Command(resume="approve"), THREAD)
    graph.invoke(None, THREAD)
    assert list(bought.values()) == shown and len(keys) == 3
    assert "__interrupt__" in graph.invoke({"request": "Again."}, THREAD)
    graph.invoke(Command(resume="approve"), THREAD)
    assert list(bought.values()) == shown * 2


def test_a_first_row_with_a_cell_too_many_is_refused(lesson, tmp_path):
    (tmp_path / "bad.csv").write_text("id,n\na,1,200\nb,3\n", encoding="utf-8")
    with warnings.catch_warnings(action="ignore"), pytest.raises(pd.errors.ParserWarning):
        lesson.load_rows(tmp_path / "bad.csv", ["n"])


def test_a_script_may_filter_its_rows(lesson):
    code = "rows = [row for row in rows if row['n'] > 1]\nrows == []\nprint(len(rows))"
    assert lesson.run_script(code, [{"n": 1}, {"n": 2}]) == "1"


def test_a_listed_name_is_whole(lesson):
    name = "Enterprise support subscription, billed monthly"
    assert repr(name) in lesson.describe([{"plan": name}] * 2)


def test_a_gap_leaves_whole_numbers_whole(lesson, tmp_path):
    (tmp_path / "a.csv").write_text("id,kg,fee\n9007199254740993,1.5,\n,,\n", encoding="utf-8")
    rows = lesson.load_rows(tmp_path / "a.csv", ["id", "kg", "fee"])
    printed = lesson.run_script("print([list(row.values()) for row in rows])", rows)
    assert printed == "[[9007199254740993, 1.5, None], [None, None, None]]"


@pytest.mark.parametrize("end", ["\n```", ""], ids=["closed", "cut off"])
def test_the_first_of_two_blocks_does_not_pass_for_the_script(lesson, end):
    steps = f"```python\nn = 10\nprint(n)\n```\nLess refunds:\n```python\nprint(n - 3){end}"
    writer = ScriptedModel(turns=[steps, "print(10 - 3)"])
    assert lesson.solve(writer, "?", "", lesson.run_script)[0] == "7"
    assert "SyntaxError" in writer.requests[1][-1].text


def test_a_lent_tools_own_bad_record_is_neither_shown_nor_blamed_on_the_script(lesson, caplog):
    @tool
    def age_of(patient: int) -> int:
        """Get a patient's age."""
        return TypeAdapter(int).validate_python("Kim, diabetic")

    with pytest.raises(ToolException, match="age_of is not working") as caught:
        lesson.run_script("print(age_of(1))", functions={"age_of": lesson.lend(age_of)})
    assert "diabetic" not in str(caught.value) and "diabetic" in caplog.text


SUM = """
total = 0
for product in {}:
    try:
        total += check_stock(product)
    except{}:
        pass
print(total)
"""


@pytest.mark.parametrize("caught", ["", " Exception", " RuntimeError"])
def test_a_script_that_outlives_its_ration_has_no_result(lesson, caught):
    def run(most):
        functions = lesson.ration([lesson.check_stock], most)
        return lesson.run_script(SUM.format(["laptop"] * 3, caught), functions=functions)

    assert run(3) == "12"
    with pytest.raises(ToolException, match=r"may be partial.*only 2 tool calls"):
        run(2)


@pytest.mark.parametrize(("bad", "words"), [("mouse", "not working"), (7, "validation")])
def test_an_outage_or_a_bad_call_that_is_caught_leaves_no_result(lesson, bad, words):
    lesson.STOCK = MagicMock(**{"__contains__.side_effect": [True, ConnectionError("db-7")]})
    lesson.STOCK.__getitem__.return_value = 4
    with pytest.raises(ToolException, match=f"may be partial.*{words}") as caught:
        lesson.run_with_stock(SUM.format(["laptop", bad], ""))
    assert "db-7" not in str(caught.value)


def test_a_script_may_handle_a_tools_own_refusal(lesson):
    assert lesson.run_with_stock(SUM.format(["laptop", "piano", "monitor"], " ValueError")) == "11"
