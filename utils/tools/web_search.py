"""Web search through Tavily (https://docs.tavily.com). Live use needs TAVILY_API_KEY."""

import os
import re
from datetime import date
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Annotated, Any

import requests
from langchain_core.tools import ToolException, tool
from langchain_tavily import TavilySearch
from pydantic import BaseModel, ValidationError

from utils.services.addresses import service_url
from utils.tools import web_api
from utils.tools.web_api import is_sample, shorten

SERVICE = "The search service"
MAX_QUERY_LENGTH = 400
MAX_RESULTS = 3


class Page(BaseModel):
    title: str
    url: str
    content: str
    published_date: str | None = None


class Results(BaseModel):
    results: list[Page]


@tool
def search_web(query: Annotated[str, "A few words to search for"]) -> str:
    """Search the web for news and other current information."""
    query = query.strip()
    if not 0 < len(query) <= MAX_QUERY_LENGTH:
        raise ToolException(f"Give a search query of 1 to {MAX_QUERY_LENGTH} characters.")
    url = service_url("tavily")
    sample = is_sample(url)
    pages = _search(url, "sample-key" if sample else _key(), query)[:MAX_RESULTS]
    if not pages:
        source = "The sample data" if sample else "Tavily"
        raise ToolException(f"{source} has no pages on {shorten(query, 60)!r}. Try other words.")
    lines = [
        f"{shorten(page.title, 100)}: {shorten(page.content, 300)} {shorten(page.url, 200)}"
        for page in pages
    ]
    credit = f"sample data, {pages[0].published_date}" if sample else f"Tavily, {date.today()}"
    return "\n".join([*lines, f"({credit})"])


search_web.handle_tool_error = True


def _key() -> str:
    if key := os.environ.get("TAVILY_API_KEY", "").strip():
        return key
    raise ToolException("Web search has no key. Tell the user to set TAVILY_API_KEY in .env.")


def _search(url: str, key: str, query: str) -> list[Page]:
    client = TavilySearch(
        api_base_url=url, tavily_api_key=key, max_results=MAX_RESULTS, handle_tool_error=False
    )
    reply = _invoke_in_time(client, query)
    if isinstance(reply, ToolException):  # how TavilySearch says that it found nothing
        return []
    if isinstance(reply, dict) and "error" in reply:  # it returns failures, and does not raise
        raise _explain(reply["error"])
    try:
        return Results.model_validate(reply).results
    except ValidationError as error:
        raise web_api.unreadable(SERVICE) from error


def _invoke_in_time(client: TavilySearch, query: str) -> Any:
    """TavilySearch takes no time-out, so it runs in a thread that we can stop waiting for.

    Its async form could be cancelled outright, but that one ignores proxy settings.
    """
    outcome: SimpleQueue[Any] = SimpleQueue()

    def invoke() -> None:
        try:
            outcome.put(client.invoke({"query": query}))
        except Exception as error:
            outcome.put(error)

    Thread(target=invoke, daemon=True).start()
    try:
        return outcome.get(timeout=web_api.TIMEOUT_SECONDS)
    except Empty:
        raise web_api.timed_out(SERVICE) from None


def _explain(error: object) -> ToolException:
    if isinstance(error, requests.ConnectionError):
        return web_api.unreachable(SERVICE)
    found = re.match(r"Error (\d{3})", str(error))
    if not found:
        return web_api.unreadable(SERVICE)
    status = int(found[1])
    if status == 401:
        return ToolException("Tavily rejected the key. Tell the user to check TAVILY_API_KEY.")
    if status in (432, 433):
        return ToolException("The Tavily plan's limit is used up. Tell the user; do not retry.")
    return web_api.refused(SERVICE, status)
