"""Checks for 05 · Tools that call web APIs."""

import io
import re
from collections.abc import Callable
from typing import Any
from unittest.mock import patch

import requests
from langchain_core.tools import BaseTool, ToolException

from utils.exercises.registry import NotAttempted, Wrong, exercise
from utils.messages import tr
from utils.services.addresses import service_url
from utils.services.faults import service_fault

from .probes import require, require_tool, stand_ins_only


@exercise(
    "05.1",
    "A rate of zero",
    hints=[
        "requests.get takes timeout=, in seconds.",
        "Look at response.status_code before you read the body.",
        'If it is not 200: raise ToolException(f"... {response.status_code} ...").',
    ],
)
@stand_ins_only()
def rate_of_zero(read_rate: Callable[[str, str], Any]) -> None:
    real_send = requests.Session.send
    with patch.object(requests.Session, "send", autospec=True, side_effect=real_send) as send:
        rates = {
            pair: read_rate(*pair) for pair in [("USD", "KRW"), ("EUR", "JPY"), ("KRW", "USD")]
        }
    require(send.called, "read_rate made no request. Keep the call to requests.get.")
    timeout = send.call_args.kwargs.get("timeout")
    unknown = _outcome(read_rate, "USD", "WON")
    if timeout is None and unknown == 0:
        raise NotAttempted("The request has no time-out, and USD to WON still gives 0.")

    for pair, found in rates.items():
        url = f"{service_url('frankfurter')}/v2/rate/{'/'.join(pair)}"
        expected = requests.get(url, timeout=10).json()["rate"]
        require(
            found == expected,
            "read_rate{pair} gave {found!r}, not the number {expected}.",
            pair=pair,
            found=found,
            expected=expected,
        )
    limits = timeout if isinstance(timeout, tuple) else (timeout,)
    require(
        all(limit is not None and limit <= 30 for limit in limits),
        "The request was sent with timeout={timeout}. Give it one of at most 30 seconds.",
        timeout=timeout,
    )
    failures = [(tr("For USD to WON"), 422, unknown)]
    for case, status in [
        (tr("In an outage"), 503),
        (tr("With no data"), 404),
        (tr("When refused"), 403),
        (tr("When refused"), 429),
    ]:
        with service_fault("frankfurter", status, times=None):
            failures.append((case, status, _outcome(read_rate, "USD", "KRW")))
    page = requests.Response()
    page.status_code, page.raw = 502, io.BytesIO(b"<h1>Bad Gateway</h1>")
    with patch.object(requests.Session, "send", return_value=page):
        not_json = tr("When the body is an error page and not JSON,")
        failures.append((not_json, page.status_code, _outcome(read_rate, "USD", "KRW")))
    for status in (204, 304):  # no error, so response.ok is true, and yet there is no rate
        empty = requests.Response()
        empty.status_code, empty.raw = status, io.BytesIO(b"")
        with patch.object(requests.Session, "send", return_value=empty):
            failures.append((tr("With no data"), status, _outcome(read_rate, "USD", "KRW")))
    for case, status, outcome in failures:
        require(
            not isinstance(outcome, requests.JSONDecodeError),
            "{case} the status is {status}, and read_rate gave a JSONDecodeError. Raise a "
            "ToolException for every status but 200, before you call response.json().",
            case=case,
            status=status,
        )
        require(
            isinstance(outcome, ToolException),
            "{case} the status is {status}, and read_rate gave {outcome}. Raise a "
            "ToolException for every status but 200.",
            case=case,
            status=status,
            outcome=_name(outcome),
        )
        require(
            str(status) in str(outcome),
            "{case} your message is {outcome!r}. Put the status code, {status}, in it.",
            case=case,
            outcome=str(outcome),
            status=status,
        )


