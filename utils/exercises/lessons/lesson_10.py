"""Checks for 10 · Agents with create_agent."""

from collections.abc import Iterator
from typing import Any

from langchain.agents import create_agent
from langchain_core.messages import AIMessage, HumanMessage
from langgraph.errors import GraphRecursionError
from pydantic import BaseModel

from utils.exercises.agent_probes import (
    WatchedModel,
    brief,
    count_stock,
    require_tools_offered,
    stock_call,
    stuck_model,
    texts,
)
from utils.exercises.probes import require
from utils.exercises.registry import NotAttempted, Wrong, exercise


class _OldKeysAgent:
    """Notices the starter's call, which a real agent would accept in silence."""

    def __init__(self, model: WatchedModel) -> None:
        self.agent = create_agent(model, [count_stock])
        self.keys: set[str] = set()

    def invoke(self, input: Any, *args: Any, **kwargs: Any) -> Any:
        self.keys = set(input)
        return self.agent.invoke(input, *args, **kwargs)


@exercise(
    "10.1",
    "Ask in the new way",
    hints=[
        'This agent reads one key, "messages", and returns the same key.',
        'Send {"messages": [("human", question)]}. The answer is the last message\'s .text.',
    ],
)
def ask_in_the_new_way(ask: Any) -> None:
    model = WatchedModel(turns=[stock_call(), "We have 7."])
    agent = _OldKeysAgent(model)
    try:
        answer = ask(agent, "How many mice?")
    except KeyError as error:
        if error.args != ("output",):
            raise
        if agent.keys == {"input"}:
            raise NotAttempted from None
        raise Wrong(
            'The result has no "output". The answer is the last of its "messages".'
        ) from None
    require(model.requests, "The agent that was passed in was never invoked. Use that one.")
    require(
        texts(model.requests[0]) == ["How many mice?"],
        f"Asked 'How many mice?', the model was sent {texts(model.requests[0])}. "
        'The agent ignores every key but "messages".',
    )
    require(
        answer == "We have 7.",
        f"The agent called a tool and then said 'We have 7.', but ask returned {brief(answer)}. "
        "Return the text of the last message.",
    )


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
    model = WatchedModel(turns=[[stock_call(), stock_call("laptop")], stock_call("cable"), "Done."])
    names = tools_called(create_agent(model, [count_stock]), "What is in stock?")
    require(
        isinstance(names, Iterator),
        f"tools_called returned a {type(names).__name__}, so nothing shows until the run is over. "
        "Use yield for each name.",
    )
    got = [next(names, None)]
    asked_by_then = len(model.requests)
    got = [name for name in (*got, *names) if name is not None]
    require(
        got == ["count_stock"] * 3,
        "The model called count_stock twice in one reply and once in the next, but you yielded "
        f"{brief(got)}. Yield the name of every call in each reply.",
    )
    require(
        asked_by_then == 1,
        "The first name came only after the model had been asked again. Use stream, not invoke.",
    )
    quiet = list(tools_called(create_agent(WatchedModel(turns=["Hello."]), [count_stock]), "Hi."))
    require(not quiet, f"With no tool call you yielded {brief(quiet)}. Yield nothing then.")


@exercise(
    "10.3",
    "An answer for a program",
    hints=[
        "Write a Pydantic class with the fields product: str and in_stock: bool.",
        "Pass response_format=ProviderStrategy(YourClass) to create_agent.",
        'Invoke the agent and return result["structured_response"].',
    ],
)
def an_answer_for_a_program(availability: Any) -> None:
    for product, in_stock in [("mouse", True), ("laptop", False)]:
        reply = f'{{"product": "{product}", "in_stock": {str(in_stock).lower()}}}'
        model = WatchedModel(turns=[stock_call(product), reply])
        try:
            got = availability(model, [count_stock], f"Is the {product} in stock?")
        finally:
            # Without a schema the learner's code fails on a missing key, which hides the cause.
            require(
                not model.options or "response_format" in model.options[0],
                "The model was sent no schema for its answer. "
                "Pass response_format=ProviderStrategy(YourClass) to create_agent.",
            )
        require_tools_offered(model, "Pass tools to create_agent.")
        require(
            isinstance(got, BaseModel),
            f'Expected your Pydantic object, but got {brief(got)}. Return "structured_response".',
        )
        require(
            got.model_dump() == {"product": product, "in_stock": in_stock},
            f"The model answered {reply}, and you returned {brief(got)}. "
            "The class needs exactly product: str and in_stock: bool.",
        )


@exercise(
    "10.4",
    "Migrate an agent",
    hints=[
        "The system message becomes system_prompt. History and question go in one list.",
        "Three turns of the model and three of the tools make six steps: recursion_limit=6.",
        'Catch GraphRecursionError around invoke, and return "Stopped." there.',
    ],
)
def migrate_an_agent(answer: Any) -> None:
    model = WatchedModel(turns=[stock_call(), stock_call("cable"), "We have 7 of each."])
    history = [HumanMessage("Hi."), AIMessage("Hello.")]
    got = answer(model, [count_stock], history, "Mice and cables?")
    require_tools_offered(model, "Pass tools to create_agent.")
    sent = model.requests[0]
    require(
        (sent[0].type, sent[0].text) == ("system", "Be brief."),
        f"The model's first message was {sent[0].text!r}. Set system_prompt to 'Be brief.'",
    )
    require(
        texts(sent) == ["Hi.", "Hello.", "Mice and cables?"],
        f'The model was sent {texts(sent)}. "messages" should be the history, then the question.',
    )
    require(
        got == "We have 7 of each.",
        f"After two tool calls the model said 'We have 7 of each.', but you returned {brief(got)}. "
        "Return the last message's text, and allow two steps for each old iteration.",
    )
    stuck = stuck_model()
    try:
        got = answer(stuck, [count_stock], [], "Mice?")
    except GraphRecursionError:
        raise Wrong("At the limit, GraphRecursionError escaped. Catch it.") from None
    require(
        len(stuck.requests) == 3,
        f"A model that never stops was asked {len(stuck.requests)} times, not 3. "
        "Set recursion_limit: the model's turn is one step and the tools' turn is another.",
    )
    require(got == "Stopped.", f"At the limit you returned {brief(got)}, not 'Stopped.'")
