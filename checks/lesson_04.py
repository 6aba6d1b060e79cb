"""Checks for 04 · Letting a model call tools."""

import copy
from contextlib import suppress
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolMessage
from langchain_core.outputs import ChatResult
from langchain_core.tools import BaseTool, ToolException, tool
from pydantic import BaseModel, ValidationError, field_validator

from utils.exercises.registry import NotAttempted, Wrong, exercise
from utils.messages import tr

from .agent_probes import WatchedModel, brief, count_stock, require_tools_offered, stock_call
from .block_replies import BlockModel, require_joined
from .probes import require

_ASIDE = "Let me look that up."


@tool
def double(number: int) -> int:
    """Double a whole number."""
    return number * 2


@tool
def shout(words: str) -> str:
    """Put words in capitals."""
    return words.upper()


class Parcel(BaseModel):
    code: str

    @field_validator("code")
    @classmethod
    def in_capitals(cls, code: str) -> str:
        if not code.isupper():
            raise ValueError("write it in capitals")  # not translated
        return code


@tool(args_schema=Parcel)
def track(code: str) -> str:
    """Find a parcel, in records that are damaged."""
    return Parcel.model_validate({"code": None}).code


def _faulty_tool(error: Exception, runs: list[Exception]) -> BaseTool:
    @tool
    def faulty() -> str:
        """Fail, as a tool with a bug in it does."""
        runs.append(error)
        raise error

    return faulty


class _TalkativeModel(WatchedModel):
    """Says a few words beside each of its calls, as many models do."""

    def _generate(self, *arguments: Any, **options: Any) -> ChatResult:
        result = super()._generate(*arguments, **options)
        reply = result.generations[0].message
        reply.content = reply.content or _ASIDE
        return result


@exercise(
    "04.1",
    "Return to sender",
    hints=[
        "Two calls in one reply can have the same name. What tells them apart?",
        "Look at the keys of a call in the output of reply.tool_calls.",
    ],
)
def return_to_sender(answer_call: Any) -> None:
    for some_tool, call, result in [
        (count_stock, _call("count_stock", "call_a1", product="mouse"), "mouse: 7 in stock"),
        (double, _call("double", "call_b2", number=21), "42"),
        (shout, _call("shout", "call_c3", words="sale"), "SALE"),
        (double, _call("double", "call_c4", number=0), "0"),
    ]:
        message = _call_with_copies(answer_call, call, some_tool)
        if isinstance(message, ToolMessage) and message.tool_call_id == call["name"]:
            raise NotAttempted(
                "For {call} the tool_call_id is the tool's name, not the call's id.", call=call
            )
        _require_result(message, call, result)


