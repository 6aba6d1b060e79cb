"""Where readers of the site can get the course."""

import re
import subprocess
from urllib.parse import quote, urlsplit

from utils.settings import ROOT, CourseError

PLACEHOLDER = "REPOSITORY_URL"  # in the README and the manual


def find_repository(given: str | None) -> str | None:
    """The address given, or else the clone's remote if that is on the web."""
    if given is not None:
        if address := public_address(given):
            return address
        raise CourseError("--repository takes an address such as https://github.com/OWNER/NAME.")
    try:
        command = ["git", "--git-dir", str(ROOT / ".git"), "remote", "get-url", "origin"]
        remote = subprocess.run(command, capture_output=True, encoding="utf-8").stdout
    except FileNotFoundError:
        return None
    return public_address(remote)


def public_address(remote: str) -> str | None:
    """As https, without the user name or token that a remote may hold."""
    try:
        url = urlsplit(re.sub(r"^([\w.-]+@[\w.-]+):", r"ssh://\1/", remote.strip()))
        port = f":{url.port}" if url.port and url.scheme != "ssh" else ""
    except ValueError:
        return None
    path = quote(url.path.rstrip("/").removesuffix(".git"), safe="/%")
    is_web = url.scheme in ("http", "https", "ssh") and re.fullmatch(r"[\w.-]+", url.hostname or "")
    scheme = "http" if url.scheme == "http" else "https"
    return f"{scheme}://{url.hostname}{port}{path}" if is_web and path else None


def colab_address(repository: str, stem: str) -> str | None:
    """Colab opens notebooks from GitHub only."""
    url = urlsplit(repository)
    if url.netloc != "github.com":
        return None
    return f"https://colab.research.google.com/github{url.path}/blob/main/notebooks/{stem}.ipynb"
