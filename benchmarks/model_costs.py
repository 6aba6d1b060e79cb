"""What the model costs a notebook in time and memory: python -m benchmarks.model_costs

The live part needs the embedded model on disk, and Linux, which tells shared memory apart.
"""

import argparse
import multiprocessing
import os
import statistics
import time
from multiprocessing.synchronize import Barrier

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


def _ask_and_stay_open(done: Barrier, question: str) -> None:
    os.environ["COURSE_MODEL"] = "local"
    start = time.perf_counter()
    calls = get_model().bind_tools([add]).invoke(question).tool_calls
    print(f"{calls[0]['args']} after {time.perf_counter() - start:.1f} s", flush=True)
    done.wait()
    time.sleep(600)


def memory(notebooks: int) -> None:
    """Processes that all ask at once. Proportional set size counts what they share once."""
    context = multiprocessing.get_context("spawn")
    done = context.Barrier(notebooks + 1)
    questions = [f"What is {number + 1} plus 40?" for number in range(notebooks)]
    children = [
        context.Process(target=_ask_and_stay_open, args=(done, question), daemon=True)
        for question in questions
    ]
    for child in children:
        child.start()
    peak = 0
    while done.n_waiting < notebooks and all(child.is_alive() for child in children):
        time.sleep(1)
        readings = [psutil.Process(child.pid).memory_full_info() for child in children]
        peak = max(peak, sum(reading.pss for reading in readings))
    print(f"{notebooks} notebooks at their peak: {peak / 1e9:.2f} GB")
    print("Each one's own at the end:", *(f"{reading.uss / 1e9:.2f}" for reading in readings))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--notebooks", type=int, metavar="N", help="measure the memory of N")
    if notebooks := parser.parse_args().notebooks:
        memory(notebooks)
    else:
        times_taken()


def times_taken() -> None:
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


if __name__ == "__main__":
    main()
