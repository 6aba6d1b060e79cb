"""What the model costs a notebook in time and memory: python -m benchmarks.model_costs

The live part needs the embedded model on disk, and Linux, which tells shared memory apart.
"""

import os
import statistics
import time

import psutil
from langchain.agents import create_agent
from langchain_core.tools import tool

from utils import get_model


@tool
def multiply(a: int, b: int) -> int:
    """Multiply two whole numbers."""
    return a * b


@tool
def add(a: int, b: int) -> int:
    """Add two whole numbers."""
    return a + b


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
    tasks = {"first": (multiply, question), "later": (add, "What is 5938 plus 46027?")}
    for name, (one_tool, asked) in tasks.items():
        start = time.perf_counter()
        create_agent(get_model(), [one_tool]).invoke({"messages": asked})
        print(f"A {name} live task: {time.perf_counter() - start:.1f} s")
    memory = psutil.Process().memory_info()
    own, shared = (memory.rss - memory.shared) / 1e9, memory.shared / 1e9
    print(f"Memory: {own:.2f} GB of its own, and {shared:.2f} GB shared")
    print(f"Three such processes: {3 * own + shared:.2f} GB")


if __name__ == "__main__":
    main()
