"""Have the model choose its next calls, if any. Every name and value here is the model's own."""

import json
from dataclasses import dataclass

from utils.models.embedded import evidence, prompts, schemas
from utils.models.embedded.conversation import Call, Conversation
from utils.models.embedded.writer import Writer
from utils.models.exchange import Json

# The model nearly always prefers calling to declining, but its doubt still shows. See
# docs/adapter.md for how these chances were chosen.
DECLINE = 0.025
GO_ON = 0.5
MAX_CALLS = 12  # for one question
MAX_TRIES = 2  # failures of one tool
MAX_ARGUMENT_TOKENS = 512


@dataclass
class Caller:
    writer: Writer
    conversation: Conversation
    tools: list[Json]
    required: bool
    parallel: bool

    def __post_init__(self) -> None:
        self.prompt = prompts.calling_prompt(self.conversation, self.tools)
        self.made = self.conversation.now.calls

    def next_calls(self) -> list[Call]:
        call = self._first_call()
        if call is None:
            return []
        calls = [call]
        while self.parallel and (call := self._sibling(calls)):
            calls.append(call)
        return calls

    def _first_call(self) -> Call | None:
        # Calls that worked are written back as the start of the model's own list. Then it has no
        # reason to repeat them, and ending that list is its way of saying that it has enough.
        done = [call for call in self.made if not evidence.looks_failed(call)]
        retrying = bool(self.made) and evidence.looks_failed(self.made[-1])
        if not self.required:
            if len(self.made) >= MAX_CALLS:
                return None
            if not self.made and self._chance_of_declining() > DECLINE:
                return None
            if self.made and not retrying and self._chance_of_more(done) < GO_ON:
                return None
        tool = self._pick(done, self.tools)
        if self.required and (unused := self._unused()) and tool not in unused:
            tool = tool if self._chance_of_more(done) >= GO_ON else self._pick(done, unused)
        call = self._fill(done, tool)
        if call is None or self.required:
            return call and (self._look_up_first(done, call, tool) or call)
        if self._is_a_repeat(call) or evidence.is_unasked_destruction(tool, self.conversation):
            return None
        return self._look_up_first(done, call, tool) or call

    def _look_up_first(self, done: list[Call], call: Call, tool: Json) -> Call | None:
        """If the call has an invented value, let the model try the tools that could find it."""
        others = [other for other in self._unused() if other is not tool]
        while sources := evidence.possible_sources(self._doubts(call, tool), others):
            source = self._pick(done, sources)
            look_up = self._fill(done, source)
            if look_up is None:
                return None
            if not any(self._doubts(look_up, source).values()):
                others.remove(source)
                if not evidence.possible_sources(self._doubts(look_up, source), others):
                    return look_up
            else:
                others.remove(source)
            call, tool = look_up, source  # the look-up needs a look-up of its own
        return None

    def _sibling(self, calls: list[Call]) -> Call | None:
        """Another call to the same tool. A different tool waits, as it may need these results."""
        listed = [call for call in self.made if not evidence.looks_failed(call)] + calls
        if len(self.made) + len(calls) >= MAX_CALLS or self._chance_of_more(listed) < 0.5:
            return None
        tool = self._pick(listed, self.tools)
        call = self._fill(listed, tool) if tool["name"] == calls[0].name else None
        if call is None or call in calls or call in self.made:
            return None
        new_numbers = any(self._doubts(call, tool).values())
        return None if new_numbers and not any(self._doubts(calls[0], tool).values()) else call

    def _is_a_repeat(self, call: Call) -> bool:
        failures = [c for c in self.made if c.name == call.name and evidence.looks_failed(c)]
        same = [earlier for earlier in self.made if earlier == call]
        return len(failures) >= MAX_TRIES or not all(map(evidence.is_worth_repeating, same))

    def _unused(self) -> list[Json]:
        return [tool for tool in self.tools if all(c.name != tool["name"] for c in self.made)]

    def _doubts(self, call: Call, tool: Json) -> dict[str, bool]:
        return evidence.unsupported(call, tool, self.conversation)

    def _chance_of_declining(self) -> float:
        """It declines either in prose or with an empty list."""
        opens = self.writer.chances(self.prompt).get("<", 0)
        closes = self.writer.chances(self.prompt + prompts.OPEN_LIST).get("]", 0)
        return 1 - opens * (1 - closes)

    def _chance_of_more(self, listed: list[Call]) -> float:
        chances = self.writer.chances(self._list(listed))
        return sum(chance for token, chance in chances.items() if token.startswith(","))

    def _pick(self, listed: list[Call], tools: list[Json]) -> Json:
        if len(tools) == 1:
            return tools[0]
        options = {f'{tool["name"]}",': tool for tool in tools}
        grammar = schemas.choice_grammar(options)
        return options[self.writer.write(self._next_item(listed), 80, grammar=grammar)]

    def _fill(self, listed: list[Call], tool: Json) -> Call | None:
        start = f'{self._next_item(listed)}{tool["name"]}", "arguments":'
        grammar = schemas.json_grammar(schemas.parameters_of(tool), before=" ", after="}")
        text = self.writer.write(start, MAX_ARGUMENT_TOKENS, grammar=grammar)
        return None if self.writer.ran_out else Call(tool["name"], json.loads(text[:-1]))

    def _list(self, listed: list[Call]) -> str:
        return self.prompt + prompts.OPEN_LIST + ", ".join(map(prompts.write_call, listed))

    def _next_item(self, listed: list[Call]) -> str:
        return self._list(listed) + (", " if listed else "") + '{"name": "'
