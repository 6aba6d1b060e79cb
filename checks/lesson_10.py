"""Checks for 10 · Agents with create_agent."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from langchain.agents import create_agent
from langchain.agents.middleware.model_call_limit import ModelCallLimitExceededError
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.messages.tool import invalid_tool_call
from langgraph.errors import GraphRecursionError
from pydantic import BaseModel, ValidationError

from utils.exercises.registry import NotAttempted, Wrong, exercise
from utils.models.scripted import ScriptedModel

from .agent_probes import (
    GarblingModel,
    WatchedModel,
    brief,
    count_stock,
    stock_call,
    stuck_model,
    texts,
)
from .block_replies import BlockModel, require_joined
from .probes import require
from .two_tools import ChattyModel, both_tools, find_shelf, require_both_offered, shelf_call

_APOLOGY = "Sorry, I could not finish."  # not translated
_DIRECT = count_stock.model_copy(update={"return_direct": True})


class _RecoveringModel(ChattyModel):
    """Garbles a call beside each good one, and then answers properly."""

    def _generate(self, *args: Any, **kwargs: Any) -> Any:
        result: Any = super()._generate(*args, **kwargs)
        if (reply := result.generations[0].message).tool_calls:
            reply.invalid_tool_calls = [invalid_tool_call(name="count_stock", args="{", id="1")]
        return result


def _require_asked(model: WatchedModel, question: str) -> None:
    require(model.requests, "The agent that was passed in was never run. Use that one.")
    sent = [(each.type, str(each.text)) for each in model.requests[0] if each.type != "system"]
    require(
        not (len(sent) == 1 and sent[0][0] == "human") or question in sent[0][1],
        "Asked {question!r}, the model was sent {sent}. Send the question that was passed in.",
        question=question,
        sent=sent,
    )
    require(
        len(sent) == 1 and sent[0][0] == "human",
        "Asked {question!r}, the model was sent {sent}. Send the question as a human message: "
        'the agent ignores every key but "messages".',
        question=question,
        sent=sent,
    )


@exercise(
    "10.1",
    "Always have something to say",
    hints=[
        "The final answer is at the end of the messages. final_text(result) reads it.",
        'A request takes two steps. Give invoke a second dictionary: {"recursion_limit": ...}.',
        "Put the invoke inside try, and return the apology under except GraphRecursionError.",
    ],
)
def always_have_something_to_say(final_answer: Any) -> None:
    runs: dict[str, list[Any]] = {
        "How many mice?": [stock_call(), "We have 7."],
        "Are you open?": ["Until 19:00."],
        "Count mice, pads and cables.": [*[stock_call()] * 3, "Seven of each."],
    }
    for question, turns in runs.items():
        model = ChattyModel(turns=turns)
        got = _answer_from(final_answer, model, question)
        _require_asked(model, question)
        if got == "Let me look.":
            raise NotAttempted(
                "You returned the model's first reply, which only asked for a tool. The answer "
                "is the last message."
            )
        require(
            got != _APOLOGY,
            "The model needed {count} request(s) to answer, and you gave up. Allow four: that "
            "is two steps for each.",
            count=len(turns),
        )
        require(
            got == turns[-1],
            "The agent's final answer was {expected!r}, but you returned {got}. Return the "
            "text of the last message.",
            expected=turns[-1],
            got=brief(got),
        )
    in_blocks = BlockModel(turns=[stock_call(), "We have 7."])
    require_joined(_answer_from(final_answer, in_blocks, "Mice?"), "We have 7.")
    _require_direct_results(final_answer)
    stuck = stuck_model()
    got = _answer_from(final_answer, stuck, "Mice?")
    require(
        len(stuck.requests) == 4,
        "A model that never stops was asked {count} times, not 4. Set recursion_limit: the "
        "model's turn is one step and the tools' turn is another.",
        count=len(stuck.requests),
    )
    require(
        got == _APOLOGY,
        "At the limit you returned {got}, not {expected!r}.",
        got=brief(got),
        expected=_APOLOGY,
    )
    for ends_empty in (WatchedModel(turns=[""]), ChattyModel(turns=[stock_call(), ""])):
        got = _answer_from(final_answer, ends_empty, "Mice?")
        require(
            got == _APOLOGY,
            "The run ended on a reply with no text, and you returned {got}. Apologise then too.",
            got=brief(got),
        )
    for turns in (["Let me look."], [stock_call(), "Let me look."]):
        got = _answer_from(final_answer, GarblingModel(turns=turns), "Mice?")
        require(
            got == _APOLOGY,
            "The last reply had a garbled call, so no tool ran, but you returned {got}. Look at "
            "its invalid_tool_calls, and apologise.",
            got=brief(got),
        )
    half_done = create_agent(_RecoveringModel(turns=[stock_call()]), [_DIRECT])
    got = final_answer(half_done, "Mice and pads?")
    require(
        got == _APOLOGY,
        "The last reply had a garbled call beside a return_direct one, and you returned {got}. "
        'The last reply is the last message whose type is "ai", even if a result follows it.',
        got=brief(got),
    )
    recovers = _RecoveringModel(turns=[stock_call(), "We have 7."])
    got = _answer_from(final_answer, recovers, "Mice?")
    require(
        got == "We have 7.",
        "An earlier reply had a garbled call, but the model went on to answer, and you returned "
        "{got}. Look at the invalid_tool_calls of the last reply only.",
        got=brief(got),
    )
    for error in (ConnectionError("Offline."), RuntimeError("Broken.")):
        with suppress(type(error)):
            got = _answer_from(final_answer, WatchedModel(turns=[error]), "Mice?")
            raise Wrong(
                "The model raised {error}, and you returned {got}, which hides the fault. "
                "Catch only GraphRecursionError.",
                error=type(error).__name__,
                got=brief(got),
            )


def _require_direct_results(final_answer: Any) -> None:
    products = ["mouse", "pad", "cable"]
    model = WatchedModel(turns=[shelf_call(), [stock_call(product) for product in products]])
    agent = create_agent(model, [find_shelf, _DIRECT])
    try:
        got = final_answer(agent, "Count mice, pads and cables.")
    except AttributeError as error:
        if error.name != "invalid_tool_calls":
            raise
        raise Wrong(
            "The run ended on a tool's result, which has no invalid_tool_calls. Look at those "
            'only if the last message\'s type is "ai".'
        ) from None
    require(
        all(_DIRECT.invoke({"product": product}) in str(got) for product in products),
        "The run ended on three return_direct results, and you returned {got}. final_text "
        "gathers them all.",
        got=brief(got),
    )
    require(
        find_shelf.invoke({"product": "mouse"}) not in str(got),
        "You returned {got}, which holds a result from before the last reply. Read the answer "
        "with final_text.",
        got=brief(got),
    )
    no_arguments = WatchedModel(turns=[{"name": _DIRECT.name, "args": {}}], repeat=True)
    got = final_answer(create_agent(no_arguments, [_DIRECT]), "Mice?")
    require(
        _DIRECT.name not in str(got),
        "A return_direct call failed, and you returned {got}, which was written for the model. "
        "Read the answer with final_text.",
        got=brief(got),
    )


def _answer_from(final_answer: Any, model: ScriptedModel, question: str) -> Any:
    try:
        return final_answer(create_agent(model, [count_stock]), question)
    except GraphRecursionError:
        raise Wrong("At the limit, GraphRecursionError escaped. Catch it.") from None


class _ToolCounter(BaseCallbackHandler):
    started = 0

    def on_tool_start(self, *args: Any, **kwargs: Any) -> None:
        self.started += 1


@exercise(
    "10.2",
    "Report progress",
    hints=[
        'Loop over agent.stream(..., stream_mode="updates", version="v2").',
        'Only parts with "model" in part["data"] can hold tool calls.',
        'Loop over that message\'s .tool_calls, and yield call["name"] for each.',
    ],
)
def report_progress(tools_called: Any) -> None:
    model = ChattyModel(turns=[[shelf_call(), stock_call()], stock_call("cable"), "Done."])
    counter = _ToolCounter()
    tools = [tool.model_copy(update={"callbacks": [counter]}) for tool in both_tools()]
    names = tools_called(create_agent(model, tools), "What is in stock?")
    require(
        isinstance(names, Iterator),
        "tools_called returned a {kind}, so nothing shows until the run is over. Use yield "
        "for each name.",
        kind=type(names).__name__,
    )
    got, started_by_then = [], []
    for name in names:
        got.append(name)
        started_by_then.append(counter.started)
    _require_asked(model, "What is in stock?")
    expected = ["find_shelf", "count_stock", "count_stock"]
    is_early = started_by_then == [0, 0, 2]
    # Results arrive in any order, so names taken from them are late, and not merely shuffled.
    require(
        got == expected or (not is_early and sorted(got, key=str) == sorted(expected)),
        "The model called find_shelf and count_stock in one reply and count_stock in the "
        "next, but you yielded {got}. Yield the name of every call in each reply, in order, "
        "repeats included.",
        got=brief(got),
    )
    require(
        is_early,
        "A name came only after its tool had run. Use stream, not invoke, and yield inside "
        "its loop, with no list in between. Take the names from the model's tool_calls, not "
        "from the tools' results.",
    )
    twice = WatchedModel(turns=[[stock_call(), stock_call("cable")], "Done."])
    got = list(tools_called(create_agent(twice, [count_stock]), "Mice and cables?"))
    require(
        got == ["count_stock", "count_stock"],
        "The model called count_stock twice in one reply, but you yielded {got}. Yield a name "
        "for each call, repeats included.",
        got=brief(got),
    )
    quiet = list(tools_called(create_agent(WatchedModel(turns=["Hello."]), [count_stock]), "Hi."))
    require(
        not quiet, "With no tool call you yielded {quiet}. Yield nothing then.", quiet=brief(quiet)
    )


@exercise(
    "10.3",
    "An answer for a program",
    hints=[
        "Write a Pydantic class with the fields product: str and in_stock: bool.",
        "Pass response_format=ProviderStrategy(YourClass, strict=True) to create_agent.",
        'Invoke the agent and return result["structured_response"].',
    ],
)
def an_answer_for_a_program(availability: Any) -> None:
    for product, in_stock in [("mouse", True), ("USB cable", False)]:  # not translated
        question = f"Is the {product} in stock?"
        reply = f'{{"product": "{product}", "in_stock": {str(in_stock).lower()}}}'
        model = WatchedModel(turns=[stock_call(product), reply])
        try:
            got = availability(model, both_tools(), question)
        finally:
            # Without a schema the learner's code fails on a missing key, which hides the cause.
            require(
                not model.options or "response_format" in model.options[0],
                "The model was sent no schema for its answer. Pass "
                "response_format=ProviderStrategy(YourClass) to create_agent.",
            )
        require_both_offered(model, "Pass tools to create_agent.")
        _require_asked(model, question)
        require(
            isinstance(got, BaseModel),
            'Expected your Pydantic object, but got {got}. Return "structured_response".',
            got=brief(got),
        )
        fields = got.model_dump()
        require(
            fields == {"product": product, "in_stock": in_stock} and fields["in_stock"] is in_stock,
            "The model answered {reply}, and you returned {got}. The class needs exactly "
            "product: str and in_stock: bool.",
            reply=reply,
            got=brief(got),
        )
    for name, value, kind in [
        ("product", ["mouse"], "str"),
        ("product", None, "str"),
        ("in_stock", "perhaps", "bool"),
    ]:
        with suppress(ValidationError):
            type(got).model_validate({**fields, name: value})
            raise Wrong(
                "Your class accepts {name}={value!r}. Give that field the type {kind}.",
                name=name,
                value=value,
                kind=kind,
            )


def _migrated(answer: Any, *arguments: Any) -> Any:
    try:
        return answer(*arguments)
    except (GraphRecursionError, ModelCallLimitExceededError) as error:
        raise Wrong(
            "{error} escaped. Allow three requests, with no other limit, and catch the error "
            "that a fourth raises.",
            error=type(error).__name__,
        ) from None


@exercise(
    "10.4",
    "Migrate an agent",
    hints=[
        "The system message becomes system_prompt. History and question go in one list.",
        'For three requests, use ModelCallLimitMiddleware(run_limit=3, exit_behavior="error").',
        'Catch ModelCallLimitExceededError around invoke, and return "Stopped." there.',
    ],
)
def migrate_an_agent(answer: Any) -> None:
    model = ChattyModel(turns=[stock_call(), shelf_call(), "We have 7, on shelf B."])
    history = [HumanMessage("Hi."), AIMessage("Hello."), HumanMessage("Open?"), AIMessage("Yes.")]
    earlier = texts(history)
    got = _migrated(answer, model, both_tools(), history, "Any mice?")
    require_both_offered(model, "Pass tools to create_agent.")
    sent = model.requests[0]
    require(
        (sent[0].type, sent[0].text) == ("system", "Be brief."),
        "The model's first message was {text!r}. Set system_prompt to 'Be brief.'",
        text=sent[0].text,
    )
    require(
        texts(sent) == [*earlier, "Any mice?"],
        'The model was sent {sent}. "messages" should be the history, then the question.',
        sent=texts(sent),
    )
    require(
        sent[-1].type == "human",
        'The question was sent as "{type}", not "human".',
        type=sent[-1].type,
    )
    require(
        len(history) == len(earlier),
        "history held {count} messages before the call and {count2} after it. The old "
        "function left it alone: put the history and the question in a new list.",
        count=len(earlier),
        count2=len(history),
    )
    require(
        got == "We have 7, on shelf B.",
        "After two tool calls the model said 'We have 7, on shelf B.', but you returned "
        "{got}. Return the last message's text, and allow three requests.",
        got=brief(got),
    )
    in_blocks = BlockModel(turns=[stock_call(), "We have 7."])
    require_joined(answer(in_blocks, both_tools(), [], "Mice?"), "We have 7.")
    direct = [tool.model_copy(update={"return_direct": True}) for tool in both_tools()]
    both = "mouse: 7 in stock, mouse: shelf B"  # not translated
    got = answer(WatchedModel(turns=[[stock_call(), shelf_call()], both]), direct, [], "Mice?")
    require(
        all(part in str(got) for part in both.split(", ")),
        "One reply called two return_direct tools, and you returned {got}. The old function "
        "lost neither result. Read the answer with final_text.",
        got=brief(got),
    )
    stuck = stuck_model()
    got = _migrated(answer, stuck, [count_stock], [], "Mice?")
    require(
        len(stuck.requests) == 3,
        "A model that never stops was asked {count} times, not 3. Set the middleware's run_limit.",
        count=len(stuck.requests),
    )
    require(got == "Stopped.", "At the limit you returned {got}, not 'Stopped.'", got=brief(got))
    ends_directly = WatchedModel(turns=[shelf_call(), shelf_call(), stock_call()])
    got = _migrated(answer, ends_directly, [find_shelf, _DIRECT], [], "Mice?")
    require(
        _DIRECT.invoke({"product": "mouse"}) in str(got),
        "The third request called a return_direct tool, and you returned {got}. The old function "
        "gave that tool's result. Count requests with ModelCallLimitMiddleware, not steps.",
        got=brief(got),
    )
    got = answer(WatchedModel(turns=[""]), both_tools(), [], "Mice?")
    require(
        got == "",
        "The model's answer was empty, and you returned {got}. The old function returned ''.",
        got=brief(got),
    )
    for error in (ConnectionError("Offline."), RuntimeError("Broken.")):
        with suppress(type(error)):
            got = answer(WatchedModel(turns=[error]), both_tools(), [], "Mice?")
            raise Wrong(
                "The model raised {error}, and you returned {got}. The old function let "
                "its caller see such errors. Catch only the limit's error.",
                error=type(error).__name__,
                got=brief(got),
            )
