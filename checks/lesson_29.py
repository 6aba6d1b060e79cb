"""Checks for 29 · A service for many users."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier, BrokenBarrierError, Event, Thread
from typing import Any
from unittest.mock import patch

from fastapi.testclient import TestClient
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain.tools import ToolRuntime
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver

from utils.exercises.registry import NotAttempted, Wrong, exercise
from utils.models.scripted import ScriptedModel

from .agent_probes import brief
from .probes import require

PATIENCE = 3  # seconds. Only an answer that waits for a lock takes so long.


def _started(guarded: Any, thread_id: str, text: str) -> Future[Any]:
    """A request in the background. It is a daemon, since a wrong answer may never return."""
    outcome: Future[Any] = Future()

    def work() -> None:
        try:
            outcome.set_result(guarded(thread_id, text))
        except Exception as error:
            outcome.set_exception(error)

    Thread(target=work, daemon=True).start()
    return outcome


def _at_once(guarded: Any, thread_id: str, text: str) -> Any:
    try:
        return _started(guarded, thread_id, text).result(PATIENCE)
    except TimeoutError:
        raise Wrong(
            "A request to thread {thread_id!r} waited for a lock. It should run, or return "
            '"busy", at once.',
            thread_id=thread_id,
        ) from None


@exercise(
    "29.1",
    "A lock that shuts everyone out",
    hints=[
        "Keep a dict with one Lock for each thread id. setdefault adds one if there is none.",
        "Release in a finally, and start its try only after the lock has been taken.",
    ],
)
def check_one_at_a_time(one_at_a_time: Any) -> None:
    running, finish, ran = Event(), Event(), []

    def run(thread_id: str, text: str) -> str:
        ran.append(text)
        if text == "slow":
            running.set()
            finish.wait(10 * PATIENCE)
        if text == "fail":
            raise ConnectionError("The model is down.")
        return f"{thread_id}: {text}"

    def expect(thread_id: str, text: str, got: Any) -> None:
        require(
            got == f"{thread_id}: {text}",
            "Thread {thread_id!r} was free, and run would return {wanted!r}. guarded gave {got}.",
            thread_id=thread_id,
            wanted=f"{thread_id}: {text}",
            got=brief(got),
        )

    guarded = one_at_a_time(run)
    require(callable(guarded), "one_at_a_time must return the function guarded.")
    for text in ("first", "second"):
        expect("a", text, _at_once(guarded, "a", text))
    slow = _started(guarded, "a", "slow")
    try:
        running.wait(PATIENCE)
        if (other := _at_once(guarded, "b", "other")) == "busy":
            raise NotAttempted(
                "While thread 'a' was running, thread 'b' was busy too. Give each its own lock."
            )
        expect("b", "other", other)
        for number in (2, 3):
            got = _at_once(guarded, "a", "again")
            require(
                got == "busy" and "again" not in ran,
                "While thread 'a' was running, request {number} to it should get \"busy\" and "
                "not be run. It got {got}. Only the request that took a lock may release it, and "
                "every request must find the same lock.",
                number=number,
                got=brief(got),
            )
    finally:
        finish.set()
    expect("a", "slow", slow.result(PATIENCE))
    expect("a", "third", _at_once(guarded, "a", "third"))
    try:
        _at_once(guarded, "c", "fail")
    except ConnectionError:
        got = _at_once(guarded, "c", "after")
    else:
        raise Wrong("run raised a ConnectionError, and guarded hid it. Let it reach the caller.")
    require(got != "busy", "After run raised an error, its thread stayed busy. Use finally.")
    expect("c", "after", got)
    require(len(ran) == len(set(ran)), "One request called run twice.")


@exercise(
    "29.2",
    "Signed in is not allowed in",
    hints=[
        "Ask who it is before you look at any thread.",
        "Let one if cover both a missing thread and another's, so that their answers are the same.",
    ],
)
def check_make_reader(make_reader: Any) -> None:
    users = {"k1": "ann", "k2": "anna", "k3": "보라", "k4": "Ann"}
    threads = {
        "7": {"owner": "anna", "messages": ["For Anna"]},
        "8": {"owner": "ann", "messages": ["For Ann", "Noted."]},
        "9": {"owner": "ann", "messages": []},
    }
    apps = [make_reader(users.get, each) for each in (dict(threads), {})]
    require(all(map(callable, apps)), "make_reader must return the app.")
    full, empty = (TestClient(app, raise_server_exceptions=False) for app in apps)

    def get(client: TestClient, token: str | None, thread_id: str) -> Any:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return client.get(f"/threads/{thread_id}", headers=headers)

    if get(full, "k1", "7").status_code == 200 and get(empty, None, "7").status_code == 404:
        raise NotAttempted("ann can read anna's thread. Compare the thread's owner with the user.")
    for thread_id, thread in threads.items():
        for token in (None, "made-up", *users):
            user = users.get(token or "")
            real, missing = (get(client, token, thread_id) for client in (full, empty))
            statuses = (real.status_code, missing.status_code)
            if user is None:
                require(
                    statuses == (401, 401) and real.text == missing.text,
                    "With no valid token, a real thread gives {real} and a missing one {missing}. "
                    "Both should be the same 401, so ask who it is first.",
                    real=statuses[0],
                    missing=statuses[1],
                )
            elif user == thread["owner"]:
                require(
                    real.status_code == 200 and real.json() == thread["messages"],
                    "{user} should get the messages of their own thread, and got {got}.",
                    user=user,
                    got=f"{real.status_code} {real.text}",
                )
            else:
                require(
                    statuses == (404, 404) and real.text == missing.text,
                    "{user} gets {real} for another's thread, and {missing} for a missing one. "
                    "Both should be 404, with the same words.",
                    user=user,
                    real=f"{real.status_code} {real.text}",
                    missing=f"{missing.status_code} {missing.text}",
                )


@exercise(
    "29.3",
    "An approval that names its request",
    hints=[
        'agent.get_state({"configurable": {"thread_id": thread_id}}).interrupts holds the pauses '
        "that are waiting now. It may be empty.",
        "Invoke the agent only if one of them has the id that you were given. Its value says how "
        "many decisions to send.",
    ],
)
def check_approve(approve: Any) -> None:
    closed: list[int] = []

    @tool
    def close_ticket(ticket_id: int) -> str:
        """Close a ticket."""
        closed.append(ticket_id)
        return "Closed."

    def calls(*numbers: int) -> list[Any]:
        return [{"name": close_ticket.name, "args": {"ticket_id": number}} for number in numbers]

    model = ScriptedModel(turns=[calls(1), calls(9), calls(2, 3, 4), "Done.", "Done."])
    guard: Any = HumanInTheLoopMiddleware({close_ticket.name: True})
    agent: Any = create_agent(
        model, [close_ticket], middleware=[guard], checkpointer=InMemorySaver()
    )

    def waiting(thread_id: str) -> str:
        pauses = agent.get_state({"configurable": {"thread_id": thread_id}}).interrupts
        require(pauses, "The agent's next request was answered too. Answer one pause only.")
        return pauses[0].id

    def accepted(thread_id: str, approval_id: str, tickets: list[int]) -> None:
        closed.clear()
        try:
            got = approve(agent, thread_id, approval_id)
        except ValueError as error:
            if "decisions" not in str(error):
                raise
            raise Wrong(
                "This pause has {count} call(s). Send one decision for each.", count=len(tickets)
            ) from None
        require(
            got is True and sorted(closed) == tickets,
            "Given a waiting pause's id, approve should close tickets {tickets} and return True. "
            "It closed {closed}, and returned {got}.",
            tickets=tickets,
            closed=sorted(closed),
            got=brief(got),
        )

    def refused(thread_id: str, approval_id: str) -> None:
        config: Any = {"configurable": {"thread_id": thread_id}}
        before = agent.get_state(config)
        try:
            got = approve(agent, thread_id, approval_id)
        except IndexError:
            raise Wrong("A thread may have no pause at all. Return False then.") from None
        except ValueError:
            if agent.get_state(config) == before:
                raise
            got = None  # it resumed another pause, with the wrong number of decisions
        if agent.get_state(config) != before:
            raise NotAttempted(
                "Given an id that this thread is not waiting at, approve ran the agent. A second "
                "click would answer a request that nobody saw. Compare the ids first."
            )
        require(
            got is False,
            "Given an id that this thread is not waiting at, approve returned {got}, not False.",
            got=brief(got),
        )

    for name in ("x", "y"):
        agent.invoke({"messages": [("user", "Close them.")]}, {"configurable": {"thread_id": name}})
    first, elsewhere = waiting("x"), waiting("y")
    for wrong_id in (elsewhere, first[:8], ""):
        refused("x", wrong_id)
    accepted("x", first, [1])
    second = waiting("x")
    refused("x", first)
    accepted("x", second, [2, 3, 4])
    refused("x", second)
    refused("new", elsewhere)
    accepted("y", elsewhere, [9])
    _pays_once(approve)
    _answers_one_of_several(approve)


def _pays_once(approve: Any) -> None:
    """What the starter gives: the user's context, the note of each approval, and the lock."""
    paid: list[str] = []
    config: Any = {"configurable": {"thread_id": "bills"}}

    @tool
    def pay(fails: bool, runtime: ToolRuntime[Any]) -> str:
        """Pay."""
        paid.append(runtime.context)
        if fails:
            raise ConnectionError
        return "Paid."

    def paused(fails: bool) -> tuple[Any, str]:
        paid.clear()
        script = ScriptedModel(turns=[{"name": pay.name, "args": {"fails": fails}}, "Paid.", "."])
        guard: Any = HumanInTheLoopMiddleware({pay.name: True})
        clerk: Any = create_agent(script, [pay], middleware=[guard])

        @tool
        def delegate() -> str:
            """Have the bill paid."""
            return str(clerk.invoke({"messages": "Pay."})["messages"][-1].text)

        lead = ScriptedModel(turns=[{"name": delegate.name}, "Done.", "Done."])
        agent: Any = create_agent(lead, [delegate], checkpointer=InMemorySaver())
        return agent, agent.invoke({"messages": "Go."}, config)["__interrupt__"][0].id

    def click() -> Any:
        with suppress(ConnectionError, TypeError):  # the tool's; an approve with no **options
            return approve(agent, "bills", pause, context="mina")
        return None

    agent, pause = paused(fails=True)
    click()
    require(paid == ["mina"], "The user's context did not reach the tool. Pass on **options.")
    again = click()
    require(
        len(paid) == 1,
        "A sub-agent's tool paid and then failed, and a second click paid again. Keep the test of "
        "the checkpoints, and invoke with the config that has the metadata.",
    )
    require(
        again is False,
        "After a tool had failed, a second click ran nothing, but approve returned {got}, not "
        "False.",
        got=brief(again),
    )

    agent, pause = paused(fails=False)
    get_state, both_have_looked = agent.get_state, Barrier(2)

    def look(*args: Any, **options: Any) -> Any:
        state = get_state(*args, **options)
        with suppress(BrokenBarrierError):  # as it is, when one waits for the lock
            both_have_looked.wait(0.5)
        return state

    with patch.object(agent, "get_state", look), ThreadPoolExecutor(2) as pool:
        answers = list(pool.map(lambda _: click(), range(2)))
    require(len(paid) == 1, "Two clicks arrived together, and both paid. Stay inside the lock.")
    require(
        True in answers and False in answers,
        "Two clicks arrived together, and approve returned {got}. Only one found the pause "
        "waiting, so the other should get False. Read the state inside the lock.",
        got=brief(answers),
    )


