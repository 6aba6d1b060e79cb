"""The services that have a stand-in, and where the real ones are."""

from utils.settings import CourseError

LIVE_URLS = {
    "frankfurter": "https://api.frankfurter.dev",
    "geocoding": "https://geocoding-api.open-meteo.com",
    "forecast": "https://api.open-meteo.com",
    "tavily": "https://api.tavily.com",
    "yahoo": "https://query2.finance.yahoo.com",
}
SERVICES = (*LIVE_URLS, "company")  # the shop does not exist, so its own service is never live


def require_service(name: str) -> None:
    if name not in SERVICES:
        raise CourseError(f"There is no service {name!r}. Choose from: {', '.join(SERVICES)}.")