@exercise(
    "04.2",
    "When the model gets it wrong",
    hints=[
        "Build tools_by_name as run_agent does, and test whether the call's name is in it.",
        'A failure is ToolMessage("what went wrong", tool_call_id=call["id"], status="error").',
        "Put the invoke inside try, and use except ValidationError as error with str(error).",
        'In the except block, ask fits about the tool and call["args"]. If they fit, raise.',
    ],
)
def when_the_model_gets_it_wrong(run_safely: Any) -> None:
    tools = [count_stock, double, shout]
    reserved: list[str] = []

    @tool
    def reserve(product: str, quantity: int) -> str:
        """Put goods aside."""
        reserved.append(product)
        return f"{quantity} reserved"

    for call, result in [
        (_call("count_stock", "call_a1", product="mouse"), "mouse: 7 in stock"),
        (_call("double", "call_b2", number=21), "42"),
        (_call("shout", "call_c3", words="error"), "ERROR"),
        (_call("double", "call_c4", number=0), "0"),
        (_call("shout", "call_c5", words=""), ""),
    ]:
        _require_result(_call_with_copies(run_safely, call, tools), call, result)
    list_them = tr("List the names of the tools that exist, so that the model can pick one.")
    pass_it_on = tr("Pass on str(error), so that the model can see what to change.")
    for call, offered, words, advice in [
        (
            _call("triple", "call_d4", number=2),
            tools,
            ["count_stock", "double", "shout"],
            list_them,
        ),
        (_call("double", "call_e5", number=2), [shout], ["shout"], list_them),
        (_call("count", "call_f6", product="mouse"), tools, ["count_stock", "shout"], list_them),
        (_call("Double", "call_f7", number=2), tools, ["count_stock", "shout"], list_them),
        (_call("double", "call_g7", number="many"), tools, ["number", "valid integer"], pass_it_on),
        (_call("count_stock", "call_h8"), tools, ["product", "Field required"], pass_it_on),
        (_call("reserve", "call_i9"), [reserve], ["product", "quantity"], pass_it_on),
        (_call("track", "call_i0", code="kr1"), [track], ["code", "in capitals"], pass_it_on),
    ]:
        try:
            message = _call_with_copies(run_safely, call, offered)
        except ValidationError:
            raise Wrong(
                "For {call} the ValidationError escaped. Catch it with except.", call=call
            ) from None
        _require_answers(message, call)
        require(
            message.status == "error" or advice != list_them,
            'No tool is called exactly {name!r}, so its message needs status="error".',
            name=call["name"],
        )
        require(
            message.status == "error", 'The message for {call} needs status="error".', call=call
        )
        require(
            all(word in message.text for word in words),
            "The message for {call} says {content}. {advice}",
            call=call,
            content=brief(message.content),
            advice=advice,
        )
    call = _call("reserve", "call_j1", product="mouse", quantity=2)
    _require_result(run_safely(call, [double, reserve, shout]), call, "2 reserved")
    _require_one_run(call, len(reserved))
    bugs = [
        KeyError("price"),
        ValueError("No number."),
        TypeError("Not a list."),
        OSError("No line."),
    ]
    for error in (*bugs, AttributeError("No text."), ToolException("No luck.")):
        call = _call("faulty", "call_k2")
        runs: list[Exception] = []
        with suppress(type(error)):
            message = run_safely(call, [_faulty_tool(error, runs), double])
            raise Wrong(
                "The call was good, but a bug inside the tool raised {error}, and you returned "
                "{got}. The model cannot mend that. Catch only ValidationError around invoke.",
                error=type(error).__name__,
                got=brief(getattr(message, "content", message)),
            )
        _require_one_run(call, len(runs))
    with suppress(ValidationError):
        call = _call("track", "call_l3", code="KR1")
        run_safely(call, [double, track, shout])
        raise Wrong(
            "The arguments of {call} are good, but the tool's own code raised a ValidationError, "
            "and you caught it. The model cannot mend that. If the arguments fit, raise it again.",
            call=call,
        )


@exercise(
    "04.3",
    "Always end with an answer",
    hints=[
        "Start from run_agent, with for _ in range(rounds). Return reply.text, not the messages.",
        "In each round, add the reply to the list first, then one ToolMessage for each call.",
        'After the loop, invoke model.bind_tools(tools, tool_choice="none") on the whole list.',
    ],
)
def always_end_with_an_answer(answer_within: Any) -> None:
    doubling = {"name": "double", "args": {"number": 21}}
    for kind, calls, rounds, story in [
        (WatchedModel, [], 2, tr("answered at once")),
        (
            WatchedModel,
            [[stock_call(), doubling]],
            3,
            tr("made two calls in one reply, then answered"),
        ),
        (
            WatchedModel,
            [[stock_call(), stock_call("pad")]],
            2,
            tr("called one tool twice in a reply"),
        ),
        (WatchedModel, [[stock_call()], [doubling]], 2, tr("made a call in both rounds")),
        (WatchedModel, [[doubling]], 1, tr("made a call in the only round")),
        (WatchedModel, [], 0, tr("answered at once")),
        (WatchedModel, [[doubling]] * 7, 7, tr("made a call in every round")),
        (
            _TalkativeModel,
            [[doubling]],
            3,
            tr("said {aside!r} and made a call in the same reply", aside=_ASIDE),
        ),
    ]:
        when = tr("With rounds={rounds}, the model {story}", rounds=rounds, story=story)
        question, answer = f"How many are in box {rounds}?", f"Box {rounds} has seven."
        model = kind(turns=[*calls, answer, *["That was one too many."] * 5])
        got = answer_within(model, [count_stock, double], question, rounds)
        require_tools_offered(model, "Use bind_tools, and keep what it returns.")
        require(
            got != _ASIDE,
            "{when}. You returned those words, and the call was never answered. A reply can "
            "have both text and calls, so test reply.tool_calls, not the text.",
            when=when,
        )
        for earlier, request in enumerate(model.requests[: len(calls) + 1]):
            _require_conversation(request, question, earlier, when)
        require(
            len(model.requests) == len(calls) + 1,
            "{when}. That takes {number} request(s), and you sent {count}. Stop at the first "
            "reply with no calls, or ask once more after the last round.",
            when=when,
            number=len(calls) + 1,
            count=len(model.requests),
        )
        for number, options in enumerate(model.options, start=1):
            _require_options(
                options, number > rounds, tr("{when}. Request {number}", when=when, number=number)
            )
        require(
            got == answer,
            "{when}. You returned {got}. Return the text of the last reply.",
            when=when,
            got=brief(got),
        )
    for rounds in (1, 2):  # the answer after the last round, and one within the rounds
        in_blocks = BlockModel(turns=[doubling, "It is 42."])
        require_joined(answer_within(in_blocks, [double], "Twice 21?", rounds), "It is 42.")
    silent = WatchedModel(turns=["", *["That was one too many."] * 5])
    answer_within(silent, [double], "Hello?", 3)
    require(
        len(silent.requests) == 1,
        "The model replied with no text and no calls, and you asked again. It is having no "
        "calls that ends the loop, so test reply.tool_calls, not the text.",
    )


