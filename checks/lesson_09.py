"""Checks for 09 · Agents with AgentExecutor."""

from contextlib import suppress
from typing import Any

from langchain_classic.agents import AgentExecutor, create_tool_calling_agent
from langchain_core.agents import AgentAction, AgentFinish
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage, convert_to_messages
from langchain_core.prompts import ChatPromptTemplate, MessagesPlaceholder
from langchain_core.runnables import RunnableLambda
from langchain_core.tools import BaseTool
from pydantic import ValidationError

from utils.exercises.registry import NotAttempted, Wrong, exercise
from utils.messages import tr

from .agent_probes import (
    GarblingModel,
    WatchedModel,
    brief,
    count_stock,
    stock_call,
    stuck_model,
    texts,
)
from .block_replies import blocks_of
from .probes import require
from .two_tools import both_tools, require_both_offered, shelf_call


@exercise(
    "09.1",
    "Mend the scratchpad",
    hints=[
        "Braces in a string make a slot for text. The scratchpad is a list of messages.",
        'Replace the last entry with MessagesPlaceholder("agent_scratchpad").',
    ],
)
def mend_the_scratchpad(mended_prompt: Any) -> None:
    require(
        isinstance(mended_prompt, ChatPromptTemplate),
        "mended_prompt should be a ChatPromptTemplate, not a {kind}.",
        kind=type(mended_prompt).__name__,
    )
    require(
        set(mended_prompt.input_variables) <= {"input", "agent_scratchpad"},
        "The prompt's slots are {input_variables}, not input and agent_scratchpad. A "
        "MessagesPlaceholder takes its name without braces.",
        input_variables=mended_prompt.input_variables,
    )
    question = "Is the mouse in stock?"
    scratchpad = [
        AIMessage("", tool_calls=[{**stock_call(), "id": "call_1"}]),
        ToolMessage("7 in stock", tool_call_id="call_1"),
        AIMessage("", tool_calls=[{**shelf_call(), "id": "call_2"}]),
        ToolMessage("shelf B", tool_call_id="call_2"),
    ]
    sent = mended_prompt.invoke({"input": question, "agent_scratchpad": scratchpad}).to_messages()
    kinds = [message.type for message in sent]
    if any("ToolMessage(" in message.text for message in sent):
        raise NotAttempted("The scratchpad still reaches the model as text. Remove its text slot.")
    require(
        "tool" in kinds,
        "Given a tool call and its result, the prompt made {kinds}: the result is missing. It "
        "needs a slot for messages named agent_scratchpad.",
        kinds=kinds,
    )
    require(
        any(message.type == "human" and question in message.text for message in sent),
        'The question is missing. Keep ("human", "{input}").',
    )
    require(
        kinds.count("tool") == 2,
        "Given two calls and their results, the prompt made {kinds}. Each should be there once.",
        kinds=kinds,
    )
    require(
        sent[-4:] == scratchpad,
        "The prompt made {kinds}. The calls and results must come last, after the question.",
        kinds=kinds,
    )


@exercise(
    "09.2",
    "Audit a run",
    hints=[
        'result["intermediate_steps"] is a list of (action, observation) pairs.',
        "Keep the observation of each pair whose action.tool equals tool_name.",
    ],
)
def audit_a_run(results_of: Any) -> None:
    calls = [
        ("search_products", "35,000 won"),
        ("calculator", 70000),
        ("search_products", "120,000 won"),
        ("search_products", "35,000 won"),
        ("calculator", 0),
        ("search_products", "9,000 won"),
        ("search", "3 days"),
    ]
    prices = ["35,000 won", "120,000 won", "35,000 won", "9,000 won"]
    for made, name, expected, advice in [
        (
            calls[:2],
            "calculator",
            [70000],
            tr("Keep only the observations whose action.tool is that."),
        ),
        (
            calls,
            "search_products",
            prices,
            tr("A tool can be called more than once: keep them all."),
        ),
        (calls, "search", ["3 days"], tr("Compare the whole name.")),
        (calls, "calculator", [70000, 0], tr("Keep every observation, just as it is.")),
        (calls, "search_policy", [], tr("A tool that was never called has an empty list.")),
        ([], "calculator", [], tr("A run with no steps has an empty list.")),
    ]:
        steps = [(AgentAction(tool, {}, ""), observation) for tool, observation in made]
        result = {"input": "Price my basket.", "output": "Done.", "intermediate_steps": steps[:]}
        got = results_of(result, name)
        observations = [observation for _, observation in made]
        if isinstance(got, list) and any(item not in observations for item in got):
            advice = tr("From each pair take only the observation, its second part, as it is.")
        require(
            got == expected,
            "For a run whose tools and observations were {made}, results_of(result, {name!r}) "
            "gave {got}, not {expected}. {advice}",
            made=made,
            name=name,
            got=brief(got),
            expected=expected,
            advice=advice,
        )
        require(
            result.get("intermediate_steps") == steps,
            "Your function changed the steps in result, so a second audit would be wrong. "
            "Only read them.",
        )


