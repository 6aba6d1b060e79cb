"""Lesson 07's report and loop, on another shop's file."""

import asyncio
import io
from collections import Counter
from pathlib import Path
from unittest.mock import Mock

import pytest
from langchain.agents import create_agent
from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.tools import tool
from matplotlib.figure import Figure
from pydantic import BaseModel, ConfigDict

from tests.lessons.saved import pasted
from utils import ScriptedModel, read_sales
from utils.tools import calculator, process_sales_data

CALL = {"id": "1", "name": "calculator"}


def reports(path):
    names = {"io": io, "Figure": Figure, "tool": tool, "use_chart_style": list, "Path": Path}
    names |= {"read_sales": read_sales, "process_sales_data": process_sales_data}
    return pasted("07", "def draw_revenue", "def make_report", sales_file=path, **names)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("Mouse,1,60\nmouse,1,60\nKeyboard,1,100", "Top product: Mouse."),
        ("Tea,3,0.1", "Revenue: 0.3 "),
        ("Card $5 to 10% of $50,1,20", "Revenue: 20 "),
        ("Tea,3,33.333333333333336\nPot,1,1000", "Revenue: 1,100 "),
    ],
)
def test_the_report_on_other_names_and_prices(tmp_path, rows, words):
    path = tmp_path / "sales.csv"
    path.write_text(f"product,quantity,price\n{rows}", encoding="utf-8")
    assert words in reports(path).sales_report.invoke({})


def test_two_shops_reports_keep_their_own_files_and_labels_when_awaited_together(tmp_path):
    lesson, tools = reports(None), []
    for price, period, currency in [(5, "2025", "euros"), (7, "May", "yen")]:
        path = tmp_path / f"{period}.csv"
        path.write_text(f"product,quantity,price\nTea,2,{price}", encoding="utf-8")
        tools.append(lesson.make_report("sales_report", path, period, currency, "the till"))
    call = {"type": "tool_call", "id": "1", "name": "sales_report", "args": {}}

    async def together():
        return await asyncio.gather(*(each.ainvoke(call) for each in tools))

    first, second = asyncio.run(together())
    assert "10 euros" in first.text and "14 yen" in second.text
    assert tools[0].description.endswith("for 2025.")
    assert second.artifact == lesson.draw_revenue({"Tea": 14}, "Revenue in May, in yen (the till)")


def test_one_agent_can_have_a_report_for_each_month(tmp_path):
    lesson, tools = reports(None), []
    for month, price in [("march", 5), ("april", 7)]:
        path = tmp_path / f"{month}.csv"
        path.write_text(f"product,quantity,price\nTea,2,{price}", encoding="utf-8")
        tools.append(lesson.make_report(month, path, month, "euros", "the till"))
    agent = create_agent(ScriptedModel(turns=[{"name": "march"}, "Done."]), tools)
    assert "10 euros" in agent.invoke({"messages": ["March?"]})["messages"][2].text


@pytest.fixture
def summaries():
    names = {"tool": tool, "BaseModel": BaseModel, "ConfigDict": ConfigDict, "Counter": Counter}
    return pasted("07", "class Sale", "def best_seller", **names)


def test_a_name_typed_in_three_ways_is_one_product(summaries):
    sold = [("Gauze", 2), ("Tape", 5), ("gauze", 2), ("GAUZE ", 2)]
    rows = {"raw_data": [{"product": name, "quantity": n, "price": 1} for name, n in sold]}
    assert summaries.summarise_sales.invoke(rows)["top_product"] == "gauze"
    assert summaries.best_seller.invoke(rows) == {"product": "gauze", "quantity": 6}


def test_a_month_with_no_sales_has_no_best_seller(summaries):
    assert summaries.best_seller.invoke({"raw_data": []}) == {"product": None, "quantity": 0}


@pytest.mark.parametrize(
    ("turn", "words"),
    [
        ({"tool_calls": [CALL | {"args": {"expression": "1+1"}}]}, "four rounds"),
        ({"invalid_tool_calls": [CALL | {"args": "{"}]}, "cannot be read"),
    ],
)
def test_a_loop_that_ends_without_an_answer_says_so(turn, words):
    names = {"sales_report": process_sales_data, "calculator": calculator}
    model = Mock(**{"bind_tools.return_value.invoke.return_value": AIMessage("", **turn)})
    names |= {"HumanMessage": HumanMessage, "get_model": lambda: model}
    with pytest.raises(RuntimeError, match=words):
        pasted("07", "def ask(", **names).ask("Revenue?")


def test_long_names_do_not_overlap_and_cents_are_kept():
    figures = []

    def kept(**options):
        figures.append(Figure(**options))
        return figures[-1]

    lesson = pasted("07", "def draw_revenue", io=io, Figure=kept, use_chart_style=list)
    lesson.draw_revenue({f"Stainless steel water bottle, size {n}": 12.5 for n in range(30)}, "May")
    (axes,) = figures[0].axes
    boxes = [label.get_window_extent() for label in axes.get_yticklabels()]
    assert [box.count_overlaps(boxes) for box in boxes] == [1] * 30
    assert {text.get_text() for text in axes.texts} == {"12.5"}
