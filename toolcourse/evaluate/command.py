"""`toolcourse eval`: score a model on the course's conversations, or on a file of cases."""

import argparse
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from langchain_core.language_models import BaseChatModel
from tqdm import tqdm

from toolcourse.evaluate.cases import Case, read_cases
from toolcourse.evaluate.conversations import everyday, kept_aside
from toolcourse.evaluate.conversations.playing import LANGUAGE, UNASKED, UNTRUE, play
from toolcourse.evaluate.conversations.script import Conversation
from toolcourse.evaluate.scoring import calls_match
from utils import show
from utils.columns import aligned
from utils.models.choose import get_model
from utils.settings import CourseError

_ERRORS_TO_GIVE_UP = 3
_LANGUAGES = {"en": "in English", "ko": "in Korean"}


@dataclass
class Trial:
    name: str
    groups: list[str]  # the rows of the report that it counts in
    faults_of: Callable[[BaseChatModel], list[str]]
    faults: list[str] = field(default_factory=list)
    seconds: float = 0
    error: str = ""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "cases",
        nargs="?",
        type=Path,
        metavar="CASES",
        help="a .jsonl file, a case a line (default: the course's own conversations)",
    )
    parser.add_argument(
        "--only", nargs="+", metavar="NAME", help="conversations such as chain, ko or dont-en-1"
    )
    parser.add_argument(
        "--kept-aside", action="store_true", help="the other conversations, for final figures"
    )
    parser.add_argument("--show", action="store_true", help="print each conversation")
    parser.add_argument(
        "--bfcl",
        action="store_true",
        help="compare the strings in CASES as the Berkeley leaderboard does, where 1.5 equals 15",
    )


def run(args: argparse.Namespace) -> int:
    trials = _from_file(args) if args.cases else _conversations(args)
    model = get_model()
    done: list[Trial] = []
    try:
        for trial in tqdm(trials, unit="case", disable=args.show or None):
            done.append(_attempt(model, trial))
            if len(done) == _ERRORS_TO_GIVE_UP and all(each.error for each in done):
                raise CourseError(f"The model is not answering: {done[0].error}")
    except KeyboardInterrupt:
        print(f"Stopped after {len(done)} of {len(trials)} cases.")
    finally:  # a server that goes away late must not cost the scores so far
        if any(not each.error for each in done):
            _report(done, in_detail=not args.cases)
    for trial in done:
        if trial.error:
            print(f"{trial.name} got no answer: {trial.error}")
    if args.bfcl:
        print("Strings were compared by BFCL's rules, which ignore signs and punctuation.")
    return int(len(done) < len(trials) or any(each.error for each in done))


def _from_file(args: argparse.Namespace) -> list[Trial]:
    if args.only or args.kept_aside or args.show:
        raise CourseError("--only, --kept-aside and --show are for the course's own conversations.")

    def faults_of(case: Case, model: BaseChatModel) -> list[str]:
        reply = (model.bind_tools(case.tools) if case.tools else model).invoke(case.messages)
        right = calls_match(reply.tool_calls, case.expected, args.bfcl)
        return [] if right and not reply.invalid_tool_calls else ["other calls"]

    return [Trial(str(c.id), [c.category], partial(faults_of, c)) for c in read_cases(args.cases)]


def _conversations(args: argparse.Namespace) -> list[Trial]:
    if args.bfcl:
        raise CourseError("--bfcl needs a file of cases.")

    def faults_of(conversation: Conversation, model: BaseChatModel) -> list[str]:
        faults, messages = play(conversation, model)
        if args.show:
            print(f"\n{conversation.name}: {'; '.join(faults) or 'right'}")
            show(messages)
        return faults

    offered = (kept_aside if args.kept_aside else everyday).CONVERSATIONS
    names = {each: {each.name, each.situation, each.language} for each in offered}
    if unknown := set(args.only or []).difference(*names.values()):
        situations = ", ".join(dict.fromkeys(each.situation for each in offered))
        raise CourseError(f"No conversation is called {min(unknown)}. Try en, ko, {situations}.")
    return [
        Trial(each.name, [each.situation, _LANGUAGES[each.language]], partial(faults_of, each))
        for each in offered
        if not args.only or names[each] & set(args.only)
    ]


def _attempt(model: BaseChatModel, trial: Trial) -> Trial:
    start = time.perf_counter()
    try:
        trial.faults = trial.faults_of(model)
    except Exception as error:  # one refused case must not cost the rest of a long run
        if isinstance(error, CourseError) and not error.__cause__:
            raise  # a setting is wrong, or the model is missing
        # Only the kind of error: a provider's own message may quote the key.
        code = getattr(error, "code", None) or "see toolcourse doctor"
        trial.error = f"{type(error.__cause__ or error).__name__} ({code})"
    trial.seconds = time.perf_counter() - start
    return trial


def _report(done: list[Trial], in_detail: bool) -> None:
    names = dict.fromkeys(name for trial in done for name in trial.groups)
    in_order = sorted(names, key=lambda name: name in _LANGUAGES.values())
    groups = [(name, [trial for trial in done if name in trial.groups]) for name in in_order]
    table = [["category", "right", "score", "s a case"]]
    for name, group in [*groups, ("all", done)]:
        right = sum(not (trial.faults or trial.error) for trial in group)
        seconds = sum(trial.seconds for trial in group) / len(group)
        table.append([name, f"{right}/{len(group)}", f"{right / len(group):.1%}", f"{seconds:.1f}"])
    print(*aligned(table, on_right=(1, 2, 3)), sep="\n")
    wrong = [trial for trial in done if trial.faults]
    if in_detail:
        for kind in (UNASKED, UNTRUE, LANGUAGE):
            count = sum(any(fault.startswith(kind) for fault in trial.faults) for trial in wrong)
            print(f"{kind.capitalize()}: {count} of {len(done)}")
        for trial in wrong:
            print(f"{trial.name}: {'; '.join(trial.faults)}")
    elif wrong:
        print(f"Wrong: {', '.join(trial.name for trial in wrong)}")
