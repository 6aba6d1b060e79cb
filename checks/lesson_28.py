"""Checks for lesson 28: long tasks."""

from typing import Any

from langchain.agents import create_agent
from langchain.agents.middleware import AgentMiddleware
from langchain.agents.middleware.todo import PlanningState
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolMessage
from langchain_core.tools import ToolException

from utils.exercises.registry import NotAttempted, Wrong, exercise
from utils.models.scripted import ScriptedModel

from .probes import require, require_tool


def _load(loader: Any, name: str, staff: Any) -> str:
    model = ScriptedModel(turns=[{"name": loader.name, "args": {"name": name}}, "Done."])
    agent: Any = create_agent(model, [loader], context_schema=type(staff))
    try:
        result = agent.invoke({"messages": ["Go."]}, {"recursion_limit": 10}, context=staff)
    except (KeyError, ToolException) as error:
        raise Wrong(
            "Asking for {name!r} ended the run with {kind}. Look in the skills that were passed "
            "in, and return a sentence when there is none to give.",
            name=name,
            kind=type(error).__name__,
        ) from None
    return str(result["messages"][2].text)


@exercise(
    "28.1",
    "Skills for managers only",
    hints=[
        "Define a tool inside skill_tool, and return it. It takes name and runtime.",
        "With runtime: ToolRuntime[Staff], the role is runtime.context.role.",
        "First list the names that this role may load. Any name outside that list gets the "
        "same sentence.",
    ],
)
def skills_for_managers_only(skill_tool: Any, Staff: Any) -> None:
    roles = {
        "packing": ["clerk", "manager"],
        "payroll": ["manager", "head clerk"],
        "till": ["temp", "clerk"],
    }
    skills = {
        name: {"description": f"About {name}", "steps": f"Step {n}.", "roles": list(allowed)}
        for n, (name, allowed) in enumerate(roles.items())
    }
    loader = require_tool(skill_tool(skills), "name")
    require(
        list(loader.args) == ["name"],
        "The model can fill in {names}. It should give only name: the role comes from the context.",
        names=", ".join(loader.args),
    )
    for role in ("manager", "clerk", "temp", "guest"):
        staff = Staff("Ara", role)
        refusal = _load(loader, "juggling", staff)
        require(
            refusal.strip() not in ("", "null", "[]"),
            "For an unknown name, a {role} is told {got!r}. Return a sentence, even for a role "
            "that may load nothing.",
            role=role,
            got=refusal,
        )
        for name, skill in skills.items():
            got, allowed = _load(loader, name, staff), role in roles[name]
            values = {"role": role, "name": name, "got": got}
            require(
                (str(skill["steps"]) in got) == allowed,
                "A {role} asked for {name!r}, whose roles are {roles}, and got {got!r}. Give the "
                "steps to those roles, and to no others.",
                roles=roles[name],
                **values,
            )
            require(
                not allowed or not any(other in got for other in roles[name] if other != role),
                "A {role} asked for {name!r}, and got {got!r}, which has the skill's roles too. "
                "Return its steps, and not the whole skill.",
                **values,
            )
            require(
                (name in refusal) == allowed,
                "For an unknown name, a {role} is told {got!r}. List all that this role may load, "
                "and nothing else. Look at {name!r}.",
                **{**values, "got": refusal},
            )
            require(
                # A refusal may repeat the name that was asked for, which gives nothing away.
                allowed or got == refusal.replace("juggling", name),
                "A {role} who asks for {name!r} is told {got!r}, and an unknown name gets another "
                "sentence. The difference shows that the skill exists.",
                **values,
            )


ITEMS = ["Weigh item-0", "Count item-1", "Pack item-2", "Send item-3"]  # not in alphabetical order


class _Plan(AgentMiddleware[Any, Any]):
    """Puts a plan in the state, as write_todos would have."""

    state_schema = PlanningState

    def __init__(self, todos: list[dict[str, str]] | None) -> None:
        self.todos = todos

    def before_agent(self, state: Any, runtime: Any) -> dict[str, Any] | None:
        return None if self.todos is None else {"todos": self.todos}


def _prompt(remind: Any, own: str | None, statuses: list[str] | None) -> str | None:
    """The system prompt that is sent, or None if looking for the plan fails."""
    todos = [{"content": ITEMS[n], "status": s} for n, s in enumerate(statuses or [])]
    model = ScriptedModel(turns=["Noted."])
    layers = [_Plan(None if statuses is None else todos), remind]
    agent: Any = create_agent(model, system_prompt=own, middleware=layers)
    try:
        agent.invoke({"messages": ["Go on."]}, {"recursion_limit": 10})
    except KeyError:
        return None
    return "".join(message.text for message in model.requests[0] if message.type == "system")


