import json

import pytest

from utils import DATA_DIR, read_sales
from utils.tools import process_sales_data


def summarise(*rows):
    sales = [dict(zip(("product", "quantity", "price"), row, strict=False)) for row in rows]
    return process_sales_data.invoke({"raw_data": sales})


@pytest.mark.parametrize("name", ["sales.csv", "sales_export.csv"])
def test_the_samples(name):
    assert process_sales_data.invoke({"raw_data": read_sales(DATA_DIR / name)}) == {
        "total_revenue": 5_450_000,
        "total_items_sold": 18,
        "top_product": "노트북",
        "breakdown": [
            {"product": "노트북", "quantity": 3, "revenue": 4_500_000},
            {"product": "키보드", "quantity": 5, "revenue": 600_000},
            {"product": "마우스", "quantity": 10, "revenue": 350_000},
        ],
    }


@pytest.mark.parametrize(
    ("rows", "total"),
    [
        ([("a", 1, 0.1), ("b", 1, 0.2)], "0.3"),
        ([("a", 1, 19.99)] * 1000, "19990"),
        ([("a", 999_999, 999_999_999_999_999)], "999998999999999000001"),
        ([("a", 1, 10**14), ("b", 1, 0.001)], '"100000000000000.001"'),
        ([], "0"),
    ],
)
def test_money_is_exact_in_json(rows, total):
    assert json.dumps(summarise(*rows)["total_revenue"]) == total


def test_a_product_is_summed_over_its_rows_and_returns():
    summary = summarise(("pad", 1, 25), ("Mouse", 2, 10), (" mouse", 2, 10), ("mouse", -1, 10))
    assert summary["top_product"] == "Mouse"
    assert summary["breakdown"][0] == {"product": "Mouse", "quantity": 3, "revenue": 30}


def test_a_long_breakdown_is_cut_and_still_adds_up():
    summary = summarise(*[(f"product {n}", 1, n) for n in range(100)])
    assert [row["product"] for row in summary["breakdown"][9:]] == ["product 90", "(90 more)"]
    assert sum(row["revenue"] for row in summary["breakdown"]) == summary["total_revenue"] == 4950


@pytest.mark.parametrize(
    ("row", "field"),
    [
        (("b", 1), "price"),
        (("b", 1.5, 1), "quantity"),
        (("b", 1, float("nan")), "price"),
        (("b", 1, -1), "price"),
        ((" ", 1, 1), "product"),
    ],
)
def test_a_bad_row_is_named_to_the_model(row, field):
    assert f"row 2, {field}:" in summarise(("a", 1, 1), row)
