"""What the embedded model is shown: one prompt for choosing calls, another for answering.

SmolLM2 was trained to turn one question into a list of calls, and never to read a result. So each
step is put to it as a single question, with the results so far as facts.
"""

import json
from typing import Any

from utils.models.embedded.conversation import Call, Conversation, Turn
from utils.models.embedded.schemas import for_prompt, parameters_of
from utils.models.exchange import Json

# The wording that the model was trained on, from its model card (Hugging Face, Apache-2.0).
TASK = (
    "You are an expert in composing functions. You are given a question and a set of possible "
    "functions. \nBased on the question, you will need to make one or more function/tool calls to "
    "achieve the purpose. \nIf none of the functions can be used, point it out and refuse to "
    "answer. \nIf the given question lacks the parameters required by the function, also point it "
    "out."
)
TOOLS = "You have access to the following tools:\n<tools>{}</tools>"
FORMAT = (
    "The output MUST strictly adhere to the following format, and NO other text MUST be included."
    "\nThe example format is as follows. Please make sure the parameter type is correct. If no "
    "function call is needed, please make the tool calls an empty list '[]'.\n<tool_call>[\n"
    '{"name": "func_name1", "arguments": {"argument1": "value1", "argument2": "value2"}},\n'
    "... (more tool calls as required)\n]</tool_call>"
)
OPEN_LIST = "<tool_call>["


def calling_prompt(conversation: Conversation, tools: list[Json]) -> str:
    """What changes least comes first, so that llama.cpp's prefix cache serves most of it."""
    described = [
        {
            "type": "function",
            "function": {
                "name": tool["name"],
                "description": tool.get("description") or "",
                "parameters": for_prompt(parameters_of(tool)),
            },
        }
        for tool in tools
    ]
    system = _paragraphs(TASK, FORMAT, TOOLS.format(to_json(described)), conversation.system)
    now = conversation.now
    question = now.question
    if conversation.earlier:
        history = "\n".join(map(_recap, conversation.earlier))
        question = f"Earlier conversation:\n{history}\n\nNew question: {question}"
    known = f"Known so far:\n{_facts(now.calls)}" if now.calls else ""
    return chat([("system", system), ("user", _paragraphs(question, known))])


def answering_prompt(conversation: Conversation, schema: Json | None, has_tools: bool) -> str:
    brief = " Answer briefly." if has_tools else ""
    messages = [("system", conversation.system or f"You are a helpful assistant.{brief}")]
    for turn in conversation.earlier:
        messages += [("user", _with_facts(turn)), ("assistant", turn.answer)]
    now = conversation.now
    if schema is not None:
        instruction = f"Reply in JSON with this schema: {to_json(for_prompt(schema))}"
    elif now.calls:
        instruction = "Reply to the request in one or two plain sentences, using the results above."
    else:
        instruction = ""
    return chat([*messages, ("user", _paragraphs(_with_facts(now), instruction))])


def chat(messages: list[tuple[str, str]]) -> str:
    """ChatML. `<|` is broken up so that no text can pose as the end of its turn."""
    turns = (
        f"<|im_start|>{role}\n{text.replace('<|', '< |')}<|im_end|>\n" for role, text in messages
    )
    return "".join(turns) + "<|im_start|>assistant\n"


def write_call(call: Call) -> str:
    return to_json({"name": call.name, "arguments": call.arguments}).replace("<|", "< |")


def to_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _with_facts(turn: Turn) -> str:
    if not turn.calls:
        return turn.question
    return f"Request: {turn.question}\n\nResults:\n{_facts(turn.calls)}"


def _recap(turn: Turn) -> str:
    lines = [
        f"User: {turn.question}",
        _facts(turn.calls),
        turn.answer and f"Assistant: {turn.answer}",
    ]
    return "\n".join(filter(None, lines))


def _facts(calls: list[Call]) -> str:
    def fact(call: Call) -> str:
        given = call.arguments.items() if isinstance(call.arguments, dict) else []
        arguments = ", ".join(f"{name}={to_json(value)}" for name, value in given)
        return f"- {call.name}({arguments}) returned: {call.result}"

    return "\n".join(map(fact, calls))


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))