@exercise(
    "04.4",
    "Be the server",
    hints=[
        "Walk through the messages in order, and keep the ids that are waiting for a result.",
        "A ToolMessage must answer a waiting id, which then waits no longer. Any other message "
        "may come only when nothing is waiting.",
        "An AIMessage starts the wait for its calls. What must be true when the messages end?",
    ],
)
def be_the_server(would_accept: Any) -> None:
    reused = tr("A later reply may use an id again. Match results with the reply just before them.")
    for outline, accepted, reason in [
        ("", True, tr("With no calls, nothing needs a result.")),
        ("user", True, tr("With no calls, nothing needs a result.")),
        ("system user answer user", True, tr("With no calls, nothing needs a result.")),
        ("user calls(a) result(a)", True, tr("The call has its result.")),
        ("calls(a) result(a) user", True, tr("The call has its result.")),
        ("user calls(a,b) result(a) result(b) answer", True, tr("Both calls have their results.")),
        (
            "user calls(a,b,c) result(c) result(a) result(b)",
            True,
            tr("Results may be in any order."),
        ),
        ("user calls(a) result(a) calls(b) result(b)", True, tr("Each reply has its results.")),
        ("user calls(a) result(a) calls(a) result(a)", True, reused),
        ("user calls(a)", False, tr("The messages end while call a has no result.")),
        ("user calls(a) result(a) user calls(a)", False, reused),
        ("user calls(a) result(a) answer result(a)", False, tr("No call asked for that result.")),
        ("user calls(a,b) result(a)", False, tr("Call b has no result.")),
        ("user calls(a,b) result(b)", False, tr("Call a has no result.")),
        ("user calls(a) result(b)", False, tr("The result's id is not the call's.")),
        (
            "result(a) answer user",
            False,
            tr("The call that the result answers has been trimmed away."),
        ),
        ("user result(a)", False, tr("No call asked for that result.")),
        ("user calls(a) result(a) result(b)", False, tr("No call asked for result b.")),
        ("user calls(a) result(a) result(a)", False, tr("A call has one result, not two.")),
        ("user calls(a,b) result(a) result(a)", False, tr("Call b has no result, and a has two.")),
        ("user result(a) calls(a)", False, tr("A result comes after its call.")),
        (
            "user calls(a) user result(a)",
            False,
            tr("Nothing may stand between a call and its result."),
        ),
        (
            "user calls(a) answer result(a)",
            False,
            tr("Nothing may stand before the call's result."),
        ),
        (
            "user calls(a) system result(a)",
            False,
            tr("Nothing may stand before the call's result."),
        ),
        ("user calls(a) calls(b) result(b)", False, tr("The first reply's call has no result.")),
        (
            "user calls(a) calls(b) result(a) result(b)",
            False,
            tr("Result a must come before call b."),
        ),
        ("calls(a) user", False, tr("Call a has no result.")),
        ("user calls(a) result(a) calls(b)", False, tr("The second reply's call has no result.")),
    ]:
        got = _call_with_copies(would_accept, [_message(word) for word in outline.split()])
        given = tr(
            "For the messages [{outline}] you returned {got}",
            outline=outline.replace(" ", ", "),
            got=brief(got),
        )
        require(isinstance(got, bool), "{given}. Return True or False.", given=given)
        require(got == accepted, f"{given}. {reason}")


def _message(word: str) -> BaseMessage:
    kind, _, ids = word.removesuffix(")").partition("(")
    if kind == "calls":
        return AIMessage("", tool_calls=[_call("double", each) for each in ids.split(",")])
    if kind == "result":
        return ToolMessage("42", tool_call_id=ids)
    return {"system": SystemMessage, "user": HumanMessage, "answer": AIMessage}[kind]("Hello.")