@exercise(
    "09.3",
    "Keep the conversation",
    hints=[
        'Invoke the executor with {"input": question, "chat_history": history}.',
        "Only afterwards, append the question and the answer to that same list.",
        'history.extend([("human", question), ("ai", answer)]) changes the list in place.',
    ],
)
def keep_the_conversation(chat: Any) -> None:
    # Long, so that sending only the latest messages shows.
    exchanges = [("Do you sell mice?", "Yes, we do."), ("How much?", "35,000 won.")]
    exchanges += [("And the next?", f"That is item {number}.") for number in range(1, 11)]
    model = WatchedModel(turns=[answer for _, answer in exchanges], repeat=True)
    prompt = ChatPromptTemplate.from_messages(
        [
            MessagesPlaceholder("chat_history", optional=True),
            ("human", "{input}"),
            MessagesPlaceholder("agent_scratchpad"),
        ]
    )
    agent = create_tool_calling_agent(model, [count_stock], prompt)
    executor = AgentExecutor(agent=agent, tools=[count_stock], max_iterations=2)
    history: list[Any] = []
    said: list[str] = []
    for number, (question, answer) in enumerate(exchanges, start=1):
        got = chat(executor, history, question)
        require(model.requests, "The executor that was passed in was never invoked. Use that one.")
        require(len(model.requests) == number, "Invoke the executor only once for each question.")
        require(
            got == answer,
            'The agent said {answer!r} but chat returned {got}. Return its "output", as text.',
            answer=answer,
            got=brief(got),
        )
        sent = texts(model.requests[-1])
        require(
            sent == [*said, question],
            "On question {number} the model was sent {sent}, and not the {count} earlier "
            'messages and then {question!r}. Pass the whole history as "chat_history", and '
            "add to it only after the executor has run.",
            number=number,
            sent=brief(sent),
            count=len(said),
            question=question,
        )
        said += [question, answer]
        _require_history(history, said)
    chat(executor, [], "Hello.")
    require(
        texts(model.requests[-1]) == ["Hello."],
        "With a new, empty history the model was sent {requests}. Send the list that was "
        "passed in, and keep no other.",
        requests=brief(texts(model.requests[-1])),
    )
    _require_whole_answer(chat)
    _require_apology(chat, prompt)
    _require_no_false_apology(chat)


def _require_apology(chat: Any, prompt: ChatPromptTemplate) -> None:
    apology = "Sorry, I could not finish."  # not translated
    agents = [
        create_tool_calling_agent(model, [count_stock], prompt)
        for model in (stuck_model(), WatchedModel(turns=[""]))
    ]
    for executor in (
        *(AgentExecutor(agent=agent, tools=[count_stock], max_iterations=2) for agent in agents),
        _executor_that_says("Agent stopped due to iteration limit or time limit."),
        _executor_that_says([]),
    ):
        history: list[Any] = []
        got = chat(executor, history, "Hi")
        require(
            got == apology,
            "The executor ended with no answer, and chat returned {got}. For an output that is "
            'empty or starts with "Agent stopped", the answer is {apology!r}.',
            got=brief(got),
            apology=apology,
        )
        require(
            len(history) == 2,
            "The executor ended with no answer, and history holds {count} messages, not 2. The "
            "apology is the answer then, so add it and the question before you return.",
            count=len(history),
        )
        _require_history(history, ["Hi", apology])


