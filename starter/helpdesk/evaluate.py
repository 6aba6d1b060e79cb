"""Score a model on written cases, each on a throwaway sample database. Nothing is approved."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from langchain_core.language_models import BaseChatModel
from langgraph.checkpoint.memory import InMemorySaver
from pydantic import BaseModel, ValidationError

from helpdesk.agent import build_agent
from helpdesk.chat import say
from helpdesk.database import create_sample
from helpdesk.settings import SetupError


class Case(BaseModel, extra="forbid"):
    question: str
    tool: str | None  # the tool that must be called, or null if none may be
    args: dict[str, Any] = {}  # arguments that are left out may have any value
    answer_has: list[str] = []


def load_cases(path: Path) -> list[Case]:
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise SetupError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    cases = []
    for number, line in enumerate(lines, start=1):
        try:
            if line.strip():
                cases.append(Case.model_validate_json(line))
        except ValidationError as error:
            raise SetupError(f"{path}, line {number}: {error}") from None
    if not cases:
        raise SetupError(f"{path} has no cases.")
    return cases


def evaluate(model: BaseChatModel, cases: list[Case]) -> float:
    """Print each case's result, and return the share that passed."""
    passed = 0
    for case in cases:
        with TemporaryDirectory() as folder:
            database = create_sample(Path(folder, "sample.sqlite"))
            agent = build_agent(model, database, InMemorySaver())
            question = {"messages": [("user", case.question)]}
            fault = find_fault(case, agent.invoke(question, {"configurable": {"thread_id": "1"}}))
        say(f"FAIL {case.question}\n     {fault}" if fault else f"pass {case.question}")
        passed += fault is None
    say(f"{passed} of {len(cases)} passed.")
    return passed / len(cases)


def find_fault(case: Case, result: dict[str, Any]) -> str | None:
    """An extra look-up on the way is allowed. An extra write is not."""

    def is_expected(call: dict[str, Any]) -> bool:
        return call["name"] == case.tool and all(
            str(call["args"].get(name)).casefold() == str(value).casefold()
            for name, value in case.args.items()
        )

    calls = [call for m in result["messages"] if m.type == "ai" for call in m.tool_calls]
    if not (any(map(is_expected, calls)) if case.tool else not calls):
        made = "; ".join(f"{call['name']} {call['args']}" for call in calls)
        wanted = f"{case.tool} {case.args}" if case.tool else "no call"
        return f"Expected {wanted}, and got {made or 'no call'}."
    for pause in result.get("__interrupt__", []):
        for call in pause.value["action_requests"]:
            if not is_expected(call):
                return f"It also tried {call['name']} {call['args']}."
    answer = result["messages"][-1].text
    missing = [words for words in case.answer_has if words.casefold() not in answer.casefold()]
    return f"The answer lacks {missing}: {answer}" if missing else None
