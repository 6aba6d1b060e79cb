"""Tavily's `POST /search` (https://docs.tavily.com), over a few made-up pages."""

import json
import re
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from utils.services.stand_in import Reply, Request, StandIn
from utils.settings import DATA_DIR

_COMMON_WORDS = re.compile(
    r"\b(a|an|and|any|are|at|by|can|do|does|for|from|how|i|in|is|it|its|of|on|or|s|the|this|to"
    r"|we|what|when|which|who|with)\b"
)


class Search(BaseModel):
    query: str = Field(min_length=1, max_length=400)
    max_results: int = Field(5, ge=0, le=20)


def answer(request: Request) -> Reply:
    if (request.method, request.path) != ("POST", "/search"):
        return error(404, "Not Found")
    if not re.fullmatch(r"Bearer \S+", request.authorization):
        return error(401, "Unauthorized: missing or invalid API key.")
    try:
        search = Search.model_validate_json(request.body)
    except ValidationError as problem:
        first = problem.errors()[0]
        return error(400, f"{'.'.join(map(str, first['loc'])) or 'body'}: {first['msg']}.")

    sample = json.loads((DATA_DIR / "search_pages.json").read_text(encoding="utf-8"))
    results = [
        {
            "url": f"https://example.com/{page['slug']}",
            "title": f"{page['title']} (made-up sample page)",
            "content": page["content"],
            "score": _score(search.query, page),
            "published_date": sample["date"],
            "raw_content": None,
        }
        for page in sample["pages"]
    ]
    results.sort(key=lambda result: -result["score"])
    close = [result for result in results if result["score"] > 0.75 * results[0]["score"]]
    return _found(search.query, close[: search.max_results])


def _score(query: str, page: dict[str, str]) -> float:
    """The share of the query's words on the page. Title words and keywords count double."""
    words, text = _stems(query), _stems(page["content"])
    heading = _stems(f"{page['title']} {page['keywords']}")
    points = 2 * len(words & heading) + len(words & text - heading)
    return round(points / (2 * len(words)), 2) if words else 0


def _stems(text: str) -> set[str]:
    """Words cut to their beginnings, so that "ships" meets "shipping" and 일본에 meets 일본."""
    words = re.findall(r"\w+", _COMMON_WORDS.sub(" ", text.casefold()))
    return {word.removesuffix("s")[:4] if word.isascii() else word[:2] for word in words}


def _found(query: str, results: list[dict[str, Any]]) -> Reply:
    # The time and id never change, because a recorded conversation may quote the whole reply.
    return 200, {
        "query": query,
        "answer": None,
        "images": [],
        "results": results,
        "response_time": 0.0,
        "request_id": "sample",
    }


def error(status: int, message: str) -> Reply:
    return status, {"detail": {"error": message}}


STAND_IN = StandIn(answer, error, empty=_found("", []))
