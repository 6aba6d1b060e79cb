"""Processor time and peak memory to read and sum 10,000 and 100,000 rows of sales.

python benchmarks/sales_scaling.py [csv] [xlsx]
"""

import csv
import sys
import time
import tracemalloc
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl

from utils import read_sales
from utils.tools import process_sales_data


def write(path: Path, count: int) -> None:
    rows = [["상품", "수량", "가격"], *([f"상품 {n % 500}", 2, "35,000원"] for n in range(count))]
    if path.suffix == ".csv":
        with path.open("w", encoding="cp949", newline="") as file:
            csv.writer(file).writerows(rows)
    else:
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        book.save(path)


def summarise(path: Path) -> int:
    return process_sales_data.invoke({"raw_data": read_sales(path)})["total_revenue"]


def main() -> None:
    with TemporaryDirectory() as folder:
        for kind in sys.argv[1:] or ["csv", "xlsx"]:
            for count in (10_000, 100_000):
                path = Path(folder, f"sales.{kind}")
                write(path, count)
                start = time.process_time()
                assert summarise(path) == count * 70_000
                seconds = time.process_time() - start
                tracemalloc.start()  # in a run of its own, since tracing is slow
                summarise(path)
                peak = tracemalloc.get_traced_memory()[1]
                tracemalloc.stop()
                print(f"{kind:5}{count:8,} rows {seconds:6.2f} s {peak / 1e6:6.1f} MB")


if __name__ == "__main__":
    main()
