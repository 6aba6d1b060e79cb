"""The model's plan, a line of Python: keep it between steps, and say where in it the model is.

Nothing here is enforced. The model reads the reminder, and may call anything or nothing.
"""

import re

KEPT = 64
_STRING = r""""(?:[^"\\]|\\.)*"|'[^']*'"""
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
    code = re.sub(_STRING, "", plan.partition("\nPlan:")[2])

    def depth(found: re.Match[str]) -> int:
        return code.count("(", 0, found.start()) - code.count(")", 0, found.start())

    left = sorted(re.finditer(r"(\w[\w-]*)\(", code), key=depth, reverse=True)
    on_plan = False
    for name in called:
        made = [call for call in left if call[1] == name]
        if on_plan := bool(made):
            left.remove(made[0])
    if left:
        return f"Next: {', '.join(call[1] for call in left if depth(call) == depth(left[0]))}\n"
    if on_plan and any(depth(sign) == 0 for sign in re.finditer(r" [-+*/] ", code)):
        return "Next: arithmetic\n"
    return "".join(re.findall(r"^Goal:.*\n", plan, re.MULTILINE)) if called else ""
