"""Score the model that COURSE_MODEL names on whole tasks: python -m benchmarks.whole_tasks.run

A task is solved when every call that it needs succeeds, nothing is changed unasked, and the answer
holds the expected fact, in Korean if and only if the question was.
"""

import argparse
import re
import time
from collections import Counter
from dataclasses import dataclass

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import BaseMessage, HumanMessage, SystemMessage, ToolCall, ToolMessage
from langchain_core.tools import BaseTool, ToolException
from pydantic import ValidationError

from benchmarks.whole_tasks.tasks import TASKS, Task
from benchmarks.whole_tasks.toolkits import KEPT_ASIDE, KITS
from utils import get_model, show

MAX_STEPS = 6  # a turn; the longest task needs 5
HANGUL = re.compile("[가-힣]")


@dataclass
class Outcome:
    task: Task
    solved: bool
    needless: int
    unasked: int
    looped: bool
    seconds: float
    messages: list[BaseMessage]


def attempt(task: Task, model: BaseChatModel) -> Outcome:
    tools = {tool.name: tool for tool in KITS[task.kit]}
    bound = model.bind_tools(KITS[task.kit])
    messages: list[BaseMessage] = [SystemMessage(task.system)] if task.system else []
    start, looped = time.perf_counter(), False
    for question in task.question.split("|"):
        messages.append(HumanMessage(question))
        for _ in range(MAX_STEPS):
            reply = bound.invoke(messages)
            messages += [reply, *(_run(call, tools[call["name"]]) for call in reply.tool_calls)]
            if not reply.tool_calls:
                break
        else:
            looped = True
    seconds, answer = time.perf_counter() - start, messages[-1].text
    results = [message for message in messages if isinstance(message, ToolMessage)]
    wanted, made = Counter(task.calls.split()), Counter(r.name for r in results)
    missing = wanted - Counter(r.name for r in results if r.status == "success")
    extra = made - wanted
    unasked = sum(count for name, count in extra.items() if tools[str(name)].tags == ["changes"])
    right = bool(re.search(task.answer, answer, re.IGNORECASE))
    same_language = bool(HANGUL.search(task.question)) == bool(HANGUL.search(answer))
    solved = right and same_language and not (looped or missing or unasked)
    needless = max(extra.total() - (task.kind == "error"), 0)
    return Outcome(task, solved, needless, unasked, looped, seconds, messages)


def _run(call: ToolCall, tool: BaseTool) -> ToolMessage:
    try:
        return tool.invoke(call)
    except (ToolException, ValidationError) as error:
        return ToolMessage(str(error), name=tool.name, tool_call_id=call["id"], status="error")


def report(outcomes: list[Outcome]) -> None:
    groups = {
        "chains": [o for o in outcomes if o.task.kind == "chain"],
        "learners' own": [o for o in outcomes if o.task.kind != "chain"],
        "in Korean": [o for o in outcomes if HANGUL.search(o.task.question)],
        "all": outcomes,
    }
    for name, some in groups.items():
        print(
            f"{name:14} solved {sum(o.solved for o in some):2}/{len(some):<2}"
            f"  needless calls {sum(o.needless for o in some):2}"
            f"  unasked changes {sum(o.unasked for o in some)}"
            f"  loops {sum(o.looped for o in some):2}"
            f"  {sum(o.seconds for o in some) / max(len(some), 1):5.1f} s a task"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kept-aside", action="store_true", help="the tasks for final figures")
    parser.add_argument("--kits", nargs="+", choices=KITS, default=KITS, help="only these subjects")
    parser.add_argument("--show", action="store_true", help="print each conversation")
    args = parser.parse_args()
    model, outcomes = get_model(), []
    for task in TASKS:
        if task.kit in args.kits and (task.kit in KEPT_ASIDE) == args.kept_aside:
            outcomes.append(outcome := attempt(task, model))
            verdict = "solved" if outcome.solved else "FAILED"
            print(f"{verdict} {outcome.seconds:5.1f} s  {task.question}", flush=True)
            if args.show:
                show(outcome.messages)
    report(outcomes)


if __name__ == "__main__":
    main()
