"""Stand-ins for the web services that lessons call: real HTTP on loopback, with sample data."""

from utils._lazy import lazy_exports

_HOMES = {
    "service_url": ".addresses",
    "service_fault": ".faults",
    "yahoo_session": ".yahoo_client",
}
__all__ = list(_HOMES)
__getattr__ = lazy_exports(__name__, _HOMES)
