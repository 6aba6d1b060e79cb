PRELUDE = """
from langchain_classic.agents import AgentExecutor, create_tool_calling_agent
from langchain_core.messages import AIMessage, HumanMessage, SystemMessage
from langchain_core.prompts import ChatPromptTemplate, MessagesPlaceholder
from langchain_core.tools import StructuredTool

def strict(agent):
    def stop(reply):
        return AIMessage("Agent stopped.") if reply.invalid_tool_calls else reply

    return agent.first.pipe(*agent.middle, stop, agent.last)

def forgiving(tool):
    if type(tool) is not StructuredTool or tool.handle_validation_error:
        return tool
    return tool.model_copy(update={"handle_validation_error": True})
"""

ASSISTANT = """
def make_assistant(model, tools, instructions):
    prompt = ChatPromptTemplate([
        SystemMessage(instructions),
        ("placeholder", "{chat_history}"),
        ("user", "{input}"),
        ("placeholder", "{agent_scratchpad}"),
    ])
    tools = [forgiving(tool) for tool in tools]
    agent = strict(create_tool_calling_agent(llm=model, tools=tools, prompt=prompt))
    return AgentExecutor(agent=agent, tools=tools, return_intermediate_steps=True, max_iterations=3)
"""

OWN_COPY = 'tool.model_copy(update={"handle_validation_error": True})'

CHAT = """
def chat(executor, history, question):
    result = executor.invoke({"chat_history": list(history), "input": question})
    history.append(HumanMessage(question))
    text = AIMessage(result["output"]).text
    if text == "" or text.startswith("Agent stopped"):
        text = "Sorry, I could not finish."
    history.append(AIMessage(text))
    return text
"""

AUDIT = """
def results_of(result, tool_name):
    found = []
    for step in result["intermediate_steps"]:
        if step[0].tool == tool_name:
            found.append(step[1])
    return found
"""


def prompt_of(entries):
    return f"mended_prompt = ChatPromptTemplate([{entries}])"


FIRST_BLOCK_ONLY = """
def chat(executor, history, question):
    out = executor.invoke(dict(input=question, chat_history=history))["output"]
    text = out if isinstance(out, str) else out[0]["text"]
    history += HumanMessage(question), AIMessage(text)
    return text
"""

APOLOGY_NOT_KEPT = """
def chat(executor, history, question):
    text = AIMessage(executor.invoke({"input": question, "chat_history": history})["output"]).text
    if not text or text.startswith("Agent stopped"):
        return "Sorry, I could not finish."
    history += [("human", question), ("ai", text)]
    return text
"""

