"""Lesson 04's solutions, as a job would meet them."""

from typing import Annotated

import pytest
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage
from langchain_core.tools import (
    BaseTool,
    InjectedToolArg,
    InjectedToolCallId,
    StructuredTool,
    ToolException,
    tool,
)
from pydantic import BaseModel, ValidationError, field_validator

from tests.lessons.saved import pasted


def test_a_garbled_call_needs_a_result_like_any_other():
    would_accept = pasted("04", "def would_accept").would_accept
    garbled = AIMessage("", invalid_tool_calls=[{"name": "add", "args": '{"a":', "id": "1"}])
    asked = [HumanMessage("Go."), garbled]
    answered = [*asked, ToolMessage("Not JSON.", tool_call_id="1", status="error")]
    assert (would_accept(asked), would_accept(answered)) == (False, True)


class Order(BaseModel):
    number: int

    @field_validator("number")
    @classmethod
    def issued(cls, number):
        if number > 100:
            raise ValueError("no such order yet")
        return number


def read_damaged_record(number: int):
    """Look an order up."""
    return Order(number="damaged")


class NoSchema(BaseTool):
    name: str = "look_up"
    description: str = "Look an order up."

    def _run(self, number: int):
        return read_damaged_record(number)


def look_up(schema):
    return StructuredTool.from_function(read_damaged_record, name="look_up", args_schema=schema)


def call(**args):
    return {"type": "tool_call", "id": "1", "name": "look_up", "args": args}


@pytest.fixture
def run_safely():
    return pasted("04", "def run_safely", ToolMessage=ToolMessage).run_safely


@pytest.mark.parametrize(
    "faulty",
    [look_up(None), look_up(Order), look_up(Order.model_json_schema()), NoSchema()],
    ids=["hints", "same class", "JSON schema", "no schema"],
)
def test_a_validation_error_from_the_tools_own_code_gets_out(run_safely, faulty):
    with pytest.raises(ValidationError, match="damaged"):
        run_safely(call(number=7), [faulty])


@pytest.mark.parametrize(("number", "words"), [("x", "valid integer"), (101, "no such order")])
def test_refused_arguments_go_back_to_the_model(run_safely, number, words):
    message = run_safely(call(number=number), [look_up(Order)])
    assert message.status == "error" and words in message.text


def test_an_argument_that_langchain_fills_in_is_not_asked_of_the_model(run_safely):
    @tool("look_up")
    def with_id(call_id: Annotated[str, InjectedToolCallId]):
        """Give the call's id."""
        return call_id

    assert run_safely(call(), [with_id]).text == "1"


def test_an_answered_call_keeps_its_failure_and_its_artifact():
    @tool(response_format="content_and_artifact")
    def chart(number: int):
        """Draw an order."""
        if not number:
            raise ToolException("No order.")
        return {"paid": True}, b"picture"

    chart.handle_tool_error = True
    answer_call = pasted("04", "def answer_call", ToolMessage=ToolMessage).answer_call
    assert answer_call(call(number=0), chart).status == "error"
    message = answer_call(call(number=1), chart)
    assert (message.text, message.artifact) == ('{"paid": true}', b"picture")


def test_a_hidden_argument_does_not_turn_a_bug_into_the_models_mistake(run_safely):
    @tool("look_up")
    def with_id(number: int, call_id: Annotated[str, InjectedToolCallId]):
        """Look an order up."""
        return read_damaged_record(number)

    with pytest.raises(ValidationError, match="damaged"):
        run_safely(call(number=7), [with_id])
    assert "Field required" in run_safely(call(), [with_id]).text


def test_the_model_is_not_invited_to_say_who_the_user_is(run_safely):
    @tool("look_up")
    def mine(user: Annotated[str, InjectedToolArg]):
        """List the user's orders."""

    with pytest.raises(ValidationError, match="user"):
        run_safely(call(), [mine])