def _outcome(function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        result = function(*arguments)
    except (ToolException, requests.HTTPError, requests.JSONDecodeError, KeyError) as error:
        return error
    require(not isinstance(result, Exception), "You returned the exception. Use raise, not return.")
    return result


def _name(outcome: Any) -> str:
    return f"a {type(outcome).__name__}" if isinstance(outcome, Exception) else repr(outcome)


@exercise(
    "05.2",
    "Listen to the service",
    hints=[
        "Start with the statuses that are not worth retrying, and return None for them.",
        'headers.get("Retry-After", default) gives the header or your default. float() takes both.',
        "Compare with 5 last, so that the limit holds for both kinds of pause.",
    ],
)
def listen_to_the_service(choose_pause: Callable[[int, dict[str, str], int], Any]) -> None:
    cases: list[tuple[int, dict[str, str], int, float | None, str]] = [
        (429, {}, 1, 0.5, tr("With no header, wait 0.25 * 2**attempt.")),
        (503, {}, 3, 2, tr("Retry a status from 500 up, on any attempt, after 0.25 * 2**attempt.")),
        (500, {}, 2, 1, tr("500 itself is retried.")),
        (504, {"Server": "x"}, 4, 4, tr("Retry any status from 500 up. Only Retry-After counts.")),
        (599, {}, 1, 0.5, tr("Every status from 500 up is retried.")),
        (422, {}, 1, None, tr("A wrong request stays wrong, so do not retry it.")),
        (408, {}, 1, None, tr("Below 500, only 429 is retried.")),
        (499, {}, 1, None, tr("Below 500, only 429 is retried.")),
        (200, {}, 1, None, tr("A success needs no retry.")),
        (404, {"Retry-After": "1"}, 1, None, tr("Look at the status before the header.")),
        (429, {"Retry-After": "3"}, 1, 3, tr("Use the header, turned from text into a number.")),
        (503, {"Retry-After": "5"}, 1, 5, tr("The header counts for a 503 too, and 5 is allowed.")),
        (429, {"Retry-After": "0"}, 2, 0, tr("A pause of 0 means: retry at once.")),
        (429, {"Retry-After": "60"}, 1, None, tr("Give up when the pause is over 5 seconds.")),
        (429, {"Retry-After": "6"}, 1, None, tr("Give up when the pause is over 5 seconds.")),
        (429, {"Retry-After": "10"}, 1, None, tr("Compare the header with 5 as a number.")),
        (503, {"Retry-After": "2"}, 6, 2, tr("With a header, the attempt makes no difference.")),
        (503, {}, 5, None, tr("The limit of 5 seconds holds for your own pause too.")),
    ]
    for status, headers, attempt, expected, advice in cases:
        found = choose_pause(status, dict(headers), attempt)
        require(
            found == expected,
            "choose_pause({status}, {headers}, {attempt}) gave {found!r}, not {expected}. {advice}",
            status=status,
            headers=headers,
            attempt=attempt,
            found=found,
            expected=expected,
            advice=advice,
        )


@exercise(
    "05.3",
    "Too windy to deliver?",
    hints=[
        "get_temperature is the pattern: find the place, get the forecast, write one line.",
        'get_forecast(place, "wind_speed_10m")["current"] holds the speed and the time.',
        "After the function, set get_wind.handle_tool_error = True.",
    ],
)
@stand_ins_only()
def too_windy(get_wind: Any) -> None:
    tool = require_tool(get_wind, "city")
    cities = [("busan", "Busan", 22), ("서울특별시", "서울", 9), ("Tok", "Tokyo", 11)]
    for city, place, speed in cities:
        result = tool.invoke({"city": city})
        said = tr("For {city!r} the tool gave {result!r}.", city=city, result=str(result)[:150])
        require(
            isinstance(result, str) and len(result) < 150,
            "{said} Return a string of under 150 characters, not the whole reply.",
            said=said,
        )
        require(
            re.search(rf"(?<![\d.:-]){speed}(\.0+)? ?km/h", result),
            "{said} It should say {speed} km/h. Ask for wind_speed_10m, and add the unit.",
            said=said,
            speed=speed,
        )
        require(
            place in result,
            "{said} Name the place that was found: {place}.",
            said=said,
            place=place,
        )
        require("2026-11-23" in result, "{said} Add the date, from the reply's time.", said=said)
        require(
            "sample" in result.lower(),
            "{said} Add the source, which source() gives you.",
            said=said,
        )
    _require_message(tool, "Atlantis", "For 'Atlantis'")
    for service in ("forecast", "geocoding"):
        broken = tr("With the {service} service broken", service=service)
        with service_fault(service, "bad_json", times=None):
            _require_message(tool, "Busan", broken)
    with patch.object(requests.Session, "send", side_effect=requests.ConnectionError):
        _require_message(tool, "Busan", tr("With no connection"))


def _require_message(tool: BaseTool, city: str, case: str) -> None:
    try:
        result = tool.invoke({"city": city})
    except ToolException:
        raise Wrong(
            "{case} a ToolException got out. Set handle_tool_error to True.", case=case
        ) from None
    except requests.RequestException as error:
        raise Wrong(
            "{case} a {kind} got out. get_json turns every failed request into a ToolException.",
            case=case,
            kind=type(error).__name__,
        ) from None
    require(
        isinstance(result, str),
        "{case} the tool gave {result!r}. Return the message as a string.",
        case=case,
        result=result,
    )
    require(
        result and not re.search(r"\d ?km/h", result),
        "{case} the tool gave {result!r}. Say what went wrong, and give no speed.",
        case=case,
        result=result,
    )
