"""Score the chosen model on a file of tool-calling cases."""

import argparse
import time
from dataclasses import dataclass
from pathlib import Path

from langchain_core.language_models import BaseChatModel
from tqdm import tqdm

from toolcourse.evaluate.cases import Case, read_cases
from toolcourse.evaluate.scoring import calls_match
from utils.columns import aligned
from utils.models.choose import get_model
from utils.settings import CourseError

_ERRORS_TO_GIVE_UP = 3


@dataclass
class Result:
    case: Case
    right: bool
    seconds: float
    error: str = ""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("cases", type=Path, metavar="CASES", help="a .jsonl file, a case a line")


def run(args: argparse.Namespace) -> int:
    cases = read_cases(args.cases)
    model = get_model()
    results: list[Result] = []
    try:
        for case in tqdm(cases, unit="case"):
            results.append(_attempt(model, case))
            if len(results) == _ERRORS_TO_GIVE_UP and all(result.error for result in results):
                raise CourseError(f"The model is not answering: {results[0].error}")
    except KeyboardInterrupt:
        print(f"Stopped after {len(results)} of {len(cases)} cases.")
    _report(results)
    return int(len(results) < len(cases) or any(result.error for result in results))


def _attempt(model: BaseChatModel, case: Case) -> Result:
    start = time.perf_counter()
    try:
        reply = (model.bind_tools(case.tools) if case.tools else model).invoke(case.messages)
    except CourseError:
        raise
    except Exception as error:  # one refused case must not cost the rest of a long run
        # Only the kind of error: a provider's own message may quote the key.
        cause = (
            f"{type(error).__name__} ({getattr(error, 'code', None) or 'see toolcourse doctor'})"
        )
        return Result(case, False, time.perf_counter() - start, cause)
    right = not reply.invalid_tool_calls and calls_match(reply.tool_calls, case.expected)
    return Result(case, right, time.perf_counter() - start)


def _report(results: list[Result]) -> None:
    groups: dict[str, list[Result]] = {}
    for result in results:
        groups.setdefault(result.case.category, []).append(result)
    table = [["category", "right", "score", "s a case"]]
    for name, group in [*groups.items(), ("all", results)] if results else []:
        right = sum(result.right for result in group)
        seconds = sum(result.seconds for result in group) / len(group)
        table.append([name, f"{right}/{len(group)}", f"{right / len(group):.1%}", f"{seconds:.1f}"])
    print(*aligned(table, on_right=(1, 2, 3)), sep="\n")
    if wrong := [str(r.case.id) for r in results if not r.right and not r.error]:
        print(f"Wrong: {', '.join(wrong)}")
    for result in results:
        if result.error:
            print(f"{result.case.id} got no answer: {result.error}")
