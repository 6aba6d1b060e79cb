"""Checks for 25 · Tools over a company's API."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, is_dataclass, replace
from typing import Any
from unittest.mock import patch

from langchain.agents import create_agent
from langchain.agents.middleware import wrap_tool_call
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.tools import BaseTool, ToolException
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode
from pydantic import SecretStr

from utils.exercises.registry import NotAttempted, Wrong, exercise
from utils.messages import tr
from utils.models.scripted import ScriptedModel
from utils.services import company, server
from utils.services.faults import service_fault
from utils.services.stand_in import Reply, Request

from .agent_probes import brief
from .probes import require, require_tool


@dataclass(frozen=True)
class User:
    name: str
    token: SecretStr


MINA = User("mina", SecretStr("checking-token-1"))
MINA_RENEWED = User("mina", SecretStr("checking-token-2"))
JOON = User("joon", SecretStr("checking-token-3"))


@contextmanager
def _own_service() -> Iterator[list[Request]]:
    """The stand-in with no writes yet, knowing only this file's users. Yields its requests."""
    seen: list[Request] = []

    def answer(request: Request) -> Reply:
        seen.append(request)
        return company.answer(request)

    users = {f"Bearer {u.token.get_secret_value()}": u.name for u in (MINA, MINA_RENEWED, JOON)}
    with (
        patch.dict(server.STAND_INS, company=replace(company.STAND_IN, answer=answer)),
        patch.multiple(company, USERS=users, writes=[]),
    ):
        yield seen


def _holds_token(value: Any) -> bool:
    """Whether a token is in here, even inside a SecretStr, which repr would hide."""
    if is_dataclass(value):
        value = vars(value)
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple | set | frozenset):
        return any(map(_holds_token, value))
    return isinstance(value, SecretStr) or "checking-token" in repr(value)


@exercise(
    "25.1",
    "A cache that leaks",
    hints=[
        "The reply depends on two things: what is asked for, and who asks.",
        "A tuple can be a key. Which field of user stays the same when the token is renewed?",
    ],
)
def a_cache_that_leaks(cached_get: Callable[[User, str], Any], cache: Any) -> None:
    def read(user: User, path: str) -> Any:
        with suppress(ToolException):
            return cached_get(user, path)

    with patch.dict(cache, clear=True), _own_service() as seen:
        read(MINA, "/orders/A-1003")
        if read(JOON, "/orders/A-1003"):
            raise NotAttempted(
                "After Mina had read A-1003, Joon got it too. Put who is asking in the key."
            )
        for user, order_id in [(MINA, "A-1003"), (MINA, "A-1005"), (JOON, "A-1004")]:
            got = read(user, f"/orders/{order_id}")
            require(
                isinstance(got, dict) and got.get("id") == order_id,
                "{name} asked for {order_id}, and got {got}. The key needs the user and the path.",
                name=user.name,
                order_id=order_id,
                got=brief(got),
            )
        require(not _holds_token(cache), "A token is in cache. Use the user's name.")
        seen.clear()
        read(MINA, "/orders/A-1003")
        require(not seen, "Mina asked for A-1003 again, and so did cached_get. Keep the caching.")
        read(MINA_RENEWED, "/orders/A-1003")
        require(
            not seen,
            "With a renewed token, Mina missed the cache, so her token is part of the key. Use "
            "her name.",
        )
        first = [read(user, "/me") for user in (MINA, JOON)]
        seen.clear()
        require(
            [read(user, "/me") for user in (MINA, JOON)] == first and not seen,
            "Mina and Joon took turns to ask for /me, and one's reply pushed the other's out of "
            "the cache. The key needs the user and the path.",
        )


@exercise(
    "25.2",
    "Another kind of paging",
    hints=[
        "Loop over the page numbers 1 to 20, and add each page's results to one list.",
        "Stop when you hold more than limit items, or when has_more is false.",
        "The list was cut if you hold more than limit items, or if you ran out of page numbers.",
    ],
)
def another_kind_of_paging(fetch_numbered: Callable[..., Any]) -> None:
    cases = [  # the size of each page, the limit, whether that cuts it, and the pages needed
        ([3, 3, 1], 10, False, 3, tr("Read every page, from page 1.")),
        ([0], 5, False, 1, tr("An empty list is whole.")),
        ([3, 0, 1, 2], 10, False, 4, tr("Only has_more says whether a page is the last.")),
        ([3, 3, 3, 3], 4, True, 2, tr("Return no more than limit items, and say so.")),
        ([3, 2], 4, True, 2, tr("The last page can go over the limit too.")),
        ([3, 3], 6, False, 2, tr("Exactly limit items is not a cut.")),
        ([3, 3, 1], 6, True, 3, tr("At the limit, read on to see whether any item is left.")),
        ([3, 3, 0], 6, False, 3, tr("At the limit, read on to see whether any item is left.")),
        ([1] * 20, 50, False, 20, tr("Page 20 may be read.")),
        ([1] * 30, 50, True, 20, tr("Stop after 20 pages, and say that the list was cut.")),
        ([0] * 30, 50, True, 20, tr("Stop after 20 pages, and say that the list was cut.")),
        ([2, 2], 0, True, 1, tr("Return no more than limit items, and say so.")),
    ]
    for sizes, limit, cut, needed, advice in cases:
        asked: list[int] = []
        got = fetch_numbered(_numbered_pages(sizes, asked), limit)
        expected = list(range(min(sum(sizes[:needed]), limit))), cut
        require(
            isinstance(got, tuple | list) and tuple(got) == expected,
            "With pages of {sizes} items and a limit of {limit}, it gave {got}, not {expected}. "
            "{advice}",
            sizes=sizes,
            limit=limit,
            got=brief(got),
            expected=expected,
            advice=advice,
        )
        require(
            len(asked) <= needed,
            "With pages of {sizes} items and a limit of {limit}, it asked for pages {asked}. The "
            "first {needed} are enough.",
            sizes=sizes,
            limit=limit,
            asked=asked,
            needed=needed,
        )


