"""Current weather from Open-Meteo (https://open-meteo.com): no key, for non-commercial use."""

import re
import unicodedata
from datetime import datetime
from typing import Annotated

from langchain_core.tools import ToolException, tool
from pydantic import BaseModel

from utils.services import service_url
from utils.tools.web_api import fetch, is_sample, shorten

SERVICE = "The weather service"
MAX_CITY_LENGTH = 100
# The WMO weather codes that Open-Meteo uses.
CONDITIONS = {
    (0,): "clear sky",
    (1,): "mainly clear",
    (2,): "partly cloudy",
    (3,): "overcast",
    (45, 48): "fog",
    (51, 53, 55): "drizzle",
    (56, 57, 66, 67): "freezing rain",
    (61,): "light rain",
    (63,): "rain",
    (65,): "heavy rain",
    (71, 73, 75, 77): "snow",
    (80, 81, 82): "rain showers",
    (85, 86): "snow showers",
    (95, 96, 99): "thunderstorm",
}


class Place(BaseModel):
    name: str
    latitude: float
    longitude: float
    admin1: str = ""  # the state or province
    country: str = ""
    country_code: str = ""


class Places(BaseModel):
    results: list[Place] = []  # left out when nothing matches


class Current(BaseModel):
    time: datetime
    temperature_2m: float
    weather_code: int
    wind_speed_10m: float


class Forecast(BaseModel):
    current: Current


@tool
def get_weather(city: Annotated[str, "City name, such as Seoul"]) -> str:
    """Get the current weather in a city."""
    place = _find_place(city)
    url = service_url("forecast")
    params = {
        "latitude": place.latitude,
        "longitude": place.longitude,
        "current": "temperature_2m,weather_code,wind_speed_10m",
        "timezone": "auto",
    }
    now = fetch(SERVICE, f"{url}/v1/forecast", Forecast, params).current
    sky = next(
        (words for codes, words in CONDITIONS.items() if now.weather_code in codes),
        f"WMO weather code {now.weather_code}",
    )
    # Many places share a name, so the result says which one was found.
    where = ", ".join(dict.fromkeys(filter(None, (place.name, place.admin1, place.country))))
    source = "made-up sample data" if is_sample(url) else "Open-Meteo"
    return (
        f"{shorten(where, 120)}: {now.temperature_2m:g}°C, {sky}, "
        f"wind {now.wind_speed_10m:g} km/h ({source}, {now.time:%Y-%m-%d %H:%M} local time)"
    )


get_weather.handle_tool_error = True


def _find_place(city: str) -> Place:
    """The best match for "London" or "London, Canada"."""
    # macOS can hand over Hangul as separate letters; NFC joins them into syllables.
    name, _, region = unicodedata.normalize("NFC", city).partition(",")
    name = " ".join(name.split())
    if not name or len(city) > MAX_CITY_LENGTH or not name.isprintable():
        raise ToolException(f"Give one city name of up to {MAX_CITY_LENGTH} characters.")
    url = service_url("geocoding")
    params = {"name": name, "language": "ko" if re.search("[가-힣]", name) else "en"}
    places = fetch(SERVICE, f"{url}/v1/search", Places, params).results
    if not places:
        source = "The sample data" if is_sample(url) else "Open-Meteo"
        raise ToolException(
            f"{source} has no city called {name!r}. "
            "Check the spelling, or give the English name of a large city nearby."
        )
    # The service puts its best match first, and max() keeps the first of equals.
    return max(
        places,
        key=lambda p: len(_words(region) & _words(f"{p.admin1} {p.country} {p.country_code}")),
    )


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))
