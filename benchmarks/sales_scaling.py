"""Processor time to read 200,000 rows of sales, beside plain pandas, which checks nothing.

python benchmarks/sales_scaling.py [csv] [xlsx]
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

from utils import read_sales
from utils.tools import process_sales_data

ROWS = 200_000


def tables() -> dict[str, pd.DataFrame]:
    random = np.random.default_rng(0)
    item, quantity = random.integers(1, 501, ROWS), random.integers(1, 10, ROWS)
    shop = pd.DataFrame({"product": [f"상품 {n}" for n in item], "quantity": quantity})
    return {
        "500 prices": shop.assign(price=item * 1000),
        "seven columns": shop.assign(
            price=item + 0.5, order=range(ROWS), date="2026-03-02", city="Seoul", paid="card"
        ),
        "line totals": shop.assign(price=item + 0.5, total=(item + 0.5) * quantity, status="paid"),
        "50,000 prices": shop.assign(price=random.integers(1, 50_001, ROWS) / 100),
    }


def with_pandas(path: Path) -> float:
    rows = pd.read_csv(path) if path.suffix == ".csv" else pd.read_excel(path)
    return (rows["quantity"] * rows["price"]).groupby(rows["product"]).sum().sum()


def timed(work: Callable[[], Any], runs: int) -> tuple[Any, float]:
    seconds = []
    for _ in range(runs):
        start = time.process_time()
        result = work()
        seconds.append(time.process_time() - start)
    return result, min(seconds)


def measure(name: str, path: Path, runs: int) -> None:
    total, plain = timed(partial(with_pandas, path), runs)
    sales, reading = timed(partial(read_sales, path), runs)
    summary, summing = timed(partial(process_sales_data.invoke, {"raw_data": sales}), 1)
    assert abs(summary["total_revenue"] - total) < 0.01
    print(
        f"{path.suffix:6}{name:15} pandas {plain:5.2f} s  read_sales {reading:5.2f} s "
        f"({reading / plain:4.1f} times)  process_sales_data {summing:5.2f} s"
    )


def main() -> None:
    kinds = sys.argv[1:] or ["csv", "xlsx"]
    with TemporaryDirectory() as folder:
        if "csv" in kinds:
            for name, table in tables().items():
                table.to_csv(path := Path(folder, "sales.csv"), index=False)
                measure(name, path, runs=7)
        if "xlsx" in kinds:
            tables()["500 prices"].to_excel(path := Path(folder, "sales.xlsx"), index=False)
            measure("500 prices", path, runs=1)


if __name__ == "__main__":
    main()