def _require_no_false_apology(chat: Any) -> None:
    """A real answer may share words with the stop notice."""
    for text in (
        "The error 'Agent stopped' means that the backup has stopped.",  # not translated
        "Agent Kim will call you today.",  # not translated
    ):
        got = chat(_executor_that_says(text), [], "What happens next?")
        require(
            got == text,
            "The agent said {text!r} but chat returned {got}. That was a real answer: only an "
            'output that starts with "Agent stopped" is the stop notice.',
            text=text,
            got=brief(got),
        )


def _executor_that_says(output: Any) -> AgentExecutor:
    agent: Any = RunnableLambda(lambda _: AgentFinish({"output": output}, log=""))
    return AgentExecutor(agent=agent, tools=[])


def _require_whole_answer(chat: Any) -> None:
    """Some providers answer in several content blocks, and none of them may be lost."""
    text = "They cost 35,000 won."  # not translated
    blocks = blocks_of(text)
    history: list[Any] = []
    got = chat(_executor_that_says(blocks), history, "Do you sell mice?")
    require(
        got == text and [each.content for each in convert_to_messages(history)][1:] == [text],
        "The output was {blocks}. Return its words as one string, and keep that string in "
        'history. AIMessage(result["output"]).text joins the text of every block.',
        blocks=blocks,
    )


