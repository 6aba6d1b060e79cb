"""Checks for 09 · Agents with AgentExecutor."""

from typing import Any

from langchain_classic.agents import AgentExecutor, create_tool_calling_agent
from langchain_core.agents import AgentAction
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage
from langchain_core.prompts import ChatPromptTemplate, MessagesPlaceholder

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
        f"mended_prompt should be a ChatPromptTemplate, not a {type(mended_prompt).__name__}.",
    )
    require(
        set(mended_prompt.input_variables) <= {"input", "agent_scratchpad"},
        f"The prompt's slots are {mended_prompt.input_variables}, not input and agent_scratchpad. "
        "A MessagesPlaceholder takes its name without braces.",
    )
    question = "Is the mouse in stock?"
    scratchpad = [
        AIMessage("", tool_calls=[{**stock_call(), "id": "call_1"}]),
        ToolMessage("7 in stock", tool_call_id="call_1"),
    ]
    sent = mended_prompt.invoke({"input": question, "agent_scratchpad": scratchpad}).to_messages()
    kinds = [message.type for message in sent]
    if any("ToolMessage(" in message.text for message in sent):
        if kinds == ["system", "human", "ai"]:
            raise NotAttempted
        raise Wrong("The scratchpad still reaches the model as text. Remove its text slot.")
    require(
        "tool" in kinds,
        f"Given a tool call and its result, the prompt made {kinds}: the result is missing. "
        "It needs a slot for messages named agent_scratchpad.",
    )
    require(question in texts(sent), 'The question is missing. Keep ("human", "{input}").')
    require(
        kinds[-3:] == ["human", "ai", "tool"],
        f"The prompt made {kinds}. The call and its result must come after the question.",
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
    steps = [
        (AgentAction("search_products", {"query": "mouse"}, ""), "35,000 won"),
        (AgentAction("calculator", {"expression": "2 * 35000"}, ""), "70000"),
        (AgentAction("search_products", {"query": "keyboard"}, ""), "120,000 won"),
    ]
    result = {"input": "Price two mice and a keyboard.", "output": "", "intermediate_steps": steps}
    for name, expected, advice in [
        ("calculator", ["70000"], "Keep only the observations whose action.tool is that name."),
        ("search_products", ["35,000 won", "120,000 won"], "A tool can be called more than once."),
        ("search_policy", [], "A tool that was never called has an empty list."),
    ]:
        got = results_of(result, name)
        require(
            got == expected,
            "For a run that called search_products, calculator, then search_products, "
            f"results_of(result, {name!r}) gave {brief(got)}, not {expected}. {advice}",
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
    model = WatchedModel(turns=["Yes, we do.", "35,000 won."])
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
    answer = chat(executor, history, "Do you sell mice?")
    require(model.requests, "The executor that was passed in was never invoked. Use that one.")
    require(
        answer == "Yes, we do.",
        f"The agent said 'Yes, we do.' but chat returned {brief(answer)}. Return its \"output\".",
    )
    require(
        len(history) == 2,
        f"After one question, history holds {len(history)} messages, not 2. Add the question and "
        "the answer to the list that was passed in: history = history + ... makes a new list.",
    )
    chat(executor, history, "How much?")
    sent = model.requests[-1]
    expected = ["Do you sell mice?", "Yes, we do.", "How much?"]
    require(
        texts(sent) == expected,
        f"On the second question the model was sent {texts(sent)}, not {expected}. "
        'Pass history as "chat_history", and add to it only after the executor has run.',
    )
    require(
        [message.type for message in sent] == ["human", "ai", "human"],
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
    model = WatchedModel(turns=[stock_call(), "We have 7.", "Goodbye."])
    executor = make_assistant(model, [count_stock], "Be brief.")
    require(
        isinstance(executor, AgentExecutor),
        f"make_assistant returned a {type(executor).__name__}. "
        "The agent only decides: wrap it in an AgentExecutor.",
    )
    try:
        result = executor.invoke({"input": "How many mice?"})
    except KeyError as error:
        require(
            "missing variables {'chat_history'}" not in str(*error.args[:1]),
            "It fails when there is no chat_history. Give that placeholder optional=True.",
        )
        raise
    require_tools_offered(model, "Pass tools to create_tool_calling_agent.")
    first = model.requests[0][0]
    require(
        first.type == "system" and "Be brief." in first.text,
        "With instructions='Be brief.', the model's first message was "
        f"{first.type}: {first.text!r}. Put the instructions in a system message.",
    )
    require(
        "mouse: 7 in stock" in texts(model.requests[-1]),
        "The tool's result never reached the model as a message. Give tools to the executor, "
        'and end the prompt with MessagesPlaceholder("agent_scratchpad").',
    )
    require(
        "intermediate_steps" in result,
        f"The result has only {list(result)}. Set return_intermediate_steps=True.",
    )
    executor.invoke(
        {"input": "Thanks.", "chat_history": [HumanMessage("Hi."), AIMessage("Hello.")]}
    )
    require(
        texts(model.requests[-1]) == ["Hi.", "Hello.", "Thanks."],
        f"Given a chat_history, the model was sent {texts(model.requests[-1])}. "
        "Add an optional chat_history slot before the question.",
    )
    stuck = stuck_model()
    make_assistant(stuck, [count_stock], "Be brief.").invoke({"input": "How many mice?"})
    require(
        len(stuck.requests) == 3,
        f"A model that never stops was asked {len(stuck.requests)} times, not 3. "
        "Set max_iterations.",
    )