def _call_with_copies(function: Any, *arguments: Any) -> Any:
    """The caller still needs what it passed: a call, for one, is sent back to the model."""
    copies = [_copy_of(each) for each in arguments]
    result = function(*copies)
    for before, after in zip(arguments, copies, strict=True):
        require(
            before == after,
            "Your function changed the {kind} that it was given, to {after}. The caller still "
            "needs it, so read it without changing it.",
            kind=type(before).__name__,
            after=brief(after),
        )
    return result


def _copy_of(value: Any) -> Any:
    """A copy down to each call's arguments. Tools are shared, since they note their runs."""
    if isinstance(value, list):
        return [_copy_of(each) for each in value]
    return value if isinstance(value, BaseTool) else copy.deepcopy(value)


def _call(name: str, call_id: str, **arguments: Any) -> dict[str, Any]:
    return {"name": name, "args": arguments, "id": call_id, "type": "tool_call"}


def _require_answers(message: Any, call: dict[str, Any]) -> None:
    require(
        isinstance(message, ToolMessage),
        "For {call} you returned {message}, which is not a ToolMessage.",
        call=call,
        message=brief(message),
    )
    require(
        message.tool_call_id == call["id"],
        "For {call} the tool_call_id is {tool_call_id!r}. Take it from the call's id.",
        call=call,
        tool_call_id=message.tool_call_id,
    )


def _require_result(message: Any, call: dict[str, Any], result: str) -> None:
    _require_answers(message, call)
    _require_one_wrapping(message)
    require(
        message.content == result,
        "For {call} the message holds {content}, not the tool's result {result!r}. Run the "
        "tool that the call names, on the call's args.",
        call=call,
        content=brief(message.content),
        result=result,
    )
    require(
        message.status == "success",
        "{call} is a good call, so do not mark it as an error.",
        call=call,
    )


def _require_one_run(call: dict[str, Any], count: int) -> None:
    require(
        count == 1,
        "For {call} the tool ran {count} times. A tool may order or pay, so run it once.",
        call=call,
        count=count,
    )


def _require_one_wrapping(message: ToolMessage) -> None:
    require(
        "tool_call_id=" not in message.text,
        "Your ToolMessage holds another one, written out as text: {content}. invoke(call) "
        'gives a finished ToolMessage. Use it as it is, or wrap invoke(call["args"]).',
        content=brief(message.content),
    )


def _require_options(options: dict[str, Any], is_extra: bool, where: str) -> None:
    choice = options.get("tool_choice") or "auto"
    require(
        choice in (("none", {"type": "none"}) if is_extra else ("auto",)),
        "{where} had tool_choice={choice!r}. Leave the choice to the model in each round, and "
        'use tool_choice="none" for the request after the last round.',
        where=where,
        choice=choice,
    )
    require(
        len(options.get("tools") or []) == 2,
        "{where} offered {count} tool(s), not the 2 that were passed in. Give bind_tools the "
        "whole list: a server refuses tool_choice with no tools.",
        where=where,
        count=len(options.get("tools") or []),
    )


def _require_conversation(
    request: list[BaseMessage], question: str, earlier_replies: int, when: str
) -> None:
    """A request must hold the question, then each earlier reply with its results behind it."""
    where = tr("{when}. Request {number}", when=when, number=earlier_replies + 1)
    require(
        any(message.text == question for message in request),
        "{where} does not hold the question. Send the whole conversation every time.",
        where=where,
    )
    replies = [(at, each) for at, each in enumerate(request) if isinstance(each, AIMessage)]
    require(
        len(replies) == earlier_replies,
        "{where} holds {count} of the model's replies, not {earlier_replies}. Add each reply "
        "to the list once, before its results, and send the whole list in every request.",
        where=where,
        count=len(replies),
        earlier_replies=earlier_replies,
    )
    sent = [each for each in request if isinstance(each, ToolMessage)]
    for result in sent:
        _require_one_wrapping(result)
    for at, reply in replies:
        behind = request[at + 1 :][: len(reply.tool_calls)]
        results = {each.tool_call_id: each.text for each in behind if isinstance(each, ToolMessage)}
        for call in reply.tool_calls:
            expected = "42" if call["name"] == "double" else count_stock.invoke(call["args"])
            require(
                results.get(call["id"] or "") == expected,
                "{where} has no result for the call to {name}. Straight after a reply, add a "
                "ToolMessage for every one of its calls, with that call's id and result.",
                where=where,
                name=call["name"],
            )
    require(
        len(sent) == sum(len(reply.tool_calls) for _, reply in replies),
        "{where} holds more results than calls. Add one ToolMessage for each call.",
        where=where,
    )
