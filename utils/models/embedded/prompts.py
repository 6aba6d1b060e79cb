"""What the embedded model is shown: a prompt for its first calls, a log for later ones, and a plain
chat for the answer."""

import json
from typing import Any

from utils.models.embedded import examples
from utils.models.embedded.conversation import Call, Conversation, Turn
from utils.models.embedded.evidence import looks_failed, only_looks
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
    # The caller's system prompt goes with the question: among the tools, the model overlooks it.
    system = _paragraphs(TASK, FORMAT, TOOLS.format(to_json(described)))
    question = conversation.now.question
    if conversation.earlier:
        history = "\n".join(map(_recap, conversation.earlier))
        question = f"Earlier conversation:\n{history}\n\nNew question: {question}"
    return chat([("system", system), ("user", _paragraphs(conversation.system, question))])


def log_prompt(conversation: Conversation, tools: list[Json]) -> str:
    """The work so far as a log, which the model will go on with a call or with `done()`."""
    lines = ["Functions:"]
    for tool in tools:
        arguments = ", ".join(
            _argument(*pair) for pair in parameters_of(tool)["properties"].items()
        )
        lines.append(f"{tool['name']}({arguments}): {_one_line(tool.get('description') or '')}")
    if conversation.system:
        lines += ["", _one_line(conversation.system)]
    for turn in [*conversation.earlier, conversation.now]:
        lines += ["", f"Request: {_one_line(turn.question)}"]
        for call in turn.calls:
            lines.append(
                f"Call: {call.name}({to_json(call.arguments)}) -> {_one_line(call.result)}"
            )
        lines.append("Call:" if turn is conversation.now else "Call: done()")
    return examples.LOG + _as_text("\n".join(lines))


def fit_prompt(conversation: Conversation, tool: Json) -> str:
    """Asks for "yes" or "no": does this tool suit the question?"""
    arguments = ", ".join(parameters_of(tool)["properties"])
    function = f"{tool['name']}({arguments}): {_one_line(tool.get('description') or '')}"
    request = " ".join(turn.question for turn in [*conversation.earlier[-1:], conversation.now])
    return examples.FIT + _as_text(f"Function: {function}\nRequest: {_one_line(request)}\nAnswer:")


def answering_prompt(conversation: Conversation, schema: Json | None, has_tools: bool) -> str:
    brief = " Answer briefly." if has_tools else ""
    messages = [("system", conversation.system or f"You are a helpful assistant.{brief}")]
    for turn in conversation.earlier:
        messages += [("user", _with_facts(turn)), ("assistant", turn.answer)]
    now = conversation.now
    if schema is not None:
        instruction = f"Reply in JSON with this schema: {to_json(for_prompt(schema))}"
    elif _has_acted(now):
        instruction = "Going only by that, tell me what happened in a short sentence."
    elif now.calls:
        instruction = "Going only by that, tell me the answer in a short sentence."
    else:
        instruction = ""
    return chat([*messages, ("user", _paragraphs(_with_facts(now), instruction))])


def chat(messages: list[tuple[str, str]]) -> str:
    turns = (f"<|im_start|>{role}\n{_as_text(text)}<|im_end|>\n" for role, text in messages)
    return "".join(turns) + "<|im_start|>assistant\n"


def write_call(call: Call) -> str:
    return _as_text(to_json({"name": call.name, "arguments": call.arguments}))


def to_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _argument(name: str, schema: Json) -> str:
    choices = " or ".join(map(to_json, schema.get("enum", [])))
    about = " ".join(filter(None, [choices, _one_line(schema.get("description", ""))]))
    return f"{name}: {about}" if about else name


def _with_facts(turn: Turn) -> str:
    if not turn.calls:
        return turn.question
    # An error that a later call to the same tool got past would only mislead.
    mended = {call.name for call in turn.calls if not looks_failed(call)}
    calls = [c for c in turn.calls if not (c.name in mended and c.result.startswith("Error"))]
    # Told that it has "used" a tool, the model reports a refused refund as paid.
    if _has_acted(turn):
        return f"{turn.question}\n\nWhat your tools reported:\n{_facts(calls)}"
    return f"{turn.question}\n\nYou have already used your tools for this:\n{_facts(calls)}"


def _has_acted(turn: Turn) -> bool:
    return not all(only_looks({"name": call.name}) for call in turn.calls)


def _recap(turn: Turn) -> str:
    lines = [
        f"User: {turn.question}",
        _facts(turn.calls),
        turn.answer and f"Assistant: {turn.answer}",
    ]
    return "\n".join(filter(None, lines))


def _facts(calls: list[Call]) -> str:
    return "\n".join(f"- {_signature(call)} returned: {call.result}" for call in calls)


def _signature(call: Call) -> str:
    given = call.arguments.items() if isinstance(call.arguments, dict) else []
    return f"{call.name}({', '.join(f'{name}={to_json(value)}' for name, value in given)})"


def _as_text(text: str) -> str:
    """Break up `<|`, so that nothing a user or a tool says can pose as the end of a turn."""
    return text.replace("<|", "< |")


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))
