from concurrent.futures import ThreadPoolExecutor

import pytest

from utils import tools


def sale(quantity):
    return {"raw_data": [{"product": "pen", "quantity": quantity, "price": 0.1}]}


def rate(base, target):
    return {"base_currency": base, "target_currency": target}


@pytest.mark.parametrize(
    ("name", "calls"),
    [
        ("calculator", ["1/3", "9**9**9", "0.1 + 0.2"]),
        ("search_products", ["laptop", "마우스", "sofa"]),
        ("process_sales_data", [sale(3), sale(7), sale("x")]),
        ("get_exchange_rate", [rate("USD", "KRW"), rate("EUR", "JPY"), rate("USD", "XXX")]),
        ("get_stock_price", ["AAPL", "IBM", "NOSUCH"]),
        ("search_web", ["Apple news", "zzzz", " "]),
    ],
)
def test_parallel_and_repeated_calls_each_get_their_own_result(name, calls):
    tool = getattr(tools, name)
    with ThreadPoolExecutor(6) as pool:
        together = list(pool.map(tool.invoke, calls * 2))
    alone = [tool.invoke(call) for call in calls]
    assert together == alone * 2
    assert len(set(map(str, alone))) == len(calls)