def _numbered_pages(sizes: list[int], asked: list[int]) -> Callable[[int], dict[str, Any]]:
    def get_page(number: int) -> dict[str, Any]:
        asked.append(number)
        require(
            number in range(1, len(sizes) + 1),
            "It asked for page {number}, but the pages run from 1 to {last}.",
            number=number,
            last=len(sizes),
        )
        require(len(asked) < 100, "It never stops asking. Does the page number go up?")
        results = list(range(sum(sizes[: number - 1]), sum(sizes[:number])))
        return {"results": results, "has_more": number < len(sizes)}

    return get_page


@exercise(
    "25.3",
    "A write of your own",
    hints=[
        "send_voucher is the pattern. Give order_id the type OrderId, and take a runtime.",
        'call_api(runtime.context, "POST", path, key=write_key(runtime), json={"text": text})',
        "Return a sentence. After the function, set add_note.handle_tool_error = True.",
    ],
)
def a_write_of_your_own(add_note: Any) -> None:
    tool = require_tool(add_note, "order_id", "text")
    require(
        set(tool.args) == {"order_id", "text"},
        "The model can fill in {names}. The user and the key come from runtime: ToolRuntime[User].",
        names=", ".join(tool.args),
    )
    for user, order_id, text in [(MINA, "A-1003", "Call first & wait"), (JOON, "A-1004", "환불")]:
        with _own_service():
            (result,) = _run(tool, user, _call(order_id, text))
            stored = [(w["by"], w["kind"], w["order_id"], w["body"]) for w in company.writes]
        require(
            stored == [(user.name, "notes", order_id, {"text": text})],
            "{name} added {text!r} to {order_id}. The tool said {said}, and the service stored "
            "{stored}. Post to that order's notes with json=, as runtime.context.",
            name=user.name,
            text=text,
            order_id=order_id,
            said=brief(result.text),
            stored=stored,
        )
        require(
            result.text not in ("", "null") and not result.text.startswith("{"),
            "The tool returned {said}. Return a sentence that says what was done.",
            said=brief(result.text),
        )
        require("checking-token" not in result.text, "The tool's result has the user's token.")
    other_addresses = ["../staff", "A-1003/vouchers?", "../orders/A-1003", "A-1003#", ".."]
    for order_id in [*other_addresses, "staff", "B-1003", "A-103", "A-10034", "A-note"]:
        with _own_service() as seen:
            _run(tool, MINA, _call(order_id))
        require(
            not seen,
            "With the id {order_id!r}, a request was sent. Accept only a real order id's form.",
            order_id=order_id,
        )
    with _own_service():
        (result,) = _run(tool, JOON, _call("A-1003"))
    require(
        result.status == "error",
        "Joon may not write to A-1003, but the tool gave {said} as a success. Let call_api's "
        "ToolException out of the function, and set handle_tool_error.",
        said=brief(result.text),
    )
    _require_each_note_once(tool)


def _require_each_note_once(tool: BaseTool) -> None:
    def require_notes(expected: int, story: str) -> None:
        require(
            len(company.writes) == expected,
            "After {story}, the number of notes was {count}, not {expected}. Send a key that is "
            "the same for a rerun and new for a new call, as write_key(runtime) is.",
            story=story,
            count=len(company.writes),
            expected=expected,
        )

    call = _call("A-1003")
    with _own_service(), service_fault("company", "lost_reply"):
        _run(tool, MINA, call)
        require_notes(1, tr("a lost reply"))
    with _own_service():
        _run(tool, MINA, call, call | {"id": "call_2"})
        require_notes(2, tr("two calls in one reply"))

    crashes = [InterruptedError()]

    @wrap_tool_call
    def crash_once(request: Any, handler: Any) -> Any:
        result = handler(request)
        if crashes:
            raise crashes.pop()
        return result

    script = ScriptedModel(turns=[call, "Done."], repeat=True)
    agent: Any = create_agent(script, [tool], middleware=[crash_once], checkpointer=InMemorySaver())
    asked, thread = {"messages": [("user", "Add it.")]}, {"configurable": {"thread_id": "1"}}
    with _own_service():
        with suppress(InterruptedError):
            agent.invoke(asked, thread, context=MINA, durability="sync")
        agent.invoke(None, thread, context=MINA)
        require_notes(1, tr("a crash and a rerun of the node"))
        agent.invoke(asked, thread, context=MINA)
        require_notes(2, tr("two requests in one thread, each with the call id call_1"))


def _call(order_id: str, text: str = "Fragile") -> dict[str, Any]:
    return {"id": "call_1", "name": "add_note", "args": {"order_id": order_id, "text": text}}


def _run(tool: BaseTool, user: User, *calls: dict[str, Any]) -> list[ToolMessage]:
    """The results of these calls, all made in one node."""
    require(tool.name == "add_note", "The tool's name is {name!r}, not add_note.", name=tool.name)
    graph = StateGraph(MessagesState, context_schema=User)
    graph.add_node("tools", ToolNode([tool])).add_edge(START, "tools")
    asked: Any = {"messages": [AIMessage("", tool_calls=list(calls))]}
    try:
        return list(graph.compile().invoke(asked, context=user)["messages"][1:])
    except ToolException as error:
        raise Wrong(
            "A ToolException ended the run: {error} Set handle_tool_error to True.", error=error
        ) from None
