"""Open-Meteo's place search and current weather (https://open-meteo.com/en/docs), made up."""

from datetime import datetime, timedelta
from math import dist
from typing import Any

from utils.services.stand_in import Reply, Request, StandIn, sample_rows

# Each variable that the sample has: its column, its type and its unit.
VARIABLES = {
    "temperature_2m": ("made_up_celsius", float, "°C"),
    "weather_code": ("made_up_weather_code", int, "wmo code"),
    "wind_speed_10m": ("made_up_wind_kmh", float, "km/h"),
}
REGIONS = {  # by time zone, for the cities that are often asked for with theirs
    "Europe/London": "England",
    "America/Toronto": "Ontario",
    "America/New_York": "New York",
    "America/Los_Angeles": "California",
}
NO_PLACES = {"generationtime_ms": 0.1}  # a miss has no "results" at all, not an empty list


def search(request: Request) -> Reply:
    if request.path != "/v1/search":
        return error(404, "Not Found")
    count = request.query.get("count", "10")
    if not count.isdecimal() or not 1 <= int(count) <= 100:
        return error(400, "Parameter count must be between 1 and 100.")
    wanted = request.query.get("name", "").strip().casefold()
    suffix = "_ko" if request.query.get("language") == "ko" else ""
    places = []
    for number, row in enumerate(sample_rows("weather.csv"), start=1):
        name = row[f"name{suffix}"]
        if not (_matches(wanted, row["name"]) or _matches(wanted, name)):
            continue
        place = {
            "id": number,
            "name": name,
            "latitude": float(row["latitude"]),
            "longitude": float(row["longitude"]),
            "country_code": row["country_code"],
            "timezone": row["timezone"],
            "population": int(row["rough_population"]),
            "country": row[f"country{suffix}"],
        }
        if row["timezone"] in REGIONS and not suffix:
            place["admin1"] = REGIONS[row["timezone"]]
        places.append(place)
    return 200, {"results": places[: int(count)], **NO_PLACES} if places else NO_PLACES


def _matches(wanted: str, name: str) -> bool:
    """Two characters must be the whole name; three or more may be its beginning."""
    return name.casefold().startswith(wanted) if len(wanted) > 2 else name.casefold() == wanted


def forecast(request: Request) -> Reply:
    if request.path != "/v1/forecast":
        return error(404, "Not Found")
    try:
        point = float(request.query["latitude"]), float(request.query["longitude"])
    except (KeyError, ValueError):
        return error(400, "Parameters 'latitude' and 'longitude' must be numbers.")
    if not (abs(point[0]) <= 90 and abs(point[1]) <= 180):
        return error(400, "Latitude must be in range of -90 to 90°, longitude -180 to 180°.")
    wanted = [name for name in request.query.get("current", "").split(",") if name]
    if not set(wanted) <= set(VARIABLES) or {"hourly", "daily"} & set(request.query):
        return error(400, f"The sample data has only current={','.join(VARIABLES)}.")

    row = min(sample_rows("weather.csv"), key=lambda row: dist(point, _position(row)))
    zone = request.query.get("timezone", "GMT")
    if zone not in ("GMT", "UTC", "auto", row["timezone"]):
        return error(400, "The sample data has only the time zones GMT and auto.")
    local = zone not in ("GMT", "UTC")
    offset = timedelta(hours=int(row["utc_offset_hours"]) if local else 0)
    latitude, longitude = _position(row)
    reply: dict[str, Any] = {
        "latitude": latitude,
        "longitude": longitude,
        "generationtime_ms": 0.1,
        "utc_offset_seconds": int(offset.total_seconds()),
        "timezone": row["timezone"] if local else "GMT",
    }
    if wanted:
        time = datetime.fromisoformat(row["made_up_time_utc"]) + offset
        reply["current_units"] = {"time": "iso8601", "interval": "seconds"}
        reply["current"] = {"time": time.isoformat(timespec="minutes"), "interval": 900}
        for name in wanted:
            column, convert, unit = VARIABLES[name]
            reply["current_units"][name] = unit
            reply["current"][name] = convert(row[column])
    return 200, reply


def _position(row: dict[str, str]) -> tuple[float, float]:
    return float(row["latitude"]), float(row["longitude"])


def error(status: int, message: str) -> Reply:
    return status, {"error": True, "reason": message}


GEOCODING = StandIn(search, error, empty=(200, NO_PLACES))
FORECAST = StandIn(forecast, error, empty=(200, {"generationtime_ms": 0.1, "timezone": "GMT"}))
