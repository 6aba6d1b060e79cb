"""Have the model choose its next calls, if any. Every name and value is the model's own: the rules
here only hold a call back, or ask again with fewer tools."""

from utils.models.embedded import evidence, prompts
from utils.models.embedded.conversation import Call, Conversation
from utils.models.embedded.formats import CallList, CallLog, Format
from utils.models.embedded.writer import FIT, Writer
from utils.models.exchange import Json

# The model nearly always prefers calling to declining, but its doubt still shows as a probability.
# docs/adapter.md says how these were chosen.
SURELY_CALL, SURELY_DECLINE = 0.028, 0.85  # between these, it is asked whether the tool fits
MISFIT = 0.72
MISFIT_OF_A_GUESS = 0.45  # the call has a value that nobody mentioned and no tool could find
MISFIT_OF_A_LIKELY_GUESS = 0.65  # but the model is sure, or the question names the tool
MISFIT_IN_ANOTHER_SCRIPT = 0.85  # it doubts whatever it can barely read
DONE = 0.18
DONE_WITH_LOOSE_ENDS = 0.8  # the last call failed, or the question names a tool not yet used
DONE_BEFORE_A_CHANGE = 0.04  # the next tool changes something, and the question lacks its verb
MAX_CALLS = 12  # for one question
MAX_FAILURES = 2  # of one tool


class Caller:
    def __init__(self, writer: Writer, conversation: Conversation, tools: list[Json]) -> None:
        self.writer, self.conversation, self.tools = writer, conversation, tools
        self.question, self.made = conversation.now.question, conversation.now.calls
        used = {call.name for call in self.made if not evidence.looks_failed(call)}
        self.unused = [tool for tool in tools if tool["name"] not in used]

    def next_calls(self, required: bool, parallel: bool) -> list[Call]:
        if self.made:
            call = self._later_call(required)
            return [call] if call else []
        listing = CallList(self.writer, self.conversation, self.tools)
        doubt = 0 if required else listing.chance_of_declining()
        if doubt > SURELY_DECLINE:
            return []
        tool = listing.pick(self.tools)
        if not required and self._is_a_misfit(listing.fill(tool), tool, doubt <= SURELY_CALL):
            return []
        calls: list[Call] = []
        call = self._propose(listing, tool, required)
        while call:
            calls.append(call)
            listing.add(call)
            call = self._sibling(listing, calls) if parallel else None
        return calls

    def _later_call(self, required: bool) -> Call | None:
        log = CallLog(self.writer, self.conversation, self.tools)
        done = log.chance_of_done() if len(self.made) < MAX_CALLS else 1
        if tools := self._still_open(done):
            tool = log.pick(tools)
            asked_for = tool in self.unused and evidence.is_asked_for(self.question, tool)
            if evidence.only_looks(tool) or asked_for or done <= DONE_BEFORE_A_CHANGE:
                return self._propose(log, tool, required)
        return self._propose(log, log.pick(self.unused or self.tools), True) if required else None

    def _still_open(self, done: float) -> list[Json]:
        """The tools that may still be called, when the model is this sure that it has finished."""
        if done > DONE_WITH_LOOSE_ENDS:
            return []
        if done <= DONE or evidence.looks_failed(self.made[-1]):
            return self.tools
        return [tool for tool in self.unused if evidence.is_named_in(self.question, tool)]

    def _propose(self, form: Format, first: Json, required: bool) -> Call | None:
        """The model's first choice or, if that is held back, its second among the look-ups."""
        tool = first
        call = self._vetted(form, tool)
        others = [t for t in self.unused if t is not tool and evidence.only_looks(t)]
        if call is None and others:
            tool = form.pick(others)
            call = self._vetted(form, tool)
            if call and not required and not self._follows_on(call, tool):
                return None
        return call or (form.fill(first) if required else None)

    def _vetted(self, form: Format, tool: Json) -> Call | None:
        if evidence.is_unasked_destruction(tool, self.conversation):
            return None
        call = form.fill(tool)
        if call is None or self._is_a_repeat(call):
            return None
        if look_up := self._look_up(form, call, tool, self.unused):
            return look_up
        if evidence.wanders(call, tool, self.conversation):
            return None
        # A guess can start a job. It cannot be a reason to carry one on.
        return None if self.made and self._invents_a_number(call, tool) else call

    def _look_up(self, form: Format, call: Call, tool: Json, tools: list[Json]) -> Call | None:
        """If the call has a doubtful value, let the model try the tools that could find it."""
        others = [other for other in tools if other is not tool]
        sources = evidence.possible_sources(self._doubts(call, tool), others)
        sources = sources or ([] if self.made else evidence.owners(call, others, self.question))
        if not sources:
            return None
        source = form.pick(sources)
        look_up = form.fill(source)
        if look_up is None or self._is_a_repeat(look_up):
            return None
        if evidence.wanders(look_up, source, self.conversation):
            return None
        deeper = self._look_up(form, look_up, source, others)
        return deeper or (None if self._invents_a_number(look_up, source) else look_up)

    def _sibling(self, listing: CallList, calls: list[Call]) -> Call | None:
        """Another call to the same tool. A different tool waits, as it may need these results."""
        if len(calls) >= MAX_CALLS or listing.chance_of_more() < 0.5:
            return None
        tool = listing.pick(self.tools)
        call = listing.fill(tool) if tool["name"] == calls[0].name else None
        if call is None or call in calls:
            return None
        waits = self._invents_a_number(call, tool) and not self._invents_a_number(calls[0], tool)
        return None if waits else call

    def _is_a_misfit(self, call: Call | None, tool: Json, sure: bool) -> bool:
        """Ask whether the tool suits the question, more strictly if its arguments are a guess."""
        doubts = self._doubts(call, tool) if call else {}
        others = [other for other in self.tools if other is not tool]
        guess = bool(doubts) and not evidence.possible_sources(doubts, others)
        if sure and not (guess and any(doubts.values())):
            return False
        if evidence.in_another_script(self.question):
            limit = MISFIT_IN_ANOTHER_SCRIPT
        elif not guess:
            limit = MISFIT
        elif sure or evidence.is_named_in(self.question, tool):
            limit = MISFIT_OF_A_LIKELY_GUESS
        else:
            limit = MISFIT_OF_A_GUESS
        chances = self.writer.chances(prompts.fit_prompt(self.conversation, tool), FIT)
        yes, no = chances.get(" yes", 0), chances.get(" no", 0)
        return no > limit * (yes + no)

    def _is_a_repeat(self, call: Call) -> bool:
        failures = [c for c in self.made if c.name == call.name and evidence.looks_failed(c)]
        same = [earlier for earlier in self.made if earlier == call]
        return (
            len(failures) >= MAX_FAILURES
            or not all(map(evidence.is_worth_repeating, same))
            or evidence.asks_nothing_new(call, self.made)
        )

    def _follows_on(self, call: Call, tool: Json) -> bool:
        """A second choice must rest on what has been said, or on a result."""
        return not self._doubts(call, tool) or evidence.uses_a_result(call, self.made)

    def _invents_a_number(self, call: Call, tool: Json) -> bool:
        return any(self._doubts(call, tool).values())

    def _doubts(self, call: Call, tool: Json) -> dict[str, bool]:
        return evidence.unsupported(call, tool, self.conversation)
