import csv
import unicodedata

import pytest

from utils import DATA_DIR
from utils.tools import search_products


@pytest.mark.parametrize(
    ("query", "result"),
    [
        (" Laptops ", "laptop: 1,500,000 won"),
        ("2 mice and a keyboard", "mouse: 35,000 won\nkeyboard: 120,000 won"),
        ("mouse, mouse", "mouse: 35,000 won"),
        ("mouse pads", "mouse pad: 12,000 won"),
        ("computer mouse", "mouse: 35,000 won"),
        ("headphone", "headphones: 90,000 won"),
        ("usb-cable", "USB cable: 8,000 won"),
        ("keybord", "keyboard: 120,000 won"),
        ("노트북은 얼마예요?", "노트북 (laptop): 1,500,000 won"),
        ("마우스패드", "마우스 패드 (mouse pad): 12,000 won"),
        (unicodedata.normalize("NFD", "키보드"), "키보드 (keyboard): 120,000 won"),
    ],
)
def test_finds_what_is_named(query, result):
    assert search_products.invoke({"query": query}) == result


def test_every_product_is_found_by_both_names():
    with (DATA_DIR / "products.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            for name in (row["name"], row["korean_name"]):
                (line,) = search_products.invoke({"query": name}).splitlines()
                assert line.startswith(name) and line.endswith(f" {int(row['price']):,} won")


@pytest.mark.parametrize("query", ["", "house", "phone", "bagel", "냉장고", ".*"])
def test_a_miss_lists_what_is_sold(query):
    call = {"type": "tool_call", "id": "1", "name": "search_products", "args": {"query": query}}
    message = search_products.invoke(call)
    assert message.status == "error"
    assert "The shop sells: laptop, mouse" in message.content


def test_a_list_that_is_cut_says_so(monkeypatch):
    monkeypatch.setattr("utils.tools.products.MAX_RESULTS", 2)
    assert search_products.invoke("sofa").endswith("sells: laptop, mouse, and 10 more.")
    assert search_products.invoke("mouse, laptop, tablet").endswith("won\nand 1 more")
    assert search_products.invoke("mouse, laptop").endswith("won")


def test_a_long_query_is_refused():
    assert "over 200 characters" in search_products.invoke({"query": "laptop " * 100})
