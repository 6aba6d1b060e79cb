"""The two ways in which the model writes a call. A grammar holds each to the tools' schemas."""

import json
from string import punctuation

from utils.models.embedded import prompts, schemas
from utils.models.embedded.conversation import Call, Conversation
from utils.models.embedded.writer import LIST, LOG, Writer
from utils.models.exchange import Json

MAX_ARGUMENT_TOKENS = 512


class Format:
    """`text` ends where a tool's name comes next. The marks stand round the name and arguments."""

    slot: int
    text: str
    before_name = after_name = after_pick = before_arguments = after_arguments = ""

    def __init__(self, writer: Writer, conversation: Conversation) -> None:
        self.writer = writer
        # Arguments are mostly copied, so ones far longer than their source are a runaway.
        now = conversation.now
        source = len(now.question) + sum(len(call.result) for call in now.calls)
        self._limit = min(128 + source, MAX_ARGUMENT_TOKENS)
        self._filled: dict[str, Call | None] = {}

    def pick(self, tools: list[Json]) -> Json:
        if len(tools) == 1:
            return tools[0]
        options = {self.before_name + tool["name"] + self.after_pick: tool for tool in tools}
        grammar = schemas.choice_grammar(options)
        return options[self.writer.write(self.text, 80, self.slot, grammar=grammar)]

    def fill(self, tool: Json) -> Call | None:
        """The model's arguments for this tool, or None if it never finishes them."""
        start = self.text + self.before_name + tool["name"] + self.after_name
        if start not in self._filled:
            schema = schemas.parameters_of(tool)
            grammar = schemas.json_grammar(schema, self.before_arguments, self.after_arguments)
            written = self.writer.write(start, self._limit, self.slot, grammar=grammar)
            ran_out = self.writer.ran_out
            self._filled[start] = None if ran_out else Call(tool["name"], json.loads(written[1:-1]))
        return self._filled[start]


class CallList(Format):
    """The JSON list that the model was trained to write: best for a question's first calls."""

    slot = LIST
    after_pick, after_name, before_arguments, after_arguments = '",', '", "arguments":', " ", "}"

    def __init__(self, writer: Writer, conversation: Conversation, tools: list[Json]) -> None:
        super().__init__(writer, conversation)
        self._prompt = prompts.calling_prompt(conversation, tools)
        self._list = self._prompt + prompts.OPEN_LIST
        self.text = self._list + '{"name": "'

    def add(self, call: Call) -> None:
        self._list = self.text.removesuffix('{"name": "') + prompts.write_call(call)
        self.text = self._list + ', {"name": "'

    def chance_of_declining(self) -> float:
        """It declines either in prose or with an empty list."""
        opens = self.writer.chances(self._prompt, LIST).get("<", 0)
        closes = self.writer.chances(self._list, LIST).get("]", 0)
        return 1 - opens * (1 - closes)

    def chance_of_more(self) -> float:
        """Whether a comma follows the last call. The closing `"}}` is split into different tokens
        before a comma than before a bracket, so we go back and follow each likely split."""

        def comma_after(text: str, closing: str) -> float:
            total = 0.0
            for token, chance in self.writer.chances(text, LIST).items():
                if token.startswith(f"{closing},"):
                    total += chance
                elif token and closing.startswith(token) and chance > 0.05:
                    total += chance * comma_after(text + token, closing.removeprefix(token))
            return total

        text = self._list.rstrip(punctuation).removesuffix(" ")
        return comma_after(text, self._list.removeprefix(text))


class CallLog(Format):
    """A log of calls and results, after worked examples: best once there are results to use."""

    slot = LOG
    before_name, after_pick, before_arguments, after_arguments = " ", '({"', "(", ")"

    def __init__(self, writer: Writer, conversation: Conversation, tools: list[Json]) -> None:
        super().__init__(writer, conversation)
        self.text = prompts.log_prompt(conversation, tools)

    def chance_of_done(self) -> float:
        return self.writer.chances(self.text, LOG).get(" done", 0)
