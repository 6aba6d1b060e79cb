"""Current weather from Open-Meteo (https://open-meteo.com): no key, for non-commercial use."""

import re
import unicodedata
from datetime import datetime
from typing import Annotated

from langchain_core.tools import ToolException, tool
from pydantic import BaseModel

from utils.services.addresses import service_url
from utils.tools.web_api import fetch, is_sample, shorten

SERVICE = "The weather service"
MAX_CITY_LENGTH = 100
# Two letters match only a whole name, and a Korean city is filed under its official one, such as
# 서울특별시. So 서울 alone finds nothing, and 부산 alone a village.
KOREAN_CITY_ENDINGS = ("", "시", "광역시", "특별")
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
# Their letters alone do not tell them apart: MI would fit Minnesota and Missouri too.
US_STATES = (
    "AL Alabama, AK Alaska, AZ Arizona, AR Arkansas, CA California, CO Colorado, CT Connecticut, "
    "DE Delaware, FL Florida, GA Georgia, HI Hawaii, ID Idaho, IL Illinois, IN Indiana, IA Iowa, "
    "KS Kansas, KY Kentucky, LA Louisiana, ME Maine, MD Maryland, MA Massachusetts, MI Michigan, "
    "MN Minnesota, MS Mississippi, MO Missouri, MT Montana, NE Nebraska, NV Nevada, "
    "NH New Hampshire, NJ New Jersey, NM New Mexico, NY New York, NC North Carolina, "
    "ND North Dakota, OH Ohio, OK Oklahoma, OR Oregon, PA Pennsylvania, RI Rhode Island, "
    "SC South Carolina, SD South Dakota, TN Tennessee, TX Texas, UT Utah, VT Vermont, "
    "VA Virginia, WA Washington, WV West Virginia, WI Wisconsin, WY Wyoming, "
    "DC District of Columbia"
)
STATE_CODES = {state[3:]: state[:2].lower() for state in US_STATES.split(", ")}


class Place(BaseModel):
    name: str
    latitude: float
    longitude: float
    admin1: str = ""  # the state or province
    country: str = ""
    country_code: str = ""
    population: int = 0

    def __str__(self) -> str:
        names = dict.fromkeys(filter(None, (self.name, self.admin1, self.country)))
        return shorten(", ".join(names), 120)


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
    source = "made-up sample data" if is_sample(url) else "Open-Meteo"
    # Many places share a name, so the result says which one was found.
    return (
        f"{place}: {now.temperature_2m:g}°C, {sky}, "
        f"wind {now.wind_speed_10m:g} km/h ({source}, {now.time:%Y-%m-%d %H:%M} local time)"
    )


get_weather.handle_tool_error = True


def _find_place(city: str) -> Place:
    """The best match for "London" or "London, Canada"."""
    # macOS can hand over Hangul as separate letters; NFC joins them into syllables.
    name, *regions = (" ".join(p.split()) for p in unicodedata.normalize("NFC", city).split(","))
    if not name or len(city) > MAX_CITY_LENGTH or not name.isprintable():
        raise ToolException(f"Give one city name of up to {MAX_CITY_LENGTH} characters.")
    url = service_url("geocoding")
    source = "The sample data" if is_sample(url) else "Open-Meteo"
    places = _places_called(name, url)
    if not places:
        raise ToolException(
            f"{source} has no city called {name!r}. "
            "Check the spelling, or give the English name of a large city nearby."
        )
    if fitting := [place for place in places if all(_is_in(place, each) for each in regions)]:
        # A whole name comes first: Virginia is not West Virginia, nor India Indiana.
        named = {region.casefold() for region in regions}
        return max(fitting, key=lambda p: len(named & {p.admin1.casefold(), p.country.casefold()}))
    raise ToolException(
        f"{source} has no {name!r} in {', '.join(regions)!r}. It has "
        f"{'; '.join(map(str, places[:3]))}. Ask for one of those only if it is the place meant."
    )


def _places_called(name: str, url: str) -> list[Place]:
    """The likeliest first."""

    def search(text: str) -> list[Place]:
        language = "ko" if re.search("[가-힣]", text) else "en"
        params = {"name": text, "language": language, "count": 100}
        return fetch(SERVICE, f"{url}/v1/search", Places, params).results

    if short := re.fullmatch("([가-힣]{2})시?", name):
        found = [place for ending in KOREAN_CITY_ENDINGS for place in search(short[1] + ending)]
        return sorted(found, key=lambda place: -place.population)
    return search(name)


def _is_in(place: Place, region: str) -> bool:
    """A region is often cut short: to a word or its start (Korea), or to a few letters (USA)."""
    letters = re.findall(r"\w", region.casefold())
    if place.admin1 in STATE_CODES and "".join(letters) in STATE_CODES.values():
        return "".join(letters) == STATE_CODES[place.admin1]
    gap = ".*" if len(letters) <= 3 else r"\W*"
    pattern = "(?<![a-z])" + gap.join(letters)
    names = (place.admin1, place.country, place.country_code)
    return any(re.search(pattern, name.casefold()) for name in names)