ANSWERS = {
    "09.1": {
        "right": prompt_of('("user", "{input}"), ("placeholder", "{agent_scratchpad}")'),
        "wrong": [
            (prompt_of('("human", "{input}")'), "the result is missing"),
            (
                prompt_of('("human", "{input}"), MessagesPlaceholder("{agent_scratchpad}")'),
                "braces",
            ),
            (prompt_of('("human", "{input}"), ("human", "{agent_scratchpad}")'), "as text"),
            (
                prompt_of('MessagesPlaceholder("agent_scratchpad"), ("human", "{input}")'),
                "after the question",
            ),
            (
                prompt_of(
                    '("human", "{input}"), MessagesPlaceholder("agent_scratchpad", n_messages=2)'
                ),
                "there once",
            ),
        ],
    },
    "09.2": {
        "right": AUDIT,
        "wrong": [
            (AUDIT.replace("step[0].tool == tool_name", "True"), "Keep only the observations"),
            (AUDIT.replace("step[1]", "step[0].tool_input"), "its second part"),
            (AUDIT.replace("step[1]", "step"), "its second part"),
            (AUDIT.replace("return found", "return found[:1]"), "more than once"),
            (AUDIT.replace("return found", "return found or None"), "empty list"),
            (AUDIT.replace("step[0].tool == tool_name", "tool_name in step[0].tool"), "whole name"),
            (AUDIT.replace("return found", "return list(dict.fromkeys(found))"), "keep them all"),
            (
                AUDIT.replace('result["intermediate_steps"]', 'result.pop("intermediate_steps")'),
                "Only read",
            ),
        ],
    },
    "09.3": {
        "right": [
            CHAT,
            CHAT.replace("HumanMessage(question)", '{"role": "user", "content": question}'),
        ],
        "wrong": [
            (CHAT.replace('"chat_history": list(history), ', ""), 'as "chat_history"'),
            (CHAT.replace("    result =", "    history = history[:]\n    result ="), "new list"),
            (CHAT.replace("AIMessage(text)", "HumanMessage(text)"), "wrong roles"),
            (CHAT.replace("list(history)", "history[-2:]"), "whole history"),
            (CHAT.replace("list(history)", "history[-20:]"), "whole history"),
            (
                CHAT.replace("AIMessage(text)", '("ai", str(result))'),
                "text of the answer",
            ),
            (CHAT.replace("return text", 'return result["output"]'), "one string"),
            (CHAT.replace("AIMessage(text)", 'AIMessage(result["output"])'), "one string"),
            (FIRST_BLOCK_ONLY, "every block"),
            (CHAT.replace('text == "" or ', ""), "returned ''"),
            (CHAT.replace(' or text.startswith("Agent stopped")', ""), "returned 'Agent stopped"),
            (CHAT.replace('text = "Sorry', 'return "Sorry'), "history holds 1"),
            (APOLOGY_NOT_KEPT, "The apology is the answer"),
            *(
                (CHAT.replace('text.startswith("Agent stopped")', test), "a real answer")
                for test in (
                    '"stopped" in text',
                    '"Agent stopped" in text',
                    'text.startswith("Agent")',
                )
            ),
            (
                CHAT.replace(
                    '.startswith("Agent stopped")', ' == "Agent stopped due to max iterations."'
                ),
                "iteration limit",
            ),
            (CHAT.replace('text == ""', 'result["output"] == ""'), "returned ''"),
        ],
    },
    "09.4": {
        "right": [
            ASSISTANT,
            ASSISTANT.replace("max_iterations=3", "max_iterations=2"),
            ASSISTANT.replace('"{input}"', '"Question: {input}"'),
        ],
        "wrong": [
            (ASSISTANT.replace(", max_iterations=3", ""), "asked 15 times"),
            (ASSISTANT.replace("strict(", "("), "garbled"),
            (ASSISTANT.replace("forgiving(tool)", "tool"), "left out an argument"),
            (ASSISTANT.replace("in tools]", "in tools[:1]] + tools[1:]"), "on every tool"),
            (
                ASSISTANT.replace("tools = [", "given, tools = tools, [").replace(
                    "agent=agent, tools=tools", "agent=agent, tools=given"
                ),
                "to AgentExecutor",
            ),
            (
                ASSISTANT.replace(
                    "forgiving(tool)", 'setattr(tool, "handle_validation_error", True) or tool'
                ),
                "changed the caller's tools",
            ),
            (
                ASSISTANT.replace(
                    '("placeholder", "{chat_history}")', 'MessagesPlaceholder("chat_history")'
                ),
                "optional=True",
            ),
            (ASSISTANT.replace('("placeholder", "{chat_history}"),', ""), "chat_history slot"),
            (ASSISTANT.replace("return AgentExecutor", "return agent  #"), "only decides"),
            (ASSISTANT.replace("agent=agent, tools=tools", "agent=agent, tools=[]"), "Give tools"),
            (
                ASSISTANT.replace("SystemMessage(instructions)", '("system", "Be brief.")'),
                "as a system message",
            ),
            (ASSISTANT.replace("SystemMessage(", '("system", '), "taken for slots"),
            (ASSISTANT.replace("tools=tools", "tools=tools[:1]"), "tools parameter"),
            (ASSISTANT.replace('"user"', '"system"'), "should end with"),
            (ASSISTANT.replace("max_iterations=3", "max_iterations=1"), "after one request"),
            (
                ASSISTANT.replace("SystemMessage(instructions)", '("human", instructions)'),
                "as a system message",
            ),
            (ASSISTANT.replace("forgiving(tool)", OWN_COPY), "class of its own"),
            (
                ASSISTANT.replace(
                    "forgiving(tool)", f"{OWN_COPY} if type(tool) is StructuredTool else tool"
                ),
                "was replaced",
            ),
        ],
    },
}

EQUIVALENT = {
    "09.1": {
        "without ('system', 'Be brief.')": "The exercise is about the scratchpad alone.",
        "'Be brief.' -> ''": "The exercise is about the scratchpad alone.",
    },
    "09.4": {
        "3 -> 2": "Two requests are at most three.",
    },
}
