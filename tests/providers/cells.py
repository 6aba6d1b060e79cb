"""Run a notebook's cells as a kernel would, in a process that has its libraries already.

A fresh kernel spends most of a lesson's time on imports. Where there is no fork, this does too.
"""

import asyncio
import dataclasses
import multiprocessing
import os
import re
import traceback
import warnings
from contextlib import redirect_stdout
from io import StringIO

from IPython.core.interactiveshell import InteractiveShell

from utils.models.providers import PROVIDERS

_LIBRARIES = [
    __name__,
    "anthropic.resources.messages",
    "langchain.agents",
    "langchain.mcp",
    "langchain_anthropic",
    "langchain_classic.agents",
    "langchain_google_genai",
    "langchain_ollama",
    "langchain_openai",
    "matplotlib.figure",
    "openai.resources",
    "yfinance",
    "utils.models.choose",
]
_RAW_BLOCKS = re.compile(r"'type': '(thinking|reasoning)'|'extras': \{'signature'")


def faults_in(cells, folder, variables, seconds=180):
    """Run (source, may_raise) pairs, and describe each cell that went wrong."""
    if "forkserver" in multiprocessing.get_all_start_methods():
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(_LIBRARIES)
    else:
        context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(
        target=_run, args=(cells, folder, {**os.environ, **variables}, sender)
    )
    process.start()
    sender.close()
    try:
        return receiver.recv() if receiver.poll(seconds) else [f"Not done after {seconds} s."]
    finally:
        process.kill()
        process.join()
        receiver.close()


def at_home(stand_in_address):
    """OpenAI as it would be if its own address were the stand-in's."""
    return dataclasses.replace(PROVIDERS["openai"], home=stand_in_address)


def _run(cells, folder, environment, sender):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment, MPLBACKEND="agg")
    warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
    if home := environment.get("STAND_IN_FOR_OPENAI"):
        PROVIDERS["openai"] = at_home(home)
    shell = InteractiveShell.instance()
    shell.showtraceback = lambda *arguments, **options: None  # slow, and reported below

    async def run_all():
        sender.send([fault for cell in cells if (fault := await _fault_in(shell, *cell))])

    asyncio.run(run_all())


async def _fault_in(shell, source, may_raise):
    with redirect_stdout(StringIO()) as printed:
        code = shell.transform_cell(source)
        result = await shell.run_cell_async(source, store_history=True, transformed_cell=code)
    error = result.error_before_exec or result.error_in_exec
    if error and not may_raise:
        return f"{source}\n-> {traceback.format_exception_only(error)[-1][:600]}"
    if source.startswith("check(") and ": passed." not in printed.getvalue():
        return f"{source}\n-> {printed.getvalue()}"
    # `verbose` is LangChain's own log, and a cell that reads `.content` means to show it.
    if _RAW_BLOCKS.search(printed.getvalue()) and not re.search(
        r"verbose_executor|\.content", source
    ):
        return f"{source}\n-> shows a provider's raw blocks: {printed.getvalue()[:600]}"
    return None
