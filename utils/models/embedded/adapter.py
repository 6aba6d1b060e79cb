"""Answer an OpenAI chat request with the embedded model. docs/adapter.md tells how.

This renders a prompt, holds the output to a grammar, and parses it. The model decides the rest.
"""

import re

from utils.models.embedded import grammar, plans, prompt
from utils.models.embedded.engine import Engine
from utils.models.embedded.legacy import modernise
from utils.models.exchange import Json, Listener, Refused, Reply

PLAN_TOKENS = 400
STEP_TOKENS = 1024  # for a check and its calls
ANSWER_TOKENS = 512  # unless the request sets a limit
# The model is too ready to use a tool that is merely near the subject. This makes the plan of
# calling nothing about 3.5 times as likely, whatever the tools are.
RESTRAINT = [[" None", 1.25]]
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

    if tools or any(message["role"] == "tool" for message in messages):
        examples = engine.resume(prompt.EXAMPLES, listener)
        text, since = prompt.with_tools(messages, tools)
        rules = grammar.for_plan(tools, choice == "required")
        if not (since and (plan := plans.recall(text + rules))):
            plan = write(text, PLAN_TOKENS, quietly, grammar=rules, logit_bias=RESTRAINT)
            plans.keep(text + rules, plan)
        if since:  # the plan counts as output only at the step that it was first written for
            reply = Reply()
        text += prompt.progress(plan, since)
        parallel = request.get("parallel_tool_calls") is not False
        rules = grammar.for_step(tools, choice == "required", parallel, check=bool(since))
        step = write(text, STEP_TOKENS, quietly, grammar=rules)
        check = step.partition("\n")[0] + "\n" if since else ""
        reply.thought, reply.tool_calls = (check or plan).strip(), _calls(step)
        if reply.tool_calls:
            reply.finish_reason = "length" if reply.finish_reason == "length" else "tool_calls"
            return reply
        text += step if schema is None else check + prompt.json_answer(schema)
    else:
        text = prompt.chat(messages, schema)

    limit = request.get("max_completion_tokens") or request.get("max_tokens") or ANSWER_TOKENS
    stop = request.get("stop") or []
    shape = {} if schema is None else {"grammar": grammar.for_json(schema)}
    reply.content = write(text, limit, listener, stop=stop, **shape)
    return reply


def _calls(step: str) -> list[Json]:
    """Arguments that a limit cut short stay as they are."""
    calls = re.findall(r"^Call: (\S+) (.*)", step, re.MULTILINE)
    return [{"name": name, "arguments": arguments} for name, arguments in calls]


def _answer_schema(response_format: Json) -> Json | None:
    if response_format.get("type") == "json_schema":
        return response_format["json_schema"].get("schema") or {"type": "object"}
    return {"type": "object"} if response_format.get("type") == "json_object" else None
