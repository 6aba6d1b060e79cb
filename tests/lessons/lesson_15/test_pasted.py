"""Lesson 15's rebuilt tools, as a job would meet them."""

import asyncio
import re
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath
from unittest.mock import Mock
from urllib.parse import unquote, urlsplit

import pytest
from langchain.agents import create_agent
from langchain_core.tools import ToolException, tool

from tests.lessons.saved import pasted
from utils import ScriptedModel


@pytest.fixture
def shop(tmp_path):
    folder = tmp_path / "가게 #1 100%41"
    folder.mkdir()
    return pasted("15", "CREATE TABLE orders", "def make_order_tool", folder=folder, tool=tool)


def test_a_database_opens_whatever_its_folder_is_called(shop):
    assert len(shop.query("SELECT id FROM orders")) == 3


def test_a_network_path_is_not_taken_for_the_host_of_an_address(shop):
    shop.database = PureWindowsPath(r"\\server\home\me\shop.db")
    shop.sqlite3 = Mock()
    shop.query("SELECT 1")
    address = urlsplit(shop.sqlite3.connect.call_args.args[0])
    assert address.netloc == "" and unquote(address.path) == str(shop.database)


@pytest.mark.parametrize("count", [10, 11])
def test_orders_that_are_left_out_are_owned_up_to(shop, count):
    with closing(sqlite3.connect(shop.database)) as db, db:
        db.executemany("INSERT INTO orders VALUES (?, 'C9', 'USB Hub', 'paid')", zip(range(count)))
    text = shop.make_order_tool("C9").invoke({"product": "usb hub"})
    assert text.startswith(f"Order {count - 1} ") and ("page 2" in text) == (count > 10)


def test_the_pages_hold_every_order_once(shop):
    with closing(sqlite3.connect(shop.database)) as db, db:
        db.executemany("INSERT INTO orders VALUES (?, 'C9', 'hub', 'paid')", zip(range(25)))
    pages = [shop.make_order_tool("C9").invoke({"product": "hub", "page": n}) for n in (1, 2, 3)]
    assert re.findall(r"Order (\d+)", " ".join(pages)) == [str(n) for n in reversed(range(25))]
    assert "page 3" in pages[1] and "page" not in pages[2]


@pytest.mark.parametrize("page", [-1, 0, 2])
def test_a_page_that_does_not_exist_is_not_taken_for_another_or_for_no_orders(shop, page):
    text = shop.make_order_tool("C1").invoke({"product": "mouse", "page": page})
    assert text.startswith("There is no such page.")


def test_case_is_ignored_in_any_alphabet(shop):
    with closing(sqlite3.connect(shop.database)) as db, db:
        db.executemany("INSERT INTO orders VALUES (1, 'C9', ?, 'paid')", [("Écran",), (None,)])
    assert shop.make_order_tool("C9").invoke({"product": "écran"}) == "Order 1 is paid."


def results_at_once(tools, arguments):
    """Each tool serves an async agent of its own, whose model makes every call in one reply."""

    async def run(each):
        calls = [{"name": each.name, "args": args} for args in arguments]
        agent = create_agent(ScriptedModel(turns=[calls, "Done."]), [each])
        return [m.text for m in (await agent.ainvoke({"messages": "Go."}))["messages"][2:-1]]

    async def together():
        return await asyncio.gather(*map(run, tools))

    return asyncio.run(together())


def test_two_customers_at_once_see_their_own_orders(shop):
    tools = [shop.make_order_tool(customer) for customer in ("C1", "C2")]
    assert results_at_once(tools, [{"product": "mouse"}, {"product": "laptop"}]) == [
        ["Order 1001 is delivered.", "No such orders."],
        ["No such orders.", "Order 1002 is delivered."],
    ]


def test_refunds_at_once_pay_once_and_a_refusal_ends_no_run():
    lesson = pasted("15", "def make_refund_tool", tool=tool, ToolException=ToolException)
    orders, pay = {1: {"customer": "C1", "price": 5}}, Mock()
    tools = [lesson.make_refund_tool(customer, orders, pay) for customer in ("C1", "C1", "C2")]
    first, second, stranger = results_at_once(tools, [{"order_id": 1}] * 2)
    assert (first + second).count("Refunded 5 won.") == pay.call_count == 1
    assert stranger == ["This customer has no such order."] * 2


def reader_of(manuals):
    names = {"outside": {"file_name": "a"}, "absolute": {"file_name": "b"}, "tool": tool}
    lesson = pasted("15", "def read_manual", manuals=manuals, ToolException=ToolException, **names)
    return lesson.read_manual.invoke


def test_a_relative_folder_offers_the_names_that_can_be_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("manuals/ko").mkdir(parents=True)
    Path("manuals/ko/mouse.txt").write_text("Hold it.", encoding="utf-8")
    read = reader_of(Path("manuals"))
    assert read("ko") == "No such manual. Choose from: ko/mouse.txt."
    assert read("ko/mouse.txt") == "Hold it."


def test_a_manual_that_is_not_text_ends_no_run(tmp_path):
    (tmp_path / "mouse.pdf").write_bytes(b"%PDF-1.7 \xe2\xe3\xcf\xd3")
    assert "cannot be read" in reader_of(tmp_path)("mouse.pdf")


@pytest.mark.parametrize("name", ["", ".", "mouse\0.txt", "m" * 5_000], ids=len)
def test_a_name_that_no_file_has_is_refused_and_ends_no_run(tmp_path, name):
    assert reader_of(tmp_path)({"file_name": name}).startswith("No such manual")


def test_a_payment_that_failed_is_neither_repeated_nor_called_a_refund():
    lesson = pasted("15", "def make_refund_tool", tool=tool, ToolException=ToolException)
    pay = Mock(side_effect=ConnectionError)
    refund = lesson.make_refund_tool("C1", {1: {"customer": "C1", "price": 5}}, pay)
    with pytest.raises(ConnectionError):
        refund.invoke({"order_id": 1})
    assert "not confirmed" in refund.invoke({"order_id": 1})
    assert pay.call_count == 1
