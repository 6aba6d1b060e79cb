"""The model's plan, a line of Python: keep it between steps, and say where in it the model is.

Nothing here is enforced. The model reads the reminder, and may call anything or nothing.
"""

import re

KEPT = 64
STRING = r'"(?:[^"\\\n]|\\.)*"'
NUMBER = r"-?[0-9]+(?:\.[0-9]+)?(?:e-?[0-9]+)?"
WORD = r"[A-Z][A-Za-z0-9-]{0,40}|true|false"  # a code is often planned without its quotes
CODE = r"[a-z]+-?[0-9][A-Za-z0-9-]*"  # one in small letters, which only a user can bring in
# A client sends no thoughts back. A plan that is not here is written again, which only costs time.
_plans: dict[str, str] = {}


def recall(prompt: str) -> str | None:
    return _plans.get(prompt)


def keep(prompt: str, plan: str) -> None:
    _plans[prompt] = plan
    if len(_plans) > KEPT:
        del _plans[next(iter(_plans))]


def forget() -> None:
    _plans.clear()


def reminder(plan: str, called: list[str]) -> str:
    """The innermost part of the plan that is still to do, or else the plan's goal again."""
    written = plan.partition("\nPlan:")[2].rstrip()
    code = re.sub(STRING, lambda string: "_" * len(string[0]), written)
    code, wished = re.subn(r"(?:, )?\w+\(\.\.\.\)$", "", code)
    if wished and not code.strip():
        return "Next: there is no such function\n"
    condition = re.search(r"\bif (.+?)(?::| else |$)", code)
    tested = range(*condition.span(1)) if condition else range(0)

    def urgency(found: re.Match[str]) -> tuple[bool, int]:
        at = found.start()
        return at in tested, code.count("(", 0, at) - code.count(")", 0, at)

    def text(call: re.Match[str]) -> str:
        return written[call.start() : call.end(2)]

    left = sorted(re.finditer(r"(\w[\w-]*)\((?=([^)]*))", code), key=urgency, reverse=True)
    last = None  # the latest call, if it was planned
    for name in called:
        if last := next((call for call in left if call[1] == name), None):
            left = [call for call in left if text(call) != text(last)]  # one result serves twice
    if last and last.start() in tested and not any(call.start() in tested for call in left):
        return f"Next: test {written[tested.start : tested.stop]}\n"
    if left:
        names = [call[1] for call in left if urgency(call) == urgency(left[0])]
        one_question = set(names) == {"ask_user"}  # however many values it is for
        return f"Next: {', '.join(names[:1] if one_question else names)}\n"
    if wished:  # it may be a summary, which needs no function, or a change, which does
        return "Next: there is no function for the rest, so answer from the results alone\n"
    if last and any(urgency(sign)[1] == 0 for sign in re.finditer(r" [-+*/] ", code)):
        return "Next: arithmetic\n"
    return "".join(re.findall(r"^Goal:.*\n", plan, re.MULTILINE)) if called else ""


def due_together(plan: str, called: list[str]) -> int | None:
    """How many calls come next, if several do. One more would have to make up their results."""
    several = re.fullmatch(r"Next: ([\w-]+(?:, [\w-]+)+)\n", reminder(plan, called))
    names = several[1].split(", ") if several else []
    return len(names) if names and "ask_user" not in names else None
