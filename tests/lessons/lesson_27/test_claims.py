"""What lesson 27's prose says about its recorded runs."""

import re
from ast import literal_eval
from pathlib import Path
from types import SimpleNamespace

from tests.lessons.saved import output_of, pasted


def figures_in(text):
    return {int(digits) for digits in re.findall(r"\d+", text)}


def test_the_script_agrees_with_pandas():
    script, pandas = output_of("27", '"pandas:"').splitlines()
    totals = literal_eval(script)
    assert len(totals) == 5 and totals == literal_eval(pandas.removeprefix("pandas: "))
    assert max(totals, key=totals.get) == "Brazil"


def test_each_bad_script_reaches_the_model_as_an_error():
    rows = output_of("27", "bad_scripts = ").splitlines()[2:]
    errors = ["TimeoutError", "MemoryError", "PermissionError", "over 2,000"]
    assert all(error in row for error, row in zip(errors, rows, strict=True))


def test_the_model_mends_the_column_name():
    traceback, mended = output_of("27", "planted = ").split("Mended:")
    assert "KeyError" in traceback and re.findall(r"\[.(\w+).\]", mended) == ["quantity"]


def test_each_user_gets_the_figure_of_their_own_file(tmp_path):
    lines = pasted("27", "COUNTRIES = ", Path=Path, folder=SimpleNamespace(name=tmp_path)).lines
    year, first_50 = (
        sum(int(line.split(",")[2]) for line in part if line.startswith("Japan"))
        for part in (lines[1:], lines[1:51])
    )
    owner, clerk = output_of("27", "about_japan = ").partition("Answer")[2].split("The clerk")
    assert year in figures_in(owner) and first_50 in figures_in(clerk)
    korea = sum(int(line.split(",")[2]) for line in lines if line.startswith("Korea"))
    mine = output_of("27", "mine = ")
    assert "== 'Korea'" in mine and korea in figures_in(mine)


def test_a_lent_write_happens_twice_and_a_proposed_one_once():
    assert output_of("27", "hasty = ").count("laptop") == 2
    before, after = output_of("27", "supplier = ").split("Bought so far: 0")
    assert before.count("laptop") == after.count("laptop") == after.count("monitor") == 1


def test_what_the_sandbox_cannot_run():
    results = output_of("27", "def try_out").splitlines()[2:]
    assert ["Error" in row for row in results] == [False, True, True, True]


def test_one_script_costs_less_than_six_calls():
    output = output_of("27", "def measure")
    counts = {4, 120, 35, 7, 260, 18}
    for answer in output.rpartition("tokens in")[0].split("by_script: "):
        assert counts <= figures_in(answer) or sum(counts) in figures_in(answer)
    calls, script = ([int(n) for n in row.split()[1:]] for row in output.splitlines()[-2:])
    assert all(a > b for a, b in zip(calls, script, strict=True))
