"""Lesson 15's rebuilt tools, as a job would meet them."""

import sqlite3
import sys
from contextlib import closing
from pathlib import PureWindowsPath
from unittest.mock import Mock
from urllib.parse import unquote, urlsplit

import pytest
from langchain_core.tools import ToolException, tool

from tests.lessons.saved import pasted


@pytest.fixture
def shop(tmp_path):
    folder = tmp_path / "가게 #1 100%41"
    folder.mkdir()
    return pasted("15", "CREATE TABLE orders", "def make_order_tool", folder=folder, tool=tool)


def test_a_database_opens_whatever_its_folder_is_called(shop):
    assert len(shop.query("SELECT id FROM orders")) == 3


@pytest.mark.skipif(sys.platform == "win32", reason="there, it would name another computer")
def test_a_path_that_starts_with_two_slashes_opens(shop):
    shop.database = f"/{shop.database}"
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
    assert text.startswith(f"Order {count - 1} ") and ("not shown" in text) == (count > 10)


@pytest.mark.parametrize("name", ["", ".", "mouse\0.txt", "m" * 5_000], ids=len)
def test_a_name_that_no_file_has_is_refused_and_ends_no_run(tmp_path, name):
    names = {"outside": {"file_name": "a"}, "absolute": {"file_name": "b"}, "tool": tool}
    lesson = pasted("15", "def read_manual", manuals=tmp_path, ToolException=ToolException, **names)
    assert lesson.read_manual.invoke({"file_name": name}).startswith("No such manual")


def test_a_payment_that_failed_is_neither_repeated_nor_called_a_refund():
    lesson = pasted("15", "def make_refund_tool", tool=tool, ToolException=ToolException)
    pay = Mock(side_effect=ConnectionError)
    refund = lesson.make_refund_tool("C1", {1: {"customer": "C1", "price": 5}}, pay)
    with pytest.raises(ConnectionError):
        refund.invoke({"order_id": 1})
    with pytest.raises(ToolException, match="not confirmed"):
        refund.invoke({"order_id": 1})
    assert pay.call_count == 1