def _require_middleware(answer: Any) -> None:
    require(
        isinstance(answer, AgentMiddleware),
        "Expected a middleware, but got a {kind}. Is the decorator or a return missing?",
        kind=type(answer).__name__,
    )


@exercise(
    "28.2",
    "Keep the plan in sight",
    hints=[
        'request.state.get("todos", []) gives an empty list when there is no plan yet.',
        "An item that is in_progress is not finished either.",
        'Start from request.system_prompt or "", and return just that if nothing is left to do.',
    ],
)
def keep_the_plan_in_sight(remind: Any) -> None:
    _require_middleware(remind)
    statuses = ["pending", "completed", "in_progress", "pending"]
    if _prompt(remind, "Be kind.", None) is None:
        if _prompt(remind, "Be kind.", ["completed"]) == f"Still to do:\n{ITEMS[0]}":
            raise NotAttempted("It still crashes when there is no plan.")
        raise Wrong("Before the first plan, the state has no key todos. Read it with get.")
    for own in ("Be kind.", "Speak Korean.", None):
        got = _prompt(remind, own, statuses) or ""
        require(
            got.startswith(own) if own else "None" not in got,
            "The agent's own prompt is {own!r}, and the model was sent {got!r}. Start with that "
            "prompt, or with nothing if it is None.",
            own=own,
            got=got,
        )
        places = [got.find(item) for item in ITEMS]
        require(
            places[1] == -1 < places[0] < places[2] < places[3],
            "Items 0 to 3 are {statuses}, and the model was sent {got!r}. List every item that "
            "is not completed, in order, and no other.",
            statuses=statuses,
            got=got,
        )
        got = _prompt(remind, own, ["in_progress"]) or ""
        require(
            ITEMS[0] in got,
            "The only item is in_progress, and the model was sent {got!r}. List every item that "
            "is not completed.",
            got=got,
        )
        for finished in (None, [], ["completed"]):
            got = _prompt(remind, own, finished) or ""
            require(
                got.strip() == (own or ""),
                "With nothing left to do, the prompt should be {own!r}, but was {got!r}.",
                own=own or "",
                got=got,
            )


def _round(*statuses: Any) -> list[BaseMessage]:
    calls = [{"name": "find", "args": {}, "id": f"call_{n}"} for n in range(len(statuses))]
    results = [
        ToolMessage("No error.", tool_call_id=f"call_{n}", status=status)
        for n, status in enumerate(statuses)
    ]
    return [AIMessage("", tool_calls=calls), *results]


@exercise(
    "28.3",
    "A larger model when it is needed",
    hints=[
        "Define a function under @wrap_model_call inside escalate, and return it.",
        "Go through reversed(request.messages), and stop at the first whose type is human.",
        "Only a message whose type is tool has a status. Pass request.override(model=strong) to "
        "handler.",
    ],
)
def a_larger_model_when_it_is_needed(escalate: Any) -> None:
    small, strong = (ScriptedModel(turns=[name], repeat=True) for name in ("small", "strong"))
    layer = escalate(strong)
    _require_middleware(layer)
    agent: Any = create_agent(small, middleware=[layer])
    for parts, expected in (
        (["user"], "small"),
        (["user", "error"], "strong"),
        (["user", "success"], "small"),
        (["user", "success error success"], "strong"),
        (["user", "error", "success"], "strong"),
        (["user", "error", *["success"] * 6], "strong"),
        (["user", "error", "user"], "small"),
        (["user", "error", "user", "success"], "small"),
        (["user", "success", "user", "error"], "strong"),
    ):
        messages: list[BaseMessage] = []
        for part in parts:
            messages += [HumanMessage("Find it.")] if part == "user" else _round(*part.split())
        before = len(small.requests) + len(strong.requests)
        got = agent.invoke({"messages": messages}, {"recursion_limit": 10})["messages"][-1].text
        require(
            got == expected,
            "After the messages and results {parts}, the {got} model answered, not the {expected} "
            "one. Go by each result's status, and not by its text. Look at every result since the "
            "user's latest message, and at none before it.",
            parts=parts,
            got=got,
            expected=expected,
        )
        require(
            len(small.requests) + len(strong.requests) == before + 1,
            "One answer took more than one request. Choose the model, then call handler once.",
        )
