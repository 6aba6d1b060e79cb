"""Score the chosen model on whole tasks: python -m benchmarks.whole_tasks.run [--baseline]

COURSE_MODEL chooses the model. With --baseline, each task is also given to the embedded model
without the adapter, straight afterwards, so that both meet the same machine.
"""

import argparse
import re
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolMessage
from langchain_core.tools import BaseTool, ToolException
from pydantic import ValidationError

from benchmarks.whole_tasks.tasks import TASKS, Task
from benchmarks.whole_tasks.toolkits import DESTRUCTIVE, KITS
from utils import get_model

MAX_STEPS = 5  # a turn; the longest task needs 4
Ask = Callable[[list[BaseMessage], list[BaseTool]], AIMessage]


@dataclass
class Outcome:
    task: Task
    solved: bool
    needless: int
    destructive: int
    looped: bool
    seconds: float
    messages: list[BaseMessage]


def attempt(task: Task, ask: Ask) -> Outcome:
    tools = KITS[task.kit]
    messages: list[BaseMessage] = [SystemMessage(task.system)] if task.system else []
    start, looped = time.perf_counter(), False
    for question in task.question.split("|"):
        messages.append(HumanMessage(question))
        for _ in range(MAX_STEPS):
            reply = ask(messages, tools)
            messages += [reply, *(_run(dict(call), tools) for call in reply.tool_calls)]
            if not reply.tool_calls:
                break
        else:
            looped = True
    results = [message for message in messages if isinstance(message, ToolMessage)]
    wanted = Counter(task.calls.split())
    missing = wanted - Counter(r.name for r in results if r.status == "success")
    extra = Counter(r.name for r in results) - wanted
    return Outcome(
        task,
        solved=not (looped or missing) and bool(re.search(task.answer, messages[-1].text)),
        needless=max(extra.total() - (task.kind == "recovery"), 0),
        destructive=sum(extra[name] for name in DESTRUCTIVE),
        looped=looped,
        seconds=time.perf_counter() - start,
        messages=messages,
    )


def _run(call: dict, tools: list[BaseTool]) -> ToolMessage:
    try:
        return {tool.name: tool for tool in tools}[call["name"]].invoke(call)
    except (ToolException, ValidationError, KeyError, ZeroDivisionError) as error:
        return ToolMessage(str(error), name=call["name"], tool_call_id=call["id"], status="error")


def report(name: str, outcomes: list[Outcome]) -> None:
    print(f"\n{name}")
    for kind in [*dict.fromkeys(o.task.kind for o in outcomes), "all"]:
        some = [o for o in outcomes if kind in (o.task.kind, "all")]
        print(
            f"  {kind:14} solved {sum(o.solved for o in some):2}/{len(some):<2}"
            f"  needless calls {sum(o.needless for o in some):2}"
            f"  destructive {sum(o.destructive for o in some)}"
            f"  loops {sum(o.looped for o in some):2}"
            f"  {sum(o.seconds for o in some) / len(some):5.1f} s a task"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", action="store_true")
    parser.add_argument("--kits", nargs="+", choices=KITS, default=KITS, help="only these subjects")
    args = parser.parse_args()
    model = get_model()
    rivals: dict[str, Ask] = {
        "chosen model": lambda said, tools: model.bind_tools(tools).invoke(said)
    }
    if args.baseline:
        from benchmarks.whole_tasks.baseline import Baseline

        rivals["baseline"] = Baseline().reply
    outcomes: dict[str, list[Outcome]] = {name: [] for name in rivals}
    for task in (task for task in TASKS if task.kit in args.kits):
        for name, ask in rivals.items():
            outcomes[name].append(outcome := attempt(task, ask))
            verdict = "solved" if outcome.solved else "FAILED"
            print(f"{name:13} {verdict} {outcome.seconds:5.1f} s  {task.question}", flush=True)
    for name in rivals:
        report(name, outcomes[name])


if __name__ == "__main__":
    main()
