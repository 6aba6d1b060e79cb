"""Which address a tool should call: the stand-in's or the real one."""

import os
from urllib.request import getproxies, proxy_bypass

from utils.services.catalogue import LIVE_URLS, require_service
from utils.services.faults import is_staged
from utils.services.server import HOST, server_url
from utils.settings import get_settings


def service_url(name: str) -> str:
    """The base address of "frankfurter", "geocoding", "forecast" or "tavily".

    It is a stand-in on this computer, started on first use, unless COURSE_DATA is "live".
    """
    require_service(name)
    if not uses_stand_in(name):
        return LIVE_URLS[name]
    _exempt_loopback_from_proxy()
    return f"{server_url()}/{name}"


def uses_stand_in(name: str) -> bool:
    # A real service cannot be told to fail, so a staged fault is always met on the stand-in.
    return get_settings().data == "sample" or is_staged(name)


def _exempt_loopback_from_proxy() -> None:
    """Clients such as TavilySearch take no proxy option, but they all read `no_proxy`."""
    proxies = {scheme: url for scheme, url in getproxies().items() if scheme != "no"}
    if not proxies or proxy_bypass(HOST):
        return
    # On Windows and macOS any proxy variable hides the system's settings, so carry those over.
    for scheme, url in proxies.items():
        os.environ.setdefault(f"{scheme}_proxy", url)
    exempt = os.environ.get("no_proxy") or os.environ.get("NO_PROXY")
    for variable in ("no_proxy", "NO_PROXY"):
        os.environ[variable] = f"{exempt},{HOST}" if exempt else HOST
