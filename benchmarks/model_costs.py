"""A recorded call's time, and a notebook's own memory: python -m benchmarks.model_costs

The second part needs the embedded model on disk, and Linux, which tells shared memory apart.
"""

import os
import statistics
import time

import psutil
from langchain_core.tools import tool

from utils import get_model


@tool
def multiply(a: int, b: int) -> int:
    """Multiply two whole numbers."""
    return a * b


def main() -> None:
    question = "What is 4827 times 35916?"  # as lesson 00 asks it
    os.environ["COURSE_MODEL"] = "recorded"
    model, times = get_model().bind_tools([multiply]), []
    for _ in range(101):
        start = time.perf_counter()
        model.invoke(question)
        times.append(1000 * (time.perf_counter() - start))
    print(f"Recorded call: first {times[0]:.0f} ms, then {statistics.median(times[1:]):.1f} ms")

    os.environ["COURSE_MODEL"] = "local"
    get_model().bind_tools([multiply]).invoke(question)
    memory = psutil.Process().memory_info()
    own, shared = (memory.rss - memory.shared) / 1e9, memory.shared / 1e9
    print(f"After a live call: {own:.2f} GB of its own, and {shared:.2f} GB shared")


if __name__ == "__main__":
    main()
