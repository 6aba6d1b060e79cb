"""Lesson 11's search wrapper, as a job would meet it."""

from threading import Event
from types import SimpleNamespace

from tests.lessons.saved import pasted


def search_with(invoke):
    tavily = SimpleNamespace(invoke=invoke)
    lesson = pasted("11", "def search_web", tavily=tavily, measure=repr, show=list)
    lesson.PATIENCE = 0.5
    call = {"type": "tool_call", "id": "1", "name": "search_web", "args": {"query": "fees"}}
    return lesson.search_web.invoke(call)


def test_a_failed_search_is_an_error_without_its_details():
    result = search_with(lambda _: {"error": ValueError("key tvly-123")})
    assert result.status == "error" and "tvly" not in result.text


def test_a_search_that_hangs_is_given_up():
    finished = Event()
    result = search_with(lambda _: finished.wait(30))
    finished.set()
    assert result.status == "error"


def test_a_page_keeps_its_address():
    page = {"title": "Fees", "content": "x" * 9_000, "url": "https://example.com/fees"}
    result = search_with(lambda _: {"results": [page]})
    assert result.artifact == [page["url"]] and len(result.text) < 500