def _answers_one_of_several(approve: Any) -> None:
    """Sub-agents that are called together each pause, so one thread waits at several ids."""
    paid: list[int] = []

    @tool
    def pay(bill: int) -> str:
        """Pay a bill."""
        paid.append(bill)
        return "Paid."

    def clerk(bill: int) -> Any:
        script = ScriptedModel(turns=[{"name": pay.name, "args": {"bill": bill}}, "Paid."])
        guard: Any = HumanInTheLoopMiddleware({pay.name: True})
        return create_agent(script, [pay], middleware=[guard])

    clerks = {bill: clerk(bill) for bill in (1, 2, 3)}

    @tool
    def delegate(bill: int) -> str:
        """Have a bill paid."""
        return str(clerks[bill].invoke({"messages": "Pay."})["messages"][-1].text)

    calls: list[Any] = [{"name": delegate.name, "args": {"bill": bill}} for bill in clerks]
    lead = ScriptedModel(turns=[calls, "Done."])
    agent: Any = create_agent(lead, [delegate], checkpointer=InMemorySaver())
    config: Any = {"configurable": {"thread_id": "three bills"}}
    agent.invoke({"messages": "Go."}, config)
    try:
        got = approve(agent, "three bills", agent.get_state(config).interrupts[1].id)
    except RuntimeError as error:
        if "multiple pending interrupts" not in str(error):
            raise
        raise Wrong(
            "Three pauses were waiting, and your Command did not say which it answers. Put the "
            "decisions under approval_id."
        ) from None
    require(
        got is True and paid == [2],
        "Three sub-agents were waiting, to pay bills 1, 2 and 3. Given the second one's id, "
        "approve paid {paid}, and returned {got}. Look for the id among all the interrupts, and "
        "answer that pause only.",
        paid=sorted(paid),
        got=brief(got),
    )


