"""Lesson 09's assistant and its conversation, as a job would meet them."""

import json

import httpx2
import pytest
from langchain_classic.agents import AgentExecutor, create_tool_calling_agent
from langchain_core.messages import AIMessage
from langchain_core.tools import BaseTool, tool
from langchain_openai import ChatOpenAI
from pydantic import BaseModel, ValidationError

from checks.agent_probes import GarblingModel, count_stock, stock_call, stuck_model
from checks.block_replies import BlockModel
from tests.lessons.saved import output_of, pasted
from utils import ScriptedModel


@pytest.fixture
def lesson():
    names = {"AgentExecutor": AgentExecutor, "create_tool_calling_agent": create_tool_calling_agent}
    cells = ("import ChatPromptTemplate", "def chat", "def strict", "def make_assistant")
    return pasted("09", *cells, AIMessage=AIMessage, **names)


def test_a_stop_notice_is_neither_shown_nor_remembered(lesson):
    executor, history = lesson.make_assistant(stuck_model(), [count_stock.model_copy()], ""), []
    assert lesson.chat(executor, history, "Mice?") == "Sorry, I could not finish."
    assert history == [("human", "Mice?"), ("ai", "Sorry, I could not finish.")]


@pytest.mark.parametrize(("own_words", "told"), [(False, "Field required"), ("Which?", "Which?")])
def test_the_model_can_mend_a_bad_argument(lesson, own_words, told):
    model = ScriptedModel(turns=[{"name": "count_stock"}, stock_call(), "Seven."])
    tools = [count_stock.model_copy(update={"handle_validation_error": own_words})]
    assert lesson.chat(lesson.make_assistant(model, tools, ""), [], "Mice?") == "Seven."
    assert told in model.requests[1][-1].text


def test_the_callers_tools_still_raise(lesson):
    tools = [count_stock.model_copy()]
    lesson.make_assistant(stuck_model(), tools, "")
    with pytest.raises(ValidationError):
        tools[0].invoke({})


def test_two_assistants_book_from_one_count_of_beds(lesson):
    class Book(BaseTool):
        name: str = "book"
        description: str = "Book a bed."
        left: int = 5

        def _run(self):
            self.left -= 1

    book = Book()
    for _ in range(2):
        model = ScriptedModel(turns=[{"name": "book"}, "Booked."])
        lesson.chat(lesson.make_assistant(model, [book], ""), [], "A bed, please.")
    assert book.left == 3


def test_a_damaged_records_values_do_not_reach_the_model(lesson):
    class Patient(BaseModel):
        born: int

    chart = tool("chart", description="Read a chart.")(lambda: Patient(born="900101-1234567"))
    model = ScriptedModel(turns=[{"name": "chart"}, "Sorry."])
    lesson.chat(lesson.make_assistant(model, [chart], ""), [], "My chart?")
    told = model.requests[1][-1].text
    assert "born" in told and "900101" not in told


def test_an_error_is_not_passed_off_as_a_direct_answer(lesson):
    direct = count_stock.model_copy(update={"return_direct": True})
    executor = lesson.make_assistant(ScriptedModel(turns=[{"name": "count_stock"}]), [direct], "")
    with pytest.raises(ValidationError):
        lesson.chat(executor, [], "Mice?")


def unchecked(lesson, model, tools):
    return AgentExecutor(agent=create_tool_calling_agent(model, tools, lesson.prompt), tools=tools)


def test_the_words_beside_a_garbled_call_are_no_answer(lesson):
    model = GarblingModel(turns=["Let me look."], repeat=True)
    assert lesson.chat(unchecked(lesson, model, [count_stock]), [], "Mice?") == "Let me look."
    executor = lesson.make_assistant(model, [count_stock], "")
    assert lesson.chat(executor, [], "Mice?") == "Sorry, I could not finish."
    before, after = output_of("09", "garbled = ").splitlines()
    assert "Let me look." in before and "Agent stopped" in after


def client_that_is_cut_off(arguments):
    """OpenAI's real client. Its first reply ends in the middle of a call."""

    def reply(request):
        body = json.loads(request.content)
        call = {"index": 0, "id": "1", "function": {"name": "pay", "arguments": arguments}}
        first = body["messages"][-1]["role"] == "user"
        said = {"tool_calls": [call | {"type": "function"}]} if first else {"content": "Paid."}
        choice = {"index": 0, "finish_reason": "length" if first else "stop"}
        choice["delta" if body["stream"] else "message"] = said | {"role": "assistant"}
        text = json.dumps({"id": "1", "model": "any", "choices": [choice]})
        if body["stream"]:
            return httpx2.Response(200, text=f"data: {text}\n\ndata: [DONE]\n\n")
        return httpx2.Response(200, json=json.loads(text))

    http = httpx2.Client(transport=httpx2.MockTransport(reply))
    unplugged = {"http_client": http, "openai_proxy": None, "http_socket_options": ()}
    return ChatOpenAI(model="any", api_key="none", **unplugged)


def test_half_a_call_is_not_run(lesson):
    paid = []

    @tool
    def pay(amount: int) -> None:
        """Pay."""
        paid.append(amount)

    model = client_that_is_cut_off('{"amount": 15')
    answer = lesson.chat(lesson.make_assistant(model, [pay], ""), [], "Pay 15000.")
    assert answer == "Sorry, I could not finish." and not paid
    lesson.chat(unchecked(lesson, model, [pay]), [], "Pay 15000.")
    assert paid == [15]


@pytest.mark.parametrize(
    ("result", "answer"),
    [
        (["4", "12"], "4\n12"),
        ([{"type": "text", "text": "A map."}, {"type": "image", "base64": "AAAA"}], "A map."),
        ("Seven.", "Seven."),
    ],
)
def test_a_direct_result_is_the_answer(lesson, result, answer):
    look = tool("look", description="Look.", return_direct=True)(lambda: result)
    executor, history = unchecked(lesson, ScriptedModel(turns=[{"name": "look"}]), [look]), []
    assert lesson.chat(executor, history, "Mice?") == answer == history[-1][1]


def test_the_blocks_of_a_reply_that_follows_a_tool_are_joined(lesson):
    executor = unchecked(lesson, BlockModel(turns=[stock_call(), "We have 7."]), [count_stock])
    assert lesson.chat(executor, [], "Mice?") == "We have 7."
