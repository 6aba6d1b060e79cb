"""Lesson 07's report and loop, on another shop's file."""

import io
from unittest.mock import Mock

import pytest
from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.tools import tool
from matplotlib.figure import Figure

from tests.lessons.saved import pasted
from utils import read_sales
from utils.tools import calculator, process_sales_data

CALL = {"id": "1", "name": "calculator"}


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("Mouse,1,60\nmouse,1,60\nKeyboard,1,100", "Top product: Mouse."),
        ("Tea,3,0.1", "Revenue: 0.3 "),
        ("Card $5 to 10% of $50,1,20", "Revenue: 20 "),
    ],
)
def test_the_report_on_other_names_and_prices(tmp_path, rows, words):
    path = tmp_path / "sales.csv"
    path.write_text(f"product,quantity,price\n{rows}", encoding="utf-8")
    names = {"io": io, "Figure": Figure, "tool": tool, "use_chart_style": list}
    names |= {"read_sales": read_sales, "process_sales_data": process_sales_data}
    lesson = pasted("07", "def draw_revenue", "def sales_report", sales_file=path, **names)
    assert words in lesson.sales_report.invoke({})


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
    lesson.draw_revenue({f"Stainless steel water bottle, size {n}": 12.5 for n in range(30)})
    (axes,) = figures[0].axes
    boxes = [label.get_window_extent() for label in axes.get_yticklabels()]
    assert [box.count_overlaps(boxes) for box in boxes] == [1] * 30
    assert {text.get_text() for text in axes.texts} == {"12.5"}
