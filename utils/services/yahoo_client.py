"""Point the real yfinance library at the Yahoo stand-in, and away from it again."""

from io import BytesIO
from threading import Lock
from typing import Any
from urllib.parse import urlsplit

import requests
from yfinance import cache
from yfinance.data import SingletonMeta, YfData

from utils.services.addresses import uses_stand_in
from utils.services.server import server_url


class SampleSession(requests.Session):
    """Sends what yfinance addresses to Yahoo to the stand-in instead."""

    def request(self, method: Any, url: Any, *args: Any, **kwargs: Any) -> requests.Response:
        parts = urlsplit(url)
        if not parts.netloc.startswith("query") or parts.path.endswith("/getcrumb"):
            return _welcome(url)
        local = f"{server_url()}/yahoo{parts.path}?{parts.query}"
        return super().request(method, local, *args, **kwargs)

    def merge_environment_settings(self, *args: Any, **kwargs: Any) -> Any:
        """No proxy, whether it comes from the environment or from yfinance's own settings."""
        no_proxy = {"no_proxy": urlsplit(server_url()).hostname}
        return {**super().merge_environment_settings(*args, **kwargs), "proxies": no_proxy}


def _welcome(url: str) -> requests.Response:
    """Yahoo's cookie, crumb and consent steps always succeed, and use up no staged fault."""
    response = requests.Response()
    response.status_code, response.url, response.raw = 200, url, BytesIO(b"sample")
    return response


_session: SampleSession | None = None
_switching = Lock()


def yahoo_session() -> requests.Session | None:
    """The session for `yf.Ticker(symbol, session=...)`: the stand-in's, or None when live."""
    global _session
    sample = uses_stand_in("yahoo")
    with _switching:
        if sample != (_session is not None):
            _session = SampleSession() if sample else None
            # yfinance keeps one session, crumb and reply cache for the whole process, and time
            # zones and cookies on disk. None of them may pass between sample and live use.
            SingletonMeta._instances.pop(YfData, None)
            for store in (cache.get_tz_cache(), cache.get_cookie_cache(), cache.get_isin_cache()):
                store.dummy = sample
        return _session
