PRELUDE = """
import requests
from langchain_core.tools import ToolException, tool
from utils import service_url

def rate_url(base, target):
    return f"{service_url('frankfurter')}/v2/rate/{base}/{target}"

def current(city, measurement, failures=(KeyError, requests.RequestException)):
    try:
        query = {"name": city, "language": "en" if city.isascii() else "ko"}
        found = requests.get(service_url("geocoding") + "/v1/search", query, timeout=5).json()
        place = found["results"][0]
        query = {key: place[key] for key in ("latitude", "longitude")} | {"current": measurement}
        reply = requests.get(service_url("forecast") + "/v1/forecast", query, timeout=5).json()
    except failures:
        raise ToolException("No weather for that city just now.")
    return place["name"], reply["current"][measurement], reply["current"]["time"]
"""

RATE = """
def read_rate(base, target):
    response = requests.get(rate_url(base, target), timeout={timeout})
    if {failed}:
        {report}
    return response.json()["rate"]
"""
RAISE = "raise ToolException(f'HTTP {response.status_code}')"

PAUSE = """
def choose_pause(status, headers, attempt):
    if {retry}:
        pause = int(headers["Retry-After"]) if "Retry-After" in headers else 2**attempt / 4
        {finish}
"""
RETRY = "status == 429 or status // 100 == 5"
FINISH = "return None if pause > 5 else pause"

WIND = """
@tool
def get_wind(city: str) -> str:
    "Get the wind."
    name, speed, time = current(city, "{measurement}")
    return f"{text}"
get_wind.handle_tool_error = {handled}
"""
TEXT = "Sample data, {time[:10]}: {speed:g}km/h in {name}"

ANSWERS = {
    "05.1": {
        "right": RATE.format(timeout=(3, 8), failed="response.status_code != 200", report=RAISE),
        "wrong": [
            (RATE.format(timeout=None, failed="not response.ok", report=RAISE), "timeout=None"),
            (RATE.format(timeout=5, failed="response.status_code == 422", report=RAISE), "outage"),
            (RATE.format(timeout=5, failed="not response.ok", report="return 0"), "gave 0"),
            (
                RATE.format(timeout=5, failed="not response.ok", report=f"return{RAISE[5:]}"),
                "Use raise",
            ),
            (
                RATE.format(timeout=5, failed="not response.ok", report="raise ToolException('x')"),
                "Put the status code",
            ),
            (RATE.format(timeout=5, failed="response.status_code > 404", report=RAISE), "no data"),
            (
                RATE.format(timeout=5, failed="'rate' not in response.json()", report=RAISE),
                "not JSON",
            ),
            (
                """
def read_rate(base, target):
    response = requests.get(rate_url(base, target), timeout=(3, 10))
    if not response.ok:
        raise ToolException(f"Status {response.status_code}")
    return response.json()["rate"]
""",
                "status is 204",
            ),
            (
                RATE.format(timeout=5, failed="'rate' not in response.json()", report=RAISE),
                "before you call response.json()",
            ),
            (
                RATE.format(
                    timeout=5, failed="response.status_code not in (200, 429)", report=RAISE
                ),
                "status is 429",
            ),
        ],
    },
    "05.2": {
        "right": PAUSE.format(retry=RETRY, finish=FINISH),
        "wrong": [
            (PAUSE.format(retry="status >= 400", finish=FINISH), "stays wrong"),
            (PAUSE.format(retry=RETRY, finish="return min(pause, 5)"), "Give up"),
            (PAUSE.format(retry="status >= 429", finish=FINISH), "only 429"),
            (PAUSE.format(retry="status in (429, 500, 503)", finish=FINISH), "from 500 up"),
            (PAUSE.format(retry=f"status == 408 or {RETRY}", finish=FINISH), "only 429"),
        ],
    },
    "05.3": {
        "right": WIND.format(measurement="wind_speed_10m", text=TEXT, handled=True),
        "wrong": [
            (WIND.format(measurement="temperature_2m", text=TEXT, handled=True), "22 km/h"),
            (WIND.format(measurement="wind_speed_10m", text=TEXT, handled=False), "handle_tool"),
            (
                WIND.format(measurement="wind_speed_10m", text="{city} {speed} km/h", handled=True),
                "place that was found",
            ),
            (
                WIND.format(
                    measurement="wind_speed_10m",
                    text=TEXT.replace("name", "city.title()"),
                    handled=True,
                ),
                "found: Tokyo",
            ),
            (
                WIND.format(measurement="wind_speed_10m", text=TEXT, handled=True).replace(
                    '_10m")', '_10m", (KeyError, ValueError))'
                ),
                "ConnectionError got out",
            ),
            (
                WIND.format(measurement="wind_speed_10m", text=TEXT, handled="lambda error: error"),
                "as a string",
            ),
        ],
    },
}

EQUIVALENT = {
    "05.1": {
        "10 -> 11": "Any time-out up to 30 will do.",
        "10 -> 9": "Likewise.",
        "without {base}": "Only the status is asked for.",
        "without {target}": "Likewise.",
    },
    "05.2": {
        "ValueError -> Exception": "The check sends no date. test_claims.py does.",
        "without return None": "Likewise.",
    },
    "05.3": {
        "city: str -> city": "The exercise does not ask for a type hint.",
        "'Open-Meteo' -> 'other'": "Not equivalent with live data, which a check never uses.",
    },
}