def _require_history(history: list[Any], said: list[str]) -> None:
    require(
        len(history) == len(said),
        "After question {number}, history holds {count} messages, not {count2}. Add the "
        "question and the answer to the list that was passed in, and remove nothing. history "
        "= history + ... makes a new list.",
        number=len(said) // 2,
        count=len(history),
        count2=len(said),
    )
    try:
        kept = convert_to_messages(history)
    except (ValueError, NotImplementedError):
        raise Wrong(
            'history holds {history}. A message looks like ("human", question).',
            history=brief(history),
        ) from None
    require(
        texts(kept) == said,
        "history holds {kept}. Add the question, then the text of the answer.",
        kept=brief(texts(kept)),
    )
    require(
        [message.type for message in kept] == ["human", "ai"] * (len(said) // 2),
        'The history has the wrong roles. A question is "human" and an answer is "ai".',
    )


@exercise(
    "09.4",
    "Build an assistant",
    hints=[
        "There are three parts: a prompt, create_tool_calling_agent, and AgentExecutor.",
        "The prompt's order is system, optional chat_history, input, agent_scratchpad.",
        "The executor takes tools too, with max_iterations and return_intermediate_steps.",
    ],
)
def build_an_assistant(make_assistant: Any) -> None:
    def on_copies(model: WatchedModel, tools: list[BaseTool], instructions: str) -> Any:
        """An answer may change the tools that it is given, and other checks use these."""
        return make_assistant(model, [tool.model_copy() for tool in tools], instructions)

    _require_assistant(on_copies)
    careless = WatchedModel(turns=[[{"name": tool.name} for tool in both_tools()], "Which one?"])
    tools = [tool.model_copy() for tool in both_tools()]
    try:
        make_assistant(careless, tools, "Be brief.").invoke({"input": "How many?"})
    except ValidationError:
        raise Wrong(
            "The model left out an argument, and the run ended with a ValidationError. Use "
            "forgiving on every tool, and give the copies to AgentExecutor, which runs them."
        ) from None
    require(
        not any(tool.handle_validation_error for tool in tools),
        "You changed the caller's tools, so their errors are hidden wherever else they are used. "
        "Give the executor the copies that forgiving returns.",
    )
    _require_forgiving_used(make_assistant)
    executor = make_assistant(GarblingModel(turns=["Let me look."]), [count_stock], "Be brief.")
    require(
        "Let me look." not in str(executor.invoke({"input": "How many mice?"})["output"]),
        "The model's call was garbled and never ran, but the words beside it became the answer. "
        "Give the executor strict(agent).",
    )


class _Ticket(BaseTool):
    name: str = "take_ticket"
    description: str = "Take a ticket for the queue."
    taken: int = 0

    def _run(self) -> int:
        self.taken += 1
        return self.taken


def _require_forgiving_used(make_assistant: Any) -> None:
    """forgiving copies no tool that has a class of its own, and keeps a tool's own handler."""
    advice = "Name the product."  # not translated
    ticket, stock = _Ticket(), count_stock.model_copy(update={"handle_validation_error": advice})
    model = WatchedModel(turns=[[{"name": ticket.name}, {"name": stock.name}], "Which one?"])
    make_assistant(model, [ticket, stock], "Be brief.").invoke({"input": "How many?"})
    require(
        ticket.taken == 1,
        "A tool with a class of its own was copied or left out, so the caller's one never ran. "
        "Give the executor what forgiving returns for each tool.",
    )
    require(
        advice in texts(model.requests[-1]),
        "A tool's own handle_validation_error was replaced. Give the executor what forgiving "
        "returns for each tool.",
    )


def _require_assistant(make_assistant: Any) -> None:
    model = WatchedModel(turns=[[stock_call(), shelf_call()], "We have 7.", "Goodbye."])
    executor = make_assistant(model, both_tools(), "Answer as a stock clerk.")
    require(
        isinstance(executor, AgentExecutor),
        "make_assistant returned a {kind}. The agent only decides: wrap it in an AgentExecutor.",
        kind=type(executor).__name__,
    )
    try:
        result = executor.invoke({"input": "How many mice?"})
    except KeyError as error:
        require(
            "missing variables {'chat_history'}" not in str(*error.args[:1]),
            "It fails when there is no chat_history. Give that placeholder optional=True.",
        )
        raise
    require_both_offered(model, "Pass tools to create_tool_calling_agent.")
    require(
        len(model.requests) > 1,
        "The run stopped after one request, before the model could read the tools' results. "
        "max_iterations counts requests to the model.",
    )
    sent = model.requests[-1]
    require(
        {"mouse: 7 in stock", "mouse: shelf B"} <= set(texts(sent)),
        "The tools' results never reached the model as messages. Give tools to the executor, "
        'and end the prompt with MessagesPlaceholder("agent_scratchpad").',
    )
    require(
        [message.type for message in sent[-4:]] == ["human", "ai", "tool", "tool"]
        and "How many mice?" in sent[-4].text,
        "Asked 'How many mice?', the model was sent {sent}. The prompt should end with "
        '("human", "{{input}}") and then the scratchpad.',
        sent=texts(sent),
    )
    require(
        "intermediate_steps" in result,
        "The result has only {result}. Set return_intermediate_steps=True.",
        result=list(result),
    )
    executor.invoke(
        {"input": "Thanks.", "chat_history": [HumanMessage("Hi."), AIMessage("Hello.")]}
    )
    first = model.requests[-1][0]
    require(
        first.type == "system" and "Answer as a stock clerk." in first.text,
        "With instructions='Answer as a stock clerk.', the model's first message was {type}: "
        "{text!r}. Start the prompt with instructions, as a system message.",
        type=first.type,
        text=first.text,
    )
    *earlier, latest = texts(model.requests[-1])
    require(
        earlier == ["Hi.", "Hello."] and "Thanks." in latest,
        "Given a chat_history, the model was sent {value}. Add an optional chat_history slot "
        "before the question.",
        value=[*earlier, latest],
    )
    _require_braces_kept(make_assistant)
    stuck = stuck_model()
    make_assistant(stuck, [count_stock], "Be brief.").invoke({"input": "How many mice?"})
    require(
        len(stuck.requests) <= 3,
        "A model that never stops was asked {count} times. Set max_iterations, so that it is "
        "asked at most 3.",
        count=len(stuck.requests),
    )


def _require_braces_kept(make_assistant: Any) -> None:
    instructions = 'Answer as {"count": 7}, for {product}.'  # not translated
    model = WatchedModel(turns=["We have 7."])
    with suppress(KeyError, ValueError):
        make_assistant(model, [count_stock], instructions).invoke({"input": "How many mice?"})
    require(
        model.requests and instructions in model.requests[0][0].text,
        "With instructions={instructions!r}, the braces were taken for slots. "
        "SystemMessage(instructions) is sent as it is.",
        instructions=instructions,
    )
