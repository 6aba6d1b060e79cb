"""Which address a tool should call: the stand-in's or the real one."""

from utils.services.catalogue import LIVE_URLS, require_service
from utils.services.faults import is_staged
from utils.services.loopback import exempt_from_proxy
from utils.services.server import server_url
from utils.settings import get_settings


def service_url(name: str) -> str:
    """The base address of "frankfurter", "geocoding", "forecast", "tavily" or "company".

    It is a stand-in on this computer, started on first use, unless COURSE_DATA is "live".
    "company" is always a stand-in.
    """
    require_service(name)
    if not uses_stand_in(name):
        return LIVE_URLS[name]
    exempt_from_proxy()
    return f"{server_url()}/{name}"


def uses_stand_in(name: str) -> bool:
    # A real service cannot be told to fail, so a staged fault is always met on the stand-in.
    return get_settings().data == "sample" or is_staged(name) or name not in LIVE_URLS