@exercise(
    "29.4",
    "Phone numbers",
    hints=[
        "PIIMiddleware takes a name of your own, such as phone, if you give it a detector.",
        "Leave \\b out of the pattern, and see apply_to_tool_results.",
    ],
)
def check_private_agent(private_agent: Any) -> None:
    @tool
    def find_customer() -> str:
        """Find the customer."""
        return "Order 20261230: ring 010-2749-8873"

    model = ScriptedModel(turns=[{"name": find_customer.name}, "Done."])
    agent = private_agent(model, [find_customer])
    require(hasattr(agent, "invoke"), "private_agent must return the agent.")
    text = "Ticket 1010: 010-4821-7735 or 01093576648, 아니면 010-3164-5592로 2026-12-30 이후에"
    text += ". Parcel 68812345077. Codes 8801012345678 and 0101234567890."
    text += " Or 010-60427519, or 0107283-9046. Accounts 017-2233-4455 and 010-222-3344."
    agent.invoke({"messages": [("user", text)]}, {"configurable": {"thread_id": "1"}})
    require(
        len(model.requests) == 2 and getattr(model.requests[1][-1], "status", "") == "success",
        "Give create_agent the model and the tools that were passed in.",
    )
    seen = "\n".join(each.text for request in model.requests for each in request)
    for number in (
        "010-4821-7735",
        "01093576648",
        "010-3164-5592로",
        "010-60427519",
        "0107283-9046",
    ):
        digits = number.replace("-", "")
        require(
            digits[3:7] not in seen and digits[7:11] not in seen,
            "The model saw digits of {number!r}. Try your pattern on it.",
            number=number,
        )
    require(
        "8873" not in seen,
        "The model saw the number in a tool's result. Tools' results are not covered by default.",
    )
    for kept in (
        "Ticket 1010: ",
        "로 2026-12-30 이후에",
        "Order 20261230: ring ",
        "Parcel 68812345077.",
        "8801012345678",
        "0101234567890",
        "017-2233-4455",
        "010-222-3344",
    ):
        require(kept in seen, "{kept!r} is no phone number, and should reach the model.", kept=kept)
