"""Answer an OpenAI chat request with the embedded model. docs/adapter.md tells how.

This renders a prompt, holds the output to a grammar, and parses it. The model decides the rest.
"""

import re
from functools import partial

from utils.models.embedded import grammar, plans, prompt
from utils.models.embedded.engine import Engine
from utils.models.embedded.legacy import modernise
from utils.models.embedded.planning import ASK_USER, make_plan
from utils.models.exchange import Json, Listener, Refused, Reply

PLAN_TOKENS = 400
STEP_TOKENS = 1024  # for a check and its calls
ANSWER_TOKENS = 512  # unless the request sets a limit
_LOG_LINES = ("\nNext:", "\nCall:")  # an answer ends where the model would go on with the log
# A check that holds a figure from nowhere is written again, from these words on.
_UNSAID = "Check: The results do not give that directly."
# It is too ready to stop after the first of several calls. These tokens end a call: with a line
# break, another follows.
_GO_ON = [['"}\n', 1.0], ["}\n", 1.0], ['"}', -1.0], ["}", -1.0]]
_SAMPLING = ("temperature", "top_p", "seed", "frequency_penalty", "presence_penalty")


def reply_to(request: Json, engine: Engine, listener: Listener) -> Reply:
    request = modernise(request)
    if request.get("n") not in (None, 1):
        raise Refused("The embedded model writes one reply at a time: 'n' must be 1.", "n")
    messages, choice = request["messages"], request.get("tool_choice")
    tools = [tool["function"] for tool in request.get("tools") or [] if choice != "none"]
    schema = _answer_schema(request.get("response_format") or {})
    sampling = {name: request[name] for name in _SAMPLING if request.get(name) is not None}
    reply, quietly, examples = Reply(), listener.without_text(), 0

    def write(text: str, limit: int, listener: Listener, **options: object) -> str:
        body = {"prompt": text, "n_predict": limit, "temperature": 0, **sampling, **options}
        written = engine.complete(body, listener)
        reply.finish_reason = written.finish_reason
        reply.prompt_tokens = reply.prompt_tokens or written.prompt_tokens - examples
        reply.completion_tokens += written.completion_tokens
        return written.content or ""

    def write_plan(begun: str, **options: object) -> str:
        return write(text + begun, PLAN_TOKENS, quietly, **options)

    if tools or any(message["role"] == "tool" for message in messages):
        examples = engine.resume(prompt.EXAMPLES, listener)
        required, names = choice == "required", [tool["name"] for tool in tools]
        may_ask = bool(tools) and not (required or schema or ASK_USER["name"] in names)
        offered = [*tools, ASK_USER] if may_ask else tools
        text, since = prompt.with_tools(messages, offered)
        key = text + grammar.for_plan(offered, required)
        if not (since and (plan := plans.recall(key))):
            before = messages[: len(messages) - len(since)]
            plans.keep(key, plan := make_plan(write_plan, offered, required, before))
        if since:  # the plan counts as output only at the step that it was first written for
            reply = Reply()
        text += prompt.progress(plan, since)
        together = plans.due_together(plan, [*prompt.called(since).values()])
        most = 1 if request.get("parallel_tool_calls") is False else together
        rules = partial(grammar.for_step, tools, required, most, may_ask)
        first, weights = rules("Check:" if since else None), _GO_ON if together else []
        step = write(text, STEP_TOKENS, quietly, grammar=first, logit_bias=weights)
        if since and _figures(step.partition("\n")[0]) - _figures(prompt.said(messages) + plan):
            second = write(text + _UNSAID, STEP_TOKENS, quietly, grammar=rules(""))
            # If the figure was only miscopied, our words must not make it pay or send twice.
            repeats = {call["name"] for call in _calls(second)} & {*prompt.called(since).values()}
            step = step if repeats else f"{_UNSAID} {second}"
        check = step.partition("\n")[0] + "\n" if since else ""
        reply.thought, reply.tool_calls = (check or plan).strip(), _calls(step)
        if reply.tool_calls:
            reply.finish_reason = "length" if reply.finish_reason == "length" else "tool_calls"
            return reply
        text += step if schema is None else check + prompt.json_answer(schema)
    else:
        text = prompt.chat(messages, schema)

    limit = request.get("max_completion_tokens") or request.get("max_tokens") or ANSWER_TOKENS
    stop = [*(request.get("stop") or []), *(_LOG_LINES if examples else ())]
    if examples and text.rpartition("\n")[2].startswith("Ask in"):
        stop.append("\nAnswer in")  # or it may go on to answer its own question
    shape = {} if schema is None else {"grammar": grammar.for_json(schema)}
    reply.content = write(text, limit, listener, stop=stop, **shape)
    return reply


def _figures(text: str) -> set[float]:
    return set(map(float, re.findall(r"\d+(?:\.\d+)?", re.sub(r"(?<=\d),(?=\d{3})", "", text))))


def _calls(step: str) -> list[Json]:
    """Arguments that a limit cut short stay as they are."""
    calls = re.findall(r"^Call: (\S+) (.*)", step, re.MULTILINE)
    return [{"name": name, "arguments": arguments} for name, arguments in calls]


def _answer_schema(response_format: Json) -> Json | None:
    if response_format.get("type") == "json_schema":
        return response_format["json_schema"].get("schema") or {"type": "object"}
    return {"type": "object"} if response_format.get("type") == "json_object" else None
